package model_test

import (
	"fmt"
	"strings"
	"testing"

	"parley/contract"
	"parley/model"
)

// plain is a wording without front matter, as a harness writes it.
func plain(n int) string { return strings.SplitN(wording(n), "---\n", 3)[2] }

const (
	saysRevise = "## Evaluator review\n\n- Criterion 2: say what makes two URLs the same.\n\nVerdict: REVISE\n"
	saysAccept = "## Evaluator review\n\nVerdict: APPROVED\n"
)

func TestEveryWayOfAnsweringGivesTheSameRounds(t *testing.T) {
	outline := expect("the rounds", "revise accept ", func(c *model.Contract) (verdicts string) {
		for _, round := range c.Rounds {
			verdicts += string(round.Verdict) + " "
		}
		return verdicts
	})
	then := all(outline, is("agreed human none"))
	playAll(t, map[string][]step{
		"in new files": {
			write("sprint-1-contract.md", plain(1)), write("sprint-1-review.md", saysRevise),
			write("sprint-1-contract-v2.md", plain(2)), write("sprint-1-review-v2.md", saysAccept), then,
		},
		"in place": {
			write(proposalFile, plain(1)), write("sprint-1-review.md", saysRevise),
			write(proposalFile, plain(2)), write("sprint-1-review.md", saysAccept), then,
		},
		"appended": {
			write(proposalFile, plain(1)), appendTo(proposalFile, "\n"+saysRevise),
			appendTo(proposalFile, "\n"+plain(2)), appendTo(proposalFile, "\n"+saysAccept), then,
		},
		"appended, and seen only at the end": {write(proposalFile,
			plain(1)+"\n"+saysRevise+"\n"+plain(2)+"\n"+saysAccept), then},
		"edited above an appended review": {
			write(proposalFile, plain(1)), appendTo(proposalFile, "\n"+saysRevise),
			replace(proposalFile, "999", "998"), is("proposed evaluator none"),
			appendTo(proposalFile, "\n"+saysAccept), then,
		},
	})
}

func TestBinding(t *testing.T) {
	naming := func(n int) step {
		return func(s *story) {
			doc, err := contract.Read(proposalFile, []byte(wording(n)), contract.Options{})
			if err != nil {
				s.t.Fatal(err)
			}
			writeNew("review",
				reply("review", fmt.Sprintf("verdict: accept\nterms: %.12s\n", doc.Parts[0].Terms), "Fine."))(s)
		}
	}
	stating := func(n int) step {
		return writeNew("review", reply("review", fmt.Sprintf("verdict: accept\nround: %d\n", n), "Fine."))
	}
	titled := func(n, round int) step {
		return write(proposalFile, strings.Replace(wording(n), "---\n", fmt.Sprintf("---\nround: %d\n", round), 1))
	}
	playAll(t, map[string][]step{
		"an earlier review answers no new terms": {propose(1), agree, propose(2), is("proposed evaluator none")},
		"nor when it is appended": {write(proposalFile, plain(1)+"\n"+saysAccept),
			replace(proposalFile, "999", "5"), is("proposed evaluator none")},
		"nor when it is respaced": {propose(1), write("sprint-1-review.md", accepting),
			propose(2), write("sprint-1-review.md", accepting+"\n\n"), is("proposed evaluator none")},
		"by digest": {propose(1), propose(2), naming(1),
			is("proposed evaluator none"), naming(2), is("agreed human none")},
		"by a digest that is yet to come": {propose(1), naming(2), is("proposed evaluator none"),
			flagged(model.NoticeUnclear, true), propose(2), is("agreed human none")},
		"by stated round": {propose(1), propose(2), stating(1),
			is("proposed evaluator none"), stating(2), is("agreed human none")},
		"by the generator's own count": {
			titled(1, 1), titled(2, 1), titled(3, 1), titled(4, 2), stating(2), is("agreed human none"),
		},
		"not after the count has gone back": {
			titled(1, 1), titled(2, 2), titled(3, 1), stating(2), is("proposed evaluator none"),
		},
		"when earlier rounds went unseen": {propose(1), stating(3), is("agreed human none"),
			propose(2), stating(3), is("proposed evaluator none"), stating(4), is("agreed human none")},
		"one that may have crossed": {propose(1), propose(2), agree, flagged(model.NoticeCrossed, true)},
		"one that came in turn": {propose(1), object,
			propose(2), agree, flagged(model.NoticeCrossed, false)},
		"file times part nothing": {oneLook(grade("ppp"), agree, propose(1), handOff),
			is("passed human none"), rounds(1), attempts(1)},
		"an order that was observed does": {agree, propose(1), is("proposed evaluator none")},
		"a copy is no round": {propose(1), agree,
			write("sprint-1-final.md", wording(1)), is("agreed human none"), rounds(1)},
		"nor is it a reply": {propose(1), object,
			write("sprint-1-final.md", wording(1)), is("revising generator none")},
		"a tick in an earlier round's file": {propose(1), object, write("sprint-1-v2.md", wording(2)),
			approve, replace(proposalFile, "[ ]", "[x]"), is("approved generator current open")},
		"an edit to an earlier round's file": {propose(1), object,
			write("sprint-1-v2.md", wording(2)), approve, propose(3), is("proposed evaluator lapsed")},
		"a grade supplies its own rows": {grade("pfp"), is("failed generator none"),
			expect("criteria", 3, func(c *model.Contract) int {
				return c.Criteria
			})},
	})
}

