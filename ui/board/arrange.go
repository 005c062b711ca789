package board

import (
	"cmp"
	"slices"

	"parley/contract/natural"
	"parley/model"
	"parley/ui/cells"
	"parley/ui/dialog"
)

// Order is how the contracts of a section are sorted. Empty is the worst first, and then by name.
type Order string

const (
	byNeed   Order = ""
	byName   Order = "name"
	byNewest Order = "newest"
	byOldest Order = "oldest"
	byState  Order = "state"
	byLint   Order = "findings"
)

// filter keeps some of the contracts. The zero value keeps all.
type filter struct {
	label string
	keeps func(*model.Summary) bool
}

// The sections, in order.
const (
	waitingSection = iota
	agentsSection
	finishedSection
	earlierSection
	archivedSection
	sections
)

var sectionTitles = [sections]string{"Waiting for you", "With the agents", "Finished", "Earlier", "Archived"}

func sectionOf(s *model.Summary) int {
	switch {
	case s.Archived:
		return archivedSection
	case s.Earlier:
		return earlierSection
	case s.NeedsPerson():
		return waitingSection
	case s.Turn == model.Nobody:
		return finishedSection
	}
	return agentsSection
}

// arrange sorts the contracts into sections. A breakdown stays together, after
// the section of its most pressing task.
func (s *Screen) arrange() {
	var loose, together [sections][]Entry
	s.waiting = 0
	s.total = 0
	s.anyNew = false
	s.sharedHome = sharedHome(s.sources)
	copies := map[copyKey]bool{}
	for _, source := range s.sources {
		if source.Snapshot == nil {
			continue
		}
		contracts := s.withoutCopies(source, copies)
		for i := range contracts {
			if c := &contracts[i]; c.Task == nil && s.keeps(source, c) {
				loose[sectionOf(c)] = append(loose[sectionOf(c)], entryOf(source, c))
			}
		}
		for _, breakdown := range model.Breakdowns(contracts) {
			if tasks, section := s.tasks(source, &breakdown); len(tasks) > 0 {
				together[section] = append(together[section], tasks...)
			}
		}
	}
	s.entries = nil
	for section, title := range sectionTitles {
		slices.SortStableFunc(loose[section], s.compare)
		s.entries = append(append(s.entries, titled(title, loose[section])...), together[section]...)
	}
	s.entries = append(s.entries, s.fileEntries()...)
}

func entryOf(source *Source, c *model.Summary) Entry {
	entry := Entry{Ref: Ref{source, c.Key}, Summary: c}
	if c.Waits() {
		entry.attention, entry.checking = source.Attention(c)
	}
	return entry
}

func titled(title string, entries []Entry) []Entry {
	if len(entries) > 0 {
		entries[0].heading = title
	}
	return entries
}

// copyKey is what makes a contract in another worktree a mere copy.
type copyKey struct {
	name, terms          string
	state                model.State
	approval             model.Approval
	pass, fail, attempts int
}

// withoutCopies returns a source's contracts but for those that an earlier
// worktree already shows, and counts them.
func (s *Screen) withoutCopies(source *Source, listed map[copyKey]bool) []model.Summary {
	contracts := source.Snapshot.Contracts
	if len(s.sources) > 1 {
		contracts = slices.DeleteFunc(slices.Clone(contracts), func(c model.Summary) bool {
			name := source.Project + "/" + c.Home + "/" + c.ID
			like := copyKey{name, string(c.Terms), c.State, c.Approval, c.Pass, c.Fail, c.AttemptCount}
			copied := listed[like] && source.Branch != ""
			listed[like] = true
			return copied
		})
	}
	for i := range contracts {
		s.total++
		s.anyNew = s.anyNew || s.isNew(&contracts[i])
		if contracts[i].Waits() {
			s.waiting++
		}
	}
	return contracts
}

func (s *Screen) tasks(source *Source, breakdown *model.Breakdown) (tasks []Entry, section int) {
	section = archivedSection
	for i := range breakdown.Tasks {
		if task := &breakdown.Tasks[i]; s.keeps(source, task.Summary) {
			entry := entryOf(source, task.Summary)
			entry.task = task
			entry.breakdown = breakdown
			tasks = append(tasks, entry)
			section = min(section, sectionOf(task.Summary))
		}
	}
	return titled(breakdown.Path, tasks), section
}

// Breakdown returns the tasks that stand with a contract, or nil.
func (s *Screen) Breakdown(ref Ref) *model.Breakdown {
	if at := s.index(ref); at >= 0 {
		return s.entries[at].breakdown
	}
	return nil
}

func (s *Screen) keeps(source *Source, c *model.Summary) bool {
	if s.filter.keeps != nil && !s.filter.keeps(c) {
		return false
	}
	return s.query == "" || cells.Matches(s.query, c.ID, c.Home, c.Title, source.Project, string(c.State))
}

func (s *Screen) compare(a, b Entry) int {
	x, y := a.Summary, b.Summary
	first := 0
	switch s.order {
	case byNewest:
		first = y.Updated.Compare(x.Updated)
	case byOldest:
		first = x.Updated.Compare(y.Updated)
	case byState:
		first = cmp.Compare(x.State, y.State)
	case byLint:
		first = cmp.Or(y.Errors-x.Errors, y.Warnings-x.Warnings)
	case byNeed:
		first = a.attention.Compare(b.attention)
	case byName:
	}
	return cmp.Or(first, cmp.Compare(a.Source.Project, b.Source.Project),
		natural.Compare(x.Home, y.Home), natural.Compare(x.ID, y.ID))
}

// Order is the order that the person chose.
func (s *Screen) Order() Order { return s.order }

// sortMenu offers the ways to sort.
func (s *Screen) sortMenu() *dialog.Menu {
	var choices []dialog.Choice
	for _, way := range []struct {
		label string
		order Order
	}{
		{"Worst first", byNeed}, {"Name", byName}, {"Newest first", byNewest}, {"Longest waiting", byOldest},
		{"State", byState}, {"Most findings", byLint},
	} {
		choices = append(choices, s.choice(way.label, way.order == s.order, func() { s.order = way.order }))
	}
	return dialog.NewMenu("Sort each section by", choices)
}

// filterMenu offers the ways to filter.
func (s *Screen) filterMenu() *dialog.Menu {
	var choices []dialog.Choice
	for _, f := range []filter{
		{"Everything", nil},
		{"Waiting for you", (*model.Summary).Waits},
		{"Open", func(c *model.Summary) bool { return sectionOf(c) < finishedSection }},
		{"With findings", func(c *model.Summary) bool { return c.Errors+c.Warnings > 0 }},
		{"Failing", func(c *model.Summary) bool { return c.Fail > 0 || c.State == model.StateFailed }},
		{"Approved", func(c *model.Summary) bool { return c.Approval == model.ApprovalCurrent }},
		{"Not approved", func(c *model.Summary) bool { return c.Approval != model.ApprovalCurrent }},
	} {
		current := f.label == cmp.Or(s.Filter(), "Everything")
		choices = append(choices, s.choice(f.label, current, func() { s.filter = f }))
	}
	return dialog.NewMenu("Show", choices)
}

// Filter names the filter in force, or is empty.
func (s *Screen) Filter() string {
	if s.filter.keeps == nil {
		return ""
	}
	return s.filter.label
}

func (s *Screen) choice(label string, current bool, set func()) dialog.Choice {
	choice := dialog.Choice{Label: label, Pick: func() {
		set()
		s.Arrange(s.sources)
	}}
	if current {
		choice.Aside = "current"
	}
	return choice
}
