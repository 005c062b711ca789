package check

import (
	"context"
	"fmt"
	"slices"

	"parley/contract"
	"parley/contract/lint"
	"parley/contract/scope"
	"parley/model"
	"parley/model/git"
	"parley/model/workspace"
)

// File is one changed file, judged.
type File struct {
	git.Change
	// Place is empty when nothing states a scope.
	Place scope.Place `json:"scope,omitempty"`
	// Why says what puts the file out of scope.
	Why string `json:"why,omitempty"`
}

// Rule is the rule that a file out of scope breaks.
func (f *File) Rule() lint.Rule {
	if f.Place == scope.Forbidden {
		return lint.ForbiddenPath
	}
	return lint.OutsideScope
}

// namedScope is a scope, and who set it.
type namedScope struct {
	contract.Scope
	name string
	path string
	line int
}

const byHandoff = "the handoff"

// scopes returns the scopes that a file must be inside of, the terms' first.
// Under a lapsed approval the signed scope still holds, so that rewriting the
// proposal widens it no more than a handoff can.
func (r *run) scopes() []namedScope {
	var all []namedScope
	add := func(source *model.Source, name string, line int) {
		if source != nil && len(source.Part.Scope.Owned)+len(source.Part.Scope.Forbidden) > 0 {
			anchored := r.ws.Anchor(source.Part.Scope, source.Path)
			all = append(all, namedScope{anchored, name, source.Path, max(line, source.Part.Line)})
		}
	}
	switch signed := r.c.Signed; {
	case r.c.Approval == model.ApprovalCurrent:
		add(r.c.Latest().Proposal, "the approved terms", 0)
	case signed != nil && signed.Round >= 1 && signed.Round <= len(r.c.Rounds):
		add(r.c.Rounds[signed.Round-1].Proposal, "the approved terms", 0)
		fallthrough
	default:
		add(r.c.Latest().Proposal, "the proposed terms", 0)
	}
	if h := r.fields(); h != nil {
		add(&r.handoff.Source, byHandoff, h.Lines["scope"])
	} else if r.handoff != nil {
		add(&r.handoff.Source, byHandoff, 0)
	}
	return all
}

// maxFileFindings keeps a stray build folder from burying every other finding.
const maxFileFindings = 50

// checkFiles lists the contract's own changes, and holds each to the scope.
func (r *run) checkFiles(ctx context.Context, repo *git.Repo, changes []git.Change) error {
	changes, err := r.withoutOthersWork(ctx, r.withoutSetup(ctx, repo, changes))
	if err != nil {
		return err
	}
	bounds := r.scopes()
	if len(bounds) == 0 {
		r.skip("neither the terms nor a handoff name owned or forbidden paths", lint.ForbiddenPath, lint.OutsideScope)
	}
	counts := map[lint.Rule]int{}
	for _, change := range changes {
		file, by := placeFile(change, bounds)
		r.Files = append(r.Files, file)
		if by == nil {
			continue
		}
		rule := file.Rule()
		counts[rule]++
		if counts[rule] <= maxFileFindings {
			r.Findings = append(r.Findings, lint.New(rule, by.path, by.line, describe(change)+": "+file.Why))
		}
	}
	for _, rule := range []lint.Rule{lint.ForbiddenPath, lint.OutsideScope} {
		if more := counts[rule] - maxFileFindings; more > 0 {
			r.flag(rule, "scope", fmt.Sprintf("the same goes for %d more changed files", more))
		}
	}
	return nil
}

// placeFile gives a change its worst place, with the scope that it breaks.
func placeFile(change git.Change, bounds []namedScope) (file File, broken *namedScope) {
	file.Change = change
	if len(bounds) > 0 {
		file.Place = scope.Inside
	}
	for i, b := range bounds {
		for _, path := range change.Paths() {
			switch place, pattern := scope.Judge(b.Scope, path); {
			case place == scope.Forbidden:
				file.Place = place
				file.Why = fmt.Sprintf("%s is forbidden by %s", pattern, b.name)
				return file, &bounds[i]
			case place == scope.Outside && broken == nil:
				file.Place = place
				file.Why = "not among the owned paths of " + b.name
				broken = &bounds[i]
			}
		}
	}
	return file, broken
}

func describe(change git.Change) string {
	if change.Status == git.Renamed {
		return fmt.Sprintf("%s was renamed to %s", change.From, change.Path)
	}
	return fmt.Sprintf("%s was %s", change.Path, change.Status)
}

func (r *run) overlap(snap *model.Snapshot) {
	if snap == nil || !isOpen(&r.c.Summary) {
		return
	}
	ours := r.c.Scope
	if len(ours.Owned) == 0 && r.handoff != nil {
		ours = r.handoff.Part.Scope
	}
	ours = r.ws.Anchor(ours, r.c.Proposal)
	for i := range snap.Contracts {
		other := &snap.Contracts[i]
		// The tasks of one breakdown share files by design, in dependency order.
		sibling := other.Task != nil && other.Proposal == r.c.Proposal
		if other.Key == r.c.Key || sibling || !isOpen(other) {
			continue
		}
		if mine, theirs, found := scope.Overlap(ours, r.ws.Anchor(other.Scope, other.Proposal)); found {
			message := fmt.Sprintf("%s overlaps %s, which the open contract %s owns", mine, theirs, other.ID)
			r.flag(lint.ScopeOverlap, "scope", message)
		}
	}
}

func isOpen(s *model.Summary) bool {
	closed := s.State == model.StateAccepted || s.State == model.StateDropped
	return !closed && !s.Earlier && !s.Archived
}

// sincePrevious lists what changed since the last attempt. Only the machine that
// saw that attempt has its code, so elsewhere there is nothing to list.
func (r *Report) sincePrevious(ctx context.Context, ws *workspace.Workspace, c *model.Contract) {
	earlier := c.Attempts
	if c.OpenAttempt() != nil {
		earlier = earlier[:len(earlier)-1]
	}
	if len(earlier) == 0 {
		return
	}
	last := earlier[len(earlier)-1]
	judged := last.Handoff
	if len(last.Grades) > 0 {
		judged = &last.Grades[0]
	}
	if judged == nil || !git.IsHash(judged.Tree) {
		return
	}
	repo, err := ws.Repo(ctx)
	if err != nil {
		return
	}
	work, err := repo.Work(ctx, git.ID(judged.Tree), ws.Negotiation())
	if err != nil {
		return
	}
	r.Previous = git.ID(judged.Tree)
	for _, change := range work.Changes {
		// A file that was put back as it was at the base is out of no scope.
		var file File
		if at := slices.IndexFunc(r.Files, func(f File) bool { return f.Path == change.Path }); at >= 0 {
			file = r.Files[at]
		}
		file.Change = change
		r.SincePrevious = append(r.SincePrevious, file)
	}
}
