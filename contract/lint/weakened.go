package lint

import (
	"fmt"
	"slices"
	"strings"

	"parley/contract"
	"parley/contract/internal/align"
)

// loss is one way in which a wording promises less than an earlier one.
type loss struct {
	message string
	// now is what took the place of the promise, and gone what left without that.
	now, gone string
}

func weakened(s *subject) {
	for i := range s.criteria {
		c := &s.criteria[i]
		t := s.past.trail(c.thread)
		if t == nil {
			continue
		}
		for _, was := range t.earlierWordings() {
			l, lost := compare(was.Criterion, c.Criterion)
			leftOut := l.now == "" && s.past.retoldSince(was.round)
			if !lost || leftOut || s.movedElsewhere(l.gone, was, c) {
				continue
			}
			f := s.about(c, "is weaker than in round %d: %s", was.round+1, l.message)
			asked := t.askedFor(l.now)
			if asked {
				f.Message += ", as the review suggested"
			}
			f.doubtful(asked || l.now == "")
			break
		}
	}
}

// movedElsewhere reports whether words that c has lost stand in another criterion now.
func (s *subject) movedElsewhere(gone string, was wording, c *criterion) bool {
	if gone == "" {
		return false
	}
	var heirs string
	for _, heir := range s.heirsOf(was, c) {
		heirs += wholeText(heir) + "\n"
	}
	words := align.WordSet(gone)
	return 2*words.Common(align.WordSet(heirs)) > len(words)
}

// askedFor reports whether a review named the new value before it was written.
func (t *trail) askedFor(now string) bool {
	wanted := quantities(scan(now))
	return len(wanted) > 0 && slices.ContainsFunc(t.remarks, func(remark *contract.Criterion) bool {
		if remark == t.objection.Criterion && t.objection.round >= t.last().round {
			return false
		}
		return slices.ContainsFunc(quantities(scan(remark.Note)), func(q quantity) bool {
			return q.bare() == wanted[0].bare()
		})
	})
}

// compare returns the plainest way in which now promises less than was.
func compare(was, now *contract.Criterion) (loss, bool) {
	if was.Threshold != nil && now.Threshold != nil && *now.Threshold < *was.Threshold {
		message := fmt.Sprintf("its threshold fell from %g to %g", *was.Threshold, *now.Threshold)
		return loss{message: message, now: fmt.Sprint(*now.Threshold)}, true
	}
	bound, lost := looserBound(allTokens(was), allTokens(now))
	if lost && bound.gone == "" {
		return bound, true
	}
	before, after := scan(was.Text), scan(now.Text)
	if l, ok := softerWord(before, after); ok {
		return l, true
	}
	if lost {
		return bound, true
	}
	if l, ok := narrowed(before, after); ok && shared(l.gone, now.Check+" "+strings.Join(now.Details, " ")) < 1 {
		return l, true
	}
	return lostCheck(was, now)
}

// allTokens returns all of a criterion that can hold a bound.
func allTokens(c *contract.Criterion) tokens {
	return scanCode(strings.ReplaceAll(wholeText(c), "\n", " ; "))
}

// lostCheck finds a check that is gone, or a command that became a look by hand.
func lostCheck(was, now *contract.Criterion) (loss, bool) {
	if written(was.Check) && !written(now.Check) && shared(was.Check, wholeText(now)) < 1 {
		return loss{message: "its check " + wasRemoved(was.Check)}, true
	}
	check := scan(now.Check)
	manual := now.Command == "" && !check.hasKind(kindLiteral) &&
		check.has("manual", "manually", "inspection", "visually")
	if was.Command != "" && manual {
		return loss{message: "its check " + became(was.Command, now.Check)}, true
	}
	return loss{}, false
}

// maxBounds is how many numbers of one criterion are compared.
const maxBounds = 64

// looserBound finds a bound that lets more pass, or else one that is gone.
func looserBound(before, after tokens) (loss, bool) {
	olds, news := quantities(before), quantities(after)
	olds = append(olds[:min(len(olds), maxBounds)], zeroBounds(before, after)...)
	news = news[:min(len(news), maxBounds)]
	kept := slices.Clone(news)
	// What is unchanged is set aside first, so that reordering changes nothing.
	olds = slices.DeleteFunc(olds, func(old quantity) bool {
		at := slices.IndexFunc(news, func(q quantity) bool { return q.bare() == old.bare() })
		if at >= 0 {
			news = slices.Delete(news, at, at+1)
		}
		return at >= 0 || old.sense == exactly
	})
	var removed loss
	for _, old := range olds {
		at := slices.IndexFunc(news, func(q quantity) bool {
			return q.dimension == old.dimension && q.sense == old.sense
		})
		if at >= 0 {
			if q := news[at]; !old.allows(q.value) {
				return replaced(old.spell(before), q.spell(after)), true
			}
			news = slices.Delete(news, at, at+1)
			continue
		}
		// A count of 0 or 1 has many spellings without a number.
		needsNumber := old.value > 1 || oneOf(old.dimension, "time", "%")
		stillStated := slices.ContainsFunc(kept, func(q quantity) bool { return q.bare() == old.bare() })
		if len(news) == 0 && needsNumber && !stillStated {
			removed = loss{message: wasRemoved(old.spell(before)), gone: before[old.at:old.to].String()}
		}
	}
	return removed, removed.gone != ""
}

