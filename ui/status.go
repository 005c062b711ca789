package ui

import (
	"fmt"
	"slices"
	"strings"

	"parley/contract/english"
	"parley/model"
	"parley/model/sanitize"
	"parley/ui/cells"
	"parley/ui/format"
	"parley/ui/keys"
)

const notListening = " is not listening"

// drawStatus is a rule that carries what matters most now, and who is listening.
func (a *app) drawStatus() string {
	t := a.theme
	left := a.standing(a.width - 3)
	if left != "" {
		left = " " + left
	}
	right := format.Fitting(a.width-cells.Width(left)-6, " "+a.listening(), "")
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
		names = append(names, sanitize.Line(string(agent)))
	}
	return t.Good.Paint(t.Sign.Waiting) + " " + t.Faint.Paint(strings.Join(names, " and ")+" listening")
}

// standing is the most pressing thing about the program, else about the contract.
func (a *app) standing(width int) string {
	t, snapshot := a.theme, a.source().Snapshot
	switch {
	case a.jobs.busy():
		return t.Faint.Paint("Saving " + english.Count(len(a.jobs.jobs), "decision") + t.Sign.More)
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
		return format.Fitting(width, text+": "+key(keys.Nudge)+" copies a message", text, short)
	}
	switch shuts := slices.IndexFunc(c.Notices, func(n model.Notice) bool { return n.ShutsGate }); {
	case shuts >= 0:
		return t.Bad.Paint(cells.Cut("Gate closed: "+sanitize.Line(c.Notices[shuts].String()), width, t.Sign.More))
	case c.State == model.StateEscalated:
		return t.Bad.Paint(cells.Cut("Escalated: "+sanitize.Line(c.Escalation), width, t.Sign.More))
	case c.Amending:
		approve, resume := key(keys.Approve), key(keys.Resume)
		return t.Accent.Paint(format.Fitting(width, "You amended the terms: "+approve+" approves, "+resume+" hands them to the evaluator", "Amended: "+approve+" approves, "+resume+" hands over"))
	case c.Approval == model.ApprovalLapsed:
		return t.Warn.Paint(format.Fitting(width, fmt.Sprintf("Approval lapsed: the terms changed since round %d", c.Signed.Round), "Approval lapsed"))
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
