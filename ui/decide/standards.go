package decide

import (
	"cmp"
	"slices"

	"parley/contract/spec"
	"parley/model"
	"parley/ui/dialog"
)

// Standards lists the person's standards, to edit or add to.
func (f *Flow) Standards() {
	var menu []dialog.Choice
	for _, standard := range f.Env.Snapshot.Standards {
		choice := dialog.Choice{Label: standard.Text, Pick: func() { f.editStandard(&standard, standard.String()) }}
		if standard.Check != "" {
			choice.Aside = "checked"
		}
		menu = append(menu, choice)
	}
	f.offerStandards("Your standards, which every contract must meet", menu)
}

// MakeStandard starts a standard from what the person last said of the criterion under the
// cursor. Elsewhere it offers what they said of the contract, which may be nil, and their overrulings.
func (f *Flow) MakeStandard(c *model.Contract) {
	var menu []dialog.Choice
	offer := func(text, source string) {
		if text != "" && !slices.ContainsFunc(menu, func(choice dialog.Choice) bool { return choice.Label == text }) {
			menu = append(menu, dialog.Choice{Label: text, Aside: source, Pick: func() { f.editStandard(nil, text) }})
		}
	}
	for _, d := range slices.Backward(cmp.Or(c, &model.Contract{}).Decisions) {
		text := d.Note
		if d.Amendment != nil {
			text = cmp.Or(d.Amendment.After, text)
		}
		if text != "" && d.Thread != 0 && d.Thread == f.Focus.Thread {
			f.editStandard(nil, text)
			return
		}
		offer(text, string(d.Kind))
	}
	for _, ruling := range slices.Backward(f.Env.Snapshot.LatestOverrulings()) {
		offer(ruling.Person.Note, "overruling")
	}
	f.offerStandards("Make a standard of", menu)
}

func (f *Flow) offerStandards(title string, menu []dialog.Choice) {
	write := dialog.Choice{Name: "new", Label: "Write a new one", Pick: func() { f.editStandard(nil, "") }}
	f.Host.Open(dialog.NewMenu(title, append(menu, write)))
}

// editStandard adds a standard or, given the old one, changes or removes it.
func (f *Flow) editStandard(old *spec.Standard, start string) {
	about := "Both agents get it with every contract. A line `check: COMMAND` runs with the checks, " +
		"and `paths: GLOB` limits where it applies."
	p := &dialog.Prompt{Title: "A new standard", Start: start, Suggested: start != "", Edit: f.Host.Edit}
	if old != nil {
		p.Title = "Edit the standard"
		about += " Clear the text to remove it."
	}
	p.About = plainText(about)
	p.Check = func(text string) string {
		if removes := old != nil && text == ""; !removes && spec.TypedStandard(text).Text == "" {
			return "Say what every contract must do."
		}
		return ""
	}
	p.Submit = func(text string) {
		item, done := spec.TypedStandard(text).Markdown(), "The standard is saved in "+spec.StandardsFile
		if text == "" {
			item = ""
			done = "The standard is removed"
		}
		f.do(func() (string, error) { return done, f.Env.Workspace.SetStandard(old, item) })
	}
	f.Host.Open(p)
}
