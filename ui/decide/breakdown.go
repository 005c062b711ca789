package decide

import (
	"cmp"
	"context"

	"parley/contract/english"
	"parley/contract/lint"
	"parley/model"
	"parley/model/decision"
	"parley/model/sanitize"
	"parley/ui/cells"
	"parley/ui/dialog"
	"parley/ui/format"
)

// ApproveBreakdown shows every task that can be approved. One y approves each
// on its own Basis, so a task that changes meanwhile is refused alone.
func (f *Flow) ApproveBreakdown(tasks []*model.Contract) {
	f.Host.Await(func() func() {
		open, err := f.service().PrepareApprovals(context.Background(), tasks)
		if err != nil {
			return func() { f.Host.Refuse(err.Error()) }
		}
		return func() { f.confirmBreakdown(tasks, open) }
	})
}

func (f *Flow) confirmBreakdown(tasks []*model.Contract, open []*decision.Prepared) {
	against := decision.AgainstAny(open)
	approve := func(note string) {
		for _, p := range open {
			p.Request.Note = note
			f.submit(p)
		}
	}
	title := "Approve " + english.Count(len(open), "task") + " of " + sanitize.Line(open[0].Contract.Proposal)
	d := &dialog.Confirm{
		Title: title,
		Body:  func(width int) []cells.Block { return f.breakdown(open, against, width) },
		Answers: []dialog.Answer{{Key: "y", Verb: "approve all", Then: func() {
			if against == "" {
				approve("")
				return
			}
			why := &dialog.Prompt{Title: "Why approve?", Placeholder: format.Sentence(against), Submit: approve}
			f.ask(why, "breakdown", 0)
		}}},
	}
	f.watchTasks(d, tasks)
	f.Host.Open(d)
}

// watchTasks is watchContract for a breakdown: y is refused once any task changes, comes or goes.
func (f *Flow) watchTasks(d *dialog.Confirm, was []*model.Contract) {
	shown := was
	tell := func(now []*model.Contract) {
		if len(movedTasks(shown, now)) == 0 {
			return
		}
		shown = now
		again := dialog.Answer{Key: "enter", Verb: "start again", Then: func() {
			afresh := *f
			afresh.Env.Contract = cmp.Or(f.Host.Current(f.Env.Contract.Key), f.Env.Contract)
			afresh.ApproveBreakdown(now)
		}}
		body := func(width int) []cells.Block { return f.taskChanges(movedTasks(was, now), width) }
		d.Replace("The tasks changed", body, again)
	}
	d.Watch = func() { f.Host.Tasks(tell) }
}

// movedTask is a task as it was shown and as it is. One that came or went has only one of them.
type movedTask struct{ was, now *model.Contract }

func movedTasks(was, now []*model.Contract) []movedTask {
	left := map[model.Key]*model.Contract{}
	for _, c := range was {
		left[c.Key] = c
	}
	var moved []movedTask
	for _, c := range now {
		if before := left[c.Key]; before == nil || before.Basis != c.Basis {
			moved = append(moved, movedTask{before, c})
		}
		delete(left, c.Key)
	}
	for _, c := range was {
		if left[c.Key] != nil {
			moved = append(moved, movedTask{was: c})
		}
	}
	return moved
}

func (f *Flow) taskChanges(moved []movedTask, width int) []cells.Block {
	p := &page{t: f.Env.Theme, width: width}
	p.say(p.t.Warn.Paint(undecided))
	for _, task := range moved {
		switch {
		case task.now == nil:
			p.task(task.was)
			p.say("This task has left the breakdown.")
		case task.was == nil:
			p.task(task.now)
			p.list("A new task", p.terms(task.now))
		default:
			p.task(task.now)
			p.whatChanged(task.was, task.now)
		}
	}
	return p.blocks
}

// task opens the part of a summary that is about one task.
func (p *page) task(c *model.Contract) {
	name := format.Name(&c.Summary) + " "
	rule := cells.Repeat(p.t.Sign.Filled, p.width-cells.Width(name))
	p.blocks = append(p.blocks, cells.Drawn("", p.t.Key.Paint(name+rule)))
}

func (f *Flow) breakdown(tasks []*decision.Prepared, against string, width int) []cells.Block {
	t := f.Env.Theme
	p := &page{t: t, width: width}
	p.against(against)
	file := tasks[0].Contract.Latest().Proposal.Document
	if gate := lint.Checklist(file, f.Env.Workspace.Config().Lint); gate != nil {
		p.list(format.GateScore(gate), []cells.Block{cells.Drawn(format.Checklist(t, gate, width)...)})
	}
	for _, task := range tasks {
		p.task(task.Contract)
		p.blocks = append(p.blocks, f.approval(task, "", width)...)
	}
	return p.blocks
}
