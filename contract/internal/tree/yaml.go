package tree

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"parley/contract/internal/text"
)

// yamlPlacer turns the library's nodes, which know only where they start, into
// nodes that also know where they end.
type yamlPlacer struct {
	src   string
	lines []int
	// line, column and offset remember the last position, since a text on one
	// long line would otherwise be walked from its start for every value.
	line, column, offset int
	// done is the end of the last token. All between tokens is punctuation or comment.
	done     int
	comments []text.Span
	anchors  map[*yaml.Node]*Node
	// values and copied count what aliases have expanded to.
	values, copied int
}

func parseYAML(src string, start int) (Tree, *Error) {
	source := src[start:]
	// The library builds its whole tree before any limit could be applied.
	if strings.Count(source, "\n")+strings.Count(source, ",")+strings.Count(source, "- ") > maxValues {
		return Tree{}, tooMany(start)
	}
	p := &yamlPlacer{src: src, lines: yamlLines(src, start), done: start, anchors: map[*yaml.Node]*Node{}}
	all := &Node{Kind: List, Style: Block, Entry: start, Span: text.Span{Start: start, End: len(src)}}
	for decoder := yaml.NewDecoder(strings.NewReader(source)); ; {
		var doc yaml.Node
		if err := decoder.Decode(&doc); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return Tree{}, p.syntaxError(err)
		}
		n, err := p.place(doc.Content[0], 0)
		if err != nil {
			return Tree{}, err
		}
		if n.Kind != Null {
			all.Children = append(all.Children, n)
		}
	}
	p.token(len(src), len(src))
	switch len(all.Children) {
	case 0:
		all = &Node{}
	case 1:
		all = all.Children[0]
	}
	return Tree{Root: all, Comments: p.comments}, nil
}

// yamlLines finds line starts as the library does, Unicode's breaks included.
func yamlLines(src string, start int) []int {
	lines := []int{start}
	for i, r := range src[start:] {
		end := start + i + utf8.RuneLen(r)
		if isBreak(r) && (r != '\r' || !strings.HasPrefix(src[end:], "\n")) {
			lines = append(lines, end)
		}
	}
	return lines
}

func isBreak(r rune) bool {
	switch r {
	case '\n', '\r', '\u0085', '\u2028', '\u2029':
		return true
	}
	return false
}

func (p *yamlPlacer) syntaxError(err error) *Error {
	cause, line := strings.TrimPrefix(err.Error(), "yaml: "), 1
	if rest, ok := strings.CutPrefix(cause, "line "); ok {
		var number string
		number, cause, _ = strings.Cut(rest, ": ")
		line, _ = strconv.Atoi(number)
	}
	at := p.lineStart(line)
	if strings.Contains(cause, "max depth") {
		return tooDeep(at)
	}
	return &Error{Offset: at, Cause: "not valid YAML: " + cause}
}

func (p *yamlPlacer) start(y *yaml.Node) int {
	if y.Line != p.line || y.Column < p.column {
		p.line = y.Line
		p.column = 1
		p.offset = p.lineStart(y.Line)
	}
	for ; p.column < y.Column && p.offset < len(p.src); p.column++ {
		_, size := utf8.DecodeRuneInString(p.src[p.offset:])
		p.offset += size
	}
	return max(p.offset, p.done)
}

// token takes the next token, and notes the comments before it. It returns the
// offset of the last dash among them, or -1.
func (p *yamlPlacer) token(start, end int) (dash int) {
	dash = -1
	for i := p.done; i < start; i++ {
		if p.src[i] == '#' {
			from := i
			i = p.lineEnd(i)
			p.comments = append(p.comments, text.Span{Start: from, End: i})
		} else if p.isDash(i) {
			dash = i
		}
	}
	p.done = max(p.done, end)
	return dash
}

// isDash spots the dash that opens a list's item.
func (p *yamlPlacer) isDash(at int) bool {
	first := at == 0 || p.src[at-1] != '-'
	spaced := at+1 == len(p.src) || isSpace(p.src[at+1])
	return p.src[at] == '-' && first && spaced
}

func (p *yamlPlacer) lineStart(line int) int { return p.lines[min(max(line, 1), len(p.lines))-1] }

func (p *yamlPlacer) lineEnd(at int) int {
	if i := strings.IndexFunc(p.src[at:], isBreak); i >= 0 {
		return at + i
	}
	return len(p.src)
}

// pastProperties skips the anchor and tag before a value.
func (p *yamlPlacer) pastProperties(at int) int {
	for at < len(p.src) && strings.IndexByte("&!#", p.src[at]) >= 0 {
		end := at
		if p.src[at] == '#' {
			end = p.lineEnd(at)
		} else {
			for end < len(p.src) && !isSpace(p.src[end]) {
				end++
			}
			p.token(at, end)
		}
		for at = end; at < len(p.src) && isSpace(p.src[at]); {
			at++
		}
	}
	return at
}

