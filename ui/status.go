package ui

import (
	"fmt"
	"slices"
	"strings"

	"parley/contract/english"
	"parley/model"
	"parley/model/sanitize"
	"parley/ui/board"
	"parley/ui/cells"
	"parley/ui/format"
	"parley/ui/keys"
	"parley/ui/screen"
	"parley/ui/theme"
)

const notListening = " is not listening"

// status is a rule that carries what matters most now, and who is listening.
func (f *frame) status() string {
	t, width, source := f.screens.display.theme, f.screens.display.width, f.screens.selection.source()
	left := f.programStatus(width - 3)
	if left == "" && f.screens.contract() != nil {
		left = contractStatus(f.screens.env(), width-3)
	}
	if left != "" {
		left = " " + left
	}
	right := format.Fitting(width-cells.Width(left)-6, " "+listeners(t, source), "")
	if strings.Contains(left, notListening) && len(source.Snapshot.Listening) == 0 && !source.Workspace.ReadOnly() {
		right = "" // It would say the same again.
	}
	return left + " " + t.Rule.Paint(cells.Repeat(t.Sign.Across, width-2-cells.Width(left+right))) + right
}

func listeners(t *theme.Theme, source *board.Source) string {
	switch {
	case source.Workspace.ReadOnly():
		return t.Warn.Paint("read-only")
	case source.Snapshot == nil || len(source.Snapshot.Listening) == 0:
		return t.Faint.Paint("no agent listening")
	}
	var names []string
	for _, agent := range source.Snapshot.Listening {
		names = append(names, sanitize.Line(string(agent)))
	}
	return t.Good.Paint(t.Sign.Waiting) + " " + t.Faint.Paint(strings.Join(names, " and ")+" listening")
}

// programStatus is the most pressing thing about the program or the workspace, or "".
func (f *frame) programStatus(width int) string {
	s, t, now := f.screens, f.screens.display.theme, f.host.loop.drawnAt
	switch snapshot := s.selection.source().Snapshot; {
	case f.decider.queue.busy():
		return t.Faint.Paint("Saving " + english.Count(len(f.decider.queue.jobs), "decision") + t.Sign.More)
	case f.decider.preparing:
		return t.Faint.Paint("Checking" + t.Sign.More)
	case snapshot == nil:
		return t.Faint.Paint("Reading" + t.Sign.More)
	case snapshot.Unread > 0:
		read := snapshot.Total - snapshot.Unread
		bar := cells.Bar(t, t.Accent, read, snapshot.Total, min(width/5, 20))
		return fmt.Sprintf("Reading files: %d of %d %s", read, snapshot.Total, bar)
	case s.checks.Running() != nil:
		return t.Accent.Paint("check " + s.checks.Running().Position())
	case len(f.decider.lost()) > 0:
		return t.Bad.Paint("Decisions are missing: " + s.keymap.Key(keys.Restore) + " restores them")
	case unguarded(snapshot) != "":
		return t.Bad.Paint(cells.Cut(format.Sentence(sanitize.Line(unguarded(snapshot))), width, t.Sign.More))
	case s.onBoard() && s.board.Filter() != "":
		return t.Accent.Paint("Showing: " + s.board.Filter())
	case snapshot.ExemptUntil.After(now):
		return t.Warn.Paint("Exempt from the protocol until " + snapshot.ExemptUntil.In(now.Location()).Format("15:04"))
	}
	return ""
}

// unguarded says which agent runs without hooks, or is empty. The Board has the whole notice.
func unguarded(snapshot *model.Snapshot) string {
	for _, n := range snapshot.Notices {
		if n.Kind == model.NoticeUnguarded {
			which, _, _ := strings.Cut(n.Message, ",")
			return which
		}
	}
	return ""
}

// contractStatus is the most pressing thing about env's contract, or "".
func contractStatus(env screen.Env, width int) string {
	t, c, key := env.Theme, env.Contract, env.Keys.Key
	withNudge := func(text, short string) string {
		return format.Fitting(width, text+": "+key(keys.Nudge)+" copies a message", text, short)
	}
	awaited := c.Awaited()
	agentsTurn := !c.Earlier && awaited != model.Nobody
	switch shuts := slices.IndexFunc(c.Notices, func(n model.Notice) bool { return n.ShutsGate }); {
	case shuts >= 0:
		return t.Bad.Paint(cells.Cut("Gate closed: "+sanitize.Line(c.Notices[shuts].String()), width, t.Sign.More))
	case c.State == model.StateEscalated:
		return t.Bad.Paint(cells.Cut("Escalated: "+sanitize.Line(c.Escalation), width, t.Sign.More))
	case len(c.AsksPerson) > 0:
		question := "A question on " + sanitize.Line(c.AsksPerson[0])
		return t.Accent.Paint(format.Fitting(width, question+": "+key(keys.Comment)+" there answers it", question,
			"A question"))
	case c.Amending:
		choices := key(keys.Approve) + " approves, " + key(keys.Resume) + " hands"
		long := "You amended the terms: " + choices + " them to the evaluator"
		return t.Accent.Paint(format.Fitting(width, long, "Amended: "+choices+" over"))
	case c.Approval == model.ApprovalLapsed:
		long := fmt.Sprintf("Approval lapsed: the terms changed since round %d", c.Signed.Round)
		return t.Warn.Paint(format.Fitting(width, long, "Approval lapsed"))
	case undelivered(c):
		return t.Warn.Paint(withNudge("Recorded but not delivered", "Not delivered"))
	case agentsTurn && !slices.Contains(env.Snapshot.Listening, awaited):
		return t.Faint.Paint(withNudge("The "+string(awaited)+notListening, ""))
	}
	return ""
}

// undelivered reports whether an agent has yet to hear of the person's last word.
// Of finished work, nobody needs to.
func undelivered(c *model.Contract) bool {
	return c != nil && c.Undelivered && c.Turn != model.Human && c.Turn != model.Nobody
}
