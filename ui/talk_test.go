package ui

import (
	"strings"
	"testing"

	"parley/model"
	"parley/model/workspace"
)

func (d *desk) say(by model.Party, row int, text string, asks bool) {
	c := d.stored("sprint-3")
	said, err := c.Say(by, c.Latest().Rows[row].Thread, text, asks)
	d.must(err)
	ws, err := workspace.Open(d.dir, d.open)
	d.must(err)
	d.must(ws.Say(c.Key, said))
	d.look()
	d.idle()
}

func TestAQuestionFoldsOnceItIsAnswered(t *testing.T) {
	d := agreed(t)
	d.press("i", "Does it wrap "+strings.Repeat("round and ", 30)+"over the edge?", "enter", "g")
	d.see("you, to the generator (open):", "The generator is not listening")
	d.say(model.Generator, 0, "It \x1b[2Jstops there.", false)
	d.see("generator: It ␛[2Jstops there.")
	d.miss("edge?")
	d.press("enter")
	d.see("edge?")
	if c := d.expect("sprint-3", model.StateAgreed, model.ApprovalNone); c.OpenQuestions != 0 || c.RoundCount != 1 {
		t.Errorf("%d open questions in round %d", c.OpenQuestions, c.RoundCount)
	}
}

func TestSpaceLeadsToAnAgentsQuestion(t *testing.T) {
	d := agreed(t)
	d.say(model.Evaluator, 1, "By mouse or by key?", true)
	d.press("g")
	d.see("A question on C2")
	d.press(" ", "c")
	d.see("Answer on C2", "By mouse or by key?")
	d.press("By both", "enter")
	if c := d.stored("sprint-3"); c.OpenQuestions != 0 || c.Talk[1].To != model.Evaluator {
		t.Errorf("the answer is %+v", c.Talk[1])
	}
}
