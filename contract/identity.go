package contract

import (
	"cmp"
	"slices"
	"strings"

	"parley/contract/internal/facts"
	"parley/contract/internal/outline"
	"parley/contract/internal/vocab"
	"parley/contract/naming"
)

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
	isGap := func(c rune) bool { return strings.ContainsRune(` -_\`, c) }
	return strings.Join(strings.FieldsFunc(strings.ToLower(n.Name()), isGap), "_")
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

// identity reads the title, ids and numbers that the segment states.
func (s *segment) identity() Part {
	p := Part{Title: s.title()}
	title := s.parseTitle(p.Title)
	p.setRound(title.Round)
	work := ""
	for _, field := range s.header() {
		value := strings.Trim(field.Value(), "`")
		figure := facts.Figure(value)
		key := snakeCase(field)
		namesContract := field.Is.Has(vocab.ContractLabel) && (field.Keyed || key != "contract")
		namesRound := field.Is.Has(vocab.RoundLabel) && !field.Is.Has(vocab.Quantity)
		switch {
		case value == "":
		case namesContract && isLabel(value):
			p.Contract = value
		case (key == "terms" || key == "terms_digest") && isDigest(value):
			p.Answers = Digest(strings.ToLower(value))
		case namesRound, key == "round_number", key == "attempt_number":
			if figure != nil && *figure < 1000 {
				p.setRound(int(*figure))
			}
		case field.Is.Has(vocab.SpecLabel) && isPath(strings.TrimLeft(firstPath(value), "./")):
			p.Spec = firstPath(value)
		case field.Is.Has(vocab.SprintLabel):
			p.Number = cmp.Or(p.Number, naming.Number(value), naming.Number("sprint "+value))
		case key == "id" && field.Markup, key == "ticket":
			p.Number = cmp.Or(p.Number, naming.Number(value))
		case !s.isMarkdown() && isLabel(value):
			work = cmp.Or(work, s.workID(field, value))
		}
	}
	// Several sprints may serve one feature or milestone.
	if p.Number == "" {
		p.Contract = cmp.Or(p.Contract, work)
	}
	if s.isMarkdown() {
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
	isUUID := len(value) >= random && isDigest(strings.ReplaceAll(value, "-", ""))
	switch noun, _, _ := strings.Cut(key, "_"); {
	case shared, isUUID, !own && !field.Is.Has(vocab.WorkLabel):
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
