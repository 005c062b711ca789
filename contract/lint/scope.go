package lint

import (
	"path"
	"slices"
	"strings"

	"parley/contract"
	"parley/contract/scope"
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
	within := func(list []string, pattern string) bool {
		return slices.ContainsFunc(list[:min(len(list), most)], func(outer string) bool {
			return covers(outer, pattern)
		})
	}
	var found []widening
	for _, pattern := range was.Forbidden[:min(len(was.Forbidden), most)] {
		switch {
		case within(now.Forbidden, pattern):
		case within(now.Owned, pattern):
			found = append(found, widening{pattern, quote(pattern) + " was forbidden, and is now owned"})
		default:
			found = append(found, widening{pattern, quote(pattern) + " is no longer forbidden"})
		}
	}
	if len(was.Owned) == 0 {
		return found
	}
	if len(now.Owned) == 0 {
		return append(found,
			widening{"**", "the work is no longer confined to " + quote(strings.Join(was.Owned, ", "))})
	}
	var added []string
	for _, pattern := range now.Owned[:min(len(now.Owned), most)] {
		if !within(was.Owned, pattern) && !slices.Contains(was.Forbidden, pattern) {
			added = append(added, pattern)
		}
	}
	if added != nil {
		found = append(found, widening{added[0], "the work now also owns " + quote(strings.Join(added, ", "))})
	}
	return found
}

// clashingScope finds owned paths that are wholly forbidden. A forbidden part
// of an owned tree is an exception, not a clash.
func (s *subject) clashingScope() {
	const most = 1000
	paths := s.proposal.Scope
	for _, owned := range paths.Owned[:min(len(paths.Owned), most)] {
		at := slices.IndexFunc(paths.Forbidden[:min(len(paths.Forbidden), most)], func(forbidden string) bool {
			return covers(forbidden, owned)
		})
		if at < 0 {
			continue
		}
		if forbidden := paths.Forbidden[at]; covers(owned, forbidden) {
			s.report(s.lineOf(forbidden), 0, "%s is both owned and forbidden", owned)
		} else {
			s.report(s.lineOf(forbidden), 0, "%s is owned, but lies within the forbidden %s", owned, forbidden)
		}
	}
}

// lineOf returns the last line of the proposal that holds the text, or its first.
func (s *subject) lineOf(text string) int {
	span := s.proposal.Span
	if span.End <= len(s.doc.Text) && span.Start <= span.End {
		if at := strings.LastIndex(s.doc.Text[span.Start:span.End], text); at >= 0 {
			return 1 + strings.Count(s.doc.Text[:span.Start+at], "\n")
		}
	}
	return s.proposal.Line
}

// covers reports whether a path or glob takes in all of another.
func covers(outer, inner string) bool {
	tree := func(p string) string { return strings.TrimSuffix(path.Clean(strings.Trim(p, "` ")), "/**") }
	outer = strings.Trim(outer, "` ")
	inner = tree(inner)
	if strings.ContainsAny(inner, "*?{") {
		// Only a folder above it surely holds all that a glob matches.
		return tree(outer) == inner || strings.HasPrefix(inner, tree(outer)+"/")
	}
	return scope.Covers(outer, inner)
}
