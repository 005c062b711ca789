package workspace_test

import (
	"crypto/ed25519"
	"encoding/pem"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"parley/model"
	"parley/model/workspace"
)

const signoff1 = "sprint-1.signoff.md"

func wantRefusal(t *testing.T, err error, cause model.RefusalCause) {
	t.Helper()
	if refused, ok := errors.AsType[*model.RefusedError](err); !ok || refused.Cause != cause {
		t.Fatalf("error = %v, want a refusal: %s", err, cause)
	}
}

func TestApprovalLapsesAndTheSignoffSaysSo(t *testing.T) {
	r := approvedRig(t)
	r.wantGate("sprint-1", true)
	r.wantNotice(r.refresh().Notices, model.NoticeWorkspace, "made .parley/")
	approved, files := r.read(signoff1), tree(r.root)
	r.command().refresh()
	want(t, "files after a read", tree(r.root), files)
	want(t, "other files", len(r.refresh().Others), 0)

	r.write(terms1, editorChanged)
	r.wantGate("sprint-1", false)
	if r.read(signoff1) == approved {
		t.Fatal("the sign-off still says approved")
	}
	r.write(terms1, editor)
	r.wantGate("sprint-1", true)
	if strings.Contains(strings.ToLower(r.read(signoff1)), "lapsed") {
		t.Fatal("the sign-off still says lapsed")
	}
}

func TestDecisionOnTermsThatChangedIsRefused(t *testing.T) {
	r := agreedRig(t)
	seen := r.contract("sprint-1")
	r.write(terms1, editorChanged)
	now, err := r.Decide(seen.Key, model.Request{Kind: model.DecideApprove, Saw: seen.Basis})
	wantRefusal(t, err, model.RefusedChanged)
	want(t, "criteria beside the refusal", now.Criteria, 3)
	r.wantGate("sprint-1", false)
}

func TestAmendmentKeepsTheFilesModeAndOtherBytes(t *testing.T) {
	r := agreedRig(t)
	r.must(os.Chmod(r.path(terms1), 0o640))
	before, _ := os.Stat(r.path(terms1))
	c, err := r.try("sprint-1", reword(undoes))
	r.must(err)
	want(t, "file", r.read(terms1), strings.Replace(editor, fills, undoes, 1))
	after, _ := os.Stat(r.path(terms1))
	want(t, "mode", after.Mode(), before.Mode())
	want(t, "amending", c.Amending, true)
	want(t, "notices", r.command().contract("sprint-1").Notices, nil)
	want(t, "a temporary file is left", r.exists(".parley-tmp"), false)
}

func TestSignoffNeverReplacesAnothersFile(t *testing.T) {
	r := agreedRig(t)
	r.write(signoff1, "my own notes\n")
	r.decide("sprint-1", model.DecideApprove)
	want(t, "file", r.read(signoff1), "my own notes\n")
	r.wantNotice(r.refresh().Notices, model.NoticeWorkspace, signoff1)
	r.wantGate("sprint-1", true)
}

func TestConfigMovesOrStopsSignoffs(t *testing.T) {
	r := agreedRig(t)
	r.write(".parley/config.yaml", "signoff:\n  off: true\n")
	r.decide("sprint-1", model.DecideApprove)
	r.write(".parley/config.yaml", "signoff:\n  dir: out/signed\n")
	r.decide("sprint-1", model.DecideRevoke)
	want(t, "sign-offs", []bool{r.exists(signoff1), r.exists("out/signed/" + signoff1)}, []bool{false, true})
}

func TestNothingIsWrittenUntilAsked(t *testing.T) {
	r := agreedRig(t).command()
	files := tree(r.root)
	r.contract("sprint-1")
	r.write(terms1, editorChanged)
	want(t, "rounds in memory", r.contract("sprint-1").RoundCount, 2)
	want(t, "files", len(tree(r.root)), len(files))
	r.decide("sprint-1", model.DecideApprove)
	want(t, "rounds on disk", r.command().contract("sprint-1").RoundCount, 2)
}

