package model_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"parley/contract"
	"parley/model"
	"parley/model/config"
)

// story is a workspace in memory: agents write files, a person decides, and
// every event passes through the journal's own encoding.
type story struct {
	t        testing.TB
	journal  model.Journal
	lines    []byte
	versions map[model.VersionID][]byte
	docs     map[string]*contract.Document
	disk     map[string]string
	config   config.Config
	trusted  func(model.Event) error
	now      time.Time
	// together holds the next writes back, to be found in one look.
	together, midLook bool
	// screen is the basis that the person last looked at, if they looked.
	screen *model.Basis
	// tree stands for the code on disk.
	tree       string
	unreadable []model.UnreadableFile
}

type step func(*story)

func newStory(tb testing.TB) *story {
	tb.Helper()
	return &story{
		t: tb, versions: map[model.VersionID][]byte{}, docs: map[string]*contract.Document{}, disk: map[string]string{},
		config: config.Default(), now: time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC),
	}
}

func (s *story) play(steps ...step) *story {
	for _, next := range steps {
		next(s)
	}
	return s
}

func (s *story) append(e model.Event) {
	if !s.midLook {
		s.now = s.now.Add(time.Minute)
	}
	e.Time = s.now
	journal, lines, err := s.journal.Append("k", nil, e)
	if err != nil {
		s.t.Fatal(err)
	}
	s.journal, s.lines = journal, append(slices.Clip(s.lines), lines...)
}

func (s *story) read(path string, version model.VersionID) (*contract.Document, error) {
	data, ok := s.versions[version]
	if !ok {
		return nil, errors.New("no such version")
	}
	if doc := s.docs[path+string(version)]; doc != nil {
		return doc, nil
	}
	doc, err := contract.Read(path, data, contract.Options{})
	s.docs[path+string(version)] = doc
	return doc, err
}

func (s *story) derive() *model.Contract {
	return model.Derive(model.Input{
		Key: "k", ID: "sprint-1", Journal: s.journal, Read: s.read,
		Config: s.config, Trusted: s.trusted, Unreadable: s.unreadable,
	})
}

func (s *story) try(req model.Request) (model.Outcome, error) {
	c := s.derive()
	if req.Saw = c.Basis; s.screen != nil {
		req.Saw, s.screen = *s.screen, nil
	}
	stored := func(v model.VersionID) ([]byte, error) { return s.versions[v], nil }
	return model.Decide(c, req, model.DecisionEnv{Now: s.now, Actor: "person", Config: s.config, Bytes: stored})
}

func (s *story) carryOut(out model.Outcome) {
	s.append(out.Event)
	if out.Write != nil {
		write(out.Write.Path, string(out.Write.Data))(s)
	}
}

// thread finds a criterion of the latest round by its id.
func (s *story) thread(id string) model.Thread {
	for _, row := range s.derive().Latest().Rows {
		if row.Criterion != nil && row.Criterion.ID == id {
			return row.Thread
		}
	}
	s.t.Fatalf("no criterion %s", id)
	return 0
}

// What agents write.

const (
	proposalFile = "sprint-1-contract.md"
	saving       = "Saving a URL adds it to the top of the list"
	twice        = "Saving the same URL twice keeps one entry"
)

func proposalOf(criteria ...string) string {
	text := "---\ncontract: sprint-1\nrole: proposal\n---\n# Sprint 1: Reading list\n\n## Acceptance criteria\n"
	for i, c := range criteria {
		text += fmt.Sprintf("- [ ] **C%d** %s\n", i+1, c)
	}
	return text + "\n## Scope\n- owned: `src/**`\n"
}

// wording is the nth wording of the usual terms.
func wording(n int) string {
	return proposalOf(saving, twice, fmt.Sprintf("Archived entries leave the list within %d ms", 1000-n))
}

func reply(role, front string, lines ...string) string {
	return "---\ncontract: sprint-1\nrole: " + role + "\n" + front +
		"---\n# Sprint 1\n\n" + strings.Join(lines, "\n") + "\n"
}

func write(path, text string) step {
	return func(s *story) {
		version := model.VersionOf([]byte(text))
		s.versions[version], s.disk[path] = []byte(text), text
		s.append(model.Event{Seen: &model.Seen{Path: path, Version: version, Together: s.midLook, Tree: s.tree}})
		s.midLook = s.together
	}
}

func appendTo(path, text string) step { return func(s *story) { write(path, s.disk[path]+text)(s) } }

func replace(path, old, text string) step {
	return func(s *story) {
		if !strings.Contains(s.disk[path], old) {
			s.t.Fatalf("%s lacks %q:\n%s", path, old, s.disk[path])
		}
		write(path, strings.Replace(s.disk[path], old, text, 1))(s)
	}
}

