package data

import (
	"slices"
	"strings"

	"parley/contract/internal/lazy"
	"parley/contract/internal/outline"
	"parley/contract/internal/terms"
	"parley/contract/internal/tree"
	"parley/contract/internal/vocab"
)

// sorted says what each value of a proposal is to its terms.
type sorted struct {
	// bookkeeping is no part of them. In wordings, spacing and ticks have no meaning.
	bookkeeping, wordings map[*tree.Node]bool
	wrappers              map[*tree.Node]bool
	// title is that of the whole, or nil.
	title *tree.Node
}

type sorter struct {
	*file
	sorted
	former bool
}

// sortFields looks for bookkeeping where a harness keeps it: among the fields of
// the whole, of a unit or of a criterion. Any deeper, a status may be what is promised.
func (f *file) sortFields(former bool) sorted {
	s := sorter{file: f, former: former}
	s.bookkeeping = map[*tree.Node]bool{}
	s.wordings = map[*tree.Node]bool{}
	s.wrappers = map[*tree.Node]bool{}
	if f.root.Kind == tree.List {
		s.sortList(f.root)
	} else {
		s.title = s.sortRecord(f.root)
	}
	return s.sorted
}

// sortRecord returns the record's title, or nil.
func (s sorter) sortRecord(n *tree.Node) *tree.Node {
	fields := s.unwrap(n, 0)
	for _, field := range fields {
		written := s.isBookkeeping(field) || s.isFiling(field) || s.isAnswer(field)
		s.bookkeeping[field] = written || field.Empty()
		s.sortList(field)
	}
	titled := func(field *tree.Node) bool { return field.Scalar() && s.key(field.Key).means(titleKey) }
	title := slices.IndexFunc(fields, func(field *tree.Node) bool { return s.key(field.Key).words == "title" })
	if title < 0 {
		title = slices.IndexFunc(fields, titled)
	}
	if title < 0 {
		return nil
	}
	s.wordings[fields[title]] = true
	return fields[title]
}

// unwrap returns a record's fields, with those of wrappers such as "contract" in their place.
func (s sorter) unwrap(n *tree.Node, depth int) []*tree.Node {
	const deepest = 2
	var fields []*tree.Node
	for _, field := range n.Children {
		k := s.key(field.Key)
		alone := len(n.Children) == 1 && depth == 0
		lists := s.listsCriteria(field) || k.means(unitsKey)
		wraps := alone && !lists || k.means(wrapperKey|replyKey)
		if field.Kind != tree.Map || depth == deepest || !wraps {
			fields = append(fields, field)
			continue
		}
		if s.isAnswer(field) && slices.ContainsFunc(n.Children, s.listsCriteria) {
			fields = append(fields, field)
			continue
		}
		s.wrappers[field] = true
		fields = append(fields, s.unwrap(field, depth+1)...)
	}
	return fields
}

// isAnswer spots an evaluator's verdict, where a harness stores it beside the criteria.
func (s sorter) isAnswer(field *tree.Node) bool {
	k := s.key(field.Key)
	judges := slices.ContainsFunc(field.Children, func(inner *tree.Node) bool {
		label := s.key(inner.Key)
		worded := s.words.Is(inner.Value, vocab.Accept, vocab.Revise, vocab.Pass, vocab.Fail)
		flag := label.means(tickKey) && inner.Kind == tree.Bool
		return flag || label.is.Has(vocab.VerdictLabel, vocab.StatusLabel) && worded
	})
	return k.means(replyKey) && k.says.Has(vocab.Review, vocab.Reply, vocab.Grade) && judges
}

func (s sorter) listsCriteria(field *tree.Node) bool {
	k := s.key(field.Key)
	named := k.says.Has(vocab.Criteria, vocab.Likely) && !k.says.Has(vocab.Aside, vocab.Earlier, vocab.Scorecard)
	return named || k.is.Has(vocab.Possible, vocab.MustNot)
}

// sortList sorts the items of a field that lists units or criteria.
func (s sorter) sortList(list *tree.Node) {
	k := s.key(list.Key)
	lastWord := k.words[strings.LastIndexByte(k.words, ' ')+1:]
	units := k.means(unitsKey) || slices.Contains([]string{"tasks", "stories", "sprints"}, lastWord)
	criteria := s.listsCriteria(list)
	if criteria && list.Kind == tree.String {
		s.wordings[list] = k.is.Has(vocab.Criteria) || len(outline.ItemMarkers(list.Value)) > 1
	}
	for _, item := range list.Children {
		switch {
		case units && slices.ContainsFunc(item.Children, s.holdsMore):
			s.sortRecord(item)
		case criteria || units && s.describes(item):
			s.sortCriterion(item)
		case k.words == "subtasks":
			s.sortRecord(item)
		}
	}
}

