package agenttext

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"parley/contract"
	"parley/contract/english"
	"parley/model"
)

func marks(c *model.Contract) []string {
	var items []string
	for _, result := range c.Results() {
		if result.Human != nil && !result.Stale && result.Criterion != nil {
			item := strings.ToUpper(string(result.Human.Mark)) + " " + cite(result.Criterion.ID, result.Criterion.Text)
			items = append(items, detail(item, "note", result.Human.Note))
		}
	}
	return items
}

func newMarks(decisions []model.Decided) []string {
	var items []string
	for _, d := range decisions {
		// Failures are listed with the evaluator's.
		if d.Kind == model.DecideMark && d.Mark == contract.MarkPass {
			items = append(items, detail("PASS "+cite(d.Criterion.ID, d.Criterion.Text), "note", d.Note))
		}
	}
	return items
}

// isRuling reports whether a decision is on the contract as a whole.
func isRuling(d *model.Decided) bool {
	switch d.Kind {
	case model.DecideAmend, model.DecideMark, model.DecideComment, model.DecideWaive, model.DecideUndo,
		model.DecideCarry:
		return false
	default:
		return true
	}
}

func lastRuling(c *model.Contract) *model.Decided {
	for i := range slices.Backward(c.Decisions) {
		if isRuling(&c.Decisions[i]) {
			return &c.Decisions[i]
		}
	}
	return nil
}

// stillMatters reports whether a listener who has heard nothing yet needs a decision.
func stillMatters(c *model.Contract, d *model.Decided) bool {
	switch {
	case isRuling(d):
		notedApproval := c.Signed != nil && c.Signed.ID == d.ID && d.Note != ""
		return notedApproval || lastRuling(c).ID == d.ID
	case d.Kind == model.DecideMark:
		return d.Attempt == len(c.Attempts)
	case d.Kind == model.DecideUndo:
		return len(d.Delivered) == 0
	}
	return true
}

// standing is the last ruling, after the approval if that carried a note.
func standing(c *model.Contract) []string {
	var items []string
	for i := range c.Decisions {
		if d := &c.Decisions[i]; isRuling(d) && stillMatters(c, d) {
			items = append(items, ruling(c, d))
		}
	}
	return items
}

func ruling(c *model.Contract, d *model.Decided) string {
	// The note gets lines of its own, in full, which a description may not give it.
	bare := d.Decision
	bare.Note = ""
	item := fmt.Sprintf("%s (round %d, %s)", bare.Describe(), d.Round, d.Time.UTC().Format("2006-01-02 15:04 UTC"))
	if d.Kind == model.DecideApprove && c.Approval != model.ApprovalCurrent {
		item += "; this no longer holds"
	}
	return detail(item, "note", d.Note)
}

func amendments(decisions []model.Decided) []string {
	var items []string
	for _, d := range decisions {
		if d.Kind != model.DecideAmend {
			continue
		}
		id := ""
		if d.Criterion != nil {
			id = d.Criterion.ID
		}
		var item string
		switch d.Amendment.Op {
		case contract.EditAdd:
			item = "added: " + d.Amendment.After
		case contract.EditStrike:
			item = "struck: " + cite(id, d.Amendment.Before)
		case contract.EditReword:
			item = detail("reworded: "+cite(id, d.Amendment.After), "was", d.Amendment.Before)
			if d.Amendment.After == d.Amendment.Before {
				item = "amended: " + cite(id, d.Amendment.After)
			}
		}
		if check := d.Amendment.Check; check != nil {
			item = detail(item, "check now", cmp.Or(*check, "none"))
		}
		items = append(items, detail(item, "reason", d.Note))
	}
	return items
}

func comments(decisions []model.Decided) []string {
	var items []string
	for _, d := range decisions {
		switch {
		case d.Kind != model.DecideComment:
		case d.Criterion == nil:
			items = append(items, d.Note)
		default:
			items = append(items, "on "+cmp.Or(d.Criterion.ID, `"`+d.Criterion.Text+`"`)+": "+d.Note)
		}
	}
	return items
}

func message(m *model.Message, listener model.Party) string {
	called := func(party model.Party) string {
		switch party {
		case listener:
			return "you"
		case model.Human:
			return "the person"
		default:
			return "the " + string(party)
		}
	}
	verb := " told "
	if m.Question {
		verb = " asked "
	} else if m.Answer {
		verb = " answered "
	}
	return "on " + m.About() + ", " + called(m.From) + verb + called(m.To) + ": " + m.Text
}

// notes are the other agent's.
func notes(c *model.Contract, agent model.Party) []string {
	var items []string
	for _, n := range c.Notes {
		if n.From != agent {
			items = append(items, english.Clip(n.Text, longestSection)+" (the "+string(n.From)+")")
		}
	}
	return capped(items, "`parley show "+name(c)+"`")
}

func carried(all []model.Carried) []string {
	var items []string
	for _, item := range all {
		items = append(items, item.Text+" (from "+item.From+")")
	}
	return items
}

// notices are those that an agent can do something about.
func notices(c *model.Contract) []string {
	var items []string
	for _, n := range c.Notices {
		switch n.Kind {
		case model.NoticeLapsed, model.NoticeConflict, model.NoticeCrossed, model.NoticeOverwritten,
			model.NoticeUnclear, model.NoticeMissing, model.NoticeAfterClose:
			items = append(items, n.String())
		default:
		}
	}
	return capped(items, "`parley status "+name(c)+"`")
}
