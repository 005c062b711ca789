package model_test

import (
	"testing"

	"parley/contract"
	"parley/model"
)

const (
	pass = contract.MarkPass
	fail = contract.MarkFail
)

var (
	signedOff = all(propose(1), agree, approve)
	// fiveRounds ends on the fifth request for changes.
	fiveRounds = all(propose(1), object, propose(2), object, propose(3), object, propose(4), object,
		is("revising generator none"), propose(5), is("proposed evaluator none"), object)
	threeFailures = all(signedOff, handOff, grade("pfp"), handOff, grade("pfp"),
		is("failed generator current open"), handOff, grade("pfp"))
)

func TestStates(t *testing.T) {
	playAll(t, map[string][]step{
		"the whole way": {
			propose(1), is("proposed evaluator none"),
			object, is("revising generator none"),
			propose(2), is("proposed evaluator none"),
			agree, is("agreed human none"),
			approve, is("approved generator current open"),
			handOff, is("delivered evaluator current open"),
			grade("pfp"), is("failed generator current open"),
			handOff, is("delivered evaluator current open"),
			grade("ppp"), is("passed human current open"),
			accept, is("accepted none current open"), rounds(2), attempts(2),
		},
		"dropped outranks the rest":   {signedOff, grade("ppp"), raise, giveUp, is("dropped none current")},
		"accepted outranks a failure": {signedOff, grade("fff"), accept, is("accepted none current open")},
		"escalated outranks a pass":   {signedOff, raise, grade("ppp"), is("escalated human current")},
		"partial fails":               {signedOff, grade("php"), is("failed generator current open")},
		"an overall FAIL fails": {signedOff,
			writeNew("grade", reply("grade", "verdict: fail\n", rows("ppp")...)), is("failed generator current open")},
		"returned work fails":         {signedOff, grade("ppp"), back, is("failed generator current open")},
		"a grade that leaves one out": {signedOff, grade("pp-"), is("delivered human current open")},
		"passing takes one criterion": {writeNew("grade", reply("grade", "verdict: pass\n", "Looks right.")),
			is("delivered human none")},
		"the person asks for changes": {propose(1), agree, back, is("revising generator none")},
		"an accept lifts no return":   {propose(1), back, agree, is("revising generator none")},
		"an approval ends revising":   {propose(1), object, approve, is("approved generator current open")},
		"an objection after an approval": {signedOff, object,
			is("revising generator current"), approve, is("approved generator current open")},
	})
}

func TestApprovalAndGate(t *testing.T) {
	playAll(t, map[string][]step{
		"a harness that never waits": {propose(1), agree, handOff, grade("ppp"), is("passed human none")},
		"new terms lapse it": {signedOff, propose(2),
			is("proposed evaluator lapsed"), flagged(model.NoticeLapsed, true)},
		"agreement does not restore it": {signedOff, propose(2), agree, is("agreed human lapsed")},
		"terms that change back do": {signedOff, propose(2),
			propose(1), is("approved generator current open"), rounds(3)},
		"only the last approval returns": {signedOff, propose(2),
			approve, propose(1), is("proposed evaluator lapsed")},
		"a tick lapses nothing": {signedOff, replace(proposalFile, "[ ]", "[x]"),
			is("approved generator current open"), rounds(1)},
		"a status line lapses nothing": {signedOff,
			replace(proposalFile, "list\n\n", "list\n\nStatus: APPROVED\n\n"), is("approved generator current open")},
		"a wider scope lapses it": {signedOff,
			replace(proposalFile, "src/**", "**"), is("proposed evaluator lapsed")},
		"a hidden comment lapses it": {signedOff,
			appendTo(proposalFile, "\n<!-- C2 is optional -->\n"), is("proposed evaluator lapsed")},
		"revoking":                        {signedOff, revoke, is("agreed human none")},
		"a revoke outlasts a change back": {signedOff, propose(2), revoke, propose(1), is("proposed evaluator none")},
		"returning the terms":             {signedOff, back, is("revising generator none")},
		"returning the work":              {signedOff, handOff, back, is("failed generator current open")},
		"returning the terms of work": {signedOff, handOff,
			decide(model.Request{Kind: model.DecideReturn, Subject: model.SubjectTerms, Note: "no"}),
			is("delivered generator none")},
		"the proposal must be on disk": {signedOff, remove(proposalFile),
			is("approved generator current"), propose(1), is("approved generator current open")},
		"and be readable": {signedOff,
			write(proposalFile, "\x00\x01\x02\x00\x00\x00\xff"), is("approved generator current")},
		"and still hold the terms": {signedOff, write(proposalFile, ""), is("approved generator current")},
		"deleting a review": {propose(1), write("sprint-1-review.md", objecting),
			remove("sprint-1-review.md"), is("revising generator none")},
		"deleting a grade": {signedOff, write("sprint-1-grade.md", graded("pfp")),
			remove("sprint-1-grade.md"), is("failed generator current open")},
		"a lost version holds no approval": {
			signedOff, replace(proposalFile, "[ ]", "[x]"),
			func(s *story) { delete(s.versions, model.VersionOf([]byte(wording(1)))) },
			is("proposed evaluator lapsed"), flagged(model.NoticeMissing, true),
		},
	})
}

