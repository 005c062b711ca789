package decide

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"parley/contract"
	"parley/contract/english"
	"parley/model"
	"parley/model/config"
	"parley/model/sanitize"
	"parley/ui/dialog"
	"parley/ui/format"
)

// The flows in this file correct how the folder is read. Each ends in an entry in the config.

var roleChoices = []struct {
	role  contract.Role
	label string
}{
	{contract.RoleProposal, "proposal: what will be built"},
	{contract.RoleReview, "review: the evaluator on the terms"},
	{contract.RoleGrade, "grade: the evaluator on the work"},
	{contract.RoleHandoff, "handoff: the generator on its work"},
	{contract.RoleProgress, "progress: how far a plan has come"},
}

const decidedStays = "You have decided on this contract, so it stays. Drop it to put it away."

// CorrectContract corrects one of the contract's files, or makes context of them all.
func (f *Flow) CorrectContract() {
	c := f.Env.Contract
	var menu []dialog.Choice
	for _, file := range c.Files {
		correct := func() { f.CorrectFile(file) }
		menu = append(menu, dialog.Choice{Label: file, Aside: string(c.RoleOf(file)), Pick: correct})
	}
	none := dialog.Choice{
		Name: "not", Label: "Not a contract: keep its files as context",
		Pick: func() { f.offerAlike(c.Files, contract.RoleContext, "") },
	}
	if c.Decided {
		none.Disabled = decidedStays
	}
	f.Host.Open(dialog.NewMenu("Which file of "+f.name()+" is read wrongly?", append(menu, none)))
}

// CorrectFile gives a file its role and its contract.
func (f *Flow) CorrectFile(file string) {
	var role contract.Role
	if c := f.Env.Contract; c != nil {
		if c.Decided && c.Proposal == file {
			f.Host.Refuse(decidedStays)
			return
		}
		role = c.RoleOf(file)
	}
	var menu []dialog.Choice
	for _, choice := range roleChoices {
		entry := dialog.Choice{Name: string(choice.role), Label: choice.label}
		entry.Pick = func() { f.chooseContract(file, choice.role) }
		if choice.role == role {
			entry.Aside = "now"
		}
		menu = append(menu, entry)
	}
	menu = append(menu, dialog.Choice{
		Name: "context", Label: "context: part of no contract",
		Pick: func() { f.offerAlike([]string{file}, contract.RoleContext, "") },
	})
	f.Host.Open(dialog.NewMenu("What is "+sanitize.Line(file)+"?", menu))
}

func (f *Flow) chooseContract(file string, role contract.Role) {
	choose := func(id string) { f.offerAlike([]string{file}, role, id) }
	var present, others []dialog.Choice
	for _, c := range f.Env.Snapshot.Contracts {
		choice := dialog.Choice{Name: c.ID, Label: c.ID + "  " + format.Title(&c), Pick: func() { choose(c.ID) }}
		if slices.Contains(c.Files, file) {
			choice.Aside = "now"
			present = append(present, choice)
		} else {
			others = append(others, choice)
		}
	}
	others = append(others, dialog.Choice{Name: "new", Label: "A new contract", Pick: func() {
		stem := strings.TrimSuffix(path.Base(file), path.Ext(file))
		f.Host.Open(&dialog.Prompt{Title: "The new contract's id", Start: stem, OneLine: true, Submit: choose})
	}})
	f.Host.Open(dialog.NewMenu("A "+string(role)+" of which contract?", append(present, others...)))
}

