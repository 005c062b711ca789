package model

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"parley/contract"
	"parley/model/config"
)

// amend completes an amendment, and returns the edited proposal.
func (c *Contract) amend(d *Decision, req Request, env DecisionEnv) (*Write, error) {
	proposal := c.Latest().Proposal
	edit := contract.Edit{Op: req.Op, Unit: proposal.Part.Unit, List: proposal.Part.List, Taken: c.usedIDs()}
	if req.Op != contract.EditStrike {
		edit.Text = strings.Join(strings.Fields(req.Text), " ")
	}
	d.Amendment = &Amendment{Op: req.Op, After: edit.Text}
	d.Amendment.KeepApproval = req.KeepApproval && c.Approval == ApprovalCurrent
	cited, index, err := c.citeCurrent(req.Thread)
	switch {
	case req.Op == contract.EditAdd && err != nil:
		index = max(c.Criteria-1, 0)
	case err != nil:
		return nil, err
	case req.Op != contract.EditAdd:
		d.Criterion = cited
		d.Amendment.Before = cited.Text
	}
	edit.Index = index
	edit.Check = req.Check
	checkBefore := ""
	if d.Criterion != nil {
		checkBefore = c.latest().criteria[index].Check
	}
	if req.Check != nil && *req.Check != checkBefore {
		d.Amendment.Check = req.Check
	}
	switch {
	case req.Op == contract.EditStrike:
	case edit.Text == "":
		return nil, notAllowed("a criterion needs its text")
	case req.Restores > 0:
		if err := c.restore(&edit, req.Thread, req.Restores); err != nil {
			return nil, err
		}
	}
	was, err := env.Bytes(proposal.Version)
	if err != nil {
		return nil, fmt.Errorf("read %s: %w", proposal.Path, err)
	}
	data, err := applyEdit(proposal.Path, was, env.Config, edit)
	if err != nil {
		return nil, notAllowed(err.Error())
	}
	if bytes.Equal(data, was) {
		return nil, notAllowed("the wording is unchanged")
	}
	d.Amendment.Result = VersionOf(data)
	return &Write{Path: proposal.Path, Was: proposal.Version, Data: data}, nil
}

// usedIDs lists the ids of every round, so that a struck one is never given out again.
func (c *Contract) usedIDs() []string {
	var ids []string
	for _, rd := range c.rounds {
		for i := range rd.criteria {
			ids = append(ids, rd.criteria[i].ID)
		}
	}
	return ids
}

// applyEdit edits a proposal. One that is today read as something else is still the
// proposal of the contract that was decided on it.
func applyEdit(path string, was []byte, settings config.Config, edit contract.Edit) ([]byte, error) {
	opts := settings.ReadOptions(path)
	if doc, err := contract.Read(path, was, opts); err == nil && !slices.ContainsFunc(doc.Parts, isProposal) {
		opts.Role = contract.RoleProposal
	}
	return contract.Amend(path, was, opts, edit)
}

func isProposal(p contract.Part) bool { return p.Role == contract.RoleProposal }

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
		return nil, notAllowed("the proposal was written to after that amendment; amend it again instead")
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
