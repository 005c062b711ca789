package model

import (
	"fmt"
	"slices"
	"strings"

	"parley/contract"
	"parley/model/config"
)

// Decide holds the rules for every decision. The contract must be derived from
// the files as they are now; it is nil for an exemption. A refusal is a
// *RefusedError.
func Decide(c *Contract, req Request, env DecisionEnv) (Outcome, error) {
	d := &Decision{Kind: req.Kind, Note: strings.TrimSpace(req.Note)}
	out := Outcome{Event: Event{Time: env.Now, Actor: env.Actor, Decision: d}}
	if req.Kind == DecideExempt {
		if req.For > 0 {
			d.Until = env.Now.Add(req.For).UTC()
		}
		return out, nil
	}
	if c == nil {
		return Outcome{}, refuse(RefusedNotAllowed, "there is no such contract")
	}
	if err := c.admit(req, d.Note); err != nil {
		return Outcome{}, err
	}
	c.recordScreen(d)
	var err error
	if out.Write, err = c.complete(d, req, env); err != nil {
		return Outcome{}, err
	}
	return out, nil
}

// admit refuses a request that rests on something other than what stands now.
func (c *Contract) admit(req Request, note string) error {
	saysYes := req.Kind == DecideApprove || req.Kind == DecideAccept
	switch {
	case req.Saw.Terms != c.Basis.Terms:
		return refuse(RefusedChanged, "the terms changed after they were shown")
	case req.Saw.Work != c.Basis.Work:
		return refuse(RefusedChanged, "the handoff or grade changed after it was shown")
	case req.Kind == DecideApprove && req.Saw.Addenda != c.Basis.Addenda:
		return refuse(RefusedChanged, "the generator added a note after the terms were shown")
	case saysYes && req.Saw.Unreadable != c.Basis.Unreadable:
		return refuse(RefusedChanged, "the files that cannot be read changed after they were shown")
	case req.Kind == DecideApprove && req.Saw.Dispute != c.Basis.Dispute && c.Latest().Verdict != contract.VerdictAccept:
		return refuse(RefusedChanged, "a new review arrived after the terms were shown")
	}
	if err := c.Allowed(req.Kind); err != nil {
		return err
	}
	if against := c.NeedsReason(req); against != "" && note == "" {
		return refuse(RefusedNeedsReason, "this takes a reason: "+against)
	}
	return nil
}

// recordScreen notes in a decision the versions that it was made on.
func (c *Contract) recordScreen(d *Decision) {
	now := c.latest()
	if p := now.proposal; p != nil {
		d.Path, d.Unit, d.Version = p.Path, p.Part.Unit, p.Version
	}
	if a := now.openAttempt(); a != nil {
		d.Work = a.versions()
	}
}

// complete fills in what is particular to each kind of decision.
func (c *Contract) complete(d *Decision, req Request, env DecisionEnv) (*Write, error) {
	var err error
	switch req.Kind {
	case DecideApprove:
		d.Shown = shown(c.Latest().Proposal.Part)
		d.Unreadable = c.held.holders
	case DecideReturn:
		d.Subject, d.Findings = c.Subject(req), req.Findings
		if d.Subject != SubjectTerms && (d.Subject != SubjectWork || c.OpenAttempt() == nil) {
			err = refuse(RefusedNotAllowed, "no work has been delivered under these terms")
		}
	case DecideMark:
		d.Mark = req.Mark
		d.Tree = req.Code.Tree
		if req.Mark != contract.MarkPass && req.Mark != contract.MarkFail {
			return nil, refuse(RefusedNotAllowed, "a mark is pass or fail")
		}
		d.Criterion, _, err = c.citeCurrent(req.Thread)
	case DecideAccept:
		d.Findings = req.Findings
		d.Tree = req.Code.Tree
		d.Evidence = req.Evidence
		d.Unreadable = c.held.holders
	case DecideComment:
		d.Criterion, err = c.citeAny(req.Thread)
	case DecideWaive:
		if d.Rule = req.Rule; d.Rule == "" {
			return nil, refuse(RefusedNotAllowed, "a waiver names a rule")
		}
		d.Criterion, err = c.citeAny(req.Thread)
	case DecideEscalate:
		d.Owner = strings.TrimSpace(req.Owner)
	case DecideAmend:
		return c.amend(d, req, env)
	case DecideUndo:
		return c.undo(d, env)
	case DecideResume, DecideRevoke, DecideDrop, DecideExempt:
	}
	return nil, err
}

