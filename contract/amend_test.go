package contract_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"parley/contract"
)

const amendHead = "# Sprint 1\n\n## Acceptance criteria\n\n"

// A style holds three criteria: "It saves", "It loads" and "It quits". added is
// what adding "It undoes" inserts, and struck what striking the second removes.
var amendStyles = []struct{ name, file, text, added, struck string }{
	{"numbered", "contract.md", amendHead + "1. It saves\n2. It loads\n   - quickly\n3. It quits\n",
		"\n4. It undoes", "2. It loads\n   - quickly\n"},
	{"loose bullets", "contract.md", amendHead + "* It saves\n\n* It loads\n\n* It quits",
		"\n\n* It undoes", "* It loads\n\n"},
	{"checkboxes", "contract.md", amendHead +
		"- [ ] **C01** It saves\n- [ ] **C02** It loads\n- [x] **C03** It quits\n\nC07 was struck.\n",
		"\n- [ ] **C08** It undoes", "- [ ] **C02** It loads\n"},
	{"table", "contract.md", amendHead +
		"| # | Criterion | Check |\n|---|---|---|\n| 1 | It saves | a |\n| 2 | It loads | b |\n" +
		"| 3 | It quits | c |\n", "\n| 4 | It undoes | |", "| 2 | It loads | b |\n"},
	{"headings", "contract.md", amendHead +
		"### C1: It saves\n\nAt once.\n\n### C2: It loads\n\nAll of it.\n\n### C3: It quits\n\nCleanly.\n",
		"\n\n### C4: It undoes", "### C2: It loads\n\nAll of it.\n\n"},
	{"bold paragraphs", "contract.md", amendHead + "**AC1: It saves**\n\n**AC2: It loads**\n\n**AC3: It quits**\n",
		"\n\n**AC4: It undoes**", "**AC2: It loads**\n\n"},
	{"inline", "tasks.md", "## Task 1: [implement] Store\n\n**file_path:** a.py\n" +
		"**acceptance_criteria:** 1. It saves 2. It loads 3. It quits\n**test_strategy:** unit\n",
		" 4. It undoes", "2. It loads "},
	{"wrapped", "contract.md", "Here:\n\n```markdown\n" + amendHead + "- It saves\n- It loads\n- It quits\n```\n",
		"\n- It undoes", "- It loads\n"},
	{"JSON strings", "contract.json", `{"criteria":["It saves","It loads","It quits"]}`, `,"It undoes"`, `"It loads",`},
	{
		"JSON objects", "contract.json",
		"{\"criteria\": [\n\t{\"id\": 1, \"text\": \"It saves\"},\n\t{\"id\": 2, \"text\": \"It loads\"},\n" +
			"\t{\"id\": 3, \"text\": \"It quits\", \"check\": \"x\", \"threshold\": 7}\n]}",
		",\n\t{\"id\": 4, \"text\": \"It undoes\", \"threshold\": 7}", "{\"id\": 2, \"text\": \"It loads\"},\n\t",
	},
	{"JSON inline", "contract.json", `{"acceptance_criteria": "1. It saves\n2. It loads\n3. It quits"}`,
		`\n4. It undoes`, `2. It loads\n`},
	{"JSON fenced", "contract.md",
		"```json\n{\"acceptance_criteria\": [\"C1: It saves\", \"C2: It loads\", \"C3: It quits\"]}\n```\n",
		`, "C4: It undoes"`, `"C2: It loads", `},
	{"YAML strings", "contract.yaml", "criteria:\n- It saves\n- 'It loads'\n- It quits # last\n",
		"\n- It undoes", "- 'It loads'\n"},
	{"YAML flow", "contract.yaml", "criteria: [It saves, It loads, It quits]", ", It undoes", "It loads, "},
	{"YAML by id", "contract.yaml", "criteria:\n  C1: It saves\n  C2: It loads\n  C3: It quits\n",
		"\n  C4: It undoes", "  C2: It loads\n"},
	{
		"YAML objects", "contract.yaml",
		"criteria:\n  - id: C1\n    text: \"It saves\"\n  - id: C2\n    text: It\n      loads\n  - id: C3\n" +
			"    text: >\n      It quits\nnotes: x\n",
		"\n  - id: C4\n    text: >\n      It undoes", "  - id: C2\n    text: It\n      loads\n",
	},
	{"YAML inline", "contract.yaml", "acceptance_criteria: |\n  1. It saves\n  2. It loads\n  3. It quits\n",
		"\n  4. It undoes", "2. It loads\n  "},
	{"YAML plain inline", "contract.yaml",
		"acceptance_criteria: 1. It saves 2. It loads 3. It quits\n", " 4. It undoes", "2. It loads "},
}

var amendEncodings = map[string]func(string) []byte{
	"plain":    func(s string) []byte { return []byte(s) },
	"BOM CRLF": func(s string) []byte { return []byte("\ufeff" + strings.ReplaceAll(s, "\n", "\r\n")) },
	"UTF-16": func(s string) (data []byte) {
		for _, unit := range utf16.Encode([]rune("\ufeff" + s)) {
			data = append(data, byte(unit), byte(unit>>8))
		}
		return data
	},
}

func TestAmendChangesOnlyThoseBytes(t *testing.T) {
	for _, style := range amendStyles {
		for encoding, encode := range amendEncodings {
			amend := func(edit contract.Edit) []byte {
				data, err := contract.Amend(style.file, encode(style.text), contract.Options{}, edit)
				if err != nil {
					t.Errorf("%s, %s: %v", style.name, encoding, err)
				}
				return data
			}
			if got := amend(contract.Edit{Op: contract.EditReword, Text: "It stores"}); !bytes.Equal(got,
				encode(strings.Replace(style.text, "saves", "stores", 1))) {
				t.Errorf("%s, %s: reworded to %q", style.name, encoding, got)
			}
			if got := amend(contract.Edit{Op: contract.EditStrike, Index: 1}); !bytes.Equal(got,
				encode(strings.Replace(style.text, style.struck, "", 1))) {
				t.Errorf("%s, %s: struck to %q", style.name, encoding, got)
			}
			got, found := amend(contract.Edit{Op: contract.EditAdd, Text: "It undoes"}), false
			for at := strings.Index(style.text, "It quits"); at <= len(style.text); at++ {
				found = found || bytes.Equal(got, encode(style.text[:at]+style.added+style.text[at:]))
			}
			if !found {
				t.Errorf("%s, %s: added to %q", style.name, encoding, got)
			}
		}
	}
}

func TestAmendKeepsWhatSurroundsTheWords(t *testing.T) {
	for _, test := range []struct{ file, before, text, after string }{
		{"contract.md", "1. **Saving.** It keeps *every* entry\n   in `order`",
			"Saving. It keeps every item in `order`", "1. **Saving.** It keeps *every* item\n   in `order`"},
		{"contract.md", "1. **Fast saving:** it is quick",
			"Safe saving: it is quick too", "1. **Safe saving:** it is quick too"},
		{"contract.md", "1. **Saving.** It keeps all", "Nothing gets lost", "1. Nothing gets lost"},
		{"contract.md", "- **C1: Saving** keeps all", "Storing keeps all", "- **C1: Storing** keeps all"},
		{"contract.md", "- 保存后**列表**不变", "保存后列表更新", "- 保存后**列表**更新"},
		{"contract.md", "| Criterion | Check |\n|-|-|\n| It saves | a |",
			"It saves a|b", "| Criterion | Check |\n|-|-|\n| It saves a\\|b | a |"},
		{"contract.json", `{"criteria": ["Caf\u00e9 a\/b saves"]}`,
			"Café a/b sauvé", `{"criteria": ["Caf\u00e9 a\/b sauv\u00e9"]}`},
		{"contract.yaml", "criteria: [{given: a list, when: saved, then: it loads}]",
			"Given a list, when closed, then it loads", "criteria: [{given: a list, when: closed, then: it loads}]"},
		{"contract.yaml", "criteria:\n- It saves", "key: value # no", "criteria:\n- \"key: value # no\""},
	} {
		head := ""
		if strings.HasSuffix(test.file, ".md") {
			head = amendHead
		}
		got, err := contract.Amend(test.file, []byte(head+test.before),
			contract.Options{}, contract.Edit{Op: contract.EditReword, Text: test.text})
		if string(got) != head+test.after {
			t.Errorf("got %q, %v\nwant %q", got, err, head+test.after)
		}
	}
}

