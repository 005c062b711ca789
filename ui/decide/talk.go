package decide

import (
	"parley/model"
	"parley/model/decision"
	"parley/model/sanitize"
	"parley/ui/dialog"
	"parley/ui/format"
)

// Comment remarks on the criterion under the cursor, or else on the whole. Where an
// agent has asked something, that is the answer.
func (f *Flow) Comment() {
	verb := "Comment on "
	if format.AsksPerson(f.Env.Contract.TalkOn(f.Focus.Thread)) {
		verb = "Answer on "
	}
	f.speak(model.Request{Kind: model.DecideComment, Thread: f.Focus.Thread}, verb)
}

// CommentOnWhole remarks on the contract.
func (f *Flow) CommentOnWhole() {
	f.Focus.Thread = 0
	f.Comment()
}

// CommentOnLine remarks on a line of the work, which the quote names. Then runs once it is sent.
func (f *Flow) CommentOnLine(quote string, then func()) {
	about := plainText(sanitize.Line(quote) + "\nThe generator gets this with your next decision, such as a return.")
	req := model.Request{Kind: model.DecideComment, Thread: f.Focus.Thread}
	f.prepare(req, f.note("Comment on this line", about, func(p *decision.Prepared) {
		p.Request.Note = quote + ": " + p.Request.Note
		f.submit(p)
		then()
	}))
}

// AskGenerator asks about the criterion under the cursor, or else the whole.
func (f *Flow) AskGenerator() { f.question(model.Generator) }

// AskEvaluator is AskGenerator for the other agent.
func (f *Flow) AskEvaluator() { f.question(model.Evaluator) }

func (f *Flow) question(agent model.Party) {
	req := model.Request{Kind: model.DecideComment, Thread: f.Focus.Thread, Asks: agent}
	f.speak(req, "Ask the "+string(agent)+" about ")
}

// speak takes the person's words under the last few that were said there.
func (f *Flow) speak(req model.Request, verb string) {
	const recalled = 2
	subject, talk := f.name(), f.Env.Contract.TalkOn(req.Thread)
	if req.Thread != 0 {
		subject = f.cite()
	}
	about := func(width int) (lines []string) {
		if req.Thread != 0 {
			lines = f.criterion(width)
		}
		return append(lines, format.Talk(f.Env.Theme, talk[max(0, len(talk)-recalled):], width)...)
	}
	f.prepare(req, f.note(verb+subject, about, f.submit))
}

// Carry takes the note or criterion under the cursor forward, or else what the person types.
func (f *Flow) Carry() {
	switch note := f.Focus.Note; {
	case note != nil && note.Carried:
		f.Host.Refuse("this note is already carried forward")
	case note != nil:
		f.submitAtOnce(model.Request{Kind: model.DecideCarry, Note: note.Text})
	case f.Focus.Thread != 0:
		req := model.Request{Kind: model.DecideCarry, Thread: f.Focus.Thread}
		f.prepare(req, f.note("Carry "+f.cite()+" to the next contract", f.finding, f.submit))
	default:
		prompt := &dialog.Prompt{Title: "What should the next contract take up?"}
		f.prepare(model.Request{Kind: model.DecideCarry}, f.noteIn(prompt, f.submit))
	}
}
