package workspace_test

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"parley/model"
	"parley/model/workspace"
)

var kills = flag.Int("kills", 30, "how many times TestKills kills a process that is deciding")

// child is this binary, running one of children.
type child struct {
	*exec.Cmd
	*bufio.Scanner
}

func (r *rig) program(name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(r.Context(), os.Args[0], append([]string{r.root}, args...)...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "PARLEY_TEST_CHILD="+name), os.Stderr
	return cmd
}

func (r *rig) start(cmd *exec.Cmd) child {
	r.Helper()
	c, err := launch(cmd)
	r.must(err)
	return c
}

func launch(cmd *exec.Cmd) (child, error) {
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	return child{cmd, bufio.NewScanner(out)}, err
}

// rest returns the lines that a child has yet to print, and waits for its end.
func (c child) rest() (lines []string) {
	for c.Scan() {
		lines = append(lines, c.Text())
	}
	_ = c.Wait() // What it printed is what counts.
	return lines
}

// decideInChild makes a decision on sprint-1, and returns its id.
func decideInChild(w *workspace.Workspace, req model.Request) (model.EventID, error) {
	s, err := w.Refresh(context.Background())
	if err != nil {
		return "", err
	}
	found, err := s.Find("sprint-1")
	if err != nil {
		return "", err
	}
	c, err := w.Contract(found.Key)
	if err != nil {
		return "", err
	}
	req.Saw, req.Note = c.Basis, "for a reason"
	if req.Kind == model.DecideAmend {
		req.Thread = c.Latest().Rows[0].Thread
	}
	if c, err = w.Decide(c.Key, req); err != nil {
		return "", err
	}
	return c.Decisions[len(c.Decisions)-1].ID, nil
}

func openInChild(root string) *workspace.Workspace {
	w, err := workspace.Open(root, workspace.Options{})
	if err != nil {
		panic(err)
	}
	return w
}

func init() {
	// Each prints a decision's id only once Decide has returned it.
	children["decide and amend"] = func(root string) {
		w := openInChild(root)
		for n := 0; ; n++ {
			amendment := reword(fmt.Sprintf("%s %d-%d", fills, os.Getpid(), n))
			for _, req := range []model.Request{amendment, {Kind: model.DecideApprove}, {Kind: model.DecideRevoke}} {
				id, err := decideInChild(w, req)
				if err != nil {
					panic(err)
				}
				fmt.Println(id)
			}
		}
	}
	children["comment"] = func(root string) {
		w := openInChild(root)
		for made := 0; made < 10; {
			if id, err := decideInChild(w, model.Request{Kind: model.DecideComment}); err == nil {
				fmt.Println(id)
				made++
			} else if _, refused := errors.AsType[*model.RefusedError](err); !refused {
				panic(err)
			}
		}
	}
	children["write"] = func(root string) {
		w := openInChild(root)
		for round := 1; round <= 5; round++ {
			if err := w.WriteFile(func(*model.Snapshot) (string, []byte, error) {
				sprint := int(os.Args[2][0] - '0')
				return fmt.Sprintf("sprint-%d-contract.md", sprint), []byte(usualTerms(sprint, round, 3)), nil
			}); err != nil {
				panic(err)
			}
		}
	}
	children["listen"] = func(root string) {
		defer openInChild(root).Listen(model.Generator)()
		fmt.Println("listening")
		time.Sleep(time.Minute)
	}
}

func (r *rig) wantDecisions(acknowledged []string) *model.Contract {
	r.Helper()
	c := r.command().contract("sprint-1")
	for _, id := range acknowledged {
		if !slices.ContainsFunc(c.Decisions, func(d model.Decided) bool { return string(d.ID) == id }) {
			r.Fatalf("decision %s was acknowledged and is lost; notices %v", id, c.Notices)
		}
	}
	if slices.ContainsFunc(c.Notices, func(n model.Notice) bool {
		return n.ShutsGate || n.Kind == model.NoticeMissing
	}) {
		r.Fatalf("the store is damaged: %v", c.Notices)
	}
	return c
}

func TestKills(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var r *rig
	var acknowledged []string
	total, unapplied := 0, 0
	for n := range *kills {
		if n%5 == 0 {
			r, acknowledged = agreedRig(t), nil
		}
		c, started := r.start(r.program("decide and amend")), time.Now()
		if !c.Scan() {
			t.Fatal("the child could not decide after the last kill")
		}
		// Somewhere in the next few decisions, however fast this disk is.
		time.Sleep(time.Duration(random.Int64N(int64(2 * time.Since(started)))))
		r.must(c.Process.Kill())
		lines := append([]string{c.Text()}, c.rest()...)
		acknowledged, total = append(acknowledged, lines...), total+len(lines)

		now := r.wantDecisions(acknowledged)
		var amended string
		for _, d := range now.Decisions {
			if d.Amendment != nil {
				amended = d.Amendment.After
			}
		}
		want(t, "the agent's file", r.read(terms1), strings.Replace(editor, fills, amended, 1))
		if slices.ContainsFunc(now.Notices, func(n model.Notice) bool { return n.Kind == model.NoticeUnapplied }) {
			unapplied++
		}
	}
	t.Logf("%d kills, %d acknowledged decisions, %d kills between an intent and its write", *kills, total, unapplied)
}

