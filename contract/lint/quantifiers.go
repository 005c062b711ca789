package lint

import (
	"slices"
	"strings"
	"unicode"

	"parley/contract/internal/align"
)

var (
	universals = phrases(`all|every{,one,thing,where}|each|any{,one,thing,where}|whole|entire{,ly}|both|always|full
		no|none|never|nothing|zero|0|所有|全部|每|始终|任何|すべて|全|各|常に|必ず|모든|전체|항상|각 `)
	exclusives = phrases(`only|exactly|solely|exclusively|just|identical|nothing {else,but}|no other|cannot
		仅|只|恰好|のみ|だけ|정확히|만 `)
	plainDenials = phrases(`no|not|never|without|cannot|{ca,wo,do,does,is,are,must}n't|不得|不能|不会|禁止`)
	// denials are all the ways in which a plain denial may be restated.
	denials = phrases(`no|not|never|none|nothing|without|cannot|nor|{ca,wo,do,does,is,are,must}n't|zero|0
		un{able,changed,touched,affected,modified}|{prevent,block,reject}{,s,ed}|refuse{,s,d}|den{y,ies,ied}
		disabled|hid{e,es,den}|free|clean{,ly}|absent|empty|不|无|没|禁止|ない|なし|ず|ません|않|없|안 `)
	// falseQuantifiers are bounds and idioms that would pass for one of the above.
	falseQuantifiers = phrases(`{no,not} {more,less,fewer,longer,later,larger,slower} than|not exceed|at all|not only`)
)

// lostQuantifier finds an "all", "only" or "not" that has gone with nothing like it in its place.
func (r *rewording) lostQuantifier() string {
	before := blankOut(r.promised, falseQuantifiers.find(r.promised)...)
	kept := lowerASCII(r.kept)
	for _, kind := range [...]struct{ was, now phraseSet }{
		{universals, universals}, {exclusives, exclusives}, {plainDenials, denials},
	} {
		found := kind.was.find(before)
		if len(found) == 0 || len(found) <= len(kind.now.find(kept)) {
			continue
		}
		gone := slices.IndexFunc(found, func(at span) bool { return !strings.Contains(kept, at.of(before)) })
		at := found[max(gone, 0)]
		// "No errors" and "cannot edit" are denials too, and may be restated as any other.
		if !denials.in(at.of(before)) || !denials.in(kept) {
			clause := r.before.text[at.start:clauseAround(before, at).end]
			if strings.TrimSpace(clause) == at.of(r.before.text) {
				clause = clauseAround(before, at).of(r.before.text)
			}
			return wasRemoved(at.of(r.before.text)) + " from " + quote(clause)
		}
	}
	return ""
}

// limiters open words that limit what came before them.
var limiters = phrases(`for|in|on|under|during|that|which|touched|added|changed|listed|related`)

// addedQualifier finds words put into a sweeping claim that limit its reach, as
// when "all tests pass" becomes "all unit tests pass".
func (r *rewording) addedQualifier() string {
	if len(r.gained) == 0 || !universals.in(r.before.words) {
		return ""
	}
	var lead string
	changes := align.Changes(lowerASCII(r.was.Text), lowerASCII(r.now.Text))
	for i, change := range changes {
		if change.Added {
			clause := lead[clauseAround(lead, span{len(lead), len(lead)}).start:]
			added := change.Text[:clauseAround(change.Text, span{1, 1}).end]
			midClause := i+1 < len(changes) && added == change.Text && !clauseEnd.in(added)
			if r.limitsReach(clause, added, midClause) {
				return wasAdded(added) + " after " + quote(clause)
			}
		}
		if !change.Removed {
			lead += change.Text
		}
	}
	return ""
}

// limitsReach reports whether words that were added to a clause narrow its quantifier.
func (r *rewording) limitsReach(clause, added string, midClause bool) bool {
	// A number makes a claim more exact, and a quantifier makes it wider.
	sharpens := strings.ContainsFunc(added, unicode.IsDigit) || universals.in(added)
	if sharpens || len(weightyWords(added).Without(r.oldWords)) == 0 {
		return false
	}
	onlyAdded := len(r.lost) == 0
	sweeping := universals.in(clause) || onlyAdded && plainDenials.in(clause)
	modifies := onlyAdded && midClause || limiters.opening(strings.TrimLeft(added, " (")) != ""
	return sweeping && modifies
}
