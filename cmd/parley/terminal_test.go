//go:build unix

package main

import (
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"parley/cmd/tools/ptytest"
	"parley/cmd/tools/terminal"
)

const listTerms = "# Sprint 1 contract: Lists\n\n## Acceptance criteria\n\n1. Saving adds an entry\n" +
	"2. Deleting removes an entry\n"

// lent is the TUI on a terminal that it borrowed from a shell with job control.
type lent struct {
	*ptytest.Pane
	desk *ptytest.Desk
	t    *testing.T
}

// lend runs the TUI in a shell, which afterwards goes on with a script. There
// "look" waits for enter, and then says whether the line settings are the shell's.
func lend(t *testing.T, afterwards string, env ...string) lent {
	t.Helper()
	desk := ptytest.NewDesk(t)
	desk.Env = env
	desk.Write("sprint-1-contract.md", listTerms)
	script := `set -m; export MODES=$(stty -g)
		look() {
			[ "$(stty -g)" = "$MODES" ] && echo "$1: settings restored" || echo "$1: settings lost"
			read -r line
		}
		sh -c 'echo $$ > pid.tmp; exec parley'
		` + afterwards
	pane := desk.OpenOn(terminal.Options{}, desk.Program("sh", "-c", script))
	pane.See("Saving adds an entry")
	return lent{pane, desk, t}
}

// held checks that every mode which the TUI sets is set, or that none is.
func (l lent) held(want bool) {
	l.t.Helper()
	output := l.Output()
	for name, mode := range map[string][2]string{
		"alternate screen": {"1049h", "1049l"}, "hidden cursor": {"25l", "25h"}, "bracketed paste": {"2004h", "2004l"},
		"mouse": {"1002h", "1002l"}, "mouse encoding": {"1006h", "1006l"}, "focus reports": {"1004h", "1004l"},
	} {
		set := strings.LastIndex(output, "\x1b[?"+mode[0]) > strings.LastIndex(output, "\x1b[?"+mode[1])
		if set != want {
			l.t.Errorf("%s: set is %v, want %v", name, set, want)
		}
	}
}

// retaken checks that the TUI has all of the terminal again.
func (l lent) retaken() {
	l.t.Helper()
	l.See("sprint-1", "Deleting removes an entry", "? help")
	// The mouse comes back by a command, which may trail the frame.
	err := l.Await(time.Minute, func(string) bool {
		output := l.Output()
		return strings.LastIndex(output, "\x1b[?1006h") > strings.LastIndex(output, "\x1b[?1006l")
	})
	if err != nil {
		l.t.Fatal(err)
	}
	l.Press("?", "Approve the terms")
	l.held(true)
	l.Type("q")
	l.SeeNo("Approve the terms")
}

func TestTheTerminalIsRestoredOnAnyExit(t *testing.T) {
	press := func(keys string) func(lent) { return func(l lent) { l.Type(keys) } }
	signal := func(s syscall.Signal) func(lent) {
		return func(l lent) {
			pid, err := strconv.Atoi(strings.TrimSpace(l.desk.Read("pid.tmp")))
			if err != nil || syscall.Kill(pid, s) != nil {
				l.t.Fatalf("cannot signal %d: %v", pid, err)
			}
		}
	}
	for name, end := range map[string]func(lent){
		"q": press("q"), "ctrl+c": press("\x03"), "SIGINT": signal(syscall.SIGINT),
		"SIGTERM": signal(syscall.SIGTERM), "SIGHUP": signal(syscall.SIGHUP), "SIGQUIT": signal(syscall.SIGQUIT),
	} {
		t.Run(name, func(t *testing.T) {
			l := lend(t, `look "status $?"`)
			l.retaken()
			end(l)
			l.See("status 0: settings restored")
			l.held(false)
		})
	}
}

func TestSuspendingLendsTheTerminalAndKeepsTheDraft(t *testing.T) {
	l := lend(t, "look stopped; fg; look ended")
	l.Press("e", "enter save")
	l.Press(" at once", "an entry at once")
	l.Press("\x1a", "stopped: settings restored")
	l.held(false)
	l.Press("\r", "enter save", "an entry at once")
	l.Press("\r", "Amended")
	l.retaken()
	l.Press("q", "ended: settings restored")
	l.held(false)
}