// offerAlike asks whether a correction is for these files or for their like in every sprint.
func (f *Flow) offerAlike(files []string, role contract.Role, id string) {
	known := f.Env.Snapshot.Paths()
	var only, alike []config.Rule
	var more []string
	for _, file := range files {
		rule := config.RuleFor(file, role, id)
		only = append(only, rule)
		if wider, covered, found := config.RuleForAlike(file, role, id, known); found {
			rule = wider
			more = append(more, covered...)
		}
		alike = append(alike, rule)
	}
	more = slices.DeleteFunc(more, func(file string) bool { return slices.Contains(files, file) })
	slices.Sort(more)
	more = slices.Compact(more)
	if len(more) == 0 && (id == "" || slices.Equal(only, alike)) {
		f.place(files, only)
		return
	}
	f.Host.Open(&dialog.Confirm{
		Title: "The same in every sprint?",
		Body:  dialog.Short(plainText(describeRules(alike, more))),
		Answers: []dialog.Answer{
			{Key: "y", Verb: "every sprint", Then: func() { f.place(slices.Concat(files, more), alike) }},
			{Key: "o", Verb: "only this one", Then: func() { f.place(files, only) }},
		},
	})
}

func describeRules(rules []config.Rule, more []string) string {
	lines := []string{"No other file is named like it yet. The rule would cover those to come."}
	if len(more) > 0 {
		lines = []string{"The rule would cover those to come, and also:"}
	}
	for _, file := range more {
		rule, _ := config.Match(rules, file)
		lines = append(lines, "  "+sanitize.Line(file+"  "+placement(rule)))
	}
	lines = append(lines, "", "In "+config.Path+":")
	for _, rule := range rules {
		lines = append(lines, "  "+sanitize.Line(rule.Match+"  "+placement(rule)))
	}
	return strings.Join(lines, "\n")
}

// placement says what a rule makes of a file, as in "a grade of sprint-3".
func placement(rule config.Rule) string {
	if rule.Contract == "" {
		return string(rule.Role)
	}
	return fmt.Sprintf("a %s of %s", rule.Role, rule.Contract)
}

// place writes rules, and says what came of the first of the files that they cover.
func (f *Flow) place(files []string, rules []config.Rule) {
	ws := f.Env.Workspace
	f.do(func() (string, error) {
		if err := ws.Place(rules...); err != nil {
			return "", err
		}
		snapshot, err := ws.Refresh(context.Background())
		if err != nil {
			return "", err
		}
		rule, _ := config.Match(rules, files[0])
		done := files[0] + " is now " + placement(rule)
		if len(files) > 1 {
			done += ", with " + english.Count(len(files)-1, "more file")
		}
		if stay := unmoved(snapshot, files, rules); len(stay) > 0 {
			done = "The rule is saved, but your decisions keep these where they were: " + strings.Join(stay, ", ")
		}
		return done, nil
	})
}

// unmoved returns the files that are in another contract than the rules give them.
func unmoved(snapshot *model.Snapshot, files []string, rules []config.Rule) []string {
	return slices.DeleteFunc(slices.Clone(files), func(file string) bool {
		rule, _ := config.Match(rules, file)
		return !slices.ContainsFunc(snapshot.Contracts, func(c model.Summary) bool {
			return c.Decided && c.ID != rule.Contract && slices.Contains(c.Files, file)
		})
	})
}

// MatchRow says which criterion the grade's row under the cursor is about.
func (f *Flow) MatchRow() {
	c, name := f.Env.Contract, config.RowName(f.Focus.Graded)
	choice := func(label, criterion, done string) dialog.Choice {
		return dialog.Choice{Label: label, Pick: func() {
			rule := config.RowRule{Contract: c.ID, Row: name, Criterion: criterion}
			f.do(func() (string, error) { return done, f.Env.Workspace.PlaceRow(rule) })
		}}
	}
	var ungraded, graded []dialog.Choice
	for _, result := range c.Results() {
		k := result.Criterion
		if k == nil {
			continue
		}
		entry := choice(config.RowName(k), k.Text, "The row now grades "+model.Label(k))
		entry.Name = k.ID
		if result.Grade == nil {
			entry.Aside = "no row"
			ungraded = append(ungraded, entry)
		} else {
			graded = append(graded, entry)
		}
	}
	none := choice("None of them", "", "The row now grades no criterion")
	title := "Which criterion is " + sanitize.Line(english.Clip(name, 40)) + " about?"
	f.Host.Open(dialog.NewMenu(title, append(slices.Concat(ungraded, graded), none)))
}
