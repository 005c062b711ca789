package workspace_test

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"parley/contract"
	"parley/model"
	"parley/model/config"
	"parley/model/workspace"
)

func TestKeyIsTheSameWhereverItIsMade(t *testing.T) {
	first, second := agreedRig(t), newRig(t)
	second.write(terms1, editorChanged)
	key := first.reopen(workspace.Options{ReadOnly: true}).contract("sprint-1").Key
	want(t, "key with a journal", first.contract("sprint-1").Key, key)
	want(t, "key on another branch", second.contract("sprint-1").Key, key)
}

func TestKeyAndSignoffAreSafeFileNames(t *testing.T) {
	r := newRig(t)
	r.write("a.md", "---\ncontract: \"../../É/x: y\"\nrole: proposal\n---\n"+editor)
	s := r.refresh().Contracts[0]
	if !regexp.MustCompile(`^[a-z0-9-]+$`).MatchString(string(s.Key)) {
		t.Fatalf("key %q", s.Key)
	}
	r.decide(string(s.Key), model.DecideApprove)
	if name := r.SignoffPath(&s); strings.ContainsAny(name, "/: ") || !r.exists(name) {
		t.Fatalf("sign-off at %q", name)
	}
}

func TestTwoFeaturesWithOneIDStayApart(t *testing.T) {
	r := newRig(t)
	r.write("editor/"+terms1, editor)
	r.decide("sprint-1", model.DecideApprove)
	r.write("audio/"+terms1, editor)
	r.wantGate("editor/sprint-1", true)
	r.wantGate("audio/sprint-1", false)
}

func TestKeyFollowsFiles(t *testing.T) {
	for name, move := range map[string]func(*rig){
		"renamed": func(r *rig) { r.rename(terms1, "sprint-1-proposal.md") },
		"moved": func(r *rig) {
			r.rename(terms1, "docs/"+terms1)
			r.rename(review1, "docs/"+review1)
		},
		"moved over two looks": func(r *rig) {
			r.remove(terms1)
			r.remove(review1)
			r.refresh()
			r.write("docs/"+terms1, editor)
		},
		"deleted and put back": func(r *rig) {
			r.remove(terms1)
			r.wantGate("sprint-1", false)
			r.write(terms1, editor)
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := approvedRig(t)
			key := r.contract("sprint-1").Key
			move(r)
			want(t, "contracts", ids(r.refresh()), []string{"sprint-1"})
			want(t, "key", r.contract("sprint-1").Key, key)
			want(t, "rounds", r.contract("sprint-1").RoundCount, 1)
			r.wantGate("sprint-1", true)
			r.wantSameAsCold()
		})
	}
}

func TestCopyIsAnotherContract(t *testing.T) {
	r := newRig(t)
	r.write("editor.md", proposal("Level editor", fills))
	r.decide("editor", model.DecideApprove)
	r.write("painter.md", r.read("editor.md"))
	r.wantGate("editor", true)
	r.wantGate("painter", false)
}

func TestReviewThatComesFirstSharesTheJournal(t *testing.T) {
	r := newRig(t)
	r.write("reviews/"+review1, review("accept"))
	key := r.contract("sprint-1").Key
	r.write("contracts/"+terms1, editor)
	want(t, "contracts", ids(r.refresh()), []string{"sprint-1"})
	want(t, "key", r.contract("sprint-1").Key, key)
}

func TestContractOutlivesItsFiles(t *testing.T) {
	r := approvedRig(t)
	r.remove(terms1)
	r.remove(review1)
	c := r.command().contract("sprint-1")
	want(t, "criteria", c.Criteria, 2)
	r.wantGate("sprint-1", false)
	r.wantSameAsCold()
}

func TestReusedFileIsANewContract(t *testing.T) {
	for name, next := range map[string]func(*rig){
		"rewritten": func(*rig) {},
		"deleted first": func(r *rig) {
			r.remove("SPRINT_CONTRACT.md")
			r.refresh()
		},
		"graded unseen": func(r *rig) { r.write("SPRINT_EVAL.md", grade("PASS", "PASS")+"\nAll good.\n") },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.write("SPRINT_CONTRACT.md", proposal("Level editor", fills, deletes))
			old := r.decide(string(r.refresh().Contracts[0].Key), model.DecideApprove).Key
			r.write("SPRINT_EVAL.md", grade("PASS", "PASS"))
			want(t, "first state", r.contract(string(old)).State, model.StatePassed)

			next(r)
			r.write("SPRINT_CONTRACT.md",
				proposal("Sound", "Music loops without a gap", "The mute key silences all effects"))
			s := r.refresh()
			want(t, "contracts", len(s.Contracts), 2)
			now := s.Current()[0]
			if now.Key == old || now.State != model.StateProposed || now.Approval != model.ApprovalNone {
				t.Fatalf("the new contract took over from the old: %+v", now)
			}
			was := r.contract(string(old))
			if !was.Earlier || was.State != model.StatePassed || was.GateOpen() {
				t.Fatalf("the old contract: %+v", was.Summary)
			}
			r.wantSameAsCold()

			r.write("SPRINT_EVAL.md", grade("PASS", "FAIL"))
			want(t, "new state", r.contract(string(now.Key)).State, model.StateFailed)
			want(t, "old state", r.contract(string(old)).State, model.StatePassed)
			want(t, "contracts", len(r.refresh().Contracts), 2)
		})
	}
}

