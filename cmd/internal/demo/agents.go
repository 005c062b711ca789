package demo

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"parley/contract"
	"parley/model"
	"parley/model/workspace"
)

// agents are the scripted generator and evaluator. They keep no state of their
// own: each step follows from the contract as Parley derives it.
type agents struct {
	ws   *workspace.Workspace
	repo project
	pace time.Duration
}

// pauseAfterFail is how long the generator waits after a FAIL that the person
// has not returned, so that there is time to look at it.
const pauseAfterFail = 30 * time.Second

// move is the next thing that an agent will do.
type move struct {
	script *script
	// on is the contract as it stood.
	on    *model.Summary
	pause time.Duration
}

func (m *move) revision() string {
	if m == nil {
		return ""
	}
	return m.on.Revision
}

// begin has Parley look at the project as it was, and then makes the first
// proposals, unless an earlier run did.
func (a *agents) begin(ctx context.Context) error {
	_, err := a.ws.Refresh(ctx)
	for _, s := range scripts {
		if err == nil && !a.repo.has(s.file("contract")) {
			err = a.repo.write(s.file("contract"), embedded("props/"+s.id+"-contract.md"))
		}
	}
	return err
}

// play makes one move at a time, each after a pause, until ctx ends.
func (a *agents) play(ctx context.Context) error {
	defer a.ws.Listen(model.Generator)()
	defer a.ws.Listen(model.Evaluator)()
	snapshots := a.ws.Watch(ctx)
	var next *move
	var due <-chan time.Time
	for {
		select {
		case snap, open := <-snapshots:
			if !open {
				return nil
			}
			if err := a.fetchDecisions(snap); err != nil {
				return err
			}
			if now := a.next(snap); now.revision() != next.revision() {
				next = now
				due = nil
				if now != nil {
					due = time.After(now.pause)
				}
			}
		case <-due:
			if err := a.act(next); err != nil {
				return fmt.Errorf("the scripted agents stopped: %w", err)
			}
		}
	}
}

