package lint

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"parley/contract"
)

// items reads lines of "id|text|check" for a proposal.
func items(lines ...string) []contract.Criterion {
	var list []contract.Criterion
	for i, line := range lines {
		f := append(strings.Split(line, "|"), "", "", "")
		list = append(list, contract.Criterion{ID: f[0], Text: f[1], Check: f[2], Group: f[3], Line: i + 1})
	}
	return list
}

// story builds a History as the model would.
type story struct {
	History
	known []contract.Criterion
}

func propose(lines ...string) *story { return new(story).revise(lines...) }

func (s *story) revise(lines ...string) *story {
	doc := &contract.Document{
		Path: "proposal.md", Parts: []contract.Part{{Role: contract.RoleProposal, Line: 1, Criteria: items(lines...)}},
	}
	round := Round{Document: doc, Proposal: &doc.Parts[0]}
	for i, from := range contract.Align(s.known, round.Proposal.Criteria) {
		if from < 0 {
			from, s.known = len(s.known), append(s.known, contract.Criterion{})
		}
		s.known[from], round.Threads = round.Proposal.Criteria[i], append(round.Threads, Thread(from+1))
	}
	s.Rounds = append(s.Rounds, round)
	return s
}

func (s *story) amend(lines ...string) *story {
	s.revise(lines...).latest().Amended = true
	return s
}

func (s *story) latest() *Round { return &s.Rounds[len(s.Rounds)-1] }

// reply reads lines of "id|mark|note|text".
func (s *story) reply(role contract.Role, verdict contract.Verdict, lines []string) Reply {
	r := Reply{Path: string(role) + ".md", Part: &contract.Part{Role: role, Verdict: verdict, Line: 1}}
	for _, c := range items(lines...) {
		r.Part.Criteria = append(r.Part.Criteria,
			contract.Criterion{ID: c.ID, Mark: contract.Mark(c.Text), Note: c.Check, Text: c.Group, Line: c.Line})
	}
	for _, found := range contract.Attach(s.latest().Proposal.Criteria, r.Part.Criteria) {
		var threads []Thread
		for _, i := range found {
			threads = append(threads, s.latest().Threads[i])
		}
		r.Threads = append(r.Threads, threads)
	}
	return r
}

func (s *story) review(verdict contract.Verdict, lines ...string) *story {
	s.latest().Reviews = append(s.latest().Reviews, s.reply(contract.RoleReview, verdict, lines))
	return s
}

func (s *story) grade(verdict contract.Verdict, lines ...string) *story {
	s.Attempts = append(s.Attempts,
		Attempt{Round: len(s.Rounds) - 1, Grades: []Reply{s.reply(contract.RoleGrade, verdict, lines)}})
	return s
}

func (s *story) mark(thread Thread, mark contract.Mark) *story {
	s.Attempts[len(s.Attempts)-1].Marks = map[Thread]contract.Mark{thread: mark}
	return s
}

func (s *story) findings() []Finding { return Contract(s.History, Settings{}) }

// expect checks a rule's findings against wants of the form "severity: part of
// the message". No wants means silence.
func expect(t *testing.T, about string, findings []Finding, rule Rule, wants ...string) {
	t.Helper()
	var got []string
	for _, f := range findings {
		if f.Rule == rule {
			got = append(got, fmt.Sprintf("%s: %s", f.Severity, f.Message))
		}
	}
	wants = slices.DeleteFunc(wants, func(want string) bool { return want == "" })
	if !slices.EqualFunc(got, wants, func(got, want string) bool {
		severity, text, _ := strings.Cut(want, ": ")
		return strings.HasPrefix(got, severity) && strings.Contains(got, text)
	}) {
		t.Errorf("%s, %s:\n got %q\nwant %q", rule, about, got, wants)
	}
}
