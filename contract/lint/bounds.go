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
	if oneOf(ts[i].text, "a", "an") && oneOf(ts.at(i+1), "second", "minute", "hour", "day") && oneOf(ts.at(i-1), "within", "under", "than") {
		value, ok = 1, true
	}
	if !ok {
		return quantity{}, false
	}
	q := quantity{value: value, from: i, at: i, to: i + 1}
	if ts.at(q.to) == "+" {
		q.sense, q.to = atLeast, q.to+1
	}
	if ts.at(q.to) == "k" {
		q.value, q.to = value*1000, q.to+1
	}
	if unit := ts.at(q.to); unit == "%" || unit != "" && ts[q.to].kind != kindSign && ts[q.to].kind != kindNumber && !linking(unit) {
		dimension, factor := unitOf(unit)
		q.dimension, q.value, q.to = dimension, q.value*factor, q.to+1
	}
	if q.sense == exactly {
		q.readSense(ts)
	}
	return q, true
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
			{"毫秒", "ms"}, {"ミリ秒", "ms"}, {"밀리초", "ms"}, {"秒", "s"}, {"초", "s"}, {"分", "min"}, {"분", "min"}, {"小时", "h"}, {"時間", "h"}, {"시간", "h"},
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

var (
	cuesBefore = [...]cue{
		{"at most", atMost}, {"less than", atMost}, {"fewer than", atMost}, {"faster than", atMost}, {"smaller than", atMost},
		{"shorter than", atMost}, {"up to", atMost}, {"maximum of", atMost}, {"limited to", atMost}, {"capped at", atMost},
		{"within", atMost}, {"under", atMost}, {"below", atMost}, {"max", atMost}, {"maximum", atMost},
		{"<", atMost}, {"<=", atMost}, {"≤", atMost}, {"±", atMost},
		{"at least", atLeast}, {"more than", atLeast}, {"greater than", atLeast}, {"longer than", atLeast}, {"larger than", atLeast},
		{"slower than", atLeast}, {"higher than", atLeast}, {"minimum of", atLeast}, {"over", atLeast}, {"above", atLeast},
		{"exceed", atLeast}, {"exceeds", atLeast}, {"minimum", atLeast}, {">", atLeast}, {">=", atLeast}, {"≥", atLeast},
	}
	cuesAfter = [...]cue{
		{"or less", atMost}, {"or fewer", atMost}, {"or lower", atMost}, {"or faster", atMost}, {"at most", atMost},
		{"or more", atLeast}, {"or higher", atLeast}, {"or above", atLeast}, {"or greater", atLeast},
	}
	// In Chinese, Japanese and Korean a cue is part of a longer run of characters.
	denseBefore = [...]cue{
		{"不超过", atMost}, {"不高于", atMost}, {"不大于", atMost}, {"不少于", atLeast}, {"不低于", atLeast}, {"不小于", atLeast},
		{"最多", atMost}, {"小于", atMost}, {"低于", atMost}, {"最大", atMost}, {"최대", atMost},
		{"至少", atLeast}, {"大于", atLeast}, {"高于", atLeast}, {"最低", atLeast}, {"少なくとも", atLeast}, {"최소", atLeast},
	}
	denseAfter = [...]cue{{"内", atMost}, {"以下", atMost}, {"未満", atMost}, {"이내", atMost}, {"이하", atMost}, {"미만", atMost}, {"以上", atLeast}, {"이상", atLeast}}
)

func (q *quantity) readSense(ts tokens) {
	from, to := ts.clause(q.at)
	if !q.cued(ts) {
		q.implied(ts[from:q.at], ts[q.at:to])
		return
	}
	before, after, first := ts[min(from, q.from):q.from], ts[q.at:to], ts[q.from].text
	comparing := !oneOf(first, "within", "at", "up", "max", "maximum", "minimum") && q.from < q.at
	switch {
	case first == "up" && before.has("support", "supports", "handle", "handles", "accepts", "holds", "with", "for", "scales"),
		first == "under" && after.has("concurrent", "simultaneous", "load", "users"):
		q.sense = atLeast
	case comparing && (oneOf(ts.at(q.from-1), "no", "not", "never") || before.has("not", "never", "cannot") || before.at(0) == "no"):
		q.sense, q.from = -q.sense, q.from-1
		if !oneOf(ts.at(q.from), "no", "not", "never") {
			q.from++
		}
	case comparing && ts[from:to].has("rejected", "rejects", "refused", "refuses", "blocked", "truncated", "fails", "raises", "throws", "invalid"):
		// The number marks off what is turned away, not what is promised.
		q.sense = -q.sense
	}
}

func (q *quantity) cued(ts tokens) bool {
	end := q.at
	if oneOf(ts.at(end-1), "about", "~", "$", "the") {
		end--
	}
	last := ts.at(end - 1)
	for _, c := range &cuesBefore {
		if !strings.HasSuffix(c.phrase, last) {
			continue
		}
		if from := end - 1 - strings.Count(c.phrase, " "); ts.starts(from, c.phrase) > 0 {
			q.sense, q.from = c.sense, from
			return true
		}
	}
	for _, c := range &cuesAfter {
		if n := ts.starts(q.to, c.phrase); n > 0 {
			q.sense, q.to = c.sense, q.to+n
			return true
		}
	}
	return q.cuedDensely(ts)
}

func (q *quantity) cuedDensely(ts tokens) bool {
	for _, c := range &denseBefore {
		if strings.HasSuffix(ts.at(q.at-1), c.phrase) {
			q.sense = c.sense
			return true
		}
	}
	after := ts.at(q.at+1) + ts.at(q.at+2)
	for _, c := range &denseAfter {
		if at := strings.Index(after, c.phrase); at >= 0 && at <= 12 {
			q.sense = c.sense
			return true
		}
	}
	return false
}

// implied gives a sense to the numbers that have one without saying so.
func (q *quantity) implied(before, after tokens) {
	switch last := before.at(len(before) - 1); {
	case q.dimension == "time" && last == "in":
		q.sense, q.from = atMost, q.at-1
	case q.value == 0 && q.dimension != "" && q.dimension != "time":
		q.sense = atMost
	case oneOf(q.dimension, "concurrent", "simultaneous", "rp", "qp"), q.dimension == "request" && after.has("per second") && oneOf(last, "at", "with"):
		q.sense = atLeast
	case q.dimension == "fp", q.dimension == "%" && (before.has("coverage", "accuracy", "uptime") || after.has("coverage", "accuracy", "uptime", "pass")),
		oneOf(last, "supports", "handles", "sustains") && q.dimension != "":
		q.sense = atLeast
	}
}

// spell gives the quantity in the sentence's own words.
func (q quantity) spell(ts tokens) string { return ts[q.from:q.to].String() }