func (a *agents) fetchDecisions(snap *model.Snapshot) error {
	for _, s := range snap.Contracts {
		if !s.Undelivered {
			continue
		}
		c, err := a.ws.Contract(s.Key)
		if err == nil {
			err = a.ws.Delivered(c, model.Generator)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// next picks the move that is due soonest, or nil when all wait for the person.
func (a *agents) next(snap *model.Snapshot) *move {
	var slow *move
	for _, s := range scripts {
		c, err := snap.Find(s.id)
		switch {
		case err != nil:
		case c.OpenQuestions > len(c.AsksPerson):
			return &move{s, c, a.pace}
		case c.Turn != model.Generator && c.Turn != model.Evaluator:
		case c.State == model.StateFailed && c.Returned == "" && !anyApproved(snap):
			slow = &move{s, c, pauseAfterFail}
		case c.State != model.StateApproved || building(snap) == nil:
			return &move{s, c, a.pace}
		}
	}
	return slow
}

// anyApproved reports whether the person has released work that is yet to be built.
func anyApproved(snap *model.Snapshot) bool {
	return slices.ContainsFunc(snap.Contracts, func(c model.Summary) bool { return c.State == model.StateApproved })
}

// building returns the contract whose work is in the checkout. The generator
// starts no other, so that each handoff's changes are its own.
func building(snap *model.Snapshot) *model.Summary {
	for _, s := range scripts {
		c, err := snap.Find(s.id)
		if err != nil || c.Turn == model.Nobody {
			continue
		}
		if c.AttemptCount > 0 && c.State != model.StateApproved {
			return c
		}
	}
	return nil
}

func (a *agents) act(m *move) error {
	s := m.script
	c, err := a.ws.Contract(m.on.Key)
	switch {
	case err != nil || c.Revision != m.on.Revision:
		return err // The person got in first; a new snapshot is on its way.
	case c.OpenQuestions > len(c.AsksPerson):
		return a.answer(s, c)
	case c.Turn == model.Evaluator && c.State == model.StateProposed:
		return a.review(s, c)
	case c.Turn == model.Evaluator:
		return a.grade(s, c)
	case c.State == model.StateRevising || c.Returned == model.SubjectTerms:
		return a.revise(s, c)
	}
	return a.build(s, c)
}

// answer gives the scripted answer on a criterion, whatever was asked of it.
func (a *agents) answer(s *script, c *model.Contract) error {
	question := c.Talk[slices.IndexFunc(c.Talk, func(m *model.Message) bool { return m.Open && m.To != model.Human })]
	text := cmp.Or(s.answers[question.About()], "I take it exactly as it is worded. (A real agent would say more.)")
	said, err := c.Say(question.To, question.Thread, text, false)
	if err != nil {
		return err
	}
	return a.ws.Say(c.Key, said)
}

// disputes counts the scripted reviews that have asked for changes so far.
func disputes(c *model.Contract) int {
	n := 0
	for _, round := range c.Rounds {
		if round.Verdict == contract.VerdictRevise {
			n++
		}
	}
	return n
}

// reply writes the evaluator's review of the latest round, or its grade of the latest attempt.
func (a *agents) reply(s *script, c *model.Contract, role contract.Role, verdict contract.Verdict, body string) error {
	number := c.RoundCount
	if role == contract.RoleGrade {
		number = c.AttemptCount
	}
	front := fmt.Sprintf("---\ncontract: %s\nrole: %s\nverdict: %s\nterms: %s\n---\n", s.id, role, verdict, c.Terms)
	return a.repo.write(s.file(fmt.Sprintf("%s-%d", role, number)), front+body)
}

func (a *agents) review(s *script, c *model.Contract) error {
	if c.Latest().Amended {
		const body = "The person's wording can be tested as it stands.\n"
		return a.reply(s, c, contract.RoleReview, contract.VerdictAccept, body)
	}
	if n := disputes(c); n < len(s.disputes) {
		return a.reply(s, c, contract.RoleReview, contract.VerdictRevise, s.disputes[n].review)
	}
	return a.reply(s, c, contract.RoleReview, contract.VerdictAccept, s.agreement)
}

// revise edits the file as it is now, so the person's amendments stay.
func (a *agents) revise(s *script, c *model.Contract) error {
	text := c.Latest().Proposal.Document.Text
	edits := s.afterReturn
	if n := disputes(c); c.Returned == "" && n > 0 && n <= len(s.disputes) {
		edits = s.disputes[n-1].answer
	}
	revised := text
	for _, e := range edits {
		if !strings.Contains(revised, e.to) || strings.Contains(e.from, e.to) {
			revised = strings.Replace(revised, e.from, e.to, 1)
		}
	}
	note := "Answers the evaluator's review."
	for _, d := range c.Decisions {
		if d.Kind == model.DecideReturn && c.Returned != "" {
			note = "Takes up the person's note: " + strings.Join(strings.Fields(d.Note), " ")
		}
	}
	if revised == text || c.Returned != "" {
		revised += fmt.Sprintf("\n## Revision %d\n%s\n", c.RoundCount+1, note)
	}
	return a.repo.write(c.Proposal, revised)
}

func (a *agents) build(s *script, c *model.Contract) error {
	base, err := a.repo.git("rev-parse", "--short", "HEAD")
	if err != nil {
		return err
	}
	earlier := 0
	for _, attempt := range c.Attempts {
		if h := attempt.Handoff; h != nil && h.Part.Handoff != nil {
			base = h.Part.Handoff.BaseCommit
			earlier++
		}
	}
	work := s.builds[min(earlier, len(s.builds)-1)]
	var paths []string
	for name, text := range work.files() {
		if err := a.repo.write(name, text); err != nil {
			return err
		}
		paths = append(paths, name)
	}
	if err := a.repo.commit(work.result, paths...); err != nil {
		return err
	}
	return a.repo.write(fmt.Sprintf("contracts/%s-handoff-%d.yaml", s.id, earlier+1), handoff(c, base, work, earlier+1))
}

func handoff(c *model.Contract, base string, work build, number int) string {
	evidence := ""
	for _, row := range c.Latest().Rows {
		if row.Criterion != nil && row.Criterion.Command != "" && row.Change != model.ChangeRemoved {
			evidence += fmt.Sprintf("\n  - command: %q\n    exit_status: 0\n    result: ok", row.Criterion.Command)
		}
	}
	if evidence == "" {
		evidence = " not applicable, since the page is checked by hand"
	}
	return fmt.Sprintf(`handoff_version: 1
work_item: %s
producer: scripted generator
base_commit: %q
summary: %q
scope:
  requirement: %q
  owned_paths: [%q]
  forbidden_paths: ["store/**"]
assumptions:
  - Entries keep their two fields
evidence:%s
integration_state:
  applied_to_base: true
  adjacent_changes_combined: true
  shared_seam_verified: true
residual_risk:
  - Tried with three entries only
acceptance:
  owner: the person
  next_gate: Review by the person
`, c.ID, base, fmt.Sprintf("Build %d. %s.", number, work.result), c.Title, c.Scope.Owned[0], evidence)
}

// grade goes through the terms as they are now, the person's additions included.
func (a *agents) grade(s *script, c *model.Contract) error {
	verdict := contract.VerdictPass
	body := ""
	for _, x := range c.Results() {
		if x.Criterion == nil {
			continue
		}
		finding := "PASS"
		if fault := s.faults[x.Criterion.ID]; fault != "" && c.AttemptCount == 1 {
			verdict = contract.VerdictFail
			finding = "FAIL: " + fault
		}
		body += fmt.Sprintf("- **%s** %s\n", x.Criterion.ID, finding)
	}
	if s.note != "" {
		body += "- **NOTE** " + s.note + "\n"
	}
	return a.reply(s, c, contract.RoleGrade, verdict, body)
}
