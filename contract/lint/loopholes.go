package lint

import (
	"slices"
	"strings"
)

var (
	// letOffs excuse the builder wherever they stand.
	letOffs = phrases(`
		{where,when,if,wherever,whenever} {possible,feasible,practical,practicable,reasonable}
		{where,when,if} {applicable,available,supported,needed,necessary}|if time|permitting
		{as far as,as much as,to the extent} possible|best{-, }effort|ideally|preferably|optional{,ly}
		nice{-, }to{-, }have|stretch goal|except|excluding|unless|other than|{apart,aside} from|ignoring|barring
		save for|exempt{,ed}|{as,so} long as|provided that|assuming|subject to|depending on|waived
		, provid{ed,ing}|(provided|on {,the }condition|given that|insofar as|with the exception
		excluded|excepted|not {included,counted,counting,including}
		known {flaky,failing,failure,failures,issue,issues,limitation,limitations,gap,gaps}
		{pre-existing,preexisting} {failures,errors,warnings}
		{is,are} {,also }{acceptable,tolerated,fine,ok,okay,sufficient,enough}|suffices
		may be|can be {skipped,omitted,ignored,left}|{do,does} not {count,block}
		will {come,follow}|will be {added,done,handled,addressed}|left for|not yet
		not {required,needed,covered,tested,verified,in scope}|need not|non-blocking
		out{-, }of{-, }scope|deferred|postponed|future work|follow-up|for now|unverified
		{in,for,by,from,of} this {sprint,criterion,phase,iteration,milestone}|minus|short of
		{later,next,future} {sprint,release,iteration,phase,milestone}
		尽量|尽可能|如有可能|如果可能|可选|除外|除非|除了|暂不|暂时|可跳过|可忽略|即可|下个迭代|后续迭代|不要求
		可能な{限り,場合,範囲}|できる{限り,だけ}|なるべく|できれば|除{く,き,いて}|対象外|次{,の}スプリント|てもよい|でも可
		가능한 {경우,한}|가능하면|가급적|선택{, }사항|제외|다음 스프린트|추후|생략 가능`)

	// hedges soften the promise that they stand in.
	hedges = phrases(`
		may|might|could|should|ought to|{try,tries,aim,aims,intends,strives} to|attempt{,s}
		{is,are} {meant,designed,expected} to
		usually|typically|generally|mostly|normally|largely|eventually|roughly|approximately|nearly|almost
		most|some|several|many|a few|a subset|a sample|majority|at least one|representative
		main|major|critical|common|basic|core|partial{,ly}|happy{-, }path|significant|obvious
		主要|大部分|大多数|部分|基本|大致|通常|一部|ほとんど|概ね|おおむね|主な|原則|주요|대부분|일부|대체로`)
	// hedgeIdioms use a hedge's word and hedge nothing.
	hedgeIdioms = phrases(`most recent{,ly}|may not|should {not,never}|{at,how,too,as} {most,many}`)

	// standIns take the place of the real thing, and byHand that of an automatic check.
	standIns = phrases(`
		mock{,s,ed}|stub{,s,bed}|fake{,s,d}|fixture{,s}|simulat{ed,es,or,ion}|emulat{ed,or}|hard{-,}coded
		sample|dummy|canned|in-memory|synthetic|placeholder|pre{-,}recorded|recorded {response,responses,data}
		dry{-, }run|test double
		模拟|假数据|硬编码|写死|示例数据|桩|モック|ダミー|スタブ|固定値|サンプル|모킹|모의|목업|더미|하드코딩|샘플`)
	byHand = phrases(`
		manual{,ly}|by {hand,eye,reading}|inspection|visually|code review|reviewer|human|reading the|read through
		spot{-, }check{,ed}|人工|手动|目测|手動|目視|수동|육안`)
)

// addedLoophole finds a new exception, hedge, stand-in or check by hand.
func (r *rewording) addedLoophole() string {
	for _, kind := range [...]struct {
		find func(text string) []span
		// anywhere is set if it counts in a clause that only adds to the old ones.
		anywhere bool
	}{
		{letOffs.find, true},
		{findHedges, false},
		{standIns.findUndenied, len(r.lost) > 0},
		{byHand.findUndenied, len(r.lost) > 0},
	} {
		found := kind.find(r.after.words)
		if len(found) == 0 || len(found) <= len(kind.find(r.before.words)) {
			continue
		}
		for _, at := range found {
			phrase, clause := at.of(r.after.words), clauseAround(r.after.words, at)
			isNew := strings.Count(r.after.words, phrase) > strings.Count(r.before.words, phrase)
			if isNew && (kind.anywhere || r.restatesOld(clause.of(r.after.words))) {
				return wasAdded(r.after.text[at.start:clause.end])
			}
		}
	}
	return ""
}

// approximations are hedges only before a number.
var approximations = phrases(`about|around|circa|close to|near|~|≈|约|約|약`)

func findHedges(text string) []span {
	found := hedges.find(blankOut(text, hedgeIdioms.find(text)...))
	for _, at := range approximations.find(text) {
		if rest := strings.TrimLeft(text[at.end:], " $"); rest != "" && isDigit(rest[0]) {
			found = append(found, at)
		}
	}
	return found
}