func (p *yamlPlacer) place(y *yaml.Node, depth int) (*Node, *Error) {
	at := p.start(y)
	p.values++
	if p.values > maxValues {
		return nil, tooMany(at)
	}
	n := &Node{Span: text.Span{Start: at, End: at}}
	var err *Error
	switch y.Kind {
	case yaml.AliasNode:
		n.Span.End = min(at+1+len(y.Value), len(p.src))
		p.token(at, n.Span.End)
		n, err = p.expand(p.anchors[y.Alias], n.Span, depth)
	case yaml.ScalarNode:
		p.scalar(n, y)
	default:
		err = p.collection(n, y, depth+1)
	}
	if err != nil {
		return nil, err
	}
	n.Entry = n.Span.Start
	if y.Anchor != "" {
		p.anchors[y] = n
	}
	return n, nil
}

// expand copies an anchor's value. Every node of the copy stands at the alias.
func (p *yamlPlacer) expand(n *Node, at text.Span, depth int) (*Node, *Error) {
	if n == nil || depth > text.MaxDepth {
		return nil, tooDeep(at.Start)
	}
	p.values++
	p.copied += len(n.Key) + len(n.Value)
	if p.values > maxValues || p.copied > text.MaxBytes {
		cause := fmt.Sprintf("YAML aliases expand past the limit of %d values or %d MiB", maxValues, text.MaxBytes>>20)
		return nil, &Error{Offset: at.Start, Cause: cause, Limit: true}
	}
	twin := &Node{Kind: n.Kind, Key: n.Key, Value: n.Value, Span: at, Entry: at.Start}
	for _, child := range n.Children {
		c, err := p.expand(child, at, depth+1)
		if err != nil {
			return nil, err
		}
		twin.Children = append(twin.Children, c)
	}
	return twin, nil
}

func (p *yamlPlacer) collection(n *Node, y *yaml.Node, depth int) *Error {
	if depth > text.MaxDepth {
		return tooDeep(n.Span.Start)
	}
	n.Kind = List
	n.Style = Block
	step := 1
	if y.Kind == yaml.MappingNode {
		n.Kind = Map
		step = 2
	}
	if y.Anchor != "" || y.Style&yaml.TaggedStyle != 0 {
		n.Span.Start = p.pastProperties(n.Span.Start)
	}
	opening := p.src[n.Span.Start:min(n.Span.Start+1, len(p.src))]
	bracketed := y.Style&yaml.FlowStyle != 0 && strings.ContainsAny(opening, "[{")
	if bracketed {
		n.Style = Plain
		p.token(n.Span.Start, n.Span.Start+1)
	}
	for i := 0; i+step <= len(y.Content); i += step {
		child, err := p.entry(y.Content[i:i+step], depth)
		if err != nil {
			return err
		}
		n.Children = append(n.Children, child)
	}
	for at := p.done; bracketed && at < len(p.src); at++ {
		if p.src[at] == '#' {
			at = p.lineEnd(at)
		} else if p.src[at] == ']' || p.src[at] == '}' {
			p.token(at, at+1)
			break
		}
	}
	n.Span.End = max(p.done, n.Span.Start)
	return nil
}

// entry places a list's item, or a map's key and value.
func (p *yamlPlacer) entry(ys []*yaml.Node, depth int) (*Node, *Error) {
	at := p.start(ys[0])
	dash := p.token(at, at)
	n, err := p.place(ys[0], depth)
	if err != nil || len(ys) == 1 {
		if err == nil && dash >= 0 {
			n.Entry = dash
		}
		return n, err
	}
	key := n.Value
	if n.Kind >= List {
		key = p.src[n.Span.Start:n.Span.End]
	}
	if n, err = p.place(ys[1], depth); err == nil {
		n.Key = key
		n.Entry = at
	}
	return n, err
}

func (p *yamlPlacer) scalar(n *Node, y *yaml.Node) {
	n.Kind = String
	n.Value = y.Value
	switch y.ShortTag() {
	case "!!null":
		if y.Style == 0 {
			n.Kind = Null
			n.Value = ""
		}
	case "!!bool":
		n.Kind = Bool
		n.Value = strings.ToLower(y.Value)
	case "!!int", "!!float":
		n.Kind = Number
	}
	start := n.Span.Start
	if y.Value != "" || y.Style&^yaml.TaggedStyle != 0 {
		start = p.pastProperties(start)
	}
	end := start
	switch {
	case start >= len(p.src):
	case y.Style&yaml.DoubleQuotedStyle != 0:
		n.Style = DoubleQuoted
		end = quoteEnd(p.src, start)
	case y.Style&yaml.SingleQuotedStyle != 0:
		n.Style = SingleQuoted
		end = quoteEnd(p.src, start)
	case y.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		header := p.lineEnd(start)
		if i := strings.IndexByte(p.src[start:header], '#'); i >= 0 {
			p.token(start, start)
			p.token(start+i+1, header)
		}
		n.Style = Block
		end = p.past(header, y.Value)
	default:
		end = p.past(start, y.Value)
	}
	n.Span = text.Span{Start: start, End: end}
	p.token(start, end)
}

// past finds the end of an unquoted value, which differs from its source only in spacing.
func (p *yamlPlacer) past(at int, value string) int {
	for _, r := range value {
		if r == ' ' || r == '\t' || isBreak(r) {
			continue
		}
		i := strings.IndexRune(p.src[at:], r)
		if i < 0 {
			break
		}
		at += i + utf8.RuneLen(r)
	}
	return at
}
