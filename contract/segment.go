package contract

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"parley/contract/internal/facts"
	"parley/contract/internal/outline"
	"parley/contract/internal/text"
)

// segment is the piece of an outline that speaks in one role.
type segment struct {
	source
	role Role
	// root has the segment's title as its label.
	root *outline.Node
	// file is the segment that this one was cut from, or nil.
	file *segment
	unit string
	// holes are the replies that were cut out of a proposal.
	holes []text.Span
	// responds marks a generator's answer to a review.
	responds bool
	// remarks are the evaluator's words inside a proposal, which make a review of their own.
	remarks []remark

	// Its facts are found once, when first needed.
	header  func() []*outline.Node
	lists   func() []facts.List
	results func() (likely, unlikely []facts.List)
	ruling  func() facts.Ruling
}

func (s source) newSegment(root *outline.Node, file *segment) *segment {
	return &segment{
		source: s, root: root, file: file,
		header:  sync.OnceValue(func() []*outline.Node { return facts.Header(root) }),
		lists:   sync.OnceValue(func() []facts.List { return s.CriteriaLists(root) }),
		results: sync.OnceValues(func() (_, _ []facts.List) { return s.ResultLists(root) }),
		ruling:  sync.OnceValue(func() facts.Ruling { return s.Ruling(root) }),
	}
}

// rows returns the lists of results that may be about the criteria, the likeliest first.
func (s *segment) rows() []facts.List {
	likely, _ := s.results()
	return likely
}

// cut returns the segment within a span. A heading that opens it is its title.
func (s *segment) cut(span text.Span) *segment { return s.around(s.root.Within(span), span) }

func (s *segment) around(nodes []*outline.Node, span text.Span) *segment {
	root := &outline.Node{Kind: outline.Section, Span: span, Children: nodes}
	switch {
	case len(nodes) == 0:
	case nodes[0].IsRecord() && len(nodes) == 1:
		root.Children = nodes[0].Children
	case nodes[0].IsTitledSection():
		title := *nodes[0]
		title.Wraps = true
		root.Label = title.Label
		root.Children = append([]*outline.Node{&title}, nodes[1:]...)
	}
	return s.newSegment(root, s)
}

// begin fills in what every part has: where it is and what it is about.
func (s *segment) begin(role Role) Part {
	p := s.identity()
	p.Role = role
	p.Unit = s.unit
	p.Span = Span(s.extent())
	p.Line = s.lines.Line(p.Span.Start)
	if role == RoleProposal {
		p.Answers = ""
	} else if field := s.field("terms"); field != nil && field.Keyed && p.Answers == "" {
		s.warn(field, "terms is not a digest, so this reply is placed by its order")
	}
	for file := s.file; file != nil; file = file.file {
		whole := file.identity()
		if s.unit == "" || s.isMarkdown() {
			p.Contract = cmp.Or(p.Contract, whole.Contract)
		}
		if p.Number == "" || s.unit == "" && whole.Number != "" {
			p.Number = whole.Number
		}
	}
	return p
}

// extent is the segment's span without the spacing at its ends.
func (s *segment) extent() text.Span {
	const spacing = " \t\r\n"
	span := s.root.Span
	span.End = span.Start + len(strings.TrimRight(s.doc.Text[span.Start:span.End], spacing))
	span.Start = span.End - len(strings.TrimLeft(s.doc.Text[span.Start:span.End], spacing))
	return span
}

// judgesCriteria reports whether the segment gives results for a list of criteria.
func (s *segment) judgesCriteria() bool {
	return facts.BestRank(s.rows()) >= facts.Likely && s.hasResults()
}

// hasResults reports whether the likeliest rows have results that are more than ticks.
func (s *segment) hasResults() bool { return len(s.rows()) > 0 && s.Worded(s.rows()[0]) }

// hasTickedRow reports whether the likeliest rows are a checklist with a tick in it.
func (s *segment) hasTickedRow() bool {
	if len(s.rows()) == 0 || s.rows()[0].Entries[0].Box == outline.NoBox {
		return false
	}
	return slices.ContainsFunc(s.rows()[0].Entries, func(e facts.Entry) bool { return e.Box == outline.Ticked })
}

// speaks is true of any Markdown, and of data that has a verdict, a status or a point.
func (s *segment) speaks() bool {
	judges := s.ruling().Said() || s.field("status") != nil
	return s.isMarkdown() || judges || len(s.Points(s.root)) > 0
}

// citesCriteria spots a line such as "C1 OK" or "C2 OBJECT: why".
func (s *segment) citesCriteria() bool {
	return slices.ContainsFunc(s.Points(s.root), func(p facts.Point) bool {
		return p.ID != "" && (p.Stance == facts.Blocks || p.Stance == facts.Agrees)
	})
}
