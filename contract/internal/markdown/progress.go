package markdown

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"parley/contract/internal/part"
	"parley/contract/internal/vocab"
)

func (r *reader) progress(seg *segment) part.Part {
	p := r.begin(seg, part.RoleProgress)
	shown := newShown()
	for _, e := range r.steps(seg) {
		c := r.criterion(e)
		p.Steps = append(p.Steps, r.step(e, c))
		if c.Mark = ""; p.Steps[len(p.Steps)-1].Status == part.StepCompleted {
			c.Mark = part.MarkClaimed
		}
		c.ID = p.Steps[len(p.Steps)-1].ID
		p.Criteria = append(p.Criteria, c)
		shown.addEntry(e)
	}
	p.Sections = r.sections(seg.root, shown)
	return p
}

// steps returns the entries that report on a subtask.
func (r *reader) steps(seg *segment) []entry {
	var all []entry
	seg.root.each(func(s *section) bool {
		for _, e := range r.ownEntries(s) {
			if e.head.field.classes.Has(vocab.StateLabel, vocab.DateLabel) && !e.head.field.classes.Has(vocab.Completed) {
				continue
			}
			if status, _ := r.stepStatus(e); status != "" {
				all = append(all, e)
			}
		}
		return true
	})
	return all
}

// tracksSubtasks tells a sprint's progress file from a build report of that
// name, which has results for the criteria.
func (r *reader) tracksSubtasks(whole *segment) bool {
	return r.words.Has(vocab.Spaced(r.stem()), vocab.Progress) && !slices.ContainsFunc(r.resultLists(whole), func(c candidate) bool {
		return c.rank >= rankSure || c.sections[0].classes.Has(vocab.Handoff) ||
			slices.ContainsFunc(c.entries, func(e entry) bool { _, j := r.judged(e); return j.Role == part.RoleGrade })
	})
}

func statusIn(c vocab.Set) part.StepStatus {
	switch {
	case c.Has(vocab.InProgress):
		return part.StepInProgress
	case c.Has(vocab.Pending):
		return part.StepPending
	case c.Has(vocab.Completed):
		return part.StepCompleted
	}
	return ""
}

// stepStatus reads a status from an entry's words, its box or its heading, and
// returns the words without it.
func (r *reader) stepStatus(e entry) (part.StepStatus, string) {
	words := r.plainIn(e, r.wording(e))
	if e.cols != nil {
		for col := range e.cols.names {
			if status := statusIn(r.words.Exactly(withoutDates(r.cell(e, col)))); status != "" && col != e.cols.text {
				return status, words
			}
		}
		return "", words
	}
	for _, clause := range slices.Backward(clauses(strings.Map(bracketToDash, withoutDates(words)))) {
		clause = strings.TrimSuffix(strings.TrimRight(clause, " )0123456789"), " at")
		if status := statusIn(r.words.Exactly(clause)); status != "" && strings.TrimSpace(clause) != words {
			if at := strings.LastIndex(words, clause); at > 0 {
				return status, strings.TrimRight(words[:at], " —–-:([,")
			}
			return status, skipSeparator(strings.TrimLeft(strings.TrimPrefix(strings.TrimLeft(words, "[("), clause), "])"))
		}
	}
	switch box := r.at(e.head.box); {
	case r.ticked(e.head):
		return part.StepCompleted, words
	case box == "[~]" || box == "[-]" || box == "[/]":
		return part.StepInProgress, words
	}
	if lead := r.words.Lead(r.at(e.words), vocab.Completed, vocab.InProgress, vocab.Pending); lead.Found() && !strings.ContainsFunc(r.at(e.words)[:lead.End], isLetter) {
		return statusIn(lead.Classes), words
	}
	if status := statusIn(r.words.Exactly(withoutAsides(e.section.title))); status != "" && !r.isNothing(words) || !e.head.boxed() {
		return status, words
	}
	return part.StepPending, words
}

func (r *reader) step(e entry, c part.Criterion) part.Step {
	step := part.Step{ID: c.ID, Line: c.Line, Time: stampIn(r.at(e.span))}
	step.Status, step.Text = r.stepStatus(e)
	if id, rest := r.subtaskNumber(step.Text); id != "" {
		step.ID, step.Text = id, cmp.Or(skipSeparator(rest), step.Text)
	}
	return step
}

// stampIn returns the first date in a text, or the zero time.
func stampIn(s string) time.Time {
	if !hasYear(s) {
		return time.Time{}
	}
	stamp := strings.TrimPrefix(dateStamp().FindString(clip(s)), "on ")
	stamp = strings.NewReplacer("T", " ", "/", "-", " UTC", "", " at ", " ", ", ", " ").Replace(stamp)
	for _, layout := range []string{"2006-01-02 15:04:05Z07:00", "2006-01-02 15:04Z07:00", "2006-01-02 15:04:05", "2006-01-02 15:04", "2006-01-02"} {
		if t, err := time.Parse(layout, stamp); err == nil {
			return t
		}
	}
	return time.Time{}
}

func bracketToDash(c rune) rune {
	if strings.ContainsRune("([],", c) {
		return '—'
	}
	return c
}
