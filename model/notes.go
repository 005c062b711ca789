package model

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"parley/contract"
)

// Note is something that an agent found beside the criteria. It blocks nothing.
type Note struct {
	Text string
	From Party
	Path string
	Line int
	// Attempt is the number of the last attempt that made it, or 0 for a review's.
	Attempt int
	// Carried is set once the person has carried it forward.
	Carried bool
}

// Origin says whose note it is, and whether it goes forward.
func (n Note) Origin() string {
	origin := string(n.From)
	if n.Attempt > 0 {
		origin += fmt.Sprint(", attempt ", n.Attempt)
	}
	if n.Carried {
		origin += ", carried forward"
	}
	return origin
}

// fillNotes gathers those of the last review, and of every attempt: a later grade
// that is silent on a bug has not mended it.
func (c *Contract) fillNotes() {
	at := map[string]int{}
	add := func(n Note) {
		n.Text = bareNote(n.Text)
		n.Carried = slices.ContainsFunc(c.Decisions, func(d Decided) bool {
			return d.Kind == DecideCarry && d.Note == n.Text
		})
		if i, repeated := at[n.Text]; repeated {
			c.Notes[i] = n
		} else if n.Text != "" {
			at[n.Text] = len(c.Notes)
			c.Notes = append(c.Notes, n)
		}
	}
	addSections := func(source Source, from Party, attempt int) {
		for _, s := range source.Part.Sections {
			if s.Note {
				add(Note{Text: s.Text, From: from, Path: source.Path, Line: s.Line, Attempt: attempt})
			}
		}
	}
	if round := c.LastReviewed(); round != nil {
		review := round.Reviews[len(round.Reviews)-1]
		for _, p := range round.Points {
			if p.IsNote() {
				add(Note{Text: p.Words, From: Evaluator, Path: review.Path, Line: p.Item.Line})
			}
		}
		addSections(review.Source, Evaluator, 0)
	}
	for _, a := range c.Attempts {
		if a.Handoff != nil {
			addSections(a.Handoff.Source, Generator, a.Number)
		}
		for _, report := range a.Reports {
			addSections(report.Source, Evaluator, a.Number)
		}
	}
}

// LastReviewed returns the latest round that has a review, or nil.
func (c *Contract) LastReviewed() *Round {
	for i := range slices.Backward(c.Rounds) {
		if len(c.Rounds[i].Reviews) > 0 {
			return &c.Rounds[i]
		}
	}
	return nil
}

// bareNote drops a note's bullet or heading marks, its tag, and its lines' indents.
func bareNote(source string) string {
	lines := strings.Split(noteOpening.ReplaceAllString(source, ""), "\n")
	for i := range lines {
		lines[i] = strings.TrimSpace(lines[i])
	}
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}

var noteOpening = regexp.MustCompile(`^\s*(?:(?:[-*+]|#+|\d+[.)])\s+)?(?:(?i:\*\*note:?\*\*:?|note:)|\[?NOTE\b\]?)?\s*`)

// Carried is a note or a criterion that the person took forward from a contract.
type Carried struct {
	// From is that contract's id.
	From string
	Text string
	Time time.Time
}

func (c *Contract) summarizeCarried() {
	for _, d := range c.Decisions {
		if d.Kind == DecideApprove && c.FirstApproved.IsZero() {
			c.FirstApproved = d.Time
		}
		if d.Kind != DecideCarry {
			continue
		}
		text := d.Note
		if d.Criterion != nil {
			text = titled(d.Criterion.Text, d.Note)
		}
		c.Carries = append(c.Carries, Carried{From: c.ID, Text: text, Time: d.Time})
	}
}

// CarriedTo lists what was carried forward to a contract. It goes to every
// new contract, until the first of them is approved.
func (s *Snapshot) CarriedTo(to *Summary) []Carried {
	if s == nil {
		return nil
	}
	var carried []Carried
	for i := range s.Contracts {
		from := &s.Contracts[i]
		for _, item := range from.Carries {
			taker := s.firstApprovedAfter(item.Time, from.Key)
			awaited := taker == nil && to.Key != from.Key && to.FirstApproved.IsZero()
			if awaited || taker != nil && taker.Key == to.Key {
				carried = append(carried, item)
			}
		}
	}
	return carried
}

func (s *Snapshot) firstApprovedAfter(when time.Time, except Key) (first *Summary) {
	for i := range s.Contracts {
		c := &s.Contracts[i]
		candidate := c.Key != except && c.State != StateDropped && !c.FirstApproved.Before(when)
		if candidate && (first == nil || c.FirstApproved.Before(first.FirstApproved)) {
			first = c
		}
	}
	return first
}

// Prose returns the sections of a reply that are no notes.
func (s *Source) Prose() []contract.Section {
	return slices.DeleteFunc(slices.Clone(s.Part.Sections), func(s contract.Section) bool { return s.Note })
}
