package format

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"parley/contract"
	"parley/contract/lint"
	"parley/model"
	"parley/model/sanitize"
	"parley/ui/cells"
	"parley/ui/theme"
)

// Finding draws a lint finding.
func Finding(t *theme.Theme, f lint.Finding, width int) []string {
	return FindingFor(t, f, string(f.Rule), width)
}

// FindingFor draws a finding that speaks for several rules.
func FindingFor(t *theme.Theme, f lint.Finding, rules string, width int) []string {
	style, sign := alert(t, f.Severity == lint.SeverityError)
	text := Inline(t, style, sanitize.Line(f.Message)) + " " + t.Faint.Paint("("+sanitize.Line(rules)+")")
	return cells.Hang(style.Paint(sign)+" ", text, width)
}

// alert is the style and sign of an error, or else of a warning.
func alert(t *theme.Theme, isError bool) (theme.Style, string) {
	if isError {
		return t.Bad, t.Sign.Alert + t.Sign.Alert
	}
	return t.Warn, t.Sign.Alert
}

// FindingsOn draws a criterion's findings beside it: all of them, or the worst for all.
func FindingsOn(t *theme.Theme, findings []lint.Finding, c *contract.Criterion, all bool, width int) []string {
	if len(findings) > 1 && !all {
		worst, rules := Worst(findings)
		worst.Message = withoutName(worst.Message, c)
		return FindingFor(t, worst, rules, width)
	}
	var lines []string
	for _, f := range slices.SortedStableFunc(slices.Values(findings), WorstFirst) {
		f.Message = withoutName(f.Message, c)
		lines = append(lines, Finding(t, f, width)...)
	}
	return lines
}

// Worst picks the worst of a criterion's findings, and names the rules of all.
// One change often breaks several rules, and is worth only one message.
func Worst(findings []lint.Finding) (worst lint.Finding, rules string) {
	findings = slices.SortedStableFunc(slices.Values(findings), WorstFirst)
	var names []string
	for _, f := range findings {
		if !slices.Contains(names, string(f.Rule)) {
			names = append(names, string(f.Rule))
		}
	}
	if unnamed := len(findings) - len(names); unnamed > 0 {
		names = append(names, fmt.Sprintf("%d more", unnamed))
	}
	return findings[0], strings.Join(names, ", ")
}

// WorstFirst puts errors first and, among those, what undoes the person's own word.
func WorstFirst(a, b lint.Finding) int {
	rank := func(f lint.Finding) int {
		switch {
		case f.Rule == lint.AmendmentOverwritten:
			return 0
		case f.Severity == lint.SeverityError:
			return 1
		}
		return 2
	}
	return rank(a) - rank(b)
}

// withoutName drops the id or the quotation with which a message names its criterion.
func withoutName(message string, c *contract.Criterion) string {
	message = strings.TrimPrefix(strings.TrimPrefix(message, "criterion "+c.ID+" "), c.ID+" ")
	rest, quotes := strings.CutPrefix(message, `"`)
	quoted, said, _ := strings.Cut(rest, `" `)
	start, cut := strings.CutSuffix(quoted, "…")
	namesIt := quoted == c.Text || cut && strings.HasPrefix(c.Text, start)
	if quotes && namesIt && said != "" {
		return said
	}
	return message
}

// Naming returns a finding's message so that it names its criterion, once.
func Naming(t *theme.Theme, f lint.Finding, c *contract.Criterion) string {
	opening := c.Text[:min(len(c.Text), 16)]
	if strings.Contains(f.Message, cmp.Or(c.ID, `"`+opening)) {
		return f.Message
	}
	return Cite(t, c) + ": " + f.Message
}

// OnTheGrade reports whether a finding is about a grade, and not about the wording.
func OnTheGrade(f lint.Finding) bool {
	rules := []lint.Rule{lint.Ungraded, lint.GradedOutsideContract, lint.VerdictConflict, lint.Regressed}
	return slices.Contains(rules, f.Rule)
}

// ByThread sorts findings by their criterion; those on the whole are under zero.
func ByThread(findings []lint.Finding) map[model.Thread][]lint.Finding {
	sorted := map[model.Thread][]lint.Finding{}
	for _, f := range findings {
		sorted[f.Thread] = append(sorted[f.Thread], f)
	}
	return sorted
}

// Notices returns a contract's notices, but for those that the screen gives in another
// way: a lapse on the status line, and an overwritten amendment beside its criterion.
func Notices(c *model.Contract) []model.Notice {
	flagged := slices.ContainsFunc(c.Findings, func(f lint.Finding) bool { return f.Rule == lint.AmendmentOverwritten })
	return slices.DeleteFunc(slices.Clone(c.Notices), func(n model.Notice) bool {
		return n.Kind == model.NoticeLapsed || flagged && n.Kind == model.NoticeOverwritten
	})
}

// Notice draws a notice with the place that it points at.
func Notice(t *theme.Theme, n model.Notice, width int) []string {
	style, sign := alert(t, n.ShutsGate)
	if n.Kind == model.NoticeWorkspace && !n.ShutsGate {
		style = t.Faint
		sign = t.Sign.Dot
	}
	text := style.Paint(sanitize.Line(n.Message))
	if n.Path != "" && !strings.Contains(n.Message, n.Path) {
		text += " " + t.Faint.Paint(Place(n.Path, n.Line))
	}
	return cells.Hang(style.Paint(sign)+" ", text, width)
}

// Place is a path with its line, if it has one.
func Place(path string, line int) string {
	if line > 0 {
		path = fmt.Sprintf("%s:%d", path, line)
	}
	return sanitize.Line(path)
}
