package report

import (
	_ "embed" // The page carries its own style.
	"fmt"
	"html"
	"strings"

	"parley/model"
	"parley/model/check"
	"parley/model/sanitize"
)

//go:embed report.css
var style string

// HTML is the report as one page that loads nothing and runs nothing.
func HTML(c *model.Contract, checked *check.Report) string {
	var p page
	writeStory(&p, c, checked)
	p.WriteString("</main>\n</body>\n</html>\n")
	return p.String()
}

type page struct{ strings.Builder }

func text(s string) string { return html.EscapeString(sanitize.Line(s)) }

func (p *page) title(title string, subtitle line) {
	fmt.Fprintf(p, `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>%[1]s</title>
<style>
%[2]s</style>
</head>
<body>
<main>
<header><h1>%[1]s</h1><p>%[3]s</p></header>
`, text(title), style, markup(subtitle))
}

func (p *page) facts(labels []string, values []line) {
	p.WriteString("<dl>\n")
	for i, label := range labels {
		fmt.Fprintf(p, "<div><dt>%s</dt><dd>%s</dd></div>\n", text(label), markup(values[i]))
	}
	p.WriteString("</dl>\n")
}

func (p *page) heading(level int, title string) {
	fmt.Fprintf(p, "<h%d>%s</h%[1]d>\n", level, text(title))
}

func (p *page) paragraph(l line) { fmt.Fprintf(p, "<p>%s</p>\n", markup(l)) }

func (p *page) list(items []line) {
	p.WriteString("<ul>\n")
	for _, item := range items {
		fmt.Fprintf(p, "<li>%s</li>\n", markup(item))
	}
	p.WriteString("</ul>\n")
}

func (p *page) table(head []string, rows [][]line) {
	p.WriteString(`<div class="table"><table>` + "\n<thead><tr>")
	for _, name := range head {
		fmt.Fprintf(p, `<th scope="col">%s</th>`, text(name))
	}
	p.WriteString("</tr></thead>\n<tbody>\n")
	for _, row := range rows {
		p.WriteString("<tr>")
		for i, cell := range row {
			fmt.Fprintf(p, `<td data-label="%s">%s</td>`, text(head[i]), markup(cell))
		}
		p.WriteString("</tr>\n")
	}
	p.WriteString("</tbody></table></div>\n")
}

func (p *page) folded(summary line, body string) {
	body = html.EscapeString(sanitize.Text(body))
	fmt.Fprintf(p, "<details><summary>%s</summary><pre>%s</pre></details>\n", markup(summary), body)
}

func markup(l line) string {
	var b strings.Builder
	for _, s := range l {
		switch s.tone {
		case plain:
			b.WriteString(text(s.text))
		case below:
			b.WriteString("<br>")
		case code, strong:
			fmt.Fprintf(&b, "<%s>%s</%[1]s>", s.tone, text(s.text))
		case added:
			fmt.Fprintf(&b, "<ins>%s</ins>", text(s.text))
		case removed:
			fmt.Fprintf(&b, "<del>%s</del>", text(s.text))
		default:
			fmt.Fprintf(&b, `<span class="%s">%s</span>`, s.tone, text(s.text))
		}
	}
	return b.String()
}
