package demo

import "parley/model"

// coach names the next key, for the selected contract or else for the one that
// the story has reached.
func coach(snap *model.Snapshot, c *model.Contract) string {
	return "Scripted demo: " + hint(snap, c)
}

func hint(snap *model.Snapshot, c *model.Contract) string {
	if c != nil && c.Turn != model.Nobody && !c.Earlier {
		return step(snap, c)
	}
	for _, s := range scripts {
		if next, err := snap.Find(s.id); err != nil {
			return "the agents are starting."
		} else if next.Turn == model.Human {
			return s.id + " needs you; space goes to what is waiting."
		} else if next.Turn != model.Nobody {
			return "the agents are at work on " + s.id + "; " + watch(c) + "."
		}
	}
	return "that was all. 6 shows what the spec still lacks, q quits."
}

// watch says how to get to a contract that does not need the person yet.
func watch(shown *model.Contract) string {
	if shown != nil {
		return "esc shows the Board"
	}
	return "enter on it watches them"
}

func step(snap *model.Snapshot, c *model.Contract) string {
	switch {
	case c.State == model.StateEscalated:
		return "this one is with you; r lets the agents go on."
	case c.OpenQuestions > 0:
		return "the answer is on its way; it costs no round."
	case c.Amending:
		return "a approves your wording, r asks the evaluator."
	case c.OpenAttempt() != nil:
		return workStep(c)
	case c.State == model.StateAgreed && len(c.Findings) > len(c.LeftOut):
		return "space shows what slipped; e amends, x returns, a approves."
	case c.State == model.StateAgreed && !c.Asked:
		return "the agents agree; i asks about a criterion, a approves."
	case c.State == model.StateAgreed && len(c.LeftOut) > 0:
		return "they left out a planned feature; a shows which."
	case c.State == model.StateAgreed:
		return "the agents agree; a shows what you would sign."
	case c.State != model.StateApproved:
		return "the agents negotiate; [ and ] step through the rounds."
	}
	switch busy := building(snap); {
	case busy == nil:
		return "your approval released the generator."
	case busy.NeedsPerson():
		return busy.ID + " comes first, and needs you; space goes there."
	default:
		return "the agents finish " + busy.ID + " first; esc shows the Board."
	}
}

func workStep(c *model.Contract) string {
	switch {
	case c.Returned != "":
		return "the generator has your note and is fixing it."
	case c.Turn == model.Evaluator:
		return "handed off; the evaluator is grading."
	case c.State == model.StateFailed:
		return "2 shows the FAILs; p and f mark, x returns the work."
	case c.State == model.StateDelivered:
		return "2 shows what is open; p passes it, A accepts."
	case c.ID == export.id && c.AttemptCount == 1:
		return "all green? 3 checks the claims, x returns the work."
	case c.ID == export.id && len(c.Receipts) == 0:
		return "fixed, they say; 3 then v runs the checks."
	}
	return "every criterion passes; A accepts the work."
}
