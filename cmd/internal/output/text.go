package output

import (
	"cmp"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"parley/contract"
	"parley/model/sanitize"
)

// joined joins the words that are not empty.
func joined(separator string, words ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(words), func(s string) bool { return s == "" }), separator)
}

func dotted(words ...string) string { return joined(" · ", words...) }

func pad(s string, width int) string {
	return s + strings.Repeat(" ", max(0, width-ansi.StringWidth(s)))
}

func blank(s string) string { return pad("", ansi.StringWidth(s)) }

// label is a criterion's id, or a bullet if it has none.
func label(id string) string { return cmp.Or(sanitize.Line(id), "•") }

// Clock writes a time as the person reads it.
func Clock(t time.Time) string { return t.Local().Format("2006-01-02 15:04") }

// Report is what a command found. Its JSON form is the value itself.
type Report interface{ Print(w io.Writer) }

// Changed writes a rewording with its changes marked: [-removed-] {+added+}.
func Changed(before, after string) string {
	var b strings.Builder
	for _, run := range contract.WordChanges(before, after) {
		switch {
		case run.Removed:
			b.WriteString("[-" + run.Text + "-]")
		case run.Added:
			b.WriteString("{+" + run.Text + "+}")
		default:
			b.WriteString(run.Text)
		}
	}
	return b.String()
}
