package model_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"parley/contract"
	"parley/model"
)

// reference is the promise in its plainest form. It knows the text on disk and
// what the person signed, and nothing of rounds, digests or journals.
type reference struct {
	// signed holds the text under approval after each decision that stands; ""
	// is none. Undo pops it.
	signed []string
}

var tick = regexp.MustCompile(`\[x\]|\s+`)

// gist is a proposal without its ticks and spacing.
func gist(text string) string { return tick.ReplaceAllString(strings.ReplaceAll(text, "[ ]", ""), "") }

func (r *reference) approved() string {
	if len(r.signed) == 0 {
		return ""
	}
	return r.signed[len(r.signed)-1]
}

// decided follows a decision, given the text that the person saw and the text after it.
func (r *reference) decided(d *model.Decision, saw, after string) {
	next := r.approved()
	switch {
	case d.Kind == model.DecideUndo:
		r.signed = r.signed[:len(r.signed)-1]
		return
	case d.Kind == model.DecideApprove:
		next = gist(saw)
	case d.Kind == model.DecideRevoke, d.Subject == model.SubjectTerms:
		next = ""
	case d.Kind == model.DecideAmend && d.Amendment.KeepApproval && next == gist(saw):
		next = gist(after)
	}
	r.signed = append(r.signed, next)
}

func randomWrite(rng *rand.Rand, s *story) step {
	text := wording(rng.IntN(3))
	steps := []step{
		write(proposalFile, text), write(proposalFile, text), agree, agree, object, handOff,
		grade([]string{"ppp", "pfp", "p--"}[rng.IntN(3)]),
		write(proposalFile, strings.Split(text, "- [ ] **C3**")[0]), write(proposalFile, ""),
	}
	if now, ok := s.disk[proposalFile]; ok {
		steps = append(steps, remove(proposalFile), write(proposalFile, strings.Replace(now, "[ ]", "[x]", 1)),
			write(proposalFile, strings.Replace(now, "src/**", "**", 1)))
	}
	return steps[rng.IntN(len(steps))]
}

func randomRequest(rng *rand.Rand) model.Request {
	kinds := []model.DecisionKind{
		model.DecideApprove, model.DecideApprove, model.DecideApprove,
		model.DecideReturn, model.DecideAmend, model.DecideAmend,
		model.DecideMark, model.DecideComment, model.DecideAccept,
		model.DecideEscalate, model.DecideResume, model.DecideResume,
		model.DecideRevoke, model.DecideDrop, model.DecideUndo, model.DecideUndo,
	}
	return model.Request{
		Kind: kinds[rng.IntN(len(kinds))], Note: "a reason", Thread: model.Thread(1 + rng.IntN(3)),
		Mark: []contract.Mark{pass, fail}[rng.IntN(2)], KeepApproval: rng.IntN(2) == 0,
		Op:   []contract.EditOp{contract.EditReword, contract.EditAdd}[rng.IntN(2)],
		Text: fmt.Sprintf("The list holds %d entries", rng.IntN(99)),
	}
}

func TestTheGateIsNeverOpenOnTermsThatThePersonDidNotSee(t *testing.T) {
	opened := 0
	for seed := range uint64(60) {
		rng, s, ref := rand.New(rand.NewPCG(seed, 1)), newStory(t).play(propose(1)), reference{}
		for range 40 {
			saw, basis := s.disk[proposalFile], s.derive().Basis
			if rng.IntN(2) == 0 {
				randomWrite(rng, s)(s) // Often while the person is looking.
			}
			if s.screen = &basis; rng.IntN(3) > 0 && saw != "" {
				var refusal *model.RefusedError
				if out, err := s.try(randomRequest(rng)); err == nil {
					s.carryOut(out)
					ref.decided(out.Event.Decision, saw, s.disk[proposalFile])
				} else if !errors.As(err, &refusal) {
					t.Fatalf("seed %d: %v", seed, err)
				}
			}
			c, onDisk := s.derive(), gist(s.disk[proposalFile])
			working := c.State != model.StateDropped &&
				c.State != model.StateEscalated && c.State != model.StateRevising
			if want := onDisk != "" && onDisk == ref.approved() && working; c.GateOpen() != want {
				t.Fatalf("seed %d: the gate is open: %v, want %v (%s, %s)\n%s",
					seed, c.GateOpen(), want, c.State, c.GateShut, history(c))
			}
			if c.GateOpen() {
				opened++
			}
		}
	}
	if opened < 200 {
		t.Errorf("the gate was open only %d times, which tests too little", opened)
	}
}

func history(c *model.Contract) (text string) {
	for _, e := range c.History {
		text += e.Text + " " + e.Void + "\n"
	}
	return text
}
