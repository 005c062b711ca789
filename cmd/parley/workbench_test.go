package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"parley/cmd/tools/ptytest"
	"parley/cmd/tools/terminal"
	"parley/cmd/tools/tour/steps"
)

func TestTheDemoPlaysToItsEnd(t *testing.T) {
	desk := ptytest.NewDesk(t)
	pane := desk.OpenOn(terminal.Options{Width: 96, Height: 28},
		desk.Command("demo", "--dir", "kept", "--pace", "20ms"))
	if err := steps.Play(pane.Terminal, nil); err != nil {
		t.Fatal(err)
	}
	log := desk.Run("log", "sprint-3", "--dir", "kept").Stdout
	for _, want := range []string{"returned the work", "sh export/test.sh columns", "accepted the work"} {
		if !strings.Contains(log, want) {
			t.Errorf("the kept folder's log lacks %q:\n%s", want, log)
		}
	}
}

func TestTheDemoWithoutATerminalLeavesNothingBehind(t *testing.T) {
	desk := ptytest.NewDesk(t)
	desk.Env = []string{"TMPDIR=" + desk.Dir}
	got := desk.Run("demo")
	if got.Status != 0 || !strings.Contains(got.Stdout, "sprint-2 is agreed, in round 3, with 27 criteria") {
		t.Errorf("got %+v", got)
	}
	for _, dir := range []string{desk.Dir, desk.Home} {
		if left, err := os.ReadDir(dir); err != nil || len(left) > 0 {
			t.Errorf("left in %s: %v, %v", filepath.Base(dir), left, err)
		}
	}
}

func TestDecisionsOutliveAKill(t *testing.T) {
	desk := ptytest.NewDesk(t)
	desk.Write("sprint-1-contract.md", "# Sprint 1 contract: Lists\n\n## Acceptance criteria\n\n"+
		"1. Saving adds an entry\n2. Deleting removes an entry\n")
	pane := desk.Open()
	pane.See("Saving adds an entry")
	pane.Press("e", "enter save")
	pane.Press(" at the top\r", "Amended")
	pane.Press("a", "y approve")
	pane.Press("y", "You approved")
	pane.Press("f", "enter save")
	pane.Press("it lands last\r", "You marked")
	pane.Close()

	pane = desk.Open()
	pane.See("FAILED")
	pane.Press("H", "amended criterion 1", "approved the terms", "marked criterion 1 FAIL: it lands last")
	got := desk.Read("sprint-1-contract.md")
	if !strings.Contains(got, "1. Saving adds an entry at the top\n2. Deleting") {
		t.Errorf("the proposal is now:\n%s", got)
	}
}