// holdsMore spots a field that makes its record a unit, and not one criterion.
func (s sorter) holdsMore(field *tree.Node) bool {
	k := s.key(field.Key)
	listsUnits := field.Kind == tree.List && k.means(unitsKey)
	return listsUnits || k.says.Has(vocab.Criteria, vocab.Likely) && !field.Empty()
}

// describes spots a feature that is a criterion itself, with its own tick or steps.
func (s sorter) describes(item *tree.Node) bool {
	return slices.ContainsFunc(item.Children, func(field *tree.Node) bool {
		return slices.Contains([]string{"passes", "status", "state", "steps", "verification"}, s.key(field.Key).words)
	})
}

func (s sorter) sortCriterion(item *tree.Node) {
	s.wordings[item] = true
	for _, field := range item.Children {
		switch {
		case isGroup(item):
			s.sortCriterion(field)
		case field.Kind == tree.List && s.key(field.Key).says.Has(vocab.Criteria, vocab.Likely):
			s.sortList(field)
		default:
			s.bookkeeping[field] = s.isBookkeeping(field)
		}
	}
}

var (
	datePattern = lazy.Regexp(`^(\d{4}[-/]\d\d[-/]\d\d([T ]\d\d:\d\d[\d:.]* ?(Z|UTC|[+-][\d:]+)?)?|\d{10}|\d{13})$`)
	datedKey    = lazy.Regexp(`ed (at|on|date)$`)
)

// isBookkeeping spots what a harness writes back into a proposal. Both name and
// value must fit: "status: 404" and "deadline: 2030-01-01" are terms.
func (s sorter) isBookkeeping(field *tree.Node) bool {
	k := s.key(field.Key)
	counters := []string{"attempts", "iterations", "retry count", "negotiation rounds"}
	switch {
	case field.Kind <= tree.String && field.Empty(), k.means(historyKey), !s.former && k.is.Has(vocab.TrackerLabel):
		return true
	case k.is.Has(vocab.DateLabel), datedKey().MatchString(k.words):
		return datePattern().MatchString(field.Value)
	case k.is.Has(vocab.RoundLabel), slices.Contains(counters, k.words):
		return field.Kind == tree.Number
	case field.Kind == tree.Bool:
		return k.means(tickKey)
	case k.means(statusKey), k.is.Has(vocab.StatusLabel) && k.words[0] >= 0x80:
		return s.isStatus(field.Value)
	case k.words == "result":
		return s.words.Is(field.Value, vocab.Pass, vocab.Fail, vocab.Skipped, vocab.Partial) && s.isStatus(field.Value)
	case k.words == "role":
		return field.Value == "proposal"
	}
	return slices.Contains([]string{"approved by", "accepted by", "reviewed by"}, k.words) && isLabel(field)
}

func (s sorter) isStatus(value string) bool {
	onlyInData := strings.Fields("running cancelled canceled abandoned archived backlog new")
	if s.former && slices.Contains(onlyInData, strings.ToLower(value)) {
		return true
	}
	return terms.IsStatus(s.words, vocab.Spaced(value), s.former) || s.words.Is(value, vocab.Cross)
}

// isFiling spots the fields that say where a file belongs, and not what it promises.
func (s sorter) isFiling(field *tree.Node) bool {
	k := s.key(field.Key)
	stamped := (k.words == "terms" || k.words == "terms digest") && strings.Trim(field.Value, "0123456789abcdef") == ""
	numbered := k.means(sprintKey) && sprintNumber().MatchString(field.Value)
	files := k.means(contractKey) || numbered || stamped
	return files && isLabel(field)
}

var sprintNumber = lazy.Regexp(`(?i)^\d|\bsprint[_#:-]*\d`)

func isLabel(n *tree.Node) bool {
	const longest = 100
	named := n.Kind == tree.String || n.Kind == tree.Number
	return named && len(n.Value) <= longest && !strings.ContainsAny(n.Value, " \t\n")
}
