package exchange

import (
	"slices"
	"strings"
	"testing"

	"parley/contract"
)

var replies = []struct {
	name, text string
	format     contract.Format
}{
	{"a label", "Verdict: revise\n\n- **C1** OBJECT: how many?\n", contract.FormatMarkdown},
	{"a lower-case label", "verdict: revise\n\n- **C1** OBJECT: how many?\n", contract.FormatMarkdown},
	{"front matter", "---\nverdict: revise\n---\n- **C1** OBJECT: how many?\n", contract.FormatMarkdown},
	{"CRLF and a BOM", "\ufeff---\r\nverdict: revise\r\n---\r\n- **C1** OBJECT: how many?\r\n",
		contract.FormatMarkdown},
	{"a title", "# Review\n\nVerdict: revise", contract.FormatMarkdown},
	{"JSON", "{\n  \"verdict\": \"revise\",\n  \"summary\": \"How many?\"\n}\n", contract.FormatJSON},
	{"YAML", "# Read twice.\nverdict: revise\nsummary: How many?\n", contract.FormatYAML},
	{"YAML with a marker", "---\nverdict: revise\nsummary: How many?\n", contract.FormatYAML},
}

func TestAReplyTakesItsStampsInAnyForm(t *testing.T) {
	terms := strings.Repeat("0e1f", 16)
	for _, reply := range replies {
		t.Run(reply.name, func(t *testing.T) {
			if got := guessFormat([]byte(reply.text)); got != reply.format {
				t.Fatalf("format = %s, want %s", got, reply.format)
			}
			name := "login-review" + extension(reply.format)
			doc, err := contract.Read(name, []byte(reply.text), contract.Options{Role: contract.RoleReview})
			if err != nil {
				t.Fatal(err)
			}
			data, _ := stamp(doc, contract.Options{}, field{"role", "review"},
				field{"terms", terms}, field{"contract", "007"})
			after, err := contract.Read(name, data, contract.Options{})
			if err != nil || len(after.Parts) != 1 {
				t.Fatalf("%q does not read back: %v", data, err)
			}
			p := after.Parts[0]
			if string(p.Answers) != terms || p.Contract != "007" || p.Verdict != contract.VerdictRevise {
				t.Errorf("%q answers %q of %q with %q", data, p.Answers, p.Contract, p.Verdict)
			}
			if crlf := strings.Count(after.Text, "\r\n"); crlf > 0 && crlf != strings.Count(after.Text, "\n") {
				t.Errorf("%q mixes line ends", data)
			}
			if again, _ := stamp(after, contract.Options{}, field{"terms", terms}); string(again) != string(data) {
				t.Errorf("a second stamp gave %q", again)
			}
		})
	}
}

func FuzzStampChangesNoReading(f *testing.F) {
	for _, reply := range replies {
		f.Add(reply.text)
	}
	f.Add("```markdown\n# Review\n\nVerdict: accept\n```\n")
	f.Add(`{"contract": {"id": 1}, "verdict": "accept"}`)
	f.Fuzz(func(t *testing.T, text string) {
		name := "login-review" + extension(guessFormat([]byte(text)))
		doc, err := contract.Read(name, []byte(text), contract.Options{})
		if err != nil || len(doc.Parts) == 0 {
			return
		}
		data, readable := stamp(doc, contract.Options{}, field{"contract", "login"})
		after, err := contract.Read(name, data, contract.Options{})
		if !readable || err != nil || !slices.EqualFunc(doc.Parts, after.Parts, sameMeaning) {
			t.Errorf("%q reads differently once stamped (%v)", text, err)
		}
	})
}
