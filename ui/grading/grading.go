// Package grading is the screen that shows one attempt: for each criterion the
// generator's claim, the evaluator's finding, the check's result and the
// person's mark, kept apart. It makes no decision.
package grading

import (
	"fmt"
	"slices"

	"parley/contract"
	"parley/contract/lint"
	"parley/model"
	"parley/model/check"
	"parley/ui/cells"
	"parley/ui/checks"
	"parley/ui/format"
	"parley/ui/keys"
	"parley/ui/screen"
	"parley/ui/sheet"
)

// headLines is the strip of attempts and the columns' titles.
const headLines = 2

// Screen is the Grading screen.
type Screen struct {
	sheet.Sheet
	env    screen.Env
	checks *checks.Service
	// pinned is the attempt that the person stepped back to, or 0 for the present.
	pinned int
	// focused hides the rows that need no look.
	focused bool
	// arriving is set while the cursor is where it landed, and git has yet to answer.
	arriving bool
	landedOn int
	head     []string

	// findings are the contract's and the report's, which is nil until git has answered.
	report   *check.Report
	findings map[model.Thread][]lint.Finding
}

// New returns the screen for one contract.
func New(service *checks.Service) *Screen { return &Screen{checks: service} }

// Show lays out the attempt.
func (s *Screen) Show(env screen.Env) {
	first := s.env.Contract == nil
	s.arriving = s.arriving && s.Cursor() == s.landedOn
	if report := s.checks.Report(env.Contract.Key); env.Contract != s.env.Contract || report != s.report {
		s.report = report
		s.findings = gradeFindings(env.Contract, report)
	}
	s.env = env
	s.checks.Load(env)
	s.layOut()
	if first {
		s.Start()
	}
	// Git answers after the person has arrived, and may have something worse.
	if s.arriving && s.report != nil {
		s.AttendFirst()
	}
}

// AttendFirst goes to the most urgent row, and again once git has answered, unless the cursor has moved.
func (s *Screen) AttendFirst() {
	s.arriving = s.report == nil
	s.Sheet.AttendFirst()
	s.landedOn = s.Cursor()
}

// present is the number of the open attempt, or of the one to come.
func (s *Screen) present() int {
	if c := s.env.Contract; c.OpenAttempt() == nil {
		return len(c.Attempts) + 1
	}
	return len(s.env.Contract.Attempts)
}

func (s *Screen) shown() int {
	if s.pinned > 0 && s.pinned < s.present() {
		return s.pinned
	}
	return s.present()
}

// attempt is the one on screen, or nil while it is still to come.
func (s *Screen) attempt() *model.Attempt {
	if builds := s.env.Contract.Attempts; s.shown() <= len(builds) {
		return &builds[s.shown()-1]
	}
	return nil
}

// Act moves the cursor, steps through the attempts, folds, and runs a criterion's command.
func (s *Screen) Act(action keys.Action) bool {
	switch action {
	case keys.Earlier:
		if s.shown() == 1 {
			s.env.Host.Refuse("this is the first attempt")
			return true
		}
		s.pinned = s.shown() - 1
	case keys.Later:
		if s.shown() == s.present() {
			s.env.Host.Refuse("this is the latest attempt")
			return true
		}
		s.pinned = (s.shown() + 1) % s.present()
	case keys.Verify:
		c := s.Focus().Criterion
		if c == nil || c.Command == "" {
			return false
		}
		s.checks.VerifyOne(s.env, c.Command)
	case keys.Fold:
		s.focused = !s.focused
	default:
		return s.Sheet.Act(action)
	}
	s.layOut()
	return true
}

// Click selects a row.
func (s *Screen) Click(_, y int) { s.List.Click(y - headLines) }

// View draws the attempts and the rows in view.
func (s *Screen) View() []string {
	return append(s.head[:headLines:headLines], s.List.View(s.env.Theme)...)
}

