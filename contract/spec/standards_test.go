package spec_test

import (
	"strings"
	"testing"

	"parley/contract"
	"parley/contract/spec"
)

const standards = "# Ours\n\nKept by hand.\n\n- Bad input has a criterion\n" +
	"- The API is documented\n  - check: `ls docs/*.md`\n  - paths: `api/**`\n\nThe end."

func readStandards(t *testing.T, text []byte) []spec.Standard {
	t.Helper()
	all, err := spec.ReadStandards(spec.StandardsFile, text)
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func TestStandardsApplyByScope(t *testing.T) {
	all := readStandards(t, []byte(standards))
	if got := all[1].String(); got != "The API is documented\ncheck: ls docs/*.md\npaths: api/**" {
		t.Error(got)
	}
	for owned, want := range map[string]int{"api/users.go": 2, "web/**": 1, "": 2} {
		if got := spec.Applying(all, contract.Scope{Owned: strings.Fields(owned)}); len(got) != want {
			t.Errorf("%d apply to %q", len(got), owned)
		}
	}
}

func TestEditingAStandardLeavesTheRest(t *testing.T) {
	old := readStandards(t, []byte(standards))[1]
	edited, err := spec.ReplaceStandard([]byte(standards), &old, "- Docs build\n")
	const want = "# Ours\n\nKept by hand.\n\n- Bad input has a criterion\n- Docs build\n\nThe end.\n"
	if string(edited) != want {
		t.Errorf("%q, %v", edited, err)
	}
	if _, err := spec.ReplaceStandard(edited, &old, ""); err == nil {
		t.Error("a standard that has changed was removed")
	}
}

func FuzzStandards(f *testing.F) {
	f.Add(standards, "Logs hold no secret\ncheck: grep -c `id -u` *_log_*\npaths: a/**, b/**")
	f.Add("\r- One\r\n- Two", "Three")
	f.Fuzz(func(t *testing.T, file, typed string) {
		all, err := spec.ReadStandards(spec.StandardsFile, []byte(file))
		for i := 0; err == nil && i < len(all); i++ {
			if _, err := spec.ReplaceStandard([]byte(file), &all[i], spec.TypedStandard(typed).Markdown()); err != nil {
				t.Error(err)
			}
		}
	})
}

func TestATypedCheckIsKeptByteForByte(t *testing.T) {
	for _, check := range []string{"grep -c `id -u` *_log_*", "echo ``a`` **b**", "test -d a  -o -d b"} {
		typed := spec.TypedStandard("Logs hold no secret\ncheck: " + check)
		if got := readStandards(t, []byte(typed.Markdown()))[0].Check; got != check {
			t.Errorf("%q came back as %q", check, got)
		}
	}
}
