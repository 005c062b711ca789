package lint

import (
	"slices"
	"strings"

	"parley/contract"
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
		words, met, taken := align.WordSet(request.words()), 0, false
		for word := range words {
			if fresh[word] > request.round {
				met++
			}
			taken = taken || gained[word] > request.round
		}
		if !taken || met < 4 && 5*met < 2*len(words) {
			s.report(request.Line, 0, "round %d asked for %s, which never came", request.round+1, quote(request.words())).in(request.path)
		}
	}
}

// freshWords gives, for each word of the criteria that were added or reworded,
// the last round in which one was, and the last in which a criterion gained the
// word. What the person struck counts as delivered.
func (s *subject) freshWords() (fresh, gained map[string]int) {
	fresh, gained = map[string]int{}, map[string]int{}
	for i := range s.past.trails {
		t := &s.past.trails[i]
		if t.last().round == 0 || t.seen < len(s.history.Rounds)-1 && !t.struck {
			continue
		}
		var had align.Set
		for _, w := range t.wordings {
			words := align.WordSet(strings.Join(append([]string{w.Text, w.Check}, w.Details...), "\n"))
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
			s.report(made.Line, 0, "the same point has been made %d times: %s", made.times, quote(made.words())).in(made.path)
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
	repair := n-at == 3 && t.wordings[at].objected == 0 && (weaker || t.wordings[n-2].objected > 0)
	return t.wordings[at].round, !repair
}

func verdictConflict(s *subject) {
	for _, reply := range s.standing {
		part := reply.Part
		against := slices.IndexFunc(part.Criteria, func(c contract.Criterion) bool { return failed(c.Mark) || c.Mark == contract.MarkObject })
		yes := part.Conflict || against >= 0 && (part.Verdict == contract.VerdictPass || part.Verdict == contract.VerdictAccept)
		switch {
		case yes && against < 0:
			s.report(part.Line, 0, "the verdict says yes, but the rest of the %s does not", part.Role).in(reply.Path)
		case yes:
			item, thread := &part.Criteria[against], Thread(0)
			if threads := reply.threadsOf(against); len(threads) > 0 {
				thread = threads[0]
			}
			format := map[contract.Mark]string{
				contract.MarkFail:    "the verdict is PASS, but %s failed",
				contract.MarkPartial: "the verdict is PASS, but %s passed only in part",
				contract.MarkObject:  "the review accepts, but objects to %s",
			}[item.Mark]
			s.report(item.Line, thread, format, rowName(item)).in(reply.Path)
		case part.Verdict == contract.VerdictFail && allPass(part):
			s.report(part.Line, 0, "the verdict is FAIL, but every row passes").in(reply.Path).doubtful(true)
		}
	}
}

func allPass(grade *contract.Part) bool {
	return len(grade.Criteria) > 0 &&
		!slices.ContainsFunc(grade.Criteria, func(c contract.Criterion) bool { return c.Mark != contract.MarkPass }) &&
		!slices.ContainsFunc(grade.Scores, func(s contract.Score) bool { return s.Mark != contract.MarkPass })
}
