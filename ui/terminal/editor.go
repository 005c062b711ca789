package terminal

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
)

// Editor runs the person's editor on some text. It is a tea.ExecCommand, so all
// of its disk work happens while the program has let go of the terminal.
type Editor struct {
	// Text is the text to edit and, after Run, the edited text.
	Text string

	program        string
	stdin          io.Reader
	stdout, stderr io.Writer
}

// Editor prepares $VISUAL, else $EDITOR, else the system's usual editor.
func (t Terminal) Editor(text string) *Editor {
	usual := "vi"
	if runtime.GOOS == "windows" {
		usual = "notepad"
	}
	return &Editor{Text: text, program: cmp.Or(t.Getenv("VISUAL"), t.Getenv("EDITOR"), usual)}
}

// SetStdin is part of tea.ExecCommand.
func (e *Editor) SetStdin(r io.Reader) { e.stdin = r }

// SetStdout is part of tea.ExecCommand.
func (e *Editor) SetStdout(w io.Writer) { e.stdout = w }

// SetStderr is part of tea.ExecCommand.
func (e *Editor) SetStderr(w io.Writer) { e.stderr = w }

// Run edits the text in a temporary file.
func (e *Editor) Run() (err error) {
	file, err := os.CreateTemp("", "parley-*.md")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(file.Name()) }()
	_, err = file.WriteString(e.Text + "\n")
	if err = errors.Join(err, file.Close()); err != nil {
		return err
	}
	// As in git, the setting is a piece of shell, so it may hold flags and quotes.
	cmd := exec.Command("sh", "-c", e.program+` "$@"`, "sh", file.Name())
	if runtime.GOOS == "windows" {
		cmd = exec.Command("cmd", append(append([]string{"/c"}, strings.Fields(e.program)...), file.Name())...)
	}
	cmd.Stdin = e.stdin
	cmd.Stdout = e.stdout
	cmd.Stderr = e.stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("the editor (%s) failed: %w", e.program, err)
	}
	edited, err := os.ReadFile(file.Name())
	if err == nil {
		e.Text = strings.TrimSpace(string(edited))
	}
	return err
}
