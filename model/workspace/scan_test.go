package workspace_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"parley/contract"
	"parley/model"
	"parley/model/workspace"
)

func TestScanFindsHarnessFoldersAndSkipsTheRest(t *testing.T) {
	r := newRig(t)
	for _, name := range []string{
		"node_modules/x/sprint-2.md", ".git/sprint-3.md", "dist/sprint-4.md", "inner/sprint-5.md", "tree/sprint-6.md",
		"sprint-7.md.tmp.1.ab", ".#sprint-8.md", "sprint-9.signoff.md", "sprint-10.txt", "old/sprint-11.md",
	} {
		r.write(name, proposal("Other", fills))
	}
	r.write("Makefile", "")
	r.write("inner/.parley/lock", "")
	r.write("tree/.git", "gitdir: elsewhere")
	r.write(".parley/config.yaml", "ignore: [old]\n")
	r.write(".harness/build/"+strings.ToUpper(terms1), editor)
	r.write("README.md", "# A game\n\nIt has levels.\n")
	s := r.refresh()
	want(t, "contracts", ids(s), []string{"sprint-1"})
	want(t, "others", []any{len(s.Others), s.Others[0].Path, s.Others[0].Refused}, []any{1, "README.md", false})
	e := r.Explain()[0]
	want(t, "explanation", []any{e.Roles, e.Contracts, e.Grouped != ""},
		[]any{[]contract.Role{contract.RoleProposal}, []string{"sprint-1"}, true})
	for name, own := range map[string]bool{
		s.Contracts[0].Proposal: true, ".parley/x": true,
		"a.signoff.md": true, "README.md": false, "../a.signoff.md": false,
	} {
		want(t, name+" is negotiation", r.IsNegotiation(r.path(name)), own)
	}
}

func TestLocate(t *testing.T) {
	r := newRig(t)
	r.root = r.Root()
	r.write("src/deep/a.go", "")
	locate := func(dir, cwd string) string {
		found, err := workspace.Locate(dir, r.path(cwd))
		r.must(err)
		return found
	}
	around := func(dir string) string {
		found, err := workspace.LocateAround(r.path(dir))
		r.must(err)
		return strings.Join(found, " ")
	}
	want(t, "with no workspace", locate("", "src"), r.path("src"))
	r.write("docs/contracts/.parley/lock", "")
	want(t, "in a usual folder", locate("", "src/deep"), r.path("docs/contracts"))
	want(t, "the one below", around("."), r.path("docs/contracts"))
	want(t, "the one above", around("docs/contracts/sub"), r.path("docs/contracts"))
	r.write("src/.parley/lock", "")
	want(t, "two below", around("."), r.path("docs/contracts")+" "+r.path("src"))
	t.Setenv("PARLEY_DIR", r.path("env"))
	want(t, "from the environment", locate("", "src"), r.path("env"))
	want(t, "from the flag", locate("given", "src"), r.path("src/given"))
}

func TestBrokenConfig(t *testing.T) {
	r := approvedRig(t)
	r.write(".parley/config.yaml", "limits:\n  rounds: many\n")
	_, err := workspace.Open(r.root, workspace.Options{})
	if err == nil || !strings.Contains(err.Error(), "config.yaml:2") {
		t.Fatalf("error = %v", err)
	}
	r.wantNotice(r.refresh().Notices, model.NoticeWorkspace, "config.yaml:2")
}

// awaitTrustedStamps waits until the cache will rely on the stamps of all files so far.
func (r *rig) awaitTrustedStamps() {
	<-time.After(30 * time.Millisecond)
	r.command().refresh()
}

func TestCacheNeverChangesAnAnswer(t *testing.T) {
	editQuietly := func(r *rig, name, old, now string) {
		info, err := os.Stat(r.path(name))
		r.must(err)
		r.must(os.WriteFile(r.path(name), []byte(strings.Replace(r.read(name), old, now, 1)), 0o666))
		r.must(os.Chtimes(r.path(name), info.ModTime(), info.ModTime()))
	}
	for name, change := range map[string]func(*rig){
		"same size and time":      func(r *rig) { editQuietly(r, terms1, "every", "eight") },
		"journal, same size":      func(r *rig) { editQuietly(r, r.journal1(), `"approve"`, `"comment"`) },
		"journal removed":         func(r *rig) { r.remove(r.journal1()) },
		"config ignores the file": func(r *rig) { r.write(".parley/config.yaml", "ignore: ["+terms1+"]\n") },
		"signed version removed": func(r *rig) {
			r.write(terms1, editor+"\n")
			r.awaitTrustedStamps()
			r.remove(".parley/versions/" + string(model.VersionOf([]byte(editor))))
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := approvedRig(t)
			r.awaitTrustedStamps()
			change(r)
			if s := r.reopen(workspace.Options{ReadOnly: true}).refresh().Contracts[0]; s.GateOpen() {
				t.Fatalf("the cache keeps the gate open: %+v", s)
			}
			r.wantSameAsCold()
		})
	}
}

func TestDamagedCacheIsIgnored(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	r := approvedRig(t)
	r.decide("sprint-1", model.DecideRevoke)
	r.awaitTrustedStamps()
	_, _, cache := workspace.UserDirs()
	files, _ := filepath.Glob(filepath.Join(cache, "workspaces", "*", "index"))
	want(t, "cache files", len(files), 1)
	data, err := os.ReadFile(files[0])
	r.must(err)
	r.must(os.WriteFile(files[0], []byte(strings.ReplaceAll(string(data), "agreed", "passed")), 0o600))
	want(t, "state", r.command().refresh().Contracts[0].State, model.StateAgreed)
}

func TestOpeningAContractCorrectsItsOutline(t *testing.T) {
	r := approvedRig(t)
	r.write(terms1, editor+"\n")
	r.refresh()
	r.awaitTrustedStamps()
	r.must(os.WriteFile(r.path(".parley/versions/"+string(model.VersionOf([]byte(editor)))), []byte(sound), 0o666))
	r = r.command()
	want(t, "gate open", []bool{r.contract("sprint-1").GateOpen(), r.refresh().Contracts[0].GateOpen()},
		[]bool{false, false})
}

func TestPastTheLimitOnFilesTheGateNamesIt(t *testing.T) {
	workspace.LimitFiles(t, 4)
	r := approvedRig(t)
	journal := r.read(r.journal1())
	notes := []string{"a.md", "b.md", "c.md", "d.md"}
	for _, name := range notes {
		r.write(name, "Notes\n")
	}
	r.wantGate("sprint-1", false)
	if why := r.contract("sprint-1").GateShut; !strings.Contains(why, "past the limit") {
		t.Errorf("the gate is shut because %s", why)
	}
	r.wantSameAsCold()
	for _, name := range notes {
		r.remove(name)
	}
	r.wantGate("sprint-1", true)
	want(t, "the journal", r.read(r.journal1()), journal)
}
