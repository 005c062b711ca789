package facts

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"parley/contract/internal/outline"
	"parley/contract/internal/vocab"
	"parley/contract/naming"
)

// Rank says how surely a list is about the criteria.
type Rank int

// The ranks.
const (
	NoList Rank = iota
	AnyList
	Possible
	Likely
	Sure
)

// List is a list that could be a proposal's criteria, or a grade's rows.
type List struct {
	Name    string
	Rank    Rank
	Entries []Entry
	// Places are the sections that head it.
	Places []*Place
	// bonus orders the lists of one rank.
	bonus int
}

func (l List) mustNot() bool { return l.Places[0].Says.Has(vocab.MustNot) && !l.Places[0].Top() }

func byRank(a, b List) int { return cmp.Or(int(b.Rank-a.Rank), b.bonus-a.bonus) }

// BestRank is the rank of the first of some lists.
func BestRank(lists []List) Rank {
	if len(lists) == 0 {
		return NoList
	}
	return lists[0].Rank
}

// CriteriaLists returns the lists that could be the criteria, the likeliest first.
func (r Reader) CriteriaLists(root *outline.Node) []List {
	var lists []List
	byName := map[string]int{}
	add := func(p *Place, name string, rank Rank, entries []Entry) {
		onlyNames := rank < Sure && areNames(entries)
		if len(entries) == 0 || rank == NoList || onlyNames {
			return
		}
		key := strings.ToLower(strings.Trim(naming.WithoutBrackets(name), digits+". "))
		if _, seen := byName[key]; !seen {
			byName[key] = len(lists)
			lists = append(lists, List{Name: name})
		}
		list := &lists[byName[key]]
		list.Rank = max(list.Rank, rank)
		list.Places = append(list.Places, p)
		list.Entries = append(list.Entries, entries...)
	}
	Walk(root, func(p *Place) bool {
		switch rank := r.headingRank(p); {
		case p.Stamp:
		case r.isScenario(p):
			e := r.HeadedEntry(p)
			e.Group = p.Up.pathFrom(nil)
			add(&Place{Node: root}, p.Label[:r.Lead(p.Label, vocab.Scenario).End], Likely, []Entry{e})
		case rank > NoList && !r.holdsSurerList(p, rank):
			add(p, p.Label, rank, r.Listed(p))
		case !p.Top() && p.Is.Has(vocab.Aside, vocab.Forbidden):
		case !p.Top() && r.idAfterMark(p.Words).OfCriterion() && r.headsCriterion(p):
			add(p.Up, cmp.Or(p.Up.Label, "Criteria"), Likely, []Entry{r.HeadedEntry(p)})
		default:
			entries := strongest(r.Entries(p))
			add(p, cmp.Or(p.Label, "Criteria"), r.entriesRank(p, entries), entries)
			return true
		}
		return false
	})
	return ordered(lists)
}

// areNames spots a list of slugs or paths in data, which say nothing that could be judged.
func areNames(entries []Entry) bool {
	return !slices.ContainsFunc(entries, func(e Entry) bool {
		worded := strings.ContainsFunc(e.Words, func(c rune) bool { return c == ' ' || c >= utf8.RuneSelf })
		return e.Markup || e.Words == "" || worded
	})
}

func (r Reader) headingRank(p *Place) Rank {
	hasSections := slices.ContainsFunc(p.Children, func(n *outline.Node) bool { return n.Kind == outline.Section })
	isTitle := p.Top() && hasSections && !p.Is.Has(vocab.Criteria, vocab.Likely)
	if !p.Says.Known() || isTitle || r.HeadingResult(p).Said() {
		return NoList
	}
	// The opening words say what a section is; the rest may only mention criteria.
	name := vocab.Clip(p.Name())
	for _, words := range append(naming.Clauses(naming.WithoutBrackets(name)), name) {
		rank, said := r.wordsRank(words)
		// A title, or a key deep in some config, must name criteria plainly.
		plainly := p.Top() || p.Keyed && !p.Up.Top()
		if said && (rank > Possible || !plainly) {
			return rank
		}
	}
	return NoList
}

func (r Reader) wordsRank(words string) (rank Rank, said bool) {
	switch classes := r.All(words); {
	case classes.Has(vocab.MustNot):
		rank = Possible
	case classes.Has(vocab.Criteria):
		rank = Sure
	case classes.Has(vocab.Scorecard) && r.Has(words, vocab.Likely):
		rank = Possible // "Evaluation criteria" may be the rubric
	case classes.Has(vocab.Scorecard, vocab.Earlier), classes.Has(vocab.Aside) && !r.endsIn(words, vocab.Likely):
		return NoList, true
	case classes.Has(vocab.Likely):
		rank = Likely
	case classes.Has(vocab.Possible):
		rank = Possible
	case classes.Has(vocab.Changes):
		return AnyList, true
	default:
		return NoList, false
	}
	if r.Strangers(words) > 2 {
		rank--
	}
	return rank, true
}

// endsIn reports whether the last phrase of a heading is of the class, as in "Code review criteria".
func (r Reader) endsIn(words string, class vocab.Class) bool {
	ends := false
	for m := range r.Phrases(words, vocab.Of(class, vocab.Aside)) {
		ends = m.Classes.Has(class)
	}
	return ends
}

// holdsSurerList spots a heading such as "Requirements" over "Acceptance criteria".
func (r Reader) holdsSurerList(p *Place, rank Rank) bool {
	found := false
	p.eachBelow(func(below *Place) bool {
		surer := below.Says.Has(vocab.Criteria, vocab.Likely) && r.headingRank(below) > rank
		found = found || surer || r.isScenario(below)
		return !found
	})
	return found && rank < Sure
}

// entriesRank rates a list whose heading says nothing.
func (r Reader) entriesRank(p *Place, entries []Entry) Rank {
	if len(entries) == 0 || p.Within(vocab.Aside, vocab.Scorecard, vocab.Forbidden, vocab.Subtasks) {
		return NoList
	}
	e := entries[0]
	named := e.Form == Record && e.columns.namesCriteria() && !e.columns.has(scoreColumn)
	switch {
	case p.Top() && r.Has(p.Label, vocab.Criteria) && !e.Is.Known():
		return Sure
	case named, e.ID.OfCriterion() && e.ID.Closed, isFeature(e):
		return Likely
	case e.Form == Boxed, p.Top() && e.Label == "" && e.Form != Record:
		return AnyList
	}
	return NoList
}

// isFeature spots an object that is a criterion with the generator's own tick.
func isFeature(e Entry) bool {
	isTick := func(field *outline.Node) bool { return field.Flag && field.Label == "passes" }
	return e.wording != nil && slices.ContainsFunc(e.Children, isTick)
}
