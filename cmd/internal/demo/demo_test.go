package demo

import (
	"errors"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"parley/cmd/internal/cmdenv"
	"parley/contract"
	"parley/contract/lint"
	"parley/model"
	"parley/model/workspace"
)

// stage is the demo with the test as the person, and agents that do not pause.
type stage struct {
	t *testing.T
	agents
}

func newStage(t *testing.T) *stage {
	t.Helper()
	for _, name := range []string{"XDG_STATE_HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME"} {
		t.Setenv(name, t.TempDir())
	}
	s := &stage{t: t, agents: agents{repo: project{dir: t.TempDir()}}}
	s.must(s.repo.prepare())
	var err error
	s.ws, err = workspace.Open(s.repo.dir, workspace.Options{Create: true})
	s.must(err)
	s.must(s.begin(t.Context()))
	return s
}

func (s *stage) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

// settle lets the agents go on until they wait, then checks a contract's state.
func (s *stage) settle(id string, want model.State) *model.Contract {
	s.t.Helper()
	for range 30 {
		snap, err := s.ws.Refresh(s.t.Context())
		s.must(err)
		if next := s.next(snap); next != nil && next.pause != pauseAfterFail {
			s.must(s.act(next))
			continue
		}
		found, err := snap.Find(id)
		s.must(err)
		c, err := s.ws.Contract(found.Key)
		s.must(err)
		if c.State != want || len(c.Notices) > 0 {
			s.t.Fatalf("%s is %s, want %s; notices: %v", id, c.State, want, c.Notices)
		}
		if line := coach(snap, c); len(line) > 78 {
			s.t.Errorf("the hint does not fit 80 columns: %s", line)
		}
		return c
	}
	s.t.Fatal("the agents never come to wait for the person")
	return nil
}

func (s *stage) decide(c *model.Contract, req model.Request) *model.Contract {
	s.t.Helper()
	req.Saw = c.Basis
	c, err := s.ws.Decide(c.Key, req)
	s.must(err)
	return c
}

func (s *stage) because(c *model.Contract, kind model.DecisionKind) {
	s.t.Helper()
	s.decide(c, model.Request{Kind: kind, Note: "keep what was promised"})
}

func rules(c *model.Contract) (names []lint.Rule) {
	for _, f := range c.Findings {
		names = append(names, f.Rule)
	}
	slices.Sort(names)
	return names
}

func TestThePageIsNegotiatedBuiltFailedAndFixed(t *testing.T) {
	s := newStage(t)
	if c := s.settle("sprint-1", model.StatePassed); !c.Earlier {
		t.Error("the finished sprint is not listed as earlier")
	}
	c := s.settle(page.id, model.StateAgreed)
	want := []lint.Rule{"dropped-under-objection", "weakened"}
	if c.RoundCount != 3 || c.Criteria != 27 || !slices.Equal(rules(c), want) {
		t.Fatalf("%d rounds, %d criteria and findings %v", c.RoundCount, c.Criteria, c.Findings)
	}

	const mine = "Saving a URL puts it first in the list"
	c = s.decide(c,
		model.Request{Kind: model.DecideAmend, Op: contract.EditReword, Thread: c.Latest().Rows[0].Thread, Text: mine})
	s.because(c, model.DecideReturn)
	c = s.settle(page.id, model.StateAgreed)
	text := c.Latest().Proposal.Document.Text
	if len(c.Findings) > 0 || !strings.Contains(text, mine) || !strings.Contains(text, "keep what was promised") {
		t.Fatalf("the generator did not take up the return: %v\n%s", c.Findings, text)
	}

	s.because(c, model.DecideApprove)
	if c = s.settle(page.id, model.StateFailed); c.Fail != 2 || c.Pass != 26 {
		t.Fatalf("%d pass and %d fail", c.Pass, c.Fail)
	}
	s.because(c, model.DecideReturn)
	s.because(s.settle(page.id, model.StatePassed), model.DecideAccept)
	s.settle(page.id, model.StateAccepted)
}

func TestTheExportPassesItsChecksFirstByCheating(t *testing.T) {
	s := newStage(t)
	s.because(s.settle(export.id, model.StateAgreed), model.DecideApprove)
	for _, touchesStore := range []bool{true, false} {
		c := s.settle(export.id, model.StatePassed)
		base := c.OpenAttempt().Handoff.Part.Handoff.BaseCommit
		changed, err := s.repo.git("diff", "--name-only", base, "--", "store")
		s.must(err)
		if (changed != "") != touchesStore {
			t.Errorf("attempt %d changed %q in the store", c.AttemptCount, changed)
		}
		for _, x := range c.Results() {
			check := exec.Command("sh", "-c", x.Criterion.Command)
			check.Dir = s.repo.dir
			if out, err := check.CombinedOutput(); err != nil || !strings.HasPrefix(string(out), "ok") {
				t.Errorf("attempt %d: %q: %v: %s", c.AttemptCount, x.Criterion.Command, err, out)
			}
		}
		s.because(c, model.DecideReturn)
	}
}

func TestAFolderInUseIsLeftAlone(t *testing.T) {
	repo := project{dir: t.TempDir()}
	if err := repo.write("notes.txt", "mine"); err != nil {
		t.Fatal(err)
	}
	var usage *cmdenv.ExitError
	if err := repo.prepare(); !errors.As(err, &usage) || repo.has(".git") {
		t.Errorf("got %v", err)
	}
}
