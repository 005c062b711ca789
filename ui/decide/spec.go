package decide

import (
	"context"
	"path"
	"slices"

	"parley/contract/english"
	"parley/model"
	"parley/model/sanitize"
	"parley/ui/dialog"
	"parley/ui/format"
)

// Link confirms a link of the item under the cursor, or adds one.
func (f *Flow) Link() {
	item := f.Focus.Item
	var menu []dialog.Choice
	for _, link := range item.Links {
		if !link.Counts() || link.Changed {
			confirm := func() { f.link(link.Contract.Key, model.Request{Thread: link.Thread}) }
			menu = append(menu, dialog.Choice{Label: "Confirm " + link.Place(), Aside: string(link.By), Pick: confirm})
		}
	}
	for _, s := range slices.Backward(f.Env.Snapshot.Contracts) {
		if s.SpecFile.Path == f.Focus.Coverage.File.Path && s.State != model.StateDropped {
			pick := func() { f.chooseCriterion(s.Key) }
			menu = append(menu, dialog.Choice{Name: s.ID, Label: s.ID + "  " + format.Title(&s), Pick: pick})
		}
	}
	if len(menu) == 0 {
		f.Host.Refuse("no contract serves this spec yet")
		return
	}
	f.Host.Open(dialog.NewMenu("What covers "+f.itemName()+"?", menu))
}

func (f *Flow) itemName() string { return sanitize.Line(english.Clip(f.Focus.Item.Label(), 40)) }

func (f *Flow) chooseCriterion(key model.Key) {
	f.Host.Await(func() func() {
		c, err := f.Env.Workspace.Contract(key)
		if err != nil {
			return func() { f.Host.Refuse(err.Error()) }
		}
		menu := []dialog.Choice{{Label: "The contract as a whole", Pick: func() { f.link(key, model.Request{}) }}}
		for _, result := range c.Results()[:c.Criteria] {
			k, pick := result.Criterion, func() { f.link(key, model.Request{Thread: result.Thread}) }
			menu = append(menu, dialog.Choice{Name: k.ID, Label: k.ID + " " + k.Text, Pick: pick})
		}
		title := "Which criterion of " + format.Name(&c.Summary) + "?"
		return func() { f.Host.Open(dialog.NewMenu(title, menu)) }
	})
}

// Unlink says that a contract does not cover the item under the cursor.
func (f *Flow) Unlink() {
	var menu []dialog.Choice
	for i, link := range f.Focus.Item.Links {
		if s := link.Contract; i == 0 || s != f.Focus.Item.Links[i-1].Contract {
			remove := func() { f.link(s.Key, model.Request{Unlinks: true}) }
			label := s.ID + "  " + format.Title(s)
			menu = append(menu, dialog.Choice{Label: label, Aside: string(link.By), Pick: remove})
		}
	}
	f.Host.Open(dialog.NewMenu("What does not cover "+f.itemName()+"?", menu))
}

func (f *Flow) link(key model.Key, req model.Request) {
	req.Kind = model.DecideLink
	req.Item = f.Focus.Item.Key()
	f.queue(key, func(ctx context.Context) (*model.Contract, error) {
		c, err := f.Env.Workspace.Contract(key)
		if err != nil {
			return nil, err
		}
		return f.service().Make(ctx, c, req)
	})
}

// ChooseSpec picks the spec's file, or the list in it that holds the features.
func (f *Flow) ChooseSpec() {
	choose := func(file, list, done string) {
		f.do(func() (string, error) { return done, f.Env.Workspace.ChooseSpec(file, list) })
	}
	chooseFile := func(file string) { choose(file, "", "The spec is now "+file) }
	typePath := func() {
		f.Host.Open(&dialog.Prompt{Title: "The spec's path, from the project's top", OneLine: true, Submit: chooseFile})
	}
	menu := []dialog.Choice{{Name: "path", Label: "Type a file's path", Pick: typePath}}
	if coverage := f.Focus.Coverage; coverage != nil && len(coverage.Lists) > 0 {
		var lists []dialog.Choice
		for _, list := range coverage.Lists {
			pick := func() { choose(coverage.File.Path, list, "The features are now those under "+list) }
			lists = append(lists, dialog.Choice{Label: list, Pick: pick})
		}
		pick := func() { f.Host.Open(dialog.NewMenu("Which list holds the features?", lists)) }
		label := "Another list in " + path.Base(coverage.File.Path)
		menu = slices.Insert(menu, 0, dialog.Choice{Name: "list", Label: label, Pick: pick})
	}
	if config := f.Env.Workspace.Config(); config.Spec != "" || config.SpecList != "" {
		pick := func() { choose("", "", "Parley now finds the spec by itself") }
		menu = append(menu, dialog.Choice{Name: "auto", Label: "Let Parley find it", Pick: pick})
	}
	for _, file := range f.Env.Snapshot.Others {
		if !file.Refused && !file.Link {
			menu = append(menu, dialog.Choice{Label: file.Path, Pick: func() { chooseFile(file.Path) }})
		}
	}
	f.Host.Open(dialog.NewMenu("Which is the spec?", menu))
}
