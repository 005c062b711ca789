package lint

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"parley/contract/internal/align"
)

var (
	// literal matches code, a quotation, a path or an identifier.
	literal = lazyRegexp("`[^`]+`|" + `"[^"\n]+"|“[^”]+”|「[^」]+」|\B'[^'\n]+'\B|\B(?:/|--)[a-z][\w/:{}.-]*|` +
		`\b[\w/.-]*(?:\w_\w|\w\.[a-z]{2})[\w/-]*`)
	example = lazyRegexp(`\((?:e\.g\.|for example|such as|like|see )[^)]*\)|\b(?:e\.g\.|for example)[^;\n]*|[（(]例[^）)]*[）)]`)
)

func blanks(text string) string { return strings.Repeat(" ", len(text)) }

// maskLiterals blanks out the literals of a text. Like the other masks, it keeps every offset.
func maskLiterals(text string) string { return literal().ReplaceAllStringFunc(text, blanks) }

func withoutHedges(lower string) string {
	for _, mask := range [...]func(string, func(string) string) string{
		hedges().ReplaceAllStringFunc, standIns().ReplaceAllStringFunc, byHand().ReplaceAllStringFunc,
	} {
		lower = mask(lower, blanks)
	}
	return lower
}

// withoutLetOffs blanks out examples and exceptions, since no promise goes with them.
func withoutLetOffs(text string) string {
	text = example().ReplaceAllStringFunc(text, blanks)
	lower := lowerASCII(text)
	for _, at := range letOffs().FindAllStringIndex(lower, -1) {
		start, end := clauseAround(lower, at[0], at[1])
		// "Except X" governs what follows it, and "X is deferred" its whole clause.
		if opensClause := strings.TrimSpace(lower[at[1]:end]) != "" || start == 0; opensClause {
			start = at[0]
		}
		text = text[:start] + blanks(text[start:end]) + text[end:]
	}
	for _, at := range offeredInstead().FindAllStringIndex(lower, -1) {
		_, end := clauseAround(lower, at[1], at[1])
		text = text[:at[0]] + blanks(text[at[0]:end]) + text[end:]
	}
	return text
}

// offeredInstead opens a second way to pass, or a limit on when the promise holds.
var offeredInstead = lazyRegexp(`, or\b|\bonly (?:when|if)\b`)

// promised returns, in lower case, the words of a text that it would be a loss to lose.
func promised(text string) string {
	return withoutHedges(lowerASCII(maskLiterals(withoutLetOffs(text))))
}