func shown(p *contract.Part) []string {
	var prints []string
	for _, list := range append([]contract.List{{Criteria: p.Criteria}}, p.Rivals...) {
		for i := range list.Criteria {
			prints = append(prints, shownAs(&list.Criteria[i]))
		}
	}
	return prints
}

// citeCurrent names a criterion of the current terms, and gives its index.
func (c *Contract) citeCurrent(thread Thread) (*Cited, int, error) {
	now := c.latest()
	i := slices.Index(now.threads, thread)
	if i < 0 {
		return nil, 0, refuse(RefusedNotAllowed, "that is no criterion of the current terms")
	}
	return &citations(now.criteria[:i+1])[i], i, nil
}

// citeAny names a criterion of any round, or nothing for the whole contract.
func (c *Contract) citeAny(thread Thread) (*Cited, error) {
	if thread == 0 {
		return nil, nil
	}
	for _, d := range slices.Backward(c.rounds) {
		if i := slices.Index(d.threads, thread); i >= 0 {
			return &citations(d.criteria[:i+1])[i], nil
		}
	}
	return nil, refuse(RefusedNotAllowed, "that is no criterion of this contract")
}

func (c *Contract) amend(d *Decision, req Request, env DecisionEnv) (*Write, error) {
	proposal := c.Latest().Proposal
	edit := contract.Edit{Op: req.Op, Unit: proposal.Part.Unit, List: proposal.Part.List, Text: strings.Join(strings.Fields(req.Text), " ")}
	d.Amendment = &Amendment{Op: req.Op, After: edit.Text, KeepApproval: req.KeepApproval && c.Approval == ApprovalCurrent}
	cited, index, err := c.citeCurrent(req.Thread)
	switch {
	case req.Op == contract.EditAdd && err != nil:
		index = max(c.Criteria-1, 0)
	case err != nil:
		return nil, err
	case req.Op != contract.EditAdd:
		d.Criterion, d.Amendment.Before = cited, cited.Text
	}
	edit.Index = index
	for _, d := range c.rounds {
		for i := range d.criteria {
			edit.Taken = append(edit.Taken, d.criteria[i].ID) // A struck id is never given out again.
		}
	}
	switch {
	case req.Op == contract.EditStrike:
		edit.Text, d.Amendment.After = "", ""
	case edit.Text == "":
		return nil, refuse(RefusedNotAllowed, "a criterion needs its text")
	case edit.Text == d.Amendment.Before:
		return nil, refuse(RefusedNotAllowed, "the wording is unchanged")
	}
	was, err := env.Bytes(proposal.Version)
	if err != nil {
		return nil, fmt.Errorf("read %s: %w", proposal.Path, err)
	}
	data, err := amend(proposal.Path, was, env.Config, edit)
	if err != nil {
		return nil, refuse(RefusedNotAllowed, err.Error())
	}
	d.Amendment.Result = VersionOf(data)
	return &Write{Path: proposal.Path, Was: proposal.Version, Data: data}, nil
}

// undo takes back the last decision. An amendment's earlier bytes are put
// back, but only while no agent has written since.
func (c *Contract) undo(d *Decision, env DecisionEnv) (*Write, error) {
	last := c.Undoable()
	d.Undoes = last.ID
	if d.Note == "" {
		d.Note = last.action()
	}
	edit := last.Amendment
	if edit == nil {
		return nil, nil
	}
	if !c.onDisk || d.Version != edit.Result {
		return nil, refuse(RefusedNotAllowed, "the proposal was written to after that amendment; amend it again instead")
	}
	data, err := env.Bytes(last.Version)
	if err != nil {
		return nil, fmt.Errorf("read the earlier %s: %w", d.Path, err)
	}
	d.Amendment = &Amendment{Op: inverse(edit.Op), Before: edit.After, After: edit.Before, Result: last.Version}
	return &Write{Path: d.Path, Was: d.Version, Data: data}, nil
}

func inverse(op contract.EditOp) contract.EditOp {
	switch op {
	case contract.EditAdd:
		return contract.EditStrike
	case contract.EditStrike:
		return contract.EditAdd
	default:
		return op
	}
}

// amend edits a proposal. One that is today read as something else is still the
// proposal of the contract that was decided on it.
func amend(path string, was []byte, settings config.Config, edit contract.Edit) ([]byte, error) {
	opts := settings.ReadOptions(path)
	if doc, err := contract.Read(path, was, opts); err == nil && !slices.ContainsFunc(doc.Parts, isProposal) {
		opts.Role = contract.RoleProposal
	}
	return contract.Amend(path, was, opts, edit)
}

func isProposal(p contract.Part) bool { return p.Role == contract.RoleProposal }