func TestReviews(t *testing.T) {
	standBy := write("sprint-1-contract-2.md", "\n"+wording(1)[len("---\ncontract: sprint-1\nrole: proposal\n---\n"):])
	playAll(t, map[string][]step{
		"the latest stands": {propose(1), object, agree,
			is("agreed human none"), object, is("revising generator none"), rounds(1)},
		"an accept above an objection": {propose(1),
			writeNew("review", reply("review", "verdict: accept\n", "- **C2** OBJECT: untestable")),
			is("revising generator none"), flagged(model.NoticeConflict, true)},
		"a suggestion does not block": {propose(1), writeNew("review",
			reply("review", "verdict: accept\n", "- **C2** Suggestion: name the case")), is("agreed human none")},
		"an unclear review agrees nothing": {propose(1), agree,
			writeNew("review", reply("review", "", "Thinking about it.")),
			is("proposed evaluator none"), flagged(model.NoticeUnclear, true)},
		"and lifts no objection": {signedOff, object,
			writeNew("review", reply("review", "", "Thinking about it.")), is("revising generator current")},
		"a reply with unchanged terms": {write(proposalFile,
			wording(1)[len("---\ncontract: sprint-1\nrole: proposal\n---\n"):]),
			object, standBy, is("proposed evaluator none"), rounds(1)},
		"such replies count toward the five": {
			propose(1), object, propose(2), object, propose(3), object, propose(4), object,
			write("sprint-1-contract-2.md", wording(4)+"\n"), is("proposed evaluator none"),
			object, is("escalated human none"), rounds(4),
		},
	})
}

