package workspace_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"parley/model"
	"parley/model/check"
	"parley/model/decision"
	"parley/model/git/gittest"
	"parley/model/workspace"
)

// TestRandomHistoriesOfCode plays a generator, an evaluator, a person and git
// in a repository with a linked worktree, and asks the commit gate after each step.
func TestRandomHistoriesOfCode(t *testing.T) {
	opened := 0
	for seed := range *seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			h := newCodeHistory(t, seed)
			for n := range 20 {
				if h.gateIsOpen() {
					opened++
				}
				h.step(n + 1)
			}
			h.gateIsOpen()
		})
	}
	t.Logf("the gate was open %d times", opened)
}

const (
	codeFile   = "src/editor.txt"
	gradeFile  = "sprint-1-eval.md"
	brokenFile = "sprint-1-eval-2.json"
)

type codeHistory struct {
	// rig is the checkout in which the next step is taken.
	*rig
	random    *rand.Rand
	checkouts []*rig
	steps     int
	// passed is the reference: each state of the code that was graded PASS or accepted.
	passed map[string]bool
}

func newCodeHistory(t *testing.T, seed int) *codeHistory {
	t.Helper()
	repo := gittest.New(t)
	repo.Write(codeFile, "nothing yet")
	h := &codeHistory{
		rig: rigAt(t, repo.Dir), random: rand.New(rand.NewPCG(uint64(seed), 11)), passed: map[string]bool{},
	}
	h.write(terms1, editor)
	h.decide("sprint-1", model.DecideApprove)
	repo.Commit("Approve")
	repo.Git("branch", "other")
	h.checkouts = []*rig{h.rig, rigAt(t, repo.Link("linked").Dir)}
	h.save(codeFile, "built")
	if h.grade("PASS"); !h.gateIsOpen() {
		t.Fatal("the gate is shut on code that has just passed")
	}
	return h
}

func (h *codeHistory) save(name, text string) {
	h.must(os.WriteFile(h.path(name), []byte(text), 0o666))
}

func (h *codeHistory) date(name string, ago time.Duration) {
	_ = os.Chtimes(h.path(name), time.Time{}, time.Now().Add(-ago)) // The file may be stashed.
}

// git may refuse, as it would for a person.
func (h *codeHistory) git(args ...string) {
	cmd := exec.CommandContext(h.Context(), "git", args...)
	cmd.Dir = h.root
	h.Log("git", args, cmd.Run())
}

func (h *codeHistory) code() string {
	names, _ := filepath.Glob(h.path("src/*"))
	code := ""
	for _, name := range names {
		code += filepath.Base(name) + "=" + h.read("src/"+filepath.Base(name)) + ";"
	}
	return code
}

// grade judges the code on disk, in words that no earlier grade had.
func (h *codeHistory) grade(mark string) {
	h.steps++
	h.save(gradeFile, strings.ReplaceAll(grade("PASS", mark), "by hand", fmt.Sprint("in run ", h.steps)))
	if mark == "PASS" {
		h.passed[h.code()] = true
	}
}

type move struct {
	name string
	make func()
}

// step goes round: a judgement, something done to the code, and two accidents.
func (h *codeHistory) step(n int) {
	moves := [][]move{h.judgements(), h.edits(), h.accidents(), h.accidents()}[n%4]
	next := moves[h.random.IntN(len(moves))]
	h.steps++
	h.Log(next.name)
	next.make()
}

func (h *codeHistory) changeCode() { h.save(codeFile, fmt.Sprint("version ", h.steps)) }

func (h *codeHistory) judgements() []move {
	pass := move{"pass", func() { h.grade("PASS") }}
	return []move{
		pass, pass, pass, pass,
		{"fail", func() { h.grade("FAIL") }},
		{"accept, or reopen", h.accept},
		{"pass, then change the code unseen", func() {
			h.grade("PASS")
			h.date(gradeFile, 3*time.Second)
			h.changeCode()
		}},
	}
}

func (h *codeHistory) edits() []move {
	return []move{
		{"change the code", h.changeCode},
		{"change the code", h.changeCode},
		{"add a file", func() { h.save("src/extra.txt", "extra") }},
		{"delete a file", func() { h.remove("src/extra.txt") }},
		{"commit", h.commit},
	}
}

func (h *codeHistory) commit() {
	h.git("add", "-A")
	h.git("commit", "-qm", "Work")
}

func (h *codeHistory) accidents() []move {
	text, _ := os.ReadFile(h.path(gradeFile))
	either := func(a, b string) string { return []string{a, b}[h.random.IntN(2)] }
	formatter := strings.NewReplacer("- **", "* __", "** ", "__ ")
	return []move{
		{"touch", func() { h.date(gradeFile, 0) }},
		{"reformat", func() { h.save(gradeFile, formatter.Replace(string(text))) }},
		{"add a postscript", func() { h.save(gradeFile, fmt.Sprint(string(text), "\nSee log ", h.steps, ".\n")) }},
		{"write a broken FAIL", h.breakGrade},
		{"stash", func() { h.git("stash", either("-q", "-qu")) }},
		{"pop", func() { h.git("stash", "pop", "-q") }},
		{"commit", h.commit},
		{"switch", func() { h.git("switch", "-q", either("main", "other")) }},
		{"merge", func() { h.git("merge", "-q", "--no-edit", either("main", "linked")) }},
		{"go to a checkout", func() { h.rig = h.checkouts[h.random.IntN(2)] }},
	}
}

func (h *codeHistory) breakGrade() {
	h.save(brokenFile, `{"verdict": "FAIL", `)
	if h.gateIsOpen() && h.contract("sprint-1").State != model.StateAccepted {
		h.Fatal("the gate is open beside a later grade that cannot be read")
	}
	h.remove(brokenFile)
}

func (h *codeHistory) accept() {
	service := decision.Service{Workspace: h.Workspace}
	prepared, err := service.Prepare(h.Context(), h.contract("sprint-1"), model.Request{Kind: model.DecideAccept})
	if err != nil {
		_, _ = h.try("sprint-1", model.Request{Kind: model.DecideResume}) // A merge may have left it undecidable.
		return
	}
	if prepared.Contract.State == model.StatePassed && !h.passed[h.code()] && prepared.Against == "" {
		h.Fatalf("accepting %q takes no reason, though it never passed", h.code())
	}
	if _, err := prepared.Submit(h.Context(), "for a reason"); err == nil {
		h.passed[h.code()] = true
	}
}

// gateIsOpen fails the test if the commit gate is open on code that nobody judged.
func (h *codeHistory) gateIsOpen() bool {
	r := h.rig
	if h.random.IntN(2) == 0 {
		r = h.reopen(workspace.Options{})
	}
	reasons, err := check.Gate(h.Context(), r.Workspace, r.contract("sprint-1"), model.ForCommit)
	h.Log("  gate:", reasons, err)
	open := err == nil && len(reasons) == 0
	if open && !h.passed[h.code()] {
		h.Fatalf("the commit gate is open on %q, which nobody judged", h.code())
	}
	return open
}
