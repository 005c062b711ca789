// Package structured reads contracts and replies that are JSON or YAML, alone
// or as a block inside Markdown. It is pure, and knows nothing of Markdown.
package structured

import (
	"fmt"
	"strings"

	"parley/contract/internal/part"
	"parley/contract/internal/text"
	"parley/contract/internal/tree"
	"parley/contract/internal/vocab"
)

// reader is one reading of one file or block.
type reader struct {
	path, text string
	// span is what is being read: the whole text, or a block of it.
	span  part.Span
	block bool
	role  part.Role
	words *vocab.Vocabulary
	name  naming
	keys  map[string]*key

	lines       text.Lines
	linesBefore int
	// placed holds the nodes that need no section, being shown elsewhere or
	// bookkeeping. Where only part of a string is shown, it holds the rest.
	placed map[*tree.Node]string
	// bookkeeping holds the nodes that are no terms.
	bookkeeping map[*tree.Node]bool
	// asides are the comments, and any text around a fence.
	asides   []part.Section
	criteria int
	warnings []part.Warning
}

func newReader(path, source string, span part.Span, opts part.Options) *reader {
	r := &reader{
		path: path, text: source, span: span, role: opts.Role, words: vocab.New(opts.Words),
		keys: map[string]*key{}, placed: map[*tree.Node]string{}, bookkeeping: map[*tree.Node]bool{},
	}
	r.name = r.readName()
	return r
}

// Read parses a whole file. The error is a *part.Error, for a file that is past
// a limit, or that looks like a contract's file and does not parse.
func Read(path, source string, format part.Format, opts part.Options) (*part.Document, error) {
	doc := &part.Document{Path: path, Format: format, Text: source}
	if opts.Role == "" && isToolFile(path) {
		doc.Reason = "a manifest, lock file or tool's config"
		return doc, nil
	}
	r := newReader(path, source, part.Span{End: len(source)}, opts)
	var err *part.Error
	if doc.Parts, doc.Reason, err = r.read(format); err != nil {
		return nil, err
	}
	doc.Warnings = r.warnings
	return doc, nil
}

// ReadBlock parses a span of a Markdown file: the inside of a fence, front
// matter or bare YAML. Spans and lines refer to the whole text. Ordinary data
// gives nothing; a contract's block that cannot be read gives a warning.
func ReadBlock(path, source string, span part.Span, format part.Format, opts part.Options) ([]part.Part, []part.Warning) {
	r := newReader(path, source, span, opts)
	r.block = true
	parts, _, err := r.read(format)
	if err != nil {
		return nil, []part.Warning{{Line: err.Line, Message: err.Cause}}
	}
	return parts, r.warnings
}

func (r *reader) read(format part.Format) (parts []part.Part, reason string, _ *part.Error) {
	source := r.source(r.span)
	if r.role == "" && (r.block || !r.name.any()) && !r.hasContractWords(source) {
		return nil, noContract, nil
	}
	if p, ok := r.flattenedHandoff(); ok && format == part.FormatYAML {
		return []part.Part{p}, "a handoff that has lost its indentation", nil
	}
	inner := r.unfence()
	parse := tree.ParseYAML
	if format == part.FormatJSON {
		parse = tree.ParseJSON
	}
	t, err := parse(r.text, inner)
	if err != nil {
		if err.Limit && !r.block || r.meantAsContract(source) {
			return nil, "", &part.Error{Path: r.path, Line: r.line(err.Offset), Cause: err.Cause}
		}
		return nil, err.Cause + ", and no sign of a contract", nil
	}
	if t.Root.Kind < tree.List {
		return nil, "it holds no fields", nil
	}
	r.keepComments(t.Comments)
	parts, reason = r.readRoot(t.Root)
	if r.criteria > part.MaxCriteria {
		return nil, "", &part.Error{Path: r.path, Cause: fmt.Sprintf("more than the limit of %d criteria", part.MaxCriteria)}
	}
	if len(parts) == 0 {
		r.warnings = nil
		return nil, reason, nil
	}
	r.warnOfRepeats(t.Root)
	return parts, reason, nil
}

// unfence finds the data in a file that an agent saved with its code fence,
// and keeps what it said around that.
func (r *reader) unfence() part.Span {
	source := r.source(r.span)
	open := strings.Index("\n"+source, "\n```")
	if open < 0 || r.block {
		return r.span
	}
	_, body, _ := strings.Cut(source[open:], "\n")
	start := len(source) - len(body)
	end := start + strings.LastIndex("\n"+body, "\n```")
	if end < start {
		return r.span
	}
	for _, around := range []part.Span{{End: open}, {Start: end + len("```"), End: len(source)}} {
		if said := strings.Trim(r.source(around), "` \t\r\n"); said != "" {
			r.asides = append(r.asides, part.Section{Text: text.Unix(said), Line: r.line(around.Start)})
		}
	}
	return part.Span{Start: start, End: end}
}

// keepComments keeps YAML's comments as terms, since an agent reads them too.
func (r *reader) keepComments(comments []part.Span) {
	var said []string
	for _, span := range comments {
		said = append(said, strings.TrimSpace(r.source(span)))
	}
	if len(said) > 0 {
		r.asides = append(r.asides, part.Section{Heading: "comments", Hidden: true, Text: strings.Join(said, "\n"), Line: r.line(comments[0].Start)})
	}
}

func (r *reader) warnOfRepeats(n *tree.Node) {
	const most = 20
	seen := map[string]bool{}
	for _, child := range n.Children {
		if n.Kind == tree.Map && seen[child.Key] && len(r.warnings) < most {
			r.warn(child.Entry, "the key %q is repeated; other programs may read only one of its values", child.Key)
		}
		seen[child.Key] = true
		if len(child.Children) > 0 {
			r.warnOfRepeats(child)
		}
	}
}

func (r *reader) source(span part.Span) string { return r.text[span.Start:span.End] }

func (r *reader) line(offset int) int {
	if r.lines == nil {
		before := r.text[:r.span.Start]
		r.lines = text.NewLines(r.source(r.span))
		r.linesBefore = strings.Count(before, "\n") + strings.Count(before, "\r") - strings.Count(before, "\r\n")
	}
	return r.linesBefore + r.lines.Line(offset-r.span.Start)
}

func (r *reader) warn(offset int, format string, args ...any) {
	r.warnings = append(r.warnings, part.Warning{Line: r.line(offset), Message: fmt.Sprintf(format, args...)})
}
