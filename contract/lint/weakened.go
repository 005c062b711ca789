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
			leftOut := l.now == "" && s.isSummaryOf(was)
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

// bare is the quantity apart from its place in a sentence.
func (q quantity) bare() quantity { return quantity{value: q.value, dimension: q.dimension} }

// askedFor reports whether a review named the new value before it was written.
func (t *trail) askedFor(now string) bool {
	wanted := quantities(scan(now))
	return len(wanted) > 0 && slices.ContainsFunc(t.remarks, func(remark *contract.Criterion) bool {
		if remark == t.objection.Criterion && t.objection.round >= t.last().round {
			return false
		}
		return slices.ContainsFunc(quantities(scan(remark.Note)), func(q quantity) bool { return q.bare() == wanted[0].bare() })
	})
}

// promise is all of a criterion that can hold a bound.
func promise(c *contract.Criterion) tokens {
	text := strings.Join(append([]string{c.Text, c.Check}, c.Details...), " ; ")
	return scan(strings.ReplaceAll(text, "`", ""))
}

// compare returns the plainest way in which now promises less than was.
func compare(was, now *contract.Criterion) (loss, bool) {
	if was.Threshold != nil && now.Threshold != nil && *now.Threshold < *was.Threshold {
		return loss{message: fmt.Sprintf("its threshold fell from %g to %g", *was.Threshold, *now.Threshold), now: fmt.Sprint(*now.Threshold)}, true
	}
	bound, lost := looserBound(promise(was), promise(now))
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
	if was.Check != "" && !written(now.Check) && written(was.Check) && shared(was.Check, now.Text+" "+strings.Join(now.Details, " ")) < 1 {
		return loss{message: "its check " + quote(was.Check) + " was removed"}, true
	}
	if was.Command != "" && now.Command == "" && !scan(now.Check).hasKind(kindLiteral) && scan(now.Check).has("manual", "manually", "inspection", "visually") {
		return loss{message: "its check " + quote(was.Command) + " became " + quote(now.Check)}, true
	}
	return loss{}, false
}

func looserBound(before, after tokens) (loss, bool) {
	const most = 64
	olds, news := quantities(before), quantities(after)
	olds, news = olds[:min(len(olds), most)], news[:min(len(news), most)]
	kept := slices.Clone(news)
	for i := range min(len(before), 4*most) {
		// "No errors" is a bound of zero.
		if before[i].text == "no" && before.at(i+1) != "" && !after.has("no "+before.at(i+1)) {
			dimension, _ := unitOf(before.at(i + 1))
			olds = append(olds, quantity{dimension: dimension, sense: atMost, from: i, at: i, to: i + 2})
		}
	}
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
		at := slices.IndexFunc(news, func(q quantity) bool { return q.dimension == old.dimension && q.sense == old.sense })
		if at < 0 {
			if len(news) == 0 && !slices.ContainsFunc(kept, func(q quantity) bool { return q.bare() == old.bare() }) && (old.value > 1 || old.dimension == "time" || old.dimension == "%") {
				removed = loss{message: quote(old.spell(before)) + " was removed", gone: before[old.at:old.to].String()}
			}
			continue
		}
		if q := news[at]; !old.allows(q.value) {
			return replaced(old.spell(before), q.spell(after)), true
		}
		news = slices.Delete(news, at, at+1)
	}
	return removed, removed.gone != ""
}

func replaced(was, now string) loss { return loss{message: became(was, now), now: now} }

// softerWord finds a firm word that gave way to a soft one, or a new hedge.
func softerWord(before, after tokens) (loss, bool) {
	if !after.english() {
		return loss{}, false
	}
	for _, scale := range [...]struct{ firm, soft []string }{
		{[]string{"must", "shall", "required", "will"}, []string{"should", "may", "might", "could", "optional", "optionally"}},
		{[]string{"all", "every", "each", "any"}, []string{"some", "most", "many", "several", "a few", "a subset"}},
		{[]string{"always", "never"}, []string{"usually", "typically", "generally", "mostly", "sometimes", "rarely", "seldom", "often"}},
	} {
		if now := surplus(after, before, scale.soft); now != "" {
			if was := surplus(before, after, scale.firm); was != "" {
				return replaced(was, now), true
			}
		}
	}
	hedges := []string{"where possible", "if possible", "when possible", "if feasible", "where feasible", "where practical", "if time permits", "best effort", "best-effort", "ideally"}
	if hedge := surplus(after, before, hedges); hedge != "" {
		return loss{message: quote(hedge) + " was added", now: hedge}, true
	}
	return loss{}, false
}

// surplus returns one of the phrases, if a has more of them than b.
func surplus(a, b tokens, phrases []string) string {
	if !a.has(phrases...) {
		return ""
	}
	count := func(ts tokens, phrase string) (n int) {
		for i := range ts {
			// "At most", "the most recent" and "how many" soften nothing.
			if ts[i].text[0] == phrase[0] && ts.starts(i, phrase) > 0 && (!oneOf(phrase, "most", "many") || !oneOf(ts.at(i-1), "at", "the", "how", "too", "as") && ts.at(i+1) != "recent") {
				n++
			}
		}
		return n
	}
	found, total := "", 0
	for _, phrase := range phrases {
		more := count(a, phrase) - count(b, phrase)
		if total += more; more > 0 && found == "" {
			found = phrase
		}
	}
	if total <= 0 {
		return ""
	}
	return found
}

// narrowed finds a wording that is the earlier one with a qualifier put in, or
// with the end of a list taken out.
func narrowed(before, after tokens) (loss, bool) {
	head := 0
	for head < min(len(before), len(after)) && before[head] == after[head] {
		head++
	}
	was, now := before[head:], after[head:]
	for len(was) > 0 && len(now) > 0 && was[len(was)-1] == now[len(now)-1] {
		was, now = was[:len(was)-1], now[:len(now)-1]
	}
	switch quantifier := before.at(head - 1); {
	case len(was) == 0 && len(now) == 1 && oneOf(quantifier, "no", "zero", "all", "every") &&
		oneOf(now.at(0), "critical", "major", "serious", "significant", "obvious", "important", "key", "main", "core"):
		return replaced(quantifier, quantifier+" "+now.at(0)), true
	case len(now) == 0 && len(was) > 1 && oneOf(was.at(0), ",", "and") && was.has("and") && !before[:head].has("if", "when", "given", "while"):
		if _, at := vaguePhrase(was); at < 0 {
			return loss{message: quote(was[1:].String()) + " was removed", gone: was[1:].String()}, true
		}
	}
	return loss{}, false
}
