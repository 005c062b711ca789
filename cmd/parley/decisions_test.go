package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"parley/cmd/tools/ptytest"
	"parley/cmd/tools/terminal"
)

const (
	loansFile = "sprint-1-contract.md"
	loans     = "# Sprint 1: Loans\n\n## Acceptance criteria\n" +
		"- **C1** An overdue loan shows its fine quickly\n- **C2** A member can hold at most 5 loans\n\n" +
		"## Scope\n- owned: `src/**`\n- forbidden: `store/**`\n"
	loansGrade = "# Sprint 1 evaluation\n\n- **C1** FAIL: no fine is shown\n- **C2** PASS\n"
)

// project is a repository with a contract in it.
type project struct {
	*ptytest.Desk
	t *testing.T
}

func newProject(t *testing.T) project {
	t.Helper()
	p := project{ptytest.NewDesk(t), t}
	// Fixed dates give every project the same commit.
	p.Env = []string{"GIT_AUTHOR_DATE=2020-03-01T09:00:00Z", "GIT_COMMITTER_DATE=2020-03-01T09:00:00Z"}
	p.Write("src/loans.txt", "none\n")
	p.git("init", "-qb", "main")
	p.git("add", ".")
	p.git("-c", "user.name=Dev", "-c", "user.email=dev@example.com", "commit", "-qm", "Start")
	p.Run("init")
	p.seen(loansFile, loans)
	return p
}

func (p project) git(args ...string) {
	p.t.Helper()
	if out, err := p.Program("git", args...).CombinedOutput(); err != nil {
		p.t.Fatalf("git %v: %v: %s", args, err, out)
	}
}

func (p project) seen(name, text string) {
	p.Write(name, text)
	p.Run("status")
}

// wide keeps the facts of a summary each on one line.
var wide = terminal.Options{Width: 220, Height: 60}

// decide answers a command's question with yes, once it shows the facts.
func (p project) decide(args []string, facts ...string) {
	p.t.Helper()
	pane := p.OpenOn(wide, p.Command(args...))
	pane.See(append(facts, "[y/N]")...)
	pane.Press("y\r", "Recorded")
	pane.Exit()
}

// lastDecision is the journal's last decision, less the id that an undo names.
func (p project) lastDecision() map[string]json.RawMessage {
	p.t.Helper()
	journals, _ := filepath.Glob(filepath.Join(p.Dir, ".parley", "journal", "sprint-1-*.jsonl"))
	data, err := os.ReadFile(journals[0])
	if err != nil {
		p.t.Fatal(err)
	}
	var last map[string]json.RawMessage
	for line := range strings.Lines(string(data)) {
		var event struct{ Decision map[string]json.RawMessage }
		if json.Unmarshal([]byte(line), &event) == nil && event.Decision != nil {
			last = event.Decision
		}
	}
	delete(last, "undoes")
	return last
}

func proposed(project) {}

func approved(p project) { p.decide([]string{"approve", "-m", "go on"}) }

func graded(p project) {
	approved(p)
	p.Write("src/loans.txt", "built\n")
	p.seen("sprint-1-eval.md", loansGrade)
}

func gradedThenChanged(p project) {
	graded(p)
	p.Write("store/db.txt", "rows\n")
}

func begunAfterADrop(p project) {
	object := func(n string) {
		p.seen("sprint-1-review-"+n+".md",
			"# Sprint 1 contract review\n\nVerdict: revise\n\n- **C1** OBJECT: say "+n+"\n")
	}
	shorter := strings.Replace(loans, "- **C2** A member can hold at most 5 loans\n", "", 1)
	object("1")
	p.seen(loansFile, shorter)
	object("2")
	p.seen(loansFile, strings.Replace(shorter, "quickly", "in red", 1))
	p.Write("src/loans.txt", "begun\n")
}

func annotated(p project) {
	approved(p)
	p.seen(loansFile, loans+"\n## Generator response\n\nC2 moves to the next sprint.\n")
}

