package edit

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"parley/contract/internal/tree"
)

// scalars lists ways to write a string in place of another, its style first.
func (d *data) scalars(value string, like *tree.Node) []string {
	quoted := d.quote(value, tree.DoubleQuoted)
	switch {
	case like.Style == tree.SingleQuoted:
		return []string{d.quote(value, like.Style), quoted}
	case like.Style == tree.Block && !like.Empty():
		firstWord := len(like.Value) - len(strings.TrimLeft(like.Value, " \t\r\n"))
		header := d.text[like.Span.Start:like.Sources(d.text)[firstWord].Start]
		return []string{header + value, quoted}
	case like.Style == tree.Plain && !d.json && d.staysPlain(value):
		return []string{value, quoted}
	}
	return []string{quoted}
}

// staysPlain reports whether every YAML reader takes the value, unquoted, for that string.
func (d *data) staysPlain(value string) bool {
	boolean := slices.Contains([]string{"y", "n", "yes", "no", "on", "off"}, strings.ToLower(value))
	if boolean || d.flow && strings.ContainsAny(value, ",[]{}:?") {
		return false
	}
	t, err := tree.ParseYAML("- "+value, textSpan{End: len(value) + 2})
	if err != nil || len(t.Root.Children) != 1 {
		return false
	}
	return t.Root.Children[0].Kind == tree.String && t.Root.Children[0].Value == value
}

func (d *data) quote(value string, style tree.Style) string {
	if style == tree.SingleQuoted {
		return "'" + d.escape(value, style) + "'"
	}
	return `"` + d.escape(value, style) + `"`
}

func (d *data) escape(value string, style tree.Style) string {
	switch style {
	case tree.SingleQuoted:
		return strings.ReplaceAll(value, "'", "''")
	case tree.Plain, tree.Block:
		return value
	case tree.DoubleQuoted:
	}
	notASCII := func(r rune) bool { return r > unicode.MaxASCII }
	asciiOnly := d.json && strings.Contains(d.text, `\u`) && !strings.ContainsFunc(d.text, notASCII)
	var out strings.Builder
	for _, r := range value {
		switch {
		case r == '"', r == '\\':
			out.WriteString(`\` + string(r))
		case r == '\n':
			out.WriteString(`\n`)
		case notASCII(r) && asciiOnly, r <= 0xffff && !unicode.IsGraphic(r):
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(&out, `\u%04x`, unit)
			}
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

func (d *data) key(name string) string {
	if d.json {
		name = `"` + name + `"`
	}
	return name + ": "
}

func formatNumber(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }
