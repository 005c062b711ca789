package output

import (
	"fmt"
	"io"
	"slices"
	"time"

	"parley/cmd/internal/cmdenv"
	"parley/model"
)

// Event is one entry of a contract's history.
type Event struct {
	Type     string             `json:"type"`
	Contract string             `json:"contract"`
	Key      model.Key          `json:"key"`
	ID       model.EventID      `json:"id"`
	Time     time.Time          `json:"time"`
	Actor    string             `json:"actor"`
	Text     string             `json:"text"`
	Round    int                `json:"round"`
	Attempt  int                `json:"attempt"`
	Path     string             `json:"path,omitempty"`
	Version  model.VersionID    `json:"version,omitempty"`
	Decision model.DecisionKind `json:"decision,omitempty"`
	Note     string             `json:"note,omitempty"`
	Void     string             `json:"void,omitempty"`
}

// NewEvent reports one entry of c's history.
func NewEvent(c *model.Contract, entry model.Entry) Event {
	e := entry.Event
	out := Event{
		Contract: c.ID, Key: c.Key, ID: e.ID, Time: e.Time, Actor: e.Actor,
		Text: entry.Text, Round: entry.Round, Attempt: entry.Attempt, Void: entry.Void,
	}
	switch {
	case e.Seen != nil:
		out.Type = "seen"
		out.Path = e.Seen.Path
		out.Version = e.Seen.Version
	case e.Removed != nil:
		out.Type = "removed"
		out.Path = e.Removed.Path
	case e.Decision != nil:
		out.Type = "decision"
		out.Decision = e.Decision.Kind
		out.Note = e.Decision.Note
		out.Version = e.Decision.Version
	case e.Delivery != nil:
		out.Type = "delivery"
	case e.Said != nil:
		out.Type = "said"
		out.Note = e.Said.Text
	case e.Receipt != nil:
		out.Type = "receipt"
	case e.Archive != nil:
		out.Type = "archive"
	}
	return out
}

// Log is the report of `log`.
type Log struct {
	Schema int     `json:"schema"`
	Events []Event `json:"events"`

	several bool
}

// NewLog reports the history of contracts, oldest first. One contract's is in
// the journal's order, whatever the clocks said.
func NewLog(contracts []*model.Contract) Log {
	log := Log{Schema: cmdenv.Schema, Events: []Event{}, several: len(contracts) > 1}
	type timed struct {
		Event
		notBefore time.Time
	}
	var all []timed
	for _, c := range contracts {
		var latest time.Time
		for _, entry := range c.History {
			if entry.Event.Time.After(latest) {
				latest = entry.Event.Time
			}
			all = append(all, timed{NewEvent(c, entry), latest})
		}
	}
	slices.SortStableFunc(all, func(a, b timed) int { return a.notBefore.Compare(b.notBefore) })
	log.Events = each(all, func(t timed) Event { return t.Event })
	return log
}

// Print writes the report as text.
func (l Log) Print(w io.Writer) {
	if len(l.Events) == 0 {
		fmt.Fprintln(w, "Nothing has happened yet.")
	}
	for _, e := range l.Events {
		text := e.Text
		if e.Type == "decision" {
			text = joined(" ", e.Actor, text)
		}
		if l.several {
			text = e.Contract + ": " + text
		}
		if e.Void != "" {
			text += " (" + e.Void + ")"
		}
		cmdenv.Hang(w, Clock(e.Time)+"  "+pad(fmt.Sprintf("R%d", max(e.Round, 1)), 4), text)
	}
}
