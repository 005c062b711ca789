package cells

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"parley/ui/theme"
)

// Plain returns a line without its styles.
func Plain(line string) string { return ansi.Strip(line) }

// next returns the style sequence or the character that s starts with, and its width.
func next(s string) (string, int) {
	if s[0] == ansi.ESC {
		sequence, _, _, _ := ansi.DecodeSequence(s, ansi.NormalState, nil)
		return sequence, 0
	}
	return ansi.FirstGraphemeCluster(s, ansi.GraphemeWidth)
}

// openStyle returns the styles still in force at the end of a line.
func openStyle(line string) string {
	if at := strings.LastIndex(line, theme.Reset); at >= 0 {
		line = line[at+len(theme.Reset):]
	}
	style := ""
	for {
		at := strings.IndexByte(line, ansi.ESC)
		if at < 0 {
			return style
		}
		sequence, _ := next(line[at:])
		style += sequence
		line = line[at+len(sequence):]
	}
}
