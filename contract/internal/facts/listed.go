package facts

import (
	"slices"
	"strings"

	"parley/contract/internal/outline"
	"parley/contract/internal/vocab"
	"parley/contract/naming"
)

// Listed returns the criteria under a heading, with subheadings as their groups
// or as the criteria themselves.
func (r Reader) Listed(top *Place) []Entry {
	var entries []Entry
	top.each(func(p *Place) bool {
		if p != top && (p.Up.Kind == outline.Item || r.endsList(p, len(entries) > 0)) {
			return false
		}
		if p != top && r.headsCriterion(p) {
			e := r.HeadedEntry(p)
			e.Group = p.Up.pathFrom(top)
			entries = append(entries, e)
			return false
		}
		path := p.pathFrom(top)
		for _, e := range strongest(r.Entries(p)) {
			e.Group = JoinGroups(path, e.Group)
			// "Pass mark: all of the above" is about the list, not on it.
			if !e.Is.Has(vocab.ThresholdLabel) || e.ID.Lettered {
				entries = append(entries, e)
			}
		}
		return true
	})
	headed := slices.ContainsFunc(entries, func(e Entry) bool { return e.Form == Headed && e.ID.Name != "" })
	boxed := slices.ContainsFunc(entries, func(e Entry) bool { return e.Form == Boxed })
	// Beside headings or a checklist, such bullets describe the list or a group.
	return slices.DeleteFunc(entries, func(e Entry) bool {
		ofList := headed && e.Place == top && e.Kind == outline.Item
		ofGroup := boxed && e.Form == Bullet && e.Label != ""
		return ofList || ofGroup
	})
}

// endsList spots a section under the criteria that holds none.
func (r Reader) endsList(p *Place, begun bool) bool {
	if p.Is.Has(vocab.Aside, vocab.Suggest, vocab.Scorecard, vocab.Forbidden) && !p.Says.Has(vocab.Regression) {
		return true
	}
	boxed := slices.ContainsFunc(p.Children, func(n *outline.Node) bool { return n.Box != outline.NoBox })
	title := naming.WithoutBrackets(p.Label)
	explains := p.Level >= outline.LabelLevel && r.Is(title, vocab.CheckLabel, vocab.NoteLabel)
	return begun && explains && !boxed
}

// strongest keeps the entries of the form that most looks like criteria, so
// that a few notes beside a checklist or a table are not counted.
func strongest(entries []Entry) []Entry {
	lists := runs(entries, func(a, b Entry) bool {
		// A box with an id, set off by a blank line from bullets with neither, opens a checklist.
		opens := a.Form == Bullet && b.Box != outline.NoBox && b.ID.Lettered
		return sameList(a, b) && (!opens || !b.Loose)
	})
	formOf := func(list []Entry) Form {
		return slices.MaxFunc(list, func(a, b Entry) int { return int(a.Form - b.Form) }).Form
	}
	best := Bullet
	for _, list := range lists {
		best = max(best, formOf(list))
	}
	if len(lists) == 1 {
		return entries
	}
	return slices.Concat(slices.DeleteFunc(lists, func(list []Entry) bool { return formOf(list) < best })...)
}

// headsCriterion tells a heading that is a criterion from one over a group.
func (r Reader) headsCriterion(p *Place) bool {
	if p.Keyed || r.isScenario(p) {
		return !p.Keyed
	}
	id, under := outline.LeadingID(r.Vocabulary, p.Label), r.survey(p)
	switch {
	case under.ids > 0:
		return false
	case id.OfCriterion():
		return true
	case under.lists > 0:
		return false
	case id.Name != "":
		return under.items == 0 || under.fields > 0
	}
	// A plain heading over prose is a criterion if its siblings are such too.
	prose := p.IsHeading() && under.items == 0 && len(p.Children) > 0
	return prose && !p.Is.Known() && r.headsOnlyProse(p.Up)
}

// census counts what stands under a heading.
type census struct{ ids, lists, fields, items int }

func (r Reader) survey(p *Place) census {
	var c census
	p.each(func(below *Place) bool {
		if below != p && below.IsHeading() && r.idAfterMark(below.Words).Name != "" {
			c.ids++
		}
		if below != p && below.Is.Known() {
			c.fields++
		}
		for _, n := range below.Children {
			switch {
			case n.Kind == outline.Item && r.idAfterMark(n.Words).Lettered:
				c.ids++
			case n.Box != outline.NoBox, n.Kind == outline.Table && strings.Count(n.Words, "|") > 3:
				c.lists++
			case n.Kind == outline.Section:
			case n.Is.Known(), r.Lead(n.Words, vocab.Step).Found():
				c.fields++
			case n.Kind == outline.Item:
				c.items++
			}
		}
		return true
	})
	return c
}

// headsOnlyProse reports whether a section has several subsections, and neither
// it nor the first of them lists anything but fields.
func (r Reader) headsOnlyProse(p *Place) bool {
	lists := func(n *outline.Node) bool { return n.Kind == outline.Table || n.Kind == outline.Item && !n.Is.Known() }
	for i, n := range p.Children {
		if lists(n) {
			return false
		}
		if n.Kind == outline.Section {
			return i+1 < len(p.Children) && !slices.ContainsFunc(n.Children, lists)
		}
	}
	return false
}

func (r Reader) isScenario(p *Place) bool {
	if p.Top() || !p.Says.Has(vocab.Scenario) {
		return false
	}
	word := r.Lead(p.Label, vocab.Scenario)
	return word.Found() && strings.ContainsAny(p.Label[word.End:min(len(p.Label), word.End+8)], ":：")
}