func TestReadOnlyWritesNothingAnywhere(t *testing.T) {
	r := approvedRig(t).reopen(workspace.Options{ReadOnly: true, Create: true})
	r.write(terms1, editorChanged)
	_, state, cache := workspace.UserDirs()
	all := func() [][]string { return [][]string{tree(r.root), tree(state), tree(cache)} }
	before := all()
	c := r.contract("sprint-1")
	want(t, "approval", c.Approval, model.ApprovalLapsed)
	r.must(r.Delivered(c, model.Generator))
	r.Listen(model.Generator)()
	if _, err := r.try("sprint-1", model.Request{Kind: model.DecideApprove}); !errors.Is(err, workspace.ErrReadOnly) {
		t.Fatal(err)
	}
	want(t, "files", all(), before)
}

func TestDeliveryCoversOnlyWhatWasFetched(t *testing.T) {
	r := approvedRig(t)
	fetched := r.contract("sprint-1")
	r.command().decide("sprint-1", model.DecideRevoke)
	r.must(r.Delivered(fetched, model.Generator))
	want(t, "undelivered", r.contract("sprint-1").Undelivered, true)

	fetched = r.contract("sprint-1")
	for range 2 {
		r.must(r.Delivered(fetched, model.Generator))
	}
	c := r.contract("sprint-1")
	want(t, "undelivered, and events added",
		[]any{c.Undelivered, len(c.History) - len(fetched.History)}, []any{false, 1})
}

func TestReceiptAndExemptionAreJournalled(t *testing.T) {
	r := approvedRig(t)
	r.must(r.Record(r.contract("sprint-1").Key, model.Receipt{Command: "make test", Mode: model.RunHere}))
	_, err := r.Decide(model.WorkspaceKey, model.Request{Kind: model.DecideExempt, For: time.Hour, Note: "a typo"})
	r.must(err)
	want(t, "receipt", r.command().contract("sprint-1").Receipts[0].Command, "make test")
	want(t, "exempt", r.command().refresh().ExemptUntil.After(time.Now()), true)
	r.wantSameAsCold()

	const name = ".parley/journal/_workspace.jsonl"
	exempt := r.read(name)
	_, err = r.Decide(model.WorkspaceKey, model.Request{Kind: model.DecideExempt})
	r.must(err)
	r.write(name, exempt)
	want(t, "exempt after its end was lost", r.command().refresh().ExemptUntil, time.Time{})
}

func TestWriteFile(t *testing.T) {
	r := approvedRig(t)
	submit := func(name string) error {
		return r.WriteFile(func(s *model.Snapshot) (string, []byte, error) {
			_, err := r.Contract(s.Contracts[0].Key)
			return name, []byte(grade("PASS", "PASS")), err
		})
	}
	for _, name := range []string{"../out.md", ".parley/config.yaml", ".git/x.md", signoff1, "main.go"} {
		if submit(name) == nil {
			t.Errorf("wrote %s", name)
		}
	}
	r.must(submit("grades/sprint-1-grade.md"))
	want(t, "state", r.contract("sprint-1").State, model.StatePassed)
}

func TestSignersDecideWhatCounts(t *testing.T) {
	r := approvedRig(t)
	public, private, err := ed25519.GenerateKey(nil)
	r.must(err)
	block, err := ssh.MarshalPrivateKey(private, "")
	r.must(err)
	key, err := ssh.NewPublicKey(public)
	r.must(err)
	home := rigAt(t, t.TempDir())
	home.write("key", string(pem.EncodeToMemory(block)))
	home.write("signers", string(ssh.MarshalAuthorizedKey(key)))
	home.write("parley/config.yaml",
		"signing_key: "+filepath.ToSlash(home.path("key"))+"\nsigners: "+filepath.ToSlash(home.path("signers"))+"\n")
	t.Setenv("XDG_CONFIG_HOME", home.root)

	r = r.command()
	r.wantGate("sprint-1", false)
	r.decide("sprint-1", model.DecideApprove)
	r.wantGate("sprint-1", true)
	journal := r.read(r.journal1())
	home.write("parley/config.yaml", "signers: "+filepath.ToSlash(home.path("signers"))+"\n")
	if _, err := r.command().try("sprint-1", model.Request{Kind: model.DecideRevoke}); err == nil {
		t.Error("a revoke that does not count was acknowledged")
	}
	want(t, "the journal", r.read(r.journal1()), journal)
	home.remove("signers")
	r.wantGate("sprint-1", false)
	r.wantNotice(r.refresh().Notices, model.NoticeUnverified, "signers")
}

