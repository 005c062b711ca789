// Package decide leads the person from a key to a request: it shows what is
// being decided, gathers the text, and hands over a job. What it shows is
// prepared by package decision, and the disk is reached only in the background.
package decide

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"parley/contract/english"
	"parley/model"
	"parley/model/decision"
	"parley/model/workspace"
	"parley/ui/dialog"
	"parley/ui/format"
	"parley/ui/screen"
	"parley/ui/uistate"
)

// Host is what a flow needs of the root.
type Host interface {
	screen.Host
	// Await is Go, but keys typed meanwhile wait until then has run.
	Await(work func() (then func()))
	Queue(job Job)
	// Advance moves the cursor to the next criterion.
	Advance()
	// Edit hands a prompt's text to the person's editor.
	Edit(p *dialog.Prompt)
	// Current returns a contract as it now stands, or nil if it is not the selected one.
	Current(key model.Key) *model.Contract
	// Tasks loads the tasks of the selected contract's breakdown as they now
	// stand. Only the latest call is answered.
	Tasks(then func([]*model.Contract))
}

// Job is work on the disk that the person asked for. Jobs run one at a time, in order.
type Job struct {
	Workspace *workspace.Workspace
	// Key is the contract concerned, if there is one.
	Key model.Key
	// Do returns what was done, in a line, and the contract as it then stands, or nil.
	Do func() (done string, c *model.Contract, err error)
	// Drafts are forgotten once the job has succeeded.
	Drafts []uistate.Draft
}

// Flow is one decision in the making. It holds the contract as it was on screen
// when it began, and its request carries that Basis whatever happens later.
type Flow struct {
	Host   Host
	Memory *uistate.Memory
	Env    screen.Env
	Focus  screen.Focus

	drafts []uistate.Draft
}

// step is what follows once a decision is prepared, or has its note.
type step func(*decision.Prepared)

func (f *Flow) service() decision.Service {
	return decision.Service{Workspace: f.Env.Workspace, Snapshot: f.Env.Snapshot}
}

// prepare goes on with a prepared decision, or says why there is none.
func (f *Flow) prepare(req model.Request, then step) {
	work := func() func() {
		prepared, err := f.service().Prepare(context.Background(), f.Env.Contract, req)
		if err != nil {
			return func() { f.Host.Refuse(err.Error()) }
		}
		return func() { then(prepared) }
	}
	if decision.ReadsCode(f.Env.Contract, req) {
		f.Host.Await(work)
	} else {
		work()()
	}
}

func (f *Flow) submit(p *decision.Prepared) {
	f.queue(p.Contract.Key, func(ctx context.Context) (*model.Contract, error) { return p.Submit(ctx, p.Request.Note) })
}

// submitAtOnce makes a decision that asks the person nothing.
func (f *Flow) submitAtOnce(req model.Request) {
	c := f.Env.Contract
	f.queue(c.Key, func(ctx context.Context) (*model.Contract, error) { return f.service().Make(ctx, c, req) })
}

// longestReceipt keeps a long note, which the screen shows anyway, from being said again in full.
const longestReceipt = 110

func (f *Flow) queue(key model.Key, decide func(context.Context) (*model.Contract, error)) {
	do := func() (string, *model.Contract, error) {
		c, err := decide(context.Background())
		if err != nil {
			return "", c, err
		}
		for _, entry := range slices.Backward(c.History) {
			if d := entry.Event.Decision; d != nil {
				return "You " + english.Clip(d.Describe(), longestReceipt), c, nil
			}
		}
		return "Saved", c, nil
	}
	f.Host.Queue(Job{Workspace: f.Env.Workspace, Key: key, Drafts: f.drafts, Do: do})
}

// ask opens a prompt whose text is kept as a draft until its decision is on disk.
func (f *Flow) ask(p *dialog.Prompt, topic string, thread model.Thread) {
	c, submit := f.Env.Contract, p.Submit
	draft := uistate.Draft{Name: fmt.Sprint(c.Key, " ", topic, " ", thread), About: p.Title + " in " + f.name()}
	p.Draft = f.Memory.Draft(draft.Name)
	p.Edit = f.Host.Edit
	p.Changed = func(text string) {
		draft.Text = text
		if text == p.Start {
			draft.Text = ""
		}
		f.Memory.Keep(draft)
	}
	p.Submit = func(text string) {
		draft.Text = f.Memory.Draft(draft.Name)
		f.drafts = append(f.drafts, draft)
		submit(text)
	}
	p.Warning = func() string {
		now := f.Host.Current(c.Key)
		if now == nil || now.Basis.Terms == c.Basis.Terms && now.Basis.Work == c.Basis.Work {
			return ""
		}
		return "The files changed while you typed, so this will be refused. " +
			"Your text is kept: press esc, look, and open it again."
	}
	f.Host.Open(p)
}

// unsent returns what the person has typed about a contract and not sent.
func (f *Flow) unsent(c *model.Contract) []uistate.Draft {
	return slices.DeleteFunc(f.Memory.Drafts(), func(draft uistate.Draft) bool {
		return !strings.HasPrefix(draft.Name, string(c.Key)+" ")
	})
}

// note asks for a decision's note, which may be empty unless the rules want a reason.
func (f *Flow) note(title string, about func(int) []string, then step) step {
	return f.noteIn(&dialog.Prompt{Title: title, About: about}, then)
}

// noteIn is note, in a prompt that the caller has begun.
func (f *Flow) noteIn(p *dialog.Prompt, then step) step {
	return func(prepared *decision.Prepared) {
		p.Placeholder = "A note, if you like"
		if prepared.Against != "" {
			p.Placeholder = format.Sentence(prepared.Against)
		}
		p.Check = func(text string) string {
			if text == "" && prepared.Against != "" {
				return "This takes a reason."
			}
			return ""
		}
		req := &prepared.Request
		p.Submit = func(text string) {
			req.Note = text
			then(prepared)
		}
		f.ask(p, fmt.Sprint(req.Kind, req.Op, req.Mark), req.Thread)
	}
}

// reason is note, but only if the rules want one.
func (f *Flow) reason(title string, about func(int) []string, then step) step {
	return func(p *decision.Prepared) {
		if p.Against == "" {
			then(p)
		} else {
			f.note(title, about, then)(p)
		}
	}
}

// confirm shows what is being decided. It is made on y, or on c with a note.
func (f *Flow) confirm(p *decision.Prepared, title, verb string, body dialog.Body, then step) *dialog.Confirm {
	d := &dialog.Confirm{Title: title, Body: body, Answers: []dialog.Answer{
		{Key: "y", Verb: verb, Then: func() { f.reason("Why "+verb+"?", nil, then)(p) }},
		{Key: "c", Verb: "with a note", Then: func() { f.note(title, nil, then)(p) }},
	}}
	f.Host.Open(d)
	return d
}

// criterion draws the criterion under the cursor, to stand above a prompt.
func (f *Flow) criterion(width int) []string {
	t, c := f.Env.Theme, f.Focus.Criterion
	return format.Labelled(t, "", c, format.Inline(t, "", c.Text), format.IDWidth(0, c), width)
}

func (f *Flow) cite() string { return format.Cite(f.Env.Theme, f.Focus.Criterion) }

func (f *Flow) name() string { return format.Name(&f.Env.Contract.Summary) }
