package output

import (
	"fmt"
	"io"
	"slices"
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
	Schema    int         `json:"schema"`
	Workspace string      `json:"workspace"`
	Healthy   bool        `json:"healthy"`
	Files     []explained `json:"files"`
	Checks    []checkup   `json:"checks"`
}

type explained struct {
	Path      string          `json:"path"`
	Roles     []contract.Role `json:"roles"`
	Reason    string          `json:"reason"`
	Contracts []string        `json:"contracts"`
	Grouped   string          `json:"grouped"`
	Warnings  []warning       `json:"warnings"`
}

type checkup struct {
	Name    string `json:"name"`
	Health  Health `json:"health"`
	Message string `json:"message"`
}

// NewDoctor starts a report with how each file was read.
func NewDoctor(root string, files []workspace.Explanation) *Doctor {
	return &Doctor{Schema: cmdenv.Schema, Workspace: root, Healthy: true, Files: each(files, func(f workspace.Explanation) explained {
		return explained{f.Path, cmdenv.List(f.Roles), f.Reason, cmdenv.List(f.Contracts), f.Grouped, newWarnings(f.Warnings)}
	})}
}

// Add records one check.
func (d *Doctor) Add(name string, health Health, message string) {
	d.Checks = append(d.Checks, checkup{name, health, message})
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
	for _, f := range d.Files {
		f.print(w)
	}
	if len(d.Files) > 0 {
		fmt.Fprintln(w)
	}
	for _, c := range d.Checks {
		cmdenv.Hang(w, pad(string(c.Health), 9)+pad(c.Name, 11), c.Message)
	}
}

func (f explained) print(w io.Writer) {
	cmdenv.Hang(w, "", f.Path)
	if len(f.Roles) == 0 {
		cmdenv.Hang(w, "  left out  ", f.Reason)
	} else {
		roles := slices.Compact(each(f.Roles, func(r contract.Role) string { return string(r) }))
		cmdenv.Hang(w, "  read as   ", joined(": ", strings.Join(roles, ", "), f.Reason))
		cmdenv.Hang(w, "  part of   ", joined(": ", strings.Join(f.Contracts, ", "), f.Grouped))
	}
	for _, unclear := range f.Warnings {
		cmdenv.Hang(w, "  unclear   ", cmdenv.Place(f.Path, unclear.Line)+": "+unclear.Message)
	}
}