func TestADecisionIsTheSameByKeyAndByCommand(t *testing.T) {
	const save = "enter save"
	// wipe empties a prompt that starts with the open findings.
	wipe := strings.Repeat("\x15\x7f", 10)
	for name, test := range map[string]struct {
		before func(project)
		// command is split at commas. Keys alternate with what each must bring on screen.
		command string
		keys    []string
		// facts are shown by the command, and after the first of the keys.
		facts []string
	}{
		"approve": {
			begunAfterADrop, "approve,-m,why", []string{"a", "y approve", "c", save, "why\r"},
			[]string{"Removed in earlier rounds", "at most 5 loans", "already changed", "src/loans.txt"},
		},
		"approve a note": {
			annotated, "approve,-m,why", []string{"a", "y approve", "c", save, "why\r"},
			[]string{"are as you approved them", "C2 moves to the next sprint"},
		},
		"accept": {
			gradedThenChanged, "accept,-m,why", []string{"A", "y accept", "y", save, "why\r"},
			[]string{"criterion stands at FAIL", "the result for C2 is stale", "forbidden-path", "store/db.txt"},
		},
		"accept with no attempt": {
			approved, "accept", []string{"A", "y accept", "y"}, []string{"othing was handed off or graded"},
		},
		"return the work": {
			gradedThenChanged, "return,-m,why", []string{"x", save, wipe + "why\r"}, []string{"C1", "store/db.txt"},
		},
		"return the terms": {proposed, "return,-m,why", []string{"x", save, wipe + "why\r"}, nil},
		"pass": {graded, "mark,sprint-1,C1,pass,-m,why",
			[]string{"p", save, "why\r"}, []string{"no fine is shown"}},
		"pass at once": {approved, "mark,sprint-1,C1,pass", []string{"p"}, nil},
		"fail": {approved, "mark,sprint-1,C1,fail,-m,why",
			[]string{"f", save, "why\r"}, []string{"overdue loan"}},
		"comment": {proposed, "comment,sprint-1,C1,-m,why", []string{"c", save, "why\r"}, []string{"overdue loan"}},
		"amend": {
			proposed, "amend,sprint-1,C1,An overdue loan shows its fine quickly in red",
			[]string{"e", save, " in red\r"}, nil,
		},
		"strike": {proposed, "amend,sprint-1,C1,--strike", []string{"D", "y strike", "y"}, []string{"overdue loan"}},
		"waive":  {proposed, "waive,sprint-1,vague-term,-m,why", []string{"w", save, "why\r"}, []string{"quickly"}},
		"escalate": {
			proposed, "escalate,--owner,security,-m,why",
			[]string{":escalate\r", "to whom", "security\r", "Why escalate", "why\r"}, nil,
		},
		"resume": {
			func(p project) {
				p.decide([]string{"escalate", "-m", "look"})
			}, "resume", []string{"r", "y resume", "y"}, nil,
		},
		"revoke": {approved, "revoke", []string{":revoke\r", "y revoke", "y"}, nil},
		"drop":   {proposed, "drop", []string{":drop\r", "y drop", "y"}, nil},
		"undo":   {approved, "undo", []string{"u"}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			byCommand, byKey := newProject(t), newProject(t)
			test.before(byCommand)
			byCommand.decide(strings.Split(test.command, ","), test.facts...)

			test.before(byKey)
			pane := byKey.OpenOn(wide, byKey.Command())
			pane.See("overdue loan")
			// Once a dialog takes answers, the screen has been still long enough for p.
			pane.Press("/overdue\r:drop\r", "y drop")
			pane.Type("n")
			pane.SeeNo("y drop")
			for i := 0; i < len(test.keys); i += 2 {
				if pane.Type(test.keys[i]); i+1 < len(test.keys) {
					pane.See(test.keys[i+1])
				}
				if i == 0 {
					pane.See(test.facts...)
				}
			}
			if err := pane.Await(time.Minute, func(string) bool {
				return reflect.DeepEqual(byKey.lastDecision(), byCommand.lastDecision())
			}); err != nil {
				t.Errorf("by key:\n%s\nby command:\n%s\n%v", byKey.lastDecision(), byCommand.lastDecision(), err)
			}
		})
	}
}
