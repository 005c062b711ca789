package model

import (
	"slices"

	"parley/contract"
)

// withChanges marks rows against an earlier round, if there is one, and puts
// each removed criterion back after the one that it used to follow.
func withChanges(rows []Row, before *round) []Row {
	for i := range rows {
		rows[i].Change = ChangeSame
		rows[i].Before = nil
	}
	if before == nil || before.proposal == nil {
		return rows
	}
	at, kept := indexOf(before.threads), make([]bool, len(before.threads))
	for i := range rows {
		row := &rows[i]
		switch j, was := at[row.Thread]; {
		case row.Criterion == nil:
		case !was:
			row.Change = ChangeAdded
		default:
			kept[j] = true
			if !sameWording(&before.criteria[j], row.Criterion) {
				row.rewordedFrom(&before.criteria[j])
			}
		}
	}
	merged := markMergesAndSplits(rows, before, at)
	if !slices.Contains(kept, false) {
		return rows
	}
	all := make([]Row, 0, len(rows)+1)
	addRemovedFrom := func(j int) {
		for ; j < len(kept) && !kept[j]; j++ {
			if !merged[j] {
				all = append(all, Row{Thread: before.threads[j], Criterion: &before.criteria[j], Change: ChangeRemoved})
			}
		}
	}
	addRemovedFrom(0)
	for _, row := range rows {
		all = append(all, row)
		if j, was := at[row.Thread]; was {
			addRemovedFrom(j + 1)
		}
	}
	return all
}

func (row *Row) rewordedFrom(before *contract.Criterion) {
	row.Change = ChangeReworded
	row.Before = before
}

// markMergesAndSplits shows a criterion that took in another as a rewording of
// both, and one that was split off as a rewording of its source. It returns the
// positions of the earlier criteria that were taken in.
func markMergesAndSplits(rows []Row, before *round, at map[Thread]int) map[int]bool {
	if !slices.ContainsFunc(rows, func(row Row) bool { return row.Change == ChangeReworded }) {
		return nil
	}
	// The rows with a criterion come first.
	var criteria []contract.Criterion
	var origin []int
	for _, row := range rows {
		if row.Criterion == nil {
			break
		}
		j, was := at[row.Thread]
		if !was {
			j = -1
		}
		criteria = append(criteria, *row.Criterion)
		origin = append(origin, j)
	}
	into, from := contract.MergesAndSplits(before.criteria, criteria, origin)
	for i, j := range from {
		if j >= 0 {
			rows[i].rewordedFrom(&before.criteria[j])
		}
	}
	merged := map[int]bool{}
	for j, i := range into {
		if i >= 0 && rows[i].Before != nil {
			merged[j] = true
			rows[i].Before = joinWordings(rows[i].Before, &before.criteria[j])
		}
	}
	return merged
}

// joinWordings returns one criterion that says all that two did.
func joinWordings(host, guest *contract.Criterion) *contract.Criterion {
	both := *host
	both.Text += "; " + guest.Text
	both.Details = slices.Concat(host.Details, guest.Details)
	if host.Check == "" {
		both.Check = guest.Check
	} else if guest.Check != "" && guest.Check != host.Check {
		both.Check += "\n" + guest.Check
	}
	return &both
}

func sameWording(a, b *contract.Criterion) bool {
	sameNotes := a.Note == b.Note && slices.Equal(a.Details, b.Details)
	sameTest := a.Check == b.Check && sameThreshold(a, b)
	return a.Text == b.Text && sameNotes && sameTest
}

func sameThreshold(a, b *contract.Criterion) bool {
	if a.Threshold == nil || b.Threshold == nil {
		return a.Threshold == b.Threshold
	}
	return *a.Threshold == *b.Threshold
}
