// Package ptytest lets a test drive the built binary, as a person at a
// terminal and as an agent without one.
package ptytest

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"parley/cmd/tools/terminal"
)

// patience bounds every wait. Only a failing test ever reaches it.
const patience = time.Minute

var scratch string

// Main is the TestMain of a package that uses this one: os.Exit(ptytest.Main(m)).
func Main(m *testing.M) int {
	var err error
	if scratch, err = os.MkdirTemp("", "parley-bin-"); err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	return m.Run()
}

var build = sync.OnceValues(func() (string, error) {
	if scratch == "" {
		return "", errors.New("TestMain must call ptytest.Main")
	}
	if err := touchSources(); err != nil {
		return "", err
	}
	return terminal.Build(scratch, "parley/cmd/parley")
})

// touchSources shows the binary's sources to go test, whose cache would
// otherwise replay a result from before they changed.
func touchSources() error {
	gomod, err := exec.Command("go", "env", "GOMOD").Output()
	if err != nil {
		return fmt.Errorf("find the module: %w", err)
	}
	module := filepath.Dir(strings.TrimSpace(string(gomod)))
	return filepath.WalkDir(module, func(path string, d fs.DirEntry, err error) error {
		if err == nil && d.Name() == ".git" && d.IsDir() {
			return fs.SkipDir
		}
		if err == nil && !d.IsDir() {
			_, _ = os.Lstat(path) // go test records the call, whatever its result.
		}
		return err
	})
}

// Desk is a person's machine: a project folder, and state, cache and config
// folders of their own.
type Desk struct {
	t *testing.T
	// Binary is the built parley, which is also on the commands' PATH.
	Binary string
	// Dir is where commands run. Home holds state/, cache/ and config/.
	Dir, Home string
	// Env holds further variables for every command.
	Env []string
}

// NewDesk builds parley, once for the package, and makes empty folders for it.
func NewDesk(t *testing.T) *Desk {
	t.Helper()
	binary, err := build()
	if err != nil {
		t.Fatal(err)
	}
	return &Desk{t: t, Binary: binary, Dir: t.TempDir(), Home: t.TempDir()}
}

// Command prepares a run of parley.
func (d *Desk) Command(args ...string) *exec.Cmd { return d.Program(d.Binary, args...) }

// Program prepares a run of any program, in the desk's folder and environment.
func (d *Desk) Program(name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(d.t.Context(), name, args...)
	cmd.Dir = d.Dir
	path := filepath.Dir(d.Binary) + string(os.PathListSeparator) + os.Getenv("PATH")
	cmd.Env = append(terminal.Environ(d.Home), "PATH="+path)
	cmd.Env = append(cmd.Env, d.Env...)
	return cmd
}

// Result is what a finished command left.
type Result struct {
	Status         int
	Stdout, Stderr string
}

// Run runs parley to its end with no terminal.
func (d *Desk) Run(args ...string) Result {
	d.t.Helper()
	var stdout, stderr bytes.Buffer
	cmd := d.Command(args...)
	cmd.Stdout = &stdout
	cmd.Stderr = &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		d.t.Fatal(err)
	}
	return Result{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

// Write puts a file in place as an agent would, by renaming.
func (d *Desk) Write(name, content string) {
	d.t.Helper()
	path := filepath.Join(d.Dir, filepath.FromSlash(name))
	err := errors.Join(
		os.MkdirAll(filepath.Dir(path), 0o755),
		os.WriteFile(path+".tmp", []byte(content), 0o644),
		os.Rename(path+".tmp", path),
	)
	if err != nil {
		d.t.Fatal(err)
	}
}

// Read returns a file's content.
func (d *Desk) Read(name string) string {
	d.t.Helper()
	data, err := os.ReadFile(filepath.Join(d.Dir, filepath.FromSlash(name)))
	if err != nil {
		d.t.Fatal(err)
	}
	return string(data)
}

// Pane is a program on a terminal. It is closed when the test ends.
type Pane struct {
	*terminal.Terminal
	t *testing.T
}

// Open runs parley on a terminal of 100 by 30.
func (d *Desk) Open(args ...string) *Pane {
	d.t.Helper()
	return d.OpenOn(terminal.Options{}, d.Command(args...))
}

// OpenOn runs a command on a terminal of the given kind.
func (d *Desk) OpenOn(opts terminal.Options, cmd *exec.Cmd) *Pane {
	d.t.Helper()
	if runtime.GOOS == "windows" {
		d.t.Skip("there are no pseudo-terminals here")
	}
	term, err := terminal.Start(cmd, opts)
	if err != nil {
		d.t.Fatal(err)
	}
	d.t.Cleanup(term.Close)
	return &Pane{term, d.t}
}

// See waits until the screen holds all of the texts.
func (p *Pane) See(texts ...string) {
	p.t.Helper()
	if err := p.Await(patience, terminal.Shows(texts...)); err != nil {
		p.t.Fatalf("waiting for %q: %v", texts, err)
	}
}

// SeeNo waits until the screen no longer holds a text.
func (p *Pane) SeeNo(text string) {
	p.t.Helper()
	if err := p.Await(patience, func(screen string) bool { return !strings.Contains(screen, text) }); err != nil {
		p.t.Fatalf("waiting for %q to go: %v", text, err)
	}
}

// Press types keys, then waits until the screen holds all of the texts.
func (p *Pane) Press(keys string, then ...string) {
	p.t.Helper()
	p.Type(keys)
	p.See(then...)
}

// Exit waits for the program to end, and returns its exit status.
func (p *Pane) Exit() int {
	p.t.Helper()
	status, err := p.Wait(patience)
	if err != nil {
		p.t.Fatal(err)
	}
	return status
}
