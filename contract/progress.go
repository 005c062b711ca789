package contract

import (
	"cmp"
	"slices"
	"strings"

	"parley/contract/internal/facts"
	"parley/contract/internal/outline"
	"parley/contract/internal/vocab"
	"parley/contract/naming"
)

func (s *segment) progress() Part {
	p := s.begin(RoleProgress)
	steps := s.steps()
	for _, e := range steps {
		c := s.criterion(s.Criterion(e), "")
		step := Step{ID: c.ID, Line: c.Line, Time: vocab.DateIn(s.written(e.Span))}
		step.Status, step.Text = s.stepStatus(e)
		if id, rest := s.subtaskNumber(step.Text); id != "" {
			step.ID = id
			step.Text = cmp.Or(outline.SkipSeparator(rest), step.Text)
		}
		if step.Status == StepCompleted {
			c.Mark = MarkClaimed
		}
		c.ID = step.ID
		p.Steps = append(p.Steps, step)
		p.Criteria = append(p.Criteria, c)
	}
	shown := newShown()
	shown.addList(facts.List{Entries: steps})
	p.Sections = s.sections(shown)
	return p
}

// steps returns the entries that report on a subtask. A harness's record of its sprints holds none.
func (s *segment) steps() []facts.Entry {
	var all []facts.Entry
	facts.Walk(s.root, func(p *facts.Place) bool {
		if p.Keyed && p.Is.Has(vocab.Units) && p.Label != "tasks" {
			return false
		}
		for _, e := range s.Entries(p) {
			stamp := e.Is.Has(vocab.StateLabel, vocab.DateLabel) && !e.Is.Has(vocab.Completed)
			if status, _ := s.stepStatus(e); status != "" && !stamp {
				all = append(all, e)
			}
		}
		return true
	})
	return all
}

func statusIn(classes vocab.Set) StepStatus {
	switch {
	case classes.Has(vocab.InProgress):
		return StepInProgress
	case classes.Has(vocab.Pending):
		return StepPending
	case classes.Has(vocab.Completed):
		return StepCompleted
	}
	return ""
}

// stepStatus reads a status from an entry's fields, words, box or heading, and
// returns the words without it.
func (s *segment) stepStatus(e facts.Entry) (StepStatus, string) {
	words := s.Criterion(e).Text
	if e.Form == facts.Record {
		for _, field := range e.Children {
			status := statusIn(s.Exactly(vocab.Spaced(vocab.WithoutDates(field.Value()))))
			if status != "" && field.Value() != words {
				return status, words
			}
		}
	} else if status, rest := s.statusClause(words); status != "" {
		return status, rest
	}
	symbol := s.Lead(e.Words, vocab.Completed, vocab.InProgress, vocab.Pending)
	heading := statusIn(s.Exactly(naming.WithoutBrackets(e.Place.Name())))
	switch {
	case e.Box == outline.Ticked:
		return StepCompleted, words
	case e.Box == outline.Halfway:
		return StepInProgress, words
	case symbol.Found() && strings.ToLower(e.Words[:symbol.End]) == strings.ToUpper(e.Words[:symbol.End]):
		return statusIn(symbol.Classes), words
	case heading != "" && !s.IsNothing(words):
		return heading, words
	case e.Box == outline.Open:
		return StepPending, words
	}
	return "", words
}

// statusClause finds a status that stands apart, as in "Parse — completed" or "Save (in progress)".
func (s *segment) statusClause(words string) (StepStatus, string) {
	parted := strings.NewReplacer("(", "—", "[", "—", "]", "—", ",", "—").Replace(vocab.WithoutDates(words))
	for _, clause := range slices.Backward(naming.Clauses(parted)) {
		clause = strings.TrimSuffix(strings.TrimRight(clause, " )0123456789"), " at")
		status := statusIn(s.Exactly(clause))
		if status == "" || strings.TrimSpace(clause) == words {
			continue
		}
		if at := strings.LastIndex(words, clause); at > 1 {
			return status, strings.TrimRight(words[:at], " —–-:([,")
		}
		rest := strings.TrimPrefix(strings.TrimLeft(words, "[("), clause)
		return status, outline.SkipSeparator(strings.TrimLeft(rest, "])"))
	}
	return "", words
}