func TestReusedFileThatGoesBackRevivesItsContract(t *testing.T) {
	r := newRig(t)
	r.write("contract.md", editor)
	key := r.decide(string(r.refresh().Contracts[0].Key), model.DecideApprove).Key
	for range 2 {
		r.write("contract.md", sound)
		r.wantGate(string(key), false)
		r.write("contract.md", editor)
		r.wantGate(string(key), true)
	}
	want(t, "contracts", len(r.refresh().Contracts), 2)
}

func tasks(titles ...string) string {
	text := "# Tasks\n"
	for i, title := range titles {
		text += fmt.Sprintf("\n## Task %d: [implement] %s\n\n**description:** Build the %s.\n"+
			"**file_path:** src/%d.go\n"+
			"**acceptance_criteria:**\n1. The %s works\n**estimate_hours:** 2\n", i+1, title, title, i, title)
	}
	return text
}

func TestEachTaskInAFileHasItsOwnJournal(t *testing.T) {
	r := newRig(t)
	r.write("tasks.md", tasks("parser"))
	first := string(r.decide(string(r.refresh().Contracts[0].Key), model.DecideApprove).Key)
	r.write("tasks.md", tasks("parser", "printer"))
	s := r.refresh()
	want(t, "contracts", len(s.Contracts), 2)
	r.wantGate(first, true)
	r.wantGate(string(s.Contracts[1].Key), false)
	r.wantSameAsCold()
}

func TestPlacedFileJoinsItsContract(t *testing.T) {
	r := newRig(t)
	r.write(terms1, editor)
	r.write("thoughts.md", review("accept"))
	want(t, "state before", r.contract("sprint-1").State, model.StateProposed)
	r.must(r.Place(config.Rule{Match: "thoughts.md", Role: contract.RoleReview, Contract: "sprint-1"}))
	want(t, "contracts after", ids(r.refresh()), []string{"sprint-1"})
	want(t, "state", r.contract("sprint-1").State, model.StateAgreed)
	r.wantSameAsCold()
}

func TestUnreadableProposalKeepsItsReadingAndShutsTheGate(t *testing.T) {
	for name, text := range map[string]string{
		"empty": "", "binary": "\x00\x01\x02\x00\xff", "prose": "Moved elsewhere.\n",
	} {
		t.Run(name, func(t *testing.T) {
			r := approvedRig(t)
			r.must(os.WriteFile(r.path(terms1), []byte(text), 0o666))
			r.wantGate("sprint-1", false)
			r.wantSameAsCold()
			if name != "prose" {
				want(t, "criteria", r.contract("sprint-1").Criteria, 2)
				r.wantNotice(r.contract("sprint-1").Notices, model.NoticeUnclear, terms1)
			}
			r.write(terms1, editor)
			r.wantGate("sprint-1", true)
		})
	}
}

func TestOrderOfVersionsFoundTogether(t *testing.T) {
	r := newRig(t)
	r.write(terms1, editor)
	r.refresh()
	r.write(review1, review("accept"))
	r.write(terms1, editorChanged)
	want(t, "a review from before the change", r.contract("sprint-1").State, model.StateProposed)

	r = newRig(t)
	r.write("sprint-1-review-round-2.md", review("accept"))
	r.write("sprint-1-contract-round-2.md", editorChanged)
	r.write("sprint-1-review-round-1.md", review("revise"))
	r.write("sprint-1-contract-round-1.md", editor)
	c := r.contract("sprint-1")
	want(t, "stated rounds", []any{c.State, c.RoundCount, c.Criteria}, []any{model.StateAgreed, 2, 3})
	for i, entry := range c.History {
		want(t, "together and found", []bool{entry.Event.Seen.Together, entry.Event.Seen.Found}, []bool{i > 0, true})
	}
}
