package outline

import (
	"slices"
	"strconv"
	"strings"

	"parley/contract/internal/lazy"
	"parley/contract/internal/text"
	"parley/contract/internal/vocab"
)

// Unfold turns a field such as "Acceptance criteria: 1. Saves 2. Loads" into a
// section with an item for each criterion. It leaves any other field as it is.
func (n *Node) Unfold(words *vocab.Vocabulary) {
	if !n.Is.Has(vocab.Criteria, vocab.Likely) {
		return
	}
	if words.Is(n.Value(), vocab.Pass, vocab.Fail, vocab.Nothing, vocab.Status) {
		return
	}
	value := strings.TrimRight(n.Words[n.ValueAt:], " \t\r\n")
	markers := ItemMarkers(value)
	switch {
	case len(markers) < 2 && !n.Is.Has(vocab.Criteria) && value != "":
		return
	case len(markers) == 0 && value != "":
		markers = []text.Span{{}}
	}
	var items []*Node
	for i, marker := range markers {
		if i == 0 && marker.Start > 0 {
			items = append(items, n.piece(Text, text.Span{}, value[:marker.Start]))
		}
		end := len(value)
		if i+1 < len(markers) {
			end = markers[i+1].Start
		}
		items = append(items, n.piece(Item, marker, value[:end]))
	}
	n.Kind = Section
	n.Level = LabelLevel
	n.Children = append(items, n.Children...)
	n.Words = n.Words[:n.ValueAt]
}

// piece makes a node of the words from a marker to the end of the given value.
func (n *Node) piece(kind Kind, marker text.Span, value string) *Node {
	rest := strings.TrimLeft(value[marker.End:], " \t\r\n")
	box, length := BoxAt(rest)
	rest = strings.TrimLeft(rest[length:], " ")
	start := n.ValueAt + len(value) - len(rest)
	piece := &Node{Kind: kind, Box: box, Markup: n.Markup, Words: strings.TrimRight(rest, ";, \t\r\n")}
	piece.Number = strings.Trim(value[marker.Start:marker.End], "().-*• ")
	piece.WordsSpan = n.SpanOf(start, start+len(piece.Words))
	piece.Span = n.SpanOf(n.ValueAt+marker.Start, start+len(piece.Words))
	if locate := n.Locate; locate != nil {
		piece.Locate = func(from, to int) text.Span { return locate(start+from, start+to) }
	}
	return piece
}

var (
	inlineNumber = lazy.Regexp(`(?:^|[\s;])(\(?(\d{1,4})[.)])\s`)
	lineBullet   = lazy.Regexp(`(?m)^[-*•] `)
)

// ItemMarkers finds the numbers or bullets of a list that is written in one text.
func ItemMarkers(s string) []text.Span {
	markers := numberMarkers(s)
	bullets := lineBullet().FindAllStringIndex(s, text.MaxCriteria+1)
	if len(bullets) > 0 && (len(markers) == 0 || bullets[0][0] < markers[0].Start) {
		markers = nil
		for _, m := range bullets {
			markers = append(markers, text.Span{Start: m[0], End: m[1]})
		}
	}
	if len(markers) == 1 && !opensLine(s, markers[0].Start) {
		return nil
	}
	return markers
}

func opensLine(s string, at int) bool {
	before := strings.TrimRight(s[:at], " \t")
	return before == "" || strings.HasSuffix(before, "\n")
}

func numberMarkers(s string) []text.Span {
	found := inlineNumber().FindAllStringSubmatchIndex(s, text.MaxCriteria+1)
	numbers := make([]int, len(found))
	for i, m := range found {
		numbers[i], _ = strconv.Atoi(s[m[4]:m[5]])
	}
	var markers []text.Span
	last, ticks, counted := 0, 0, 0
	ownLines := false
	for i, m := range found {
		ticks += strings.Count(s[counted:m[2]], "`")
		counted = m[2]
		opens := opensLine(s, m[2]) && numbers[i] > last
		follows := !ownLines && ticks%2 == 0 && continues(last, numbers[i:])
		if opens || follows {
			ownLines = ownLines || opens && len(markers) > 0
			markers = append(markers, text.Span{Start: m[2], End: m[3]})
			last = numbers[i]
		}
	}
	return markers
}

// continues reports whether the first of the numbers is the marker after last,
// and not a figure in a sentence. Struck criteria leave small gaps.
func continues(last int, numbers []int) bool {
	const widestGap, lookAhead = 4, 8
	n := numbers[0]
	if n == last+1 {
		return true
	}
	between := func(later int) bool { return later > last && later <= n }
	near := last > 0 && n > last && n <= last+widestGap
	return near && !slices.ContainsFunc(numbers[1:min(len(numbers), lookAhead)], between)
}