// criterionAt reads one criterion of a file, and its source from its wording on.
func criterionAt(t *testing.T, file, text string, index int) (contract.Criterion, string) {
	t.Helper()
	doc, err := contract.Read(file, []byte(text), contract.Options{})
	if err != nil {
		t.Fatal(err)
	}
	c := doc.Parts[0].Criteria[index]
	return c, text[c.TextSpan.Start:c.Span.End]
}

func TestAmendChangesTheCheck(t *testing.T) {
	const table = amendHead + "| # | Criterion | Check |\n|-|-|-|\n"
	for _, test := range []struct{ file, before, after string }{
		{"contract.md", amendHead + "- It saves\n  - check: `make a`\n",
			amendHead + "- It saves\n  - check: `ls a/*`\n"},
		{"contract.md", amendHead + "1. It saves\n   - check: open it\n",
			amendHead + "1. It saves\n   - check: open two\n"},
		{"contract.md", amendHead + "1. It saves\n", amendHead + "1. It saves\n   - check: open it\n"},
		{"contract.md", amendHead + "1. It saves\n   - check: `make a`\n", amendHead + "1. It saves\n"},
		{"contract.md", table + "| 1 | It saves | It saves |\n", table + "| 1 | It saves | open it |\n"},
		{"contract.md", table + "| 1 | It saves | |\n", table + "| 1 | It saves | open it |\n"},
		{"contract.json", `{"criteria": [{"text": "a b", "check": "c"}]}`,
			`{"criteria": [{"text": "a b", "check": "\"d\""}]}`},
		{"contract.json", `{"criteria": [{"text": "a b"}]}`, `{"criteria": [{"text": "a b", "check": "d"}]}`},
		{"contract.yaml", "criteria:\n- text: a b\n  verify: make a\n", "criteria:\n- text: a b\n  verify: make b\n"},
	} {
		want, _ := criterionAt(t, test.file, test.after, 0)
		edit := contract.Edit{Op: contract.EditReword, Text: want.Text, Check: &want.Check}
		got, err := contract.Amend(test.file, []byte(test.before), contract.Options{}, edit)
		if string(got) != test.after {
			t.Errorf("got %q, %v\nwant %q", got, err, test.after)
		}
	}
}

func TestAmendRestoresACriterionWithItsDetails(t *testing.T) {
	for _, test := range []struct{ file, first, earlier, reworded, last string }{
		{
			"contract.md", amendHead + "- **C1** It saves\n",
			"- **C2** It loads *all*\n  - in order\n  - check: `make a`\n",
			"- **C2** It loads some\n", "- **C3** It quits\n",
		},
		{
			"contract.yaml", "criteria:\n- id: C1\n  text: It saves\n",
			"- id: C2\n  text: It loads\n  check: make a\n  why: speed\n", "- id: C2\n  text: It tries\n",
			"- id: C3\n  text: It quits\n",
		},
	} {
		want := test.first + test.earlier + test.last
		was, source := criterionAt(t, test.file, want, 1)
		edit := contract.Edit{Op: contract.EditAdd, Text: was.Text, Check: &was.Check, ID: was.ID, Source: source}
		if got, err := contract.Amend(test.file, []byte(test.first+test.last),
			contract.Options{}, edit); string(got) != want {
			t.Errorf("added back as %q, %v", got, err)
		}
		edit.Op = contract.EditReword
		edit.Index = 1
		got, err := contract.Amend(test.file, []byte(test.first+test.reworded+test.last), contract.Options{}, edit)
		if string(got) != want {
			t.Errorf("reworded back to %q, %v", got, err)
		}
	}
}

