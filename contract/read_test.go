package contract_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"parley/contract"
)

const casesDir = "../testdata/cases"

// TestCases holds every file in testdata/cases to each value stated for it.
func TestCases(t *testing.T) {
	table, err := os.ReadFile(filepath.Join(casesDir, "expected.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimSpace(string(table)), "\n")
	columns := strings.Split(lines[0], "\t")
	for _, line := range lines[1:] {
		want := strings.Split(line, "\t")
		t.Run(want[0]+"/"+want[1], func(t *testing.T) {
			data, err := os.ReadFile(filepath.Join(casesDir, want[0], want[1]))
			if err != nil {
				t.Fatal(err)
			}
			doc, err := contract.Read(want[1], data, contract.Options{})
			if err != nil {
				t.Fatal(err)
			}
			for column, got := range tally(doc) {
				if stated := want[slices.Index(columns, column)]; stated != "-" && stated != got {
					t.Errorf("%s is %s, want %s", column, got, stated)
				}
			}
		})
	}
}

// tally puts a reading in the columns of expected.tsv.
func tally(doc *contract.Document) map[string]string {
	role, verdict, criteria := "other", "none", 0
	marks := map[contract.Mark]int{}
	for i, p := range doc.Parts {
		if i == 0 {
			role = string(p.Role)
		} else if p.Role != doc.Parts[0].Role {
			role = "mixed"
		}
		if p.Verdict != "" {
			verdict = string(p.Verdict)
		}
		if p.Role == contract.RoleProposal || p.Role == contract.RoleGrade {
			criteria += len(p.Criteria)
		}
		for _, c := range p.Criteria {
			marks[c.Mark]++
		}
	}
	pass, fail := marks[contract.MarkPass], marks[contract.MarkFail]
	return map[string]string{
		"role": role, "verdict": verdict, "criteria": strconv.Itoa(criteria),
		"pass": strconv.Itoa(pass), "fail": strconv.Itoa(fail), "other": strconv.Itoa(criteria - pass - fail),
	}
}

func TestReadRefuses(t *testing.T) {
	const head = "# Sprint 1 contract\n\n## Acceptance criteria\n\n"
	for name, c := range map[string]struct{ text, want string }{
		"size":     {strings.Repeat("a", contract.MaxBytes+1), "c.md: larger than the limit of 8 MiB"},
		"binary":   {"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "c.md:1: not valid UTF-8"},
		"encoding": {head + "- caf\xe9\n", "c.md:5: not valid UTF-8"},
		"criteria": {head + strings.Repeat("- works\n", 10_001), "c.md:10005: more than the limit of 10000 criteria"},
		"groups": {head + strings.Repeat("### Group\n- works\n- and this\n", 5_001),
			"more than the limit of 10000 criteria"},
		"depth":     {head + strings.Repeat("- ", 66) + "deep\n", "c.md:5: nested deeper than the limit of 64"},
		"quotes":    {head + strings.Repeat(">", 100_000), "c.md:5: nested deeper"},
		"lines":     {strings.Repeat("\n", 300_000), "more than the limit of 200000 lines"},
		"conflicts": {head + "<<<<<<< HEAD\n- one\n=======\n- two\n>>>>>>> main\n", "c.md:5: a git merge conflict"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := contract.Read("c.md", []byte(c.text), contract.Options{})
			if _, ok := errors.AsType[*contract.Error](err); !ok || !strings.Contains(err.Error(), c.want) {
				t.Errorf("error is %v, want an *Error with %q", err, c.want)
			}
		})
	}
}

func TestSpareCopies(t *testing.T) {
	const criteria = "\n## Acceptance criteria\n- Saves\n"
	for _, c := range []struct {
		file, text string
		role       contract.Role
		parts      int
	}{
		{"sprint-1-contract-old.md", "# Sprint 1: Export" + criteria, "", 0},
		{"contract copy 2.md", "# Export" + criteria, "", 0},
		{"sprint-1-contract.bak.json", `{"criteria": ["Saves"]}`, "", 0},
		{"sprint-1-contract-old.md", "# Sprint 1: Export" + criteria, contract.RoleProposal, 1},
		{"sprint-1-contract-backup.md", "# Sprint 1: Nightly backups" + criteria, "", 1},
		{"sprint-1-backup.md", "# Sprint 1" + criteria, "", 1},
		{"contract-old-browsers.md", "# Contract" + criteria, "", 1},
	} {
		doc, err := contract.Read(c.file, []byte(c.text), contract.Options{Role: c.role})
		if err != nil || len(doc.Parts) != c.parts {
			t.Errorf("%s is read as %+v (%v), want %d parts", c.file, doc, err, c.parts)
		}
	}
}
