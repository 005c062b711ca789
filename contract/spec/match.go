package spec

import (
	"maps"
	"slices"
	"strings"

	"parley/contract"
	"parley/contract/internal/align"
	"parley/contract/internal/vocab"
	"parley/contract/naming"
)

// By says what a link rests on.
type By string

// The grounds of a link. All but ByWording make an item count as covered.
const (
	ByCitation By = "cited"
	ByPlan     By = "planned"
	ByPerson   By = "person"
	ByWording  By = "wording"
)

// Link joins an item to a contract.
type Link struct {
	// Item is a position in Spec.Items. Criterion is one in the proposal's, or -1 for the whole.
	Item, Criterion int
	By              By
}

// Match is how a contract's terms stand against a spec.
type Match struct {
	// Step is what the plan calls this contract, such as "sprint-2".
	Step  string
	Links []Link
	// Missing are the items that the spec gives this sprint, and its terms leave out.
	Missing []int
	// Strays is set if the terms have nothing to do with the plan's sprint of their number.
	Strays bool
	// Against joins each criterion that seems to build a non-goal to it.
	Against []Link
	// Unasked are the criteria that nothing in the spec seems to ask for.
	Unasked []int
}

// How much of an item's name must be in the terms.
const (
	// enoughForPlan confirms that a sprint builds what the plan gives it.
	enoughForPlan = 0.6
	// tooLittle says that it does not.
	tooLittle = 0.34
	// enoughToSuggest, within one criterion, suggests a link that nothing else does.
	enoughToSuggest = 0.75
	// enoughToDescribe is a share of all that the spec says of an item.
	enoughToDescribe = 0.5
)

// matcher sets one proposal against a spec.
type matcher struct {
	*Spec
	proposal   *contract.Part
	statements []statement
	// said holds the words of all that the terms do not put off, and promised those of
	// its criteria and of what it declares.
	said, promised align.Set
	// criteria holds each criterion's words.
	criteria []align.Set
	// cites holds the links that the terms state, and leftOut the items that they put off.
	cites   map[int][]int
	leftOut map[int]bool
	// mentioned holds the items that they name in passing.
	mentioned map[int]bool
	// itself is the id of the item that the contract is, as a story may be, or "".
	itself string
}

// Match sets a proposal against the spec. ID is its contract's.
func (s *Spec) Match(p *contract.Part, id string) Match {
	m := matcher{
		Spec: s, proposal: p, statements: statementsOf(p), said: align.Set{}, promised: align.Set{},
		criteria: make([]align.Set, len(p.Criteria)),
		cites:    map[int][]int{}, leftOut: map[int]bool{}, mentioned: map[int]bool{},
	}
	if own := readLabel(vocab.Builtin(), p.Title); own.sure && own.id != "" {
		m.itself = normalID(own.id)
	}
	m.gather()
	match := Match{Step: m.stepOf(id)}
	match.Strays = !m.followsPlan(match.Step)
	for i := range s.Items {
		if s.Items[i].Kind == NonGoal {
			match.Against = append(match.Against, m.against(i)...)
			continue
		}
		planned := slices.Contains(s.Items[i].Planned, match.Step)
		links := m.linksOf(i, planned)
		match.Links = append(match.Links, links...)
		if planned && len(links) == 0 && !s.Items[i].planGuessed {
			match.Missing = append(match.Missing, i)
		}
	}
	match.Unasked = m.unasked(slices.Concat(match.Links, match.Against))
	return match
}

func (m *matcher) followsPlan(step string) bool {
	_, title := splitName(strings.TrimSpace(m.plans[step]), "")
	if words := align.Words(title); len(words) == 0 || share(words, m.said) >= tooLittle {
		return true
	}
	for i := range m.Items {
		inTerms := len(m.cites[i]) > 0 || share(m.Items[i].name, m.promised) >= enoughForPlan
		if inTerms && slices.Contains(m.Items[i].Planned, step) {
			return true
		}
	}
	return false
}

// stepOf says what the plan calls a contract: by the number in its id, else by the one that it states.
func (m *matcher) stepOf(id string) string {
	lead := naming.Split(id).Lead().String()
	// A tool may name a phase's folder by its number alone.
	if number, _, _ := strings.Cut(lead, "-"); number != "" && isNumber(number) {
		return "phase-" + plainNumber(number)
	}
	countsOther := strings.ContainsAny(id, "0123456789") && !strings.HasPrefix(lead, "sprint-")
	if number := m.proposal.Number; strings.HasPrefix(number, "sprint-") && !countsOther {
		return number
	}
	return lead
}

func (m *matcher) linksOf(i int, planned bool) []Link {
	item := &m.Items[i]
	if m.itself != "" && m.byID[m.itself] == i && len(m.cites[i]) > 0 {
		return []Link{{i, whole, ByCitation}}
	}
	inTerms := share(item.name, m.said)
	if len(m.cites[i]) == 0 && (inTerms == 1 || planned) {
		m.noteName(i, planned)
	}
	var links []Link
	for _, criterion := range m.cites[i] {
		if criterion != whole || len(m.cites[i]) == 1 {
			links = append(links, Link{i, criterion, ByCitation})
		}
	}
	hinted := len(item.Planned) == 0 && inTerms >= enoughToSuggest
	if expected := planned || m.mentioned[i]; len(links) > 0 || !expected && !hinted {
		return links
	}
	criterion, inCriterion := m.likest(item)
	sure := !item.planGuessed && !m.leftOut[i]
	switch promised := share(item.name, m.promised); {
	case m.leftOut[i] && !m.mentioned[i] && inCriterion < enoughToSuggest:
		return nil
	case planned && sure && promised >= enoughForPlan:
		return []Link{{i, criterion, ByPlan}}
	case m.mentioned[i], inCriterion >= enoughToSuggest:
		return []Link{{i, criterion, ByWording}}
	case planned && (criterion != whole || inTerms >= enoughForPlan || m.describes(item)):
		return []Link{{i, criterion, ByWording}}
	}
	return nil
}

// likest returns the criterion that has most of an item's name, or whole if none has much.
func (m *matcher) likest(item *Item) (criterion int, most float64) {
	criterion = whole
	for i, words := range m.criteria {
		if part := share(item.name, words); part > most && part >= tooLittle {
			criterion = i
			most = part
		}
	}
	return criterion, most
}

// describes reports whether the terms say what an item's description does.
func (m *matcher) describes(item *Item) bool {
	const fewest = 4
	return len(item.words) >= fewest && share(slices.Collect(maps.Keys(item.words)), m.said) >= enoughToDescribe
}

// unasked finds the criteria that are linked to nothing, and whose words the spec hardly uses.
// One that names code is a detail of how something is built, and is passed over.
func (m *matcher) unasked(links []Link) []int {
	linked := map[int]bool{}
	for _, link := range links {
		linked[link.Criterion] = true
	}
	var unasked []int
	for i, c := range m.proposal.Criteria {
		const little = 0.25
		judged := !linked[i] && len(m.asked) > 0 && !strings.Contains(c.Text, "`")
		if words := align.Words(c.Text); judged && len(words) > 1 && share(words, m.anywhere) < little {
			unasked = append(unasked, i)
		}
	}
	return unasked
}
