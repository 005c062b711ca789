package edit

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"parley/contract/internal/part"
)

// check says how a reading differs from the old one with only the edit made.
func (j *job) check(after *part.Document) error {
	if len(after.Parts) != len(j.doc.Parts) {
		return errors.New("the file's roles would change")
	}
	for i, before := range j.doc.Parts {
		now := after.Parts[i]
		if i == j.at {
			if now = now.WithList(j.List); j.List == "" && now.List != before.List {
				return errors.New("another list would become the criteria")
			}
			before = before.WithList(j.List)
			if err := j.checkCriteria(now.Criteria); err != nil {
				return err
			}
			if j.inData && j.Op == Strike {
				// A comment on a struck criterion's own lines goes with it.
				before.Sections, now.Sections = withoutComments(before.Sections), withoutComments(now.Sections)
			}
			before.Criteria, now.Criteria, before.Terms, now.Terms = nil, nil, "", ""
		}
		if !reflect.DeepEqual(meaning(before), meaning(now)) {
			return errors.New("other text would read differently")
		}
	}
	return nil
}

func (j *job) checkCriteria(now []part.Criterion) error {
	want, got := placeless(j.criteria), placeless(now)
	at := j.Index
	switch j.Op {
	case Strike:
		want = slices.Delete(want, at, at+1)
	case Add:
		at++
		want = slices.Insert(want, at, part.Criterion{})
	case Reword:
	}
	if len(got) != len(want) {
		return fmt.Errorf("there would be %d criteria, not %d", len(got), len(want))
	}
	if j.Op != Strike {
		if err := j.checkEdited(got[at]); err != nil {
			return err
		}
		want[at] = got[at]
	}
	for i := range want {
		if want[i].ID != got[i].ID {
			return fmt.Errorf("%s would be renumbered", want[i].ID)
		}
		if !reflect.DeepEqual(want[i], got[i]) {
			return errors.New("another criterion would change")
		}
	}
	return nil
}

func (j *job) checkEdited(got part.Criterion) error {
	if got.Text != j.Text {
		return fmt.Errorf("the wording would read as %q", got.Text)
	}
	want := placeless([]part.Criterion{j.target})[0]
	if j.Op == Add {
		reused := got.ID != "" && slices.ContainsFunc(j.criteria, func(c part.Criterion) bool { return c.ID == got.ID && c.Group == got.Group })
		if reused || got.Mark != "" && !j.tickedAsAWhole(got.Mark) || got.Group != want.Group || want.ID == "" && got.ID != "" && strings.HasPrefix(j.Text, got.ID) {
			return errors.New("the new criterion would not get a place and an id of its own")
		}
		return nil
	}
	// A check that stands within the wording changes with it.
	if strings.Contains(want.Text, want.Check) && strings.Contains(want.Text, want.Command) && strings.Contains(got.Text, got.Check) {
		want.Check, want.Command = got.Check, got.Command
	}
	if want.Text = got.Text; !reflect.DeepEqual(want, got) {
		return errors.New("more than its wording would change")
	}
	return nil
}

// meaning is a part without its positions, which any edit shifts.
func meaning(p part.Part) part.Part {
	p.Line, p.Span, p.Criteria = 0, part.Span{}, placeless(p.Criteria)
	p.Rivals = each(p.Rivals, func(l *part.List) { l.Criteria = placeless(l.Criteria) })
	slices.SortStableFunc(p.Rivals, func(a, b part.List) int { return strings.Compare(a.Name, b.Name) })
	p.Scores = each(p.Scores, func(s *part.Score) { s.Line = 0 })
	p.Steps = each(p.Steps, func(s *part.Step) { s.Line = 0 })
	// Text on both sides of a struck criterion may close up into one section.
	var prose []string
	for _, s := range p.Sections {
		prose = append(prose, strings.Fields(s.Text)...)
	}
	p.Sections = []part.Section{{Text: strings.Join(prose, " ")}}
	if p.Task != nil {
		task := *p.Task
		task.Lines, task.Dependencies = nil, each(task.Dependencies, func(d *part.Dependency) { d.Line = 0 })
		p.Task = &task
	}
	if p.Plan != nil {
		plan := *p.Plan
		plan.Subtasks = each(plan.Subtasks, func(s *part.Subtask) { s.Line = 0 })
		p.Plan = &plan
	}
	if p.Handoff != nil {
		handoff := *p.Handoff
		handoff.Lines, handoff.Evidence = nil, each(handoff.Evidence, func(e *part.Evidence) { e.Line = 0 })
		p.Handoff = &handoff
	}
	return p
}

func placeless(criteria []part.Criterion) []part.Criterion {
	return each(criteria, func(c *part.Criterion) { c.Line, c.Span, c.TextSpan = 0, part.Span{}, part.Span{} })
}

// each returns a changed copy of the items.
func each[T any](items []T, change func(*T)) []T {
	items = slices.Clone(items)
	for i := range items {
		change(&items[i])
	}
	return items
}

// tickedAsAWhole reports whether the mark is the story's, which a new criterion
// in it cannot but share.
func (j *job) tickedAsAWhole(mark part.Mark) bool {
	return j.inData && !slices.ContainsFunc(j.criteria, func(c part.Criterion) bool { return c.Mark != mark })
}

func withoutComments(sections []part.Section) []part.Section {
	return slices.DeleteFunc(slices.Clone(sections), func(s part.Section) bool { return s.Hidden })
}
