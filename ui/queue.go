package ui

import (
	"errors"
	"fmt"
	"sync"

	tea "github.com/charmbracelet/bubbletea"

	"parley/contract/english"
	"parley/model"
	"parley/ui/decide"
	"parley/ui/dialog"
	"parley/ui/keys"
	"parley/ui/screen"
	"parley/ui/uistate"
)

// queue holds the jobs that are not yet on disk, the one under way first.
type queue struct {
	jobs    []queued
	running bool
	// done and failed count the jobs since the queue was last empty.
	done, failed int
}

type queued struct {
	decide.Job
	// outcome does the job the first time that it is called.
	outcome func() finished
}

type finished struct {
	done     string
	contract *model.Contract
	err      error
}

func (q *queue) busy() bool { return len(q.jobs) > 0 }

// finish does what is left once the program has ended, as after a signal.
func (q *queue) finish() error {
	var faults []error
	for _, job := range q.jobs {
		if err := job.outcome().err; err != nil {
			faults = append(faults, fmt.Errorf("a decision was not saved: %w", err))
		}
	}
	return errors.Join(faults...)
}

// Queue adds a job behind those that were asked for before it.
func (a *app) Queue(job decide.Job) {
	a.jobs.jobs = append(a.jobs.jobs, queued{job, sync.OnceValue(func() finished {
		done, c, err := job.Do()
		return finished{done, c, err}
	})})
}

func (a *app) startJob() {
	if q := &a.jobs; !q.running && q.busy() {
		outcome := q.jobs[0].outcome
		q.running = true
		a.run(func() tea.Msg { return outcome() })
	}
}

func (a *app) takeOutcome(msg finished) {
	q := &a.jobs
	job, was := q.jobs[0].Job, a.contract
	q.jobs, q.running = q.jobs[1:], false
	if msg.contract != nil {
		a.alert.dismiss(job.Workspace, &msg.contract.Summary)
	}
	if msg.contract != nil && a.ref.Key == job.Key && a.ref.Source.Workspace == job.Workspace {
		a.ticket++ // A load that began before the job would bring back the past.
		a.setContract(msg.contract)
	}
	if msg.err != nil {
		a.tellFailure(job, msg.err, was)
	} else {
		a.tellSuccess(job, msg.done)
	}
	if !q.busy() {
		if q.done, q.failed = 0, 0; a.quitting {
			a.run(tea.Quit)
		}
	}
}

func (a *app) tellSuccess(job decide.Job, done string) {
	for _, draft := range job.Drafts {
		if a.memory.Draft(draft.Name) == draft.Text {
			a.memory.Keep(uistate.Draft{Name: draft.Name})
		}
	}
	q := &a.jobs
	switch q.done++; {
	case q.failed > 0 || q.busy():
	case q.done > 1:
		a.say(fmt.Sprintf("%s (%d saved)", done, q.done))
	case a.contract != nil && a.contract.Amending && job.Key == a.ref.Key:
		a.say(fmt.Sprintf("Amended. %s approves; %s hands it to the evaluator", a.keymap.Key(keys.Approve), a.keymap.Key(keys.Resume)))
	default:
		a.say(done)
	}
}

func (a *app) tellFailure(job decide.Job, err error, was *model.Contract) {
	// The person must see this, even if they had asked to leave.
	a.jobs.failed, a.quitting = a.jobs.failed+1, false
	text := "Not saved: " + err.Error()
	if a.jobs.failed > 1 {
		text = english.Count(a.jobs.failed, "decision") + " not saved: " + err.Error()
	}
	for _, draft := range job.Drafts {
		if draft.Text != "" {
			text += ". Your text is kept, and returns with its prompt"
			break
		}
	}
	a.message = screen.Say{Text: text, Trouble: true}
	var refusal *model.RefusedError
	if errors.As(err, &refusal) && refusal.Cause == model.RefusedChanged && was != nil && was.Key == job.Key && was.Basis != a.contract.Basis {
		a.moved = a.now()
		title, body := decide.Change(a.theme, was, a.contract)
		a.Open(&dialog.Confirm{Title: title, Body: body})
	}
}
