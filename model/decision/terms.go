package decision

import (
	"slices"

	"parley/model"
)

// Terms is how the terms that are being decided on came to be.
type Terms struct {
	// From is the round that changes are measured from, or 0. Signed is set if
	// that is the round which the person approved.
	From   int
	Signed bool
	// Rows and Sections are the latest terms, compared with that round.
	Rows     []model.Row
	Sections []model.SectionChange
	// Dropped are the criteria that left before that round, and have not come back.
	Dropped []model.Row
	// OnlyNotes is set when the criteria are as signed, so that the summary
	// need show only what changed around them.
	OnlyNotes bool
}

// OnlyNotesDiffer is what the TUI and the commands say beside the notes.
const OnlyNotesDiffer = "The criteria, their checks and the scope are as you approved them. " +
	"Only this text differs, and a new approval covers it too."

func termsOf(c *model.Contract) *Terms {
	latest := c.Latest()
	t := &Terms{From: latest.Number - 1, OnlyNotes: c.Lapse == model.LapseNotes}
	switch {
	case c.Approval == model.ApprovalLapsed:
		t.From = c.Signed.Round
		t.Signed = true
	case latest.Amended && t.From > 1:
		t.From-- // The person's own edit must not hide the generator's last one.
	}
	t.Rows = c.Compare(t.From, latest.Number)
	t.Sections = c.CompareSections(t.From, latest.Number)
	t.Dropped = dropped(c, t)
	return t
}

// dropped lists the criteria that no row shows any more. Those that left before
// a standing approval were shown then.
func dropped(c *model.Contract, t *Terms) []model.Row {
	listed := map[model.Thread]bool{}
	for _, row := range t.Rows {
		listed[row.Thread] = true
	}
	rounds := c.Rounds
	if t.Signed {
		rounds = rounds[t.From:]
	}
	var rows []model.Row
	for _, round := range slices.Backward(rounds) {
		for _, row := range round.Rows {
			if row.Change == model.ChangeRemoved && !listed[row.Thread] {
				listed[row.Thread] = true
				rows = append(rows, row)
			}
		}
	}
	return rows
}
