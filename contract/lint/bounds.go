package lint

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// sense says which way a number limits.
type sense int8

const (
	atLeast sense = -1
	exactly sense = 0
	atMost  sense = 1
)

// quantity is a number in a sentence, with what it measures.
type quantity struct {
	// value is in the dimension's base unit. A dimension is "time", "size", "%"
	// or the thing counted.
	value     float64
	dimension string
	sense     sense
	// The tokens from..to spell it, with the words that give its sense.
	from, at, to int
}

func quantities(ts tokens) []quantity {
	var all []quantity
	for i := range ts {
		if q, ok := quantityAt(ts, i); ok {
			all = append(all, q)
		}
	}
	return all
}

func quantityAt(ts tokens, i int) (quantity, bool) {
	value, ok := numberOf(ts[i])
	if meansOne(ts, i) {
		value = 1
	} else if !ok {
		return quantity{}, false
	}
	q := quantity{value: value, from: i, at: i, to: i + 1}
	if ts.at(q.to) == "+" {
		q.sense = atLeast
		q.to++
	}
	if factor := multipliers[ts.at(q.to)]; factor > 0 {
		q.value *= factor
		q.to++
	}
	if q.to < len(ts) && isUnit(ts[q.to]) {
		dimension, factor := unitOf(ts[q.to].text)
		q.dimension = dimension
		q.value *= factor
		q.to++
	}
	if q.sense == exactly {
		q.readSense(ts)
	}
	return q, true
}

var multipliers = map[string]float64{"k": 1e3, "thousand": 1e3, "million": 1e6, "billion": 1e9}

// meansOne reports whether token i is the article of a phrase such as "within an hour".
func meansOne(ts tokens, i int) bool {
	return oneOf(ts[i].text, "a", "an") &&
		oneOf(ts.at(i+1), "second", "minute", "hour", "day") && oneOf(ts.at(i-1), "within", "under", "than")
}

func isUnit(t token) bool {
	isWord := t.kind == kindWord || t.kind == kindLiteral
	return t.text == "%" || isWord && !linking(t.text)
}

func linking(word string) bool {
	return oneOf(word, "or", "and", "for", "on", "in", "at", "when", "with", "of", "to", "if", "the", "is", "are")
}

func numberOf(t token) (float64, bool) {
	if t.kind == kindNumber {
		value, err := strconv.ParseFloat(strings.ReplaceAll(t.text, ",", ""), 64)
		return value, err == nil
	}
	if len(t.text) > 5 || len(t.text) < 3 {
		return 0, false
	}
	n := slices.Index(numberWords[:], t.text)
	return float64(n), n >= 0
}

var numberWords = [...]string{"zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"}

func unitOf(word string) (dimension string, factor float64) {
	if word[0] >= utf8.RuneSelf {
		for _, unit := range [...][2]string{
			{"毫秒", "ms"}, {"ミリ秒", "ms"}, {"밀리초", "ms"}, {"秒", "s"}, {"초", "s"},
			{"分", "min"}, {"분", "min"}, {"小时", "h"}, {"時間", "h"}, {"시간", "h"},
		} {
			if strings.HasPrefix(word, unit[0]) {
				return unitOf(unit[1])
			}
		}
		_, size := utf8.DecodeRuneInString(word)
		return word[:size], 1
	}
	if word != "s" && word != "ms" {
		word = strings.TrimSuffix(word, "s")
	}
	switch word {
	case "ms", "msec", "millisecond":
		return "time", 1
	case "s", "sec", "second":
		return "time", 1e3
	case "min", "minute":
		return "time", 60e3
	case "h", "hr", "hour":
		return "time", 3600e3
	case "day":
		return "time", 86400e3
	case "byte":
		return "size", 1
	case "kb", "kib":
		return "size", 1 << 10
	case "mb", "mib":
		return "size", 1 << 20
	case "gb", "gib":
		return "size", 1 << 30
	case "percent":
		return "%", 1
	}
	return word, 1
}

// cue is a phrase that gives a number its sense.
type cue struct {
	phrase string
	sense  sense
}

// cues lists the phrases, set apart by "|", that make a number an upper and a lower bound.
func cues(upper, lower string) []cue {
	var list []cue
	for phrase := range strings.SplitSeq(upper, "|") {
		list = append(list, cue{phrase, atMost})
	}
	for phrase := range strings.SplitSeq(lower, "|") {
		list = append(list, cue{phrase, atLeast})
	}
	return list
}

