package markdown

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	gmtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"parley/contract/internal/text"
)

// maxBlocks bounds the lines, and the blocks, of one file, and so the time to
// read it. It leaves room for every criterion to have twenty.
const maxBlocks = 20 * text.MaxCriteria

// syntaxTree is goldmark's reading of the blocks, with the offset at which each opens.
type syntaxTree struct {
	*source
	starts map[ast.Node]int
}

// parse reads the block structure. Inline syntax is left as source, since
// criteria are shown and edited as source.
func (s *source) parse(src string) (blocks []*block, err *text.Error) {
	if len(s.lines) > maxBlocks {
		return nil, s.pastLimit(len(src), maxBlocks, "lines")
	}
	t := &syntaxTree{source: s, starts: make(map[ast.Node]int, min(2*len(s.lines), 1<<15))}
	var parsers []util.PrioritizedValue
	for i, p := range []parser.BlockParser{
		parser.NewThematicBreakParser(), parser.NewListParser(), parser.NewListItemParser(),
		parser.NewCodeBlockParser(), parser.NewATXHeadingParser(), parser.NewFencedCodeBlockParser(),
		parser.NewBlockquoteParser(), commentParser{parser.NewHTMLBlockParser()},
		labelParser{s}, parser.NewParagraphParser(),
	} {
		parsers = append(parsers, util.Prioritized(bounded{p, t}, i))
	}
	// A block parser has no way to return an error, so a limit unwinds it.
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *text.Error:
			err = cause
		default:
			err = &text.Error{Cause: fmt.Sprint("the Markdown parser gave up: ", cause)}
		}
	}()
	root := parser.NewParser(parser.WithBlockParsers(parsers...)).Parse(gmtext.NewReader([]byte(src)))
	return t.children(root, len(src), 0), nil
}

// bounded notes where each block opens, and enforces the limits.
type bounded struct {
	parser.BlockParser
	tree *syntaxTree
}

func (b bounded) Open(parent ast.Node, in gmtext.Reader, pc parser.Context) (ast.Node, parser.State) {
	_, at := in.Position()
	node, state := b.BlockParser.Open(parent, in, pc)
	if node == nil {
		return nil, state
	}
	depth := 0
	for up := parent; up != nil; up = up.Parent() {
		if up.Kind() == ast.KindListItem || up.Kind() == ast.KindBlockquote {
			depth++
		}
	}
	if depth > text.MaxDepth {
		cause := fmt.Sprintf("nested deeper than the limit of %d", text.MaxDepth)
		panic(&text.Error{Line: b.tree.lines.Line(at.Start), Cause: cause})
	}
	if len(b.tree.starts) > maxBlocks {
		panic(b.tree.pastLimit(at.Start, maxBlocks, "blocks"))
	}
	b.tree.starts[node] = at.Start
	return node, state
}

// Close drops a paragraph's lines, which spares goldmark its inline pass, and
// keeps a tight list from swapping its paragraphs for nodes with no known start.
func (b bounded) Close(node ast.Node, in gmtext.Reader, pc parser.Context) {
	switch node.Kind() {
	case ast.KindParagraph:
		node.Lines().Clear()
	case ast.KindList:
	default:
		b.BlockParser.Close(node, in, pc)
	}
}

// commentParser opens comments only. Other HTML, such as a stray tool-call
// tag, would swallow the Markdown beneath it.
type commentParser struct{ parser.BlockParser }

func (c commentParser) Open(parent ast.Node, in gmtext.Reader, pc parser.Context) (ast.Node, parser.State) {
	if line, _ := in.PeekLine(); !bytes.HasPrefix(bytes.TrimLeft(line, " "), []byte("<!--")) {
		return nil, parser.NoChildren
	}
	return c.BlockParser.Open(parent, in, pc)
}

// labelParser ends a list at an unindented "**label:**" line or table row.
// CommonMark would run it into the last item, which no author means.
type labelParser struct{ *source }

func (labelParser) Trigger() []byte             { return nil }
func (labelParser) CanInterruptParagraph() bool { return true }
func (labelParser) CanAcceptIndentedLine() bool { return false }

func (labelParser) Close(ast.Node, gmtext.Reader, parser.Context) {}

func (labelParser) Continue(ast.Node, gmtext.Reader, parser.Context) parser.State {
	return parser.Close
}

func (l labelParser) Open(_ ast.Node, in gmtext.Reader, _ parser.Context) (ast.Node, parser.State) {
	_, at := in.PeekLine()
	line := l.trim(between(at.Start, at.Stop))
	if line.Start == line.End || line.Start > 0 && l.src[line.Start-1] != '\n' {
		return nil, parser.NoChildren
	}
	if l.src[line.Start] != '|' && !l.opensLabel(line) {
		return nil, parser.NoChildren
	}
	in.AdvanceToEOL()
	return ast.NewTextBlock(), parser.NoChildren
}

// children converts a node's children. Each ends where the next begins, so no
// text can fall between them.
func (t *syntaxTree) children(parent ast.Node, end, depth int) []*block {
	nodes := make([]ast.Node, 0, parent.ChildCount())
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		if n.Kind() != ast.KindList {
			nodes = append(nodes, n)
			continue
		}
		for li := n.FirstChild(); li != nil; li = li.NextSibling() {
			nodes = append(nodes, li)
		}
	}
	var (
		out []*block
		run []span
	)
	for i, n := range nodes {
		stop := end
		if i+1 < len(nodes) {
			stop = min(end, t.starts[nodes[i+1]])
		}
		s := t.trim(between(min(t.starts[n], stop), stop))
		if s.Start == s.End {
			continue
		}
		adjacent := len(run) > 0 && t.adjacent(run[len(run)-1], s)
		continued := n.Kind() == ast.KindCodeBlock && adjacent
		if n.Kind() == ast.KindParagraph || n.Kind() == ast.KindTextBlock || continued {
			for line := range t.eachLine(s) {
				if line = t.trim(line); line.Start < line.End {
					run = append(run, line)
				}
			}
			continue
		}
		out = append(t.appendProse(out, run, depth), t.convert(n, s, depth))
		run = run[:0]
	}
	return t.appendProse(out, run, depth)
}

func (t *syntaxTree) convert(n ast.Node, s span, depth int) *block {
	b := &block{span: s, text: s, depth: depth}
	switch n := n.(type) {
	case *ast.Heading:
		b.kind = heading
		b.level = n.Level
		b.text = between(s.End, s.End)
		if n.Lines().Len() > 0 {
			at := n.Lines().At(0)
			b.text = t.trim(between(at.Start, at.Stop))
		}
	case *ast.ListItem:
		b.children = t.children(n, s.End, depth+1)
		t.finishItem(b)
	case *ast.FencedCodeBlock:
		b.kind = code
		b.text = between(s.End, s.End)
		first, _, _ := strings.Cut(t.at(s), "\n")
		var run string
		run, b.language = fence(first)
		if lines := n.Lines(); lines.Len() > 0 {
			b.text = between(lines.At(0).Start, lines.At(lines.Len()-1).Stop)
		}
		if b.text.End >= s.End && len(t.at(s)) > len(run) && depth == 0 {
			t.warn(s.Start, "this code fence is never closed, so the rest of the file is read as code")
		}
	case *ast.CodeBlock:
		b.kind = code
	case *ast.Blockquote:
		b.kind = quote
	case *ast.ThematicBreak:
		b.kind = rule
	case *ast.HTMLBlock:
		b.kind = comment
	}
	return b
}