// writeNew writes a reply to a file of its own.
func writeNew(role, text string) step {
	return func(s *story) {
		write(fmt.Sprintf("sprint-1-%s-%d.md", role, len(s.journal.Events)),
			fmt.Sprintf("%s\nNote %d.\n", text, len(s.journal.Events)))(s)
	}
}

func remove(path string) step {
	return func(s *story) {
		delete(s.disk, path)
		s.append(model.Event{Removed: &model.Removed{Path: path}})
	}
}

func oneLook(steps ...step) step {
	return func(s *story) {
		s.together = true
		s.play(steps...)
		s.together, s.midLook = false, false
	}
}

func all(steps ...step) step { return func(s *story) { s.play(steps...) } }

func propose(n int) step { return write(proposalFile, wording(n)) }

// rows turns "pf-" into a pass for C1, a fail for C2 and no row for C3.
func rows(marks string) []string {
	var lines []string
	for i, m := range marks {
		word, ok := map[rune]string{'p': "PASS", 'f': "FAIL: it does not", 'h': "PARTIAL: only after a reload"}[m]
		if ok {
			lines = append(lines, fmt.Sprintf("- **C%d** %s", i+1, word))
		}
	}
	return lines
}

var (
	accepting = reply("review", "verdict: accept\n", "- **C1** OK")
	objecting = reply("review", "verdict: revise\n", "- **C2** OBJECT: say what makes two URLs the same")
	agree     = writeNew("review", accepting)
	object    = writeNew("review", objecting)
	handOff   = writeNew("handoff", reply("handoff", "", "All of it is built."))
)

func graded(marks string) string { return reply("grade", "", rows(marks)...) }
func grade(marks string) step    { return writeNew("grade", graded(marks)) }

// What the person does.

func decide(req model.Request) step {
	return func(s *story) {
		out, err := s.try(req)
		if err != nil {
			s.t.Fatalf("%s after event %d: %v", req.Kind, len(s.journal.Events), err)
		}
		s.carryOut(out)
	}
}

func refused(cause model.RefusalCause, req model.Request) step {
	return func(s *story) {
		var refusal *model.RefusedError
		if _, err := s.try(req); !errors.As(err, &refusal) || refusal.Cause != cause {
			s.t.Fatalf("%s after event %d: got %v, want a refusal as %s", req.Kind, len(s.journal.Events), err, cause)
		}
	}
}

func because(kind model.DecisionKind) step {
	return decide(model.Request{Kind: kind, Note: "my reason"})
}

var (
	approve = because(model.DecideApprove)
	giveUp  = because(model.DecideDrop)
	accept  = because(model.DecideAccept)
	back    = because(model.DecideReturn)
	resume  = because(model.DecideResume)
	revoke  = because(model.DecideRevoke)
	raise   = because(model.DecideEscalate)
	undo    = decide(model.Request{Kind: model.DecideUndo})
)

func lookAtScreen(s *story) { s.screen = &s.derive().Basis }

func on(id string, req model.Request) step {
	return func(s *story) {
		req.Thread = s.thread(id)
		decide(req)(s)
	}
}

func mark(id string, m contract.Mark) step {
	return on(id, model.Request{Kind: model.DecideMark, Mark: m, Note: "I tried it"})
}

func edit(id string, op contract.EditOp, text string, keep bool) step {
	return on(id, model.Request{Kind: model.DecideAmend, Op: op, Text: text, KeepApproval: keep, Note: "clearer"})
}

func amend(id, text string) step { return edit(id, contract.EditReword, text, false) }

// What must then hold.

func expect[T comparable](what string, want T, got func(*model.Contract) T) step {
	return func(s *story) {
		if c := s.derive(); got(c) != want {
			s.t.Fatalf("after event %d, %s is %v, want %v\nnotices: %v",
				len(s.journal.Events), what, got(c), want, c.Notices)
		}
	}
}

// is checks "state turn approval", with " open" at the end if the gate is.
func is(want string) step {
	return expect("the standing", want, func(c *model.Contract) string {
		standing := fmt.Sprint(c.State, " ", c.Turn, " ", c.Approval)
		if c.GateOpen() {
			standing += " open"
		}
		return standing
	})
}

func rounds(n int) step {
	return expect("rounds", n, func(c *model.Contract) int { return c.RoundCount })
}
func attempts(n int) step {
	return expect("attempts", n, func(c *model.Contract) int { return c.AttemptCount })
}

func flagged(kind model.NoticeKind, want bool) step {
	return expect("the notice "+string(kind), want, func(c *model.Contract) bool {
		return slices.ContainsFunc(c.Notices, func(n model.Notice) bool { return n.Kind == kind })
	})
}

func playAll(t *testing.T, stories map[string][]step) {
	t.Helper()
	for name, steps := range stories {
		t.Run(name, func(t *testing.T) { newStory(t).play(steps...) })
	}
}
