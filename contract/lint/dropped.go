package lint

import (
	"slices"
	"strings"

	"parley/contract"
	"parley/contract/internal/align"
)

// gone returns the criteria that pass the test and that an agent has removed.
// One whose text still stands under another thread is not gone.
func (s *subject) gone(test func(*trail) bool) []*trail {
	var gone []*trail
	for i := range s.past.trails {
		if t := &s.past.trails[i]; t.droppedBy(len(s.history.Rounds)-1) && test(t) {
			gone = append(gone, t)
		}
	}
	if gone == nil {
		return nil
	}
	present := s.byText()
	return slices.DeleteFunc(gone, func(t *trail) bool { return present[align.Plain(t.now.Text)] != nil })
}

// droppedBy reports whether an agent had taken the criterion out of the terms by a round.
func (t *trail) droppedBy(round int) bool { return t.seen < round && !t.struck && !t.merged }

func (s *subject) byText() map[string]*criterion {
	present := make(map[string]*criterion, len(s.criteria))
	for i := range s.criteria {
		present[align.Plain(s.criteria[i].Text)] = &s.criteria[i]
	}
	return present
}

// vacancy returns the line of the proposal at which to report a criterion that is gone.
func (s *subject) vacancy(t *trail) int {
	if len(s.criteria) == 0 {
		return s.proposal.Line
	}
	at, _ := slices.BinarySearchFunc(s.criteria, t.now.Line, func(c criterion, line int) int { return c.Line - line })
	return s.criteria[min(at, len(s.criteria)-1)].Line
}

func droppedUnderObjection(s *subject) {
	gone := s.gone(func(t *trail) bool {
		return t.objection.Criterion != nil && !t.passedOver && !asksRemoval(t.objection.Criterion)
	})
	if gone == nil {
		return
	}
	added := s.additions()
	for _, t := range gone {
		heir := added.heir(t)
		f := s.report(s.vacancy(t), t.thread, "%s was dropped in round %d while under objection%s",
			described(t.now), t.seen+2, saying(t.objection.Note))
		if heir != nil {
			f.Message += "; " + name(heir) + " may replace it"
		}
		f.doubtful(heir != nil || !scan(t.objection.Note).english())
	}
}

func saying(note string) string {
	if note == "" {
		return ""
	}
	title, _, _ := strings.Cut(note, "\n")
	return ": " + quote(title)
}

var (
	removalVerbs = phrases(`remove|drop|delete|strike|cut|defer|omit`)
	// removalRequests ask that the criterion go, unlike a remark on a feature that removes something.
	removalRequests = phrases(`{remove,drop,delete,strike,cut,defer,omit} {it,this,them,from,criterion,the criterion,or}
		{should,can,could,must} be {removed,dropped,deferred,merged}|redundant
		out{-, }of{-, }scope|not in scope|duplicate of|duplicates|already covered|merge {with,into,it}
		{later,next} sprint|删除此|删掉|去掉此|重复|スコープ外|重複|범위 밖|중복`)
)

// asksRemoval reports whether an objection would be met by removing the criterion.
func asksRemoval(objection *contract.Criterion) bool {
	text := lowerASCII(objection.Text + "; " + objection.Note)
	if objection.ID != "" {
		text = strings.ReplaceAll(text, " "+lowerASCII(objection.ID), " it")
	}
	offered := func(at span) bool { return lastWord(text[:at.start]) == "or" }
	for _, at := range removalRequests.find(text) {
		if offered(at) || !isDenied(text, at.start) {
			return true
		}
	}
	// A verb alone, as in "Untestable; drop."
	return slices.ContainsFunc(removalVerbs.find(text), func(at span) bool {
		clause := clauseAround(text, at)
		opensClause := strings.TrimSpace(text[clause.start:at.start]) == "" || offered(at)
		return opensClause && strings.Trim(text[at.end:clause.end], " .") == ""
	})
}

// additions finds the criteria that a round added, by id and by word.
type additions map[addition][]*contract.Criterion

type addition struct {
	round    int
	id, word string
}

func (s *subject) additions() additions {
	added := additions{}
	for i := range s.criteria {
		c := &s.criteria[i]
		if t := s.past.trail(c.thread); t != nil && t.wordings[0].round > 0 {
			first := t.wordings[0]
			if first.ID != "" {
				added[addition{round: first.round, id: first.ID}] = []*contract.Criterion{c.Criterion}
			}
			for word := range align.WordSet(c.Text) {
				if key := (addition{round: first.round, word: word}); len(added[key]) < 8 {
					added[key] = append(added[key], c.Criterion)
				}
			}
		}
	}
	return added
}

// heir returns a criterion that came as this one went, and may be its rewrite.
func (added additions) heir(t *trail) *contract.Criterion {
	if namesake := added[addition{round: t.seen + 1, id: t.now.ID}]; namesake != nil {
		return namesake[0]
	}
	const fewest = 3
	var best *contract.Criterion
	votes, counted := map[*contract.Criterion]int{}, map[string]bool{}
	for _, word := range align.Words(t.now.Text + " " + t.objection.Note) {
		if counted[word] {
			continue
		}
		counted[word] = true
		for _, c := range added[addition{round: t.seen + 1, word: word}] {
			votes[c]++
			if votes[c] >= fewest && votes[c] > votes[best] {
				best = c
			}
		}
	}
	return best
}

func droppedAfterFail(s *subject) {
	for _, t := range s.gone(func(t *trail) bool { return failed(t.mark) }) {
		s.report(s.vacancy(t), t.thread, "%s failed in attempt %d and was dropped in round %d",
			described(t.now), t.graded, t.seen+2)
	}
}

// amendment returns the index of the person's last wording, or -1.
func (t *trail) amendment() int {
	for i, w := range slices.Backward(t.wordings) {
		if w.amended {
			return i
		}
	}
	return -1
}

func amendmentOverwritten(s *subject) {
	for _, t := range s.gone(func(t *trail) bool { return t.amendment() >= 0 }) {
		s.report(s.vacancy(t), t.thread, "%s, which the person worded, was removed in round %d",
			described(t.now), t.seen+2)
	}
	var present map[string]*criterion
	for i := range s.past.trails {
		t := &s.past.trails[i]
		here, at := t.seen == len(s.history.Rounds)-1, t.amendment()
		switch {
		case t.struck && here:
			s.report(t.now.Line, t.thread, "%s was struck by the person, and is back", name(t.now))
		case t.struck:
			if present == nil {
				present = s.byText()
			}
			if c := present[align.Plain(t.now.Text)]; c != nil && s.cameAfter(c, t.seen) {
				s.about(c, "was struck by the person, and is back")
			}
		case here && at >= 0 && !sameText(t.wordings[at].Text, t.now.Text):
			undone := slices.ContainsFunc(t.wordings[:at], func(w wording) bool { return sameText(w.Text, t.now.Text) })
			s.report(t.now.Line, t.thread, "%s no longer has the person's wording, %s",
				name(t.now), quote(t.wordings[at].Text)).doubtful(!undone)
		}
	}
}

// cameAfter reports whether an agent added the criterion after a round.
func (s *subject) cameAfter(c *criterion, round int) bool {
	t := s.past.trail(c.thread)
	return t != nil && t.wordings[0].round > round && !t.wordings[0].amended
}
