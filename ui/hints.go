package ui

import (
	"cmp"

	"parley/model"
	"parley/ui/cells"
	"parley/ui/dialog"
	"parley/ui/keys"
)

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
		return append([]keys.Action{keys.Approve}, append(first, keys.Grading, keys.Amend, keys.Return, keys.Pass, keys.Fail, keys.Waive)...)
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
