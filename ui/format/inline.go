package format

import (
	"strings"

	"parley/model/sanitize"
	"parley/ui/theme"
)

// Inline makes text safe and styles it, with its code spans set off.
func Inline(t *theme.Theme, style theme.Style, text string) string {
	s := scan(t, sanitize.Text(text))
	return s.paint(0, len(s.text), style, t.Code)
}

// scanned is safe text with its code spans found, so that any stretch of it can be styled.
type scanned struct {
	text  string
	spans []codeSpan
}

// codeSpan is a range of text. So many backticks at each of its ends are not drawn.
type codeSpan struct{ start, end, ticks int }

// scan finds the code spans. Without colour there are none: the backticks show them.
func scan(t *theme.Theme, text string) scanned {
	const fence = 3
	s := scanned{text: text}
	for at := 0; t.Colour; {
		start, ticks := nextTicks(text, at)
		if ticks == 0 {
			break
		}
		at = start + ticks
		end, closing := nextTicks(text, at)
		for closing != 0 && closing != ticks {
			end, closing = nextTicks(text, end+closing)
		}
		if closing == 0 {
			continue
		}
		at = end + ticks
		if ticks >= fence {
			ticks = 0
		}
		s.spans = append(s.spans, codeSpan{start, at, ticks})
	}
	return s
}

// nextTicks finds the next run of backticks. Its length is 0 if there is none.
func nextTicks(text string, from int) (start, length int) {
	found := strings.IndexByte(text[from:], '`')
	if found < 0 {
		return 0, 0
	}
	rest := text[from+found:]
	return from + found, len(rest) - len(strings.TrimLeft(rest, "`"))
}

// paint draws a stretch of the text, its code in one style and the rest in another.
func (s scanned) paint(from, to int, prose, code theme.Style) string {
	var out strings.Builder
	within := func(start, end int) string { return s.text[min(max(start, from), to):min(max(end, from), to)] }
	done := from
	for _, span := range s.spans {
		if span.end > from && span.start < to {
			out.WriteString(prose.Paint(within(done, span.start)))
			out.WriteString(code.Paint(within(span.start+span.ticks, span.end-span.ticks)))
			done = span.end
		}
	}
	return out.String() + prose.Paint(within(done, to))
}
