package structured

import (
	"cmp"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"parley/contract/internal/part"
	"parley/contract/internal/tree"
	"parley/contract/internal/vocab"
)

var idPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:[A-Za-z][A-Za-z0-9]{0,9}[-_.]){0,3}[A-Za-z]{0,4}#?\d+(?:[-.]\d+)*[a-z]?$`)
})

func looksLikeID(s string) bool { return len(s) <= 40 && idPattern().MatchString(s) }

// item reads one criterion, point or row. A keyed one has its id as its key.
func (r *reader) item(n *tree.Node, keyed bool, role part.Role) part.Criterion {
	c := part.Criterion{Line: r.line(n.Entry), Span: n.Whole(), TextSpan: n.Span}
	r.placed[n] = ""
	if keyed {
		c.ID = oneLine(n.Key)
	}
	switch {
	case n.Kind == tree.Map:
		r.fillItem(&c, n, role)
	case keyed && role != part.RoleProposal:
		r.judgeValue(&c, n, role)
	case keyed:
		c.Text = oneLine(n.Value)
	default:
		r.fillFromString(&c, n)
	}
	return c
}

// textRank says how well a field serves as a criterion's wording; 0 is not at all.
func (r *reader) textRank(f *tree.Node) int {
	switch k := r.key(f); {
	case f.Kind != tree.String || f.Empty():
		return 0
	case k.is(itemText) && k.has("criterion", "criteria") && len(f.Value) < 60 && !r.worded(f, 0):
		return 2
	case k.words == "criterion", k.words == "statement":
		return 7
	case k.words == "description", k.words == "text":
		return 6
	case k.is(itemText), k.exact.Has(vocab.TextLabel) && !k.is(itemName|itemID|verdictFlag):
		return 5
	case k.is(step):
		return 4
	case k.is(itemName) && k.words != "summary" && k.words != "check":
		return 3
	case k.is(itemName), k.words == "expected":
		return 1
	}
	return 0
}

// itemFields are an item's fields, sorted by what they are for.
type itemFields struct {
	id, text *tree.Node
	steps    []*tree.Node
}

func (r *reader) sortFields(n *tree.Node, role part.Role) itemFields {
	var s itemFields
	best := 0
	for _, f := range n.Children {
		if rank := r.textRank(f); rank > best && (role == part.RoleProposal || !r.key(f).has("expected", "summary")) {
			s.text, best = f, rank
		}
		if r.key(f).is(itemID) && s.id == nil && f.Scalar() && f.Kind != tree.Bool && len(f.Value) <= 60 && !f.Empty() {
			s.id = f
		}
	}
	if s.text != nil && r.key(s.text).is(step) {
		for _, f := range n.Children {
			if r.key(f).is(step) && !f.Empty() {
				s.steps = append(s.steps, f)
			}
		}
	}
	if s.id != nil {
		return s
	}
	// Without an id, a name is the key by which a grade cites a criterion.
	scored := r.scalar(n.Children, threshold) != nil || r.named(n.Children, "score") != nil
	for _, f := range n.Children {
		name := r.key(f).has("name", "criterion", "criteria") && r.key(f).is(itemName|itemText) && f.Scalar() && !f.Empty()
		short := len(f.Value) < 60 && (isLabel(f) && f.Value[0] < utf8.RuneSelf || scored && strings.Count(f.Value, " ") < 6)
		if name && short && (f != s.text || role != part.RoleProposal) {
			if s.id = f; f == s.text {
				s.text = nil
			}
			break
		}
	}
	return s
}

func (r *reader) fillItem(c *part.Criterion, n *tree.Node, role part.Role) {
	s := r.sortFields(n, role)
	shown := map[*tree.Node]bool{s.text: true}
	if s.id != nil && (c.ID == "" || c.ID == s.id.Value) {
		c.ID, shown[s.id] = oneLine(s.id.Value), true
	}
	switch {
	case len(s.steps) > 0:
		c.Text, c.TextSpan = r.sentence(s.steps), part.Span{Start: s.steps[0].Entry, End: s.steps[len(s.steps)-1].Span.End}
		for _, f := range s.steps {
			shown[f] = true
		}
	case s.text != nil && c.ID == "" && role != part.RoleProposal:
		r.fillFromString(c, s.text)
		c.Mark = ""
	case s.text != nil:
		c.Text, c.TextSpan = oneLine(s.text.Value), s.text.Span
	case len(n.Children) == 1 && n.Children[0].Scalar() && c.ID == "" && r.fillFromPair(c, n.Children[0], role):
		return
	}
	if role == part.RoleProposal {
		r.fillTerms(c, n, shown)
	} else {
		r.fillJudgement(c, n, shown, role)
	}
}

