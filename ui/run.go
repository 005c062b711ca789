// Package ui is the Bubble Tea program. It holds snapshots and cursors, asks
// package model what is allowed, and never works out a state itself. The disk
// is touched only in commands. app.go lists its parts, and tabs.go its screens.
package ui

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"

	tea "github.com/charmbracelet/bubbletea"
	"golang.org/x/term"

	"parley/model"
	"parley/model/workspace"
	"parley/ui/terminal"
	"parley/ui/theme"
)

// framesPerSecond is the slowest that Bubble Tea's clock goes. Frames do not wait for it: see terminal.Output.
const framesPerSecond = 1

// Options say how the program is run.
type Options struct {
	// Dir is the folder as the person gave it.
	Dir string
	// Others are more workspaces for the same Board.
	Others []*workspace.Workspace
	// Theme overrides the person's setting.
	Theme string
	// Coach, if set, returns a line of guidance to keep on screen. The contract
	// is the selected one, or nil.
	Coach func(*model.Snapshot, *model.Contract) string
}

// Run shows the workspace until the person quits, a signal comes or ctx ends.
func Run(ctx context.Context, ws *workspace.Workspace, opts Options) error {
	if _, err := theme.Parse(opts.Theme); err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGHUP, syscall.SIGQUIT, syscall.SIGTERM)
	defer stop()
	output := &terminal.Output{File: os.Stdout}
	tty := terminal.Terminal{Out: os.Stdout, Getenv: os.Getenv, Screen: output}
	a := newApp(ctx, ws, opts, tty)
	// The scan starts now, so that it is done by the time that the terminal is set up.
	for _, source := range a.sources.all {
		a.sources.watch(source)
	}
	if width, height, err := term.GetSize(int(os.Stdout.Fd())); err == nil {
		a.display.resize(tea.WindowSizeMsg{Width: width, Height: height})
	}
	options := []tea.ProgramOption{
		tea.WithContext(ctx), tea.WithoutSignalHandler(), tea.WithAltScreen(), tea.WithReportFocus(),
		tea.WithFPS(framesPerSecond), tea.WithOutput(output),
	}
	if ws.User().Mouse {
		options = append(options, tea.WithMouseCellMotion())
	}
	if ws.User().Notify.Title {
		defer tty.KeepTitle()()
	}
	program := tea.NewProgram(a, options...)
	defer a.display.signals.Watch(ctx, stop, func() { program.Send(stopSignalled{}) })()

	_, err := program.Run()
	if ctx.Err() != nil {
		err = nil
	}
	stop()
	a.checks.Close()
	err = errors.Join(err, a.queue.drain())
	a.sources.watchers.Wait()
	a.bookmark.memory.SetNames(a.screens.board.Names())
	// Only the place of the cursor and the names can be unsaved by now, and they are worth no error.
	_ = a.bookmark.memory.Flush()
	return err
}
