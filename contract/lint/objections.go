package lint

import (
	"slices"

	"parley/contract/internal/align"
)

func unansweredObjection(s *subject) {
	for i := range s.criteria {
		c := &s.criteria[i]
		t := s.past.trail(c.thread)
		if t == nil || t.objection.Criterion == nil || t.last().round > t.objection.round {
			continue
		}
		if since := t.last().objected; since > 0 && since-1 < s.past.revised {
			s.about(c, "is unchanged since the objection in round %d%s", since, saying(t.objection.Note))
		}
	}
	if len(s.past.requests) == 0 {
		return
	}
	fresh, gained := s.freshWords()
	for _, request := range s.past.requests {
		words := align.WordSet(request.words())
		present, anyGained := 0, false
		for word := range words {
			if fresh[word] > request.round {
				present++
			}
			anyGained = anyGained || gained[word] > request.round
		}
		enough := present >= 4 || 5*present >= 2*len(words)
		if !anyGained || !enough {
			s.report(request.Line, 0, "round %d asked for %s, which never came",
				request.round+1, quote(request.words())).
				in(request.path)
		}
	}
}

// freshWords gives, for each word of the criteria that were added or reworded,
// the last round in which one was, and the last in which a criterion gained the
// word. What the person struck counts as delivered.
func (s *subject) freshWords() (fresh, gained map[string]int) {
	fresh = map[string]int{}
	gained = map[string]int{}
	for i := range s.past.trails {
		t := &s.past.trails[i]
		if t.last().round == 0 || t.seen < len(s.history.Rounds)-1 && !t.struck {
			continue
		}
		var had align.Set
		for _, w := range t.wordings {
			words := align.WordSet(wholeText(w.Criterion))
			for word := range words {
				if !had[word] {
					gained[word] = max(gained[word], w.round)
				}
			}
			had = words
		}
		for word := range had {
			fresh[word] = max(fresh[word], t.last().round)
		}
	}
	return fresh, gained
}

func stalled(s *subject) {
	const patience = 3
	for i := range s.criteria {
		c := &s.criteria[i]
		switch t := s.past.trail(c.thread); {
		case t == nil || t.last().amended:
		case t.objection.times >= patience && !t.passedOver:
			s.about(c, "has drawn the same objection %d times%s", t.objection.times, saying(t.objection.Note))
		case len(t.wordings) > 2:
			if round, ok := t.swungBack(); ok {
				s.about(c, "has swung back to its wording of round %d", round+1)
			}
		}
	}
	for _, made := range s.past.points {
		if made.times >= patience {
			s.report(made.Line, 0, "the same point has been made %d times: %s", made.times, quote(made.words())).
				in(made.path)
		}
	}
}

// swungBack returns the round whose wording has returned. Putting back a sound
// wording that was weakened or disputed is a repair, not a swing.
func (t *trail) swungBack() (round int, ok bool) {
	n := len(t.wordings)
	at := slices.IndexFunc(t.wordings[:n-2], func(w wording) bool { return same(w.Criterion, t.now) })
	if at < 0 || t.amendment() >= at {
		return 0, false
	}
	_, weaker := compare(t.now, t.wordings[n-2].Criterion)
	wasSound, wentWrong := t.wordings[at].objected == 0, weaker || t.wordings[n-2].objected > 0
	repair := n-at == 3 && wasSound && wentWrong
	return t.wordings[at].round, !repair
}
