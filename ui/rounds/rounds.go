// Package rounds is the screen that shows one round: each criterion beside what
// the review says of it, with the words that changed. It makes no decision.
package rounds

import (
	"fmt"
	"slices"

	"parley/model"
	"parley/ui/cells"
	"parley/ui/dialog"
	"parley/ui/format"
	"parley/ui/keys"
	"parley/ui/screen"
	"parley/ui/sheet"
	"parley/ui/uistate"
)

// headLines is the timeline and the columns' titles.
const headLines = 2

// previous stands for whichever round comes before the one on screen.
const previous = -1

// Screen is the Rounds screen.
type Screen struct {
	sheet.Sheet
	env    screen.Env
	memory *uistate.Memory
	// pinned is the round that the person stepped back to, or 0 to follow the latest.
	pinned int
	// against is the round that they chose to compare with, or 0 for the usual one.
	against int
	// lastSeen is the latest round that they had seen before this visit.
	lastSeen int
	// focused hides the rows that need no look.
	focused bool

	notes   notes
	columns cells.Columns
	head    []string
	// A review that is all prose flows down its side, and scrolls on its own.
	prose            cells.Pager
	flowing, inProse bool
}

// New returns the screen for one contract. It notes in memory which round was seen.
func New(memory *uistate.Memory) *Screen { return &Screen{memory: memory} }

// Show lays out the round.
func (s *Screen) Show(env screen.Env) {
	first := s.env.Contract == nil
	if first {
		s.lastSeen = s.memory.Seen(env.Contract.Key)
	}
	if env.Contract != s.env.Contract {
		s.memory.SetSeen(env.Contract.Key, env.Contract.Latest().Number)
		s.notes = notesOn(env.Contract)
	}
	s.env = env
	s.lay()
	if first {
		s.Start()
	}
}

func (s *Screen) latest() int { return len(s.env.Contract.Rounds) }

// round is the round on screen.
func (s *Screen) round() *model.Round {
	if s.pinned > 0 && s.pinned < s.latest() {
		return &s.env.Contract.Rounds[s.pinned-1]
	}
	return s.env.Contract.Latest()
}

// base is the number of the round that changes are measured from, or 0.
func (s *Screen) base() int {
	c, shown := s.env.Contract, s.round().Number
	switch {
	case s.against == previous:
	case s.against > 0 && s.against != shown && s.against <= s.latest():
		return s.against
	case c.Approval == model.ApprovalLapsed && shown == s.latest():
		return c.Signed.Round
	case s.round().Amended && shown > 2:
		return shown - 2 // The person's own edit must not hide the generator's last one.
	}
	return shown - 1
}

// chosenRound is the earlier round that the person stepped back to or compares with, or 0.
func (s *Screen) chosenRound() int {
	switch {
	case s.round().Number < s.latest():
		return s.round().Number
	case s.against != 0:
		return s.base()
	}
	return 0
}

// Act moves the cursor, steps through the rounds and folds.
func (s *Screen) Act(action keys.Action) bool {
	switch shown := s.round().Number; action {
	case keys.Earlier:
		if shown == 1 {
			s.env.Host.Refuse("this is the first round")
			return true
		}
		s.pinned = shown - 1
	case keys.Later:
		if shown == s.latest() {
			s.env.Host.Refuse("this is the latest round")
			return true
		}
		s.pinned = (shown + 1) % s.latest()
	case keys.Compare:
		s.env.Host.Open(s.compareMenu())
	case keys.Fold:
		s.focused = !s.focused
	case keys.Left, keys.Right:
		s.inProse = action == keys.Right
	default:
		return s.inProse && s.prose.Move(action) || s.Sheet.Act(action)
	}
	s.lay()
	return true
}

