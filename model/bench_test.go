package model_test

import (
	"fmt"
	"testing"

	"parley/model"
)

func BenchmarkDerive(b *testing.B) {
	for _, size := range []struct{ criteria, rounds, comments int }{
		{27, 3, 0}, {270, 3, 0}, {2700, 3, 0}, {27, 30, 0}, {27, 300, 0}, {27, 3, 1000}, {27, 3, 10000},
	} {
		b.Run(fmt.Sprintf("criteria=%d/rounds=%d/comments=%d", size.criteria, size.rounds, size.comments),
			func(b *testing.B) {
				s := newStory(b)
				criteria := make([]string, size.criteria)
				for i := range criteria {
					criteria[i] = fmt.Sprintf("Opening page p%d shows its own heading", i)
				}
				for round := range size.rounds {
					criteria[round%size.criteria] += fmt.Sprint(" ", round)
					s.play(write(proposalFile, proposalOf(criteria...)), object)
				}
				comment, err := s.try(model.Request{Kind: model.DecideComment, Thread: 1, Note: "a remark"})
				if err != nil {
					b.Fatal(err)
				}
				events := make([]model.Event, size.comments)
				for i := range events {
					events[i] = comment.Event
				}
				if s.journal, _, err = s.journal.Append("k", nil, events...); err != nil {
					b.Fatal(err)
				}
				b.ReportAllocs()
				for b.Loop() {
					s.derive()
				}
			})
	}
}
