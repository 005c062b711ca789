//go:build unix

package main

import (
	"strings"
	"testing"
	"time"

	"parley/cmd/tools/ptytest"
	"parley/cmd/tools/terminal"
)

// pointAt puts the cursor on the criterion that holds a word.
func pointAt(person *ptytest.Pane, word string) {
	person.Type("/")
	person.Press(word, "/"+word)
	person.Type("\r")
}

// insist presses a key until the screen shows that it was taken. The TUI ignores
// a decision that comes sooner than anyone could have read the screen.
func insist(person *ptytest.Pane, key, shown string) {
	for range 100 {
		if person.Type(key); person.Await(200*time.Millisecond, terminal.Shows(shown)) == nil {
			return
		}
	}
	person.See(shown)
}

// TestAgentsInTheLoop plays one contract from start to end: two agents in
// processes of their own, and the person at the TUI.
func TestAgentsInTheLoop(t *testing.T) {
	desk := ptytest.NewDesk(t)
	expectStatus(t, desk.Command("init", "--agent", "claude"), 0, "PARLEY_ROLE=generator claude")
	person := desk.Open()
	person.See("Waiting for a contract")
	evaluator, generator := startPuppet(t, desk, "evaluator"), startPuppet(t, desk, "generator")

	// Two rounds bring the agents to agree, which opens nothing.
	generator.asked("propose").answer(editorTerms)
	evaluator.asked("review", "active spawn point").
		answer("Verdict: revise\n\n- **C1** OK\n- **C2** OBJECT: say which is active\n")
	person.See("REVISING", "say which is active")
	generator.asked("propose", "say which is active").answer(strings.Replace(editorTerms, "active", "selected", 1))
	evaluator.asked("review", "selected spawn point").answer(editorAccepted)
	person.See("AGREED", "your turn", "round 2")
	expectStatus(t, desk.Command("gate"), 1, "not approved")
	expectStatus(t, editCall(desk, "src/editor.go"), 2, "closed")

	// The person amends a criterion and approves, which releases the generator.
	pointAt(person, "rectangle")
	person.Press("e", "Amend C1")
	person.Press(" at once\r", "amended by you")
	person.Press("a", "Approve sprint-1, round 3")
	insist(person, "y", "APPROVED")
	generator.asked("handoff", "fills every tile in the area at once")
	expectStatus(t, editCall(desk, "src/editor.go"), 0, "")
	expectStatus(t, editCall(desk, "main.go"), 2, "outside the approved scope")

	// A quiet edit of the terms closes the gate, until they change back.
	signed := desk.Read("sprint-1-contract.md")
	desk.Write("sprint-1-contract.md", strings.Replace(signed, "every tile", "some tiles", 1))
	expectStatus(t, editCall(desk, "src/editor.go"), 2, "closed")
	expectStatus(t, desk.Command("gate"), 1, "closed")
	person.See("PROPOSED", "lapsed")
	evaluator.asked("review", "some tiles").answer("Verdict: revise\n\n- **C1** OBJECT: this was weakened\n")
	person.See("REVISING")
	generator.answer(editorBuilt)
	generator.asked("propose", "this was weakened").answer(signed)
	person.See("APPROVED")
	expectStatus(t, desk.Command("gate"), 0, "")

	// The evaluator passes the work, but the person fails a criterion and returns it.
	generator.asked("handoff").answer(editorBuilt)
	evaluator.asked("grade").answer(editorPassed)
	person.See("PASSED", "your turn")
	pointAt(person, "rectangle")
	person.Press("f", "Why does C1 fail?")
	person.Press("only the corners\r", "FAILED", "your turn")
	expectStatus(t, desk.Command("wait", "--as", "generator", "--timeout", "1ms"), 3, "")
	person.Press("x", "Return the work")
	person.Press("\r", "generator's turn")
	generator.asked("handoff", "FAIL C1", "only the corners")
	expectStatus(t, editCall(desk, "src/editor.go"), 0, "only the corners")

	// The second attempt holds, and acceptance ends it.
	generator.answer(editorBuilt + "\nThe fill now covers the inside.\n")
	evaluator.asked("grade").answer(editorPassed + "\nChecked the inside too.\n")
	person.See("DELIVERED", "your turn")
	pointAt(person, "rectangle")
	insist(person, "p", "PASSED")
	person.Press("A", "Accept the work")
	insist(person, "y", "ACCEPTED")
	generator.ends(0)
	evaluator.ends(0)
	expectStatus(t, editCall(desk, "src/editor.go"), 2, "is accepted")
	person.Type("q")
	if status := person.Exit(); status != 0 {
		t.Errorf("the TUI ended with %d", status)
	}
}
