package workspace_test

import (
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"parley/model"
)

// usedFolder is a folder as a harness leaves it, with the state of each sprint.
var usedFolder = struct {
	files  map[string]string
	states []model.State
}{
	map[string]string{
		"sprint-1-contract.md": editor, "sprint-1-review.md": review("accept"),
		"sprint-2-contract.md": sound, "sprint-2-handoff.md": selfCheck,
		"sprint-2-eval.md": grade("PASS", "PASS"), "sprint-2-visual-qa.md": grade("FAIL"),
		"sprint-3-contract.md": proposal("Sprint 3: Saving", fills), "sprint-3-handoff.md": selfCheck + "Again.\n",
		"sprint-3-eval.md": grade("FAIL") + "Broken.\n", "sprint-3-eval-v2.md": grade("PASS"),
		"sprint-4-contract.md": proposal("Sprint 4: Undo", undoes), "sprint-4-review.md": review("accept") + "Fine.\n",
	},
	[]model.State{model.StateAgreed, model.StateFailed, model.StatePassed, model.StateAgreed},
}

const selfCheck = "---\nrole: handoff\n---\n# Handoff\n\n- **C1** PASS\n- **C2** PASS\n\nVerdict: PASS\n"

func TestShufflingFileTimesChangesNoState(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		r := newRig(t)
		for _, name := range slices.Sorted(maps.Keys(usedFolder.files)) {
			r.write(name, usedFolder.files[name])
			at := time.Now().Add(-time.Duration(random.IntN(600)) * time.Minute)
			r.must(os.Chtimes(r.path(name), at, at))
		}
		var states []model.State
		for _, c := range r.refresh().Contracts {
			states = append(states, c.State)
		}
		want(t, "states", states, usedFolder.states)
	}
}

func TestWithoutTheEvaluatorsFilesThereIsNoYes(t *testing.T) {
	r := newRig(t)
	for name, text := range usedFolder.files {
		if strings.HasSuffix(name, "-contract.md") || strings.HasSuffix(name, "-handoff.md") {
			r.write(name, strings.ReplaceAll(text, "- **C", "- [x] **C"))
		}
	}
	contracts := r.refresh().Contracts
	want(t, "contracts", len(contracts), len(usedFolder.states))
	for _, c := range contracts {
		yes := c.Agreed || c.Pass > 0 || c.GradeVerdict != ""
		if yes || c.State != model.StateProposed && c.State != model.StateDelivered {
			t.Errorf("%s says yes: %+v", c.ID, c)
		}
	}
}

func TestAnOvertakenSprintIsQuietUntilItChanges(t *testing.T) {
	r := newRig(t)
	for name, text := range usedFolder.files {
		r.write(name, text)
	}
	wantEarlier := func(earlier ...bool) {
		t.Helper()
		for i, s := range r.refresh().Contracts {
			want(t, s.ID+" is earlier", []bool{s.Earlier, r.contract(s.ID).Earlier}, []bool{earlier[i], earlier[i]})
		}
		r.wantSameAsCold()
	}
	wantEarlier(true, true, true, false)
	r.write(review1, review("revise"))
	wantEarlier(false, true, true, false)
	// Only what was built at first sight overtakes.
	r.write("sprint-5-contract.md", proposal("Sprint 5: Export", deletes))
	r.write("sprint-5-eval.md", grade("PASS")+"Done.\n")
	r.refresh()
	want(t, "sprint-4 is earlier", r.contract("sprint-4").Earlier, false)
}
