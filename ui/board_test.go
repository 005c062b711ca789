package ui

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"parley/model"
	"parley/model/workspace"
	"parley/ui/board"
)

// several is three contracts, of which sprint-10 waits for the person, and a stray file.
func several(tb testing.TB) *desk {
	tb.Helper()
	d := newDesk(tb).put(proposalFile, editor(fills, selects))
	d.put("sprint-2-contract.md", proposal("sprint-2", "Sprite sheets", "**C1** A sheet of 16 frames loads"))
	d.put("sprint-10-contract.md", proposal("sprint-10", "Play mode", "**C1** Pressing F5 starts the level"))
	d.put("sprint-10-review.md", review("sprint-10", "accept", "**C1** OK"))
	return d.put("thoughts.md", "Some thoughts.\n\n- C1 reads fine to me\n")
}

func (d *desk) inOrder(texts ...string) {
	d.Helper()
	rest := d.frame()
	for _, text := range texts {
		var found bool
		if _, rest, found = strings.Cut(rest, text); !found {
			d.Fatalf("%q is missing or out of order:\n%s", text, d.frame())
		}
	}
}

func TestAnEmptyFolderOpensItsFirstContract(t *testing.T) {
	d := newDesk(t).start(80, 24)
	d.see("Waiting for a contract in contracts", "parley demo")
	d.write(proposalFile, editor(fills))
	d.see("Proposal · round 1", ".parley/")
}

func TestAFirstScanShowsItsProgress(t *testing.T) {
	d := newDesk(t).start(80, 24)
	d.send(scanned{source: d.app.sources.home(), snapshot: &model.Snapshot{Unread: 5880, Total: 6000}})
	d.see("Reading files: 120 of 6000")
	d.miss("Waiting for a contract")
}

func TestTheBoardSortsAndFilters(t *testing.T) {
	d := several(t).start(100, 30)
	d.inOrder("Waiting for you", "sprint-10", "With the agents", "sprint-2", "sprint-3", "Other files", "thoughts.md")
	d.press("s", "longest", "enter")
	d.inOrder("sprint-3", "sprint-2")
	d.press("/", "sprite", "enter")
	d.on("sprint-2")
	d.miss("sprint-3")
	d.press("esc", "F", "waiting", "enter")
	d.see("Showing: Waiting for you", "sprint-10")
	d.miss("sprint-2")
}

func TestNewsRingsOnceAndLeavesTheCursor(t *testing.T) {
	d := several(t).start(100, 30)
	d.press("j")
	if d.sent.Len() > 0 {
		t.Errorf("it rang for what was already there: %q", d.sent.String())
	}
	d.write(reviewFile, review("sprint-3", "accept", "**C1** OK"))
	d.look()
	d.on("sprint-2")
	d.press("space", "e", " at once", "enter")
	d.look()
	if want := "\x1b]777;notify;Parley;sprint-3 is agreed: your turn\a\a"; d.sent.String() != want {
		t.Errorf("sent %q, want %q", d.sent.String(), want)
	}
	if d.app.alerts.title != "(2) parley" {
		t.Errorf("the title is %q", d.app.alerts.title)
	}
}

func TestKeysWaitForTheContractButMarkNothingUnseen(t *testing.T) {
	d := several(t).start(100, 30)
	d.rush("jj", "enter", "jp")
	d.idle()
	d.on("Delete removes")
	d.see("nothing was marked")
}

func TestPlacingAFile(t *testing.T) {
	d := several(t).start(100, 30)
	d.press("G", "P", "review", "enter", "sprint-2", "enter")
	d.look()
	d.miss("Other files")
	if files := d.stored("sprint-2").Files; len(files) != 2 {
		t.Errorf("sprint-2 has %v", files)
	}
}

func TestReopeningWhereOneLeftOff(t *testing.T) {
	d := several(t).start(100, 30)
	d.press("j", "j", "enter", "j", "2", "j")
	d.must(d.app.bookmark.memory.Flush())
	d.start(100, 30).see("sprint-3 · Level editor", "[Grading]")
	d.on("Delete removes")
}

func TestTheMouse(t *testing.T) {
	d := several(t).start(120, 30)
	click := func(text string) {
		for y, line := range strings.Split(d.frame(), "\n") {
			if before, _, found := strings.Cut(line, text); found && y > 0 {
				d.send(tea.MouseMsg{X: len([]rune(before)), Y: y, Button: tea.MouseButtonLeft})
				d.pause()
				return
			}
		}
		t.Fatalf("no %q to click:\n%s", text, d.frame())
	}
	click("sprint-2")
	click("sprint-2")
	d.see("A sheet of 16 frames")
	click("sprint-3")
	d.send(tea.MouseMsg{Button: tea.MouseButtonWheelDown})
	d.on("Delete removes")
	click("Dragging")
	d.on("Dragging")
	click("History")
	d.see("[History]")
}

func TestOwnKeysAndSettings(t *testing.T) {
	d := newDesk(t).put(proposalFile, editor(fills))
	settings := filepath.Join(os.Getenv("XDG_CONFIG_HOME"), "parley", "config.yaml")
	d.must(os.MkdirAll(filepath.Dir(settings), 0o755))
	d.must(os.WriteFile(settings, []byte("theme: ascii\nkeys:\n  approve: [s]\n  aprove: [z]\n"), 0o644))
	d.start(80, 24).see(`no action is called "aprove"`, "s approve")
	d.press("a")
	d.miss("Approve sprint-3")
	d.press("s")
	d.see("Approve sprint-3")
	if frame := d.frame(); strings.ContainsFunc(frame, func(r rune) bool { return r > '~' }) {
		t.Errorf("not ASCII:\n%s", frame)
	}
}

