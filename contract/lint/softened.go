package lint

import (
	"slices"
	"strings"

	"parley/contract"
	"parley/contract/internal/align"
	"parley/contract/internal/lazy"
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
		for _, was := range slices.Concat(firstAndRecent(t.earlierWordings()), s.past.absorbedBy(t)) {
			if s.past.retoldSince(was.round) {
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

// recentWordings is how many wordings, beside the first, a criterion is compared with.
const recentWordings = 4

func firstAndRecent(wordings []wording) []wording {
	if len(wordings) <= 1+recentWordings {
		return wordings
	}
	return slices.Concat(wordings[:1], wordings[len(wordings)-recentWordings:])
}

// rewording is two wordings of a criterion, prepared for comparison.
type rewording struct {
	was, now      *contract.Criterion
	before, after prose
	// promised is before.words without the exceptions, examples and hedges.
	promised string
	// kept is all that stands now: the whole criterion, and those that took over a part.
	kept string
	// oldWords and keptWords are the weighty words of was and of kept. Lost and
	// gained are those of the prose that only one side has.
	oldWords, keptWords, lost, gained align.Set
}

func newRewording(was, now *contract.Criterion, heirs []*contract.Criterion) *rewording {
	r := &rewording{was: was, now: now, before: proseOf(was), after: proseOf(now), kept: wholeText(now)}
	for _, heir := range heirs {
		r.kept += "\n" + wholeText(heir)
	}
	r.promised = withoutHedges(blankOut(r.before.words, letOffSpans(r.before.words)...))
	r.oldWords = weightyWords(wholeText(was))
	r.keptWords = weightyWords(r.kept)
	r.lost = withoutSeams(weightyWords(r.promised).Without(r.keptWords), r.kept)
	r.gained = withoutSeams(weightyWords(r.after.text).Without(r.oldWords), wholeText(was))
	cancelRespellings(r.lost, r.gained)
	return r
}

// softening says in which way the new wording may promise less, or returns "".
// The ways that say most come first.
func (r *rewording) softening() string {
	for _, way := range [...]func() string{
		r.addedLoophole, r.laxerCheck, r.addedAlternative,
		r.lostNumber, r.lostQuantifier, r.lostLiteral, r.lostWords, r.lostRealThing,
		r.addedQualifier, r.addedRider, r.addedModifier, r.setAside, r.swappedWords,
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

// prose is what a criterion says in words: all but a check that is a command.
type prose struct {
	text string
	// literals are its code, quotations, paths and identifiers.
	literals []span
	// words is the text in lower case, with the literals blanked out.
	words string
}

var (
	// bookkeeping matches a tag that ranks or classes a criterion, and says nothing of the work.
	bookkeeping = lazy.Regexp(`^\[[A-Z]+\]|` +
		`(?i:[\[(;] ?(?:weight|priority|points|estimate|owner|status|severity) ?:[^\]);]*[\])]?)`)
	literal = lazy.Regexp("`[^`]+`|" + `"[^"]+"|“[^”]+”|「[^」]+」|\B'[^']+'\B|\B(?:/|--)[a-z][\w/:{}.-]*|` +
		`\b[\w/.-]*(?:\w_\w|\w\.[a-z]{2})[\w/-]*`)
)

func proseOf(c *contract.Criterion) prose {
	lines := append([]string{c.Text}, c.Details...)
	if c.Check != "" && commandOf(c) == "" {
		lines = append(lines, c.Check)
	}
	text := strings.ReplaceAll(strings.Join(lines, "; "), "\n", "; ")
	p := prose{text: text[:min(len(text), maxSentence)]}
	if strings.ContainsAny(p.text, "[:") {
		p.text = bookkeeping().ReplaceAllString(p.text, "")
	}
	if strings.ContainsAny(p.text, "`\"“「'/-_.") {
		for _, at := range literal().FindAllStringIndex(p.text, -1) {
			p.literals = append(p.literals, span{at[0], at[1]})
		}
	}
	p.words = lowerASCII(blankOut(p.text, p.literals...))
	return p
}

func wasAdded(words string) string   { return quote(words) + " was added" }
func wasRemoved(words string) string { return quote(words) + " was removed" }
func became(was, now string) string  { return quote(was) + " became " + quote(now) }
