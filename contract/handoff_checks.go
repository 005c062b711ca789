package contract

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"parley/contract/internal/facts"
	"parley/contract/internal/lazy"
	"parley/contract/internal/outline"
	"parley/contract/internal/verdict"
)

// omittedFields name the checks that a handoff left out.
var omittedFields = strings.Fields(`omitted skipped not_run omitted_checks skipped_checks checks_omitted
	checks_not_run not_tested`)

func listsOmitted(n *outline.Node) bool {
	return n.Keyed && slices.Contains(omittedFields, snakeCase(n))
}

var exitStatus = lazy.Regexp(`(?i)\bexit\D{0,15}(\d+)`)

// evidence reads the checks under a field: objects with a command, lines that
// open with one in a code span, and plain values.
func (s source) evidence(n *outline.Node, omitted bool) []Evidence {
	omitted = omitted || n.Kind == outline.Section && listsOmitted(n)
	e := Evidence{Omitted: omitted, Line: s.lineOf(n)}
	_, code, _ := strings.Cut(n.Text(), "`")
	switch {
	case n.IsRecord() && s.fillEvidence(&e, n):
	case n.Kind == outline.Section, n.Kind == outline.Table, n.IsRecord():
		var all []Evidence
		for _, child := range n.Children {
			all = append(all, s.evidence(child, omitted)...)
		}
		return all
	case n.Words == "", s.IsNothing(n.Value()), n.Markup && !strings.Contains(code, "`"):
		return nil
	case n.Markup:
		e.Command, e.Result, _ = strings.Cut(code, "`")
		e.Result = outline.SkipSeparator(e.Result)
	case isNamedCheck(n):
		e.Command = n.Label
		e.Result = n.Value()
	case omitted:
		e.Command, e.Result, _ = strings.Cut(n.Text(), ": ")
	default:
		e.Result = n.Text()
	}
	if m := exitStatus().FindStringSubmatch(e.Result); m != nil && e.ExitStatus == nil {
		status, _ := strconv.Atoi(m[1])
		e.ExitStatus = &status
	}
	left := s.Result(e.Result).Answer == verdict.Skipped || strings.HasPrefix(strings.ToLower(e.Result), "omitted")
	e.Omitted = e.Omitted || e.ExitStatus == nil && left
	return []Evidence{e}
}

// isNamedCheck spots a key such as "lint", whose value is that check's result.
func isNamedCheck(n *outline.Node) bool {
	ofHandoff := handoffSections[snakeCase(n)] != "" || snakeCase(n) == "evidence"
	return n.Keyed && !ofHandoff && !listsOmitted(n)
}

// holdsCommand spots a key such as "command", and a cell that is a code span.
func holdsCommand(field *outline.Node) bool {
	named := slices.Contains(strings.Fields("command cmd run check name"), snakeCase(field))
	return named || field.Markup && outline.SoleCode(field.Value()) != ""
}

// fillEvidence reads an object or a row. It is false for one that holds no check of its own.
func (s source) fillEvidence(e *Evidence, record *outline.Node) bool {
	var results []string
	for _, field := range record.Children {
		value := cmp.Or(outline.SoleCode(field.Value()), field.Value())
		switch name := snakeCase(field); {
		case value == "":
		case slices.Contains(omittedFields, name) && field.Flag:
			e.Omitted = e.Omitted || value == "true"
		case slices.Contains(omittedFields, name) && record.Kind == outline.Item:
			e.Omitted = true
			if e.Command == "" {
				e.Command = value
			} else {
				results = append(results, value)
			}
		case strings.HasPrefix(name, "exit"), name == "status":
			if status := facts.Figure(value); status != nil {
				e.ExitStatus = new(int(*status))
			} else {
				results = append(results, value)
			}
		case e.Command == "" && holdsCommand(field):
			e.Command = value
		case field.Markup, slices.Contains(strings.Fields("reason why result output summary"), name):
			results = append(results, value)
		}
	}
	e.Result = strings.Join(results, " — ")
	return e.Command != "" || e.Result != ""
}
