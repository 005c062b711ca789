package ui

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	tea "github.com/charmbracelet/bubbletea"

	"parley/model"
	"parley/ui/decide"
)

// queue runs the jobs that write, one at a time and in order.
type queue struct {
	loop *loop
	// jobs are not yet on disk. The first is under way.
	jobs []queuedJob
	// saved and failed count the jobs since the queue was last empty.
	saved, failed int
	quitting      bool
}

type queuedJob struct {
	key model.Key
	// run does the job the first time that it is called.
	run func() jobFinished
}

type jobFinished struct {
	job      decide.Job
	done     string
	contract *model.Contract
	err      error
}

func (q *queue) busy() bool { return len(q.jobs) > 0 }

func (q *queue) holds(key model.Key) bool {
	return slices.ContainsFunc(q.jobs, func(job queuedJob) bool { return job.key == key })
}

func (q *queue) add(job decide.Job) {
	q.jobs = append(q.jobs, queuedJob{job.Key, sync.OnceValue(func() jobFinished {
		done, c, err := job.Do()
		return jobFinished{job, done, c, err}
	})})
	if len(q.jobs) == 1 {
		q.saved = 0
		q.failed = 0
		q.startFirst()
	}
}

func (q *queue) startFirst() {
	run := q.jobs[0].run
	q.loop.run(func() tea.Msg { return run() })
}

// advance counts the job that has ended, and goes on to the next.
func (q *queue) advance(err error) {
	q.jobs = q.jobs[1:]
	if err == nil {
		q.saved++
	} else {
		q.failed++
		q.quitting = false // The person must see the failure, even if they had asked to leave.
	}
	switch {
	case q.busy():
		q.startFirst()
	case q.quitting:
		q.loop.run(tea.Quit)
	}
}

// quit ends the program once every job is on disk. Asked again, it gives the
// terminal back first, and leaves the jobs to drain.
func (q *queue) quit() {
	if q.quitting || !q.busy() {
		q.loop.run(tea.Quit)
	}
	q.quitting = true
}

// drain does the jobs that are left once the program has ended, as after a signal.
func (q *queue) drain() error {
	var faults []error
	for _, job := range q.jobs {
		if err := job.run().err; err != nil {
			faults = append(faults, fmt.Errorf("a decision was not saved: %w", err))
		}
	}
	return errors.Join(faults...)
}
