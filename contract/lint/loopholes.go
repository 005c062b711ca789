package lint

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"parley/contract/internal/align"
)

// phrases compiles a list of English phrases, which match whole words, and a list
// of Chinese, Japanese and Korean ones, which match anywhere. Both are alternations.
func phrases(english, unspaced string) func() *regexp.Regexp {
	return lazyRegexp(`\b(?:` + english + `)\b|` + unspaced)
}

var (
	// letOffs excuse the builder wherever they stand.
	letOffs = phrases(
		`(?:where|when|if|as far as|as much as|to the extent|wherever|whenever) `+
			`(?:possible|feasible|practical|practicable|applicable|available|supported|reasonable|needed|necessary|time)|`+
			`best[- ]effort|ideally|preferably|optional(?:ly)?|nice[- ]to[- ]have|stretch goal|`+
			`except|excluding|unless|other than|apart from|aside from|ignoring|barring|save for|exempt(?:ed)?|`+
			`(?:as|so) long as|provided that|assuming|subject to|depending on|waived|`+
			`known (?:flaky|failing|failures?|issues?|limitations?)|pre-?existing (?:failures?|errors?|warnings?)|`+
			`(?:is|are) (?:also )?(?:acceptable|tolerated|fine|ok|okay|sufficient|enough|excluded)|suffices|`+
			`may be \w+ed|can be (?:skipped|omitted|ignored|left)|(?:do|does) not (?:count|block)|`+
			`will (?:come|follow|be (?:added|done|handled|addressed))|left for|not yet|`+
			`not (?:required|needed|covered|tested|verified|in scope)|need not|non-blocking|`+
			`out[- ]of[- ]scope|deferred|postponed|future work|follow-up|for now|unverified|`+
			`(?:later|next|future) (?:sprint|release|iteration|phase|milestone)`,
		`尽量|尽可能|如有可能|如果可能|可选|除外|除非|除了|暂不|暂时|可跳过|可忽略|即可|下个迭代|后续迭代|不要求|`+
			`可能な(?:限り|場合|範囲)|できる(?:限り|だけ)|なるべく|できれば|任意|を除[くき]|対象外|次の?スプリント|てもよい|でも可|`+
			`가능한 (?:경우|한)|가능하면|가급적|선택 ?사항|제외|다음 스프린트|추후|생략 가능`)

	// hedges soften the promise that they stand in.
	hedges = phrases(
		`may|might|could|should|(?:tr(?:y|ies)|attempts?|aims?|intends?|strives?|(?:is|are) (?:meant|designed|expected)) to|`+
			`usually|typically|generally|mostly|normally|largely|eventually|roughly|approximately|nearly|almost|`+
			`most|some|several|many|a few|a subset|a sample|majority|at least one|representative|`+
			`main|major|critical|common|basic|core|partial(?:ly)?|happy[- ]path|significant|obvious`,
		`主要|大部分|大多数|部分|基本|大致|通常|一部|ほとんど|概ね|おおむね|主な|原則|주요|대부분|일부|대체로`)

	// standIns take the place of the real thing, and byHand that of an automatic check.
	standIns = phrases(
		`mock(?:s|ed)?|stub(?:s|bed)?|fakes?|faked|fixtures?|simulat(?:ed|es|or|ion)|emulat(?:ed|or)|hard-?coded|`+
			`sample|dummy|canned|in-memory|synthetic|placeholder|pre-?recorded|recorded (?:\w+ )?(?:responses?|data)|`+
			`dry[- ]run|test double`,
		`模拟|假数据|硬编码|写死|示例数据|桩|モック|ダミー|スタブ|固定値|サンプル|모킹|모의|목업|더미|하드코딩|샘플`)
	byHand = phrases(
		`manual(?:ly)?|by hand|by eye|inspection|visually|code review|reviewer|human|`+
			`by reading|reading the|read through|spot[- ]check(?:ed)?`,
		`人工|手动|目测|手動|目視|수동|육안`)

	// denial ends in a word that turns the next phrase round, as in "not only by a mock".
	denial = lazyRegexp(`(?:\b(?:no|not|never|without|nor|cannot|instead of|rather than|even)\b(?: [\w-]+){0,3} |` +
		`(?:不|非|禁止|无)\pL{0,3})$`)
	// idiom matches a hedge's word where it hedges nothing.
	idiom = lazyRegexp(`^(?:most recent|may not|should not|should never)`)

	clauseEnd = lazyRegexp(`[,;:()\n，。；：、（）]|\.\s|\s[—–→-]\s|\b(?:and|then|but|while)\b|并且?|和|以及|および|及び| 및 `)
)

