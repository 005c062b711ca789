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
)

// execute runs one command in a process group of its own, with no input and no
// terminal, and leaves none of that group running.
func execute(ctx context.Context, command, dir string, limit time.Duration, line func(string)) (model.Receipt, error) {
	limited := ctx
	if limit > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, limit)
		defer cancel()
	}
	out := &output{line: line}
	cmd := shell(limited, command)
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = dir, out, out, grace
	cmd.Env = append(git.Environ(), "NO_COLOR=1", "TERM=dumb", "PWD="+dir)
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
	receipt := model.Receipt{Command: command, ExitStatus: exitStatus(cmd.ProcessState), Duration: took, Tail: tail(string(out.last))}
	if stopped {
		receipt.ExitStatus, receipt.TimedOut = timedOutStatus, true
	}
	return receipt, nil
}
