//go:build unix

package ui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"parley/model"
	"parley/model/workspace"
	"parley/ui/cells"
)

// standIn puts a shell script first on the PATH, and returns what reads the file that it knows as $SAID.
func (d *desk) standIn(name, script string) (said func() string) {
	d.Helper()
	dir := d.TempDir()
	d.must(os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\n"+script+"\n"), 0o755))
	d.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	d.Setenv("SAID", filepath.Join(dir, "said"))
	return func() string {
		data, _ := os.ReadFile(filepath.Join(dir, "said"))
		return string(data)
	}
}

func (d *desk) personalSettings(text string) {
	d.Helper()
	file := filepath.Join(os.Getenv("XDG_CONFIG_HOME"), "parley", "config.yaml")
	d.must(os.MkdirAll(filepath.Dir(file), 0o755))
	d.must(os.WriteFile(file, []byte(text), 0o644))
}

func TestCopyingGoesThroughTmux(t *testing.T) {
	for setting, want := range map[string]string{
		"external": "Copied a message for the generator",
		"off":      "set-clipboard is off",
	} {
		d := agreed(t)
		d.env["TMUX"] = "/nowhere,1,0"
		said := d.standIn("tmux", `if [ "$1 $2" = "load-buffer -w" ]; then cat >"$SAID"; else echo `+setting+`; fi`)
		d.press("a", "y", "Y")
		d.see(want)
		if !strings.Contains(said(), "parley wait sprint-3 --as generator") {
			t.Errorf("tmux was given %q", said())
		}
	}
}

func TestTheNotifierGetsFactsAsValues(t *testing.T) {
	d := newDesk(t)
	said := d.standIn("tell", `{ cat; env | grep ^PARLEY_NOTIFY; } >>"$SAID"`)
	d.personalSettings("notify:\n  command: tell\n")
	d.put(proposalFile, proposal("sprint-3", "Editor $(touch owned)", fills, "**C2** It is fast")).start(80, 24)
	if said() != "" {
		t.Fatalf("it ran on the evaluator's turn: %s", said())
	}
	d.write(reviewFile, review("sprint-3", "accept"))
	d.look()
	for _, want := range []string{
		"sprint-3 is agreed: your turn\n", "_CONTRACT=sprint-3\n", "_TITLE=Editor $(touch owned)\n",
		"_ATTENTION=C2 vague",
	} {
		if strings.Count(said(), want) == 0 {
			t.Errorf("%q is not in:\n%s", want, said())
		}
	}
	if runs := strings.Count(said(), "_STATE="); runs != 1 {
		t.Errorf("it ran %d times", runs)
	}
}

func TestAWorkspaceCannotNameANotifier(t *testing.T) {
	d := newDesk(t).put(".parley/config.yaml", "notify:\n  command: tell\n")
	if _, err := workspace.Open(d.dir, d.open); err == nil || !strings.Contains(err.Error(), "notify: unknown key") {
		t.Errorf("opening gave %v", err)
	}
}

func TestAFailingNotifierIsNamed(t *testing.T) {
	d := newDesk(t)
	d.personalSettings("notify:\n  command: echo no route to the phone; exit 1\n")
	d.put(proposalFile, editor(fills)).start(80, 24)
	d.write(reviewFile, review("sprint-3", "accept"))
	d.see("notify.command failed: no route to the phone")
}

func TestTheRealCursorStandsAtTheCaret(t *testing.T) {
	d := agreed(t)
	d.press("c", "保存 it", "left")
	caret := d.app.frame.draw().Caret
	line := strings.Split(d.frame(), "\n")[caret.Y]
	if before, _, _ := strings.Cut(line, "保存 it"); caret.X != cells.Width(before+"保存 i") {
		t.Errorf("the cursor is at %d of %q", caret.X, line)
	}
	d.press("esc", "esc")
	if caret := d.app.frame.draw().Caret; caret != nil {
		t.Errorf("with no prompt, the cursor is at %v", *caret)
	}
}

func TestKeysOfOtherLayouts(t *testing.T) {
	for _, approve := range [][]string{{"ф", "н"}, {"ａ", "ｙ"}} {
		d := agreed(t)
		d.press("с", "да", "enter")
		d.press(approve...)
		if c := d.expect("sprint-3", model.StateApproved, model.ApprovalCurrent); c.Decisions[0].Note != "да" {
			t.Errorf("the comment is %q", c.Decisions[0].Note)
		}
	}
	d := agreed(t)
	d.press("あ")
	d.see("あ is no key here")
}
