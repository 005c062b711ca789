package model

import (
	"fmt"
	"strings"

	"parley/contract"
)

// A grade speaks of the code that was on disk when its content was first seen.
// Saving, formatting or restoring the file says nothing new about the work.

// content fingerprints what a handoff or grade says, however it is laid out.
type content struct {
	// judgement covers what it says of the whole and of each criterion; prose covers the rest.
	judgement, prose string
}

func contentOf(p *contract.Part) content {
	judgement := []string{string(p.Verdict), fmt.Sprint(p.Round)}
	for _, row := range p.Criteria {
		words := letters(row.ID + row.Text + row.Note + row.Check + strings.Join(row.Details, ""))
		judgement = append(judgement, string(row.Mark), words)
		if row.Score != nil {
			judgement = append(judgement, fmt.Sprint(*row.Score))
		}
	}
	for _, score := range p.Scores {
		judgement = append(judgement, score.Value)
	}
	var prose []string
	if p.Handoff != nil {
		prose = handoffWords(p.Handoff)
	}
	for _, section := range p.Sections {
		prose = append(prose, section.Text)
	}
	return content{digest(judgement...), digest(letters(strings.Join(prose, "")))}
}

// firstWithContent returns the earliest reply with x's content, or else x. The same
// words are new if the file's name has a new number.
func firstWithContent(x *reply, earlier []*reply) *reply {
	for _, first := range earlier {
		if first.content == x.content && addedNumber(first.Path, x.Path) == 0 {
			return first.origin
		}
	}
	return x
}

// newlyJudged returns the criteria on which a grade has a row that its file did
// not hold already.
func (x *reply) newlyJudged() map[Thread]bool {
	anew := map[Thread]bool{}
	for i, threads := range x.Threads {
		for _, thread := range threads {
			anew[thread] = anew[thread] || x.Part.Criteria[i].Span.Start >= x.kept
		}
	}
	return anew
}
