package workspace_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"parley/model"
)

var seeds = flag.Int("seeds", 4, "how many random histories TestRandomHistories plays")

// TestRandomHistories plays agents, a person and git-like accidents against a
// process that stays open and others that come and go.
func TestRandomHistories(t *testing.T) {
	const reusesAReviewedFile = 27 // The usual run starts there, as few other seeds do that.
	for n := range *seeds {
		seed := reusesAReviewedFile + n
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			h := &history{
				rig: agreedRig(t), Rand: rand.New(rand.NewPCG(uint64(seed), 7)), signed: map[model.Key]string{},
			}
			h.refresh()
			for range 30 {
				h.step()
				if h.IntN(3) > 0 {
					h.check()
				}
			}
			h.wantSameAsCold()
			files := tree(h.path(".parley/journal"))
			h.command().refresh()
			want(t, "journals after a look that found nothing", tree(h.path(".parley/journal")), files)
		})
	}
}

type history struct {
	*rig
	*rand.Rand
	// signed is the reference: the text that the person last approved, and has not revoked.
	signed map[model.Key]string
}

func pick[T any](h *history, from ...T) T { return from[h.IntN(len(from))] }

func (h *history) step() {
	proposals := []string{terms1, "sprint-2-contract.md", "contract.md", "old/" + terms1}
	replies := []string{review1, "sprint-2-review.md", "review.md"}
	name := pick(h, proposals...)
	switch h.IntN(10) {
	case 0, 1, 2:
		text := pick(h, editor, editorChanged, sound, proposal("Billing", "An invoice lists each item"), "")
		h.Logf("write %s: %.20q, %d bytes", name, text, len(text))
		h.write(name, text)
	case 3:
		name = pick(h, replies...)
		h.Log("write", name)
		h.write(name, pick(h, review("accept"), review("revise"), grade("PASS", "FAIL")))
	case 4:
		name = pick(h, name, pick(h, replies...))
		h.Log("remove", name)
		h.remove(name)
	case 5:
		if to := pick(h, proposals...); h.exists(name) && to != name {
			h.Log("rename", name, to)
			h.rename(name, to)
		}
	default:
		h.decideAtRandom()
	}
}

func (h *history) decideAtRandom() {
	r := pick(h, h.rig, h.command())
	key := pick(h, r.refresh().Contracts...).Key
	kind := pick(h, model.DecideApprove, model.DecideApprove, model.DecideRevoke)
	journal := ".parley/journal/" + string(key) + ".jsonl"
	before := h.read(journal)
	c, err := r.try(string(key), model.Request{Kind: kind})
	h.Log(kind, key, err)
	switch {
	case err != nil:
	case kind == model.DecideApprove:
		h.signed[key] = c.Latest().Proposal.Document.Text
	default:
		delete(h.signed, key)
		if h.IntN(2) == 0 {
			h.Log("lose it")
			h.write(journal, before)
		}
	}
}

func (h *history) check() {
	var owned []string
	for _, c := range pick(h, h.rig, h.command()).refresh().Contracts {
		text, _ := os.ReadFile(h.path(c.Proposal))
		if c.GateOpen() && (len(text) == 0 || string(text) != h.signed[c.Key]) {
			h.Fatalf("the gate of %s is open on %q, but the person signed %q", c.Key, text, h.signed[c.Key])
		}
		for _, name := range c.Files {
			if slices.Contains(owned, name) || !h.exists(name) {
				h.Fatalf("%s has %s, which is gone or another's", c.Key, name)
			}
			owned = append(owned, name)
		}
	}
}