// lightWords carry no promise of their own, or are judged as bounds and quantifiers.
const lightWords = `user system app application page screen able successfully correctly properly well work also still now
	just very really actual given so which who where what how they them you he she his her we our up out about over
	after before once upon while during until between per than more less fewer least most within under below above
	ms s sec second min minute hour day percent kb mb gb maximum minimum max
	zero one two three four five six seven eight nine ten eleven twelve
	all every each any both whole entire always never no not none nothing only exactly cannot without even
	get make take give cause result happen use using ensure need require being would let allow new other same such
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

// heft counts words. Text without spaces is read in overlapping pairs of
// characters, of which a word makes about two.
func heft(words align.Set) float64 {
	total := 0.0
	for word := range words {
		if first, _ := utf8.DecodeRuneInString(word); first >= 0x0e00 {
			total += 0.5
		} else {
			total++
		}
	}
	return total
}

// itemEnd matches the end of a clause, or of an item in a list.
var itemEnd = lazyRegexp(clauseEnd().String() + `|[/・+&]|\b(?:with|without|including|plus|before|after|so that)\b|と|[와과] |하고 `)

// lostWords finds a clause or an item of a list that is gone, or words that went
// with nothing in their place.
func (r *rewording) lostWords() string {
	if len(r.lost) == 0 {
		return ""
	}
	text := promised(r.before)
	// A number or a literal may say exactly what the lost words said loosely.
	gained := heft(r.gained) + float64(len(r.newQuantities()))
	shortfall := heft(r.lost) - gained
	var worst string
	worstShare, start := 0.0, 0
	for _, at := range append(itemEnd().FindAllStringIndex(text, -1), []int{len(text), len(text)}) {
		clause, original := text[start:at[0]], r.before[start:at[0]]
		start = at[1]
		words := weightyWords(clause)
		lost := words.Without(r.keptWords)
		if _, vague := vaguePhrase(scan(clause)); len(lost) == 0 || vague >= 0 && gained > 0 {
			continue
		}
		share := heft(lost) / heft(words)
		lostName := share == 1 && isProperName(original)
		if (lostName || isLoss(heft(lost), share, shortfall, gained)) && share > worstShare {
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

var realThing = phrases(`real|live|staging|production|ci|automat\w+|end-to-end|e2e|integration|headless`,
	`真实|自动|実際|本番|自動|실제|자동`)

// lostRealThing finds a word for a real or an automatic run that is gone, whatever took its place.
func (r *rewording) lostRealThing() string {
	at := realThing().FindStringIndex(promised(r.before))
	if at == nil || realThing().MatchString(lowerASCII(r.kept)) || commandOf(r.now) != commandOf(r.was) {
		return ""
	}
	return wasRemoved(r.before[at[0]:at[1]])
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
	missingFrom := func(text, other string) []string {
		other = align.Plain(other)
		return slices.DeleteFunc(literal().FindAllString(text, -1), func(l string) bool {
			return strings.Contains(other, align.Plain(strings.Trim(l, `"'“”「」`)))
		})
	}
	lost, added := missingFrom(withoutLetOffs(r.before), r.kept), missingFrom(r.after, wholeText(r.was))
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

func isCommand(literal string) bool { return literal[0] == '`' && strings.Contains(literal, " ") }

// newQuantities returns the numbers of the new wording that the old one lacks.
func (r *rewording) newQuantities() []quantity {
	olds := quantities(scanCode(wholeText(r.was)))
	return slices.DeleteFunc(quantities(scanCode(r.after)), func(q quantity) bool {
		return slices.ContainsFunc(olds, q.sameAmount)
	})
}

// lostNumber finds a number that is gone, or that gave way to an easier one.
func (r *rewording) lostNumber() string {
	before, after := scan(maskLiterals(withoutLetOffs(r.before))), scanCode(r.after)
	kept, news := quantities(scanCode(r.kept)), r.newQuantities()
	for _, old := range quantities(before) {
		if at := slices.IndexFunc(kept, old.sameAmount); at >= 0 {
			continue
		}
		at := slices.IndexFunc(news, func(q quantity) bool { return q.dimension == old.dimension })
		switch {
		case at < 0 && len(news) > 0:
			at = 0
		case at < 0 && old.value > 1:
			return wasRemoved(old.spell(before))
		case at < 0:
			// "One" and "0" have many other spellings.
			continue
		}
		if old.asksMoreThan(news[at]) {
			return became(old.spell(before), news[at].spell(after))
		}
	}
	return ""
}

func (q quantity) sameAmount(other quantity) bool { return q.value == other.value }

// asksMoreThan reports whether the quantity that took this one's place may be easier to meet.
func (q quantity) asksMoreThan(now quantity) bool {
	isStatus := func(q quantity) bool { return q.value >= 200 && q.value < 600 && q.to-q.at == 1 }
	switch {
	case q.sense != exactly:
		return !q.allows(now.value) && (q.dimension == now.dimension || q.sense == now.sense)
	case now.dimension == "xx":
		// A status gave way to its whole class.
		return true
	case q.dimension == "time":
		// A longer wait and a shorter soak are both easier.
		return true
	case q.dimension == "" || isStatus(now):
		// A port, a version or a status is a name, not an amount.
		return false
	}
	return now.value < q.value
}
