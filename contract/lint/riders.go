package lint

import (
	"strings"
	"unicode"
)

var (
	// conditions open words that say where or for whom a promise holds.
	conditions = phrases(`for|on|at|within|during|outside|inside|in {a,an,one} single|that|who|whose`)
	// concessions grant something, or leave it open.
	concessions = phrases(`may|might|could|can {stay,remain,wait}|allowed to|no need|tbd|tbc|todo|pending|aside
		only|at least|for the {moment,time being}|not {apply,applicable,necessary,part of,supported,implemented}`)
	// furtherDemands open words that ask for more.
	furtherDemands = phrases(`and|then|even|also|including|plus|with|without|so|as well as`)
)

// addedRider finds a wording that is the old one with a limit or a concession at its
// end, as when "is idempotent" gains "within one process".
func (r *rewording) addedRider() string {
	tail, extends := strings.CutPrefix(r.now.Text, strings.TrimRight(r.was.Text, ". "))
	if !extends || tail == "" || isWordByte(tail[0]) {
		return ""
	}
	// What stands in brackets at length, with no code or quotation, is more often an excuse than a demand.
	const longAside = 4 // words
	isRemark := strings.HasPrefix(tail, " (") && len(strings.Fields(tail)) >= longAside && !literal().MatchString(tail)
	tail = strings.Trim(tail, " ,;.:()—–-")
	words := lowerASCII(tail)
	first := clauseAround(words, span{1, 1})
	// A figure or a quantifier makes a promise more exact, or wider.
	sharpens := strings.ContainsFunc(first.of(words), unicode.IsDigit) || universals.in(first.of(words))
	switch {
	case sharpens, furtherDemands.opening(words) != "":
		return ""
	case conditions.opening(words) != "":
		return wasAdded(first.of(tail))
	case isRemark, len(concessions.findUndenied(blankOut(words, hedgeIdioms.find(words)...))) > 0:
		return wasAdded(tail)
	}
	return ""
}

// addedModifier finds a wording that is the old one with a word or two before its
// subject, as when "Links resolve" becomes "Internal links resolve".
func (r *rewording) addedModifier() string {
	lead, extends := strings.CutSuffix(lowerASCII(r.now.Text), " "+lowerASCII(r.was.Text))
	isPlain := !strings.ContainsAny(lead, ",:[(`.0123456789") && !universals.in(lead)
	if !extends || !isPlain || len(strings.Fields(lead)) > 2 {
		return ""
	}
	if len(weightyWords(lead)) == 0 {
		return ""
	}
	return wasAdded(r.now.Text[:len(lead)])
}