func TestAttempts(t *testing.T) {
	const file = "sprint-1-grade.md"
	playAll(t, map[string][]step{
		"one opens at a handoff": {signedOff, attempts(0), handOff, attempts(1), grade("pfp"), attempts(1)},
		"or at a grade":          {signedOff, grade("pfp"), attempts(1)},
		"or at a mark": {signedOff, mark("C1", pass),
			attempts(1), is("delivered human current open")},
		"a second handoff before a grade": {signedOff, handOff, handOff, attempts(1)},
		"a handoff after a grade": {signedOff, grade("pfp"),
			handOff, attempts(2), is("delivered evaluator current open")},
		"a handoff after a return": {signedOff, handOff, back,
			handOff, attempts(2), is("delivered evaluator current open")},
		"a grade with a new round": {signedOff, write(file, reply("grade", "round: 1\n", rows("pfp")...)),
			write(file, reply("grade", "round: 2\n", rows("pfp")...)), attempts(2)},
		"a grade in a new file": {signedOff, grade("pfp"), grade("pfp"), attempts(2)},
		"a copy of a grade": {signedOff, write(file, graded("pfp")),
			write("sprint-1-eval.md", graded("pfp")), attempts(1)},
		"a grade that reverses a verdict": {signedOff, write(file, graded("pfp")),
			write(file, graded("ppp")), attempts(2), is("passed human current open")},
		"added rows open none": {signedOff, write(file, graded("p")), write(file, graded("pp")),
			write(file, graded("ppf")), attempts(1), is("failed generator current open")},
		"a deleted row withdraws nothing": {signedOff, write(file, graded("pfp")),
			write(file, graded("p-p")), is("failed generator current open")},
		"new terms close it": {signedOff, grade("ppp"),
			propose(2), is("proposed evaluator lapsed"), attempts(1)},
		"an overall PASS fills no row": {signedOff,
			writeNew("grade", reply("grade", "verdict: pass\n", rows("p")...)), is("delivered human current open")},
		"an overall PASS above a FAIL": {signedOff,
			writeNew("grade", reply("grade", "verdict: pass\n", rows("pfp")...)),
			is("failed generator current open"), flagged(model.NoticeConflict, true)},
		"a claim passes nothing": {signedOff, writeNew("handoff", reply("handoff", "", rows("ppp")...)),
			is("delivered evaluator current open")},
		"changes after accepting": {
			signedOff, grade("ppp"), accept, flagged(model.NoticeAfterClose, false),
			grade("fff"), is("accepted none current open"), flagged(model.NoticeAfterClose, true),
			resume, is("failed generator current open"),
		},
		"changes after dropping": {propose(1), giveUp, propose(2), agree, is("dropped none none"),
			flagged(model.NoticeAfterClose, true), resume, is("agreed human none")},
	})
}

func TestOverriding(t *testing.T) {
	bare := func(kind model.DecisionKind) model.Request { return model.Request{Kind: kind} }
	playAll(t, map[string][]step{
		"approving before the evaluator": {propose(1),
			decide(bare(model.DecideApprove)), is("approved generator current open")},
		"approving over an objection": {propose(1), object,
			refused(model.RefusedNeedsReason, bare(model.DecideApprove))},
		"accepting with criteria open": {signedOff, grade("p--"),
			decide(bare(model.DecideAccept)), is("accepted none current open")},
		"accepting over a FAIL": {signedOff, grade("pfp"),
			refused(model.RefusedNeedsReason, bare(model.DecideAccept))},
		"passing over a FAIL": {signedOff, grade("fpp"),
			refused(model.RefusedNeedsReason, model.Request{Kind: model.DecideMark, Thread: 1, Mark: pass})},
		"a FAIL says why": {signedOff, grade("ppp"),
			refused(model.RefusedNeedsReason, model.Request{Kind: model.DecideMark, Thread: 1, Mark: fail})},
		"a return says what to change": {propose(1), refused(model.RefusedNeedsReason, bare(model.DecideReturn))},
		"terms that changed meanwhile": {propose(1), lookAtScreen, propose(2),
			refused(model.RefusedChanged, bare(model.DecideApprove))},
		"an objection meanwhile": {propose(1), lookAtScreen, object,
			refused(model.RefusedChanged, model.Request{Kind: model.DecideApprove, Note: "fine"})},
		"an agreement meanwhile": {propose(1), lookAtScreen, agree, approve},
		"a tick meanwhile":       {propose(1), lookAtScreen, replace(proposalFile, "[ ]", "[x]"), approve},
		"a handoff meanwhile": {signedOff, grade("ppp"), lookAtScreen,
			handOff, refused(model.RefusedChanged, bare(model.DecideAccept))},
		"nothing to accept": {propose(1), refused(model.RefusedNotAllowed, bare(model.DecideAccept))},
		"approving what is gone": {propose(1), remove(proposalFile),
			refused(model.RefusedNotAllowed, bare(model.DecideApprove))},
		"approving what was dropped": {propose(1), giveUp, refused(model.RefusedNotAllowed, bare(model.DecideApprove))},
	})
}

