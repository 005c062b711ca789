package model

import (
	"slices"

	"parley/contract"
	"parley/contract/lint"
)

func (r *replay) fillFindings(c *Contract) {
	for _, f := range lint.Contract(r.lintHistory(), r.in.Config.Lint) {
		switch {
		case c.Waives(f):
			c.Waived = append(c.Waived, f)
			continue
		case f.Severity == lint.SeverityError:
			c.Errors++
		default:
			c.Warnings++
		}
		c.Findings = append(c.Findings, f)
	}
}

// Waives reports whether the person waived a finding. A waiver covers what was
// seen, so it ends when its criterion, or for the whole contract its terms,
// are reworded.
func (c *Contract) Waives(f lint.Finding) bool {
	now := c.round(len(c.rounds))
	return slices.ContainsFunc(c.waivers, func(x *Decided) bool {
		if x.Rule != f.Rule || x.Thread != f.Thread {
			return false
		}
		then := c.round(x.Round)
		if x.Thread == 0 {
			return x.Criterion == nil && then.terms() == now.terms()
		}
		was, is := then.criterion(x.Thread), now.criterion(x.Thread)
		return was == nil && is == nil || was != nil && is != nil && sameWording(was, is)
	})
}

func (r *replay) lintHistory() lint.History {
	h := lint.History{StartedUnapproved: r.startedUnapproved}
	for i, d := range r.rounds {
		round := lint.Round{Threads: d.threads, Amended: d.amended, Reviews: lintReplies(d.reviews)}
		if d.proposal != nil {
			round.Document, round.Proposal = d.proposal.Document, d.proposal.Part
		}
		h.Rounds = append(h.Rounds, round)
		for _, a := range d.attempts {
			marks := make(map[Thread]contract.Mark, len(a.marks))
			for thread, x := range a.marks {
				marks[thread] = x.Mark
			}
			h.Attempts = append(h.Attempts, lint.Attempt{Round: i, Grades: lintReplies(a.grades), Marks: marks})
		}
	}
	for _, x := range r.decisions {
		if x.Note != "" && x.Round >= 1 && x.Round <= len(h.Rounds) {
			round := &h.Rounds[x.Round-1]
			round.Notes = append(round.Notes, lint.Note{Thread: x.Thread, Text: x.Note})
		}
	}
	if n := len(r.progress); n > 0 {
		h.Progress, h.ProgressPath = r.progress[n-1].Part, r.progress[n-1].Path
	}
	return h
}

func lintReplies(replies []*reply) []lint.Reply {
	out := make([]lint.Reply, len(replies))
	for i, x := range replies {
		out[i] = lint.Reply{Path: x.Path, Part: x.Part, Threads: x.Threads}
	}
	return out
}

// noteProgress plays a progress report.
func (r *replay) noteProgress(source Source) {
	r.progress = append(r.progress, source)
	begun := slices.ContainsFunc(source.Part.Steps, func(s contract.Step) bool {
		return s.Status == contract.StepInProgress || s.Status == contract.StepCompleted
	})
	approved := slices.ContainsFunc(r.decisions, func(x *Decided) bool { return x.Kind == DecideApprove })
	r.startedUnapproved = r.startedUnapproved || begun && !approved
}
