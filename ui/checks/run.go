package checks

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"parley/model"
	"parley/model/check"
	"parley/model/verify"
)

const (
	// keptLines is how much of a running command's output is kept.
	keptLines = 60
	// redrawEvery is how often a run is drawn, however fast it prints.
	redrawEvery = 100 * time.Millisecond
)

// Run is a plan under way.
type Run struct {
	Key  model.Key
	Plan *verify.Plan
	// Progress is as it was last read from the run's goroutine.
	Progress

	cancel context.CancelFunc
	done   chan struct{}
}

// Progress is how far a run has come.
type Progress struct {
	// Step is the index of the running command, and Lines its latest output.
	Step    int
	Lines   []string
	Elapsed time.Duration
	Results []check.Result

	began time.Time
	ended bool
	err   error
}

// recorder takes a run's events on its goroutine.
type recorder struct {
	mu       sync.Mutex
	progress Progress
}

func (r *recorder) update(change func(*Progress)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	change(&r.progress)
}

func (r *recorder) Started(index int) {
	r.update(func(p *Progress) { *p = Progress{Step: index, Results: p.Results, began: time.Now()} })
}

func (r *recorder) Line(text string) {
	r.update(func(p *Progress) { p.Lines = append(p.Lines[max(len(p.Lines)+1-keptLines, 0):], text) })
}

func (r *recorder) Finished(result check.Result) {
	r.update(func(p *Progress) { p.Results = append(p.Results, result) })
}

func (r *recorder) end(err error) {
	r.update(func(p *Progress) {
		p.ended = true
		p.err = err
	})
}

func (r *recorder) read() Progress {
	r.mu.Lock()
	defer r.mu.Unlock()
	now := r.progress
	now.Lines = slices.Clone(now.Lines)
	now.Results = slices.Clone(now.Results)
	now.Elapsed = time.Since(now.began)
	return now
}

// start runs a plan. If the person has just consented, that is recorded first.
func (s *Service) start(key model.Key, plan *verify.Plan, consented bool) {
	ctx, cancel := context.WithCancel(context.Background())
	run := &Run{Key: key, Plan: plan, cancel: cancel, done: make(chan struct{})}
	events := &recorder{progress: Progress{began: time.Now()}}
	s.run = run
	s.revision++
	// This is a plain goroutine, since Close must be able to count on its having begun.
	go func() {
		defer close(run.done)
		defer cancel()
		var err error
		if consented {
			err = plan.Agree()
		}
		if err == nil {
			_, err = plan.Run(ctx, events)
		}
		events.end(err)
	}()
	s.poll(run, events)
}

// poll reads a run's progress until it ends.
func (s *Service) poll(run *Run, events *recorder) {
	s.host.Go(func() func() {
		select {
		case <-run.done:
		case <-time.After(redrawEvery):
		}
		now := events.read()
		return func() {
			if now.Step != run.Step || now.ended {
				s.revision++
			}
			run.Progress = now
			if now.ended {
				s.finish(run)
			} else {
				s.poll(run, events)
			}
		}
	})
}

func (s *Service) finish(run *Run) {
	s.run = nil
	switch summary := "Checks: " + verify.Summary(run.Results) + "."; {
	case errors.Is(run.err, context.Canceled):
		s.host.Say(fmt.Sprintf("Stopped after %d of %d.", len(run.Results), len(run.Plan.Steps)))
	case run.err != nil:
		s.host.Refuse("The checks could not be run: " + run.err.Error())
	case verify.Holds(run.Results):
		s.host.Say(summary)
	default:
		s.host.Refuse(summary)
	}
}

// Running returns the run under way, or nil.
func (s *Service) Running() *Run { return s.run }

// Runs reports whether this very command is running for a contract.
func (s *Service) Runs(key model.Key, command string) bool {
	return s.run != nil && s.run.Key == key && s.run.Command() == command
}

// Command is the command that is running.
func (r *Run) Command() string { return r.Plan.Steps[r.Step].Text }

// Position counts the commands, such as "2/5".
func (r *Run) Position() string { return fmt.Sprintf("%d/%d", r.Step+1, len(r.Plan.Steps)) }

// Cancel stops the run under way, if there is one.
func (s *Service) Cancel() {
	if s.run != nil {
		s.run.cancel()
	}
}

// Close cancels and waits, so that no process or worktree outlives the program.
func (s *Service) Close() {
	if s.run != nil {
		s.run.cancel()
		<-s.run.done
	}
}
