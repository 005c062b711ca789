package terminal

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

// Editor runs the person's editor on some text. It is a tea.ExecCommand, so all
// of its disk work happens while the program has let go of the terminal.
type Editor struct {
	// Text is the text to edit and, after Run, the edited text.
	Text string

	// file, if set, is edited in place of Text, at a line.
	file string
	line int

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

// EditorAt prepares the editor for a line of a file, given by its absolute path.
func (t Terminal) EditorAt(file string, line int) *Editor {
	e := t.Editor("")
	e.file = file
	e.line = line
	return e
}

// SetStdin is part of tea.ExecCommand.
func (e *Editor) SetStdin(r io.Reader) { e.stdin = r }

// SetStdout is part of tea.ExecCommand. An editor needs the terminal itself.
func (e *Editor) SetStdout(w io.Writer) {
	if output, wrapped := w.(*Output); wrapped {
		w = output.File
	}
	e.stdout = w
}

// SetStderr is part of tea.ExecCommand.
func (e *Editor) SetStderr(w io.Writer) { e.stderr = w }

// Run edits the file, or else the text in a temporary one.
func (e *Editor) Run() (err error) {
	if e.file != "" {
		return e.start(e.atLine()...)
	}
	file, err := os.CreateTemp("", "parley-*.md")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(file.Name()) }()
	_, err = file.WriteString(e.Text + "\n")
	if err = errors.Join(err, file.Close()); err != nil {
		return err
	}
	if err := e.start(file.Name()); err != nil {
		return err
	}
	edited, err := os.ReadFile(file.Name())
	if err == nil {
		e.Text = strings.TrimSpace(string(edited))
	}
	return err
}

// atLine names the file and line as this editor takes them.
func (e *Editor) atLine() []string {
	program, _, _ := strings.Cut(strings.TrimSpace(e.program), " ")
	place := fmt.Sprintf("%s:%d", e.file, e.line)
	switch strings.TrimSuffix(filepath.Base(program), ".exe") {
	case "code", "code-insiders", "codium", "cursor", "windsurf":
		return []string{"--goto", place}
	case "subl", "zed", "hx":
		return []string{place}
	case "notepad":
		return []string{e.file}
	}
	return []string{fmt.Sprint("+", e.line), e.file}
}

func (e *Editor) start(args ...string) error {
	// As in git, the setting is a piece of shell, so it may hold flags and quotes.
	cmd := exec.Command("sh", append([]string{"-c", e.program + ` "$@"`, "sh"}, args...)...)
	if runtime.GOOS == "windows" {
		// Through cmd, a file's name could pass for a command.
		words := append(strings.Fields(e.program), args...)
		cmd = exec.Command(words[0], words[1:]...)
	}
	cmd.Stdin = e.stdin
	cmd.Stdout = e.stdout
	cmd.Stderr = e.stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("the editor (%s) failed: %w", e.program, err)
	}
	return nil
}
