package output

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"parley/cmd/internal/cmdenv"
	"parley/contract"
	"parley/model"
	"parley/model/workspace"
)

// Health is the outcome of one of the doctor's checks.
type Health string

// Only a problem makes a workspace unhealthy.
const (
	HealthOK      Health = "ok"
	HealthNote    Health = "note"
	HealthProblem Health = "problem"
)

// Doctor is the report of `doctor`.
type Doctor struct {
	Schema    int           `json:"schema"`
	Workspace string        `json:"workspace"`
	Healthy   bool          `json:"healthy"`
	Files     []explained   `json:"files"`
	Checks    []doctorCheck `json:"checks"`
}

type explained struct {
	Path      string          `json:"path"`
	Roles     []contract.Role `json:"roles"`
	Reason    string          `json:"reason"`
	Contracts []string        `json:"contracts"`
	Grouped   string          `json:"grouped"`
	Warnings  []warning       `json:"warnings"`
	Context   bool            `json:"context"`
}

type doctorCheck struct {
	Name    string `json:"name"`
	Health  Health `json:"health"`
	Message string `json:"message"`
}

// NewDoctor starts a report with how each file was read.
func NewDoctor(root string, files []workspace.Explanation) *Doctor {
	return &Doctor{Schema: cmdenv.Schema, Workspace: root, Healthy: true, Files: each(files, newExplained)}
}

func newExplained(f workspace.Explanation) explained {
	return explained{
		Path: f.Path, Roles: cmdenv.List(f.Roles), Reason: f.Reason, Contracts: cmdenv.List(f.Contracts),
		Grouped: f.Grouped, Warnings: newWarnings(f.Warnings), Context: f.Context,
	}
}

// Add records one check.
func (d *Doctor) Add(name string, health Health, message string) {
	d.Checks = append(d.Checks, doctorCheck{name, health, message})
	d.Healthy = d.Healthy && health != HealthProblem
}

// AddRefused records a file that could not be read.
func (d *Doctor) AddRefused(f model.OtherFile) {
	d.Add("files", HealthProblem, refusal(f.Path, f.Reason))
}

// Print writes the report as text.
func (d *Doctor) Print(w io.Writer) {
	if d.Workspace != "" {
		cmdenv.Hang(w, "Workspace ", d.Workspace)
		fmt.Fprintln(w)
	}
	var placed, context, unplaced []explained
	for _, f := range d.Files {
		switch {
		case len(f.Contracts) > 0:
			placed = append(placed, f)
		case f.Context:
			context = append(context, f)
		default:
			unplaced = append(unplaced, f)
		}
	}
	printFiles(w, "In a contract", placed)
	printFiles(w, "Context: there to be read, and part of no contract", context)
	printFiles(w, "Not placed: if one belongs to a contract, press P on it on the Board", unplaced)
	for _, c := range d.Checks {
		cmdenv.Hang(w, pad(string(c.Health), 9)+pad(c.Name, 11), c.Message)
	}
}

func printFiles(w io.Writer, title string, files []explained) {
	if len(files) == 0 {
		return
	}
	cmdenv.Hang(w, "", title)
	for _, f := range files {
		f.print(w)
	}
	fmt.Fprintln(w)
}

func (f explained) print(w io.Writer) {
	if len(f.Contracts) == 0 {
		cmdenv.Hang(w, "  ", joined(": ", f.Path, cmp.Or(f.Grouped, f.Reason)))
	} else {
		roles := each(f.Roles, func(r contract.Role) string { return string(r) })
		cmdenv.Hang(w, "  ", f.Path)
		cmdenv.Hang(w, "    read as  ", joined(": ", strings.Join(roles, ", "), f.Reason))
		cmdenv.Hang(w, "    part of  ", joined(": ", strings.Join(f.Contracts, ", "), f.Grouped))
	}
	for _, unclear := range f.Warnings {
		cmdenv.Hang(w, "    unclear  ", cmdenv.Place(f.Path, unclear.Line)+": "+unclear.Message)
	}
}
