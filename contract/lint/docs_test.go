package lint

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the generated part of docs/rules.md")

const (
	manual     = "../../docs/rules.md"
	beginRules = "<!-- Generated from contract/lint by `go test ./contract/lint -update`. -->\n"
	endRules   = "<!-- End of the generated part. -->\n"
)

func rulesPage() string {
	var b strings.Builder
	var heading topic
	for _, rule := range table() {
		if rule.topic != heading {
			heading = rule.topic
			fmt.Fprintf(&b, "\n## %s\n\n| rule | fires when | why it matters | fix |\n|---|---|---|---|\n", heading)
		}
		fmt.Fprintf(&b, "| `%s` (%s) | %s | %s | %s |\n", rule.Name, rule.Severity, rule.Finds, rule.Reason, rule.Fix)
	}
	b.WriteString("\n## The quality gate\n\n| item | met by |\n|---|---|\n")
	for _, item := range gateTable() {
		fmt.Fprintf(&b, "| `%s` | %s |\n", item.name, item.label)
	}
	return b.String() + "\n"
}

func TestTheManualListsEveryRule(t *testing.T) {
	page, err := os.ReadFile(manual)
	if err != nil {
		t.Fatal(err)
	}
	head, rest, begun := strings.Cut(strings.ReplaceAll(string(page), "\r\n", "\n"), beginRules)
	rules, tail, ended := strings.Cut(rest, endRules)
	switch {
	case !begun || !ended:
		t.Fatalf("%s has lost the comments around its generated part", manual)
	case *update:
		if err := os.WriteFile(manual, []byte(head+beginRules+rulesPage()+endRules+tail), 0o644); err != nil {
			t.Fatal(err)
		}
	case rules != rulesPage():
		t.Errorf("%s is out of date; run go test ./contract/lint -update", manual)
	}
}