func TestAHalfWrittenFileLeavesNothingBehind(t *testing.T) {
	whole := wording(2)
	for cut := range len(whole) - 1 {
		newStory(t).play(propose(1), object, write(proposalFile, whole[:cut]),
			propose(2), rounds(2), is("proposed evaluator none"))
		newStory(t).play(propose(2), agree, approve, grade("ppp"), write(proposalFile, whole[:cut]),
			propose(2), rounds(1), is("passed human current open"))
	}
	for cut := range len(objecting) - 1 {
		newStory(t).play(propose(1), write("sprint-1-review.md", objecting[:cut]),
			write("sprint-1-review.md", objecting),
			rounds(1), is("revising generator none"), expect("reviews", 1, func(c *model.Contract) int {
				return len(c.Latest().Reviews)
			}))
	}
	mixed := plain(2) + "\n" + saysAccept
	newStory(t).play(write(proposalFile, plain(1)+"\n"+saysAccept),
		write(proposalFile, mixed[:len(mixed)/3]), write(proposalFile, mixed), is("proposed evaluator none"))
}

func describeRows(rows []model.Row) string {
	var lines []string
	for _, row := range rows {
		line := string(row.Change)
		if row.Criterion != nil {
			line = row.Criterion.ID + " " + line
		}
		for _, point := range row.Review {
			line += " " + string(point.Mark)
		}
		if len(row.ObjectedIn) > 0 || row.AskedIn > 0 {
			line += fmt.Sprint(" objected", row.ObjectedIn, " asked", row.AskedIn)
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "; ")
}

func TestRowsFollowRenumberedCriteria(t *testing.T) {
	const archived, undone = "Archived entries leave the list within 1 second", "Undo restores a deleted entry"
	c := newStory(t).play(
		write(proposalFile, proposalOf(saving, twice, archived)),
		writeNew("review", reply("review", "verdict: revise\n", "- **C1** OK",
			"- **C2** OBJECT: say what is the same", "- **C3** OBJECT: from when?", "- **NEW** "+undone)),
		write(proposalFile, proposalOf(undone, saving, twice+", ignoring a trailing slash")),
	).derive()
	for _, x := range []struct {
		from, to int
		want     string
	}{
		{0, 1, "C1 same ok; C2 same object; C3 same object; same new"},
		{1, 2, "C1 added objected[] asked1; C2 same; C3 reworded objected[1] asked0; C3 removed objected[1] asked0"},
		{0, 2, "C1 same objected[] asked1; C2 same; C3 same objected[1] asked0"},
		{2, 1, "C1 removed; C1 same ok; C2 reworded object; C3 added object; same new"},
	} {
		if got := describeRows(c.Compare(x.from, x.to)); got != x.want {
			t.Errorf("Compare(%d, %d)\n got %s\nwant %s", x.from, x.to, got, x.want)
		}
	}
}

func TestOtherTermsAreCompared(t *testing.T) {
	c := newStory(t).play(propose(1), object, replace(proposalFile, "src/**", "**"),
		object, replace(proposalFile, "Reading list", "Lists")).derive()
	changed := func(from, to int) (texts []string) {
		for _, s := range c.CompareSections(from, to) {
			if s.Change != model.ChangeSame {
				texts = append(texts, s.Heading)
			}
		}
		return texts
	}
	if got := fmt.Sprint(changed(1, 2), changed(2, 3), changed(0, 3)); got != "[Scope] [Title] []" {
		t.Errorf("changed: %s", got)
	}
}

func TestScoresMeetTheThresholdsInTheTerms(t *testing.T) {
	const terms = `{"criteria": [{"name": "order", "description": "Saving adds to the top", "threshold": 7},
		{"name": "once", "description": "Saving twice keeps one entry"%s}]}`
	const feedback = `{"passed": true, "feedback": [{"criterion": "order", "score": 7, "details": "Yes."}, ` +
		`{"criterion": "once", "score": 8, "details": "Mostly."}]}`
	for threshold, want := range map[string]string{
		`, "threshold": 8`: "passed human none",
		`, "threshold": 9`: "failed generator none", "": "delivered human none",
	} {
		newStory(t).play(write("contracts/sprint-1.json", fmt.Sprintf(terms, threshold)),
			write("feedback/sprint-1.json", feedback), is(want))
	}
}

func TestTheGradeOrThePersonPicksAmongRivalLists(t *testing.T) {
	const terms = "# Sprint 1 contract\n\n## Success criteria\n\n1. " + saving + "\n2. " + twice +
		"\n\n## Definition of done\n\n1. The linter reports no errors\n2. The changelog names the feature\n" +
		"3. Every unit test passes\n"
	const follows = "# Sprint 1 QA report\n\n| Criterion | Result |\n|---|---|\n" +
		"| The linter reports no errors | PASS |\n" +
		"| The changelog names the feature | PASS |\n| Every unit test passes | PASS |\n"
	criteria := func(n int) step { return expect("criteria", n, func(c *model.Contract) int { return c.Criteria }) }
	newStory(t).play(
		write(proposalFile, terms), criteria(2), approve,
		write("sprint-1-qa-report.md", follows), criteria(3),
		is("passed human current open"), flagged(model.NoticeNotSigned, false),
		func(s *story) {
			s.config.Criteria = map[string]string{"sprint-1": "Success criteria"}
		}, criteria(2), is("delivered human current open"),
	)
}

func TestABetterReaderLapsesNothing(t *testing.T) {
	s := newStory(t).play(signedOff)
	for _, doc := range s.docs {
		if p := &doc.Parts[0]; p.Role == contract.RoleProposal {
			p.Terms = "another digest of the same bytes"
			p.Criteria = append(p.Criteria, contract.Criterion{Text: "One that the old reader missed"})
		}
	}
	s.play(is("approved generator current open"), flagged(model.NoticeNotSigned, true),
		expect("the new row's flag", true, func(c *model.Contract) bool { return c.Latest().Rows[3].NotSigned }),
		approve, flagged(model.NoticeNotSigned, false))
}

func TestDelivery(t *testing.T) {
	undelivered := func(want bool) step {
		return expect("undelivered", want, func(c *model.Contract) bool { return c.Undelivered })
	}
	fetch := func(s *story) { s.append(model.Event{Delivery: &model.Delivery{To: model.Generator}}) }
	newStory(t).play(propose(1), undelivered(false), approve,
		undelivered(true), fetch, undelivered(false), undo, undelivered(true))
}

func TestAWaiverEndsWithItsWording(t *testing.T) {
	findings := func(n int) step {
		return expect("findings", n, func(c *model.Contract) int { return len(c.Findings) })
	}
	newStory(t).play(
		write(proposalFile, proposalOf(saving, "The list works well")), findings(1),
		on("C2", model.Request{Kind: model.DecideWaive, Rule: "vague-term"}), findings(0),
		replace(proposalFile, "the top", "the very top"), findings(0),
		replace(proposalFile, "The list works", "The whole list works"), findings(1),
	)
}
