package cells

import (
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"parley/ui/theme"
)

// x/ansi breaks lines at spaces and hyphens only. Two characters that safe text
// never holds steer it: one stands in for a hyphen, so that "--flag" and "sprint-3"
// stay whole, and one is a space of no width, for long paths and for scripts
// that have no spaces.
const (
	fixedHyphen = "\x01"
	mayBreak    = "\u2028"
)

// A line neither starts with a closing sign nor ends with an opening one.
const (
	closers = "、。，．：；！？）］｝」』】》〉・ーっゃゅょッャュョ,.:;!?)]}"
	openers = "（［｛「『【《〈([{"
)

var (
	atJoints  = strings.NewReplacer("/", "/"+mayBreak, "_", "_"+mayBreak, ",", ","+mayBreak)
	unsteered = strings.NewReplacer(fixedHyphen, "-", mayBreak, "")
)

// Wrap breaks text into lines no wider than width, between words where it can.
// Each line carries its own styles, so lines can be drawn apart.
func Wrap(text string, width int) []string {
	width = max(width, 1)
	if len(text) > width {
		steered := strings.ReplaceAll(withBreaks(withJoints(text, width)), "-", fixedHyphen)
		text = unsteered.Replace(ansi.Wrap(steered, width, ""))
	}
	var lines []string
	for line := range strings.SplitSeq(text, "\n") {
		line = strings.TrimRight(line, " ")
		// Wrap lets a line run over where a word of just the width follows an indent.
		if len(line) > width && Width(line) > width {
			line = ansi.Hardwrap(line, width, true)
		}
		lines = append(lines, strings.Split(line, "\n")...)
	}
	return closeStyles(lines)
}

// closeStyles makes each line open and close the styles that run through it, in place.
func closeStyles(lines []string) []string {
	style := ""
	for i, line := range lines {
		lines[i] = style + line
		style = openStyle(lines[i])
		if style != "" {
			lines[i] += theme.Reset
		}
	}
	return lines
}

// withJoints marks where a word that is too long for any line may be broken.
func withJoints(text string, width int) string {
	words := strings.Split(text, " ")
	for i, word := range words {
		if len(word) > width && Width(word) > width {
			words[i] = atJoints.Replace(word)
		}
	}
	return strings.Join(words, " ")
}

// withBreaks marks where Chinese or Japanese text may be broken.
func withBreaks(text string) string {
	if !strings.ContainsFunc(text, breaksAnywhere) {
		return text
	}
	var out strings.Builder
	before := ' '
	for text != "" {
		piece, width := next(text)
		if r, _ := utf8.DecodeRuneInString(piece); width > 0 {
			if breaksBetween(before, r) {
				out.WriteString(mayBreak)
			}
			before = r
		}
		out.WriteString(piece)
		text = text[len(piece):]
	}
	return out.String()
}

func breaksBetween(before, after rune) bool {
	if strings.ContainsRune(" \n"+openers, before) || strings.ContainsRune(" "+closers, after) {
		return false
	}
	return breaksAnywhere(before) || breaksAnywhere(after)
}

// breaksAnywhere tells the wide characters of Chinese and Japanese. Korean breaks at its spaces.
func breaksAnywhere(r rune) bool {
	ideographic := '\u2e80' <= r && r <= '\u9fff'
	fullWidth := '\uff01' <= r && r <= '\uff60'
	return ideographic || fullWidth
}

// Hang wraps text after a prefix, and indents its later lines to match.
func Hang(prefix, text string, width int) []string {
	return Lead(prefix, Wrap(text, width-Width(prefix)))
}

// Lead puts a prefix before the first of the lines, and indents the rest to match, in place.
func Lead(prefix string, lines []string) []string {
	pad := Spaces(Width(prefix))
	for i := range lines {
		lines[i] = prefix + lines[i]
		prefix = pad
	}
	return lines
}

// Break breaks text at the width and nowhere else, so that no space is lost.
func Break(text string, width int) []string {
	return closeStyles(strings.Split(ansi.Hardwrap(text, max(width, 1), true), "\n"))
}

// Verbatim is Break for unstyled text, which may end in a line break.
func Verbatim(style theme.Style, text string, width int) []string {
	return Break(style.Paint(strings.TrimSuffix(text, "\n")), width)
}
