// Package check sets a handoff's claims against the repository and the
// receipts. It runs no command from a contract and decides nothing.
package check

import (
	"context"
	"errors"
	"slices"
	"strings"

	"parley/contract"
	"parley/contract/lint"
	"parley/model"
	"parley/model/git"
	"parley/model/workspace"
)

// Report is what could be established about a contract's work.
type Report struct {
	// Base is nil without git.
	Base *Base
	// Tree identifies the code on disk, as in model.Receipt.
	Tree  string
	Files []File
	// Previous is the code that the attempt before this one was judged on, if that was
	// kept, and SincePrevious what has changed since. Only RunWithPrevious sets them.
	Previous      git.ID
	SincePrevious []File
	// StaleGrades are the criteria that the evaluator graded on other code.
	StaleGrades []model.Thread
	// Frozen is set when this is the record of an acceptance, and not of the code on disk.
	Frozen bool
	// Commands are the checks that can be run, and Unrun those that cannot.
	Commands []Command
	Unrun    []Unrun
	// Subtasks are a plan's, with the commits made for each.
	Subtasks []Subtask
	// Findings are those that stand, errors first.
	Findings, Waived []lint.Finding
	NotChecked       []NotChecked

	commandAt map[string]int
	// fault is set when there is a repository, and git will not read it.
	fault error
}

// NotChecked names rules that could not be applied, or not in full.
type NotChecked struct {
	Rules []lint.Rule `json:"rules"`
	Why   string      `json:"why"`
}

// run is one check under way.
type run struct {
	Report
	ws      *workspace.Workspace
	c       *model.Contract
	handoff *model.Reply
	// snap may be nil until other contracts are needed.
	snap *model.Snapshot
	// otherWork is set when git has something that the work could be combined with.
	otherWork bool
}

// Live checks a contract's open attempt or, with none, the work so far. The
// snapshot holds the contracts that it could overlap with, and may be nil.
func Live(ctx context.Context, ws *workspace.Workspace, snap *model.Snapshot, c *model.Contract) (*Report, error) {
	r := &run{ws: ws, c: c, handoff: Handoff(c), snap: snap}
	r.checkHandoffParts()
	repo, err := ws.Repo(ctx)
	switch {
	case withoutGit(err):
		if errors.Is(err, workspace.ErrBrokenRepo) {
			r.fault = err
		}
		r.skip(err.Error(), lint.UnknownBase, lint.BaseMoved, lint.ForbiddenPath, lint.OutsideScope, lint.EvidenceStale)
	case err != nil:
		return nil, err
	default:
		if err := r.compare(ctx, repo); err != nil {
			return nil, err
		}
	}
	r.gather(c, ws)
	r.checkReceipts()
	if err := errors.Join(r.staleClaims(ctx), r.staleGrades(ctx)); err != nil {
		return nil, err
	}
	r.citations(ctx)
	r.seam()
	r.overlap(snap)
	r.applyWaivers()
	return &r.Report, nil
}

// Handoff returns the open attempt's handoff, or nil.
func Handoff(c *model.Contract) *model.Reply {
	if attempt := c.OpenAttempt(); attempt != nil {
		return attempt.Handoff
	}
	return nil
}

// fields returns the structured handoff, or nil if there is none or it is prose.
func (r *run) fields() *contract.Handoff {
	if r.handoff == nil {
		return nil
	}
	return r.handoff.Part.Handoff
}

func (r *run) checkHandoffParts() {
	switch {
	case r.handoff == nil:
		r.skip("there is no handoff under the current terms", lint.HandoffIncomplete, lint.SeamUnverified)
	case r.fields() == nil:
		r.skip("the handoff is prose, without the five parts", lint.HandoffIncomplete, lint.SeamUnverified)
	default:
		path, part := r.handoff.Path, r.handoff.Part
		r.Findings = slices.Concat(lint.IncompleteHandoff(path, part), lint.FailedEvidence(path, part))
	}
}

func (r *run) skip(why string, rules ...lint.Rule) {
	r.NotChecked = append(r.NotChecked, NotChecked{Rules: rules, Why: why})
}

// flag reports a finding at a field of the handoff, else at the proposal.
func (r *run) flag(rule lint.Rule, field, message string) {
	path, line := r.c.Proposal, 0
	if h := r.fields(); h != nil {
		path = r.handoff.Path
		line = h.Lines[field]
	}
	r.Findings = append(r.Findings, lint.New(rule, path, line, message))
}

// applyWaivers takes out what the config turns off or the person waived. A waiver
// holds for the attempt in which it was given: the next is other code.
func (r *run) applyWaivers() {
	all := r.ws.Config().Lint.Filter(r.Findings)
	slices.SortStableFunc(all, func(a, b lint.Finding) int { return severityRank(b) - severityRank(a) })
	r.Findings = nil
	standing := map[lint.Finding]bool{}
	for _, f := range all {
		if r.c.Waives(f) && r.waivedInThisAttempt(f) {
			r.Waived = append(r.Waived, f)
		} else {
			r.Findings = append(r.Findings, f)
			standing[f] = true
		}
	}
	for i, command := range r.Commands {
		r.Commands[i].Findings = slices.DeleteFunc(command.Findings, func(f lint.Finding) bool { return !standing[f] })
	}
}

func (r *run) waivedInThisAttempt(f lint.Finding) bool {
	return slices.ContainsFunc(r.c.Decisions, func(d model.Decided) bool {
		sameFinding := d.Rule == f.Rule && d.Thread == f.Thread
		return d.Kind == model.DecideWaive && sameFinding && d.Attempt == attemptNumber(r.c)
	})
}

func severityRank(f lint.Finding) int {
	if f.Severity == lint.SeverityError {
		return 1
	}
	return 0
}

func attemptNumber(c *model.Contract) int {
	if attempt := c.OpenAttempt(); attempt != nil {
		return attempt.Number
	}
	return 0
}

func withoutGit(err error) bool { return errors.Is(err, git.ErrNoGit) || errors.Is(err, git.ErrNoRepo) }

// String gives the rules and the cause in a line.
func (n NotChecked) String() string {
	names := make([]string, len(n.Rules))
	for i, rule := range n.Rules {
		names[i] = string(rule)
	}
	return strings.Join(names, ", ") + ": " + n.Why
}

// Command returns the command with this exact text, or nil.
func (r *Report) Command(text string) *Command {
	if i, ok := r.commandAt[text]; ok {
		return &r.Commands[i]
	}
	return nil
}