func TestALateBackgroundAnswerIsNoKeys(t *testing.T) {
	d := agreed(t)
	d.send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{']'}, Alt: true})
	d.press("11;rgb:fafa/fe", "fe/ffff", "ctrl+g")
	if d.app.display.theme.Dark || d.app.dialogs.isOpen() {
		t.Errorf("dark: %v\n%s", d.app.display.theme.Dark, d.frame())
	}
	d.press("j")
	d.on("Delete removes")
}

func TestExempting(t *testing.T) {
	d := agreed(t)
	d.press(":", "exempt", "enter", "30", "enter", "fix a typo", "enter")
	d.look()
	d.press("j")
	d.see("Exempt from the protocol until 10:3")
}

func task(number int, title, dependencies string) string {
	return fmt.Sprintf("## Task %d: %s\n**description:** Tiles are kept in a grid.\n**file_path:** src/grid.go\n"+
		"**function_signature:** Fill(area Area) error\n"+
		"**acceptance_criteria:**\n1. Fill sets %d tiles\n**test_strategy:** A table test.\n"+
		"**technical_notes:** None.\n**estimate_hours:** 2\n**dependencies:** %s\n\n",
		number, title, number*4, dependencies)
}

func breakdown(second string) string {
	return "# Tasks\n\n" + task(1, "[implement] Fill an area", "[]") + task(2, second, "[task-1: fill exists]")
}

func TestOneConfirmationApprovesEachTaskOnItsOwnBasis(t *testing.T) {
	d := newDesk(t).put("tasks.md", breakdown("[test] Fill an area")).start(100, 40)
	d.see("2 tasks · 4 h", "task-1 → task-2", "ready", "blocked by task-1", "paired with task-2")
	d.press("B")
	d.see("Approve 2 tasks of tasks.md", "Quality:", "needs 8")
	d.put("tasks.md", breakdown("[test] Fill an area, or skip it")).press("y", "small job", "enter")
	d.see("Not saved")
	d.look()
	for _, s := range d.app.sources.home().Snapshot.Contracts {
		if approved := s.Approval == model.ApprovalCurrent; approved != (s.Task.Unit == "task-1") {
			t.Errorf("%s has approval %s", s.ID, s.Approval)
		}
	}
}

const plan = "## Task: Save maps\n\n### Acceptance Criteria\n- [ ] A saved map loads again\n\n### Subtasks\n" +
	"1. Write the encoder → src/encode.go\n2. Write the decoder → src/decode.go\n\n" +
	"### Verification\n- Command: `go test ./...`\n\n### Boundaries\n- In scope: src/\n- Out of scope: engine/\n"

func TestAPlanShowsItsProgressLive(t *testing.T) {
	d := newDesk(t).put("notes/current-task.md", plan).start(100, 40)
	d.press("a", "y")
	d.write("notes/progress.md",
		"# Progress\n\n- [x] Write the encoder (completed)\n- [ ] Write the decoder (in progress)\n")
	d.see("[EXECUTE]", "1 of 2 subtasks", "◐ Write the decoder · in progress")
}

func TestWorktreesShareTheBoard(t *testing.T) {
	d := newDesk(t).put(proposalFile, editor(fills))
	other := filepath.Join(t.TempDir(), "other")
	d.git("init", "-q")
	d.git("add", ".")
	d.git("commit", "-qm", "Propose")
	d.git("worktree", "add", "-qb", "sound", other)
	d.must(os.WriteFile(filepath.Join(other, "sprint-4-contract.md"),
		[]byte(proposal("sprint-4", "Sound", "**C1** A jump plays a sound")), 0o644))
	d.start(100, 30)
	for _, tree := range d.app.sources.home().Workspace.Worktrees(t.Context()) {
		d.app.sources.all = append(d.app.sources.all, &board.Source{Workspace: tree.Workspace, Branch: tree.Label})
	}
	d.look()
	d.press("0")
	d.see("sound:sprint-4", "2 contracts")
	if _, err := os.Stat(filepath.Join(other, ".parley")); err == nil {
		t.Error("looking left a .parley/ in the other worktree")
	}
	d.press("G", "enter", "a", "y")
	d.dir, d.open = other, workspace.Options{}
	d.expect("sprint-4", model.StateApproved, model.ApprovalCurrent)
}

func TestAFolderGivesWayToTheId(t *testing.T) {
	const deep = "docs/plans/active/the-level-editor/"
	d := newDesk(t).put(deep+proposalFile, editor(fills))
	d.put(deep+"sprint-2-contract.md", proposal("sprint-2", "Sheets", "**C1** A sheet of 16 frames loads"))
	d.start(80, 24).see("  sprint-2  Sheets")
	d.write("docs/plans/old/sprint-2-contract.md", proposal("sprint-2", "Sound", "**C1** A jump plays a sound"))
	d.see("level-editor/sprint-2  Sheets", " old/sprint-2 ")
}

func TestTheCursorLeavesAStrayFileForTheFirstContract(t *testing.T) {
	d := newDesk(t).put("thoughts.md", "Some thoughts.\n").start(80, 24)
	d.write(proposalFile, editor(fills))
	d.press("0")
	d.on("sprint-3")
}
