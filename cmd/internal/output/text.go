package output

import (
	"cmp"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"parley/model/visible"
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
func label(id string) string { return cmp.Or(visible.Line(id), "•") }
