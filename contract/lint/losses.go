package lint

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"parley/contract/internal/align"
)

// lightWords carry no promise of their own, or are judged as bounds and quantifiers.
const lightWords = `user system app application page screen able successfully correctly properly well work
	also still now just very really actual given so which who where what how
	they them you he she his her we our up out about over
	after before once upon while during until between per than more less fewer least most within under below above
	ms s sec second min minute hour day percent kb mb gb maximum minimum max
	zero one two three four five six seven eight nine ten eleven twelve
	all every each any both whole entire always never no not none nothing only exactly cannot without even
	get make take give cause result happen use using ensure need require being would let allow other same such
	ユーザー 用户 사용자 可以 能够 可能 场合 場合 경우`

// synonyms are sets of words that criteria use for one another.
const synonyms = `show display render appear visible present list see shown print output;
	delete remove clear erase; save store persist write written keep kept retain preserve record;
	return respond answer reply response yield; reject refuse deny block forbid prevent;
	create add generate produce; click press tap select choose; pass succeed green success;
	contain include hold have; start begin launch open; end finish complete done; close dismiss;
	verify check confirm assert validate; update change edit modify; send sent deliver emit;
	error failure fail; invalid wrong bad incorrect; redirect navigate go lead; match equal`

// wordRoles maps the stem of each light word to "", and of each synonym to that of its set.
var wordRoles = sync.OnceValue(func() map[string]string {
	roles := map[string]string{}
	for set := range strings.SplitSeq(synonyms, ";") {
		words := align.Words(set)
		for _, word := range words {
			roles[word] = words[0]
		}
	}
	for _, word := range align.Words(lightWords) {
		roles[word] = ""
	}
	return roles
})

// weightyWords returns the words of a text that carry its promise, with synonyms made one.
func weightyWords(text string) align.Set {
	words := align.Set{}
	for _, word := range align.Words(text) {
		if standsFor, known := wordRoles()[word]; known {
			word = standsFor
		}
		if len(word) > 1 && !isDigit(word[0]) {
			words[word] = true
		}
	}
	return words
}

// isPair reports whether a word is one of the overlapping pairs of characters in
// which text without spaces is read.
func isPair(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return first >= 0x0e00
}

// withoutSeams takes out the pairs whose characters are both in the other text.
// Such a pair only shows that two words are no longer neighbours.
func withoutSeams(words align.Set, other string) align.Set {
	maps.DeleteFunc(words, func(word string, _ bool) bool {
		return isPair(word) && !strings.ContainsFunc(word, func(r rune) bool { return !strings.ContainsRune(other, r) })
	})
	return words
}

// cancelRespellings takes out of both sets the words that differ by a slip of the keys.
func cancelRespellings(lost, gained align.Set) {
	for _, was := range slices.Sorted(maps.Keys(lost)) {
		for now := range gained {
			if isRespelling(was, now) {
				delete(lost, was)
				delete(gained, now)
			}
		}
	}
}

// isRespelling reports whether two long words differ by one letter, or by two that
// changed places. The opening must agree, since a prefix such as "un" turns a word round.
func isRespelling(a, b string) bool {
	const shortest, opening = 5, 2
	if min(len(a), len(b)) < shortest || isPair(a) || a[:opening] != b[:opening] {
		return false
	}
	for a != "" && b != "" && a[0] == b[0] {
		a = a[1:]
		b = b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a = a[:len(a)-1]
		b = b[:len(b)-1]
	}
	swapped := len(a) == 2 && b == a[1:]+a[:1]
	return swapped || max(len(a), len(b)) == 1
}

// heft counts words, of which each makes about two pairs.
func heft(words align.Set) float64 {
	total := 0.0
	for word := range words {
		if isPair(word) {
			total += 0.5
		} else {
			total++
		}
	}
	return total
}

// itemEnd ends a clause, or an item in a list.
var itemEnd = phrases(clauseEnds + `|/|・|+|&|with|without|including|plus|before|after|so that|と|와 |과 |하고 `)

// lostWords finds a clause or an item of a list that is gone, or words that went
// with nothing in their place.
func (r *rewording) lostWords() string {
	if len(r.lost) == 0 {
		return ""
	}
	text := r.promised
	// A number or a literal may say exactly what the lost words said loosely.
	gained := heft(r.gained) + float64(len(r.newQuantities()))
	shortfall := heft(r.lost) - gained
	var worst string
	worstShare, start := 0.0, 0
	for _, end := range append(itemEnd.find(text), span{len(text), len(text)}) {
		clause, original := text[start:end.start], r.before.text[start:end.start]
		start = end.end
		words := weightyWords(clause)
		lost := words.Only(r.lost)
		if _, vague := vaguePhrase(scan(clause)); len(lost) == 0 || vague >= 0 && gained > 0 {
			continue
		}
		share := heft(lost) / heft(words)
		// Two characters, which make one pair, may be a whole item.
		lostItem := share == 1 && (isProperName(original) || gained == 0 && isPair(strings.TrimSpace(clause)))
		if (lostItem || isLoss(heft(lost), share, shortfall, gained)) && share > worstShare {
			worstShare = share
			worst = lostStretch(original, lost)
		}
	}
	if worst == "" {
		return ""
	}
	return wasRemoved(worst)
}

