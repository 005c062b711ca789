// Package ui is the Bubble Tea program. It holds snapshots and cursors, asks
// package model what is allowed, and never works out a state itself. The disk
// is touched only in commands.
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

// Options say how the program is run.
type Options struct {
	// Dir is the folder as the person gave it.
	Dir string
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
	a := newApp(ctx, ws, opts, terminal.Terminal{Out: os.Stdout, Getenv: os.Getenv})
	defer a.interrupts.Watch(ctx, stop)()
	// The scan starts now, so that it is done by the time that the terminal is set up.
	a.watch(a.home())
	if width, height, err := term.GetSize(int(os.Stdout.Fd())); err == nil && width > 0 {
		a.width, a.height = width, height
	}
	// Frames are painted as they are made, so Bubble Tea's own timer may idle.
	options := []tea.ProgramOption{tea.WithFPS(1), tea.WithoutSignalHandler(), tea.WithContext(ctx), tea.WithAltScreen(), tea.WithReportFocus()}
	if a.user.Mouse {
		options = append(options, tea.WithMouseCellMotion())
	}
	if a.user.Notify.Title {
		defer a.term.KeepTitle()()
	}
	_, err := tea.NewProgram(a, options...).Run()
	if ctx.Err() != nil {
		err = nil
	}
	stop()
	a.closeScreens()
	err = errors.Join(err, a.jobs.finish())
	a.watching.Wait()
	// Only the place of the cursor can be unsaved by now, and that is worth no error.
	_ = a.memory.Flush()
	return err
}
