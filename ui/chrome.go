package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"parley/model"
	"parley/model/visible"
	"parley/ui/board"
	"parley/ui/cells"
	"parley/ui/dialog"
	"parley/ui/keys"
	"parley/ui/phrase"
)

// drawTitle names what is in view and says whose turn it is.
func (a *app) drawTitle() string {
	t, s, waiting := a.theme, a.summary(), a.board.Waiting()
	if !a.onContract() || s == nil {
		count := t.Faint.Paint(phrase.Count(a.board.Total(), "contract"))
		if waiting > 0 {
			count = t.Badge.Paint(fmt.Sprintf(" %d waiting for you ", waiting))
		} else if a.board.Total() == 0 {
			count = ""
		}
		return cells.Spread(" "+phrase.Join(t, t.Strong.Paint("Parley"), visible.Line(a.opts.Dir)), count, a.width-1, t.Sign.More)
	}
	state, turn, more := t.State(s.State).Paint(strings.ToUpper(string(s.State))), "", ""
	switch {
	case board.Waits(s):
		turn, waiting = t.Badge.Paint(" your turn "), waiting-1
	case s.Turn == model.Generator || s.Turn == model.Evaluator:
		turn = t.Faint.Paint(string(s.Turn) + "'s turn")
	}
	if waiting > 0 {
		more = t.Accent.Paint(fmt.Sprintf("  %d more waiting", waiting))
	}
	name, standing := t.Strong.Paint(phrase.Name(s)), strings.TrimSuffix(state+" "+turn, " ")
	if a.ref.Source != a.home() {
		name = visible.Line(a.ref.Source.Label) + ":" + name
	}
	room := a.width - cells.Width(name) - 3
	right := phrase.Fitting(room-16, standing+more, phrase.Fitting(room, standing, state))
	return cells.Spread(" "+phrase.Join(t, name, phrase.Title(s)), right, a.width-1, t.Sign.More)
}

// tabsInView returns the screens whose names fit, the one in view among them.
func (a *app) tabsInView() []keys.Action {
	tabs := allTabs()
	for {
		width := 0
		for _, tab := range tabs {
			width += len(tab) + 2
		}
		switch last := len(tabs) - 1; {
		case width <= a.width || last == 0:
			return tabs
		case slices.Index(tabs, a.tab) < last-1 || tabs[0] == a.tab:
			tabs = tabs[:last]
		default:
			tabs = tabs[1:]
		}
	}
}

func (a *app) drawTabs() string {
	t, line := a.theme, ""
	for _, tab := range a.tabsInView() {
		if label := phrase.Sentence(string(tab)); tab == a.tab {
			line += phrase.Step(t, t.Key.Paint(label), !t.Colour)
		} else {
			line += phrase.Step(t, t.Faint.Paint(label), false)
		}
	}
	return line + t.Rule.Paint(cells.Repeat(t.Sign.Across, a.width-1-cells.Width(line)))
}

func (a *app) tabAt(x int) keys.Action {
	for _, tab := range a.tabsInView() {
		if x -= len(tab) + 2; x < 0 {
			return tab
		}
	}
	return ""
}

const notListening = " is not listening"

// drawStatus is a rule that carries what matters most now, and who is listening.
func (a *app) drawStatus() string {
	t := a.theme
	left := a.standing(a.width - 3)
	if left != "" {
		left = " " + left
	}
	right := phrase.Fitting(a.width-cells.Width(left)-6, " "+a.listening(), "")
	if strings.Contains(left, notListening) && len(a.source().Snapshot.Listening) == 0 && !a.source().Workspace.ReadOnly() {
		right = ""
	}
	return left + " " + t.Rule.Paint(cells.Repeat(t.Sign.Across, a.width-2-cells.Width(left+right))) + right
}

func (a *app) listening() string {
	t, snapshot := a.theme, a.source().Snapshot
	switch {
	case a.source().Workspace.ReadOnly():
		return t.Warn.Paint("read-only")
	case snapshot == nil || len(snapshot.Listening) == 0:
		return t.Faint.Paint("no agent listening")
	}
	var names []string
	for _, agent := range snapshot.Listening {
		names = append(names, visible.Line(string(agent)))
	}
	return t.Good.Paint(t.Sign.Waiting) + " " + t.Faint.Paint(strings.Join(names, " and ")+" listening")
}

