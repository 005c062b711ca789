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

// figures count a round's criteria, those of them that changed, those that it
// dropped, and the changes to other text.
type figures struct{ criteria, changed, dropped, otherEdits int }

func count(rows []model.Row, sections []model.SectionChange) (f figures) {
	for i := range rows {
		if rows[i].Change == model.ChangeRemoved {
			f.dropped++
			continue
		}
		f.criteria++
		if format.Changed(rows[i].Change) {
			f.changed++
		}
	}
	for i := range sections {
		if format.Changed(sections[i].Change) {
			f.otherEdits++
		}
	}
	return f
}

// drawHead draws the timeline with the round's figures, and the columns' titles.
func (s *Screen) drawHead(f figures) []string {
	t, width, at := s.env.Theme, s.env.Width-1, s.round().Number-1
	criteria, changed, other := t.Faint.Paint(english.Count(f.criteria, "criterion")), "", ""
	if base := s.base(); base > 0 {
		changed = fmt.Sprintf("%d changed", f.changed)
		if f.dropped > 0 {
			changed += fmt.Sprintf(", %d dropped", f.dropped)
		}
		if base != at {
			changed += fmt.Sprintf(" since R%d", base)
		}
		changed = t.Faint.Paint(changed)
	}
	if f.otherEdits > 0 {
		other = t.Faint.Paint(english.Count(f.otherEdits, "other edit"))
	}
	if s.focused {
		criteria = t.Accent.Paint("focused")
	}
	steps := s.steps()
	// The figures may push the steps after the rounds aside, up to half of the line.
	room := max(width-cells.Width(format.Strip(t, steps, at, width))-2, width/2+2)
	said := format.Fitting(room, format.Join(t, criteria, changed, other), format.Join(t, changed, other), changed, "")
	timeline := format.Strip(t, steps, at, width-cells.Width(said)-1)
	return []string{cells.Spread(timeline, said, width, ""), s.columns.Titles(t, s.proposalTitle(), s.reviewTitle())}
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