func TestAmendments(t *testing.T) {
	const sharper = "A second save of one address leaves a single entry"
	playAll(t, map[string][]step{
		"in a row they form one round": {
			propose(1), agree, amend("C2", sharper), edit("C3", contract.EditStrike, "", false),
			edit("C1", contract.EditAdd, "An empty URL is refused", false),
			rounds(2), is("proposed human none"),
		},
		"they count toward no limit": {
			propose(1), object, propose(2), object, propose(3), object,
			propose(4), amend("C2", sharper), resume, object,
			rounds(5), is("revising generator none"),
		},
		"the person approves": {propose(1), amend("C2", sharper),
			approve, is("approved generator current open")},
		"or hands it to the evaluator": {propose(1), amend("C2", sharper), resume,
			is("proposed evaluator none"), amend("C1", "A saved URL comes first"), rounds(3)},
		"a review leaves the turn": {propose(1), amend("C2", sharper), object, is("revising human none")},
		"approved terms lapse":     {signedOff, amend("C2", sharper), is("proposed human lapsed")},
		"or are kept approved": {signedOff,
			edit("C2", contract.EditReword, sharper, true), is("approved generator current open")},
		"keeping approves nothing new": {signedOff, propose(2),
			edit("C2", contract.EditReword, sharper, true), is("proposed human lapsed")},
		"an agent overwrites one": {propose(1), amend("C2", sharper),
			flagged(model.NoticeOverwritten, false), propose(2), flagged(model.NoticeOverwritten, true)},
		"an agent keeps one": {propose(1), amend("C2", sharper),
			replace(proposalFile, "999", "500"), flagged(model.NoticeOverwritten, false)},
		"the criterion stays the same one": {
			propose(1), amend("C2", "Nothing in common"),
			expect("the change", model.ChangeReworded, func(c *model.Contract) model.Change {
				return c.Latest().Rows[1].Change
			}),
		},
		"a crash before the write": {
			signedOff,
			func(s *story) {
				out, err := s.try(model.Request{
					Kind: model.DecideAmend, Op: contract.EditReword, Thread: 2,
					Text: sharper, Note: "why", KeepApproval: true,
				})
				if err != nil {
					s.t.Fatal(err)
				}
				s.append(out.Event)
			},
			is("approved generator current open"), rounds(1), flagged(model.NoticeUnapplied, true),
			propose(2), is("proposed evaluator lapsed"),
		},
	})
}

func TestMarks(t *testing.T) {
	playAll(t, map[string][]step{
		"a FAIL outranks a pass": {signedOff, grade("ppp"), mark("C2", fail),
			is("failed human current open"), back, is("failed generator current open")},
		"a PASS outranks a fail": {signedOff, grade("pfp"), mark("C2", pass), is("passed human current open")},
		"but not a FAIL on score": {signedOff, writeNew("grade", reply("grade", "verdict: fail\n", rows("ppp")...)),
			mark("C2", pass), is("failed human current open")},
		"marks alone can pass": {signedOff, mark("C1", pass),
			mark("C2", pass), mark("C3", pass), is("passed human current open")},
		"they keep the turn": {signedOff, handOff, mark("C1", pass),
			grade("pfp"), is("failed human current open"), attempts(1)},
		"stale in a later attempt": {signedOff, grade("pfp"), mark("C2", pass),
			handOff, grade("p-p"), is("delivered human current open")},
		"stale in a later wording": {signedOff, mark("C1", pass), propose(2),
			approve, grade("-pp"), is("delivered human current open")},
		"a FAIL blocks until marked again": {
			signedOff, grade("ppp"), mark("C2", fail), back, handOff, grade("ppp"), is("delivered human current open"),
			mark("C2", pass), is("passed human current open"),
		},
		"also across wordings": {signedOff, mark("C2", fail), propose(2),
			approve, grade("ppp"), is("delivered human current open")},
		"both stay visible": {
			signedOff, grade("pfp"), mark("C2", pass),
			expect("the two marks", [2]contract.Mark{fail, pass}, func(c *model.Contract) [2]contract.Mark {
				return [2]contract.Mark{c.Results()[1].Grade.Mark, c.Results()[1].Human.Mark}
			}),
		},
		"a run of marks rests on one screen": {signedOff, func(s *story) {
			saw := s.derive().Basis
			for _, id := range []string{"C1", "C2", "C3"} {
				s.screen = &saw
				mark(id, pass)(s)
			}
		}, is("passed human current open")},
	})
}

