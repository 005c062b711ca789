package model_test

import (
	"testing"

	"parley/contract"
	"parley/model"
)

const (
	evalFile   = "sprint-1-eval.md"
	visualFile = "sprint-1-visual-qa.md"
)

// writeRead writes a reply, and changes what the reader makes of it.
func writeRead(path, text string, change func(*contract.Part)) step {
	return func(s *story) {
		write(path, text)(s)
		doc, err := s.read(path, model.VersionOf([]byte(text)))
		if err != nil {
			s.t.Fatal(err)
		}
		change(&doc.Parts[0])
	}
}

// gradeIn writes a grade with a word on the whole, which may be empty.
func gradeIn(path string, stated model.GradeVerdict, lines ...string) step {
	text := reply("grade", "", append(lines, "", "Written in "+path+" as "+string(stated)+".")...)
	return writeRead(path, text, func(p *contract.Part) {
		p.Verdict, p.Conflict = contract.Verdict(stated), false
		if p.Unclear = stated == model.GradeUnclear; p.Unclear {
			p.Verdict = ""
		}
	})
}

func says(want model.GradeVerdict) step {
	return expect("the grade's verdict", want, func(c *model.Contract) model.GradeVerdict { return c.GradeVerdict })
}

func noted(want string) step {
	return expect("the note", want, func(c *model.Contract) string { return c.GradeNote("·") })
}

func failing(n int) step { return expect("failures", n, func(c *model.Contract) int { return c.Fail }) }

var (
	isPassed    = is("passed human current open")
	isFailed    = is("failed generator current open")
	isForPerson = is("delivered human current open")
)

func TestTheEvaluatorsWord(t *testing.T) {
	passing := func(marks string) step { return gradeIn(evalFile, model.GradePass, rows(marks)...) }
	unclear := gradeIn(evalFile, model.GradeUnclear, rows("ppp")...)
	unclearReview := writeRead("sprint-1-review.md", accepting+"In part.\n", func(p *contract.Part) {
		p.Verdict = ""
		p.Unclear = true
	})
	playAll(t, map[string][]step{
		"none without a grade":   {signedOff, handOff, says(""), noted("")},
		"rows alone state none":  {signedOff, grade("ppp"), says(""), isPassed},
		"a PASS that skips some": {signedOff, passing("p-p"), says("pass"), isForPerson, noted("PASS · 2 of 3 judged")},
		"a PASS of every one":    {signedOff, passing("ppp"), says("pass"), isPassed, noted("")},
		"a partial row under a PASS": {
			signedOff, passing("php"), says("pass"), isForPerson, failing(0), noted("PASS · 1 of 3 partial"),
			mark("C2", pass), isPassed,
		},
		"a partial row without one": {signedOff, grade("php"), isFailed, failing(1)},
		"a failed row under a PASS": {
			signedOff, write(evalFile, reply("grade", "verdict: pass\n", rows("pfp")...)), says("pass"), isFailed,
		},
		"a failed row that fits no criterion": {
			signedOff, gradeIn(evalFile, "", append(rows("ppp"), "- **X9** FAIL: the build is red")...), isFailed,
		},
		"an unclear verdict holds back passed": {
			signedOff, unclear, says("unclear"), isForPerson,
			noted("verdict unclear"), flagged(model.NoticeUnclear, true),
		},
		"and takes back a PASS":  {signedOff, passing("ppp"), unclear, isForPerson},
		"until it is made plain": {signedOff, unclear, passing("ppp"), isPassed, attempts(1)},
		"and holds back agreed":  {propose(1), agree, unclearReview, is("proposed evaluator none")},
		"a new handoff ends it":  {signedOff, passing("ppp"), handOff, says("")},
		"new terms end it":       {signedOff, passing("ppp"), propose(2), says("")},
		"without a proposal":     {passing("pp"), is("passed human none"), says("pass"), rounds(0)},
		"without any criteria":   {passing(""), is("delivered human none"), noted("PASS · no criteria")},
	})
}

func TestReportsOnOneBuild(t *testing.T) {
	eval := func(stated model.GradeVerdict, marks string) step { return gradeIn(evalFile, stated, rows(marks)...) }
	visual := func(stated model.GradeVerdict, lines ...string) step { return gradeIn(visualFile, stated, lines...) }
	const themed = "- **V1** PASS: the dark theme is everywhere"
	for name, c := range map[string]struct{ one, other, want step }{
		"both pass":             {eval("pass", "ppp"), visual("pass", themed), isPassed},
		"the other one fails":   {eval("pass", "ppp"), visual("fail", themed), all(isFailed, says("fail"))},
		"or fails its own row":  {eval("pass", "ppp"), visual("", "- **V1** FAIL: white"), all(isFailed, says("fail"))},
		"or fails a criterion":  {eval("pass", "ppp"), visual("fail", rows("-f")...), all(isFailed, failing(1))},
		"or is unclear":         {eval("pass", "ppp"), visual("unclear", themed), all(isForPerson, says("unclear"))},
		"or skips a criterion":  {eval("pass", "ppp"), visual("pass", "- **C2** SKIPPED"), isPassed},
		"the main one fails":    {eval("fail", "pfp"), visual("pass", themed), all(isFailed, says("fail"))},
		"both cover everything": {eval("fail", "pfp"), visual("pass", rows("ppp")...), isFailed},
		"each covers a part":    {eval("pass", "pp"), visual("pass", rows("--p")...), isPassed},
	} {
		want := all(c.want, attempts(1))
		playAll(t, map[string][]step{
			name + ", found together":  {signedOff, oneLook(c.one, c.other), want},
			name + ", the other way":   {signedOff, oneLook(c.other, c.one), want},
			name + ", after a handoff": {signedOff, handOff, c.one, c.other, want},
		})
	}
	again := gradeIn("sprint-1-retest.md", "pass", rows("ppp")...)
	second := gradeIn("sprint-1-eval-v2.md", "pass", rows("ppp")...)
	failedOnce := eval("fail", "pfp")
	playAll(t, map[string][]step{
		"other ground is the same build": {signedOff, failedOnce, visual("pass", themed), attempts(1), isFailed},
		"the same ground is the next":    {signedOff, failedOnce, again, attempts(2), isPassed},
		"so is a name that counts on":    {signedOff, handOff, oneLook(failedOnce, second), attempts(2), isPassed},
		"or any name with the next number": {
			signedOff, handOff, failedOnce,
			gradeIn("sprint-1-grade-2.md", "pass", rows("ppp")...), attempts(2), isPassed,
		},
		"a FAIL that stands says so":  {signedOff, handOff, failedOnce, again, flagged(model.NoticeConflict, true)},
		"and a report after a return": {signedOff, handOff, failedOnce, back, again, attempts(2), isPassed},
		"each file reverses only itself": {
			signedOff, eval("pass", "ppp"), visual("fail", themed),
			appendTo(evalFile, "\nNo more.\n"), attempts(1), isFailed,
		},
	})
}
