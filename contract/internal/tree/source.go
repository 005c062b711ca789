package tree

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"parley/contract/internal/text"
)

// Sources gives, for each byte of a string's value, the source that it came
// from. Spacing, which YAML may fold, has an empty span.
func (n *Node) Sources(src string) []text.Span {
	at, end := n.Span.Start, n.Span.End
	switch n.Style {
	case DoubleQuoted, SingleQuoted:
		at++
	case Block:
		at += max(strings.IndexAny(src[at:end], "\r\n"), 0)
	case Plain:
	}
	sources := make([]text.Span, 0, len(n.Value))
	for _, r := range n.Value {
		span := text.Span{Start: at, End: at}
		for !strings.ContainsRune(" \t\r\n", r) && at < end {
			size, blank := n.nextUnit(src[at:end])
			span = text.Span{Start: at, End: at + size}
			at = span.End
			if !blank {
				break
			}
		}
		for range utf8.RuneLen(r) {
			sources = append(sources, span)
		}
	}
	return sources
}

// nextUnit measures one character or escape, and says whether it is spacing.
func (n *Node) nextUnit(s string) (size int, blank bool) {
	if n.Style == SingleQuoted && strings.HasPrefix(s, "''") {
		return 2, false
	}
	if n.Style != DoubleQuoted || s[0] != '\\' || len(s) < 2 {
		_, size = utf8.DecodeRuneInString(s)
		return size, isSpace(s[0])
	}
	digits := map[byte]int{'x': 2, 'u': 4, 'U': 8}[s[1]]
	if digits == 0 || len(s) < 2+digits {
		return 2, isSpace(s[1]) || strings.IndexByte("ntr", s[1]) >= 0
	}
	code, _ := strconv.ParseUint(s[2:2+digits], 16, 32)
	if code >= 0xd800 && code < 0xdc00 && strings.HasPrefix(s[2+digits:], `\u`) {
		return min(12, len(s)), false
	}
	return 2 + digits, code < 0x80 && isSpace(byte(code))
}