func TestAStopSignalLendsTheTerminal(t *testing.T) {
	l := lend(t, "look stopped; fg; look ended")
	l.retaken()
	pid, err := strconv.Atoi(strings.TrimSpace(l.desk.Read("pid.tmp")))
	if err != nil || syscall.Kill(pid, syscall.SIGTSTP) != nil {
		t.Fatalf("cannot stop %d: %v", pid, err)
	}
	l.See("stopped: settings restored")
	l.held(false)
	l.Type("\r")
	l.retaken()
}

// The editor stops the job itself, as vi does at ctrl+z. One that the terminal stopped in
// the middle of a read could still take the next key, since the shell waits only for Parley.
func TestAnEditorCanBeSuspended(t *testing.T) {
	l := lend(t, "look stopped; fg; look ended", "EDITOR=kill -TSTP 0; "+lineEditor)
	l.Press("E", "stopped: settings restored")
	l.Press("\r", "editor: settings restored")
	l.Press("Saving adds one entry\r", "Amended")
	l.retaken()
}

// lineEditor replaces the text with a line that it reads from the terminal, and fails on an empty one.
const lineEditor = `edit() {
	[ "$(stty -g)" = "$MODES" ] && echo "editor: settings restored"
	read -r line && [ -n "$line" ] && echo "$line" > "$1"
}; edit`

func TestTheEditorBorrowsTheTerminal(t *testing.T) {
	l := lend(t, "look ended", "EDITOR="+lineEditor)
	l.Press("E", "editor: settings restored")
	l.held(false)
	l.Press("Saving adds one entry\r", "Amended")
	l.retaken()
	if got := l.desk.Read("sprint-1-contract.md"); got != strings.Replace(listTerms, "adds an", "adds one", 1) {
		t.Errorf("the proposal is now:\n%s", got)
	}
	l.Press("q", "ended: settings restored")
	l.held(false)
}

func TestAnEditorThatFailsGivesTheTerminalBack(t *testing.T) {
	for name, keys := range map[string]string{"status 1": "\r", "ctrl+c": "\x03"} {
		t.Run(name, func(t *testing.T) {
			l := lend(t, "look ended", "EDITOR="+lineEditor)
			l.Press("E", "editor: settings restored")
			l.Press(keys, "failed", "enter save", "Saving adds an entry")
			l.Press(" at once\r", "Amended")
			l.retaken()
		})
	}
}

func TestTwoTUIsShareAWorkspace(t *testing.T) {
	desk := ptytest.NewDesk(t)
	desk.Write("sprint-1-contract.md", listTerms)
	one, other := desk.Open(), desk.Open()
	one.See("Saving adds an entry")
	other.See("Saving adds an entry")

	// An amendment in one takes the y from a summary that is open in the other.
	other.Press("a", "y approve")
	one.Press("e", "enter save")
	one.Press(" at the top\r", "Amended")
	other.See("The terms changed", "at the top", "enter start again")
	other.Press("\r", "y approve")
	other.Press("y", "You approved")
	one.See("APPROVED")

	// Marks made at the same moment both stand.
	one.Press("f", "Why does")
	other.Press("jf", "Why does")
	one.Type("it lands last\r")
	other.Type("it stays\r")
	for _, pane := range []*ptytest.Pane{one, other} {
		pane.See("FAILED", "FAIL it lands last", "FAIL it stays")
	}
	one.Type("q")
	other.Type("q")
	if a, b := one.Exit(), other.Exit(); a != 0 || b != 0 {
		t.Errorf("they ended with %d and %d", a, b)
	}
	log := desk.Run("log", "sprint-1").Stdout
	if strings.Count(log, "approved the terms") != 1 || strings.Count(log, " FAIL") != 2 {
		t.Errorf("the log is:\n%s", log)
	}
}

func TestTheBackgroundIsAskedForBeforeTheFirstFrame(t *testing.T) {
	desk := ptytest.NewDesk(t)
	desk.Write("sprint-1-contract.md", listTerms)
	pane := desk.Open()
	pane.See("Saving adds an entry")
	if before, _, _ := strings.Cut(pane.Output(), "Board"); !strings.Contains(before, "\x1b]11;?") {
		t.Errorf("no query ahead of the first frame: %q", before)
	}
}
