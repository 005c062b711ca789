package ui

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"parley/model"
	"parley/ui/board"
	"parley/ui/keys"
	"parley/ui/screen"
)

// contractTabs are the screens of one contract, in the order of the tab key.
func contractTabs() []keys.Action {
	return []keys.Action{keys.Rounds, keys.Grading, keys.Evidence, keys.Document, keys.History}
}

func allTabs() []keys.Action {
	return slices.Concat([]keys.Action{keys.Board}, contractTabs(), []keys.Action{keys.Stats})
}

func (a *app) onContract() bool { return a.tab != keys.Board && a.tab != keys.Stats }

// screen is the one in view, or nil while it has nothing to show.
func (a *app) screen() screen.Screen {
	switch {
	case a.tab == keys.Board:
		return a.board
	case a.tab == keys.Stats && a.source().Snapshot != nil:
		return a.stats
	case a.contract == nil:
		return nil
	}
	switch a.tab {
	case keys.Grading:
		return a.grading
	case keys.Evidence:
		return a.evidence
	case keys.Document:
		return a.document
	case keys.History:
		return a.history
	default:
		return a.rounds
	}
}

// source is the workspace of the selected contract, else the home one.
func (a *app) source() *board.Source {
	if a.ref.Source != nil {
		return a.ref.Source
	}
	return a.home()
}

func (a *app) env() screen.Env {
	source, frame := a.source(), a.layout()
	env := screen.Env{
		Host: a, Theme: a.theme, Keys: a.keymap, Workspace: source.Workspace, Snapshot: source.Snapshot, Contract: a.contract,
		Width: max(a.width-frame.sidebar, 1), Height: max(frame.body, 1), Now: a.clock,
	}
	if a.tab == keys.Board {
		// The Board is the same whichever contract is loaded, so that is no news to it.
		env.Contract, env.Workspace, env.Snapshot = nil, a.home().Workspace, a.home().Snapshot
	}
	return env
}

// show tells the screen in view of whatever has changed for it.
func (a *app) show() {
	a.askCoach()
	if s, env := a.screen(), a.env(); s != nil && env != a.shown {
		a.shown = env
		a.run(s.Show(env))
		a.showAround(s, env)
	}
	if a.tab == keys.Board {
		a.choose(a.board.Selected())
	}
}

func (a *app) showAround(s screen.Screen, env screen.Env) {
	if !a.onContract() {
		return
	}
	a.drawSidebar(env)
	switch criteria, ok := s.(screen.Criteria); {
	case ok && a.attending:
		criteria.AttendFirst()
	case ok && a.thread != 0:
		criteria.Goto(a.thread)
	}
	a.thread, a.attending = 0, false
	if a.tab == keys.Rounds {
		a.memory.SetSeen(a.ref.Key, env.Contract.Latest().Number)
	}
	if a.tab == keys.Grading || env.Contract.OpenAttempt() != nil {
		a.run(a.evidence.Prepare(env))
	}
}

func (a *app) askCoach() {
	if snapshot := a.home().Snapshot; a.opts.Coach != nil && snapshot != nil {
		var selected *model.Contract
		if a.onContract() {
			selected = a.contract
		}
		a.coach = a.opts.Coach(snapshot, selected)
	}
}

// switchTo brings a screen into view. The search belongs to the one that it was typed on.
func (a *app) switchTo(tab keys.Action) {
	a.setQuery("")
	if a.tab == keys.Rounds || a.tab == keys.Grading {
		a.cameFrom = a.tab
	}
	a.tab, a.shown = tab, screen.Env{}
}

// cycle goes to the next screen that has something to show.
func (a *app) cycle(step int) {
	tabs := allTabs()
	if a.ref.Key == "" {
		tabs = []keys.Action{keys.Board, keys.Stats}
	}
	a.switchTo(tabs[(slices.Index(tabs, a.tab)+step+len(tabs))%len(tabs)])
}

// back clears the search, else leaves a side screen, else goes to the Board.
func (a *app) back() {
	switch {
	case a.query != "":
		a.setQuery("")
	case a.cameFrom != "" && (a.tab == keys.Document || a.tab == keys.History):
		a.switchTo(a.cameFrom)
	default:
		a.switchTo(keys.Board)
		a.cameFrom = ""
	}
}

// handOn gives the screens the results of their own commands.
func (a *app) handOn(msg tea.Msg) {
	receivers := []screen.Receiver{a.evidence, a.stats}
	if a.document != nil {
		receivers = append(receivers, a.document)
	}
	for _, r := range receivers {
		a.run(r.Receive(msg))
	}
	if a.tab == keys.Grading {
		a.shown = screen.Env{} // A check's result may have come.
	}
}

// closeScreens stops the work that screens have under way.
func (a *app) closeScreens() { screen.Closer(a.evidence).Close() }

const nothingWaits = "Nothing else needs you"

// attend goes to the next thing that needs the person: down the screen, then
// to the next contract that waits, then round to the top again.
func (a *app) attend() {
	criteria, onCriteria := a.screen().(screen.Criteria)
	next := a.board.Neighbour(a.ref, 1, true)
	switch s := a.summary(); {
	case onCriteria && criteria.Attend(false):
	case !onCriteria && s != nil && board.Waits(s) && (a.tab == keys.Board || next.Key == ""):
		a.visit(a.ref)
		a.attending = true
	case next.Key != "":
		a.visit(next)
		a.attending = true
	case onCriteria && criteria.Attend(true):
	default:
		a.say(nothingWaits)
	}
}

func (a *app) stepContract(direction int) {
	next := a.board.Neighbour(a.ref, direction, false)
	if next.Key == "" {
		a.Refuse("there is no other contract")
		return
	}
	a.board.Select(next)
	a.choose(next)
}

// Advance moves the cursor to the next criterion.
func (a *app) Advance() {
	if criteria, ok := a.screen().(screen.Criteria); ok {
		criteria.Advance()
	}
}

// focus is what is under the cursor.
func (a *app) focus() screen.Focus {
	if s, ok := a.screen().(interface{ Focus() screen.Focus }); ok {
		return s.Focus()
	}
	return screen.Focus{}
}
