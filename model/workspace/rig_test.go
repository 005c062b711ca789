package workspace_test

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"parley/contract"
	"parley/model"
	"parley/model/workspace"
)

// children are the programs that tests run by starting this binary again.
var children = map[string]func(root string){}

func TestMain(m *testing.M) {
	if name := os.Getenv("PARLEY_TEST_CHILD"); name != "" {
		children[name](os.Args[1])
		return
	}
	home, err := os.MkdirTemp("", "parley-home")
	if err != nil {
		panic(err)
	}
	for _, name := range []string{"CONFIG", "STATE", "CACHE"} {
		_ = os.Setenv("XDG_"+name+"_HOME", filepath.Join(home, name))
	}
	_ = os.Unsetenv("PARLEY_DIR")
	code := m.Run()
	_ = os.RemoveAll(home)
	os.Exit(code)
}

func proposal(title string, criteria ...string) string {
	text := "# " + title + "\n\n## Acceptance criteria\n"
	for i, c := range criteria {
		text += fmt.Sprintf("- **C%d** %s\n", i+1, c)
	}
	return text
}

func review(verdict string) string {
	return "---\nrole: review\nverdict: " + verdict + "\n---\n# Review\n\n- **C1** OK\n"
}

func grade(marks ...string) string {
	text := "---\nrole: grade\n---\n# Grade\n\n"
	for i, mark := range marks {
		text += fmt.Sprintf("- **C%d** %s: tried it by hand\n", i+1, mark)
	}
	return text
}

const (
	fills   = "Dragging the rectangle tool fills every tile"
	deletes = "Delete removes the selected spawn point"
	undoes  = "Undo restores a deleted spawn point"
	terms1  = "sprint-1-contract.md"
	review1 = "sprint-1-review.md"
)

var (
	editor        = proposal("Sprint 1: Level editor", fills, deletes)
	editorChanged = proposal("Sprint 1: Level editor", fills, deletes, undoes)
	sound         = proposal("Sprint 2: Sound", "Music loops without a gap", "The mute key silences all effects")
)

// rig is a folder, and a workspace open on it.
type rig struct {
	testing.TB
	*workspace.Workspace
	root string
	// written gives each file a later time than the last, as a person's pace would.
	written *time.Time
}

func newRig(tb testing.TB) *rig {
	tb.Helper()
	return rigAt(tb, tb.TempDir())
}

func rigAt(tb testing.TB, root string) *rig {
	tb.Helper()
	start := time.Now().Add(-time.Hour)
	return (&rig{TB: tb, root: root, written: &start}).reopen(workspace.Options{Create: true})
}

// agreedRig has one contract that the agents agree on.
func agreedRig(tb testing.TB) *rig {
	tb.Helper()
	r := newRig(tb)
	r.write(terms1, editor)
	r.write(review1, review("accept"))
	return r
}

func approvedRig(tb testing.TB) *rig {
	tb.Helper()
	r := agreedRig(tb)
	r.decide("sprint-1", model.DecideApprove)
	return r
}

// reopen stands for another process on the same folder.
func (r *rig) reopen(opts workspace.Options) *rig {
	r.Helper()
	w, err := workspace.Open(r.root, opts)
	r.must(err)
	return &rig{r.TB, w, r.root, r.written}
}

func (r *rig) command() *rig { return r.reopen(workspace.Options{}) }

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) path(name string) string { return filepath.Join(r.root, filepath.FromSlash(name)) }

// write renames a file into place.
func (r *rig) write(name, text string) {
	r.Helper()
	temp := r.path(name) + ".tmp.1.a"
	*r.written = r.written.Add(2 * time.Second)
	r.must(os.MkdirAll(filepath.Dir(temp), 0o777))
	r.must(os.WriteFile(temp, []byte(text), 0o666))
	r.must(os.Chtimes(temp, *r.written, *r.written))
	r.must(os.Rename(temp, r.path(name)))
}

func (r *rig) read(name string) string {
	r.Helper()
	data, err := os.ReadFile(r.path(name))
	r.must(err)
	return string(data)
}

func (r *rig) exists(name string) bool {
	_, err := os.Lstat(r.path(name))
	return err == nil
}

func (r *rig) remove(name string) { r.Helper(); r.must(os.RemoveAll(r.path(name))) }

func (r *rig) rename(from, to string) {
	r.Helper()
	r.must(os.MkdirAll(filepath.Dir(r.path(to)), 0o777))
	r.must(os.Rename(r.path(from), r.path(to)))
}

func (r *rig) refresh() *model.Snapshot {
	r.Helper()
	s, err := r.Refresh(context.Background())
	r.must(err)
	return s
}

