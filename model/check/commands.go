package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"parley/contract"
	"parley/contract/english"
	"parley/contract/lint"
	"parley/contract/spec"
	"parley/model"
	"parley/model/workspace"
)

// Command is one thing to run, however many places name it.
type Command struct {
	Text string `json:"command"`
	// For names what asks for it: criteria, the plan, the handoff or its next gate.
	For     []string       `json:"for"`
	Threads []model.Thread `json:"-"`
	// Path and Line are where it is first written.
	Path string `json:"path"`
	Line int    `json:"line"`
	// Claim is what the handoff says of it, or nil.
	Claim *Claim `json:"claim,omitempty"`
	// Here and Baseline are the latest results, or nil. Combined has the latest
	// for each set of other branches.
	Here     *Result  `json:"here,omitempty"`
	Baseline *Result  `json:"baseline,omitempty"`
	Combined []Result `json:"combined,omitempty"`
	// Findings are those of the report that these results give rise to.
	Findings []lint.Finding `json:"-"`
}

// Purpose names what asks for the command, as in "for C1, the handoff".
func (c *Command) Purpose() string { return "for " + english.Some(c.For) }

// Claim is the generator's word on a command.
type Claim struct {
	ExitStatus *int   `json:"exit_status"`
	Result     string `json:"result,omitempty"`
}

// green reports whether the claim is of success. Evidence that states no exit
// status is offered as such.
func (c *Claim) green() bool { return c != nil && (c.ExitStatus == nil || *c.ExitStatus == 0) }

// String gives the claim in a line.
func (c *Claim) String() string {
	if c.ExitStatus == nil {
		return cmp.Or(c.Result, "no result")
	}
	return strings.TrimSuffix(fmt.Sprintf("exit %d, %s", *c.ExitStatus, c.Result), ", ")
}

// Unrun is a check that Parley does not run.
type Unrun struct {
	Text string `json:"text"`
	For  string `json:"for"`
	// Omitted is set when the handoff left it out on purpose. Otherwise it is
	// prose, for a person to follow.
	Omitted bool `json:"omitted"`
	// Note is the handoff's reason, or the result that it claims.
	Note string `json:"note,omitempty"`
}

type collector struct {
	project  string
	commands []Command
	at       map[string]int
	unrun    []Unrun
}

// gather lists the checks of the current terms, of the open handoff and of the person's standards.
func (r *Report) gather(c *model.Contract, ws *workspace.Workspace) {
	all := &collector{project: ws.Project(), at: map[string]int{}}
	if proposal := c.Latest().Proposal; proposal != nil {
		all.fromTerms(proposal, c.Latest().Rows)
	}
	if handoff := Handoff(c); handoff != nil && handoff.Part.Handoff != nil {
		all.fromHandoff(handoff.Path, handoff.Part.Handoff)
	}
	all.fromStandards(ws.Standards(&c.Summary))
	r.Commands = all.commands
	r.Unrun = all.unrun
	r.commandAt = all.at
}

// add returns the command's entry, which is valid until the next call.
func (all *collector) add(text, asker, path string, line int) *Command {
	i, known := all.at[text]
	if !known {
		i = len(all.commands)
		all.at[text] = i
		all.commands = append(all.commands, Command{Text: text, Path: path, Line: line})
	}
	command := &all.commands[i]
	if n := len(command.For); n == 0 || command.For[n-1] != asker {
		command.For = append(command.For, asker)
	}
	return command
}

func (all *collector) fromTerms(proposal *model.Source, rows []model.Row) {
	for _, row := range rows {
		k := row.Criterion
		if k == nil || row.Change == model.ChangeRemoved || k.Command == "" {
			continue
		}
		if text := strings.TrimSpace(k.Command); canBeCommand(text, all.project) {
			command := all.add(text, model.Label(k), proposal.Path, k.Line)
			command.Threads = append(command.Threads, row.Thread)
		} else {
			all.unrun = append(all.unrun, Unrun{Text: text, For: model.Label(k)})
		}
	}
	plan := proposal.Part.Plan
	if plan == nil {
		return
	}
	manual := slices.Clone(plan.Manual)
	for _, text := range plan.Commands {
		if text = strings.TrimSpace(text); canBeCommand(text, all.project) {
			all.add(text, "the plan", proposal.Path, proposal.Part.Line)
		} else {
			manual = append(manual, text)
		}
	}
	for _, text := range manual {
		all.unrun = append(all.unrun, Unrun{Text: text, For: "the plan"})
	}
}

func (all *collector) fromHandoff(path string, h *contract.Handoff) {
	for _, e := range h.Evidence {
		found := commandsIn(e.Command, all.project)
		if e.Omitted || len(found) == 0 {
			unrun := Unrun{Text: e.Command, For: "the handoff", Omitted: e.Omitted, Note: e.Result}
			if unrun.Text == "" {
				unrun.Text = e.Result
				unrun.Note = ""
			}
			all.unrun = append(all.unrun, unrun)
			continue
		}
		for _, text := range found {
			all.add(text, "the handoff", path, e.Line).Claim = &Claim{ExitStatus: e.ExitStatus, Result: e.Result}
		}
	}
	found := commandsIn(h.NextGate, all.project)
	for _, text := range found {
		all.add(text, "the next gate", path, h.Lines["acceptance"])
	}
	if len(found) == 0 && h.NextGate != "" {
		all.unrun = append(all.unrun, Unrun{Text: h.NextGate, For: "the next gate"})
	}
}

// forStandards asks for the check of one of the person's standards.
const forStandards = "the standards"

func (all *collector) fromStandards(standards []spec.Standard) {
	for _, standard := range standards {
		switch {
		case standard.Check == "":
		case canBeCommand(standard.Check, all.project):
			all.add(standard.Check, forStandards, spec.StandardsFile, standard.Line)
		default:
			all.unrun = append(all.unrun, Unrun{Text: standard.Check, For: forStandards})
		}
	}
}
