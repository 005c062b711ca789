// Package english words counts and shortens text the same way in every layer. It is pure.
package english

import (
	"strconv"
	"strings"
)

// Count is a number with its noun, such as "1 round" or "27 criteria".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	if stem, ok := strings.CutSuffix(noun, "criterion"); ok {
		return strconv.Itoa(n) + " " + stem + "criteria"
	}
	return strconv.Itoa(n) + " " + noun + "s"
}

// Clip shortens text to at most that many characters, of which the last is
// then an ellipsis. It is for messages: on a screen, width is counted in cells.
func Clip(text string, most int) string {
	count, cut := 0, 0
	for at := range text {
		count++
		if count == most {
			cut = at
		} else if count > most {
			return strings.TrimRight(text[:cut], " ,") + "…"
		}
	}
	return text
}

// Some lists the first few names, and counts the rest.
func Some(names []string) string {
	const few = 5
	if len(names) <= few {
		return strings.Join(names, ", ")
	}
	return strings.Join(names[:few], ", ") + " and " + strconv.Itoa(len(names)-few) + " more"
}
