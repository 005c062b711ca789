package cmdenv

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"

	"parley/model/sanitize"
	"parley/ui/cells"
)

// Width is the number of columns that text on w should fit: the terminal's,
// up to a readable length, else 80.
func Width(w io.Writer) int {
	if sized, ok := w.(interface{ Width() int }); ok {
		return sized.Width()
	}
	if file, ok := w.(*os.File); ok {
		if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
			return min(max(width, 40), 120)
		}
	}
	return 80
}

// Hang prints text after lead, made visible and wrapped so that every line
// starts in the column where the first one does.
func Hang(w io.Writer, lead, text string) {
	lead = sanitize.Line(lead)
	indent := ansi.StringWidth(lead)
	for line := range strings.SplitSeq(Wrap(sanitize.Text(text), Width(w)-indent), "\n") {
		fmt.Fprintln(w, strings.TrimRight(lead+line, " "))
		lead = strings.Repeat(" ", indent)
	}
}

// Wrap breaks text at spaces to fit a width in cells. Ids, paths and flags stay
// whole unless one alone is wider than a line.
func Wrap(text string, width int) string {
	const narrowest = 20
	return strings.Join(cells.Wrap(text, max(width, narrowest)), "\n")
}

// Place writes a file and, if it is known, a line.
func Place(path string, line int) string {
	if line > 0 {
		return fmt.Sprintf("%s:%d", sanitize.Line(path), line)
	}
	return sanitize.Line(path)
}
