package spec_test

import (
	"fmt"
	"strings"
	"testing"

	"parley/contract"
	"parley/contract/spec"
)

const library = `# Library
## Features
### F1. Loans
Members borrow books.
### F2. Title search
Find a book by its name.
### F3. Reservations
Queue for a book that is out.
### F4. Overdue reminders
Mail a member whose book is late.
## Sprint plan
### Sprint 1
F1
### Sprint 2
F2, F3
## Non-goals
- Card payments
- No e-books or audio books
`

// proposal has some text above its criteria.
func proposal(tb testing.TB, title, text string, criteria ...string) *contract.Part {
	tb.Helper()
	source := "# " + title + "\n\n" + text + "\n\n## Acceptance criteria\n- " + strings.Join(criteria, "\n- ") + "\n"
	doc, err := contract.Read("contract.md", []byte(source), contract.Options{Role: contract.RoleProposal})
	if err != nil {
		tb.Fatal(err)
	}
	return &doc.Parts[0]
}

// describe counts criteria from 1, so that 0 is the whole.
func describe(s *spec.Spec, m spec.Match) string {
	var facts []string
	for _, link := range m.Links {
		facts = append(facts, fmt.Sprintf("%s %s %d", s.Items[link.Item].ID, link.By, link.Criterion+1))
	}
	for _, i := range m.Missing {
		facts = append(facts, s.Items[i].ID+" missing")
	}
	for _, link := range m.Against {
		facts = append(facts, fmt.Sprintf("%s against %d", s.Items[link.Item].Text, link.Criterion+1))
	}
	return strings.Join(facts, "; ")
}

func TestMatch(t *testing.T) {
	const other = "The page shows the opening hours"
	for _, c := range []struct{ name, sprint, text, criterion, want string }{
		{"an id in a criterion", "9", "", "A fine shows in red (F1)", "F1 cited 1"},
		{"a covers line", "9", "covers: F1, F4", other, "F1 cited 0; F4 cited 0"},
		{"covers under a criterion", "9", "", other + "\n  - covers: F3", "F3 cited 1"},
		{"a range", "9", "## Features\nF2-F4", other, "F2 cited 0; F3 cited 0; F4 cited 0"},
		{"a name as a heading", "9", "## Overdue reminders\nBy mail.", other, "F4 cited 0"},
		{"the plan and the words", "2", "", "Searching finds a title, and a reservation is kept",
			"F2 planned 1; F3 planned 1"},
		{"the plan without the words", "2", "", "Title search ignores case", "F2 cited 1; F3 missing"},
		{"put off", "2", "## Out of scope\n- F3 Reservations", "A title is found (F2)", "F2 cited 1; F3 missing"},
		{"put off in a sentence", "1", "F1 is deferred to the next sprint.", other, "F1 missing"},
		{"only depended on", "9", "Depends on: F1", other, ""},
		{"only mentioned", "9", "## Background\nMembers asked for this after F4.", other, "F4 wording 0"},
		{"alike in wording", "9", "", "A reminder goes out for an overdue book", "F4 wording 1"},
		{"a key", "9", "", "Pressing F1 opens the help", ""},
		{"the end of a longer id", "9", "## S9-F1: Opening hours\nOn the first page.", other, ""},
		{"an id under another name", "9", "## F3: Dark colour theme\nFor the night.", other, ""},
		{"a part of an id under another name", "9", "## F3.1: Dark colour theme\nFor the night.", other, ""},
		{"a part of an item", "9", "## F3.1: Queue for a book\nIn order.", other, "F3 cited 0"},
		{"a non-goal", "9", "", "A fine is settled by card payment", "Card payments against 1"},
		{"one of several", "9", "", "An audio book can be borrowed", "No e-books or audio books against 1"},
		{"a non-goal ruled out", "9", "", "Card payments are not offered", ""},
		{"a non-goal's words apart", "9", "", "The library card of each member lists every past fine payment", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := read(t, "spec.md", library, "")
			terms := proposal(t, "Sprint "+c.sprint, c.text, c.criterion)
			if got := describe(s, s.Match(terms, "sprint-"+c.sprint)); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestAStoryCoversOnlyItself(t *testing.T) {
	s := read(t, "prd.md", "# Shop\n## Epic 1\n### Story 1.1: Basket\n### Story 1.2: Checkout\n", "")
	terms := proposal(t, "Story 1.2: Checkout", "", "Paying empties the basket of Story 1.1")
	if got := describe(s, s.Match(terms, "story-1.2")); got != "Story 1.1 wording 1; Story 1.2 cited 0" {
		t.Error(got)
	}
}

func TestUnasked(t *testing.T) {
	terms := proposal(t, "Sprint 9", "", "A member borrows a book", "Confetti rains nightly", "`lint` exits cleanly")
	if got := read(t, "spec.md", library, "").Match(terms, "sprint-9").Unasked; fmt.Sprint(got) != "[1]" {
		t.Error(got)
	}
}
