package report

import (
	"fmt"

	"parley/model"
	"parley/model/check"
)

// Short is a few lines of Markdown for a pull request: the final terms with their results,
// what stands against the work, and who signed. It tells nothing of the way there.
func Short(c *model.Contract, checked *check.Report) string {
	out := &markdown{}
	s := story{out, c, checked}
	s.opening()
	s.results()
	s.spec()
	var findings, notes, signed []line
	for _, f := range checked.Findings {
		findings = append(findings, dashed(say(code, string(f.Rule)), prose(plain, f.Message)))
	}
	for _, n := range c.Notes {
		notes = append(notes, prose(plain, n.Text))
	}
	for _, d := range []*model.Decided{c.Signed, c.Acceptance()} {
		if d != nil {
			signed = append(signed, prose(plain, fmt.Sprintf("%s %s (%s)", d.Actor, d.Describe(), stamp(d.Time))))
		}
	}
	s.section("Open findings", findings)
	s.section("Notes", notes)
	s.section("Signed", signed)
	return out.String()
}
