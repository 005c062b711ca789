package output

import (
	"fmt"
	"io"
	"slices"

	"parley/cmd/internal/cmdenv"
	"parley/contract"
	"parley/contract/lint"
	"parley/model"
	"parley/model/config"
	"parley/model/decision"
)

// Lint is the report of `lint`.
type Lint struct {
	cmdenv.Findings
	Waived     []lint.Finding `json:"waived"`
	Checklists []checklist    `json:"checklists"`
	// Unchecked lists the files that no rule could look at.
	Unchecked []otherFile `json:"unchecked"`

	// The tasks of a breakdown each repeat what is found on their shared file.
	listed  map[lint.Finding]bool
	scored  map[string]bool
	checked int
}

type checklist struct {
	Path      string          `json:"path"`
	Score     int             `json:"score"`
	Threshold int             `json:"threshold"`
	Items     []checklistItem `json:"items"`
}

type checklistItem struct {
	Name   string `json:"name"`
	Label  string `json:"label"`
	Met    bool   `json:"met"`
	Detail string `json:"detail"`
}

// NewLint starts a report with no findings.
func NewLint() *Lint {
	return &Lint{
		Findings: cmdenv.NewFindings(nil),
		Waived:   []lint.Finding{}, Checklists: []checklist{}, Unchecked: []otherFile{},
		listed: map[lint.Finding]bool{}, scored: map[string]bool{},
	}
}

// AddContract adds a contract's findings.
func (l *Lint) AddContract(c *model.Contract, settings lint.Settings) {
	l.Waived = append(l.Waived, c.Waived...)
	l.add(c.Findings)
	if proposal := c.Latest().Proposal; proposal != nil {
		l.score(proposal.Document, settings)
	}
}

// AddFile adds the findings on one file.
func (l *Lint) AddFile(doc *contract.Document, findings []lint.Finding, settings lint.Settings) {
	if len(doc.Parts) == 0 && len(findings) == 0 {
		l.Unchecked = append(l.Unchecked, otherFile{Path: doc.Path, Reason: doc.Reason})
		return
	}
	l.add(findings)
	l.score(doc, settings)
}

// AddRefused adds the files that could not be read.
func (l *Lint) AddRefused(others []model.OtherFile) {
	for _, f := range others {
		if f.Refused {
			l.Unchecked = append(l.Unchecked, otherFile(f))
		}
	}
}

func (l *Lint) add(findings []lint.Finding) {
	l.checked++
	for _, f := range findings {
		f.Thread = 0
		if !l.listed[f] {
			l.listed[f] = true
			l.Findings.Findings = append(l.Findings.Findings, f)
		}
	}
}

func (l *Lint) score(doc *contract.Document, settings lint.Settings) {
	if l.scored[doc.Path] {
		return
	}
	l.scored[doc.Path] = true
	if gate := lint.Checklist(doc, settings); gate != nil {
		items := each(gate.Items, func(item lint.GateItem) checklistItem { return checklistItem(item) })
		l.Checklists = append(l.Checklists, checklist{doc.Path, gate.Score, gate.Threshold, items})
	}
}

// Print writes the report as text.
func (l *Lint) Print(w io.Writer) {
	cmdenv.PrintFindings(w, l.Findings.Findings)
	l.printChecklists(w)
	for _, f := range l.Unchecked {
		cmdenv.Hang(w, "! ", "not checked: "+refusal(f.Path, f.Reason))
	}
	if len(l.Findings.Findings)+len(l.Checklists) > 0 {
		fmt.Fprintln(w)
	}
	switch {
	case l.checked == 0:
		fmt.Fprintln(w, "no contract to check")
	case len(l.Waived) > 0:
		fmt.Fprintf(w, "%s; %d waived\n", cmdenv.Tally(l.Findings.Findings), len(l.Waived))
	default:
		fmt.Fprintln(w, cmdenv.Tally(l.Findings.Findings))
	}
}

func (l *Lint) printChecklists(w io.Writer) {
	for _, list := range l.Checklists {
		fmt.Fprintln(w)
		score := fmt.Sprintf("%d of %d, needs %d", list.Score, len(list.Items), list.Threshold)
		cmdenv.Hang(w, "", "Quality gate of "+list.Path+": "+score)
		for _, item := range list.Items {
			box := "  [ ] "
			if item.Met {
				box = "  [x] "
			}
			cmdenv.Hang(w, box, joined(": ", item.Label, item.Detail))
		}
	}
}

// Exit is how lint ends: errors mean no, and a file that could not be read has not passed.
func (l *Lint) Exit() error {
	err := cmdenv.FindingsExit(l.Findings.Findings)
	if err == nil && slices.ContainsFunc(l.Unchecked, func(f otherFile) bool { return f.Refused }) {
		const message = "not every file could be read; mend it, or list it under ignore in " + config.Path
		return &cmdenv.ExitError{Status: cmdenv.StatusFault, Message: message}
	}
	return err
}

// Breakdown prints the terms of each task that is to be signed, then their quality gate.
func Breakdown(w io.Writer, tasks []*decision.Prepared, settings lint.Settings) {
	gate := NewLint()
	for i, task := range tasks {
		if i > 0 {
			fmt.Fprintln(w)
		}
		Terms(w, task)
		gate.AddContract(task.Contract, settings)
	}
	gate.printChecklists(w)
	fmt.Fprintln(w)
}
