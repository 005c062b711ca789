package cmdenv

import (
	"fmt"
	"io"

	"parley/contract/english"
	"parley/contract/lint"
)

// Findings is the JSON form of lint's findings. Embed it to add fields.
type Findings struct {
	Schema   int            `json:"schema"`
	Findings []lint.Finding `json:"findings"`
}

// NewFindings wraps findings for printing as JSON.
func NewFindings(findings []lint.Finding) Findings {
	return Findings{Schema: Schema, Findings: List(findings)}
}

// PrintFindings prints each finding with its place and fix.
func PrintFindings(w io.Writer, findings []lint.Finding) {
	for _, f := range findings {
		if f.Path != "" {
			fmt.Fprintf(w, "%s: ", Place(f.Path, f.Line))
		}
		fmt.Fprintf(w, "%s: %s\n", f.Severity, f.Rule)
		Hang(w, "  ", f.Message)
		if f.Fix != "" {
			Hang(w, "  fix: ", f.Fix)
		}
	}
}

// Tally counts findings in words, as in "1 error, 2 warnings".
func Tally(findings []lint.Finding) string {
	if len(findings) == 0 {
		return "no findings"
	}
	errs := countErrors(findings)
	return english.Count(errs, "error") + ", " + english.Count(len(findings)-errs, "warning")
}

// FindingsExit is how a command that reports findings ends: errors mean no.
func FindingsExit(findings []lint.Finding) error {
	if countErrors(findings) > 0 {
		return Exit(StatusNo)
	}
	return nil
}

func countErrors(findings []lint.Finding) int {
	n := 0
	for _, f := range findings {
		if f.Severity == lint.SeverityError {
			n++
		}
	}
	return n
}