// compareMenu lists the rounds that the one on screen can be compared with.
func (s *Screen) compareMenu() *dialog.Menu {
	c, shown := s.env.Contract, s.round().Number
	var choices []dialog.Choice
	offer := func(label string, round int, lacking string) {
		choice := dialog.Choice{Label: label, Aside: fmt.Sprintf("R%d", round), Pick: func() {
			s.against = round
			if round == shown-1 {
				s.against = previous
			}
			s.lay()
		}}
		switch {
		case round < 1 || round > s.latest():
			choice.Aside = ""
			choice.Disabled = lacking
		case round == shown:
			choice.Disabled = "That is the round on screen."
		}
		choices = append(choices, choice)
	}
	approved := 0
	if c.Signed != nil {
		approved = c.Signed.Round
	}
	offer("The previous round", shown-1, "This is the first round.")
	offer("The approved round", approved, "No round is approved.")
	offer("The last round you saw", s.lastSeen, "This is your first visit.")
	for round := range s.latest() {
		offer(fmt.Sprintf("Round %d", round+1), round+1, "")
	}
	return dialog.NewMenu(fmt.Sprintf("Compare round %d with", shown), choices)
}

// Find searches the side that has the cursor, and then the other.
func (s *Screen) Find(query string, direction int) bool {
	if !s.inProse && s.Sheet.Find(query, direction) {
		return true
	}
	rowsLeft := s.inProse
	s.inProse = s.flowing && s.prose.Find(query, direction)
	return s.inProse || rowsLeft && s.Sheet.Find(query, direction)
}

// Click selects a row, or the review's side.
func (s *Screen) Click(x, y int) {
	s.inProse = x > s.columns.Left+2
	if !s.inProse || !s.flowing {
		s.List.Click(y - headLines)
	}
	s.lay()
}

// View draws the timeline and the rows in view.
func (s *Screen) View() []string {
	t, rows := s.env.Theme, s.List.View(s.env.Theme)
	if s.flowing {
		divider := t.Rule.Paint(t.Sign.Upright)
		if s.inProse {
			divider = t.Accent.Paint(t.Sign.Cursor)
		}
		rows = cells.Beside(rows, s.columns.Left+1, " "+divider+" ", s.prose.View())
	}
	return append([]string{s.head[0], s.titles()}, rows...)
}

// Hints are the keys that matter on this round.
func (s *Screen) Hints() []keys.Action {
	c := s.env.Contract
	decisions := []keys.Action{keys.Amend, keys.Return, keys.Waive}
	if c.OpenAttempt() != nil {
		decisions = []keys.Action{keys.Grading, keys.Amend, keys.Return, keys.Pass, keys.Fail, keys.Waive}
	}
	if item := s.Item(); item.Past != "" || item.Urgency >= sheet.Slipped {
		decisions = append([]keys.Action{keys.BringBack}, decisions...)
	}
	hints := slices.Concat([]keys.Action{keys.Approve}, screen.ResumeHint(c), decisions)
	if s.latest() > 1 {
		hints = append(hints, keys.Earlier, keys.Later)
	}
	if s.inProse {
		hints = append(hints, keys.Left)
	} else if s.flowing && s.prose.Position() != "" {
		hints = append(hints, keys.Right)
	}
	hints = append(hints, keys.Next, keys.Open, keys.Document)
	if s.latest() > 1 {
		hints = append(hints, keys.Compare)
	}
	return append(hints, keys.Fold, keys.ChooseList)
}

func (s *Screen) titles() string {
	t := s.env.Theme
	if s.flowing && s.prose.Position() != "" {
		return cells.Spread(s.head[1], t.Faint.Paint(s.prose.Position()), s.env.Width-1, "")
	}
	return s.head[1]
}

// review is the standing review of the round on screen, or nil.
func (s *Screen) review() *model.Reply {
	if reviews := s.round().Reviews; len(reviews) > 0 {
		return &reviews[len(reviews)-1]
	}
	return nil
}

func (s *Screen) hasRemarks() bool { return s.review() != nil && format.HasRemarks(s.review().Part) }
