package ui

import (
	"errors"
	"fmt"
	"slices"

	"parley/contract/english"
	"parley/model"
	"parley/ui/decide"
	"parley/ui/dialog"
	"parley/ui/format"
	"parley/ui/keys"
	"parley/ui/uistate"
)

// decider starts the flows of package decide, is their Host, and reports how their jobs ended.
type decider struct {
	*host
	memory    *uistate.Memory
	screens   *screens
	selection *selection
	queue     *queue

	// preparing is set while a dialog is being loaded for the keys that follow.
	preparing bool
	// typedAhead is set while a key is handled that was pressed before its contract was in view.
	typedAhead bool
	// expectsText is set if the person is about to type into the last decision's prompt.
	expectsText bool
	// tasksSequence counts the loads of a breakdown's tasks.
	tasksSequence int
}

// disabledReason says why a decision cannot be made now, or is empty.
func (d *decider) disabledReason(what decision) string {
	source, c := d.selection.source(), d.screens.contract()
	switch {
	case source.Workspace.ReadOnly():
		return "this is read-only: nothing can be decided or written"
	case source.Snapshot == nil:
		return "the folder is still being read"
	case what.on != onWorkspace && c == nil:
		return noContract
	}
	if what.disabled != nil {
		if why := what.disabled(); why != "" {
			return why
		}
	}
	undoesQueued := what.kind == model.DecideUndo && d.queue.busy()
	if what.kind == "" || undoesQueued {
		return ""
	}
	if err := c.Allowed(what.kind); err != nil {
		return err.Error()
	}
	switch focus := d.screens.focus(); {
	case what.on != onCriterion:
		return ""
	case focus.Thread == 0:
		return noCriterion
	default:
		return focus.Past
	}
}

// begin starts a decision, or says why it cannot be made.
func (d *decider) begin(what decision) {
	d.expectsText = what.prompts
	if why := d.disabledReason(what); why != "" {
		d.Refuse(why)
		return
	}
	what.begin(&decide.Flow{Host: d, Memory: d.memory, Env: d.screens.env(), Focus: d.screens.focus()})
}

// Refuse says why a decision was not made. In place of a prompt it opens a
// dialog, so that the text meant for the prompt does not run as keys.
func (d *decider) Refuse(why string) {
	if d.expectsText {
		d.Open(&dialog.Refusal{Why: format.Sentence(why)})
	} else {
		d.host.Refuse(why)
	}
}

// Await implements decide.Host.
func (d *decider) Await(work func() (then func())) {
	d.preparing = true
	d.Go(func() func() {
		then := work()
		return func() {
			d.preparing = false
			then()
		}
	})
}

// Queue implements decide.Host.
func (d *decider) Queue(job decide.Job) { d.queue.add(job) }

// Edit implements decide.Host.
func (d *decider) Edit(p *dialog.Prompt) { d.dialogs.edit(p) }

// Advance implements decide.Host.
func (d *decider) Advance() {
	if criteria := d.screens.criteria(); criteria != nil {
		criteria.Advance()
	}
}

// Current implements decide.Host.
func (d *decider) Current(key model.Key) *model.Contract {
	if d.selection.ref.Key != key {
		return nil
	}
	return d.selection.contract
}

// Tasks implements decide.Host.
func (d *decider) Tasks(then func([]*model.Contract)) {
	d.tasksSequence++
	sequence := d.tasksSequence
	d.Go(d.loadTasks(func(tasks []*model.Contract) {
		if sequence == d.tasksSequence {
			then(tasks)
		}
	}))
}

// loadTasks returns the work of loading every task of the selected one's breakdown.
func (d *decider) loadTasks(then func([]*model.Contract)) (work func() func()) {
	ws, breakdown := d.selection.source().Workspace, d.breakdown()
	return func() func() {
		var tasks []*model.Contract
		for i := 0; breakdown != nil && i < len(breakdown.Tasks); i++ {
			task, err := ws.Contract(breakdown.Tasks[i].Key)
			if err != nil {
				return func() { d.Refuse(err.Error()) }
			}
			tasks = append(tasks, task)
		}
		return func() { then(tasks) }
	}
}

// finish shows the contract as a job left it, and says how the job ended.
func (d *decider) finish(msg jobFinished) {
	d.queue.advance(msg.err)
	was := d.Current(msg.job.Key)
	selected := d.selection.ref.Key == msg.job.Key && d.selection.source().Workspace == msg.job.Workspace
	if selected && msg.contract != nil {
		d.selection.replace(msg.contract)
	}
	if msg.err == nil {
		d.reportSuccess(msg)
		return
	}
	d.reportFailure(msg)
	if was != nil && filesChanged(msg.err) && was.Basis != d.selection.contract.Basis {
		d.selection.changedAt = d.loop.now()
		title, body := decide.Change(d.screens.display.theme, was, d.selection.contract)
		d.Open(&dialog.Confirm{Title: title, Body: body, Unasked: true})
	}
}

func filesChanged(err error) bool {
	var refusal *model.RefusedError
	return errors.As(err, &refusal) && refusal.Cause == model.RefusedChanged
}

func (d *decider) reportSuccess(msg jobFinished) {
	for _, draft := range msg.job.Drafts {
		if d.memory.Draft(draft.Name) == draft.Text {
			d.memory.Keep(uistate.Draft{Name: draft.Name})
		}
	}
	switch c := d.Current(msg.job.Key); {
	case d.queue.failed > 0 || d.queue.busy():
	case d.queue.saved > 1:
		d.Say(fmt.Sprintf("%s (%d saved)", msg.done, d.queue.saved))
	case c != nil && c.Amending:
		approve, resume := d.screens.keymap.Key(keys.Approve), d.screens.keymap.Key(keys.Resume)
		d.Say(fmt.Sprintf("Amended. %s approves; %s hands it to the evaluator", approve, resume))
	default:
		d.Say(msg.done)
	}
}

func (d *decider) reportFailure(msg jobFinished) {
	text := "Not saved: " + msg.err.Error()
	if d.queue.failed > 1 {
		text = english.Count(d.queue.failed, "decision") + " not saved: " + msg.err.Error()
	}
	if slices.ContainsFunc(msg.job.Drafts, func(draft uistate.Draft) bool { return draft.Text != "" }) {
		text += ". Your text is kept, and returns with its prompt"
	}
	d.host.Refuse(text)
}
