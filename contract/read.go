package contract

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"parley/contract/internal/data"
	"parley/contract/internal/facts"
	"parley/contract/internal/markdown"
	"parley/contract/internal/outline"
	"parley/contract/internal/text"
	"parley/contract/internal/tree"
	"parley/contract/internal/vocab"
	"parley/contract/naming"
)

// Read parses one file. The path, with forward slashes, gives the format and
// hints at the role; it is never opened. A file that is no part of a contract
// has no parts and a reason. The error, always an *Error, is for a file that
// is past a limit, is not text, or is a contract's file that does not parse.
func Read(path string, data []byte, opts Options) (*Document, error) {
	content, refusal := text.Decode(path, data)
	if refusal != nil {
		return nil, (*Error)(refusal)
	}
	doc := &Document{Path: path, Format: formatOf(path), Text: content}
	if doc.Reason = ruledOut(doc, opts); doc.Reason != "" {
		return doc, nil
	}
	if err := readInto(doc, content, opts); err != nil {
		return nil, err
	}
	// In terms, a terminal's colour codes are part of what is signed. Anywhere else they hide a mark.
	proposes := slices.ContainsFunc(doc.Parts, func(p Part) bool { return p.Role == RoleProposal })
	if !proposes && strings.Contains(content, "\x1b[") {
		if err := readInto(doc, markdown.Uncoloured(content), opts); err != nil {
			return nil, err
		}
	}
	return doc, nil
}

func formatOf(file string) Format {
	switch strings.ToLower(path.Ext(file)) {
	case ".json":
		return FormatJSON
	case ".yaml", ".yml":
		return FormatYAML
	default:
		return FormatMarkdown
	}
}

// source is one file while it is read.
type source struct {
	facts.Reader
	doc   *Document
	given Role
	lines text.Lines
	// titles keeps each title's parse, which several steps ask for.
	titles map[string]naming.Title
	// warnings are those of the whole reading, and digester is that of the outline being read.
	warnings *[]outline.Warning
	digester outline.Digester
}

func readInto(doc *Document, content string, opts Options) *Error {
	words := vocab.New(map[vocab.Class][]string{
		vocab.Criteria: opts.Words.CriteriaHeadings, vocab.VerdictLabel: opts.Words.VerdictLabels,
		vocab.Accept: opts.Words.Accept, vocab.Revise: opts.Words.Revise,
		vocab.Pass: opts.Words.Pass, vocab.Fail: opts.Words.Fail,
		vocab.Status: slices.Concat(opts.Words.Accept, opts.Words.Revise, opts.Words.Pass, opts.Words.Fail),
	})
	src := source{
		Reader: facts.NewReader(words), doc: doc, given: opts.Role, lines: text.NewLines(content),
		titles: map[string]naming.Title{},
	}
	file, err := src.lower(content)
	if err != nil || file.Root == nil {
		return err
	}
	src.warnings = &file.Warnings
	src.digester = file.Terms
	doc.Parts, doc.Reason = src.read(file.Root)
	doc.Warnings = nil
	if len(doc.Parts) == 0 {
		return nil
	}
	for _, w := range file.Warnings {
		doc.Warnings = append(doc.Warnings, Warning{Line: src.lines.Line(w.Offset), Message: w.Message})
	}
	slices.SortStableFunc(doc.Warnings, func(a, b Warning) int { return a.Line - b.Line })
	doc.Warnings = slices.Compact(doc.Warnings)
	return src.check()
}

// lower returns the file's outline. It has no root, and the document gets the
// reason, for data that does not parse and shows no sign of a contract.
func (s source) lower(content string) (outline.File, *Error) {
	if s.isMarkdown() {
		file, err := markdown.Read(content, s.Vocabulary)
		if err != nil {
			return file, &Error{Path: s.doc.Path, Line: err.Line, Cause: err.Cause}
		}
		return file, nil
	}
	file, err := data.ReadFile(content, parserOf(s.doc.Format), s.Vocabulary)
	switch {
	case err == nil:
		return file, nil
	case err.Limit || s.isMeantAsContract(content):
		return file, &Error{Path: s.doc.Path, Line: s.lines.Line(err.Offset), Cause: err.Cause}
	}
	s.doc.Reason = err.Cause + ", and no sign of a contract"
	return file, nil
}

