//go:build unix

package workspace_test

import (
	"os"
	"path/filepath"
	"testing"

	"parley/model"
	"parley/model/git/gittest"
)

func TestALinkedFolderInsideTheProjectIsFollowed(t *testing.T) {
	project := rigAt(t, gittest.New(t).Dir)
	project.write("harness/"+terms1, editor)
	project.write("docs/notes/sprint-2-contract.md", sound)
	r := rigAt(t, project.path("docs"))
	for name, target := range map[string]string{
		"contracts": "../harness", "twice": project.path("harness"), "same": "notes",
		"up": "..", "git": "../.git", "away": t.TempDir(), "broken": "nowhere", "../harness/inner": "../docs",
	} {
		r.must(os.Symlink(target, r.path(name)))
	}
	var named []string
	for _, other := range r.refresh().Others {
		if other.Link && !other.Refused {
			named = append(named, other.Path)
		}
	}
	want(t, "links that are named", named, []string{"away", "contracts/inner", "git", "up"})
	want(t, "contracts", ids(r.refresh()), []string{"sprint-1", "sprint-2"})
	want(t, "files", r.contract("sprint-1").Files, []string{"contracts/" + terms1})

	_, err := r.try("sprint-1", reword(undoes))
	r.must(err)
	want(t, "the amended file", project.read("harness/"+terms1), proposal("Sprint 1: Level editor", undoes, deletes))
	r.decide("sprint-1", model.DecideApprove)
	r.wantGate("sprint-1", true)
	want(t, "a sign-off beside it", project.exists("harness/sprint-1.signoff.md"), true)
	want(t, "known by its own path", r.IsNegotiation(filepath.Join(project.Root(), "harness", terms1)), true)
	_, err = r.Archive(r.decide("sprint-1", model.DecideDrop).Key)
	r.must(err)
	want(t, "archived", []bool{project.exists("harness/" + terms1), project.exists("harness/completed")},
		[]bool{false, true})
}
