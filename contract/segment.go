package contract

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"parley/contract/internal/facts"
	"parley/contract/internal/outline"
	"parley/contract/internal/text"
	"parley/contract/internal/vocab"
	"parley/contract/naming"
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
	case nodes[0].Kind == outline.Section && !nodes[0].Keyed:
		title := *nodes[0]
		title.Wraps = true
		root.Label = title.Label
		root.Children = append([]*outline.Node{&title}, nodes[1:]...)
	}
	return s.newSegment(root, s)
}

// field returns the header's field with one of the names, in snake case, or nil.
func (s *segment) field(names ...string) *outline.Node {
	at := slices.IndexFunc(s.header(), func(n *outline.Node) bool { return slices.Contains(names, snakeCase(n)) })
	if at < 0 {
		return nil
	}
	return s.header()[at]
}

func snakeCase(n *outline.Node) string {
	const longest = 40
	if len(n.Label) > longest {
		return ""
	}
	return strings.Join(strings.FieldsFunc(strings.ToLower(n.Name()), func(c rune) bool { return strings.ContainsRune(` -_\`, c) }), "_")
}

// titleField returns the key that holds the title of data, or nil.
func (s *segment) titleField() *outline.Node {
	if s.root.Label != "" {
		return nil
	}
	field := s.field("title")
	if field == nil {
		field = s.field("name", "sprint_name", "sprint_title", "story_title", "task_title", "task_name", "feature_name",
			"título", "titulo", "nome", "标题", "タイトル", "제목")
	}
	if field == nil || !field.Keyed {
		return nil
	}
	return field
}

func (s *segment) title() string {
	if field := s.titleField(); field != nil {
		return field.Value()
	}
	return s.root.Label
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
		if s.unit == "" || s.doc.Format == FormatMarkdown {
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

// identity reads the title, ids and numbers that the segment states.
func (s *segment) identity() Part {
	p := Part{Title: s.title()}
	title := naming.ParseTitle(p.Title)
	p.setRound(title.Round)
	work := ""
	for _, field := range s.header() {
		value := strings.Trim(field.Value(), "`")
		figure := facts.Figure(value)
		switch key := snakeCase(field); {
		case value == "":
		case field.Is.Has(vocab.ContractLabel) && (field.Keyed || key != "contract") && isLabel(value):
			p.Contract = value
		case (key == "terms" || key == "terms_digest") && isDigest(value):
			p.Answers = Digest(strings.ToLower(value))
		case field.Is.Has(vocab.RoundLabel) && !field.Is.Has(vocab.Quantity), key == "round_number", key == "attempt_number":
			if figure != nil && *figure < 1000 {
				p.setRound(int(*figure))
			}
		case field.Is.Has(vocab.SpecLabel) && isPath(strings.TrimLeft(firstPath(value), "./")):
			p.Spec = firstPath(value)
		case field.Is.Has(vocab.SprintLabel):
			p.Number = cmp.Or(p.Number, naming.Number(value), naming.Number("sprint "+value))
		case key == "id" && field.Markup, key == "ticket":
			p.Number = cmp.Or(p.Number, naming.Number(value))
		case s.doc.Format != FormatMarkdown && isLabel(value):
			work = cmp.Or(work, s.workID(field, value))
		}
	}
	// Several sprints may serve one feature or milestone.
	if p.Number == "" {
		p.Contract = cmp.Or(p.Contract, work)
	}
	if s.doc.Format == FormatMarkdown {
		p.Number = cmp.Or(title.Number, p.Number)
	}
	p.Number = cmp.Or(p.Number, title.Number)
	return p
}

// workID returns the task or story that a key names, if it does.
func (s *segment) workID(field *outline.Node, value string) string {
	const random = 24 // hex digits
	key := snakeCase(field)
	own := key == "id" && s.role == RoleProposal
	shared := s.role == RoleProposal && !strings.HasSuffix(key, "id")
	counts := strings.Trim(value, "0123456789") == ""
	switch noun, _, _ := strings.Cut(key, "_"); {
	case shared, !own && !field.Is.Has(vocab.WorkLabel), len(value) >= random && isDigest(strings.ReplaceAll(value, "-", "")):
		return ""
	case counts && own:
		return ""
	case counts && noun != "story":
		return noun + "-" + value
	}
	return value
}

// setRound takes a stated round. -1 is none.
func (p *Part) setRound(round int) {
	if round >= 0 {
		p.Round = round
		p.RoundZero = round == 0
	}
}

func isLabel(value string) bool { return len(value) < 200 && !strings.Contains(value, " ") }

func isDigest(value string) bool {
	return len(value) >= 4 && strings.Trim(strings.ToLower(value), "0123456789abcdef") == ""
}