func parserOf(format Format) data.Parser {
	if format == FormatJSON {
		return tree.ParseJSON
	}
	return tree.ParseYAML
}

// read settles the role of an outline, and reads its parts.
func (s source) read(root *outline.Node) ([]Part, string) {
	if len(root.Children) == 0 {
		return nil, "the file is empty"
	}
	whole := s.newSegment(root, nil)
	e := s.gatherEvidence(whole)
	role, reason := e.role()
	if parts := s.embedded(e, role); len(parts) > 0 {
		return parts, fmt.Sprintf("it holds a %s as data", parts[0].Role)
	}
	parts := s.parts(e, role)
	if len(parts) == 1 && parts[0].Round == 0 && !parts[0].RoundZero {
		parts[0].setRound(e.names.round)
	}
	if last := len(parts) - 1; last > 0 && parts[last].Role != parts[0].Role {
		reason += fmt.Sprintf("; a %s follows at line %d", parts[last].Role, parts[last].Line)
	}
	return parts, reason
}

func (s source) parts(e *evidence, role Role) []Part {
	segments := e.spoken()
	switch role {
	case "":
		return nil
	case RoleProposal:
		partBySprint(segments[1:])
	case RoleReview, RoleGrade:
		segments = s.splitLog(e.whole, role)
	default:
		e.whole.role = role
		segments = []*segment{e.whole}
	}
	return s.readSegments(segments, nil)
}

// readSegments adds a part, or several, for each segment.
func (s source) readSegments(segments []*segment, parts []Part) []Part {
	for _, seg := range segments {
		switch seg.role {
		case RoleProposal:
			parts = append(parts, seg.proposals(parts)...)
		case RoleReview:
			parts = append(parts, seg.review())
		case RoleGrade:
			parts = append(parts, seg.grade())
		case RoleHandoff:
			parts = append(parts, seg.handoff())
		default:
			parts = append(parts, seg.progress())
		}
	}
	return parts
}

// check refuses a contract's file that is past a limit or half merged.
func (s source) check() *Error {
	room := text.MaxCriteria
	for _, p := range s.doc.Parts {
		if len(p.Criteria) > room {
			cause := fmt.Sprintf("more than the limit of %d criteria", text.MaxCriteria)
			return &Error{Path: s.doc.Path, Line: p.Criteria[room].Line, Cause: cause}
		}
		room -= len(p.Criteria)
	}
	content := "\n" + s.doc.Text
	if at := strings.Index(content, "\n<<<<<<< "); at >= 0 && strings.Contains(content[at:], "\n>>>>>>> ") {
		const cause = "a git merge conflict is unresolved here; resolve it and save the file"
		return &Error{Path: s.doc.Path, Line: s.lines.Line(at), Cause: cause}
	}
	return nil
}

func (s source) warn(at *outline.Node, message string) {
	const most = 200
	if len(*s.warnings) < most {
		*s.warnings = append(*s.warnings, outline.Warning{Offset: at.Span.Start, Message: message})
	}
}

func (s source) parseTitle(words string) naming.Title {
	title, known := s.titles[words]
	if !known {
		title = naming.ParseTitle(words)
		s.titles[words] = title
	}
	return title
}

func (s source) isMarkdown() bool { return s.doc.Format == FormatMarkdown }

func (s source) lineOf(n *outline.Node) int { return s.lines.Line(n.Span.Start) }

// written returns a range as it was saved, with LF line ends.
func (s source) written(span text.Span) string { return text.Unix(s.doc.Text[span.Start:span.End]) }

// criterion turns what was read of an entry into an item of a part.
func (s source) criterion(r facts.Reading, mark Mark) Criterion {
	return Criterion{
		ID: r.ID, Text: r.Text, Group: r.Group, Check: r.Check, Command: r.Command, Details: r.Details,
		Mark: mark, Note: r.Note, Score: r.Score, Threshold: r.Threshold,
		Line: s.lines.Line(r.Span.Start), Span: Span(r.Span), TextSpan: Span(cmp.Or(r.TextSpan, r.Span)),
	}
}
