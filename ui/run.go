// Package ui is the Bubble Tea program. It holds snapshots and cursors, asks
// package model what is allowed, and never works out a state itself. The disk
// is touched only in commands.
package ui

import (
	"context"
	"errors"

	"parley/model"
	"parley/model/workspace"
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

// Run shows the workspace until the person quits or ctx ends.
func Run(ctx context.Context, ws *workspace.Workspace, opts Options) error {
	return errors.New("unbuilt")
}
