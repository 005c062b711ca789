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
	"parley/ui/checks"
	"parley/ui/dialog"
	"parley/ui/grading"
	"parley/ui/keys"
	"parley/ui/screen"
	"parley/ui/screen/screentest"
	"parley/ui/theme"
)

var update = flag.Bool("update", false, "rewrite the golden frames")

// root stands in for the program around the screen.
type root struct {
	*Screen
	t    *testing.T
	p    *worktest.Project
	env  screen.Env
	host *screentest.Host
}

func newRoot(t *testing.T, p *worktest.Project) *root {
	t.Helper()
	keymap, _ := keys.New(nil)
	plain := theme.New(theme.Auto, theme.Terminal{Profile: termenv.Ascii})
	host := &screentest.Host{}
	env := screen.Env{Host: host, Theme: plain, Keys: keymap, Workspace: p.Workspace()}
	r := &root{Screen: New(checks.New(host)), t: t, p: p, env: env, host: host}
	t.Cleanup(r.checks.Close)
	r.show(80, 44)
	return r
}

func (r *root) show(width, height int) {
	r.env.Snapshot, r.env.Contract = r.p.Look()
	r.resize(width, height)
}

func (r *root) resize(width, height int) {
	r.env.Width, r.env.Height = width, height
	r.Show(r.env)
	r.until(nil)
}

// until runs background work until the condition holds or, with none, until all is done.
func (r *root) until(holds func() bool) {
	r.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); holds == nil || !holds(); r.Show(r.env) {
		worked := r.host.Step()
		if !worked && holds == nil {
			return
		}
		if !worked || time.Now().After(deadline) {
			r.t.Fatalf("it never came to that:\n%s", r.frame())
		}
	}
}

// grading is the Grading screen over the same checks.
func (r *root) grading() string {
	s := grading.New(r.checks)
	s.Show(r.env)
	return cells.Plain(strings.Join(s.View(), "\n"))
}

func (r *root) press(actions ...keys.Action) {
	for _, action := range actions {
		r.Act(action)
		r.until(nil)
	}
}

func opened[T dialog.Dialog](r *root) T {
	r.t.Helper()
	d, ok := r.host.Opened.(T)
	if !ok {
		r.t.Fatalf("the screen opened %+v, not a %T", r.host.Opened, d)
	}
	return d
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
		"    result: found\n",
		"    result: found\n  - command: npm run e2e\n    omitted: true\n    result: needs a browser\n")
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
			receipt.Tree = r.report.Tree
		}
		if err := p.Workspace().Record(r.env.Contract.Key, receipt); err != nil {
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
				if control.MatchString(r.frame()) || size[0] >= 24 && cells.Width(widest(r.View())) > size[0] ||
					size[1] > 1 && len(r.View()) > size[1] {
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
	consent := opened[*dialog.Confirm](r)
	body := strings.Join(consent.View(r.env.Theme, 74, 20), "\n")
	if !strings.Contains(body, "$ grep -q title src/export.txt") || len(p.Contract().Receipts) != 0 {
		t.Fatalf("consent:\n%s", body)
	}
	consent.Answers[0].Then()
	r.until(nil)
	r.show(80, 44)
	r.sees("against the claim")
	if got := r.grading(); !r.host.Refused || !strings.Contains(got, "check: ✗ exit 1") {
		t.Errorf("said %q, the grading shows %s", r.host.Said, got)
	}

	p.Build()
	r.checkAgain()
	r.until(nil)
	found := r.checks.Report(r.env.Contract.Key).Findings
	got := r.grading()
	if !strings.Contains(got, "check: ! stale exit 1") || !strings.Contains(fmt.Sprint(found), "evidence-stale") {
		t.Errorf("after a change the check shows %q, with %v", got, found)
	}
	r.checks.VerifyOne(r.env, first.Command)
	r.until(nil)
	if said := r.host.Said; said != "Checks: 1 of 1 passed." {
		t.Errorf("said %+v", said)
	}
}

// checkAgain asks for a new report, as a change to the contract does.
func (r *root) checkAgain() {
	changed := *r.env.Contract
	changed.Revision += "+"
	r.env.Contract = &changed
	r.checks.Load(r.env)
}

func TestLiveOutputAndCancel(t *testing.T) {
	p := worktest.New(t)
	p.Write("contracts/export.md",
		strings.Replace(worktest.Proposal, "grep -q title src/export.txt", "echo under' 'way; sleep 60", 1))
	r := newRoot(t, p)
	r.press(keys.Baseline)
	opened[*dialog.Confirm](r).Answers[0].Then()
	r.until(func() bool { return strings.Contains(r.frame(), "│ under way") })
	r.sees("1/2 baseline", "X stop")
	r.checks.Cancel()
	r.until(nil)
	said := r.host.Said
	if said != "Stopped after 0 of 2." || r.checks.Running() != nil ||
		strings.Contains(p.Git("worktree", "list"), "\n") {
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
	opened[*dialog.Menu](r).Key(tea.KeyMsg{Type: tea.KeyEnter}, nil)()
	r.until(nil)
	r.show(80, 44)
	r.sees("✗ merge conflict with tags")
}

func TestNewsKeepsTheCursorOnItsRow(t *testing.T) {
	p := overreaching(t)
	r := newRoot(t, p)
	r.Find("db.txt", 0)
	p.Write("A new file", "x")
	r.checkAgain()
	r.until(nil)
	r.sees("A new file", "▌✗ store/db.txt")
	if f := r.Focus().Finding; f == nil || f.Rule != lint.ForbiddenPath {
		t.Errorf("selected %+v", f)
	}
}
