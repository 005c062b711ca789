// Package decision prepares and submits every decision on a contract. The TUI
// and the commands draw what Prepare returns, gather a note, and call Submit.
// The rules are package model's; this package finds out what they need to know,
// and refuses if it cannot.
package decision

import (
	"context"
	"fmt"

	"parley/contract"
	"parley/contract/english"
	"parley/contract/spec"
	"parley/model"
	"parley/model/check"
	"parley/model/workspace"
)

// Service decides in one workspace.
type Service struct {
	Workspace *workspace.Workspace
	// Snapshot holds the contracts that the work could overlap with. It may be nil.
	Snapshot *model.Snapshot
}

// Prepared is a decision that waits for the person's answer. It binds to the
// contract and the code as they were when it was prepared.
type Prepared struct {
	Contract *model.Contract
	Request  model.Request
	// Against says what the decision goes against, if it takes a note. Otherwise it is empty.
	Against string
	// Cautions are what the person must be told besides, each a sentence without its full stop.
	Cautions []string
	// Terms is set when the terms are approved or returned.
	Terms *Terms
	// Carried is set beside an approval's Terms: what the person took forward from earlier contracts.
	Carried []model.Carried
	// Standards are set beside an approval's Terms: those that apply.
	Standards []spec.Standard
	// Work is set when the work is accepted or returned.
	Work *check.Report

	workspace *workspace.Workspace
}

// ReadsCode reports whether Prepare runs git for a request. If not, it is
// quick, and touches no disk.
func ReadsCode(c *model.Contract, req model.Request) bool {
	return req.Kind == model.DecideApprove || approvesCode(req) || returnsWork(c, req)
}

// approvesCode reports whether a request says yes to the code on disk.
func approvesCode(req model.Request) bool {
	return req.Kind == model.DecideAccept || req.Kind == model.DecideMark && req.Mark == contract.MarkPass
}

func returnsWork(c *model.Contract, req model.Request) bool {
	return req.Kind == model.DecideReturn && c.Subject(req) == model.SubjectWork
}

// Prepare finds out what the person must be shown before they make a decision
// on the contract as given. A refusal by the rules is a *model.RefusedError.
func (s Service) Prepare(ctx context.Context, c *model.Contract, req model.Request) (*Prepared, error) {
	if err := c.Allowed(req.Kind); err != nil {
		return nil, err
	}
	req.Saw = c.Basis
	p := &Prepared{Contract: c, Request: req, workspace: s.Workspace}
	var err error
	switch {
	case req.Kind == model.DecideApprove:
		p.Terms = termsOf(c)
		p.Carried = s.Snapshot.CarriedTo(&c.Summary)
		p.Standards = s.Workspace.Standards(&c.Summary)
		p.Request.Covers = c.Served.Refs()
		if !p.Terms.OnlyNotes {
			p.Cautions, err = s.workBegun(ctx, c)
		}
	case req.Kind == model.DecideAccept || returnsWork(c, req):
		err = s.prepareWork(ctx, p)
	case req.Kind == model.DecideReturn:
		p.Terms = termsOf(c)
	case approvesCode(req):
		p.Request.Code.Tree, err = s.Workspace.Tree(ctx)
	}
	if err != nil {
		return nil, codeUnknown(err)
	}
	if saysYes := req.Kind == model.DecideApprove || req.Kind == model.DecideAccept; saysYes {
		p.Cautions = append(p.Cautions, openQuestions(c)...)
	}
	p.Against = c.NeedsReason(p.Request)
	return p, nil
}

