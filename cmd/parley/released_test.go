package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"parley/cmd/tools/ptytest"
)

// released says what each workspace in testdata/released holds. They were
// written by past releases and are never written again. Their replies name
// terms by digest, so they also keep the digest of unchanged terms from drifting.
var released = map[string]struct {
	contracts, signed, unsigned string
	// accepted is a contract whose frozen record holds evidence, if the format has such records.
	accepted, evidence string
}{
	"format-1": {
		contracts: `sprint-1 passed current: 1 rounds, 1 attempts, 3 of 3 pass; approve
sprint-2 accepted current: 4 rounds, 2 attempts, 28 of 28 pass; return approve return accept
sprint-3 accepted current: 1 rounds, 2 attempts, 3 of 3 pass; approve return accept
sprint-4 failed current: 2 rounds, 1 attempts, 1 of 3 pass; waive comment amend undo approve ` +
			`amend escalate resume mark mark
sprint-5 proposed lapsed: 2 rounds, 0 attempts, 0 of 1 pass; approve
sprint-6 dropped none: 1 rounds, 0 attempts, 0 of 1 pass; approve revoke drop
`,
		signed: "sprint-1", unsigned: "sprint-3",
	},
	"format-2": {
		contracts: `sprint-1 passed current: 1 rounds, 1 attempts, 2 of 2 pass; approve
sprint-2 accepted current: 1 rounds, 1 attempts, 1 of 2 pass; approve accept
sprint-3 approved current: 1 rounds, 0 attempts, 0 of 2 pass; approve
sprint-4 proposed lapsed: 1 rounds, 0 attempts, 0 of 2 pass; approve
`,
		signed: "sprint-1", unsigned: "sprint-3",
		accepted: "sprint-2", evidence: "TODO.txt  (outside)",
	},
}

func TestWorkspacesOfPastReleasesOpen(t *testing.T) {
	const folder = "../../testdata/released"
	entries, err := os.ReadDir(folder)
	if err != nil || len(entries) != len(released) {
		t.Fatalf("%d workspaces for %d expectations: %v", len(entries), len(released), err)
	}
	for name, want := range released {
		t.Run(name, func(t *testing.T) {
			desk := ptytest.NewDesk(t)
			if err := os.CopyFS(desk.Dir, os.DirFS(filepath.Join(folder, name))); err != nil {
				t.Fatal(err)
			}
			if got := outline(t, desk); got != want.contracts {
				t.Errorf("got\n%swant\n%s", got, want.contracts)
			}
			if got := desk.Run("check", want.accepted); !strings.Contains(got.Stdout, want.evidence) {
				t.Errorf("the record of the acceptance: %+v", got)
			}
			for id, status := range map[string]int{want.signed: 0, want.unsigned: 1} {
				if got := desk.Run("gate", id, "--signers", "signers"); got.Status != status {
					t.Errorf("the gate of %s, with signers: %+v", id, got)
				}
			}
		})
	}
}

func TestAJournalOfFormat1TakesNewLines(t *testing.T) {
	desk := ptytest.NewDesk(t)
	if err := os.CopyFS(desk.Dir, os.DirFS("../../testdata/released/format-1")); err != nil {
		t.Fatal(err)
	}
	const journal = ".parley/journal/sprint-5-7c6dbbdd.jsonl"
	before := desk.Read(journal)
	project{desk, t}.decide([]string{"approve", "sprint-5", "-m", "read again"})
	added, kept := strings.CutPrefix(desk.Read(journal), before)
	if !kept || !strings.HasPrefix(added, `{"format":2,`) || desk.Run("gate", "sprint-5").Status != 0 {
		t.Errorf("the journal is now:\n%s", desk.Read(journal))
	}
}

func outline(t *testing.T, desk *ptytest.Desk) string {
	t.Helper()
	var report struct {
		Contracts []struct {
			ID, State, Approval              string
			Rounds, Attempts, Pass, Criteria int
		}
		Events []struct{ Contract, Decision string }
	}
	for _, command := range []string{"status", "log"} {
		if got := desk.Run(command, "--json"); json.Unmarshal([]byte(got.Stdout), &report) != nil {
			t.Fatalf("%s: %+v", command, got)
		}
	}
	var text strings.Builder
	for _, c := range report.Contracts {
		fmt.Fprintf(&text, "%s %s %s: %d rounds, %d attempts, %d of %d pass;",
			c.ID, c.State, c.Approval, c.Rounds, c.Attempts, c.Pass, c.Criteria)
		for _, e := range report.Events {
			if e.Contract == c.ID && e.Decision != "" {
				text.WriteString(" " + e.Decision)
			}
		}
		text.WriteString("\n")
	}
	return text.String()
}
