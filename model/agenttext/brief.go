package agenttext

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"parley/contract"
	"parley/contract/english"
	"parley/contract/spec"
	"parley/model"
	"parley/model/sanitize"
)

// longestHeadline is how many characters of one decision wake an agent. The brief has all of them.
const longestHeadline = 1500

// MarkOpening starts every brief's Mark.
const MarkOpening = "[end of brief "

// Told is what one listener has been told of a contract. The zero value is nothing.
type Told struct {
	Terms contract.Digest `json:"terms,omitempty"`
	// Items fingerprints all else.
	Items []string `json:"items,omitempty"`
}

// Around is what a brief says that is not the contract's own.
type Around struct {
	Carried     []model.Carried
	Standards   []spec.Standard
	Overrulings []model.Ruling
	// Coverage is set when the generator is to propose.
	Coverage *model.Coverage
}

// Brief is what an agent has yet to be told of a contract.
type Brief struct {
	Text string
	// Told is what the agent knows once it has the text.
	Told Told
	// Mark stands at the text's end. Whoever sees it has seen the text.
	Mark string
	// News is set if the person has said or decided anything new, or the agent's turn has come.
	News bool
	// Addressed is set if the person has newly asked or answered this agent.
	Addressed bool
	// Wake is the message that wakes the agent if it is idle, or "" if the news can wait.
	// It holds the person's words, and no agent's.
	Wake string
}

// briefing is a Brief in the making.
type briefing struct {
	page
	c     *model.Contract
	agent model.Party
	// headlines are the person's new decisions.
	headlines []string
	addressed bool
	ruled     bool
}

// For tells an agent what it needs and has not been told: the person's words first, since
// some programs cut a long text short, then the replies, the terms, and its next step.
func For(c *model.Contract, agent model.Party, told Told, around Around) Brief {
	b := briefing{c: c, agent: agent, page: page{memory: newMemory(told.Items)}}
	b.opening()
	b.decisions(len(told.Items) == 0)
	b.talk()
	b.review(c, agent)
	b.once("Failed", fmt.Sprint(len(c.Attempts)), failures(c))
	b.once("Notes, which block nothing", "", notes(c, agent))
	b.once("Take note", "", notices(c))
	if c.Turn == agent || b.addressed {
		b.terms(told.Terms)
		told.Terms = c.Terms
		b.once(StandardsTitle, "", Standards(around.Standards))
	}
	if c.Turn == agent && agent == model.Evaluator {
		b.spec()
		b.once("Where the person lately overruled the evaluator; learn from it", "", overrulings(around.Overrulings))
	}
	b.once(UncoveredTitle, "", Uncovered(around.Coverage))
	b.once("Carried forward by the person, for the next contract to take up", "", carried(around.Carried))
	b.line("")
	b.line("Next: %s", Next(c, agent))
	turnCame := c.Turn == agent &&
		b.isNew(fmt.Sprint("turn", c.State, len(c.Rounds), c.Terms, c.Basis.Dispute, c.Basis.Work))
	b.isNew("contract") // A listener that was told nothing else is no longer new.
	told.Items = slices.Sorted(maps.Keys(b.now))
	mark := MarkOpening + fingerprint(fmt.Sprint(c.Key, agent, told)) + "]"
	if b.skipped {
		b.line("What you were told before is left out; `parley wait %s --as %s --full` prints all.", name(c), agent)
	}
	b.line("%s", mark)
	return Brief{
		Text: b.String(), Told: told, Mark: mark, Addressed: b.addressed,
		News: turnCame || len(b.headlines) > 0, Wake: b.wake(turnCame),
	}
}

func (b *briefing) opening() {
	c := b.c
	if c.State == model.StateAccepted {
		b.line("Done: the person accepted the work. Nothing has failed, and there is nothing more to wait for.")
	}
	b.line("Contract %s", heading(c))
	b.line("State: %s, round %d. Turn: %s. The person's approval: %s.",
		c.State, len(c.Rounds), turn(c, b.agent), c.Approval)
	if c.Proposal != "" {
		b.line("Terms: %s, in %s", Short(c.Terms), c.Proposal)
	}
	if attempt := c.OpenAttempt(); attempt != nil && attempt.Handoff != nil {
		b.line("Handoff: %s", attempt.Handoff.Path)
	}
}

// decisions lists the new ones. A new listener is spared those that no longer matter.
func (b *briefing) decisions(newListener bool) {
	var fresh []model.Decided
	for _, d := range b.c.Decisions {
		forOther := d.Asks != "" && d.Asks != b.agent
		if b.isNew(string(d.ID)) && !forOther && (!newListener || stillMatters(b.c, &d)) {
			fresh = append(fresh, d)
		}
	}
	var rulings, carries []string
	for i := range fresh {
		d := &fresh[i]
		if isRuling(d) || d.Kind == model.DecideUndo {
			rulings = append(rulings, ruling(b.c, d))
			b.ruled = true
		}
		if d.Kind == model.DecideCarry {
			carries = append(carries, d.Describe())
		} else if d.Kind != model.DecideWaive {
			b.headlines = append(b.headlines, english.Clip(d.Describe(), longestHeadline))
		}
	}
	b.list("The person's decision", rulings)
	b.list("The person's amendments, which are now part of the terms", amendments(fresh))
	inTalk := func(d model.Decided) bool { return b.c.IsQuestionOrAnswer(d.ID) }
	b.list("The person's comments", comments(slices.DeleteFunc(slices.Clone(fresh), inTalk)))
	b.list("The person's marks", newMarks(fresh))
	b.list("For the next contract, the person", carries)
}

// talk lists the questions and answers. An open question is repeated until it is answered.
func (b *briefing) talk() {
	var questions, rest []string
	for _, m := range b.c.Talk {
		isNew := b.isNew(fmt.Sprint("talk", m.ID, m.About()))
		asked := m.Open && m.To == b.agent
		b.addressed = b.addressed || isNew && m.To == b.agent && (m.Open || m.Answer)
		plainComment := m.From == model.Human && !m.Question && !m.Answer
		switch {
		case asked:
			questions = append(questions, "on "+m.About()+": "+m.Text)
		case isNew && !plainComment && m.From != b.agent:
			rest = append(rest, message(m, b.agent))
		}
	}
	b.list("The person asks you", questions)
	b.list("Said since, and no part of the terms", capped(rest, "`parley show "+name(b.c)+"`"))
}

func (b *briefing) wake(turnCame bool) string {
	// A comment or a mark waits for the decision that it goes with.
	settled := b.ruled || b.c.Turn != model.Human
	decided := b.agent == model.Generator && len(b.headlines) > 0 && settled
	if !turnCame && !b.addressed && !decided {
		return ""
	}
	const mostHeadlines = 3
	lines := []string{fmt.Sprintf("Parley: %s is %s, and it is %s.", name(b.c), b.c.State, whoseTurn(b.c, b.agent))}
	for _, headline := range b.headlines[max(0, len(b.headlines)-mostHeadlines):] {
		lines = append(lines, sanitize.Line(sentence("The person "+headline)))
	}
	ask := fmt.Sprintf("If no brief comes with this, run `parley wait %s --as %s`.", name(b.c), b.agent)
	return strings.Join(append(lines, ask), "\n")
}

func whoseTurn(c *model.Contract, agent model.Party) string {
	if c.Turn == agent {
		return "your turn, as " + string(agent)
	}
	return turn(c, agent) + " turn"
}