func TestTwoDecidersAndEightWriters(t *testing.T) {
	r := approvedRig(t)
	watchers := []*watching{r.watch(), r.command().watch()}
	running := []child{r.start(r.program("comment")), r.start(r.program("comment"))}
	for n := 2; n <= 9; n++ {
		running = append(running, r.start(r.program("write", fmt.Sprint(n))))
	}
	var acknowledged []string
	for _, c := range running {
		acknowledged = append(acknowledged, c.rest()...)
	}
	want(t, "decisions", len(r.wantDecisions(acknowledged).Decisions), 21)
	for n := 2; n <= 9; n++ {
		name := fmt.Sprint("sprint-", n)
		want(t, "events of "+name, len(r.contract(name).History), 5)
		for _, w := range watchers {
			w.untilContract(name, "five rounds", func(c *model.Summary) bool { return c.RoundCount == 5 })
		}
	}
}

func TestAgentWritingDuringAnAmendmentLosesNothing(t *testing.T) {
	r := agreedRig(t)
	random := rand.New(rand.NewPCG(3, 4))
	took := time.Millisecond
	for n := range 40 {
		c := r.contract("sprint-1")
		req := reword(fmt.Sprint(fills, " ", n))
		req.Saw, req.Thread = c.Basis, c.Latest().Rows[0].Thread
		theirs := fmt.Sprint(undoes, " ", n)
		var agent sync.WaitGroup
		delay := time.Duration(random.Int64N(int64(took)))
		agent.Go(func() {
			time.Sleep(delay)
			_ = os.WriteFile(r.path("next"), []byte(proposal("Sprint 1: Level editor", fills, theirs)), 0o666)
			_ = os.Rename(r.path("next"), r.path(terms1))
		})
		started := time.Now()
		_, err := r.Decide(c.Key, req)
		agent.Wait()
		if err == nil {
			took = time.Since(started)
		} else {
			wantRefusal(t, err, model.RefusedChanged)
		}
		want(t, "the agent's write", r.read(terms1), proposal("Sprint 1: Level editor", fills, theirs))
	}
}

func TestDamagedJournal(t *testing.T) {
	for name, test := range map[string]struct {
		damage func(string) string
		says   string
		open   bool
	}{
		"torn":         {func(j string) string { return j + j[:40] }, "cut short", true},
		"torn approve": {func(j string) string { return j[:len(j)-20] }, "cut short", false},
		"edited": {func(j string) string {
			return strings.Replace(j, "a reason", "no reason", 1)
		}, "edited", false},
		"line removed": {func(j string) string { return j[strings.Index(j, "\n")+1:] }, "missing", false},
		"newer":        {func(j string) string { return j + `{"format":99,"id":"x"}` + "\n" }, "newer release", false},
	} {
		t.Run(name, func(t *testing.T) {
			r := approvedRig(t)
			journal := r.journal1()
			r.write(journal, test.damage(r.read(journal)))
			r.wantGate("sprint-1", test.open)
			r.wantNotice(r.contract("sprint-1").Notices, model.NoticeJournal, test.says)
			size := len(r.read(journal))
			r.wantSameAsCold()
			want(t, "the journal's size after more looks", len(r.read(journal)), size)
			if test.says == "cut short" {
				r.write(terms1, editorChanged)
				r.decide("sprint-1", model.DecideApprove)
				r.wantGate("sprint-1", true)
			}
		})
	}
}

func TestStoredVersionThatIsMissingOrAltered(t *testing.T) {
	stored := ".parley/versions/" + string(model.VersionOf([]byte(editor)))
	for name, damage := range map[string]func(*rig){
		"missing": func(r *rig) { r.remove(stored) },
		"altered": func(r *rig) { r.write(stored, editorChanged) },
	} {
		t.Run(name, func(t *testing.T) {
			r := approvedRig(t)
			damage(r)
			// While the agent's file has those bytes, it stands in, and a decision mends the store.
			r.wantGate("sprint-1", true)
			r.decide("sprint-1", model.DecideComment)
			want(t, "stored version", r.read(stored), editor)

			damage(r)
			r.write(terms1, editorChanged)
			r.wantGate("sprint-1", false)
			r.wantNotice(r.command().contract("sprint-1").Notices, model.NoticeMissing, "cannot be read")
		})
	}
}

func TestKilledListenerStopsListening(t *testing.T) {
	r := approvedRig(t)
	c := r.start(r.program("listen"))
	c.Scan()
	want(t, "listening", r.refresh().Listening, []model.Party{model.Generator})
	r.must(c.Process.Kill())
	c.rest()
	want(t, "listening", r.refresh().Listening, nil)
}
