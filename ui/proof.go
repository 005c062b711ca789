package ui

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"parley/contract/english"
	"parley/model"
	"parley/model/check"
	"parley/model/git"
	"parley/model/proof"
	"parley/ui/decide"
	"parley/ui/dialog"
	"parley/ui/keys"
	"parley/ui/screen"
	"parley/ui/viewer"
)

// proofs opens the files that the row under the cursor points at.
type proofs struct {
	screens *screens
	decider *decider
}

// cited lists the paths in the row under the cursor.
func (p *proofs) cited() []proof.Citation {
	focus := p.screens.focus()
	if focus.File != "" {
		return []proof.Citation{{Path: focus.File}}
	}
	return proof.Citations(focus.Said())
}

// open opens the one path that names a file, or offers a choice.
func (p *proofs) open() {
	env, cited, focus := p.screens.env(), p.cited(), p.screens.focus()
	from := env.Contract.Proposal
	if sources := env.Contract.OpenAttempt().Sources(); len(sources) > 0 {
		from = sources[len(sources)-1].Path
	}
	p.decider.Await(func() func() {
		files := openFiles{p, env, proof.NewFinder(context.Background(), env.Workspace)}
		var menu []dialog.Choice
		for _, c := range cited {
			names := []string{focus.File} // It may have been deleted.
			if focus.File == "" {
				names = files.finder.Find(c.Path, from)
			}
			for _, name := range names {
				place := proof.Citation{Path: name, Line: c.Line}
				show := func() { files.show(place, focus.SincePrevious) }
				menu = append(menu, dialog.Choice{Label: place.String(), Pick: show})
			}
		}
		switch len(menu) {
		case 0:
			return func() { env.Host.Refuse("the project has no file " + cited[0].Path) }
		case 1:
			return menu[0].Pick
		}
		return func() { env.Host.Open(dialog.NewMenu("Open", menu)) }
	})
}

// openFiles shows files for one row of one contract.
type openFiles struct {
	*proofs
	env    screen.Env
	finder *proof.Finder
}

// show opens a file with its changes since the base, or since the previous attempt.
func (f openFiles) show(place proof.Citation, sincePrevious bool) {
	term := f.screens.display.term
	f.decider.Await(func() func() {
		image, err := f.finder.Image(place.Path)
		if image != "" {
			if err = term.ShowImage(image); err == nil {
				return func() { f.env.Host.Say("Opened " + place.Path + " in the system's viewer") }
			}
		}
		var v *viewer.Viewer
		if err == nil {
			v, err = f.read(place, sincePrevious)
		}
		if err != nil {
			return func() { f.env.Host.Refuse(err.Error()) }
		}
		return func() { f.env.Host.Open(v) }
	})
}

func (f openFiles) read(place proof.Citation, sincePrevious bool) (*viewer.Viewer, error) {
	ctx, ws := context.Background(), f.env.Workspace
	report, err := check.RunWithPrevious(ctx, ws, nil, f.env.Contract)
	if err != nil {
		return nil, err
	}
	v := &viewer.Viewer{Path: place.Path, Keys: f.env.Keys}
	var since git.ID
	changed := slices.ContainsFunc(report.Files, func(c check.File) bool { return c.Path == place.Path })
	switch {
	case sincePrevious && report.Previous != "":
		since = report.Previous
		v.Since = "changes since the last attempt"
	case report.Base != nil && changed:
		since = report.Base.Commit
		v.Since = "this sprint's changes"
	}
	if v.Lines, err = f.finder.Lines(ctx, ws, place.Path, since); err != nil {
		return nil, err
	}
	v.Goto(place.Line)
	v.Actions = f.actions(place.Path, sincePrevious, report.Previous != "")
	return v, nil
}

func (f openFiles) actions(name string, sincePrevious, hasPrevious bool) []viewer.Action {
	again := func(line proof.Line, sincePrevious bool) {
		f.show(proof.Citation{Path: name, Line: line.Number}, sincePrevious)
	}
	edit := func(line proof.Line) {
		d := f.screens.display
		d.edit(d.term.EditorAt(f.finder.Abs(name), line.Number), func(err error) {
			if err != nil {
				f.env.Host.Refuse(err.Error())
			} else {
				again(line, sincePrevious)
			}
		})
	}
	comment := func(line proof.Line) {
		quote := fmt.Sprintf("%s:%d", name, line.Number)
		if code := strings.TrimSpace(line.Text); code != "" {
			quote += " `" + english.Clip(code, 80) + "`"
		}
		begin := func(flow *decide.Flow) { flow.CommentOnLine(quote, func() { again(line, sincePrevious) }) }
		f.decider.begin(decision{on: onContract, kind: model.DecideComment, prompts: true, begin: begin})
	}
	actions := []viewer.Action{
		{Key: keys.Comment, Hint: "comment", Then: comment}, {Key: keys.Editor, Hint: "editor", Then: edit},
	}
	if hasPrevious {
		hint := "since last attempt"
		if sincePrevious {
			hint = "since the base"
		}
		toggle := func(line proof.Line) { again(line, !sincePrevious) }
		actions = append(actions, viewer.Action{Key: keys.Compare, Hint: hint, Then: toggle})
	}
	return actions
}
