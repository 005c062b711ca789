package contract

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"parley/contract/internal/edit"
)

// compare says how a draft's reading differs from the old one with only the step
// made. inData is set when the criterion is written in JSON or YAML.
func (a *amender) compare(after *Document, req edit.Request, inData bool) error {
	if len(after.Parts) != len(a.doc.Parts) {
		return errors.New("the file's roles would change")
	}
	for i, before := range a.doc.Parts {
		now := after.Parts[i]
		if i == a.part {
			before = before.WithList(a.List)
			now = now.WithList(a.List)
			if now.List != before.List {
				return errors.New("another list would become the criteria")
			}
			if err := a.compareCriteria(now.Criteria, req, inData); err != nil {
				return err
			}
			// A comment on a struck criterion's own lines goes with it.
			dropComments := inData && req.Op == edit.Strike
			before = besideCriteria(before, dropComments)
			now = besideCriteria(now, dropComments)
		}
		if !reflect.DeepEqual(meaning(before), meaning(now)) {
			return errors.New("other text would read differently")
		}
	}
	return nil
}

// besideCriteria is a proposal without its criteria and the digests that cover them.
func besideCriteria(p Part, dropComments bool) Part {
	p.Criteria = nil
	p.Terms = ""
	p.FormerTerms = nil
	if dropComments {
		p.Sections = slices.DeleteFunc(slices.Clone(p.Sections), func(s Section) bool { return s.Hidden })
	}
	return p
}

func (a *amender) compareCriteria(now []Criterion, req edit.Request, inData bool) error {
	want, got, at := placeless(a.criteria()), placeless(now), a.Index
	switch req.Op {
	case edit.Strike:
		want = slices.Delete(want, at, at+1)
	case edit.Add:
		at++
		want = slices.Insert(want, at, Criterion{})
	default:
	}
	if len(got) != len(want) {
		return fmt.Errorf("there would be %d criteria, not %d", len(got), len(want))
	}
	if req.Op != edit.Strike {
		if err := a.compareEdited(want[at], got[at], req, inData); err != nil {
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

// compareEdited checks the criterion that a step wrote, against the one that it was.
func (a *amender) compareEdited(was, got Criterion, req edit.Request, inData bool) error {
	want := was
	switch req.Op {
	case edit.Restore:
		want = got
		want.ID = was.ID
		want.Group = was.Group
		want.Mark = was.Mark
		want.Text = a.Text
		if a.Check != nil {
			want.Check = *a.Check
		}
	case edit.Recheck:
		want.Check = req.Text
		want.Command = got.Command
	default:
		want.Text = req.Text
		// A check that stands within the wording changes with it.
		if checkInWording(was) && strings.Contains(got.Text, got.Check) {
			want.Check = got.Check
			want.Command = got.Command
		}
	}
	switch {
	case got.Text != want.Text:
		return fmt.Errorf("the wording would read as %q", got.Text)
	case req.Op == edit.Add && !a.standsAlone(got, inData):
		return errors.New("the new criterion would not get a place and an id of its own")
	case req.Op == edit.Add:
		return nil
	case req.Op == edit.Recheck && got.Check != want.Check:
		return fmt.Errorf("the check would read as %q", got.Check)
	case !reflect.DeepEqual(want, got):
		return errors.New("more than its wording would change")
	}
	return nil
}

func checkInWording(c Criterion) bool {
	return strings.Contains(c.Text, c.Check) && strings.Contains(c.Text, c.Command)
}

// standsAlone reports whether an added criterion is in the target's group, with
// an id of its own and no tick.
func (a *amender) standsAlone(added Criterion, inData bool) bool {
	criteria, target := a.criteria(), a.target()
	sharesID := func(c Criterion) bool { return c.ID == added.ID && c.Group == added.Group }
	idFromWording := target.ID == "" && strings.HasPrefix(a.Text, added.ID)
	if added.ID != "" && (idFromWording || slices.ContainsFunc(criteria, sharesID)) {
		return false
	}
	// A mark on a whole story is one that a new criterion in it cannot but share.
	storysMark := inData && !slices.ContainsFunc(criteria, func(c Criterion) bool { return c.Mark != added.Mark })
	return added.Group == target.Group && (added.Mark == "" || storysMark)
}

// meaning is a part without its positions, which any edit shifts.
func meaning(p Part) Part {
	p.Line = 0
	p.Span = Span{}
	p.Criteria = placeless(p.Criteria)
	p.Rivals = changed(p.Rivals, func(l *List) { l.Criteria = placeless(l.Criteria) })
	slices.SortStableFunc(p.Rivals, func(a, b List) int { return strings.Compare(a.Name, b.Name) })
	p.Scores = changed(p.Scores, func(s *Score) { s.Line = 0 })
	p.Steps = changed(p.Steps, func(s *Step) { s.Line = 0 })
	// Text on both sides of a struck criterion may close up into one section.
	var prose []string
	for _, s := range p.Sections {
		prose = append(prose, strings.Fields(s.Text)...)
	}
	p.Sections = []Section{{Text: strings.Join(prose, " ")}}
	if p.Task != nil {
		p.Task = new(*p.Task)
		p.Task.Lines = nil
		p.Task.Dependencies = changed(p.Task.Dependencies, func(d *Dependency) { d.Line = 0 })
	}
	if p.Plan != nil {
		p.Plan = new(*p.Plan)
		p.Plan.Subtasks = changed(p.Plan.Subtasks, func(s *Subtask) { s.Line = 0 })
	}
	if p.Handoff != nil {
		p.Handoff = new(*p.Handoff)
		p.Handoff.Lines = nil
		p.Handoff.Evidence = changed(p.Handoff.Evidence, func(e *Evidence) { e.Line = 0 })
	}
	return p
}

func placeless(criteria []Criterion) []Criterion {
	return changed(criteria, func(c *Criterion) {
		c.Line = 0
		c.Span = Span{}
		c.TextSpan = Span{}
	})
}

// changed returns a changed copy of the items.
func changed[T any](items []T, change func(*T)) []T {
	items = slices.Clone(items)
	for i := range items {
		change(&items[i])
	}
	return items
}