// Hints are the keys that matter on this attempt.
func (s *Screen) Hints() []keys.Action {
	hints := screen.ResumeHint(s.env.Contract)
	hints = append(hints, keys.Pass, keys.Fail, keys.Accept, keys.Return, keys.Waive, keys.Verify, keys.Next, keys.Open)
	if s.present() > 1 {
		hints = append(hints, keys.Earlier, keys.Later)
	}
	return append(hints, keys.Document, keys.Fold)
}

func (s *Screen) drawHead(results []model.Result, columns cells.Columns) []string {
	t, c, width := s.env.Theme, s.env.Contract, s.env.Width-1
	var steps []string
	for i := range s.present() {
		sign := t.Faint.Paint(t.Sign.Open)
		if i < len(c.Attempts) && c.Attempts[i].Outcome == model.StatePassed {
			sign = t.Good.Paint(t.Sign.Pass)
		} else if i < len(c.Attempts) && c.Attempts[i].Outcome == model.StateFailed {
			sign = t.Bad.Paint(t.Sign.Fail)
		}
		steps = append(steps, format.Step(t, fmt.Sprintf("attempt %d %s", i+1, sign), i+1 == s.shown()))
	}
	figures := s.figures(results, width/2)
	left, right := t.Strong.Paint("Criteria"), s.gradeTitle()
	if s.focused {
		left = format.Join(t, left, t.Accent.Paint("focused"))
	}
	strip := format.Strip(t, steps, s.shown()-1, width-cells.Width(figures)-1)
	return []string{cells.Spread(strip, figures, width, ""), columns.Titles(t, left, right)}
}

// figures counts the marks that count.
func (s *Screen) figures(results []model.Result, width int) string {
	t := s.env.Theme
	var pass, fail, open int
	for i := range results {
		switch {
		case results[i].Criterion == nil:
		case results[i].Mark == contract.MarkPass:
			pass++
		case format.Failing(results[i].Mark):
			fail++
		default:
			open++
		}
	}
	rest := ""
	if open > 0 {
		rest = t.Faint.Paint(fmt.Sprintf("%d open", open))
	}
	figures := format.Join(t, format.Tally(t, pass, fail), rest)
	if figures == "" {
		return ""
	}
	return format.Fitting(width, cells.Bar(t, t.Good, pass, pass+fail+open, 12)+" "+figures, figures)
}

func (s *Screen) gradeTitle() string {
	t, a := s.env.Theme, s.attempt()
	verdict, ended := t.Faint.Paint("no overall verdict"), ""
	switch {
	case a == nil:
		verdict = t.Faint.Paint("nothing delivered yet")
	case len(a.Grades) == 0:
		verdict = format.Join(t, t.Faint.Paint("none yet"), t.Faint.Paint(claimed(a.Results)))
	case a.Stated == model.GradeUnclear:
		verdict = t.Warn.Paint("no clear verdict")
	case a.Stated == model.GradePass && a.Verdict == contract.VerdictFail:
		verdict = t.Warn.Paint("PASS above a failed row")
	case a.Stated == model.GradePass && slices.ContainsFunc(a.Results, isPartial):
		verdict = t.Warn.Paint("PASS above a partial row")
	case a.Verdict != "":
		verdict = format.Mark(t, contract.Mark(a.Verdict))
	}
	if a != nil && a.Ended != nil {
		ended = t.Accent.Paint(string(a.Ended.Kind) + "ed by you")
	}
	return format.Join(t, t.Strong.Paint("Grade"), verdict, ended)
}

func isPartial(r model.Result) bool { return r.Grade != nil && r.Grade.Mark == contract.MarkPartial }

// claimed counts the criteria that the generator says are done, or is empty.
func claimed(results []model.Result) string {
	done := 0
	for i := range results {
		if r := &results[i]; r.Criterion != nil && r.Claim != nil && r.Claim.Mark == contract.MarkClaimed {
			done++
		}
	}
	if done == 0 {
		return ""
	}
	return fmt.Sprintf("%d claimed done", done)
}
