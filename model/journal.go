package model

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"
)

// tornMark ends a line that a crash cut short, once a later writer has found
// it. Without it the line would pass for an edited one.
const tornMark = " <torn>"

// VersionOf names a file's bytes.
func VersionOf(data []byte) VersionID {
	sum := sha256.Sum256(data)
	return VersionID(hex.EncodeToString(sum[:]))
}

// Journal is a contract's events, in order and without repeats.
type Journal struct {
	Events []Event
	// Notices report lines that were skipped or not understood.
	Notices []Notice
}

// ParseJournal reads a journal file; path is for messages. A torn line is
// skipped with a notice. An edited, unknown or newer line, or a link to a
// missing event, gives a notice that shuts the gate.
func ParseJournal(path string, data []byte) Journal {
	var j Journal
	report := func(line int, shuts bool, message string) {
		n := Notice{Kind: NoticeJournal, Path: path, Line: line, Message: message, ShutsGate: shuts}
		j.Notices = append(j.Notices, n)
	}
	lines := map[EventID]int{}
	number := 0
	for raw := range bytes.Lines(data) {
		number++
		line := bytes.TrimSpace(raw)
		if len(line) == 0 || bytes.HasSuffix(line, []byte(tornMark)) {
			continue
		}
		event, err := parseEvent(line)
		switch {
		case err != nil && isTorn(raw):
			report(number, false, "the last line was cut short and is skipped")
		case err != nil:
			report(number, true, err.Error())
		case lines[event.ID] == 0:
			lines[event.ID] = number
			j.Events = append(j.Events, event)
		}
	}
	missing := func(id EventID) bool { return lines[id] == 0 }
	followsGap := func(e Event) bool { return slices.ContainsFunc(e.After, missing) }
	if i := slices.IndexFunc(j.Events, followsGap); i >= 0 && !j.damaged() {
		report(lines[j.Events[i].ID], true, "an event before this line is missing; restore the journal")
	}
	j.Events = inOrder(j.Events)
	return j
}

func (j Journal) damaged() bool {
	return slices.ContainsFunc(j.Notices, func(n Notice) bool { return n.ShutsGate })
}

// isTorn reports whether a raw line is what an interrupted append leaves.
func isTorn(raw []byte) bool {
	return !bytes.HasSuffix(raw, []byte("\n")) && !json.Valid(raw)
}

func parseEvent(line []byte) (Event, error) {
	var e Event
	decoder := json.NewDecoder(bytes.NewReader(line))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&e)
	switch {
	case e.Format > JournalFormat:
		return e, fmt.Errorf("this line has format %d, from a newer release; upgrade Parley", e.Format)
	case err != nil:
		return e, fmt.Errorf("this line is no event (%w); restore the journal", err)
	case e.ID == "" || e.ID != idOf(bytes.Replace(line, []byte(e.ID), nil, 1)):
		return e, errors.New("this line was edited after it was written; restore the journal")
	case e.Format < 1 || !e.wellFormed():
		return e, errors.New("this line is an event of no known kind; restore the journal or upgrade Parley")
	}
	return e, nil
}

func (e *Event) wellFormed() bool {
	kinds := 0
	for _, set := range []bool{
		e.Seen != nil, e.Removed != nil, e.Decision != nil, e.Delivery != nil,
		e.Said != nil, e.Receipt != nil, e.Archive != nil,
	} {
		if set {
			kinds++
		}
	}
	return kinds == 1 && (e.Decision == nil || e.Decision.wellFormed())
}

func (d *Decision) wellFormed() bool {
	return slices.Contains(decisionKinds, d.Kind) && (d.Kind != DecideLink || d.Item != nil)
}

// idOf hashes an event's line, written with an empty id.
func idOf(unsealed []byte) EventID {
	sum := sha256.Sum256(unsealed)
	return EventID(hex.EncodeToString(sum[:12]))
}

// Append links events to the journal's end, in order, and seals each with its
// format and id. It returns the longer journal and the lines to add to its
// file. Sign, if not nil, is given each decision's SignedBytes.
func (j Journal) Append(key Key, sign func([]byte) (string, error), events ...Event) (Journal, []byte, error) {
	longer := Journal{Events: slices.Clip(j.Events), Notices: j.Notices}
	after := heads(j.Events)
	var lines []byte
	for _, draft := range events {
		draft = draft.unsealed()
		draft.Format = JournalFormat
		draft.After = after
		draft.Time = draft.Time.UTC()
		// Seal the event as it will be read back: encoding mends invalid UTF-8.
		var e Event
		if err := json.Unmarshal(draft.encode(), &e); err != nil || !e.wellFormed() {
			return j, nil, errors.New("the event cannot be written to a journal")
		}
		if sign != nil && e.Decision != nil {
			signature, err := sign(e.SignedBytes(key))
			if err != nil {
				return j, nil, fmt.Errorf("sign the decision: %w", err)
			}
			e.Signature = signature
		}
		e.ID = idOf(e.encode())
		longer.Events = append(longer.Events, e)
		lines = append(lines, e.Line()...)
		after = []EventID{e.ID}
	}
	return longer, lines, nil
}

// AppendPrefix returns what to write ahead of new lines, given the file's
// bytes so far: nothing, or what seals off a torn last line for good.
func AppendPrefix(existing []byte) []byte {
	last := existing[bytes.LastIndexByte(existing, '\n')+1:]
	switch {
	case len(last) == 0:
		return nil
	case isTorn(last):
		return []byte(tornMark + "\n")
	}
	return []byte("\n")
}

// encode returns nil only for a time outside the years 0 to 9999, which Append refuses.
func (e Event) encode() []byte {
	data, err := json.Marshal(e)
	if err != nil {
		return nil
	}
	return data
}

// Line is the sealed event as a line of a journal, with its line end.
func (e Event) Line() []byte { return append(e.encode(), '\n') }

// SignedBytes is what a signature covers: the contract and all of the event.
// The links are part of it, so a signed decision cannot be replayed later on.
func (e Event) SignedBytes(key Key) []byte {
	return append([]byte(key+"\n"), e.unsealed().encode()...)
}

func (e Event) unsealed() Event {
	e.ID = ""
	e.Signature = ""
	return e
}

// Files returns the last version seen of each file that the contract still has.
func (j Journal) Files() map[string]Seen {
	files := map[string]Seen{}
	for _, e := range j.Events {
		switch {
		case e.Seen != nil:
			files[e.Seen.Path] = *e.Seen
		case e.Removed != nil:
			delete(files, e.Removed.Path)
		}
	}
	return files
}

// ExemptUntil returns when the exemption in the workspace's journal ends, or
// zero. Trusted is as in Input.
func (j Journal) ExemptUntil(trusted func(Event) error) time.Time {
	if j.damaged() {
		return time.Time{}
	}
	for _, e := range slices.Backward(j.Events) {
		exempts := e.Decision != nil && e.Decision.Kind == DecideExempt
		if exempts && (trusted == nil || trusted(e) == nil) {
			return e.Decision.Until
		}
	}
	return time.Time{}
}
