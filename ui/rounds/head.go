package rounds

import (
	"fmt"
	"strings"

	"parley/contract"
	"parley/contract/english"
	"parley/model"
	"parley/ui/cells"
	"parley/ui/format"
)

// drawHead draws the timeline with the round's figures, and the columns' titles.
func (s *Screen) drawHead(criteria, changed int) []string {
	t, width := s.env.Theme, s.env.Width-1
	count, changes := english.Count(criteria, "criterion"), ""
	if base := s.base(); base > 0 {
		changes = fmt.Sprintf("%d changed", changed)
		if base != s.round().Number-1 {
			changes += fmt.Sprintf(" since R%d", base)
		}
	}
	count, changes = t.Faint.Paint(count), t.Faint.Paint(changes)
	if s.folded {
		count = t.Accent.Paint("focused")
	}
	steps := s.steps()
	room := width - cells.Width(format.Strip(t, steps, s.round().Number-1, width)) - 2
	figures := format.Fitting(room, format.Join(t, count, changes), format.Fitting(width/2, changes, ""))
	timeline := format.Strip(t, steps, s.round().Number-1, width-cells.Width(figures)-1)
	return []string{cells.Spread(timeline, figures, width, ""), s.columns.Titles(t, s.proposalTitle(), s.reviewTitle())}
}

// steps are the rounds, each with its open objections, and what follows them.
func (s *Screen) steps() []string {
	t, c := s.env.Theme, s.env.Contract
	var steps []string
	for i := range c.Rounds {
		round := &c.Rounds[i]
		style, sign := t.Verdict(round.Verdict)
		if round.Objections > 0 {
			sign += fmt.Sprint(round.Objections)
		}
		label := fmt.Sprintf("R%d %s", round.Number, style.Paint(sign))
		if round.Amended && len(round.Reviews) == 0 {
			label = fmt.Sprintf("R%d %s", round.Number, t.Accent.Paint("you"))
		}
		steps = append(steps, format.Step(t, label, round == s.round()))
	}
	signoff, build, grade := t.Faint.Paint("sign-off"), t.Faint.Paint("build"), t.Faint.Paint("grade")
	switch c.Approval {
	case model.ApprovalCurrent:
		signoff = "sign-off " + t.Good.Paint(t.Sign.Pass)
	case model.ApprovalLapsed:
		signoff = "sign-off " + t.Warn.Paint("lapsed")
	case model.ApprovalNone:
	}
	if a := c.OpenAttempt(); a != nil {
		build = fmt.Sprintf("build %d", a.Number)
		grade = strings.TrimSpace("grade " + format.Tally(t, c.Pass, c.Fail))
	}
	return append(steps, format.Step(t, signoff, false), format.Step(t, build, false), format.Step(t, grade, false))
}

func (s *Screen) proposalTitle() string {
	t, round := s.env.Theme, s.round()
	if round.Proposal == nil {
		return t.Warn.Paint("No proposal seen")
	}
	which := t.Faint.Paint(fmt.Sprintf("round %d", round.Number))
	if round.Number < s.latest() {
		which = t.Warn.Paint(fmt.Sprintf("round %d of %d", round.Number, s.latest()))
	}
	if round.Amended {
		which += t.Faint.Paint(", amended by you")
	}
	return format.Join(t, t.Strong.Paint("Proposal"), which)
}

func (s *Screen) reviewTitle() string {
	t, round := s.env.Theme, s.round()
	verdict := t.Warn.Paint("no clear verdict")
	switch {
	case len(round.Reviews) == 0:
		verdict = t.Faint.Paint("none yet")
	case round.Verdict == contract.VerdictAccept:
		verdict = t.Good.Paint("accepts")
	case round.Objections > 0:
		verdict = t.Bad.Paint(english.Count(round.Objections, "objection"))
	case round.Verdict == contract.VerdictRevise:
		verdict = t.Bad.Paint("asks for changes")
	}
	if !s.columns.Split && round.Number < s.latest() && s.env.Width < 60 {
		return format.Join(t, t.Warn.Paint(fmt.Sprintf("Round %d of %d", round.Number, s.latest())), verdict)
	}
	return format.Join(t, t.Strong.Paint("Review"), verdict)
}