// addedLoophole finds a new exception, hedge, stand-in or check by hand.
func (r *rewording) addedLoophole() string {
	before, after := lowerASCII(maskLiterals(r.before)), lowerASCII(maskLiterals(r.after))
	for _, kind := range [...]struct {
		phrases func() *regexp.Regexp
		// anywhere is set if it counts in a clause that only adds to the old ones.
		anywhere bool
	}{{letOffs, true}, {hedges, false}, {standIns, len(r.lost) > 0}, {byHand, len(r.lost) > 0}} {
		now := affirmed(kind.phrases(), after)
		if len(now) == 0 || len(now) <= len(affirmed(kind.phrases(), before)) {
			continue
		}
		for _, at := range now {
			start, end := clauseAround(after, at[0], at[1])
			isNew := strings.Count(after, after[at[0]:at[1]]) > strings.Count(before, after[at[0]:at[1]])
			if isNew && (kind.anywhere || r.continuesOld(after[start:end])) {
				return wasAdded(r.after[at[0]:end])
			}
		}
	}
	return ""
}

// affirmed returns where the phrases stand in lower-case text, but for those that are denied.
func affirmed(phrases *regexp.Regexp, text string) [][]int {
	var found [][]int
	for _, at := range phrases.FindAllStringIndex(text, -1) {
		lead, rest := text[max(at[0]-48, 0):at[0]], text[at[0]:]
		comparative := strings.HasPrefix(rest, "m") && oneOf(lastWord(lead), "at", "how", "too", "as")
		// "No critical errors" is narrower than "no errors".
		narrowsDenial := phrases == hedges() && !strings.HasSuffix(lead, "not ")
		denied := phrases != letOffs() && !narrowsDenial && denial().MatchString(lead)
		if !comparative && !denied && !idiom().MatchString(rest) {
			found = append(found, at)
		}
	}
	return found
}

func lastWord(text string) string {
	text = strings.TrimRight(text, " ")
	return text[strings.LastIndexByte(text, ' ')+1:]
}

// clauseAround widens a range of the text to the ends of its clause.
func clauseAround(text string, from, to int) (start, end int) {
	for _, at := range clauseEnd().FindAllStringIndex(text, -1) {
		if at[1] <= from {
			start = at[1]
		} else if at[0] >= to {
			return start, at[0]
		}
	}
	return start, len(text)
}

// continuesOld reports whether a clause of the new wording restates one of the old.
func (r *rewording) continuesOld(clause string) bool {
	words := weightyWords(withoutHedges(lowerASCII(clause)))
	return len(words) > 0 && 2*words.Common(r.oldWords) >= len(words)
}

var (
	// alternative matches a word that offers a second way to pass, or ties the promise to a condition.
	alternative = phrases(`or|if|only (?:when|if|for|on|in|after|while|during)`, `或|または|もしくは|또는|혹은|仅在|仅限|場合のみ|경우에만`)
	// notAlternative matches where such a word opens a bound or a denial.
	notAlternative = lazyRegexp(`^or (?:more|less|fewer|higher|lower|above|below|equal|later|newer|greater|faster|not)\b`)
	// addsCase opens a clause in which "or" adds a case to be handled.
	addsCase = lazyRegexp(`\b(?:no|not|never|without|neither|cannot|if|when|whether|even|after|given)\b|不|无|当`)
)

// addedAlternative finds an "or" or an "if" that follows what was promised.
// Before it, as in "a missing or expired token gets 401", it asks for more.
func (r *rewording) addedAlternative() string {
	before, after := lowerASCII(maskLiterals(r.before)), lowerASCII(maskLiterals(r.after))
	found := alternative().FindAllStringIndex(after, -1)
	if len(found) <= len(alternative().FindAllStringIndex(before, -1)) {
		return ""
	}
	old := weightyWords(r.was.Text)
	for _, at := range found {
		start, end := clauseAround(after, at[0], at[1])
		lead, added := after[start:at[0]], after[at[0]:end]
		if strings.TrimSpace(lead) == "" && strings.HasSuffix(after[:start], ",") {
			start, _ = clauseAround(after, start-1, start-1)
			lead = after[start:at[0]]
		}
		followsPromise := 2*weightyWords(r.after[:at[0]]).Common(old) > len(old)
		restates := r.continuesOld(r.after[start:at[0]])
		isCase := strings.HasPrefix(added, "or") && addsCase().MatchString(lead) || lastWord(lead) == "even"
		// "When" may have become "if", or the clause have moved.
		isOld := strings.Contains(before, added) || !strings.HasPrefix(added, "or") && len(r.gained) == 0
		harmless := isCase || isOld || notAlternative().MatchString(added)
		if followsPromise && restates && !harmless {
			return wasAdded(r.after[at[0]:end])
		}
	}
	return ""
}

