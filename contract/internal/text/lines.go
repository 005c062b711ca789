package text

import (
	"sort"
	"strings"
)

// Lines holds the offset at which each line starts.
type Lines []int

// NewLines indexes a text. A line ends in LF, CRLF or a lone CR.
func NewLines(s string) Lines {
	lines := make(Lines, 1, strings.Count(s, "\n")+1)
	for i := range len(s) {
		if s[i] == '\n' || s[i] == '\r' && !strings.HasPrefix(s[i+1:], "\n") {
			lines = append(lines, i+1)
		}
	}
	return lines
}

// Line returns the line, counted from 1, that holds the offset.
func (l Lines) Line(offset int) int {
	return max(1, sort.SearchInts(l, offset+1))
}

// Start returns the offset of a line counted from 1. A line out of range is
// taken as the first or the last.
func (l Lines) Start(line int) int {
	return l[min(max(line, 1), len(l))-1]
}

// Unix returns the text with "\n" line ends.
func Unix(s string) string {
	if !strings.Contains(s, "\r") {
		return s
	}
	return strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n")
}

// AnyHolds reports whether an offset lies in one of the spans, which are in order.
func AnyHolds(spans []Span, offset int) bool {
	i := sort.Search(len(spans), func(i int) bool { return spans[i].End > offset })
	return i < len(spans) && spans[i].Holds(offset)
}
