package model_test

import (
	"slices"
	"testing"

	"parley/contract"
)

func TestPointsKeepTheirWordsAndStandOnce(t *testing.T) {
	const object = contract.MarkObject
	for name, c := range map[string]struct {
		point contract.Criterion
		// beside holds the note beside C1 to C5; "-" is no point at all.
		beside []string
		words  string
	}{
		"a title and its note": {
			contract.Criterion{ID: "C2", Text: "Two URLs, one page", Note: "say which wins", Mark: object},
			[]string{"-", "Two URLs, one page: say which wins", "-", "-", "-"}, "Two URLs, one page: say which wins",
		},
		"a title alone": {
			contract.Criterion{ID: "C2", Text: "What about a redirect?", Mark: object},
			[]string{"-", "What about a redirect?", "-", "-", "-"}, "What about a redirect?",
		},
		"a title that repeats the criterion": {
			contract.Criterion{ID: "C2", Text: twice, Note: "untestable", Mark: object},
			[]string{"-", "untestable", "-", "-", "-"}, "untestable",
		},
		"an objection to several": {
			contract.Criterion{ID: "C1, C3", Note: "no check is given", Mark: object},
			[]string{"no check is given", "-", "see C1", "-", "-"}, "no check is given",
		},
		"a yes to several": {
			contract.Criterion{ID: "C1, C2", Note: "both are clear", Mark: contract.MarkOK},
			[]string{"both are clear", "", "-", "-", "-"}, "both are clear",
		},
		"a remark on most": {
			contract.Criterion{Note: "C1, C2, C3 and C4 weigh the same"},
			[]string{"-", "-", "-", "-", "-"}, "C1, C2, C3 and C4 weigh the same",
		},
		"a point on none": {
			contract.Criterion{ID: "Issue 7", Text: "Rollback", Note: "nobody owns it", Mark: object},
			[]string{"-", "-", "-", "-", "-"}, "Issue 7 Rollback: nobody owns it",
		},
	} {
		t.Run(name, func(t *testing.T) {
			round := newStory(t).play(
				write(proposalFile,
					proposalOf(saving, twice, "Tags sort by name", "Search finds a title", "Undo works")),
				writeRead("sprint-1-review.md", objecting, func(p *contract.Part) {
					p.Criteria = []contract.Criterion{c.point}
				}),
			).derive().Latest()
			var beside []string
			for _, row := range round.Rows[:len(c.beside)] {
				if len(row.Review) == 0 {
					beside = append(beside, "-")
					continue
				}
				beside = append(beside, row.Review[0].Note)
				if row.Review[0].Mark != c.point.Mark {
					t.Errorf("%s has the mark %q", row.Criterion.ID, row.Review[0].Mark)
				}
			}
			if !slices.Equal(beside, c.beside) {
				t.Errorf("beside the criteria: %q, want %q", beside, c.beside)
			}
			if len(round.Points) != 1 || round.Points[0].Words != c.words {
				t.Errorf("the points are %+v, want one that says %q", round.Points, c.words)
			}
		})
	}
}
