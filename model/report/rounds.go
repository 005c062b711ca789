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
			criteria := english.Count(len(round.Proposal.Part.Criteria), "criterion")
			items = append(items, say(plain, "First proposed, with "+criteria+"."))
		default:
			items = append(changedCriteria(round.Rows), s.changedSections(round.Number)...)
		}
		title := fmt.Sprintf("Round %d", round.Number)
		if round.Amended {
			title += ", amended by the person"
		}
		s.section(title, slices.Concat(items, addenda(round), review(round)))
		s.reviewProse(round)
	}
}

func addenda(round *model.Round) []line {
	var items []line
	for _, addendum := range round.Addenda {
		label := say(faint, "the generator added:")
		if addendum.Unsigned {
			label = say(warn, "the generator added, after the approval:")
		}
		items = append(items, spaced(label, prose(plain, flat(model.Prose(addendum.Part)))))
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
		switch {
		case run.Added:
			l = append(l, say(added, run.Text)...)
		case run.Removed:
			l = append(l, say(removed, run.Text)...)
		default:
			l = append(l, prose(plain, run.Text)...)
		}
	}
	return l
}

func (s story) changedSections(number int) []line {
	var items []line
	for _, section := range s.c.CompareSections(number-1, number) {
		before, after := flat(section.Before), flat(section.Text)
		switch section.Change {
		case model.ChangeSame:
			continue
		case model.ChangeRemoved:
			before = after
			after = ""
		default:
		}
		heading := say(strong, cmp.Or(section.Heading, "Other terms"))
		items = append(items, spaced(heading, say(faint, string(section.Change)+":"), wordChanges(before, after)))
	}
	return items
}

// review is the standing review's verdict, with each point that says more than yes.
func review(round *model.Round) []line {
	if len(round.Reviews) == 0 {
		return nil
	}
	told := say(warn, "the evaluator's verdict is unclear")
	switch round.Verdict {
	case contract.VerdictAccept:
		told = say(good, "✓ the evaluator accepts")
	case contract.VerdictRevise:
		told = say(bad, "✗ the evaluator asks for changes")
	default:
	}
	for _, point := range round.Points {
		label := strings.Join(point.Names, ", ")
		if point.Item.Mark == contract.MarkNew {
			label = "New"
		}
		if point.Item.Mark != contract.MarkOK {
			told = stacked(told, spaced(say(strong, label), prose(plain, flat(point.Words))))
		}
	}
	return []line{told}
}

// reviewProse folds away what the standing review says of the whole.
func (s story) reviewProse(round *model.Round) {
	if len(round.Reviews) == 0 {
		return
	}
	var text []string
	for _, section := range round.Reviews[len(round.Reviews)-1].Part.Sections {
		if words := strings.TrimSpace(section.Heading + "\n" + section.Text); words != "" {
			text = append(text, words)
		}
	}
	if len(text) > 0 {
		s.out.folded(say(plain, "The review, on the whole"), strings.Join(text, "\n\n"))
	}
}

func flat(text string) string { return strings.Join(strings.Fields(text), " ") }
