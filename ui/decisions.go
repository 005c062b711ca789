package ui

import (
	"slices"

	"parley/contract/lint"
	"parley/contract/spec"
	"parley/model"
	"parley/model/config"
	"parley/ui/decide"
	"parley/ui/keys"
)

// subject is what a decision needs to have under the cursor.
type subject int

const (
	onContract subject = iota
	onCriterion
	onWorkspace
)

// decision is an action that writes.
type decision struct {
	on subject
	// kind is what the model is asked about, if it has a rule for it.
	kind  model.DecisionKind
	begin func(*decide.Flow)
	// prompts is set if the person goes straight on to type some text.
	prompts bool
	// disabled says why it cannot be made now, beyond the model's rule. It may be nil.
	disabled func() string
}

// table lists the decisions.
func (d *decider) table() map[keys.Action]decision {
	type flow = decide.Flow
	return map[keys.Action]decision{
		keys.Approve:        {on: onContract, kind: model.DecideApprove, begin: (*flow).Approve},
		keys.Accept:         {on: onContract, kind: model.DecideAccept, begin: (*flow).Accept},
		keys.Return:         {on: onContract, kind: model.DecideReturn, begin: (*flow).Return, prompts: true},
		keys.ReturnTerms:    {on: onContract, kind: model.DecideReturn, begin: (*flow).ReturnTerms, prompts: true},
		keys.Amend:          {on: onCriterion, kind: model.DecideAmend, begin: (*flow).Amend, prompts: true},
		keys.Editor:         {on: onCriterion, kind: model.DecideAmend, begin: (*flow).AmendInEditor},
		keys.Strike:         {on: onCriterion, kind: model.DecideAmend, begin: (*flow).Strike},
		keys.Add:            {on: onContract, kind: model.DecideAmend, begin: (*flow).Add, prompts: true},
		keys.Pass:           {on: onCriterion, kind: model.DecideMark, begin: d.pass},
		keys.Fail:           {on: onCriterion, kind: model.DecideMark, begin: (*flow).Fail, prompts: true},
		keys.Comment:        {on: onContract, kind: model.DecideComment, begin: (*flow).Comment, prompts: true},
		keys.CommentOnWhole: {on: onContract, kind: model.DecideComment, begin: (*flow).CommentOnWhole, prompts: true},
		keys.Ask:            {on: onContract, kind: model.DecideComment, begin: (*flow).AskGenerator, prompts: true},
		keys.AskEvaluator:   {on: onContract, kind: model.DecideComment, begin: (*flow).AskEvaluator, prompts: true},
		keys.Carry:          {on: onContract, kind: model.DecideCarry, begin: (*flow).Carry},
		keys.Resume:         {on: onContract, kind: model.DecideResume, begin: (*flow).Resume},
		keys.Revoke:         {on: onContract, kind: model.DecideRevoke, begin: (*flow).Revoke},
		keys.Escalate:       {on: onContract, kind: model.DecideEscalate, begin: (*flow).Escalate, prompts: true},
		keys.Drop:           {on: onContract, kind: model.DecideDrop, begin: (*flow).Drop},
		keys.Undo:           {on: onContract, kind: model.DecideUndo, begin: (*flow).Undo},
		keys.Exempt:         {on: onWorkspace, begin: (*flow).Exempt},
		keys.Archive:        {on: onContract, begin: (*flow).Archive, disabled: d.whyNotArchive},
		keys.Unarchive: {
			on: onContract, begin: (*flow).Unarchive,
			disabled: func() string { return unless(d.selection.contract.Archived, "this contract is not archived") },
		},
		keys.BringBack: {
			on: onContract, kind: model.DecideAmend, begin: (*flow).BringBack, disabled: d.whyNotBringBack,
		},
		keys.Waive: {
			on: onContract, kind: model.DecideWaive, begin: func(f *flow) { f.Waive(d.waivable()) },
			disabled: func() string { return unless(len(d.waivable()) > 0, "there is no finding here to waive") },
		},
		keys.ChooseList: {
			on: onContract, begin: (*flow).ChooseList,
			disabled: func() string { return unless(d.hasRivalLists(), "no other list could be the criteria") },
		},
		keys.ApproveBreakdown: {
			on: onContract, begin: func(f *flow) { d.Await(d.loadTasks(f.ApproveBreakdown)) },
			disabled: func() string { return unless(d.breakdown() != nil, "this is no task of a breakdown") },
		},
		keys.Place: {
			on: onWorkspace, begin: d.correct,
			disabled: func() string {
				onEither := d.otherFile() != nil || d.screens.contract() != nil
				return unless(onEither, "put the cursor on a contract or a file")
			},
		},
		keys.Link:         {on: onWorkspace, begin: (*flow).Link, disabled: d.whyNotLink},
		keys.Unlink:       {on: onWorkspace, begin: (*flow).Unlink, disabled: d.whyNotUnlink},
		keys.ChooseSpec:   {on: onWorkspace, begin: (*flow).ChooseSpec},
		keys.MakeStandard: {on: onWorkspace, begin: func(f *flow) { f.MakeStandard(d.screens.contract()) }},
		keys.Standards:    {on: onWorkspace, begin: (*flow).Standards},
		keys.MatchRow:     {on: onContract, begin: (*flow).MatchRow, disabled: d.whyNotMatchRow},
		keys.Restore: {
			on: onWorkspace, begin: func(f *flow) { f.Restore(d.lost()) },
			disabled: func() string { return unless(len(d.lost()) > 0, "no decision is missing") },
		},
	}
}

