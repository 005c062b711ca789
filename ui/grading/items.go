package grading

import (
	"fmt"
	"path"
	"slices"

	"parley/contract"
	"parley/contract/lint"
	"parley/model"
	"parley/model/check"
	"parley/model/sanitize"
	"parley/ui/cells"
	"parley/ui/checks"
	"parley/ui/format"
	"parley/ui/screen"
	"parley/ui/sheet"
)

// page is what the items of one attempt are drawn from.
type page struct {
	env     screen.Env
	columns cells.Columns
	idWidth int
	past    string
	// Checks and findings belong to the present attempt alone.
	checks   *checks.Service
	findings map[model.Thread][]lint.Finding
}

// layOut works out the items; only those that come into view are drawn.
func (s *Screen) layOut() {
	c, a := s.env.Contract, s.attempt()
	p, results := &page{env: s.env, past: "this is an earlier attempt"}, c.Results()
	if s.shown() < s.present() {
		results = a.Results
	} else {
		p.past = ""
		p.checks = s.checks
		p.findings = s.findings
	}
	p.divide(results)

	items := sheet.Notices(s.env, append(format.Notices(c), model.ReaderWarnings(a.Sources()...)...))
	for _, f := range p.findings[0] {
		items = append(items, sheet.Finding(s.env, f))
	}
	items = append(items, sheet.TalkOnWhole(s.env)...)
	notes := sheet.Of(sheet.Notes(s.env, func(n *model.Note) bool { return n.Attempt > 0 })...)
	// Where no row says why the grade is as it is, its prose has to come first.
	explained := a == nil || slices.ContainsFunc(results, func(r model.Result) bool {
		graded := r.Criterion != nil && r.Grade != nil
		return graded && (a.Verdict != contract.VerdictFail || format.Failing(r.Grade.Mark))
	})
	all := sheet.Join(sheet.Of(items...), p.results(results), notes, s.remarks(a, true))
	if !explained {
		all = sheet.Join(sheet.Of(items...), s.remarks(a, false), p.results(results), notes)
	}
	s.Lay(sheet.Focused(s.env, all, s.focused), s.env.Height-headLines)
	s.head = s.drawHead(results, p.columns)
}

// divide divides the width. The grade gets a side only if something has been graded or claimed.
func (p *page) divide(results []model.Result) {
	const criteriaShare = 50
	said := false
	for i := range results {
		r := &results[i]
		p.idWidth = format.IDWidth(p.idWidth, r.Criterion)
		said = said || r.Grade != nil || saysMore(r.Claim)
	}
	indent := len(format.Indent(p.idWidth)) + 2
	p.columns = cells.Stacked(p.env.Width, indent)
	if said {
		p.columns = cells.NewColumns(p.env.Theme, p.env.Width, criteriaShare, indent)
	}
}

// remarks lists what each reply says of the whole: the reports, their earlier
// versions, and the handoff. Below the rows, the reports are never folded.
func (s *Screen) remarks(a *model.Attempt, below bool) sheet.Run {
	if a == nil {
		return sheet.Of()
	}
	var items []sheet.Item
	add := func(name string, reply *model.Reply, open bool) {
		if reply != nil && format.HasRemarks(reply.Part) {
			items = append(items, sheet.Remarks(s.env, name+", on the whole", reply.Part, open))
		}
	}
	for i := range a.Reports {
		name := "The grade"
		if len(a.Reports) > 1 {
			name += " in " + sanitize.Line(path.Base(a.Reports[i].Path))
		}
		add(name, &a.Reports[i], below)
	}
	for i, grade := range slices.Backward(a.Grades) {
		if !slices.ContainsFunc(a.Reports, func(report model.Reply) bool { return report.Part == grade.Part }) {
			add(fmt.Sprintf("An earlier grade (%d)", i+1), &grade, false)
		}
	}
	add("The handoff", a.Handoff, false)
	return sheet.Of(items...)
}

// gradeFindings are those on the grade and on the work. Those on the wording are the Rounds screen's.
func gradeFindings(c *model.Contract, report *check.Report) map[model.Thread][]lint.Finding {
	var findings []lint.Finding
	if report != nil && c.OpenAttempt() != nil {
		findings = slices.Clone(report.Findings)
	}
	for _, f := range c.Findings {
		if format.OnTheGrade(f) {
			findings = append(findings, f)
		}
	}
	return format.ByThread(findings)
}
