package terminal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"

	"parley/model/sanitize"
)

// patience is how long a program that runs beside the TUI may take.
const patience = 30 * time.Second

// run runs a program with some input and more environment. An error has the first line that it printed.
func run(input string, env []string, name string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Stdin = strings.NewReader(input)
	cmd.Env = append(os.Environ(), env...)
	cmd.WaitDelay = time.Second // A child that it leaves running may keep the pipe open.
	out, err := cmd.CombinedOutput()
	first, _, _ := strings.Cut(strings.TrimSpace(string(out)), "\n")
	if err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		return "", errors.New(cmp.Or(first, err.Error()))
	}
	return first, nil
}

// RunNotifier runs a line of shell, with a message on stdin and each fact as PARLEY_NOTIFY_NAME.
func RunNotifier(command, message string, facts map[string]string) error {
	var env []string
	for name, value := range facts {
		env = append(env, "PARLEY_NOTIFY_"+name+"="+sanitize.Line(value))
	}
	shell, flag := "sh", "-c"
	if runtime.GOOS == "windows" {
		// Cmd would read a variable's value as part of the command.
		shell = "powershell"
		flag = "-Command"
	}
	_, err := run(sanitize.Line(message)+"\n", env, shell, flag, command)
	return err
}

// ShowImage hands a picture, by its absolute path, to the system's viewer.
func (t Terminal) ShowImage(abs string) error {
	opener := "xdg-open"
	switch {
	case runtime.GOOS == "darwin":
		opener = "open"
	case runtime.GOOS == "windows":
		opener = "explorer"
	case t.Getenv("DISPLAY") == "" && t.Getenv("WAYLAND_DISPLAY") == "":
		return fmt.Errorf("with no desktop here, the picture cannot be shown: %s", abs)
	}
	cmd := exec.Command(opener, abs)
	if err := cmd.Start(); err != nil {
		return fmt.Errorf("%s could not be shown: %w", abs, err)
	}
	go func() { _ = cmd.Wait() }() // A viewer may stay open for as long as the person likes.
	return nil
}

// copyInTmux gives text to tmux itself, which by default ignores a pane's own request to copy.
func copyInTmux(text string) error {
	if _, err := run(text, nil, "tmux", "load-buffer", "-w", "-"); err != nil {
		return fmt.Errorf("tmux would not take it (%w); before 3.2 it needs `set -g set-clipboard on`", err)
	}
	if setting, _ := run("", nil, "tmux", "show", "-gv", "set-clipboard"); setting == "off" {
		return errors.New("it is only in tmux's own buffer, since set-clipboard is off")
	}
	return nil
}
