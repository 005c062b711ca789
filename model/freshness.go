package model

import (
	"fmt"
	"slices"
	"strings"

	"parley/contract"
)

// A grade speaks of the code that was on disk when its content was first seen.
// Saving, formatting or restoring the file says nothing new about the work.

// firstToSay returns the earliest reply with the same words as x, however they
// are laid out, or else x.
func firstToSay(x *reply, heard []*reply) *reply {
	for _, earlier := range heard {
		if earlier.origin != nil && sameJudgement(earlier.Part, x.Part) && sameProse(earlier.Part, x.Part) {
			if addedNumber(earlier.Path, x.Path) == 0 {
				return earlier.origin
			}
		}
	}
	return x
}

// sameJudgement reports whether two replies say the same of the whole, and of each criterion.
func sameJudgement(a, b *contract.Part) bool {
	sameRow := func(a, b contract.Criterion) bool { return a.Mark == b.Mark && rowLetters(&a) == rowLetters(&b) }
	sameScore := func(a, b contract.Score) bool { return a.Value == b.Value }
	if a.Verdict != b.Verdict || a.Round != b.Round {
		return false
	}
	return slices.EqualFunc(a.Criteria, b.Criteria, sameRow) && slices.EqualFunc(a.Scores, b.Scores, sameScore)
}

func sameProse(a, b *contract.Part) bool {
	if a.Handoff != nil && b.Handoff != nil && !slices.Equal(handoffWords(a.Handoff), handoffWords(b.Handoff)) {
		return false
	}
	return letters(Prose(a)) == letters(Prose(b))
}

func rowLetters(row *contract.Criterion) string {
	score := ""
	if row.Score != nil {
		score = fmt.Sprint(*row.Score)
	}
	return letters(row.ID + row.Text + row.Note + row.Check + score + strings.Join(row.Details, ""))
}

// judgesAnew returns the criteria on which a grade has a row that its file did
// not hold already.
func (x *reply) judgesAnew() map[Thread]bool {
	anew := map[Thread]bool{}
	for i, threads := range x.Threads {
		for _, thread := range threads {
			anew[thread] = anew[thread] || x.Part.Criteria[i].Span.Start >= x.kept
		}
	}
	return anew
}
