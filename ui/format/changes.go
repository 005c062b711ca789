package format

import (
	"strings"
	"unicode/utf8"

	"parley/contract"
	"parley/model"
	"parley/model/sanitize"
	"parley/ui/cells"
	"parley/ui/theme"
)

// Detail is how much of a long text is drawn.
type Detail int

const (
	// Whole draws all of it.
	Whole Detail = iota
	// Elided leaves out long stretches that did not change, and nothing else.
	Elided
	// Folded also shortens what is left to a few lines.
	Folded
)

// context is how many cells of an elided stretch stay beside a change.
const context = 28

// Changed reports whether a change is any at all.
func Changed(change model.Change) bool { return change != "" && change != model.ChangeSame }

// ChangeSign is the cell that says how a row changed.
func ChangeSign(t *theme.Theme, change model.Change) string {
	switch change {
	case model.ChangeAdded:
		return t.Good.Paint("+")
	case model.ChangeRemoved:
		return t.Bad.Paint("-")
	case model.ChangeReworded:
		return t.Warn.Paint("~")
	default:
		return " "
	}
}

// Changes draws a wording with the words that differ from an earlier one marked.
func Changes(t *theme.Theme, before, after string) string {
	return changes(t, "", before, after, Whole)
}

func changes(t *theme.Theme, kept theme.Style, before, after string, detail Detail) string {
	if before == after {
		return Inline(t, kept, after)
	}
	return compare(t, before, after).draw(kept, detail, bothSides)
}

// comparison is two wordings, and the runs of words that they share or differ in.
type comparison struct {
	t        *theme.Theme
	was, now scanned
	runs     []contract.Run
}

func compare(t *theme.Theme, before, after string) comparison {
	was, now := scan(t, sanitize.Text(before)), scan(t, sanitize.Text(after))
	return comparison{t, was, now, contract.WordChanges(was.text, now.text)}
}

// isRewrite reports whether so much differs, in so many places, that the two
// wordings could not be read if they were mixed.
func (c comparison) isRewrite() bool {
	const manyPlaces = 6
	kept, changed, places := 0, 0, 0
	for _, run := range c.runs {
		if run.Removed || run.Added {
			changed += len(run.Text)
			places++
		} else {
			kept += len(run.Text)
		}
	}
	return places >= manyPlaces && 2*changed > kept
}

// side picks the wordings to draw.
type side int

const (
	bothSides side = iota
	earlierSide
	laterSide
)

func (c comparison) draw(kept theme.Style, detail Detail, only side) string {
	var out strings.Builder
	inWas, inNow, afterRemoval := 0, 0, false
	for _, run := range c.runs {
		size := len(run.Text)
		switch {
		case run.Removed && only != laterSide:
			out.WriteString(c.was.mark(c.t, inWas, inWas+size, c.t.Removed, "[--]"))
		case run.Added && only != earlierSide:
			if afterRemoval && !strings.HasPrefix(run.Text, " ") {
				out.WriteByte(' ')
			}
			out.WriteString(c.now.mark(c.t, inNow, inNow+size, c.t.Added, "{++}"))
		case !run.Removed && !run.Added:
			out.WriteString(c.now.unchanged(c.t, inNow, inNow+size, kept, detail))
		}
		if !run.Added {
			inWas += size
		}
		if !run.Removed {
			inNow += size
		}
		afterRemoval = only == bothSides && run.Removed && !strings.HasSuffix(run.Text, " ")
	}
	return out.String()
}

// rewording draws a criterion's wording against its earlier one: mixed, or one below the other.
func rewording(t *theme.Theme, before, after string, detail Detail) string {
	if before == after {
		return Inline(t, "", after)
	}
	c := compare(t, before, after)
	if !c.isRewrite() {
		return c.draw("", detail, bothSides)
	}
	return c.draw("", detail, laterSide) + "\n" + t.Faint.Paint("was: ") + c.draw(t.Faint, detail, earlierSide)
}

// unchanged draws a stretch that both wordings have. Unless it is wanted whole,
// a long one keeps only the words next to a change, and those that open the text.
func (s scanned) unchanged(t *theme.Theme, from, to int, style theme.Style, detail Detail) string {
	stretch := s.text[from:to]
	head, tail := len(leading(stretch)), len(trailing(stretch))
	if to == len(s.text) {
		tail = 0
	}
	if detail == Whole || head+tail+context >= len(stretch) {
		return s.paint(from, to, style, t.Code)
	}
	gap := " " + t.Faint.Paint(t.Sign.More) + " "
	return s.paint(from, from+head, style, t.Code) + gap + s.paint(to-tail, to, style, t.Code)
}

// leading returns the first words of a text's first line.
func leading(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	start := cells.Cut(line, context, "")
	if space := strings.LastIndexByte(start, ' '); start != line && space > len(start)/2 {
		return start[:space]
	}
	return start
}

// trailing returns the last words of a text's last line, with the line break before a short one.
func trailing(text string) string {
	at := len(text)
	for width := 0; at > 0 && width < context; {
		r, size := utf8.DecodeLastRuneInString(text[:at])
		at -= size
		if r == '\n' {
			return text[at:]
		}
		width += cells.Width(text[at : at+size])
	}
	end := text[at:]
	if space := strings.IndexByte(end, ' '); at > 0 && space < len(end)/2 {
		return end[space+1:]
	}
	return end
}

// mark styles a stretch that changed, leaving out the space around it. Where
// there is no colour, it stands within the brackets.
func (s scanned) mark(t *theme.Theme, from, to int, style theme.Style, brackets string) string {
	stretch := s.text[from:to]
	words := strings.TrimSpace(stretch)
	if words == "" {
		return stretch
	}
	lead, trail, _ := strings.Cut(stretch, words)
	marked := s.paint(from+len(lead), to-len(trail), style, style)
	if marked == "" {
		marked = style.Paint(words) // Only the backticks of a code span changed.
	}
	if !t.Colour || t.Name == theme.ASCII {
		marked = style.Paint(brackets[:2]) + marked + style.Paint(brackets[2:])
	}
	return lead + marked + trail
}
