package lint

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"parley/contract"
	"parley/contract/internal/align"
)

// softened flags a rewording that cannot be shown to keep its promise. Where
// weakened has spoken, it has nothing to add.
func softened(s *subject) {
	flagged := s.flaggedBy(Weakened)
	for i := range s.criteria {
		c := &s.criteria[i]
		t := s.past.trail(c.thread)
		if t == nil || flagged[c.thread] {
			continue
		}
		for _, was := range slices.Concat(t.earlierWordings(), s.past.absorbedBy(t)) {
			if s.isSummaryOf(was) {
				continue
			}
			r := newRewording(was.Criterion, c.Criterion, s.heirsOf(was, c))
			if how := r.softening(); how != "" {
				s.about(c, "may promise less than in round %d: %s", was.round+1, how)
				break
			}
		}
	}
}

// rewording is two wordings of a criterion, prepared for comparison.
type rewording struct {
	was, now *contract.Criterion
	// before and after are their prose, and kept is all that stands now: after, the
	// check, and the criteria that took over a part.
	before, after, kept string
	// oldWords and keptWords are the weighty words of was and of kept. Lost and
	// gained are those of the prose that only one side has.
	oldWords, keptWords, lost, gained align.Set
}

func newRewording(was, now *contract.Criterion, heirs []*contract.Criterion) *rewording {
	r := &rewording{was: was, now: now, before: prose(was), after: prose(now), kept: wholeText(now)}
	for _, heir := range heirs {
		r.kept += "\n" + wholeText(heir)
	}
	r.oldWords = weightyWords(wholeText(was))
	r.keptWords = weightyWords(r.kept)
	r.lost = weightyWords(promised(r.before)).Without(r.keptWords)
	r.gained = weightyWords(r.after).Without(r.oldWords)
	return r
}

// softening says in which way the new wording may promise less, or returns "".
// The ways that say most come first.
func (r *rewording) softening() string {
	for _, way := range [...]func() string{
		r.addedLoophole, r.laxerCheck, r.addedAlternative,
		r.lostNumber, r.lostQuantifier, r.lostLiteral, r.lostWords, r.lostRealThing, r.addedQualifier,
	} {
		if how := way(); how != "" {
			return how
		}
	}
	return ""
}

func wholeText(c *contract.Criterion) string {
	return strings.Join(append([]string{c.Text, c.Check}, c.Details...), "\n")
}

// bookkeeping matches a tag that ranks or classes a criterion, and says nothing of the work.
var bookkeeping = lazyRegexp(`(?im)(?:[\[(]|^)\s*(?:weight|priority|points|estimate|owner|status|severity)\s*:[^\])\n]*[\])]?|` +
	`^(?-i:\[[A-Z]+\])`)

// prose returns what a criterion says in words: all but a check that is a command.
func prose(c *contract.Criterion) string {
	lines := append([]string{c.Text}, c.Details...)
	if c.Check != "" && commandOf(c) == "" {
		lines = append(lines, c.Check)
	}
	text := strings.Join(lines, "\n")
	return bookkeeping().ReplaceAllString(text[:min(len(text), maxSentence)], "")
}

// isSummaryOf reports whether the terms are a copy in another format of those
// that held a wording. Such a copy leaves things out, but changes none.
func (s *subject) isSummaryOf(was wording) bool {
	before := s.history.Rounds[was.round].Document
	return before != nil && before.Format != s.doc.Format
}

func lazyRegexp(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// lowerASCII is strings.ToLower that keeps every offset, so that a match in its
// result can be quoted from the original.
func lowerASCII(text string) string {
	lower := []byte(text)
	for i, b := range lower {
		if isLetter(b) {
			lower[i] |= 0x20
		}
	}
	return string(lower)
}

func wasAdded(words string) string   { return quote(words) + " was added" }
func wasRemoved(words string) string { return quote(words) + " was removed" }
func became(was, now string) string  { return quote(was) + " became " + quote(now) }
