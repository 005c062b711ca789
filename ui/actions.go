package ui

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"parley/model"
	"parley/model/agenttext"
	"parley/ui/dialog"
	"parley/ui/keys"
	"parley/ui/screen"
)

// act carries out an action, or says why it cannot be.
func (a *app) act(action keys.Action) {
	if why := a.hindrance(action); why != "" {
		a.Refuse(why)
		return
	}
	if d, decides := decisions()[action]; decides {
		a.decide(d)
		return
	}
	if s := a.screen(); s != nil && (action != keys.Back || a.query == "") {
		cmd, took := s.Act(action)
		if a.run(cmd); took {
			return
		}
	}
	if !a.navigate(action) {
		a.serve(action)
	}
}

// navigate carries out the actions that change what is in view.
func (a *app) navigate(action keys.Action) bool {
	switch action {
	case keys.Board, keys.Rounds, keys.Grading, keys.Evidence, keys.Document, keys.History, keys.Stats:
		if action == keys.Document && a.tab == keys.Document {
			a.back()
		} else {
			a.switchTo(action)
		}
	case keys.NextScreen:
		a.cycle(1)
	case keys.PrevScreen:
		a.cycle(-1)
	case keys.Open, keys.Right:
		a.openEntry()
	case keys.Back:
		a.back()
	case keys.Next:
		a.attend()
	case keys.NextContract:
		a.stepContract(1)
	case keys.PreviousContract:
		a.stepContract(-1)
	case keys.Search:
		a.searching = dialog.NewField("", true)
		a.setQuery("")
	case keys.NextMatch:
		a.find(1)
	case keys.PrevMatch:
		a.find(-1)
	case keys.Compare:
		a.Open(a.menu(a.rounds.Comparisons()))
	default:
		return false
	}
	return true
}

// serve carries out the rest.
func (a *app) serve(action keys.Action) {
	switch action {
	case keys.Verify, keys.Baseline, keys.Combine, keys.Cancel:
		a.check(action)
	case keys.Nudge:
		a.copy("a message for the "+string(a.nudged()), agenttext.Nudge(a.contract, a.nudged()))
	case keys.Copy:
		a.copy("the text", a.focus().Text)
	case keys.Theme:
		a.chooseTheme()
	case keys.Menu:
		a.openMenu()
	case keys.Help:
		a.openHelp()
	case keys.Redraw:
		a.painter.Forget()
		a.askBackground()
	case keys.Suspend:
		a.run(tea.Suspend)
	case keys.Quit:
		a.quit()
	default:
	}
}

// hindrance says why an action cannot be carried out now, or is empty.
func (a *app) hindrance(action keys.Action) string {
	if d, decides := decisions()[action]; decides {
		return a.decisionHindrance(action, d)
	}
	when := func(blocked bool, why string) string {
		if blocked {
			return why
		}
		return ""
	}
	switch action {
	case keys.Nudge, keys.Verify, keys.Baseline, keys.Combine:
		return when(a.contract == nil || a.tab == keys.Stats, "no contract is selected")
	case keys.Earlier, keys.Later:
		return when(!a.onContract() || a.tab == keys.History, "there are no rounds, attempts or files to step through here")
	case keys.NextContract, keys.PreviousContract:
		return when(a.tab == keys.Stats, "the Stats are of every contract")
	case keys.Cancel:
		return when(a.evidence.Running() == "", "no check is running")
	case keys.Compare:
		return when(a.tab != keys.Rounds || a.contract == nil, "rounds are compared on the Rounds screen")
	case keys.Fold:
		return when(a.tab != keys.Rounds && a.tab != keys.Grading, "this works on the Rounds and Grading screens")
	case keys.Filter, keys.Sort:
		return when(a.tab != keys.Board, "this works on the Board")
	case keys.NextMatch, keys.PrevMatch:
		return when(a.query == "", "search first, with "+a.keymap.Key(keys.Search))
	default:
		return when(slices.Contains(contractTabs(), action) && a.ref.Key == "", "no contract is selected")
	}
}

func (a *app) openEntry() {
	switch entry := a.board.Entry(); {
	case a.tab != keys.Board:
	case entry.Summary != nil:
		a.visit(entry.Ref)
	case entry.File != nil:
		a.act(keys.Place)
	}
}

// check runs the check of the criterion under the cursor where it stands, and
// leaves the rest to the Evidence screen.
func (a *app) check(action keys.Action) {
	if c := a.focus().Criterion; action == keys.Verify && c != nil && c.Command != "" && a.tab == keys.Grading {
		a.run(a.evidence.VerifyCriterion(a.env(), c))
		return
	}
	if action != keys.Cancel {
		a.switchTo(keys.Evidence)
		a.show()
	}
	cmd, _ := a.evidence.Act(action)
	a.run(cmd)
}

// nudged is the agent that a nudge is for.
func (a *app) nudged() model.Party {
	if a.contract.Turn == model.Evaluator {
		return model.Evaluator
	}
	return model.Generator
}

func (a *app) copy(what, text string) {
	if text == "" {
		a.Refuse("there is nothing to copy here")
		return
	}
	a.run(func() tea.Msg {
		a.term.Copy(text)
		return screen.Say{Text: "Copied " + what}
	})
}

// quit ends the program once every decision that was asked for is on disk.
// Asked again, it gives the terminal back first.
func (a *app) quit() {
	if a.quitting || !a.jobs.busy() {
		a.run(tea.Quit)
	}
	a.quitting = true
}