// zeroBounds returns the phrases such as "no errors" that only the earlier wording has.
func zeroBounds(before, after tokens) []quantity {
	var bounds []quantity
	for i := range min(len(before)-1, 4*maxBounds) {
		if noun := before.at(i + 1); before[i].text == "no" && !after.has("no "+noun) {
			dimension, _ := unitOf(noun)
			bounds = append(bounds, quantity{dimension: dimension, sense: atMost, from: i, at: i, to: i + 2})
		}
	}
	return bounds
}

func replaced(was, now string) loss { return loss{message: became(was, now), now: now} }

// softerWord finds a firm word that gave way to a soft one, or a new hedge.
func softerWord(before, after tokens) (loss, bool) {
	if !after.english() {
		return loss{}, false
	}
	for _, scale := range [...]struct{ firm, soft string }{
		{"must|shall|required|will", "should|may|might|could|optional|optionally"},
		{"all|every|each|any", "some|most|many|several|a few|a subset"},
		{"always|never", "usually|typically|generally|mostly|sometimes|rarely|seldom|often"},
	} {
		if now := surplus(after, before, scale.soft); now != "" {
			if was := surplus(before, after, scale.firm); was != "" {
				return replaced(was, now), true
			}
		}
	}
	const plainHedges = "where possible|if possible|when possible|if feasible|where feasible|where practical|" +
		"if time permits|best effort|best-effort|ideally"
	if hedge := surplus(after, before, plainHedges); hedge != "" {
		return loss{message: wasAdded(hedge), now: hedge}, true
	}
	return loss{}, false
}

// surplus returns one of the phrases, which are set apart by "|", if a has more of them than b.
func surplus(a, b tokens, phrases string) string {
	found, total := "", 0
	for phrase := range strings.SplitSeq(phrases, "|") {
		more := occurrences(a, phrase) - occurrences(b, phrase)
		total += more
		if more > 0 && found == "" {
			found = phrase
		}
	}
	if total <= 0 {
		return ""
	}
	return found
}

// occurrences counts a phrase, but for "at most", "the most recent", "how many" and the like.
func occurrences(ts tokens, phrase string) int {
	n := 0
	for i := range ts {
		if ts[i].text[0] != phrase[0] || ts.starts(i, phrase) == 0 {
			continue
		}
		idiomatic := oneOf(ts.at(i-1), "at", "the", "how", "too", "as") || ts.at(i+1) == "recent"
		if !idiomatic || !oneOf(phrase, "most", "many") {
			n++
		}
	}
	return n
}

// narrowed finds a wording that is the earlier one with a qualifier put in, or
// with the end of a list taken out.
func narrowed(before, after tokens) (loss, bool) {
	head, tail := 0, 0
	for head < min(len(before), len(after)) && before[head] == after[head] {
		head++
	}
	for head+tail < min(len(before), len(after)) && before[len(before)-1-tail] == after[len(after)-1-tail] {
		tail++
	}
	removed, added := before[head:len(before)-tail], after[head:len(after)-tail]
	quantifier := before.at(head - 1)
	qualifies := oneOf(quantifier, "no", "zero", "all", "every") &&
		oneOf(added.at(0), "critical", "major", "serious", "significant", "obvious", "important", "key", "main", "core")
	if len(removed) == 0 && len(added) == 1 && qualifies {
		return replaced(quantifier, quantifier+" "+added.at(0)), true
	}
	endsList := len(removed) > 1 && oneOf(removed.at(0), ",", "and") && removed.has("and")
	if len(added) > 0 || !endsList || before[:head].has("if", "when", "given", "while") {
		return loss{}, false
	}
	if _, vague := vaguePhrase(removed); vague >= 0 {
		return loss{}, false
	}
	return loss{message: wasRemoved(removed[1:].String()), gone: removed[1:].String()}, true
}
