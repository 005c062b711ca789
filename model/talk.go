package model

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"
)

// LongestSaid is how many characters an agent may say at once.
const LongestSaid = 4000

// Message is one turn in a conversation between the person and an agent. It is
// never part of the terms.
type Message struct {
	// ID tells it from every other message of the contract.
	ID       string
	From, To Party
	// Thread is 0, and Criterion nil, in the conversation on the whole.
	Thread    Thread
	Criterion *Cited
	Text      string
	Time      time.Time
	Round     int
	// Question is set when it asks for an answer, and Open until it has one.
	Question, Open bool
	// Answer is set when it closed a question.
	Answer bool
	// Path is the file that the agent wrote it in, or "".
	Path string
}

// About names what a message is on, as in "C2" or "the contract".
func (m *Message) About() string { return m.Criterion.name() }

// Label says who speaks and to what end, as in "generator asks". Person is the name for the person.
func (m *Message) Label(person string) string {
	label, asks := string(m.From), " asks"
	if m.From == Human {
		label = person
		asks = ", to the " + string(m.To)
	}
	if m.Question {
		label += asks
	}
	if m.Open {
		label += " (open)"
	}
	return label
}

// talk gathers the messages, and pairs questions with their answers.
type talk struct {
	messages []*Message
	// open are the questions among them that have no answer.
	open []*Message
	// written holds the addenda that are messages.
	written map[*reply]bool
}

// add makes a message the answer to all that its author was asked on its thread.
func (t *talk) add(m *Message) {
	m.Open = m.Question
	for _, question := range t.questionsFor(m.From) {
		if question.Thread == m.Thread {
			question.Open = false
			m.Answer = true
			if m.To == "" {
				m.To = question.From
			}
		}
	}
	t.messages = append(t.messages, m)
	t.open = slices.DeleteFunc(append(t.open, m), func(m *Message) bool { return !m.Open })
}

func (t *talk) questionsFor(party Party) []*Message {
	return slices.DeleteFunc(slices.Clone(t.open), func(m *Message) bool { return m.To != party })
}

// place puts words that name no criterion under the only one that their author was asked about.
func (t *talk) place(m *Message) {
	asked := t.questionsFor(m.From)
	elsewhere := func(other *Message) bool { return other.Thread != asked[0].Thread }
	if m.Criterion == nil && len(asked) > 0 && !slices.ContainsFunc(asked, elsewhere) {
		m.Thread = asked[0].Thread
		m.Criterion = asked[0].Criterion
	}
}

// decided plays a decision. Its note is a message if it is a comment, or if it answers a question.
func (t *talk) decided(d *Decided) {
	m := &Message{
		ID: string(d.ID), From: Human, To: d.Asks, Question: d.Asks != "",
		Thread: d.Thread, Criterion: d.Criterion, Text: d.Note, Time: d.Time, Round: d.Round,
	}
	if d.Kind == DecideComment && !m.Question {
		t.place(m)
	}
	asked := slices.ContainsFunc(t.questionsFor(Human), func(q *Message) bool { return q.Thread == m.Thread })
	if d.Kind == DecideComment || asked && d.Note != "" {
		t.add(m)
	}
	if d.Kind == DecideAccept || d.Kind == DecideDrop {
		for _, question := range t.open {
			question.Open = false
		}
		t.open = nil
	}
}

func (t *talk) said(e *Event, rounds *roundList) {
	m := &Message{
		ID: string(e.ID), From: e.Said.By, To: Human, Question: e.Said.Asks,
		Thread: rounds.threads.resolve(rounds.latest(), e.Said.Criterion), Criterion: e.Said.Criterion,
		Text: e.Said.Text, Time: e.Time, Round: len(rounds.all),
	}
	t.place(m)
	t.add(m)
}

// wrote plays an addendum, which is a message on each criterion that it names.
// One that names none is a message only if it answers a question.
func (t *talk) wrote(x *reply, rounds *roundList) {
	rd, text := rounds.latest(), Prose(x.Part)
	message := func() *Message {
		if t.written == nil {
			t.written = map[*reply]bool{}
		}
		t.written[x] = true
		return &Message{
			ID: x.fingerprint, From: Generator, To: Human, Text: text, Time: x.Time, Round: len(rounds.all),
			Path: x.Path,
		}
	}
	named := namedCriteria(text, rd.criteria)
	switch {
	case text == "":
	case len(named) > 0 && len(named) <= mostRemarkedOn:
		for _, i := range named {
			m := message()
			m.Thread = rd.threads[i]
			m.Criterion = &citations(rd.criteria[:i+1])[i]
			t.add(m)
		}
	case len(t.questionsFor(Generator)) > 0:
		m := message()
		t.place(m)
		t.add(m)
	}
}

func (c *Contract) fillTalk(t *talk) {
	c.Talk = t.messages
	for _, m := range c.Talk {
		m.Round = min(m.Round, len(c.rounds)) // Its round may have been taken back.
		c.Asked = c.Asked || m.Question
		if m.Open {
			c.OpenQuestions++
		}
		if m.Open && m.To == Human {
			c.AsksPerson = append(c.AsksPerson, m.About())
		}
	}
}

// Awaited returns the agent that owes an answer, else the one whose turn it is, else Nobody.
func (c *Contract) Awaited() Party {
	for _, m := range slices.Backward(c.Talk) {
		if m.Open && m.To != Human {
			return m.To
		}
	}
	if c.Turn == Human {
		return Nobody
	}
	return c.Turn
}

// TalkOn returns the conversation on a criterion or, for 0, on the whole.
func (c *Contract) TalkOn(thread Thread) []*Message {
	return slices.DeleteFunc(slices.Clone(c.Talk), func(m *Message) bool { return m.Thread != thread })
}

// IsQuestionOrAnswer reports whether a decision stands in a conversation as either.
func (c *Contract) IsQuestionOrAnswer(id EventID) bool {
	return slices.ContainsFunc(c.Talk, func(m *Message) bool { return m.ID == string(id) && (m.Question || m.Answer) })
}

// Say checks an agent's words, and returns their record. A refusal is a *RefusedError.
func (c *Contract) Say(by Party, thread Thread, text string, asks bool) (*Said, error) {
	text = strings.TrimSpace(text)
	switch length := utf8.RuneCountInString(text); {
	case by != Generator && by != Evaluator:
		return nil, notAllowed("only the generator and the evaluator speak this way")
	case length == 0:
		return nil, notAllowed("there is no text to say")
	case length > LongestSaid:
		return nil, notAllowed(fmt.Sprintf("the text has %d characters, and the limit is %d", length, LongestSaid))
	}
	cited, err := c.citeAny(thread)
	return &Said{By: by, Criterion: cited, Text: text, Asks: asks}, err
}
