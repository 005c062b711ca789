package ui

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"parley/model"
	"parley/model/workspace"
	"parley/ui/cells"
	"parley/ui/terminal"
)

// desk is a person at the real program over a real folder. It runs commands
// one at a time, and stands in for the watcher and the clock.
type desk struct {
	testing.TB
	dir  string
	env  map[string]string
	open workspace.Options
	// others are more workspaces for the Board.
	others []*workspace.Workspace
	app    *app
	// sent is all that went to the terminal beside the frames.
	sent bytes.Buffer
	now  time.Time
	cmds []tea.Cmd
	// timers are the messages that wait for time to pass.
	timers []tea.Msg
	quit   bool
}

func newDesk(tb testing.TB) *desk {
	tb.Helper()
	for _, name := range []string{"XDG_STATE_HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME"} {
		tb.Setenv(name, tb.TempDir())
	}
	d := &desk{TB: tb, dir: tb.TempDir(), env: map[string]string{"TERM": "xterm-256color", "NO_COLOR": "1"}}
	d.now = time.Date(2026, 3, 9, 10, 0, 0, 0, time.UTC)
	d.open = workspace.Options{Create: true, Now: func() time.Time { return d.now }}
	return d
}

// start opens Parley, as for the first time or after it was killed.
func (d *desk) start(width, height int) *desk {
	d.Helper()
	ws, err := workspace.Open(d.dir, d.open)
	d.must(err)
	tty := terminal.Terminal{Out: &d.sent, Getenv: func(name string) string { return d.env[name] }}
	d.app = newApp(d.Context(), ws, Options{Dir: "contracts", Others: d.others}, tty)
	d.app.loop.now = func() time.Time { return d.now }
	d.app.loop.timer = func(_ time.Duration, msg tea.Msg) tea.Cmd {
		d.timers = append(d.timers, msg)
		return nil
	}
	d.cmds, d.timers = nil, nil
	d.send(tea.WindowSizeMsg{Width: width, Height: height})
	d.look()
	return d
}

func (d *desk) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

// put writes a file without Parley noticing yet.
func (d *desk) put(name, text string) *desk {
	d.Helper()
	path := filepath.Join(d.dir, name)
	d.now = d.now.Add(time.Minute)
	d.must(os.MkdirAll(filepath.Dir(path), 0o755))
	d.must(os.WriteFile(path, []byte(text), 0o644))
	d.must(os.Chtimes(path, d.now, d.now))
	return d
}

// write is an agent writing a file while Parley watches.
func (d *desk) write(name, text string) {
	d.Helper()
	d.put(name, text).look()
}

func (d *desk) proposed() string {
	d.Helper()
	data, err := os.ReadFile(filepath.Join(d.dir, proposalFile))
	d.must(err)
	return string(data)
}

// scan hands the program a snapshot of each source, as the watcher would.
func (d *desk) scan() {
	d.Helper()
	for _, source := range d.app.sources.all {
		snapshot, err := source.Workspace.Refresh(context.Background())
		d.must(err)
		d.send(scanned{source: source, snapshot: snapshot})
	}
	d.idle()
}

// look is a scan, and time enough to take it in.
func (d *desk) look() {
	d.Helper()
	d.scan()
	d.pause()
}

// send is one message and one frame. Its commands wait for idle.
func (d *desk) send(msg tea.Msg) {
	_, cmd := d.app.Update(msg)
	d.app.View()
	if cmd != nil {
		d.cmds = append(d.cmds, cmd)
	}
}

func (d *desk) idle() {
	for len(d.cmds) > 0 {
		cmd := d.cmds[0]
		d.cmds = d.cmds[1:]
		switch msg := cmd().(type) {
		case nil:
		case tea.BatchMsg:
			d.cmds = append(d.cmds, msg...)
		case tea.QuitMsg:
			d.quit = true
		default:
			d.send(msg)
		}
	}
}

// pause lets the person read what is on screen.
func (d *desk) pause() {
	d.idle()
	d.now = d.now.Add(time.Second)
	timers := d.timers
	d.timers = nil
	for _, msg := range timers {
		d.send(msg)
	}
	d.idle()
}

func keyOf(name string) tea.KeyMsg {
	if name == "space" {
		return tea.KeyMsg{Type: tea.KeySpace, Runes: []rune{' '}}
	}
	for kind := tea.KeyF20; kind <= tea.KeyBackspace; kind++ {
		if kind != tea.KeyRunes && kind.String() == name {
			return tea.KeyMsg{Type: kind}
		}
	}
	return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(name)}
}