// narrowing opens words that limit what came before them.
var narrowing = lazyRegexp(`^\s*\(?(?:for|in|on|under|during|that|which|touched|added|changed|listed|related)\b`)

// addedQualifier finds words put into a sweeping claim that limit its reach, as
// when "all tests pass" becomes "all unit tests pass".
func (r *rewording) addedQualifier() string {
	was := lowerASCII(maskLiterals(r.was.Text))
	if !universals().MatchString(was) {
		return ""
	}
	var lead string
	for _, change := range align.Changes(lowerASCII(r.was.Text), lowerASCII(r.now.Text)) {
		if change.Removed {
			continue
		}
		start, _ := clauseAround(lead, len(lead), len(lead))
		_, end := clauseAround(change.Text, 1, 1)
		clause, added := lead[start:], change.Text[:end]
		lead += change.Text
		if !change.Added || strings.ContainsFunc(added, unicode.IsDigit) || universals().MatchString(added) {
			continue
		}
		sweeping := universals().MatchString(maskLiterals(clause)) || len(r.lost) == 0 && plainDenials().MatchString(clause)
		followsQuantifier := oneOf(lastWord(clause), "all", "every", "each", "any") && len(r.lost) == 0
		isNew := len(weightyWords(added).Without(r.oldWords)) > 0
		limits := followsQuantifier || sweeping && narrowing().MatchString(added)
		if isNew && limits {
			return wasAdded(added) + " after " + quote(clause)
		}
	}
	return ""
}

var (
	universals = phrases(`all|every\w*|each|any\w*|whole|entire(?:ly)?|both|always|full|no|none|never|nothing|zero|0`,
		`所有|全部|每|始终|任何|すべて|全て|全|各|常に|必ず|모든|전체|항상|각 `)
	exclusives = phrases(`only|exactly|solely|exclusively|just|identical|nothing (?:else|but)|no other|cannot`, `仅|只|恰好|のみ|だけ|정확히|만 `)
	denials    = phrases(`no|not|never|none|nothing|without|cannot|nor|\w+n't|zero|0|un\w+ed|prevent\w*|block\w*|reject\w*|refus\w*|`+
		`den\w+|disabled|hid\w+|free|clean\w*|absent|empty`, `不|无|没|禁止|ない|なし|ず|ません|않|없|안 `)
	plainDenials = phrases(`no|not|never|without|cannot|\w+n't`, `不得|不能|不会|禁止`)
)

// lostQuantifier finds an "all", "only" or "not" that has gone with nothing like it in its place.
func (r *rewording) lostQuantifier() string {
	before, kept := lowerASCII(promised(r.before)), lowerASCII(r.kept)
	for _, kind := range [...]struct{ was, now func() *regexp.Regexp }{
		{universals, universals}, {exclusives, exclusives}, {plainDenials, denials},
	} {
		found := kind.was().FindAllStringIndex(falseQuantifier().ReplaceAllStringFunc(before, blanks), -1)
		if len(found) <= len(kind.now().FindAllStringIndex(kept, -1)) {
			continue
		}
		at := found[max(slices.IndexFunc(found, func(at []int) bool { return !strings.Contains(kept, before[at[0]:at[1]]) }), 0)]
		// "No errors" and "cannot edit" are denials, and may be restated as any other.
		word := before[at[0]:at[1]]
		if denials().MatchString(word) && denials().MatchString(kept) {
			continue
		}
		_, end := clauseAround(before, at[0], at[1])
		return quote(r.before[at[0]:at[1]]) + " was removed from " + quote(r.before[at[0]:end])
	}
	return ""
}

// falseQuantifier matches a bound or an idiom that would pass for a quantifier.
var falseQuantifier = lazyRegexp(`\b(?:no|not) (?:\w+ than|exceed)|\bat all\b|\bnot only\b`)
