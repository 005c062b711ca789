package config

import (
	"strings"
	"testing"

	"parley/contract"
)

func TestARuleCoversTheLikeOfAFile(t *testing.T) {
	files := strings.Fields(`sprint-1.md sprint-1-notes.md sprint-2.md sprint-2-notes.md sprint-10-notes.md README.md
		qa/03/run-2.md qa/04/run-1.md work/export/check.md work/import/check.md export-qa.md import-qa.md
		specs/001-login/log.md specs/002-tags/log.md`)
	for _, c := range []struct{ file, id, want string }{
		{"sprint-1-notes.md", "sprint-1",
			"sprint-1-notes.md=sprint-1 sprint-2-notes.md=sprint-2 sprint-10-notes.md=sprint-10"},
		{"sprint-1.md", "", "sprint-1.md= sprint-2.md="},
		{"qa/03/run-2.md", "sprint-3", "qa/03/run-2.md=sprint-3 qa/04/run-1.md=sprint-4"},
		{"work/export/check.md", "export", "work/export/check.md=export work/import/check.md=import"},
		{"export-qa.md", "export", "export-qa.md=export import-qa.md=import"},
		{"specs/001-login/log.md", "1-login", "specs/001-login/log.md=1-login specs/002-tags/log.md=2-tags"},
		{"specs/001-login/log.md", "", "specs/001-login/log.md= specs/002-tags/log.md="},
		// Nothing in these paths could name the contract, or vary at all.
		{"sprint-1-notes.md", "sprint-21", ""},
		{"sprint-1-notes.md", "export", ""},
		{"README.md", "", ""},
		{"README.md", "README", ""},
	} {
		rule, covered, found := RuleForAlike(c.file, contract.RoleGrade, c.id, files)
		var got []string
		for _, file := range covered {
			placed, _ := Match([]Rule{rule}, file)
			got = append(got, file+"="+placed.Contract)
		}
		if strings.Join(got, " ") != c.want || found != (c.want != "") {
			t.Errorf("%s in %q: the rule %+v gives %v, want %s", c.file, c.id, rule, got, c.want)
		}
	}
}

func TestTheLatestRuleForARowWins(t *testing.T) {
	row := &contract.Criterion{ID: "T4", Text: `The "search" box`}
	data := []byte("# ours\n")
	for _, criterion := range []string{"Typing narrows the list", ""} {
		var err error
		if data, err = AddRowRule(data, RowRule{"sprint-1", RowName(row), criterion}); err != nil {
			t.Fatal(err)
		}
		c, _ := Parse(Path, data)
		if rule, found := c.RuleForRow("sprint-1", row); !found || rule.Criterion != criterion {
			t.Errorf("got %+v from %s", rule, data)
		}
		if _, found := c.RuleForRow("sprint-2", row); found {
			t.Error("the rule holds for another contract")
		}
	}
}
