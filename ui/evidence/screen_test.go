//go:build !windows

package evidence

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/muesli/termenv"

	"parley/contract/lint"
	"parley/model"
	"parley/model/verify"
	"parley/model/worktest"
	"parley/ui/cells"
	"parley/ui/keys"
	"parley/ui/screen"
	"parley/ui/theme"
)

var update = flag.Bool("update", false, "rewrite the golden frames")

// root stands in for the program: it runs commands, and keeps what is asked of it.
type root struct {
	*Screen
	t     *testing.T
	p     *worktest.Project
	env   screen.Env
	queue []tea.Cmd
	asked []tea.Msg
}

func newRoot(t *testing.T, p *worktest.Project) *root {
	t.Helper()
	keymap, _ := keys.New(nil)
	plain := theme.New(theme.Auto, theme.Terminal{Profile: termenv.Ascii})
	r := &root{Screen: New(), t: t, p: p, env: screen.Env{Theme: plain, Keys: keymap, Workspace: p.Workspace()}}
	t.Cleanup(r.Close)
	r.show(80, 44)
	return r
}

func (r *root) show(width, height int) {
	r.env.Snapshot, r.env.Contract = r.p.Look()
	r.resize(width, height)
}

func (r *root) resize(width, height int) {
	r.env.Width, r.env.Height = width, height
	r.until(nil, r.Show(r.env))
}

// until runs commands until the condition holds or, with none, until all have run.
func (r *root) until(holds func() bool, cmds ...tea.Cmd) {
	r.t.Helper()
	r.queue = append(r.queue, cmds...)
	for deadline := time.Now().Add(30 * time.Second); holds == nil || !holds(); {
		if len(r.queue) == 0 && holds == nil {
			return
		}
		if len(r.queue) == 0 || time.Now().After(deadline) {
			r.t.Fatalf("it never came to that:\n%s", r.frame())
		}
		cmd := r.queue[0]
		if r.queue = r.queue[1:]; cmd == nil {
			continue
		}
		switch msg := cmd().(type) {
		case tea.BatchMsg:
			r.queue = append(r.queue, msg...)
		case screen.Say, screen.Confirm, screen.Choose, screen.Prompt, screen.Copy:
			r.asked = append(r.asked, msg)
		default:
			r.queue = append(r.queue, r.Receive(msg))
		}
	}
}

func (r *root) press(actions ...keys.Action) {
	for _, action := range actions {
		cmd, _ := r.Act(action)
		r.until(nil, cmd)
	}
}

func lastAsked[T tea.Msg](r *root) T {
	r.t.Helper()
	msg, ok := r.asked[len(r.asked)-1].(T)
	if !ok {
		r.t.Fatalf("the screen asked for %+v, not a %T", r.asked[len(r.asked)-1], msg)
	}
	return msg
}

func (r *root) frame() string {
	var b strings.Builder
	for _, line := range r.View() {
		b.WriteString(strings.TrimRight(cells.Plain(line), " ") + "\n")
	}
	return strings.TrimRight(b.String(), "\n") + "\n"
}

func (r *root) sees(texts ...string) {
	r.t.Helper()
	for _, text := range texts {
		if !strings.Contains(r.frame(), text) {
			r.t.Errorf("no %q in:\n%s", text, r.frame())
		}
	}
}

// overreaching is a handoff that claims success, with a gap and a forbidden change.
func overreaching(t *testing.T) *worktest.Project {
	t.Helper()
	p := worktest.New(t)
	p.Approve()
	p.Write("src/export.txt", "名前\n")
	p.Write("store/db.txt", "entries\n\x1b[2Jtags\n")
	p.HandOff("assumptions:\n  - Titles hold no line breaks\n", "", "verified: true", "verified: false",
		"    result: found\n", "    result: found\n  - command: npm run e2e\n    omitted: true\n    result: needs a browser\n")
	return p
}