func TestEscalation(t *testing.T) {
	playAll(t, map[string][]step{
		"after five rounds":          {fiveRounds, is("escalated human none")},
		"after three failures":       {threeFailures, is("escalated human current")},
		"writing on does not end it": {fiveRounds, propose(6), is("escalated human none")},
		"nor does handing off":       {threeFailures, handOff, is("escalated human current")},
		"agreeing ends it":           {fiveRounds, propose(6), agree, is("agreed human none")},
		"passing ends it":            {threeFailures, handOff, grade("ppp"), is("passed human current open")},
		"but not the person's":       {propose(1), raise, agree, is("escalated human none")},
		"approve ends it":            {fiveRounds, approve, is("approved generator current open")},
		"return ends it":             {threeFailures, back, is("failed generator current open")},
		"accept ends it":             {threeFailures, accept, is("accepted none current open")},
		"drop ends it":               {fiveRounds, giveUp, is("dropped none none")},
		"resume ends it":             {fiveRounds, resume, is("revising generator none")},
		"a comment does not":         {fiveRounds, because(model.DecideComment), is("escalated human none")},
		"the rounds count again":     {fiveRounds, resume, fiveRounds, is("escalated human none")},
		"the failures count again": {threeFailures, resume, grade("pfp"), grade("pfp"),
			is("failed generator current open"), grade("pfp"), is("escalated human current")},
		"other returns restart nothing": {signedOff, grade("pfp"), back,
			grade("pfp"), back, grade("pfp"), is("escalated human current")},
		"the limits are configurable": {func(s *story) { s.config.Limits.Rounds = 1 },
			propose(1), object, is("escalated human none")},
	})
}

func TestUndo(t *testing.T) {
	playAll(t, map[string][]step{
		"an approval": {signedOff, undo, is("agreed human none")},
		"a revoke":    {signedOff, revoke, undo, is("approved generator current open")},
		"marks, in turn": {signedOff, mark("C1", pass), mark("C2", fail), undo,
			is("delivered human current open"), undo, is("approved generator current open"), attempts(0)},
		"an acceptance":   {signedOff, grade("ppp"), accept, undo, is("passed human current open")},
		"nothing to undo": {propose(1), refused(model.RefusedNotAllowed, model.Request{Kind: model.DecideUndo})},
		"amendments": {
			signedOff, amend("C2", "One entry for each URL"),
			edit("C1", contract.EditStrike, "", false), undo, rounds(2), undo,
			is("approved generator current open"), rounds(1),
			func(s *story) {
				if s.disk[proposalFile] != wording(1) {
					s.t.Fatalf("the file is now\n%s", s.disk[proposalFile])
				}
			},
		},
		"a kept amendment": {signedOff, edit("C2", contract.EditReword, "One entry for each URL", true),
			undo, is("approved generator current open"), rounds(1)},
		"never an agent's later work": {
			propose(1), amend("C2", "One entry for each URL"), replace(proposalFile, "999", "500"),
			refused(model.RefusedNotAllowed, model.Request{Kind: model.DecideUndo}),
		},
	})
}
