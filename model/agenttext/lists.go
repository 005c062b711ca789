package agenttext

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"parley/contract"
	"parley/model"
)

func criteria(c *model.Contract) []string {
	var items []string
	for _, row := range c.Latest().Rows {
		if row.Criterion == nil || row.Change == model.ChangeRemoved {
			continue
		}
		item := cite(row.Criterion.ID, row.Criterion.Text)
		if len(c.Rounds) > 1 && row.Change != model.ChangeSame {
			item += " [" + string(row.Change) + "]"
		}
		items = append(items, detail(item, "check", row.Criterion.Check))
	}
	return items
}

func scope(c *model.Contract) []string {
	var items []string
	if len(c.Scope.Owned) > 0 {
		items = append(items, "owned: "+strings.Join(c.Scope.Owned, ", "))
	}
	if len(c.Scope.Forbidden) > 0 {
		items = append(items, "forbidden: "+strings.Join(c.Scope.Forbidden, ", "))
	}
	return items
}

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

// lastRuling is the person's latest decision on the contract as a whole.
func lastRuling(c *model.Contract) *model.Decided {
	for i, d := range slices.Backward(c.Decisions) {
		switch d.Kind {
		case model.DecideAmend, model.DecideMark, model.DecideComment, model.DecideWaive, model.DecideUndo:
		default:
			return &c.Decisions[i]
		}
	}
	return nil
}

// standing is the last ruling, after the approval if that carried a note.
func standing(c *model.Contract) []string {
	last := lastRuling(c)
	if last == nil {
		return nil
	}
	var items []string
	noted := c.Signed != nil && c.Signed.Kind == model.DecideApprove && c.Signed.Note != ""
	if noted && c.Signed.ID != last.ID {
		items = append(items, ruling(c, c.Signed))
	}
	return append(items, ruling(c, last))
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

func amendments(c *model.Contract) []string {
	var items []string
	for _, d := range c.Decisions {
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

func comments(c *model.Contract) []string {
	var items []string
	for _, d := range c.Decisions {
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