func TestFrames(t *testing.T) {
	p := overreaching(t)
	r := newRoot(t, p)
	var frames strings.Builder
	snap := func(name string, width, height int) {
		r.resize(width, height)
		fmt.Fprintf(&frames, "=== %s, %d by %d\n%s", name, width, height, r.frame())
	}
	snap("as handed off", 80, 44)
	for _, receipt := range []model.Receipt{
		{Command: "grep -q title src/export.txt", Mode: model.RunHere, ExitStatus: 1, Tail: "no title"},
		{Command: "test -f store/db.txt", Mode: model.RunHere, Tree: "earlier"},
		{Command: "test -f store/db.txt", Mode: model.RunBaseline, Tree: string(p.Base)},
	} {
		if receipt.Duration = 1200 * time.Millisecond; receipt.Tree == "" {
			receipt.Tree = r.Tree(r.shown)
		}
		if err := p.Workspace().Record(r.shown, receipt); err != nil {
			t.Fatal(err)
		}
	}
	r.show(40, 9)
	snap("narrow", 40, 9)
	r.press(keys.Next, keys.Next)
	snap("on the forbidden file", 160, 24)
	r.press(keys.Open)
	snap("its diff", 60, 8)
	r.press(keys.Back, keys.Later)
	snap("the checks", 60, 21)
	r.press(keys.Open)
	snap("a check's output", 60, 10)

	golden := filepath.Join("testdata", "frames.golden")
	if *update {
		if err := os.WriteFile(golden, []byte(frames.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if want, _ := os.ReadFile(golden); frames.String() != string(want) {
		t.Errorf("the frames differ from %s; run with -update if that is meant:\n%s", golden, frames.String())
	}
}

func TestAnySizeFitsAndPrintsNoControls(t *testing.T) {
	r := newRoot(t, overreaching(t))
	control := regexp.MustCompile(`[\x00-\x09\x0b-\x1f]`)
	for _, size := range [][2]int{{1, 1}, {3, 2}, {24, 5}, {40, 9}, {131, 3}} {
		r.resize(size[0], size[1])
		for r.press(keys.Top); r.selected().step != stepDecide; r.press(keys.Down) {
			for _, action := range []keys.Action{keys.Open, keys.Back} {
				r.press(action)
				if control.MatchString(r.frame()) || size[0] >= 24 && cells.Width(widest(r.View())) > size[0] || size[1] > 1 && len(r.View()) > size[1] {
					t.Fatalf("at %v:\n%s", size, r.frame())
				}
			}
		}
	}
}

func widest(lines []string) (found string) {
	for _, line := range lines {
		if cells.Width(line) > cells.Width(found) {
			found = line
		}
	}
	return found
}

func TestARunAsksOnceAndItsResultReachesTheGrading(t *testing.T) {
	p := overreaching(t)
	r := newRoot(t, p)
	first := p.Contract().Results()[0].Criterion
	r.press(keys.Verify)
	consent := lastAsked[screen.Confirm](r)
	if body := strings.Join(consent.Body(70), "\n"); !strings.Contains(body, "$ grep -q title src/export.txt") || len(p.Contract().Receipts) != 0 {
		t.Fatalf("consent:\n%s", body)
	}
	r.until(nil, consent.Yes)
	r.show(80, 44)
	r.sees("against the claim")
	if said, got := lastAsked[screen.Say](r), cells.Plain(r.Check(r.env.Contract, first)); !said.Trouble || got != "✗ exit 1" {
		t.Errorf("said %+v, the check shows %q", said, got)
	}

	p.Build()
	var found []lint.Finding
	r.until(nil, r.Refresh(r.env, func() tea.Cmd { found = r.Findings(r.shown); return nil }))
	if got := cells.Plain(r.Check(r.env.Contract, first)); got != "! stale exit 1" || !strings.Contains(fmt.Sprint(found), "evidence-stale") {
		t.Errorf("after a change the check shows %q, with %v", got, found)
	}
	r.until(nil, r.VerifyCriterion(r.env, first))
	if said := lastAsked[screen.Say](r); said.Text != "Checks: 1 of 1 passed." {
		t.Errorf("said %+v", said)
	}
}

func TestLiveOutputAndCancel(t *testing.T) {
	p := worktest.New(t)
	p.Write("contracts/export.md", strings.Replace(worktest.Proposal, "grep -q title src/export.txt", "echo under' 'way; sleep 60", 1))
	r := newRoot(t, p)
	r.press(keys.Baseline)
	r.until(func() bool { return strings.Contains(r.frame(), "│ under way") }, lastAsked[screen.Confirm](r).Yes)
	r.sees("1/2 baseline", "X stop")
	r.press(keys.Cancel)
	if said := lastAsked[screen.Say](r); said.Text != "Stopped after 0 of 2." || r.Running() != "" || strings.Contains(p.Git("worktree", "list"), "\n") {
		t.Errorf("said %+v, worktrees:\n%s", said, p.Git("worktree", "list"))
	}
}

func TestCombineOffersTheOtherBranches(t *testing.T) {
	p := overreaching(t)
	p.Verify(verify.Request{})
	other := p.Link("tags")
	other.Remove("store/db.txt")
	other.Commit("Drop the store")
	r := newRoot(t, p)
	r.press(keys.Combine)
	r.until(nil, lastAsked[screen.Choose](r).Choices[0].Pick())
	r.show(80, 44)
	r.sees("✗ merge conflict with tags")
}

func TestNewsKeepsTheCursorOnItsRow(t *testing.T) {
	p := overreaching(t)
	r := newRoot(t, p)
	r.Find("db.txt", 0)
	p.Write("A new file", "x")
	r.until(nil, r.Refresh(r.env, func() tea.Cmd { return nil }))
	r.sees("A new file", "▌✗ store/db.txt")
	if f, _ := r.Selected(); f.Rule != lint.ForbiddenPath {
		t.Errorf("selected %+v", f)
	}
}
