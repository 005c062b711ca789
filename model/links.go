package model

import (
	"slices"

	"parley/contract"
	"parley/contract/spec"
)

// SpecFile names what a spec held when it was last read.
type SpecFile struct {
	Path    string
	Version VersionID
	// Fault says why it cannot be read, or is empty.
	Fault string
}

// ItemRef names an item of the spec in a decision, with what it said then.
type ItemRef struct {
	Key   string `json:"key"`
	Label string `json:"label"`
	// Wording fingerprints all of its text.
	Wording string `json:"wording"`
}

// RefTo names an item as it now stands.
func RefTo(item *spec.Item) ItemRef { return ItemRef{item.Key(), item.Label(), digest(item.Wording())} }

// Link joins an item of the spec to a contract, or to one of its criteria.
type Link struct {
	// Item is the item's key.
	Item string
	// Criterion is an id or a position, such as "#3". With Thread, it is empty for the whole contract.
	Criterion string
	Thread    Thread
	By        spec.By
	// Mark is the criterion's result, if it has one.
	Mark contract.Mark
	// Changed is set if the item was reworded after the person approved or linked it.
	Changed bool
}

// Counts tells a link that covers its item from a suggestion.
func (l Link) Counts() bool { return l.By != spec.ByWording }

// Extra is a criterion that builds a non-goal, or that nothing in the spec seems to ask for.
type Extra struct {
	Criterion string
	Thread    Thread
	Text      string
	// NonGoal is the key of the one that it builds, or "".
	NonGoal string
}

// Served is how a contract's terms stand against its spec.
type Served struct {
	Spec *spec.Spec
	// Covered are the items that it is linked to, and Suggested those that only its wording hints at.
	// Missing are planned for it, and neither. Against are the non-goals that it seems to build.
	Covered, Suggested, Missing, Against []*spec.Item
}

// ItemGroup is some items that stand alike against the terms.
type ItemGroup struct {
	Title  string
	Labels []string
	// Warns is set if the person should look at them.
	Warns bool
}

// Groups sums up how the terms stand against the spec, for the person who signs them.
func (s *Served) Groups() []ItemGroup {
	var groups []ItemGroup
	add := func(title string, items []*spec.Item, warns bool) {
		group := ItemGroup{Title: title, Warns: warns}
		for _, item := range items {
			group.Labels = append(group.Labels, item.Label())
		}
		if len(items) > 0 {
			groups = append(groups, group)
		}
	}
	add("Planned for it, and missing", s.Missing, true)
	add("Touches a non-goal", s.Against, true)
	add("Covers", s.Covered, false)
	add("Perhaps covers", s.Suggested, false)
	if len(s.Covered) == 0 && len(s.Spec.Items) > 0 {
		groups = append(groups, ItemGroup{Title: "Covers", Labels: []string{"nothing that it cites"}})
	}
	return groups
}

// Refs names the covered items, for an approval to record. The receiver may be nil.
func (s *Served) Refs() []ItemRef {
	if s == nil {
		return nil
	}
	var refs []ItemRef
	for _, item := range s.Covered {
		refs = append(refs, RefTo(item))
	}
	return refs
}

// link completes the person's decision to make or remove a link.
func (c *Contract) link(d *Decision, req Request) (err error) {
	item := c.Served.Spec.Item(req.Item)
	switch {
	case item == nil:
		return notAllowed(c.SpecFile.Path + " has no item " + quoted(req.Item))
	case item.Kind == spec.NonGoal:
		return notAllowed(quoted(item.Label()) + " is a non-goal, which no contract covers")
	case req.Unlinks && !slices.ContainsFunc(c.Links, func(l Link) bool { return l.Item == item.Key() }):
		return notAllowed(quoted(item.Label()) + " is not linked to " + c.ID)
	}
	d.Item = new(RefTo(item))
	d.Unlinks = req.Unlinks
	if req.Thread != 0 && !req.Unlinks {
		d.Criterion, _, err = c.citeCurrent(req.Thread)
	}
	return err
}