// press is keys, or words typed, with time to look after each.
func (d *desk) press(names ...string) {
	for _, name := range names {
		d.send(keyOf(name))
		d.pause()
	}
}

// rush is keys that all arrive before any command has run.
func (d *desk) rush(names ...string) {
	for _, name := range names {
		d.send(keyOf(name))
	}
}

func (d *desk) frame() string {
	lines := strings.Split(d.app.View(), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(strings.ReplaceAll(cells.Plain(line), "\u00a0", " "), " ")
	}
	return strings.Join(lines, "\n")
}

func (d *desk) see(texts ...string) {
	d.Helper()
	for _, text := range texts {
		if !strings.Contains(d.frame(), text) {
			d.Fatalf("%q is not on screen:\n%s", text, d.frame())
		}
	}
}

func (d *desk) miss(text string) {
	d.Helper()
	if strings.Contains(d.frame(), text) {
		d.Fatalf("%q is on screen:\n%s", text, d.frame())
	}
}

// on checks which row has the cursor.
func (d *desk) on(text string) {
	d.Helper()
	for line := range strings.Lines(d.frame()) {
		if _, row, marked := strings.Cut(line, "▌"); marked && strings.Contains(row, text) {
			return
		}
	}
	d.Fatalf("the cursor is not on %q:\n%s", text, d.frame())
}

// stored reads a contract from the disk, as another process would.
func (d *desk) stored(id string) *model.Contract {
	d.Helper()
	ws, err := workspace.Open(d.dir, workspace.Options{ReadOnly: true})
	d.must(err)
	snapshot, err := ws.Refresh(context.Background())
	d.must(err)
	summary, err := snapshot.Find(id)
	d.must(err)
	c, err := ws.Contract(summary.Key)
	d.must(err)
	return c
}

// expect checks a contract's state and approval on disk.
func (d *desk) expect(id string, state model.State, approval model.Approval) *model.Contract {
	d.Helper()
	c := d.stored(id)
	if c.State != state || c.Approval != approval {
		d.Fatalf("%s is %s with approval %s, want %s with %s:\n%s", id, c.State, c.Approval, state, approval, d.frame())
	}
	return c
}

const (
	proposalFile = "sprint-3-contract.md"
	reviewFile   = "sprint-3-review.md"
	gradeFile    = "sprint-3-grade.md"

	fills   = "**C1** Dragging with the rectangle tool fills every tile in the area"
	deletes = "**C2** Delete removes the active spawn point"
	selects = "**C2** Delete removes the selected spawn point"
	undoes  = "**C3** Undo restores a deleted spawn point"
	reorder = "**C9** Frames can be reordered by API"
)

func bullets(items []string) string { return "- " + strings.Join(items, "\n- ") + "\n" }

func proposal(id, title string, criteria ...string) string {
	return fmt.Sprintf("---\ncontract: %s\nrole: proposal\n---\n# %s\n\n## Acceptance criteria\n%s\n## Scope\n"+
		"- owned: `src/%s/**`\n", id, title, bullets(criteria), id)
}

func editor(criteria ...string) string {
	return proposal("sprint-3", "Sprint 3: Level editor", criteria...)
}

func review(id, verdict string, points ...string) string {
	return fmt.Sprintf("---\ncontract: %s\nrole: review\nverdict: %s\n---\n%s", id, verdict, bullets(points))
}

func grade(id string, rows ...string) string {
	return fmt.Sprintf("---\ncontract: %s\nrole: grade\n---\n%s", id, bullets(rows))
}

// numbered returns n distinct criteria.
func numbered(n int) []string {
	criteria := make([]string, n)
	for i := range criteria {
		criteria[i] = fmt.Sprintf("**C%d** Request %d to `/items/%d` returns status 200 with the item's name, its "+
			"owner and the date of its last change", i+1, i+1, i+1)
	}
	return criteria
}

// agreed is one contract that the evaluator accepts, open on its Rounds.
func agreed(tb testing.TB) *desk {
	tb.Helper()
	d := newDesk(tb).put(proposalFile, editor(fills, selects, undoes))
	return d.put(reviewFile, review("sprint-3", "accept", "**C1** OK")).start(100, 30)
}

// graded is agreed, approved, and graded with one FAIL, open on its Grading.
func graded(tb testing.TB) *desk {
	tb.Helper()
	d := agreed(tb)
	d.press("a", "y")
	d.write(gradeFile, grade("sprint-3", "**C1** PASS", "**C2** FAIL: the point stays on the map", "**C3** PASS"))
	d.press("2")
	return d
}