// fillFromPair reads "- AC1: wording", and "- Returns: 200", which YAML makes a map by accident.
func (r *reader) fillFromPair(c *part.Criterion, f *tree.Node, role part.Role) bool {
	switch {
	case looksLikeID(f.Key) && role != part.RoleProposal:
		c.ID = f.Key
		r.judgeValue(c, f, role)
	case looksLikeID(f.Key):
		c.ID, c.Text, c.TextSpan = f.Key, oneLine(f.Value), f.Span
	case role == part.RoleProposal && !r.key(f).is(command):
		c.Text = oneLine(f.Key + ": " + f.Value)
	default:
		return false
	}
	return true
}

// sentence joins given, when and then.
func (r *reader) sentence(steps []*tree.Node) string {
	var clauses []string
	for _, f := range steps {
		clauses = append(clauses, r.key(f).words+" "+oneLine(strings.Join(r.strings(f), " and ")))
	}
	s := strings.Join(clauses, ", ")
	return strings.ToUpper(s[:1]) + s[1:]
}

// fillTerms shows each of a proposed criterion's other fields, or sets it aside.
func (r *reader) fillTerms(c *part.Criterion, n *tree.Node, shown map[*tree.Node]bool) {
	for _, f := range n.Children {
		switch k := r.key(f); {
		case shown[f]:
		case r.isBookkeeping(f):
			r.setAside(f)
			if r.isDone(f) {
				c.Mark = part.MarkClaimed
			}
		case k.is(itemGroup) && f.Kind == tree.String && c.Group == "":
			c.Group = oneLine(f.Value)
		case k.is(command) && f.Kind == tree.String && c.Command == "":
			c.Command = strings.TrimSpace(f.Value)
		case r.isCheck(f) && c.Check == "":
			c.Check = oneLine(strings.Join(r.strings(f), "; "))
		default:
			if k.is(threshold) {
				c.Threshold = cmp.Or(number(f), c.Threshold)
			}
			if run := r.scalar(f.Children, command); run != nil && c.Command == "" && k.all.Has(vocab.CheckLabel) {
				c.Command = strings.TrimSpace(run.Value)
			}
			c.Details = append(c.Details, r.details(f)...)
		}
	}
	// The exact command is what a person must see, so it takes the check's place.
	if c.Command != "" {
		if c.Check != "" {
			c.Details = append(c.Details, "check: "+c.Check)
		}
		c.Check = c.Command
	}
	if c.Text == "" {
		c.Text = cmp.Or(oneLine(c.Check), strings.Join(c.Details, "; "), c.ID)
	}
}

func (r *reader) isCheck(f *tree.Node) bool {
	k := r.key(f)
	flat := f.Kind == tree.String || f.Kind == tree.List && len(f.Children) > 0 && f.Children[0].Scalar()
	return flat && (k.exact.Has(vocab.CheckLabel) || k.words == "steps" || k.words == "verification steps" || k.words == "test procedure")
}

func (r *reader) isDone(f *tree.Node) bool {
	if f.Kind == tree.Bool {
		return f.Value == "true" && r.key(f).is(doneFlag|verdictFlag) && !r.key(f).has("approved", "accepted", "agreed")
	}
	return f.Kind == tree.String && r.words.Is(f.Value, vocab.Pass, vocab.Completed)
}

// number reads 7, "7" and "7/10".
func number(n *tree.Node) *float64 {
	if !n.Scalar() {
		return nil
	}
	digits, _, _ := strings.Cut(strings.TrimLeft(n.Value, ">=≥ "), "/")
	value, err := strconv.ParseFloat(strings.TrimSpace(digits), 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return nil
	}
	return &value
}
