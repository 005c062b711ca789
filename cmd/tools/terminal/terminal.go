// Package terminal runs a program on a pseudo-terminal and emulates its
// screen, for tests, benchmarks and recordings. The product does not import it.
package terminal

import (
	"bytes"
	"fmt"
	"image/color"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

// Options describe the terminal. The zero value is a dark one of 100 by 30
// that answers queries.
type Options struct {
	Width, Height int
	Light         bool
	// Silent answers no query, like the terminals that agents run commands on.
	Silent bool
}

// Terminal is a running program and its screen.
type Terminal struct {
	Cmd *exec.Cmd
	pty *os.File

	mu       sync.Mutex
	emulator *vt.Emulator
	output   bytes.Buffer
	// drawn is closed, and replaced, whenever output arrives.
	drawn chan struct{}
	// done is closed once the program has ended and its output is read.
	done chan struct{}
}

// Start runs cmd with a new pseudo-terminal as its controlling terminal.
func Start(cmd *exec.Cmd, opts Options) (*Terminal, error) {
	if opts.Width == 0 {
		opts.Width = 100
		opts.Height = 30
	}
	t := &Terminal{
		Cmd:      cmd,
		emulator: vt.NewEmulator(opts.Width, opts.Height),
		drawn:    make(chan struct{}),
		done:     make(chan struct{}),
	}
	t.emulator.SetDefaultBackgroundColor(color.Black)
	if opts.Light {
		t.emulator.SetDefaultBackgroundColor(color.White)
		t.emulator.SetDefaultForegroundColor(color.Black)
	}
	var err error
	if t.pty, err = pty.StartWithSize(cmd, size(opts.Width, opts.Height)); err != nil {
		return nil, fmt.Errorf("start %s on a pseudo-terminal: %w", cmd.Path, err)
	}
	go t.answer(opts.Silent)
	go t.draw()
	return t, nil
}

func size(width, height int) *pty.Winsize {
	return &pty.Winsize{Cols: uint16(width), Rows: uint16(height)}
}

// answer passes the emulator's replies on. They are read even when silent,
// since the emulator blocks until they are.
func (t *Terminal) answer(silent bool) {
	reply := make([]byte, 256)
	for {
		n, err := t.emulator.Read(reply)
		if err != nil {
			return
		}
		if !silent {
			t.Type(string(reply[:n]))
		}
	}
}

func (t *Terminal) draw() {
	chunk := make([]byte, 64<<10)
	for {
		n, err := t.pty.Read(chunk)
		t.mu.Lock()
		t.output.Write(chunk[:n])
		_, _ = t.emulator.Write(chunk[:n]) // It fails only once closed.
		close(t.drawn)
		t.drawn = make(chan struct{})
		t.mu.Unlock()
		if err != nil {
			break
		}
	}
	_ = t.Cmd.Wait() // The status is in Cmd.ProcessState.
	if replies, ok := t.emulator.InputPipe().(io.Closer); ok {
		_ = replies.Close()
	}
	close(t.done)
}

// Type sends keys as their bytes, such as "j", "\r" or "\x1b". Keys for a
// program that has ended are lost, as on a real terminal.
func (t *Terminal) Type(keys string) { _, _ = t.pty.WriteString(keys) }

// Paste sends text as a bracketed paste.
func (t *Terminal) Paste(text string) { t.Type("\x1b[200~" + text + "\x1b[201~") }

// Resize changes the terminal's size.
func (t *Terminal) Resize(width, height int) error {
	t.Inspect(func(e *vt.Emulator) { e.Resize(width, height) })
	return pty.Setsize(t.pty, size(width, height))
}

// Inspect calls look with the emulator, which must not be kept.
func (t *Terminal) Inspect(look func(*vt.Emulator)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	look(t.emulator)
}

// Screen returns the text on the screen.
func (t *Terminal) Screen() (screen string) {
	t.Inspect(func(e *vt.Emulator) { screen = e.String() })
	return screen
}

// Output returns every byte that the program has written.
func (t *Terminal) Output() (output string) {
	t.Inspect(func(*vt.Emulator) { output = t.output.String() })
	return output
}

// Await waits until the screen passes a test. It gives up when the program
// ends, or after the limit.
func (t *Terminal) Await(limit time.Duration, test func(screen string) bool) error {
	deadline := time.After(limit)
	for {
		var drawn chan struct{}
		t.Inspect(func(*vt.Emulator) { drawn = t.drawn })
		if test(t.Screen()) {
			return nil
		}
		select {
		case <-drawn:
		case <-t.done:
			if test(t.Screen()) {
				return nil
			}
			return fmt.Errorf("the program ended (%v), showing:\n%s", t.Cmd.ProcessState, t.Screen())
		case <-deadline:
			return fmt.Errorf("after %v the screen shows:\n%s", limit, t.Screen())
		}
	}
}

// Shows is a test for Await: the screen holds all of the texts.
func Shows(texts ...string) func(string) bool {
	return func(screen string) bool {
		for _, text := range texts {
			if !strings.Contains(screen, text) {
				return false
			}
		}
		return true
	}
}

// Wait waits for the program to end, and returns its exit status.
func (t *Terminal) Wait(limit time.Duration) (int, error) {
	select {
	case <-t.done:
		return t.Cmd.ProcessState.ExitCode(), nil
	case <-time.After(limit):
		return 0, fmt.Errorf("still running after %v, showing:\n%s", limit, t.Screen())
	}
}

// Close kills the program if it still runs, and frees the terminal. That hangs up on the
// program's children, and Close waits for them too, since they may save files as they end.
func (t *Terminal) Close() {
	_ = t.Cmd.Process.Kill()        // It may have ended already.
	_, _ = t.Wait(10 * time.Second) // A child that ignores the hang-up is left to itself.
	_ = t.pty.Close()
	<-t.done
}

// Environ is the caller's environment for a colour terminal, with Parley's own
// folders under home and without the variables that would steer Parley.
func Environ(home string) []string {
	var env []string
	for _, entry := range os.Environ() {
		name, _, _ := strings.Cut(entry, "=")
		switch name {
		case "CI", "NO_COLOR", "TMUX", "STY", "COLORFGBG", "TERM_PROGRAM", "EDITOR", "VISUAL":
		default:
			if !strings.HasPrefix(name, "PARLEY_") && !strings.HasPrefix(name, "GIT_") {
				env = append(env, entry)
			}
		}
	}
	return append(env, "TERM=xterm-256color", "COLORTERM=truecolor", "LANG=C.UTF-8",
		"XDG_STATE_HOME="+home+"/state", "XDG_CACHE_HOME="+home+"/cache", "XDG_CONFIG_HOME="+home+"/config")
}