func (r *rig) contract(name string) *model.Contract {
	r.Helper()
	s, err := r.refresh().Find(name)
	r.must(err)
	c, err := r.Contract(s.Key)
	r.must(err)
	return c
}

func (r *rig) journal1() string {
	return ".parley/journal/" + string(r.contract("sprint-1").Key) + ".jsonl"
}

func (r *rig) try(name string, req model.Request) (*model.Contract, error) {
	r.Helper()
	c := r.contract(name)
	req.Saw, req.Note = c.Basis, "for a reason"
	if req.Kind == model.DecideAmend {
		req.Thread = c.Latest().Rows[0].Thread
	}
	return r.Decide(c.Key, req)
}

func (r *rig) decide(name string, kind model.DecisionKind) *model.Contract {
	r.Helper()
	c, err := r.try(name, model.Request{Kind: kind})
	r.must(err)
	return c
}

func reword(text string) model.Request {
	return model.Request{Kind: model.DecideAmend, Op: contract.EditReword, Text: text}
}

// wantGate checks the gate in this process, and in a new one.
func (r *rig) wantGate(name string, open bool) {
	r.Helper()
	for _, w := range []*rig{r, r.command()} {
		if c := w.contract(name); c.GateOpen() != open {
			r.Fatalf("gate open = %v (%s), want %v; state %s, notices %v",
				c.GateOpen(), c.GateShut, open, c.State, c.Notices)
		}
	}
}

func (r *rig) wantNotice(notices []model.Notice, kind model.NoticeKind, words string) {
	r.Helper()
	if !slices.ContainsFunc(notices, func(n model.Notice) bool {
		return n.Kind == kind && strings.Contains(n.String(), words)
	}) {
		r.Fatalf("no %s notice says %q in %v", kind, words, notices)
	}
}

// wantSameAsCold checks this process and a cached read against one with no cache.
func (r *rig) wantSameAsCold() {
	r.Helper()
	cached, live := r.command().refresh(), r.refresh()
	before := os.Getenv("XDG_CACHE_HOME")
	r.Setenv("XDG_CACHE_HOME", r.TempDir())
	cold := r.command().refresh()
	r.Setenv("XDG_CACHE_HOME", before)
	for name, got := range map[string]*model.Snapshot{"cached": cached, "live": live} {
		if a, b := outline(got), outline(cold); a != b {
			r.Fatalf("%s read:\n%s\ncold read:\n%s", name, a, b)
		}
	}
}

func outline(s *model.Snapshot) string {
	var lines []string
	for _, c := range s.Contracts {
		task := c.Task
		c.Task = nil
		lines = append(lines, fmt.Sprintf("%+v %+v", c, task))
	}
	return strings.Join(lines, "\n") + fmt.Sprint(s.Others, s.ExemptUntil)
}

func ids(s *model.Snapshot) []string {
	var ids []string
	for _, c := range s.Contracts {
		ids = append(ids, c.ID)
	}
	return ids
}

func want[T any](tb testing.TB, what string, got, want T) {
	tb.Helper()
	if !reflect.DeepEqual(got, want) {
		tb.Fatalf("%s = %v, want %v", what, got, want)
	}
}

// tree lists a folder's files with their sizes and times.
func tree(root string) []string {
	var files []string
	_ = filepath.WalkDir(root, func(path string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			info, _ := d.Info()
			files = append(files, fmt.Sprint(path, info.Size(), info.ModTime()))
		}
		return nil
	})
	return files
}

// watching is a running Watch.
type watching struct {
	testing.TB
	snapshots <-chan *model.Snapshot
	last      *model.Snapshot
}

func (r *rig) watch() *watching {
	ctx, stop := context.WithCancel(context.Background())
	w := &watching{TB: r.TB, snapshots: r.Watch(ctx)}
	r.Cleanup(func() {
		stop()
		for range w.snapshots {
			continue
		}
	})
	return w
}

func (w *watching) until(what string, holds func(*model.Snapshot) bool) *model.Snapshot {
	w.Helper()
	deadline := time.After(30 * time.Second)
	for w.last == nil || w.last.Unread > 0 || !holds(w.last) {
		select {
		case w.last = <-w.snapshots:
		case <-deadline:
			w.Fatalf("never saw %s; last: %+v", what, w.last)
		}
	}
	return w.last
}

func (w *watching) untilContract(name, what string, holds func(*model.Summary) bool) {
	w.Helper()
	w.until(what, func(s *model.Snapshot) bool {
		c, err := s.Find(name)
		return err == nil && holds(c)
	})
}

// untilState waits for sprint-1.
func (w *watching) untilState(state model.State) {
	w.Helper()
	w.untilContract("sprint-1", string(state), func(c *model.Summary) bool { return c.State == state })
}
