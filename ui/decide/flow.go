// Package decide leads the person from a key to a request: it shows what is
// being decided, gathers the text, and hands over a job. The rules are package
// model's, and nothing here touches the disk outside a job.
package decide

import (
	"context"
	"fmt"

	"parley/contract/lint"
	"parley/model"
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
	// Findings and Tree are what is known of the delivered work.
	Findings []lint.Finding
	Tree     string

	drafts []uistate.Draft
}

func (f *Flow) request(kind model.DecisionKind) model.Request {
	return model.Request{Kind: kind, Saw: f.Env.Contract.Basis}
}

func (f *Flow) submit(req model.Request) { f.submitFor(f.Env.Contract, req) }

func (f *Flow) submitFor(about *model.Contract, req model.Request) {
	ws := f.Env.Workspace
	f.Host.Queue(Job{Workspace: ws, Key: about.Key, Drafts: f.drafts, Do: func() (string, *model.Contract, error) {
		if req.Kind == model.DecideMark {
			// Nothing watches the code, so a mark notes it as it is now. Where git
			// fails, the last tree known errs toward calling the mark stale.
			if tree, err := ws.Tree(context.Background()); err == nil {
				req.Code.Tree = tree
			}
		}
		c, err := ws.Decide(about.Key, req)
		if err != nil || c == nil {
			return "", c, err
		}
		for i := len(c.History) - 1; i >= 0; i-- {
			if d := c.History[i].Event.Decision; d != nil {
				return "You " + d.Describe(), c, nil
			}
		}
		return "Saved", c, nil
	}})
}

// ask opens a prompt whose text is kept as a draft until its decision is on disk.
func (f *Flow) ask(p *dialog.Prompt, topic string, thread model.Thread) {
	c, submit := f.Env.Contract, p.Submit
	draft := uistate.Draft{Name: fmt.Sprint(c.Key, " ", topic, " ", thread), About: p.Title + " in " + format.Name(&c.Summary)}
	p.Draft, p.Edit = f.Memory.Draft(draft.Name), f.Host.Edit
	p.Changed = func(text string) {
		if draft.Text = text; text == p.Start {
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
		if now := f.Host.Current(c.Key); now != nil && (now.Basis.Terms != c.Basis.Terms || now.Basis.Work != c.Basis.Work) {
			return "The files changed while you typed, so this will be refused. Your text is kept: press esc, look, and open it again."
		}
		return ""
	}
	f.Host.Open(p)
}

// note asks for a request's note, which may be empty unless the rules want a reason.
func (f *Flow) note(req model.Request, title string, about func(int) []string, then func(model.Request)) {
	against := f.Env.Contract.NeedsReason(req)
	p := &dialog.Prompt{Title: title, About: about, Placeholder: "A note, if you like"}
	if against != "" {
		p.Placeholder = format.Sentence(against)
	}
	p.Check = func(text string) string {
		if text == "" && against != "" {
			return "This takes a reason."
		}
		return ""
	}
	p.Submit = func(text string) {
		req.Note = text
		then(req)
	}
	f.ask(p, fmt.Sprint(req.Kind, req.Op, req.Mark), req.Thread)
}

// reason is note, but only if the rules want one.
func (f *Flow) reason(req model.Request, title string, about func(int) []string, then func(model.Request)) {
	if f.Env.Contract.NeedsReason(req) == "" {
		then(req)
		return
	}
	f.note(req, title, about, then)
}

// confirm shows what a request decides. It is made on y, or on c with a note.
func (f *Flow) confirm(req model.Request, title, verb string, body dialog.Body, then func(model.Request)) *dialog.Confirm {
	d := &dialog.Confirm{Title: title, Body: body, Answers: []dialog.Answer{
		{Key: "y", Verb: verb, Then: func() { f.reason(req, "Why "+verb+"?", nil, then) }},
		{Key: "c", Verb: "with a note", Then: func() { f.note(req, title, nil, then) }},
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
