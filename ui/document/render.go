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
	"parley/model/visible"
	"parley/ui/cells"
	"parley/ui/theme"
)

// largestRendered is the size past which Glamour takes seconds, so the source is shown.
const largestRendered = 512 << 10

var (
	entity = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`&#?\w+;?`) })
	// look matches the styles that Glamour is asked for: colours, bold, italic,
	// underline and strike. Nothing that conceals or moves is among them.
	look = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\x1b\[(?:(?:[01349]|[39][0-7]|38;5;\d+|38;2;\d+;\d+;\d+)?;?)*m`)
	})
)

// render draws a document as safe lines. Where Glamour cannot, it shows the source.
func render(doc *contract.Document, t *theme.Theme, width int) []string {
	text := visible.Text(doc.Text)
	if doc.Format == contract.FormatMarkdown && len(text) <= largestRendered {
		if drawn, ok := glamorous(prepared(text), t, width); ok {
			return fitted(drawn, width)
		}
	}
	var lines []string
	for line := range strings.SplitSeq(text, "\n") {
		rest := strings.TrimLeft(line, " ")
		lines = append(lines, cells.Hang(cells.Spaces(min(len(line)-len(rest), width/2)), rest, width)...)
	}
	return lines
}

// prepared keeps Glamour from hiding text, and from decoding an entity into a
// control character.
func prepared(text string) string {
	text = entity().ReplaceAllStringFunc(text, func(match string) string {
		if decoded := html.UnescapeString(match); visible.Line(decoded) != decoded {
			return strings.ReplaceAll(visible.Line(decoded), "<", "&lt;")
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

func glamorous(text string, t *theme.Theme, width int) (drawn string, ok bool) {
	// A panic in a command would end the program, and the source will do instead.
	defer func() { ok = recover() == nil && ok }()
	profile := t.Profile
	if !t.Colour {
		profile = termenv.Ascii
	}
	renderer, err := glamour.NewTermRenderer(glamour.WithStyles(styleOf(t)), glamour.WithColorProfile(profile), glamour.WithWordWrap(width))
	if err != nil {
		return "", false
	}
	drawn, err = renderer.Render(text)
	return drawn, err == nil
}

// styleOf is Glamour's plain style in the theme's colours.
func styleOf(t *theme.Theme) ansi.StyleConfig {
	style, on, none := styles.ASCIIStyleConfig, true, uint(0)
	style.Document = ansi.StyleBlock{Margin: &none}
	style.Item.BlockPrefix = t.Sign.Dot + " "
	style.HorizontalRule.Format = "\n" + cells.Repeat(t.Sign.Across, 8) + "\n"
	if t.Name != theme.ASCII {
		style.Table = ansi.StyleTable{}
	}
	if t.Colour {
		style.Heading.Bold, style.Heading.Color = &on, &t.Inks.Accent
		style.Strong, style.Emph = ansi.StylePrimitive{Bold: &on}, ansi.StylePrimitive{Italic: &on}
		style.Code.StylePrimitive = ansi.StylePrimitive{Color: &t.Inks.Code}
		style.CodeBlock.Color, style.Link.Color = &t.Inks.Code, &t.Inks.Faint
	}
	return style
}

// fitted checks Glamour's output, since Markdown has more ways to spell a
// character than prepared knows, and wraps the lines that it left too wide.
func fitted(drawn string, width int) []string {
	var lines []string
	for line := range strings.SplitSeq(drawn, "\n") {
		pieces := strings.Split(line, "\x1b")
		var safe strings.Builder
		safe.WriteString(visible.Line(pieces[0]))
		for _, piece := range pieces[1:] {
			piece = "\x1b" + piece
			style := look().FindString(piece)
			safe.WriteString(strings.Replace(style, "\x1b[m", theme.Reset, 1) + visible.Line(piece[len(style):]))
		}
		used := cells.Width(strings.TrimRight(cells.Plain(safe.String()), " "))
		if used > 0 || len(lines) > 0 && lines[len(lines)-1] != "" {
			lines = append(lines, cells.Wrap(cells.Cut(safe.String(), used, ""), width)...)
		}
	}
	return lines
}