// unless returns a reason to refuse, or "" if all is well.
func unless(ok bool, why string) string {
	if ok {
		return ""
	}
	return why
}

func (d *decider) whyNotArchive() string {
	c := d.selection.contract
	if c.Archived {
		return "this contract is already archived"
	}
	return unless(c.Turn == model.Nobody || c.Earlier, "accept or drop it before archiving it")
}

// otherFile is the file under the Board's cursor, or nil.
func (d *decider) otherFile() *model.OtherFile {
	if file := d.screens.board.Entry().File; d.screens.onBoard() && file != nil && !file.Link {
		return file
	}
	return nil
}

func (d *decider) correct(f *decide.Flow) {
	if file := d.otherFile(); file != nil {
		f.CorrectFile(file.Path)
	} else {
		f.CorrectContract()
	}
}

func (d *decider) whyNotMatchRow() string {
	switch row := d.screens.focus().Graded; {
	case row == nil:
		return "put the cursor on a graded row, on the Grading screen"
	case d.selection.contract.Proposal == "":
		return "there is no proposal, so the rows are the criteria"
	default:
		return unless(config.RowName(row) != "", "this row has neither an id nor words to know it by")
	}
}

func (d *decider) whyNotLink() string {
	item := d.screens.focus().Item
	return unless(item != nil && item.Kind == spec.Requirement, "put the cursor on a feature, on the Spec screen")
}

func (d *decider) whyNotUnlink() string {
	if why := d.whyNotLink(); why != "" {
		return why
	}
	return unless(len(d.screens.focus().Item.Links) > 0, "this item has no link")
}

func (d *decider) whyNotBringBack() string {
	focus := d.screens.focus()
	if focus.Thread == 0 {
		return noCriterion
	}
	restoration := d.selection.contract.Restoration(focus.Thread, focus.Earlier)
	return unless(restoration != nil, "this criterion has never been different")
}

func (d *decider) hasRivalLists() bool {
	proposal := d.selection.contract.Latest().Proposal
	return proposal != nil && len(proposal.Part.Rivals) > 0
}

func (d *decider) breakdown() *model.Breakdown { return d.screens.board.Breakdown(d.selection.ref) }

// pass is the one decision that a single key makes on a criterion, so it alone
// has to make sure that the criterion was in view when the key went down.
func (d *decider) pass(f *decide.Flow) {
	if d.typedAhead || d.loop.now().Sub(d.selection.changedAt).Abs() < reactionTime {
		d.Refuse("the screen changed as you pressed that, so nothing was marked")
		return
	}
	f.Pass()
}

// waivable returns the findings under the cursor.
func (d *decider) waivable() []lint.Finding {
	focus := d.screens.focus()
	if focus.Finding != nil {
		return []lint.Finding{*focus.Finding}
	}
	var findings []lint.Finding
	for _, f := range d.selection.contract.Findings {
		if focus.Thread != 0 && f.Thread == focus.Thread {
			findings = append(findings, f)
		}
	}
	return findings
}

// lost returns the notices of decisions that can be restored.
func (d *decider) lost() []model.Notice {
	snapshot := d.selection.source().Snapshot
	if snapshot == nil {
		return nil
	}
	notices := slices.Clone(snapshot.Notices)
	return slices.DeleteFunc(notices, func(n model.Notice) bool { return n.Kind != model.NoticeLost })
}