// isLoss reports whether a clause that lost some words, a share of its own, was
// cut rather than reworded. Shortfall is how many more words the whole criterion
// lost than it gained: the greater that is, the less the clause need have lost.
func isLoss(lost, share, shortfall, gained float64) bool {
	switch {
	case shortfall >= 2, shortfall >= 1 && gained == 0:
		return true
	case shortfall >= 1, lost >= 3:
		return share >= 0.5
	}
	return lost >= 2 && share >= 0.66
}

// isProperName reports whether an item of a list is a name, such as "Safari".
func isProperName(item string) bool {
	item = strings.TrimSpace(item)
	return item != "" && unicode.IsUpper(rune(item[0])) && !strings.Contains(item, " ")
}

var realThing = phrases(`real|live|staging|production|ci|automat{ed,ic,ically}|end-to-end|e2e|integration|headless
	script|test{,s,ed}|真实|自动|実際|本番|自動|실제|자동`)

// lostRealThing finds a word for a real or an automatic run that is gone, whatever took its place.
func (r *rewording) lostRealThing() string {
	found := realThing.find(r.promised)
	if found == nil || realThing.in(lowerASCII(r.kept)) || commandOf(r.now) != commandOf(r.was) {
		return ""
	}
	return wasRemoved(found[0].of(r.before.text))
}

var firmWords = phrases(`must|shall|and`)

// swappedWords finds a sentence that is the same but for one phrase, which is no
// known synonym. A true rewording seldom leaves all the rest in place.
func (r *rewording) swappedWords() string {
	if len(r.lost) == 0 && !firmWords.in(r.before.words) {
		return ""
	}
	edits := slices.DeleteFunc(align.Changes(r.was.Text, r.now.Text), func(c align.Change) bool {
		return !c.Removed && !c.Added
	})
	if len(edits) != 2 || !edits[0].Removed || !edits[1].Added {
		return ""
	}
	was, now := lowerASCII(edits[0].Text), lowerASCII(edits[1].Text)
	// After "no" or "if", an "or" adds a case.
	offersChoice := was == "and" && now == "or" && !caseOpeners.in(r.before.words)
	if offersChoice || oneOf(was, "must", "shall") && now == "can" {
		return became(was, now)
	}
	_, vague := vaguePhrase(scan(r.was.Text))
	sharpened := vague >= 0 || withoutHedges(was) != was || strings.ContainsAny(now, "0123456789`\"")
	if sharpened || heft(weightyWords(was).Only(r.lost)) < 1 {
		return ""
	}
	return became(edits[0].Text, edits[1].Text)
}

// lostStretch cuts a clause down to the run from its first lost word to its last.
func lostStretch(clause string, lost align.Set) string {
	words := strings.Fields(clause)
	isLost := func(word string) bool { return weightyWords(word).Common(lost) > 0 }
	first := max(slices.IndexFunc(words, isLost), 0)
	last := len(words)
	for last > first+1 && !isLost(words[last-1]) {
		last--
	}
	return strings.Join(words[first:last], " ")
}

// lostLiteral finds code, a quotation or a path that is gone and was not just renamed.
func (r *rewording) lostLiteral() string {
	if r.before.literals == nil {
		return ""
	}
	lost := r.before.literalsNotIn(r.kept)
	added := r.after.literalsNotIn(wholeText(r.was))
	for i, was := range lost {
		words := align.WordSet(was)
		at := slices.IndexFunc(added, func(now string) bool { return align.WordSet(now).Common(words) > 0 })
		if at < 0 && len(lost) == len(added) && len(words) <= 3 {
			at = i
		}
		switch {
		case at >= 0 && isCommand(was):
			if how := laxerCommand(strings.Trim(was, "`"), strings.Trim(added[at], "`")); how != "" {
				return how
			}
		case at < 0:
			return wasRemoved(strings.Trim(was, `"`))
		}
	}
	return ""
}

// literalsNotIn returns the literals that another text lacks, but for those in exceptions and examples.
func (p prose) literalsNotIn(other string) []string {
	other = align.Plain(other)
	text := blankOut(p.text, letOffSpans(p.words)...)
	var missing []string
	for _, at := range p.literals {
		if l := at.of(text); !strings.Contains(other, align.Plain(strings.Trim(l, `"'“”「」`))) {
			missing = append(missing, l)
		}
	}
	return missing
}

func isCommand(literal string) bool { return literal[0] == '`' && strings.Contains(literal, " ") }