func TestArchive(t *testing.T) {
	day := time.Date(2026, 3, 4, 12, 0, 0, 0, time.Local)
	r := approvedRig(t).reopen(workspace.Options{Now: func() time.Time { return day }})
	key := r.contract("sprint-1").Key
	_, err := r.Archive(key)
	wantRefusal(t, err, model.RefusedNotAllowed)

	r.decide("sprint-1", model.DecideAccept)
	r.write("completed/2026-03-04-"+review1, "")
	moves, err := r.Archive(key)
	r.must(err)
	want(t, "moves", len(moves), 3)
	want(t, "archived file", r.read("completed/2026-03-04-2-"+terms1), editor)
	want(t, "the file that was there", r.read("completed/2026-03-04-"+review1), "")
	want(t, "contracts", ids(r.refresh()), []string{"sprint-1"})
	c := r.contract("sprint-1")
	want(t, "contract", []any{c.Key, c.Archived, c.State, len(c.Notices)}, []any{key, true, model.StateAccepted, 0})
	want(t, "is negotiation", r.IsNegotiation(r.path(moves[0].To)), true)
	r.wantSameAsCold()

	r.write(terms1, editorChanged)
	want(t, "a new file of the old name", r.contract("sprint-1").State, model.StateProposed)
	_, err = r.Unarchive(key)
	wantRefusal(t, err, model.RefusedNotAllowed)
	r.remove(terms1)
	_, err = r.Unarchive(key)
	r.must(err)
	c = r.contract("sprint-1")
	want(t, "contract", []any{c.Key, c.Archived, c.RoundCount, r.read(terms1)}, []any{key, false, 1, editor})
}

func TestTasksAreArchivedTogether(t *testing.T) {
	r := newRig(t)
	r.write("tasks.md", tasks("parser", "printer"))
	all := r.refresh().Contracts
	r.decide(string(all[0].Key), model.DecideDrop)
	_, err := r.Archive(all[0].Key)
	wantRefusal(t, err, model.RefusedNotAllowed)
	r.decide(string(all[1].Key), model.DecideDrop)
	_, err = r.Archive(all[0].Key)
	r.must(err)
	all = r.refresh().Contracts
	want(t, "archived", []any{len(all), all[0].Archived, all[1].Archived}, []any{2, true, true})
}

func TestSignoffOfAReusedFileReleasesNoOne(t *testing.T) {
	r := newRig(t)
	r.write("work.md", proposal("Level editor", fills))
	old := r.decide("work", model.DecideApprove)
	r.must(r.Delivered(old, model.Generator))
	approved := r.read("work.signoff.md")
	r.write("work.md", proposal("Sound", "Music loops without a gap"))
	r.refresh()
	if r.read("work.signoff.md") == approved {
		t.Fatal("the old approval still stands beside the new contract")
	}
	r.decide("work", model.DecideApprove)
	approved = r.read("work.signoff.md")
	r.decide(string(old.Key), model.DecideComment)
	want(t, "the new contract's sign-off", r.read("work.signoff.md"), approved)
}

func TestContractJudgesTheDiskWithoutARefresh(t *testing.T) {
	for _, change := range []func(*rig){
		func(r *rig) { r.command().decide("sprint-1", model.DecideRevoke) },
		func(r *rig) { r.write(terms1, editorChanged) },
		func(r *rig) { r.remove(".parley") },
	} {
		r := approvedRig(t)
		key := r.contract("sprint-1").Key
		change(r)
		c, err := r.Contract(key)
		r.must(err)
		want(t, "gate open", c.GateOpen(), false)
	}
}