var (
	cuesBefore = cues(
		"at most|less than|fewer than|faster than|smaller than|shorter than|up to|maximum of|limited to|capped at|"+
			"within|under|below|max|maximum|<|<=|≤|±",
		"at least|more than|greater than|longer than|larger than|slower than|higher than|minimum of|"+
			"over|above|exceed|exceeds|minimum|>|>=|≥")
	cuesAfter = cues("or less|or fewer|or lower|or faster|at most", "or more|or higher|or above|or greater")
	// In Chinese, Japanese and Korean a cue is part of a longer run of characters.
	// The longest that fits counts, since "不小于" ends in its opposite.
	unspacedBefore = cues("不超过|不高于|不大于|最多|小于|低于|最大|최대", "不少于|不低于|不小于|至少|大于|高于|最低|少なくとも|최소")
	unspacedAfter  = cues("内|以下|未満|이내|이하|미만", "以上|이상")
)

func (q *quantity) readSense(ts tokens) {
	from, to := ts.clause(q.at)
	if !q.cued(ts) {
		q.implied(ts[from:q.at], ts[q.at:to])
		return
	}
	before, after, first := ts[min(from, q.from):q.from], ts[q.at:to], ts[q.from].text
	isCapacity := first == "up" &&
		before.has("support", "supports", "handle", "handles", "accepts", "holds", "with", "for", "scales")
	isLoad := first == "under" && after.has("concurrent", "simultaneous", "load", "users")
	comparing := q.from < q.at && !oneOf(first, "within", "at", "up", "max", "maximum", "minimum")
	switch {
	case isCapacity || isLoad:
		q.sense = atLeast
	case !comparing:
	case oneOf(ts.at(q.from-1), "no", "not", "never"):
		q.sense = -q.sense
		q.from--
	case before.has("not", "never", "cannot") || before.at(0) == "no":
		q.sense = -q.sense
	case ts[from:to].has("rejected", "rejects", "refused", "refuses",
		"blocked", "truncated", "fails", "raises", "throws", "invalid"):
		// The number marks off what is turned away, not what is promised.
		q.sense = -q.sense
	}
}

// cued takes the sense from a phrase beside the number, and reports whether there is one.
func (q *quantity) cued(ts tokens) bool {
	end := q.at
	if oneOf(ts.at(end-1), "about", "~", "$", "the") {
		end--
	}
	last := ts.at(end - 1)
	for _, c := range cuesBefore {
		if !strings.HasSuffix(c.phrase, last) {
			continue
		}
		if from := end - 1 - strings.Count(c.phrase, " "); ts.starts(from, c.phrase) > 0 {
			q.sense = c.sense
			q.from = from
			return true
		}
	}
	for _, c := range cuesAfter {
		if n := ts.starts(q.to, c.phrase); n > 0 {
			q.sense = c.sense
			q.to += n
			return true
		}
	}
	return q.cuedUnspaced(ts)
}

func (q *quantity) cuedUnspaced(ts tokens) bool {
	var longest cue
	for _, c := range unspacedBefore {
		if strings.HasSuffix(ts.at(q.at-1), c.phrase) && len(c.phrase) > len(longest.phrase) {
			longest = c
		}
	}
	if longest.phrase != "" {
		q.sense = longest.sense
		return true
	}
	after := ts.at(q.at+1) + ts.at(q.at+2)
	for _, c := range unspacedAfter {
		if at := strings.Index(after, c.phrase); at >= 0 && at <= 12 {
			q.sense = c.sense
			return true
		}
	}
	return false
}

// implied gives a sense to the numbers that have one without saying so.
func (q *quantity) implied(before, after tokens) {
	last := before.at(len(before) - 1)
	isRate := q.dimension == "request" && after.has("per second") && oneOf(last, "at", "with")
	isScore := q.dimension == "%" &&
		(before.has("coverage", "accuracy", "uptime") || after.has("coverage", "accuracy", "uptime", "pass"))
	isCapacity := q.dimension != "" && oneOf(last, "supports", "handles", "sustains")
	switch {
	case q.dimension == "time" && last == "in":
		q.sense = atMost
		q.from = q.at - 1
	case q.value == 0 && q.dimension != "" && q.dimension != "time":
		q.sense = atMost
	case isRate, isScore, isCapacity, oneOf(q.dimension, "concurrent", "simultaneous", "rp", "qp", "fp"):
		// Units lose their "s", so the last three are rps, qps and fps.
		q.sense = atLeast
	}
}

// allows reports whether a value lies within the bound.
func (q quantity) allows(value float64) bool {
	if q.sense == atMost {
		return value <= q.value
	}
	return q.sense == atLeast && value >= q.value
}

// bare is the quantity apart from its place in a sentence.
func (q quantity) bare() quantity { return quantity{value: q.value, dimension: q.dimension} }

// spell gives the quantity in the sentence's own words.
func (q quantity) spell(ts tokens) string { return ts[q.from:q.to].String() }
