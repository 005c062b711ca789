package output

import (
	"fmt"
	"io"
	"slices"
	"time"

	"parley/cmd/internal/cmdenv"
	"parley/model"
	"parley/model/sanitize"
)

// message is one turn of a conversation.
type message struct {
	From     model.Party `json:"from"`
	To       model.Party `json:"to,omitempty"`
	Text     string      `json:"text"`
	Question bool        `json:"question"`
	Open     bool        `json:"open"`
	Time     time.Time   `json:"time"`
	// Path is the file that the agent wrote it in.
	Path string `json:"path,omitempty"`

	label string
}

func newTalk(talk []*model.Message) []message {
	return each(talk, func(m *model.Message) message {
		return message{m.From, m.To, m.Text, m.Question, m.Open, m.Time, m.Path, m.Label("person")}
	})
}

func (m message) isPlainComment() bool { return m.From == model.Human && m.To == "" }

func printTalk(w io.Writer, indent string, talk []message) {
	for _, m := range talk {
		cmdenv.Hang(w, indent+m.label+": ", m.Text)
	}
}

// printTalkOnWhole leaves the person's plain comments to the list of their notes.
func printTalkOnWhole(w io.Writer, c *model.Contract) {
	if talk := slices.DeleteFunc(newTalk(c.TalkOn(0)), message.isPlainComment); len(talk) > 0 {
		fmt.Fprintln(w, "\nSaid of the whole")
		printTalk(w, "  ", talk)
	}
}

// note is something that an agent found beside the criteria.
type note struct {
	Text    string      `json:"text"`
	From    model.Party `json:"from"`
	Path    string      `json:"path"`
	Line    int         `json:"line"`
	Attempt int         `json:"attempt"`
	Carried bool        `json:"carried"`
}

func newNotes(c *model.Contract) []note {
	return each(c.Notes, func(n model.Note) note { return note(n) })
}

// printNotesOf numbers the notes, as `carry` names them.
func printNotesOf(w io.Writer, c *model.Contract) {
	if len(c.Notes) > 0 {
		fmt.Fprintln(w, "\nNotes, which block nothing")
	}
	for i, n := range c.Notes {
		cmdenv.Hang(w, fmt.Sprintf("  N%d  ", i+1), n.Text+" ("+n.Origin()+")")
	}
}

// Carried is what the person took forward from an earlier contract.
type Carried struct {
	From string `json:"from"`
	Text string `json:"text"`
}

// NewCarried reports what was carried forward.
func NewCarried(all []model.Carried) []Carried {
	return each(all, func(c model.Carried) Carried { return Carried{c.From, c.Text} })
}

func printCarried(w io.Writer, title string, all []Carried) {
	if len(all) > 0 {
		fmt.Fprintln(w, title)
	}
	for _, c := range all {
		cmdenv.Hang(w, "  - ", c.Text+" (from "+c.From+")")
	}
}

// Said is the report of `say`.
type Said struct {
	Schema int `json:"schema"`
	StatusFields
	Said      message `json:"said"`
	Unguarded string  `json:"unguarded,omitempty"`
	Next      string  `json:"next"`

	about string
}

// NewSaid reports a contract's last message.
func NewSaid(c *model.Contract, unguarded, next string) Said {
	last := c.Talk[len(c.Talk)-1:]
	return Said{cmdenv.Schema, NewStatusFields(&c.Summary), newTalk(last)[0], unguarded, next, last[0].About()}
}

// Print writes the report as text.
func (s Said) Print(w io.Writer) {
	cmdenv.Hang(w, "", fmt.Sprintf("The person will see this under %s. %s is still %s.", s.about, s.ID, s.State))
	if s.Said.Question {
		fmt.Fprintln(w, "Their answer ends a wait, and wakes you.")
	}
	printUnguarded(w, s.Unguarded)
	fmt.Fprintln(w, "Next:", sanitize.Line(s.Next))
}
