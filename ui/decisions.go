package ui

import (
	"slices"
	"sync"

	tea "github.com/charmbracelet/bubbletea"

	"parley/contract/lint"
	"parley/model"
	"parley/ui/decide"
	"parley/ui/keys"
)

// subject is what a decision needs to have under the cursor.
type subject int

const (
	onContract subject = iota
	onCriterion
	// onWork is a contract whose delivered work, if any, is checked afresh first.
	onWork
	onWorkspace
)

// decision is an action that writes.
type decision struct {
	on subject
	// kind is what the model is asked about, if it has a rule for it.
	kind  model.DecisionKind
	begin func(*app, *decide.Flow)
}

var decisions = sync.OnceValue(func() map[keys.Action]decision {
	flow := func(begin func(*decide.Flow)) func(*app, *decide.Flow) {
		return func(_ *app, f *decide.Flow) { begin(f) }
	}
	return map[keys.Action]decision{
		keys.Approve:          {onContract, model.DecideApprove, flow((*decide.Flow).Approve)},
		keys.Accept:           {onWork, model.DecideAccept, flow((*decide.Flow).Accept)},
		keys.Return:           {onWork, model.DecideReturn, flow((*decide.Flow).Return)},
		keys.ReturnTerms:      {onContract, model.DecideReturn, flow((*decide.Flow).ReturnTerms)},
		keys.Amend:            {onCriterion, model.DecideAmend, flow((*decide.Flow).Amend)},
		keys.Editor:           {onCriterion, model.DecideAmend, flow((*decide.Flow).AmendInEditor)},
		keys.Strike:           {onCriterion, model.DecideAmend, flow((*decide.Flow).Strike)},
		keys.Add:              {onContract, model.DecideAmend, flow((*decide.Flow).Add)},
		keys.Pass:             {onCriterion, model.DecideMark, (*app).pass},
		keys.Fail:             {onCriterion, model.DecideMark, flow((*decide.Flow).Fail)},
		keys.Comment:          {onContract, model.DecideComment, flow((*decide.Flow).Comment)},
		keys.CommentOnWhole:   {onContract, model.DecideComment, flow((*decide.Flow).CommentOnWhole)},
		keys.Waive:            {onContract, model.DecideWaive, func(a *app, f *decide.Flow) { f.Waive(a.waivable()) }},
		keys.Resume:           {onContract, model.DecideResume, flow((*decide.Flow).Resume)},
		keys.Revoke:           {onContract, model.DecideRevoke, flow((*decide.Flow).Revoke)},
		keys.Escalate:         {onContract, model.DecideEscalate, flow((*decide.Flow).Escalate)},
		keys.Drop:             {onContract, model.DecideDrop, flow((*decide.Flow).Drop)},
		keys.Undo:             {onContract, model.DecideUndo, flow((*decide.Flow).Undo)},
		keys.ChooseList:       {onContract, "", flow((*decide.Flow).ChooseList)},
		keys.Archive:          {onContract, "", flow((*decide.Flow).Archive)},
		keys.Unarchive:        {onContract, "", flow((*decide.Flow).Unarchive)},
		keys.ApproveBreakdown: {onContract, "", (*app).approveBreakdown},
		keys.Exempt:           {onWorkspace, "", flow((*decide.Flow).Exempt)},
		keys.Place:            {onWorkspace, "", func(a *app, f *decide.Flow) { f.Place(a.board.Entry().File.Path) }},
		keys.Restore:          {onWorkspace, "", func(a *app, f *decide.Flow) { f.Restore(a.lost()) }},
	}
})

func (a *app) decisionHindrance(action keys.Action, d decision) string {
	c := a.contract
	switch {
	case a.source().Workspace.ReadOnly():
		return "this is read-only: nothing can be decided or written"
	case a.source().Snapshot == nil:
		return "the folder is still being read"
	case d.on != onWorkspace && (c == nil || a.tab == keys.Stats):
		return "no contract is selected"
	case action == keys.Place && (a.tab != keys.Board || a.board.Entry().File == nil):
		return "put the cursor on a file under Other files, on the Board"
	case action == keys.Restore && len(a.lost()) == 0:
		return "no decision is missing"
	case action == keys.ChooseList && (c.Latest().Proposal == nil || len(c.Latest().Proposal.Part.Rivals) == 0):
		return "no other list could be the criteria"
	case action == keys.ApproveBreakdown && a.board.Breakdown(a.ref) == nil:
		return "this is no task of a breakdown"
	case action == keys.Waive && len(a.waivable()) == 0:
		return "there is no finding here to waive"
	case action == keys.Archive && c.Archived:
		return "this contract is already archived"
	case action == keys.Archive && c.Turn != model.Nobody && !c.Earlier:
		return "accept or drop it before archiving it"
	case action == keys.Unarchive && !c.Archived:
		return "this contract is not archived"
	case d.kind == "", action == keys.Undo && a.jobs.busy():
		return ""
	}
	if err := c.Allowed(d.kind); err != nil {
		return err.Error()
	}
	if focus := a.focus(); d.on == onCriterion && focus.Thread == 0 {
		return "put the cursor on a criterion, on the Rounds or Grading screen"
	} else if d.on == onCriterion {
		return focus.Past
	}
	return ""
}

func (a *app) decide(d decision) {
	f := &decide.Flow{Host: a, Memory: a.memory, Env: a.env(), Focus: a.focus(), Tree: a.evidence.Tree(a.ref.Key)}
	f.Env.Contract, f.Env.Workspace, f.Env.Snapshot = a.contract, a.source().Workspace, a.source().Snapshot
	if d.on != onWork || a.contract.OpenAttempt() == nil {
		d.begin(a, f)
		return
	}
	a.preparing = true
	a.run(a.evidence.Refresh(f.Env, func() tea.Cmd {
		key := f.Env.Contract.Key
		a.preparing, f.Findings, f.Tree = false, a.evidence.Findings(key), a.evidence.Tree(key)
		d.begin(a, f)
		return nil
	}))
}

// pass is the one decision that a single key makes on a criterion, so it alone
// has to make sure that the criterion was in view when the key went down.
func (a *app) pass(f *decide.Flow) {
	if a.blind || a.now().Sub(a.moved).Abs() < glance {
		a.Refuse("the screen changed as you pressed that, so nothing was marked")
		return
	}
	f.Pass()
}

// waivable returns the findings under the cursor.
func (a *app) waivable() []lint.Finding {
	if finding, selected := a.evidence.Selected(); selected && a.tab == keys.Evidence {
		return []lint.Finding{finding}
	}
	var findings []lint.Finding
	focus := a.focus()
	for _, f := range a.contract.Findings {
		if f.Thread == focus.Thread && (f.Thread != 0 || f.Message == focus.Text) {
			findings = append(findings, f)
		}
	}
	return findings
}

// lost returns the notices of decisions that can be restored.
func (a *app) lost() []model.Notice {
	snapshot := a.source().Snapshot
	if snapshot == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(snapshot.Notices), func(n model.Notice) bool { return n.Kind != model.NoticeLost })
}