// findUndenied is find without the phrases that the text denies.
func (p phraseSet) findUndenied(text string) []span {
	return slices.DeleteFunc(p.find(text), func(at span) bool { return isDenied(text, at.start) })
}

// withoutHedges blanks out the words of lower-case text that soften it.
func withoutHedges(text string) string {
	return blankOut(text, slices.Concat(findHedges(text), standIns.find(text), byHand.find(text))...)
}

// restatesOld reports whether a lower-case clause of the new wording is mostly one of the old.
func (r *rewording) restatesOld(clause string) bool {
	words := weightyWords(withoutHedges(clause))
	return len(words) > 0 && 2*words.Common(r.oldWords) >= len(words)
}

var (
	// alternatives offer a second way to pass, or tie the promise to a condition.
	alternatives = phrases(`or|otherwise|else|{fall,falls,falling} back|but|although|though|however
		if|when|whenever|once|until|where|only {when,if,for,on,in,after,while,during}
		或|但|または|もしくは|ただし|또는|혹은|단,|仅在|仅限|場合のみ|경우에만`)
	boundEnds = phrases(`or {more,less,fewer,higher,lower,above,below,equal,later,newer,greater,faster,not,without}`)
	// caseOpeners begin a clause in which "or" adds a case to be handled.
	caseOpeners = phrases(`no|not|never|without|neither|cannot|if|when|whether|even|after|given|不|无|当`)
)

// addedAlternative finds an "or" or an "if" that follows what was promised.
// Before it, as in "a missing or expired token gets 401", it asks for more.
func (r *rewording) addedAlternative() string {
	text := r.after.words
	found := alternatives.find(text)
	if len(found) == 0 || len(found) <= len(alternatives.find(r.before.words)) {
		return ""
	}
	old := weightyWords(r.was.Text)
	for _, at := range found {
		clause := clauseAround(text, at)
		for strings.HasSuffix(text[:clause.start], ",") && len(weightyWords(r.after.text[clause.start:at.start])) == 0 {
			// It belongs to the clause before the comma, or to a list of values there.
			clause.start = clauseAround(text, span{clause.start - 1, clause.start - 1}).start
		}
		followsPromise := 2*weightyWords(r.after.text[:at.start]).Common(old) > len(old)
		restates := r.restatesOld(lowerASCII(r.after.text[clause.start:at.start]))
		clause.end = clauseAround(text, span{at.end, at.end}).end
		if followsPromise && restates && r.offersWayOut(text[clause.start:at.start], text[at.start:clause.end]) {
			return wasAdded(r.after.text[at.start:clause.end])
		}
	}
	return ""
}

// offersWayOut reports whether the words from an "or" or an "if" on, which come
// after lead, are new and let more pass.
func (r *rewording) offersWayOut(lead, words string) bool {
	switch {
	case strings.Contains(r.before.words, words):
		return false
	case head(words) == "or":
		return !caseOpeners.in(lead) && boundEnds.opening(words) == ""
	}
	// A condition in the old words has only been turned round, as in "is saved when Save is clicked".
	condition := weightyWords(words)
	return lastWord(lead) != "even" && 2*condition.Common(r.gained) > len(condition)
}

var asideOpeners = phrases(`(|;|（|；| — `)

// setAside finds a part of the promise that now stands only in an aside, as in
// "supports A (B moves to the backlog)".
func (r *rewording) setAside() string {
	text := r.now.Text
	openers := asideOpeners.find(text)
	if len(openers) == 0 || asideOpeners.in(r.was.Text) {
		return ""
	}
	main, aside := weightyWords(text[:openers[0].start]), text[openers[0].end:]
	old, words := weightyWords(r.was.Text), weightyWords(aside)
	moved := old.Without(main).Common(words)
	if moved == 0 || 2*old.Common(main) < len(old) || words.Common(r.gained) == 0 {
		return ""
	}
	return "a part of it now stands aside: " + quote(strings.TrimRight(aside, ")）"))
}

var (
	// offeredInstead opens a second way to pass, or a limit on when the promise holds.
	offeredInstead = phrases(`, or|only {when,if}`)
	examples       = phrases(`e.g.|for example|(such as|(like|(see|(例|（例`)
)

// letOffSpans returns the exceptions and examples in lower-case text. No promise goes with them.
func letOffSpans(text string) []span {
	var spans []span
	for _, at := range letOffs.find(text) {
		clause := clauseAround(text, at)
		// "Except X" governs what follows it, and "X is deferred" its whole clause.
		if strings.TrimSpace(text[at.end:clause.end]) != "" || clause.start == 0 {
			clause.start = at.start
		}
		spans = append(spans, clause)
	}
	for _, at := range offeredInstead.find(text) {
		spans = append(spans, span{at.start, clauseAround(text, span{at.end, at.end}).end})
	}
	for _, at := range examples.find(text) {
		spans = append(spans, span{at.start, at.end + strings.IndexAny(text[at.end:]+";", ";)）")})
	}
	return spans
}
