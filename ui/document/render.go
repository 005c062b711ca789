package document

import (
	"html"
	"regexp"
	"strings"
	"sync"

	"github.com/charmbracelet/glamour"
	"github.com/charmbracelet/glamour/ansi"
	"github.com/charmbracelet/glamour/styles"
	"github.com/muesli/termenv"

	"parley/contract"
	"parley/model/sanitize"
	"parley/ui/cells"
	"parley/ui/format"
	"parley/ui/theme"
)

// largestRendered is the size past which Glamour takes seconds, so the source is shown.
const largestRendered = 512 << 10

var (
	entity = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`&#?\w+;?`) })
	// allowedStyle matches the styles that Glamour is asked for: colours, bold, italic,
	// underline and strike. Nothing that conceals or moves is among them.
	allowedStyle = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\x1b\[(?:(?:[01349]|[39][0-7]|38;5;\d+|38;2;\d+;\d+;\d+)?;?)*m`)
	})
)

// render draws a document as safe lines. Where Glamour cannot, it shows the source.
func render(doc *contract.Document, t *theme.Theme, width int) []string {
	text := sanitize.Text(doc.Text)
	if doc.Format == contract.FormatMarkdown && len(text) <= largestRendered {
		if drawn, ok := runGlamour(escapeForGlamour(text), t, width); ok {
			return wrapLines(sanitizeRendered(drawn), width)
		}
	}
	return wrapLines(strings.Split(text, "\n"), width)
}

// escapeForGlamour keeps Glamour from hiding text, and from decoding an entity into a
// control character.
func escapeForGlamour(text string) string {
	text = entity().ReplaceAllStringFunc(text, func(match string) string {
		if decoded := html.UnescapeString(match); sanitize.Line(decoded) != decoded {
			return strings.ReplaceAll(sanitize.Line(decoded), "<", "&lt;")
		}
		return match
	})
	if rest, ok := strings.CutPrefix(text, "---\n"); ok {
		if matter, body, ok := strings.Cut(rest, "\n---\n"); ok {
			text = "~~~~\n" + matter + "\n~~~~\n" + body
		}
	}
	return strings.NewReplacer("<!--", "‹!--", "<U+", "‹U+").Replace(text)
}

// runGlamour gives Glamour the width for tables alone. Its own wrapping takes
// most of its time, hangs no list item, and cannot break text without spaces.
func runGlamour(text string, t *theme.Theme, width int) (drawn string, ok bool) {
	// A panic in a command would end the program, and the source will do instead.
	defer func() { ok = recover() == nil && ok }()
	profile := t.Profile
	if !t.Colour {
		profile = termenv.Ascii
	}
	var renderers [2]*glamour.TermRenderer
	var out strings.Builder
	for i, block := range splitTables(text) {
		var err error
		isTable := i % 2
		if renderers[isTable] == nil {
			renderers[isTable], err = glamour.NewTermRenderer(
				glamour.WithStyles(styleOf(t)), glamour.WithColorProfile(profile), glamour.WithWordWrap(width*isTable))
		}
		if err == nil {
			block, err = renderers[isTable].Render(block)
		}
		if err != nil {
			return "", false
		}
		out.WriteString(block + "\n")
	}
	return out.String(), true
}

// splitTables cuts Markdown into blocks, of which every second is a table.
func splitTables(text string) []string {
	var blocks []string
	start, at, fenced := 0, 0, false
	for line := range strings.Lines(text) {
		trimmed := strings.TrimSpace(line)
		fenced = fenced != (strings.HasPrefix(trimmed, "```") || strings.HasPrefix(trimmed, "~~~"))
		if inTable := len(blocks)%2 == 1; inTable != (!fenced && strings.HasPrefix(line, "|")) {
			blocks = append(blocks, text[start:at])
			start = at
		}
		at += len(line)
	}
	return append(blocks, text[start:])
}

// styleOf is Glamour's plain style in the theme's colours.
func styleOf(t *theme.Theme) ansi.StyleConfig {
	style, on, none := styles.ASCIIStyleConfig, true, uint(0)
	style.Document = ansi.StyleBlock{Margin: &none}
	style.Item.BlockPrefix = "- "
	style.Task = ansi.StyleTask{Ticked: "- [x] ", Unticked: "- [ ] "}
	style.HorizontalRule.Format = "\n" + cells.Repeat(t.Sign.Across, 8) + "\n"
	if t.Name != theme.ASCII {
		style.Table = ansi.StyleTable{}
	}
	if t.Colour {
		style.Heading.Bold = &on
		style.Heading.Color = &t.Inks.Accent
		style.Strong = ansi.StylePrimitive{Bold: &on}
		style.Emph = ansi.StylePrimitive{Italic: &on}
		style.Code.StylePrimitive = ansi.StylePrimitive{Color: &t.Inks.Code}
		style.CodeBlock.Color = &t.Inks.Code
		style.Link.Color = &t.Inks.Faint
	}
	return style
}

// sanitizeRendered makes Glamour's output safe, since Markdown has more ways to spell a
// character than escapeForGlamour knows, and drops its padding.
func sanitizeRendered(drawn string) []string {
	var lines []string
	for line := range strings.SplitSeq(drawn, "\n") {
		pieces := strings.Split(line, "\x1b")
		var safe strings.Builder
		safe.WriteString(sanitize.Line(pieces[0]))
		for _, piece := range pieces[1:] {
			piece = "\x1b" + piece
			style := allowedStyle().FindString(piece)
			safe.WriteString(strings.Replace(style, "\x1b[m", theme.Reset, 1) + sanitize.Line(piece[len(style):]))
		}
		used := cells.Width(strings.TrimRight(cells.Plain(safe.String()), " "))
		if used > 0 || len(lines) > 0 && lines[len(lines)-1] != "" {
			lines = append(lines, cells.Cut(safe.String(), used, ""))
		}
	}
	return lines
}

// wrapLines wraps lines, with their later parts under the text of an indent or a list item.
func wrapLines(lines []string, width int) []string {
	var wrapped []string
	for _, line := range lines {
		marker, _ := format.SplitMarker(line)
		if cells.Width(marker) > width/2 {
			marker = ""
		}
		wrapped = append(wrapped, cells.Hang(marker, line[len(marker):], width)...)
	}
	return wrapped
}
