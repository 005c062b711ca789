package model_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"parley/contract"
	"parley/model"
)

const qaFile = "sprint-1-qa.md"

// opens checks which gates are open on the code now on disk.
func opens(want string) step {
	return func(s *story) {
		expect("the open gates", want, func(c *model.Contract) string {
			code := model.Code{Tree: s.tree}
			for _, result := range c.Results() {
				if result.GradedIn != nil && result.GradedIn.Tree != s.tree {
					code.StaleGrades = append(code.StaleGrades, result.Thread)
				}
			}
			var open []string
			for _, purpose := range []model.Purpose{"approved", "edit", "agreed", "passed", "commit", "other"} {
				if len(c.Gate(purpose, code)) == 0 {
					open = append(open, string(purpose))
				}
			}
			return strings.Join(open, " ")
		})(s)
	}
}

var (
	shut       = opens("")
	building   = opens("approved edit agreed")
	handedOff  = opens("approved agreed")
	committing = opens("approved agreed passed commit")
	stale      = opens("approved agreed passed")
)

func codeIs(tree string) step { return func(s *story) { s.tree = tree } }

func TestEachPurposeHasItsGate(t *testing.T) {
	acceptOn := func(tree string) step {
		return decide(model.Request{Kind: model.DecideAccept, Note: "my reason", Code: model.Code{Tree: tree}})
	}
	playAll(t, map[string][]step{
		"proposed":                {propose(1), shut},
		"agreed":                  {propose(1), agree, opens("agreed")},
		"approved":                {signedOff, building},
		"handed off":              {signedOff, handOff, handedOff},
		"failed":                  {signedOff, grade("pfp"), building},
		"passed":                  {signedOff, grade("ppp"), committing},
		"passed with no approval": {propose(1), agree, grade("ppp"), opens("agreed passed")},
		"revoked":                 {signedOff, grade("ppp"), revoke, shut},
		"escalated":               {signedOff, grade("ppp"), raise, shut},
		"accepted over a FAIL": {signedOff, codeIs("a"),
			grade("pfp"), acceptOn("a"), committing, codeIs("b"), stale},
		"accepted with no tree": {signedOff, codeIs("a"), acceptOn(""), stale},
		"git has gone":          {signedOff, codeIs("a"), acceptOn("a"), codeIs(""), stale},
	})
}

func TestOnlyNewContentAboutTheWorkRefreshesAGrade(t *testing.T) {
	text := graded("ppp") + "\nAll of it works.\n"
	outdated := all(signedOff, codeIs("a"), write(qaFile, text), committing, codeIs("b"), stale)
	first := reply("grade", "round: 1\n", rows("ppp")...)
	reformat := write(qaFile, strings.NewReplacer("- **", "*   **", "All of it", "All\nof *it*").Replace(text))
	playAll(t, map[string][]step{
		"the code comes back":       {outdated, codeIs("a"), committing},
		"reformatted":               {outdated, reformat, stale},
		"reformatted after handoff": {outdated, handOff, reformat, stale},
		"with a postscript":         {outdated, appendTo(qaFile, "\nThe logs are attached.\n"), stale},
		"with its prose retouched":  {outdated, replace(qaFile, "works", "works well"), stale},
		"taken away and put back":   {outdated, remove(qaFile), write(qaFile, text), stale},
		"copied":                    {outdated, write("sprint-1-qa-copy.md", text+"\n"), stale},
		"graded again":              {outdated, replace(qaFile, "**C2** PASS", "**C2** PASS: tried again"), committing},
		"graded again, numbered":    {outdated, write("sprint-1-qa-2.md", text), committing},
		"submitted again": {
			signedOff, codeIs("a"), write("sprint-1-grade-1.md", first), codeIs("b"),
			write("sprint-1-grade-2.md", first), committing,
		},
		"a row added later": {
			signedOff, codeIs("a"), write(qaFile, graded("pp-")),
			codeIs("b"), appendTo(qaFile, "- **C3** PASS\n"), stale,
		},
	})
}

// unreadable leaves a file that cannot be read, written just now.
func unreadable(role contract.Role, version model.VersionID) step {
	return func(s *story) {
		s.unreadable = []model.UnreadableFile{{
			FileVersion: model.FileVersion{Path: "broken.json", Version: version},
			Role:        role, Modified: s.now.Add(time.Second), Cause: "it cannot be read",
		}}
	}
}

func TestAnUnreadableFileHoldsBackWhatItCouldReverse(t *testing.T) {
	passed := all(signedOff, grade("ppp"))
	brokenGrade, brokenReview := unreadable(contract.RoleGrade, "1"), unreadable(contract.RoleReview, "1")
	named := expect("whether the gate names the file", true, func(c *model.Contract) bool {
		return strings.Contains(c.Gate(model.ForPassed, model.Code{})[0], "broken.json")
	})
	playAll(t, map[string][]step{
		"a grade":                  {passed, brokenGrade, handedOff, is("delivered human current open"), named},
		"a grade called a review":  {passed, brokenReview, handedOff},
		"a grade, before the last": {signedOff, brokenGrade, building, grade("ppp"), committing},
		"a review":                 {propose(1), agree, brokenReview, shut, is("proposed evaluator none")},
		"a review, before the last": {
			propose(1), brokenReview, agree, opens("agreed"), flagged(model.NoticeUnreadable, true),
		},
		"a review after approval": {signedOff, brokenReview, shut, named},
		"a proposal":              {passed, unreadable(contract.RoleProposal, "1"), shut},
		"progress":                {passed, unreadable(contract.RoleProgress, "1"), committing},
		"a file with no role":     {signedOff, unreadable("", "1"), building},
		"approved in spite of": {
			signedOff, brokenReview, refused(model.RefusedNeedsReason, model.Request{Kind: model.DecideApprove}),
			approve, building, unreadable(contract.RoleReview, "2"), shut,
		},
		"accepted in spite of": {
			passed, brokenGrade, refused(model.RefusedNeedsReason, model.Request{Kind: model.DecideAccept}),
			accept, committing,
		},
		"after the summary was shown": {
			passed, lookAtScreen, brokenGrade,
			refused(model.RefusedChanged, model.Request{Kind: model.DecideAccept, Note: "fine"}),
		},
	})
}

func lapse(want model.Lapse) step {
	return expect("the lapse", want, func(c *model.Contract) model.Lapse { return c.Lapse })
}

func TestAnAddendumThatMayNarrowTheTermsLapsesTheApproval(t *testing.T) {
	add := func(text string) step { return appendTo(proposalFile, "\n## Generator response\n\n"+text+"\n") }
	lapsed := all(opens("agreed"), lapse(model.LapseNotes))
	rename := func(s *story) {
		s.append(model.Event{Removed: &model.Removed{Path: proposalFile, MovedTo: "sprint-1.md"}})
		write("sprint-1.md", s.disk[proposalFile])(s)
	}
	playAll(t, map[string][]step{
		"it names a criterion":  {signedOff, add("C3 comes in March."), lapsed},
		"it quotes one":         {signedOff, add("Hard to do: " + twice + "."), lapsed},
		"it lets something off": {signedOff, add("I will skip the archiving."), lapsed},
		"it does neither":       {signedOff, add("Thanks, I am starting now."), building, lapse("")},
		"it is taken back":      {signedOff, add("C3 is dropped."), propose(1), building},
		"its file is renamed":   {signedOff, add("C3 is dropped."), rename, lapsed},
		"it is approved":        {signedOff, add("C3 is dropped."), approve, building},
		"it came first":         {propose(1), add("C3 stays as it is."), agree, approve, building},
		"it came unseen": {
			propose(1), lookAtScreen, add("C3 is dropped."),
			refused(model.RefusedChanged, model.Request{Kind: model.DecideApprove}),
		},
	})
}

func TestALapseIsOfNotesOrOfTerms(t *testing.T) {
	notes, terms := lapse(model.LapseNotes), lapse(model.LapseTerms)
	edit := func(old, text string) step { return all(signedOff, replace(proposalFile, old, text), shut) }
	const first = "[ ] **C1** " + saving
	playAll(t, map[string][]step{
		"a title":                {edit("Reading list", "The reading list"), notes},
		"a section":              {edit("## Scope", "## Background\nPeople asked for it.\n\n## Scope"), notes},
		"a line under one":       {edit(saving, saving+"\n  - People asked for it"), notes},
		"evidence after a tick":  {edit(first, "[x] **C1** "+saving+" — seen on the test server"), notes},
		"the same with no tick":  {edit(saving, saving+" — seen on the test server"), terms},
		"a limit after a tick":   {edit(first, "[x] **C1** "+saving+" — only for http"), terms},
		"an exception under one": {edit(saving, saving+"\n  - except when offline"), terms},
		"a word":                 {edit("the top", "the end"), terms},
		"a check":                {edit(saving, saving+"\n  - check: `true`"), terms},
		"the scope":              {edit("src/**", "**"), terms},
		"what is out of scope":   {edit("## Scope", "## Out of scope\nArchiving.\n\n## Scope"), terms},
		"a criterion less":       {edit("- [ ] **C2** "+twice+"\n", ""), terms},
	})
}

func TestAcceptingOverOtherCodeTakesAReason(t *testing.T) {
	c := newStory(t).play(signedOff, grade("ppp")).derive()
	first := []model.Thread{c.Results()[0].Thread}
	for want, code := range map[string]model.Code{
		"":                {StaleGrades: first, Runs: []model.CheckRun{{Threads: first, Passed: true}}},
		"C1 is stale":     {StaleGrades: first},
		"`make` is stale": {Runs: []model.CheckRun{{Command: "make", Passed: true, Stale: true}}},
	} {
		got := c.NeedsReason(model.Request{Kind: model.DecideAccept, Code: code})
		if !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("got %q, want %q", got, want)
		}
		if shut := c.Gate(model.ForCommit, code); slices.Equal(shut, nil) != (want == "") {
			t.Errorf("for %q the gate says %q", want, shut)
		}
	}
}