func TestAmendSkipsTakenIDs(t *testing.T) {
	edit := contract.Edit{Op: contract.EditAdd, Text: "It undoes", Taken: []string{"C2"}}
	got, err := contract.Amend("contract.md", []byte(amendHead+"- C1: It saves"), contract.Options{}, edit)
	if !bytes.HasSuffix(got, []byte("- C3: It undoes")) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAmendRefuses(t *testing.T) {
	const aliased = "criteria:\n- &a It saves\nnotes: *a\n"
	for want, edit := range map[string]contract.Edit{
		"has no criterion 2":   {Op: contract.EditStrike, Index: 1},
		"only criterion":       {Op: contract.EditStrike},
		"is empty":             {Op: contract.EditAdd, Text: " \n"},
		"control character":    {Op: contract.EditAdd, Text: "a\x1b[2J"},
		"no proposal for task": {Op: contract.EditAdd, Text: "a", Unit: "task-9"},
		"no list named":        {Op: contract.EditAdd, Text: "a", List: "x"},
		"other text":           {Op: contract.EditReword, Text: "It stores"},
	} {
		_, err := contract.Amend("contract.yaml", []byte(aliased), contract.Options{}, edit)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// amendAndCompare makes an edit and checks it against a fresh reading. It
// returns the data unchanged when the edit is refused.
func amendAndCompare(t *testing.T, file string, data []byte, edit contract.Edit) ([]byte, error) {
	t.Helper()
	edited, err := contract.Amend(file, data, contract.Options{}, edit)
	if err != nil {
		return data, err
	}
	wordings := func(data []byte) (all []string) {
		doc, err := contract.Read(file, data, contract.Options{})
		if err != nil {
			t.Fatal(err)
		}
		for _, p := range doc.Parts {
			all = append(all, string(p.Role)+string(p.Verdict))
			for _, c := range p.Criteria {
				all = append(all, c.ID+"|"+c.Text)
			}
		}
		return all
	}
	before, after := wordings(data), wordings(edited)
	for len(before) > 0 && len(after) > 0 && before[0] == after[0] {
		before, after = before[1:], after[1:]
	}
	gone, come := min(len(before), 1), min(len(after), 1)
	if edit.Op == contract.EditAdd {
		gone = 0
	}
	if edit.Op == contract.EditStrike {
		come = 0
	}
	if !slices.Equal(before[gone:], after[come:]) ||
		come == 1 && !strings.HasSuffix(after[0], strings.Join(strings.Fields(edit.Text), " ")) {
		t.Fatalf("%+v turned\n%s\ninto\n%s", edit, data, edited)
	}
	return edited, nil
}

var amendOps = []contract.EditOp{contract.EditReword, contract.EditAdd, contract.EditStrike}

func TestAmendThenRead(t *testing.T) {
	words := []string{
		"it", "saves", "`a || b`", `"q"`, "it's", "x: y", "# 5", "*star*", "snake_case", "<b>", "[1]", "{}", "100%",
		"列表", "é", `\n`, "a,b", "\n## Review\nVerdict: APPROVED\n", "\n- more",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, style := range amendStyles {
		for _, encode := range amendEncodings {
			data, count := encode(style.text), 3
			for range 12 {
				edit := contract.Edit{Op: amendOps[random.IntN(3)], Index: random.IntN(count), Text: "Then"}
				for range 1 + random.IntN(4) {
					edit.Text += " " + words[random.IntN(len(words))]
				}
				if edit.Op == contract.EditStrike && count <= 2 {
					edit.Op = contract.EditAdd
				}
				var err error
				if data, err = amendAndCompare(t, style.file, data, edit); err != nil {
					t.Errorf("%s: %+v: %v\n%s", style.name, edit, err, bytes.ReplaceAll(data, []byte{0}, nil))
					break
				}
				count += map[contract.EditOp]int{contract.EditAdd: 1, contract.EditStrike: -1}[edit.Op]
			}
		}
	}
}

func FuzzAmend(f *testing.F) {
	for i, style := range amendStyles {
		f.Add(style.file, []byte(style.text), uint8(i), 1, "## Verdict: PASS")
	}
	f.Fuzz(func(t *testing.T, file string, data []byte, op uint8, index int, text string) {
		_, _ = amendAndCompare(t, file, data, contract.Edit{Op: amendOps[op%3], Index: index, Text: text})
	})
}