// standing is the most pressing thing about the program, else about the contract.
func (a *app) standing(width int) string {
	t, snapshot := a.theme, a.source().Snapshot
	switch {
	case a.jobs.busy():
		return t.Faint.Paint("Saving " + phrase.Count(len(a.jobs.jobs), "decision") + t.Sign.More)
	case a.preparing:
		return t.Faint.Paint("Checking" + t.Sign.More)
	case snapshot == nil:
		return t.Faint.Paint("Reading" + t.Sign.More)
	case snapshot.Unread > 0:
		read := snapshot.Total - snapshot.Unread
		return fmt.Sprintf("Reading files: %d of %d %s", read, snapshot.Total, cells.Bar(t, t.Accent, read, snapshot.Total, min(width/5, 20)))
	case a.evidence.Running() != "":
		return t.Accent.Paint(cells.Plain(a.evidence.Running()))
	case len(a.lost()) > 0:
		return t.Bad.Paint("Decisions are missing: " + a.keymap.Key(keys.Restore) + " restores them")
	case a.tab == keys.Board && a.board.Filter() != "":
		return t.Accent.Paint("Showing: " + a.board.Filter())
	case snapshot.ExemptUntil.After(a.clock):
		return t.Warn.Paint("Exempt from the protocol until " + snapshot.ExemptUntil.In(a.clock.Location()).Format("15:04"))
	case a.contract == nil || a.tab == keys.Stats:
		return ""
	}
	return a.contractStanding(width)
}

func (a *app) contractStanding(width int) string {
	t, c, key := a.theme, a.contract, a.keymap.Key
	withKey := func(text, short string) string {
		return phrase.Fitting(width, text+": "+key(keys.Nudge)+" copies a message", text, short)
	}
	switch {
	case c.State == model.StateEscalated:
		return t.Bad.Paint(cells.Cut("Escalated: "+visible.Line(c.Escalation), width, t.Sign.More))
	case c.Amending:
		approve, resume := key(keys.Approve), key(keys.Resume)
		return t.Accent.Paint(phrase.Fitting(width, "You amended the terms: "+approve+" approves, "+resume+" hands them to the evaluator", "Amended: "+approve+" approves, "+resume+" hands over"))
	case c.Approval == model.ApprovalLapsed:
		return t.Warn.Paint(phrase.Fitting(width, fmt.Sprintf("Approval lapsed: the terms changed since round %d", c.Signed.Round), "Approval lapsed"))
	case a.undelivered():
		return t.Warn.Paint(withKey("Recorded but not delivered", "Not delivered"))
	case !c.Earlier && (c.Turn == model.Generator || c.Turn == model.Evaluator) && !slices.Contains(a.source().Snapshot.Listening, c.Turn):
		return t.Faint.Paint(withKey("The "+string(c.Turn)+notListening, ""))
	}
	return ""
}

// undelivered reports whether an agent has yet to hear of the person's last word.
func (a *app) undelivered() bool {
	return a.contract != nil && a.contract.Undelivered && a.contract.Turn != model.Human
}

// drawHints is the search being typed, or the keys that matter now.
func (a *app) drawHints() string {
	t := a.theme
	if a.searching != nil {
		return " " + t.Key.Paint("/") + a.searching.View(t, "", max(a.width-3, 1), 1)[0]
	}
	var actions []keys.Action
	if a.query != "" {
		actions = []keys.Action{keys.NextMatch, keys.Back}
	}
	if a.contract != nil && (a.tab == keys.Rounds || a.tab == keys.Grading || a.tab == keys.Evidence) {
		actions = append(actions, a.likelyDecisions()...)
	}
	if s := a.screen(); s != nil && a.shown.Theme != nil {
		actions = append(actions, s.Hints()...)
	}
	help := dialog.Hints(t, a.width, a.keymap.Key(keys.Help), "help")
	return " " + cells.Spread(dialog.Hints(t, a.width-4-cells.Width(help), a.hintPairs(actions)...), help, a.width-2, "")
}

// likelyDecisions orders the decisions by where the contract stands; hintPairs
// leaves out those that are not allowed.
func (a *app) likelyDecisions() []keys.Action {
	c := a.contract
	var first []keys.Action
	if c.Amending || c.State == model.StateEscalated || c.Turn == model.Nobody {
		first = []keys.Action{keys.Resume}
	}
	switch {
	case a.tab == keys.Evidence:
		return append(first, keys.Accept, keys.Return, keys.Escalate, keys.Waive)
	case a.tab == keys.Grading:
		return append(first, keys.Pass, keys.Fail, keys.Accept, keys.Return, keys.Waive)
	case c.OpenAttempt() != nil:
		return append([]keys.Action{keys.Approve}, append(first, keys.Amend, keys.Return, keys.Pass, keys.Fail, keys.Waive)...)
	}
	return append([]keys.Action{keys.Approve}, append(first, keys.Amend, keys.Return, keys.Waive)...)
}

func (a *app) hintPairs(actions []keys.Action) []string {
	together := map[keys.Action][2]string{
		keys.Later: {" ", map[keys.Action]string{keys.Rounds: "rounds", keys.Grading: "attempts"}[a.tab]},
		keys.Fail:  {"/", "pass/fail"},
	}
	var pairs []string
	for i, action := range actions {
		key, hint := a.keymap.Key(action), a.keymap.Binding(action).Hint
		switch joint, joins := together[action]; {
		case a.hindrance(action) != "":
		case joins && i > 0 && len(pairs) > 0:
			pairs[len(pairs)-2] += joint[0] + key
			pairs[len(pairs)-1] = cmp.Or(joint[1], "files")
		default:
			pairs = append(pairs, key, hint)
		}
	}
	return pairs
}
