package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"parley/contract"
	"parley/contract/english"
	"parley/model"
)

func (s story) rounds() {
	s.out.heading(2, "How the terms changed")
	for i := range s.c.Rounds {
		round := &s.c.Rounds[i]
		var items []line
		switch {
		case round.Proposal == nil:
			items = append(items, say(faint, "No proposal was seen."))
		case i == 0:
			items = append(items, say(plain, fmt.Sprintf("First proposed, with %s.", english.Count(len(round.Proposal.Part.Criteria), "criterion"))))
		default:
			items = append(changedCriteria(round.Rows), s.changedSections(round.Number)...)
		}
		title := fmt.Sprintf("Round %d", round.Number)
		if round.Amended {
			title += ", amended by the person"
		}
		s.section(title, slices.Concat(items, remarks(round), review(round)))
	}
}

func remarks(round *model.Round) []line {
	var items []line
	for _, remark := range round.Remarks {
		label := say(faint, "the generator added:")
		if remark.Unsigned {
			label = say(warn, "the generator added, after the approval:")
		}
		items = append(items, spaced(label, prose(plain, strings.Join(strings.Fields(model.Prose(remark.Part)), " "))))
	}
	return items
}

func changedCriteria(rows []model.Row) []line {
	var items []line
	for _, row := range rows {
		k := row.Criterion
		if k == nil || row.Change == model.ChangeSame {
			continue
		}
		var text line
		switch row.Change {
		case model.ChangeAdded:
			text = say(added, k.Text)
		case model.ChangeRemoved:
			text = say(removed, k.Text)
		default:
			text = wordChanges(row.Before.Text, k.Text)
			if before, after := particulars(row.Before), particulars(k); before != after {
				text = stacked(text, wordChanges(before, after))
			}
		}
		items = append(items, spaced(say(strong, k.ID), say(faint, string(row.Change)+":"), text))
	}
	return items
}

func particulars(k *contract.Criterion) string {
	return strings.TrimSpace(k.Check + " " + strings.Join(k.Details, "; "))
}

func wordChanges(before, after string) line {
	var l line
	for _, run := range contract.WordChanges(before, after) {
		t := plain
		if run.Added {
			t = added
		} else if run.Removed {
			t = removed
		}
		if t == plain {
			l = append(l, prose(t, run.Text)...)
		} else {
			l = append(l, say(t, run.Text)...)
		}
	}
	return l
}

func (s story) changedSections(number int) []line {
	flat := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	var items []line
	for _, section := range s.c.CompareSections(number-1, number) {
		before, after := flat(section.Before), flat(section.Text)
		switch section.Change {
		case model.ChangeSame:
			continue
		case model.ChangeRemoved:
			before, after = after, ""
		default:
		}
		items = append(items, spaced(say(strong, cmp.Or(section.Heading, "Other terms")), say(faint, string(section.Change)+":"), wordChanges(before, after)))
	}
	return items
}

// review is the standing review's verdict with its blocking points.
func review(round *model.Round) []line {
	if len(round.Reviews) == 0 {
		return nil
	}
	verdict := map[contract.Verdict]line{
		contract.VerdictAccept: say(good, "✓ the evaluator accepts"),
		contract.VerdictRevise: say(bad, "✗ the evaluator asks for changes"),
		"":                     say(warn, "the evaluator's verdict is unclear"),
	}[round.Verdict]
	for _, point := range round.Reviews[len(round.Reviews)-1].Part.Criteria {
		if point.Mark == contract.MarkObject || point.Mark == contract.MarkNew {
			label := point.ID
			if point.Mark == contract.MarkNew {
				label = "New"
			}
			verdict = stacked(verdict, spaced(say(strong, label), prose(plain, cmp.Or(point.Note, point.Text))))
		}
	}
	return []line{verdict}
}
