package cells

import (
	"strings"

	"parley/ui/theme"
)

// sideBySide is the width from which two columns fit beside each other.
const sideBySide = 80

// Columns lays a row's two sides beside each other or, in a narrow pane, one
// under the other. It leaves the first cell to a List's cursor.
type Columns struct {
	// Left and Right are the widths to wrap each side to.
	Left, Right int
	Split       bool
	// whole is the width of both sides and the divider.
	whole   int
	divider string
	indent  string
}

// NewColumns divides a screen's width, giving the left side a share in hundredths.
// Indent is where the right side starts when it stands under the left.
func NewColumns(t *theme.Theme, width, share, indent int) Columns {
	if width < sideBySide {
		return Stacked(width, indent)
	}
	left := (width - 5) * share / 100
	divider := " " + t.Rule.Paint(t.Sign.Upright) + " "
	return Columns{Left: left, Right: width - 5 - left, Split: true, divider: divider, whole: width - 2}
}

// Stacked puts the right side under the left, at an indent, whatever the width.
func Stacked(width, indent int) Columns {
	return Columns{Left: width - 2, Right: width - 2 - indent, indent: Spaces(indent), whole: width - 2}
}

// Row makes one row of two sides. Where the left needs more than two lines, an empty
// right side gives up its width. So does one that is only a sign, which then ends
// the left side's first line.
func (c Columns) Row(left func(width int) []string, right []string, onlySign bool) []string {
	if len(right) > 0 && !onlySign {
		return c.Join(left(c.Left), right)
	}
	if c.Split {
		if lines := left(c.Left); len(lines) <= 2 {
			return c.Join(lines, right)
		}
	}
	if len(right) == 0 {
		return left(c.whole)
	}
	sign := strings.TrimRight(right[0], " ")
	lines := left(c.whole - Width(sign) - 1)
	lines[0] += " " + sign
	return lines
}

// Heading draws the title of a group of rows.
func (c Columns) Heading(t *theme.Theme, title string) []string {
	if Width(title) >= c.Left {
		return []string{" " + t.Strong.Paint(Cut(title, c.whole-1, t.Sign.More))}
	}
	return c.Join([]string{" " + t.Strong.Paint(title)}, nil)
}

// Join makes one row of two sides.
func (c Columns) Join(left, right []string) []string {
	if c.Split {
		return Beside(left, c.Left, c.divider, right)
	}
	return append(left, Indent(c.indent, right)...)
}

// Indent puts a prefix before each of the lines, in place.
func Indent(prefix string, lines []string) []string {
	for i := range lines {
		lines[i] = prefix + lines[i]
	}
	return lines
}

// Titles draws the sides' titles on a rule that closes the columns from above.
// Where the two do not fit on a narrow line, the right one stays.
func (c Columns) Titles(t *theme.Theme, left, right string) string {
	ruled := func(title string, width int) string {
		title = Cut(title, width-1, t.Sign.More) + " "
		return title + t.Rule.Paint(Repeat(t.Sign.Across, width-Width(title)))
	}
	if c.Split {
		return " " + ruled(left, c.Left+1) + t.Rule.Paint(t.Sign.Tee) + " " + ruled(right, c.Right)
	}
	if room := c.Left - Width(right) - 1; Width(left)+2 <= room {
		return " " + ruled(left, room) + " " + right
	}
	return " " + ruled(right, c.Left)
}
