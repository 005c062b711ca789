package model

import (
	"slices"

	"parley/contract"
	"parley/contract/lint"
)

func (r *replay) fillFindings(c *Contract) {
	settings := r.in.Config.Lint
	for _, f := range append(lint.Contract(r.lintHistory(c), settings), settings.Filter(r.fillSpec(c))...) {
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
	now := c.latest()
	return slices.ContainsFunc(c.waivers, func(x *Decided) bool {
		if x.Rule != f.Rule || x.Thread != f.Thread {
			return false
		}
		then := c.round(x.Round)
		if x.Thread == 0 {
			return x.Criterion == nil && then.terms() == now.terms()
		}
		was, is := then.criterion(x.Thread), now.criterion(x.Thread)
		if was == nil || is == nil {
			return was == is
		}
		return sameWording(was, is)
	})
}

func (r *replay) lintHistory(c *Contract) lint.History {
	h := lint.History{StartedUnapproved: r.startedUnapproved}
	for i, rd := range c.rounds {
		round := lint.Round{Threads: rd.threads, Amended: rd.amended, Reviews: lintReplies(rd.reviews)}
		if rd.proposal != nil {
			round.Document = rd.proposal.Document
			round.Proposal = rd.proposal.Part
		}
		h.Rounds = append(h.Rounds, round)
		for _, a := range rd.attempts {
			marks := make(map[Thread]contract.Mark, len(a.marks))
			for thread, x := range a.marks {
				marks[thread] = x.Mark
			}
			h.Attempts = append(h.Attempts, lint.Attempt{Round: i, Grades: lintReplies(a.grades), Marks: marks})
		}
	}
	for _, x := range c.Decisions {
		if x.Note != "" && x.Round >= 1 && x.Round <= len(h.Rounds) {
			round := &h.Rounds[x.Round-1]
			round.Notes = append(round.Notes, lint.Note{Thread: x.Thread, Text: x.Note})
		}
	}
	if n := len(r.progress); n > 0 {
		h.Progress = r.progress[n-1].Part
		h.ProgressPath = r.progress[n-1].Path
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
