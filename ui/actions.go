package ui

import (
	"context"
	"slices"
	"strings"

	"parley/model"
	"parley/model/agenttext"
	"parley/model/check"
	"parley/model/report"
	"parley/ui/dialog"
	"parley/ui/document"
	"parley/ui/keys"
)

const (
	noContract  = "no contract is selected"
	noCriterion = "put the cursor on a criterion, on the Rounds or Grading screen"
)

// actions carries out what the keys, the mouse and the menu ask for.
type actions struct {
	screens   *screens
	decider   *decider
	decisions map[keys.Action]decision
	handlers  map[keys.Action]handler
}

// handler is an action that writes nothing. The screen in view is offered it first.
type handler struct {
	// run may be nil, for an action that only screens carry out.
	run func()
	// disabled says why it cannot be run now, or returns "". It may be nil.
	disabled func() string
}

func newActions(s *screens, d *decider) *actions {
	a := &actions{screens: s, decider: d, decisions: d.table()}
	needsContract := func() string { return unless(s.contract() != nil, noContract) }
	needsQuery := func() string { return unless(s.search.query != "", "search first, with "+s.keymap.Key(keys.Search)) }
	needsRun := func() string { return unless(s.checks.Running() != nil, "no check is running") }
	needsSteps := func() string {
		return unless(s.tab.steps != "", "there are no rounds, attempts or files to step through here")
	}
	needsCursor := func() string {
		return unless(s.tab.ofContract || s.onBoard(), "the "+s.tab.name()+" screen is of every contract")
	}
	proofs := &proofs{s, d}
	needsPath := func() string {
		return unless(s.tab.ofContract && s.contract() != nil && len(proofs.cited()) > 0, "this row names no file")
	}
	a.handlers = map[keys.Action]handler{
		keys.NextScreen:       {run: func() { s.cycle(1) }},
		keys.PrevScreen:       {run: func() { s.cycle(-1) }},
		keys.Open:             {run: a.openEntry},
		keys.Right:            {run: a.openEntry},
		keys.Back:             {run: s.back},
		keys.Next:             {run: s.attend},
		keys.Earlier:          {disabled: needsSteps},
		keys.Later:            {disabled: needsSteps},
		keys.NextContract:     {func() { s.stepContract(1) }, needsCursor},
		keys.PreviousContract: {func() { s.stepContract(-1) }, needsCursor},
		keys.Search:           {run: s.search.begin},
		keys.NextMatch:        {func() { s.search.find(1) }, needsQuery},
		keys.PrevMatch:        {func() { s.search.find(-1) }, needsQuery},
		keys.Verify:           {func() { a.onEvidence(keys.Verify) }, needsContract},
		keys.Baseline:         {func() { a.onEvidence(keys.Baseline) }, needsContract},
		keys.Combine:          {func() { a.onEvidence(keys.Combine) }, needsContract},
		keys.Cancel:           {s.checks.Cancel, needsRun},
		keys.Nudge:            {a.nudge, needsContract},
		keys.Copy:             {run: func() { s.host.Copy("the text", s.focus().Text) }},
		keys.View:             {proofs.open, needsPath},
		keys.Digest:           {run: func() { showDigest(s, d) }},
		keys.CopyReport:       {a.copyReport, needsContract},
		keys.Theme:            {run: func() { s.host.Open(s.display.themeMenu()) }},
		keys.Menu:             {run: func() { s.host.Open(actionMenu(a)) }},
		keys.Help:             {run: func() { s.host.Open(helpDialog(a)) }},
		keys.Redraw:           {run: s.display.redraw},
		keys.Suspend:          {run: s.display.suspend},
		keys.Quit:             {run: d.queue.quit},
	}
	for _, t := range tabs {
		a.handlers[t.key] = handler{
			run:      func() { a.showTab(t) },
			disabled: func() string { return unless(!t.ofContract || s.selection.exists(), noContract) },
		}
	}
	return a
}

// run carries out an action, or says why it cannot be.
func (a *actions) run(action keys.Action) {
	if what, decides := a.decisions[action]; decides {
		a.decider.begin(what)
		return
	}
	s := a.screens
	switch why := a.disabledReason(action); {
	case why != "":
		s.host.Refuse(why)
	case action == keys.Back && s.search.query != "":
		s.search.set("")
	case s.act(action):
	case a.handlers[action].run != nil:
		a.handlers[action].run()
	}
}

// disabledReason says why an action cannot be carried out now, or is empty.
func (a *actions) disabledReason(action keys.Action) string {
	if what, decides := a.decisions[action]; decides {
		return a.decider.disabledReason(what)
	}
	if owners := ownersOf(action); len(owners) > 0 && !slices.Contains(a.screens.tab.own, action) {
		return "this works on the " + strings.Join(owners, " or the ") + " screen"
	}
	if disabled := a.handlers[action].disabled; disabled != nil {
		return disabled()
	}
	return ""
}

// needsContract reports whether an action has to wait until the selected contract is loaded.
func (a *actions) needsContract(action keys.Action) bool {
	switch action {
	case keys.Quit:
		return false
	case keys.Menu, keys.Nudge, keys.Verify, keys.CopyReport:
		return true
	default:
		_, decides := a.decisions[action]
		return decides || a.screens.tab.ofContract
	}
}

// showTab shows a screen. The key of the documents also leaves them.
func (a *actions) showTab(t *tab) {
	if t == a.screens.tab && t.key == keys.Document {
		a.screens.back()
	} else {
		a.screens.switchTo(t.key)
	}
}

func (a *actions) openEntry() {
	switch entry := a.screens.board.Entry(); {
	case !a.screens.onBoard():
	case entry.Summary != nil:
		a.screens.visit(entry.Ref)
	case entry.File != nil:
		a.readFile(entry.File)
	}
}

// readFile shows a file that is in no contract, and offers to correct that.
func (a *actions) readFile(file *model.OtherFile) {
	const borders = 4
	env := a.screens.env()
	correct := dialog.Answer{Key: env.Keys.Key(keys.Place), Verb: "correct", Then: func() { a.run(keys.Place) }}
	document.Read(env, file.Path, max(min(env.Width, widestDialog)-borders, 1), correct)
}

// onEvidence carries out an action on the Evidence screen.
func (a *actions) onEvidence(action keys.Action) {
	a.screens.switchTo(keys.Evidence)
	a.screens.refresh()
	a.screens.act(action)
}

// nudge copies a message for the agent that is awaited, else for the generator.
func (a *actions) nudge() {
	c, to := a.screens.contract(), model.Generator
	if c.Awaited() == model.Evaluator {
		to = model.Evaluator
	}
	a.screens.host.Copy("a message for the "+string(to), agenttext.Nudge(c, to))
}

func (a *actions) copyReport() {
	env := a.screens.env()
	env.Host.Go(func() func() {
		checked, err := check.Run(context.Background(), env.Workspace, env.Snapshot, env.Contract)
		if err != nil {
			return func() { env.Host.Refuse(err.Error()) }
		}
		return func() { env.Host.Copy("a report for a pull request", report.Short(env.Contract, checked)) }
	})
}
