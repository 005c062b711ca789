package format

import (
	"parley/contract/english"
	"parley/ui/theme"
)

// First keeps the first lines that say something, unless only one more would be lost.
func First(lines []string, most int) []string {
	if len(lines) <= most+1 {
		return lines
	}
	kept := make([]string, 0, most)
	for _, line := range lines {
		if len(kept) < most && line != "" {
			kept = append(kept, line)
		}
	}
	return kept
}

// Fold returns the short form of some lines, and says which key shows the rest.
// If that would save no room, it returns them whole.
func Fold(t *theme.Theme, whole, short []string, indent, key string) []string {
	hidden := len(whole) - len(short)
	if hidden <= 1 {
		return whole
	}
	more := t.Sign.More + " " + english.Count(hidden, "more line") + " (" + key + ")"
	return append(short[:len(short):len(short)], indent+t.Faint.Paint(more))
}

// first is First for folded text, and otherwise keeps all.
func (d Detail) first(lines []string, most int) []string {
	if d == Folded {
		return First(lines, most)
	}
	return lines
}
