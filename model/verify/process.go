package verify

import (
	"context"
	"fmt"
	"time"

	"parley/model"
	"parley/model/git"
)

const (
	// grace is how long a process has to end once asked, and how long output is
	// awaited from what a finished command left running.
	grace = time.Second
	// timedOutStatus is the exit status that timeout(1) made customary.
	timedOutStatus = 124
	// notFoundStatus is a shell's exit status for a program that is not there.
	notFoundStatus = 127
)

// execute runs one command in a process group of its own, with no input and no
// terminal, and leaves none of that group running.
func (r *run) execute(ctx context.Context, command string) (model.Receipt, error) {
	limited := ctx
	if r.Timeout > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, r.Timeout)
		defer cancel()
	}
	out := &output{line: r.watcher.Line}
	cmd := shell(limited, command)
	cmd.Dir = r.dir
	cmd.Stdout = out
	cmd.Stderr = out
	cmd.WaitDelay = grace
	cmd.Env = append(git.Environ(), "NO_COLOR=1", "TERM=dumb", "PWD="+r.dir, "PARLEY_CHECKOUT="+r.ws.Project())
	stopped := false
	cmd.Cancel = func() error {
		stopped = true
		return askToEnd(cmd.Process)
	}
	began := time.Now()
	err := cmd.Run()
	took := time.Since(began)
	if cmd.Process != nil {
		endGroup(cmd.Process)
	}
	out.flush()
	switch {
	case ctx.Err() != nil:
		return model.Receipt{}, ctx.Err()
	case cmd.ProcessState == nil:
		return model.Receipt{}, fmt.Errorf("starting the shell: %w", err)
	}
	receipt := model.Receipt{
		Command: command, ExitStatus: exitStatus(cmd.ProcessState), Duration: took, Tail: tail(string(out.last)),
	}
	if stopped {
		receipt.ExitStatus = timedOutStatus
		receipt.TimedOut = true
	}
	return receipt, nil
}