// PrepareApprovals prepares the approval of each task that is left to approve.
// Tasks share their code, so only the first has the cautions about it.
func (s Service) PrepareApprovals(ctx context.Context, tasks []*model.Contract) ([]*Prepared, error) {
	var all []*Prepared
	for _, c := range tasks {
		if c.Allowed(model.DecideApprove) == nil {
			req := model.Request{Kind: model.DecideApprove, Saw: c.Basis, Covers: c.Served.Refs()}
			all = append(all, &Prepared{
				Contract: c, Request: req, Against: c.NeedsReason(req), Terms: termsOf(c), workspace: s.Workspace,
				Standards: s.Workspace.Standards(&c.Summary),
			})
		}
	}
	if len(all) == 0 {
		file := "this breakdown"
		if len(tasks) > 0 {
			file = tasks[0].Proposal
		}
		message := "no task of " + file + " is left to approve"
		return nil, &model.RefusedError{Cause: model.RefusedNotAllowed, Message: message}
	}
	var err error
	if all[0].Cautions, err = s.workBegun(ctx, all[0].Contract); err != nil {
		return nil, codeUnknown(err)
	}
	return all, nil
}

// AgainstAny says what the first of several approvals that takes a note goes against, or "".
func AgainstAny(approvals []*Prepared) string {
	for _, p := range approvals {
		if p.Against != "" {
			return "on " + p.Contract.ID + ", " + p.Against
		}
	}
	return ""
}

func openQuestions(c *model.Contract) []string {
	var cautions []string
	for _, m := range c.Talk {
		if m.Open {
			cautions = append(cautions, "a question on "+m.About()+" has no answer yet: "+m.Text)
		}
	}
	return cautions
}

// workBegun cautions that code has changed ahead of the approval.
func (s Service) workBegun(ctx context.Context, c *model.Contract) ([]string, error) {
	report, err := check.Live(ctx, s.Workspace, nil, c)
	if err != nil {
		return nil, err
	}
	if _, err := report.Code(); err != nil || len(report.Files) == 0 {
		return nil, err
	}
	paths := make([]string, len(report.Files))
	for i, file := range report.Files {
		paths[i] = file.Path
	}
	return []string{"code has already changed, before this approval: " + english.Some(paths)}, nil
}

func (s Service) prepareWork(ctx context.Context, p *Prepared) (err error) {
	c := p.Contract
	if p.Work, err = check.Live(ctx, s.Workspace, s.Snapshot, c); err != nil {
		return err
	}
	if p.Request.Code, err = p.Work.Code(); err != nil {
		return err
	}
	p.Request.Findings = p.Work.Findings
	if p.Request.Kind != model.DecideAccept {
		return nil
	}
	if c.OpenAttempt() == nil {
		p.Cautions = append(p.Cautions, "nothing was handed off or graded")
	}
	if c.Approval != model.ApprovalCurrent {
		p.Cautions = append(p.Cautions, "you have not approved these terms")
	}
	p.Request.Evidence, err = p.Work.Record(c)
	return err
}

// Submit records the decision, unless what was shown has changed since. It
// returns the contract as it now stands, also beside most refusals.
func (p *Prepared) Submit(ctx context.Context, note string) (*model.Contract, error) {
	req := p.Request
	req.Note = note
	return submit(ctx, p.workspace, p.Contract.Key, req, approvesCode(req))
}

// Make records a decision that asks the person nothing, on the contract as given
// and the code as it is. It is not for approvals and acceptances, which must be shown first.
func (s Service) Make(ctx context.Context, c *model.Contract, req model.Request) (*model.Contract, error) {
	req.Saw = c.Basis
	return submit(ctx, s.Workspace, c.Key, req, false)
}

// submit notes the code that a decision is made on. With sameCode, that must be what the request names.
func submit(
	ctx context.Context, ws *workspace.Workspace, key model.Key, req model.Request, sameCode bool,
) (*model.Contract, error) {
	if req.Kind == model.DecideAccept || req.Kind == model.DecideMark {
		// Files that the agents wrote meanwhile must be known, or they would count as code.
		if _, err := ws.Refresh(ctx); err != nil {
			return nil, err
		}
		tree, err := ws.Tree(ctx)
		if err != nil {
			return nil, codeUnknown(err)
		}
		if sameCode && tree != req.Code.Tree {
			return nil, &model.RefusedError{Cause: model.RefusedChanged, Message: "the code changed after it was shown"}
		}
		req.Code.Tree = tree
	}
	return ws.Decide(key, req)
}

func codeUnknown(err error) error {
	return fmt.Errorf("the code could not be checked, so nothing was decided: %w", err)
}
