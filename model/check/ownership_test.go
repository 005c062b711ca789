package check_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"parley/model"
	"parley/model/check"
	"parley/model/worktest"
)

// withNeighbour is a project in which "storage" owns what "export" forbids, and has built there.
func withNeighbour(t *testing.T) *worktest.Project {
	t.Helper()
	p := worktest.New(t)
	p.Write("contracts/storage.md", strings.NewReplacer(
		"contract: export", "contract: storage", "# Export the",
		"# Store the", "src/**", "store/**", "store/**", "src/**",
	).Replace(worktest.Proposal))
	p.Approve()
	p.ID = "storage"
	p.Approve()
	p.Write("store/db.txt", "more entries\n")
	p.ID = "export"
	return p
}

func TestAnothersWorkDoesNotCountAgainstAContractThatBuiltNothing(t *testing.T) {
	p := withNeighbour(t)
	r := p.Finds()
	if len(r.Files) != 0 || !strings.Contains(r.NotChecked[len(r.NotChecked)-1].Why, "storage: store/db.txt") {
		t.Errorf("files: %+v, not checked: %+v", r.Files, r.NotChecked)
	}
	p.Write("LICENSE", "closed\n")
	p.Finds("outside-scope: LICENSE")
}

func TestOnceAContractHasBuiltADoubtCountsAgainstIt(t *testing.T) {
	p := withNeighbour(t)
	p.Build()
	p.Finds("forbidden-path: store/db.txt")
}

func TestAcceptedWorkIsAnothersUntilItChangesAgain(t *testing.T) {
	p := withNeighbour(t)
	p.ID = "storage"
	p.Decide(model.Request{Kind: model.DecideAccept, Note: "looked at it"})
	p.ID = "export"
	p.Build()
	p.Finds()
	p.Write("store/db.txt", "fewer entries\n")
	touch(t, p, "store/db.txt", p.Now.Add(time.Minute))
	p.Finds("forbidden-path: store/db.txt")
}

func TestAnAcceptedContractWithNoScopeExcusesNothing(t *testing.T) {
	p := built(t)
	p.Write("store/db.txt", "more entries\n")
	p.Write("contracts/notes.md", "---\ncontract: notes\nrole: proposal\n---\n## Acceptance criteria\n- Notes sync\n")
	p.ID = "notes"
	p.Approve()
	p.Decide(model.Request{Kind: model.DecideAccept, Note: "looked at it"})
	p.ID = "export"
	p.HandOff()
	p.Finds("forbidden-path: store/db.txt")
}

func TestOnlyWhatInitWroteIsExcused(t *testing.T) {
	p := worktest.New(t)
	p.Approve()
	for _, edit := range [][3]string{
		{"LICENSE", "free\n", "free\none\n"},
		{"LICENSE", "free\none\n", "free\none\ntwo\n"}, {"AGENTS.md", "", "Wait\n"},
	} {
		p.Write(edit[0], edit[2])
		if err := p.Workspace().LogSetup(edit[0], []byte(edit[1]), []byte(edit[2])); err != nil {
			t.Fatal(err)
		}
	}
	wantStagesCode := func(want bool) {
		t.Helper()
		p.Git("add", "--all")
		if got, err := check.StagesCode(t.Context(), p.Workspace()); got != want || err != nil {
			t.Errorf("stages code: %v, %v", got, err)
		}
	}
	p.Finds()
	wantStagesCode(false)
	p.Write("AGENTS.md", "Never wait\n")
	p.Finds("outside-scope: AGENTS.md")
	wantStagesCode(true)
}

func TestASeamNeedsOtherWork(t *testing.T) {
	p := built(t)
	p.HandOff("combined: true", "combined: false")
	p.Git("branch", "merged")
	p.Finds()
	p.Link("tags")
	p.Finds("seam-unverified: never combined")
}

func touch(t *testing.T, p *worktest.Project, name string, at time.Time) {
	t.Helper()
	if err := os.Chtimes(filepath.Join(p.Dir, name), at, at); err != nil {
		t.Fatal(err)
	}
}
