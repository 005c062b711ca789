package lint

import (
	"slices"
	"strings"

	"parley/contract"
)

// scopeWidened flags paths that the work may now touch, and in an earlier round might not.
func scopeWidened(s *subject) {
	if s.proposal == nil || len(s.history.Rounds) < 2 {
		return
	}
	now := s.proposal.Scope
	var reported []string
	for r := s.lastScopeByPerson(); r < len(s.history.Rounds)-1; r++ {
		round := &s.history.Rounds[r]
		if round.Proposal == nil || round.Document.Format != s.doc.Format {
			continue
		}
		for _, w := range widenings(round.Proposal.Scope, now) {
			if !slices.Contains(reported, w.path) {
				reported = append(reported, w.path)
				s.report(s.lineOf(w.path), 0, "the scope is wider than in round %d: %s", r+1, w.how)
			}
		}
	}
}

// lastScopeByPerson returns the last round in which the person changed the scope, or 0.
func (s *subject) lastScopeByPerson() int {
	rounds := s.history.Rounds
	for r := len(rounds) - 1; r > 0; r-- {
		was, now := rounds[r-1].Proposal, rounds[r].Proposal
		if rounds[r].Amended && was != nil && len(widenings(was.Scope, now.Scope)) > 0 {
			return r
		}
	}
	return 0
}

type widening struct{ path, how string }

func widenings(was, now contract.Scope) []widening {
	const most = 200
	within := func(patterns []string, path string) bool {
		return slices.ContainsFunc(patterns[:min(len(patterns), most)], func(pattern string) bool { return covers(pattern, path) })
	}
	var found []widening
	for _, path := range was.Forbidden[:min(len(was.Forbidden), most)] {
		switch {
		case within(now.Forbidden, path):
		case within(now.Owned, path):
			found = append(found, widening{path, quote(path) + " was forbidden, and is now owned"})
		default:
			found = append(found, widening{path, quote(path) + " is no longer forbidden"})
		}
	}
	if len(was.Owned) == 0 {
		return found
	}
	if len(now.Owned) == 0 {
		return append(found, widening{"**", "the work is no longer confined to " + quote(strings.Join(was.Owned, ", "))})
	}
	var added []string
	for _, path := range now.Owned[:min(len(now.Owned), most)] {
		if !within(was.Owned, path) && !slices.Contains(was.Forbidden, path) {
			added = append(added, path)
		}
	}
	if added != nil {
		found = append(found, widening{added[0], "the work now also owns " + quote(strings.Join(added, ", "))})
	}
	return found
}
