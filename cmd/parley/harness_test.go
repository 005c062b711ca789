//go:build unix

package main

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"parley/cmd/tools/ptytest"
)

const editorTerms = `# Sprint 1: Level editor

## Acceptance criteria
- **C1** Dragging with the rectangle tool fills every tile in the area
- **C2** Delete removes the active spawn point

## Scope
- owned: ` + "`src/**`\n"

const (
	editorAccepted = "Verdict: accept\n\n- **C1** OK\n- **C2** OK\n"
	editorBuilt    = "# Handoff\n\nBoth criteria are built.\n"
	editorPassed   = "- **C1** PASS: dragged over nine tiles\n- **C2** PASS: deleted one\n"
)

// puppet is docs/harness.sh in a process of its own, around an agent that
// shows each prompt to the test and answers as the test says.
type puppet struct {
	t       *testing.T
	cmd     *exec.Cmd
	log     bytes.Buffer
	prompts *os.File
	reader  *bufio.Reader
	answers *os.File
}

func startPuppet(t *testing.T, desk *ptytest.Desk, role string) *puppet {
	t.Helper()
	script, err := filepath.Abs("../../docs/harness.sh")
	if err != nil {
		t.Fatal(err)
	}
	pipe := func() (*os.File, *os.File) {
		r, w, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _, _ = r.Close(), w.Close() })
		return r, w
	}
	prompts, promptsEnd := pipe()
	answersEnd, answers := pipe()
	p := &puppet{t: t, prompts: prompts, reader: bufio.NewReader(prompts), answers: answers}
	p.cmd = desk.Program(script, role, "sprint-1", "sh", "-c",
		`{ echo "$PARLEY_STEP"; cat; printf '\0'; } >&3; read -r file <&4; cat "$file"`)
	p.cmd.Env = append(p.cmd.Env, "TASK=a level editor")
	p.cmd.ExtraFiles = []*os.File{promptsEnd, answersEnd}
	p.cmd.Stdout, p.cmd.Stderr = &p.log, &p.log
	p.cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	p.cmd.Cancel = func() error { return syscall.Kill(-p.cmd.Process.Pid, syscall.SIGKILL) }
	if err := p.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	_ = promptsEnd.Close()
	t.Cleanup(func() {
		if _ = p.cmd.Wait(); t.Failed() {
			t.Logf("the %s's harness printed:\n%s", role, &p.log)
		}
	})
	return p
}

func (p *puppet) nextPrompt() (string, error) {
	_ = p.prompts.SetReadDeadline(time.Now().Add(time.Minute))
	return p.reader.ReadString(0)
}

// asked waits for the next prompt, which must be for this step and hold the texts.
func (p *puppet) asked(step string, texts ...string) *puppet {
	p.t.Helper()
	prompt, err := p.nextPrompt()
	if err != nil || !strings.HasPrefix(prompt, step+"\n") {
		p.t.Fatalf("waiting to be asked to %s: %v\n%s", step, err, prompt)
	}
	for _, text := range texts {
		if !strings.Contains(prompt, text) {
			p.t.Fatalf("no %q in the prompt:\n%s", text, prompt)
		}
	}
	return p
}

func (p *puppet) answer(text string) {
	p.t.Helper()
	file := filepath.Join(p.t.TempDir(), "answer")
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		p.t.Fatal(err)
	}
	fmt.Fprintln(p.answers, file)
}

// ends waits for the harness to end with this status, without another prompt.
func (p *puppet) ends(status int) {
	p.t.Helper()
	if prompt, err := p.nextPrompt(); prompt != "" || os.IsTimeout(err) {
		p.t.Fatalf("waiting for the harness to end: %v\n%s", err, prompt)
	}
	if _ = p.cmd.Wait(); p.cmd.ProcessState.ExitCode() != status {
		p.t.Errorf("the harness ended with %v, want %d", p.cmd.ProcessState, status)
	}
}

// confirmAtTerminal runs one of the person's commands and says yes.
func confirmAtTerminal(t *testing.T, desk *ptytest.Desk, args ...string) {
	t.Helper()
	pane := desk.Open(args...)
	pane.See("[y/N]")
	pane.Type("y\r")
	if status := pane.Exit(); status != 0 {
		t.Fatalf("%q ended with %d:\n%s", args, status, pane.Screen())
	}
}

// expectStatus runs a command, which must end so and print the text.
func expectStatus(t *testing.T, cmd *exec.Cmd, status int, text string) {
	t.Helper()
	out, _ := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != status ||
		!strings.Contains(strings.Join(strings.Fields(string(out)), " "), text) {
		t.Fatalf("%q ended with %v, want %d and %q:\n%s", cmd.Args[1:], cmd.ProcessState, status, text, out)
	}
}

func TestHarnessWithTheTUIClosed(t *testing.T) {
	desk := ptytest.NewDesk(t)
	expectStatus(t, desk.Command("init"), 0, "created .parley/")
	evaluator, generator := startPuppet(t, desk, "evaluator"), startPuppet(t, desk, "generator")
	generator.asked("propose", "a level editor", "## Acceptance criteria").answer("Sure, I can do that.\n")
	generator.asked("propose", "Nothing was written").answer(editorTerms)
	evaluator.asked("review", "rectangle tool").answer(editorAccepted)
	expectStatus(t, desk.Command("wait", "sprint-1", "--until", "agreed"), 0, "")

	confirmAtTerminal(t, desk, "approve", "sprint-1", "-m", "keep it small")
	generator.asked("handoff", "keep it small").answer(editorBuilt)
	evaluator.asked("grade").answer(editorPassed)
	expectStatus(t, desk.Command("wait", "sprint-1", "--until", "passed"), 0, "")

	confirmAtTerminal(t, desk, "accept", "sprint-1", "-m", "tried it")
	generator.ends(0)
	evaluator.ends(0)
}

func TestHarnessGivesUp(t *testing.T) {
	desk := ptytest.NewDesk(t)
	evaluator, generator := startPuppet(t, desk, "evaluator"), startPuppet(t, desk, "generator")
	generator.asked("propose").answer(editorTerms)
	for range 3 {
		evaluator.asked("review").answer("")
	}
	evaluator.ends(1)
	confirmAtTerminal(t, desk, "drop", "sprint-1", "-m", "not now")
	generator.ends(1)
}
