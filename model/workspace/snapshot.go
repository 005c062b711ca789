package workspace

import (
	"cmp"
	"slices"

	"parley/contract"
	"parley/contract/natural"
	"parley/model"
)

// views are worked out from the index when they are first asked for, once for each revision.
type views struct {
	revision    int
	outline     *model.Snapshot
	negotiation map[string]bool
	overtaken   map[model.Key]bool
}

func (x *index) currentViews() *views {
	if x.views.revision != x.dirty.revision {
		x.views = views{revision: x.dirty.revision}
	}
	return &x.views
}

// snapshot returns the workspace as of the last scan.
func (x *index) snapshot() *model.Snapshot {
	views := x.currentViews()
	if views.outline == nil {
		views.outline = &model.Snapshot{Contracts: x.summaries(), Others: x.others(), Total: len(x.files.byPath)}
		views.outline.Specs = x.specs.inUse(views.outline.Contracts)
	}
	s := *views.outline
	s.Contracts = x.withoutCopies(s.Contracts)
	s.Standards = x.site.settings.Load().standards.all
	waiting, unguarded := x.site.agents()
	s.Listening = waiting
	s.Notices = append(x.notices(), unguarded...)
	if r := x.journals.records[model.WorkspaceKey]; r != nil {
		s.ExemptUntil = r.Exempt
	}
	return &s
}

// partial is the snapshot of a first scan that has so many contracts left to derive.
func (x *index) partial(left, of int) *model.Snapshot {
	total := len(x.files.byPath)
	return &model.Snapshot{Contracts: x.withoutCopies(x.summaries()), Unread: max(1, total*left/of/2), Total: total}
}

// shown lists the contracts that have a row, in no order.
func (x *index) shown() []*model.Summary {
	shown := make([]*model.Summary, 0, len(x.journals.records))
	for key, r := range x.journals.records {
		derived := !r.stale && !r.blank()
		if derived && !r.Hidden && key != model.WorkspaceKey {
			shown = append(shown, &r.Summary)
		}
	}
	return shown
}

func (x *index) summaries() []model.Summary {
	shown := x.shown()
	overtaken := model.Overtaken(shown)
	slices.SortFunc(shown, func(a, b *model.Summary) int {
		if order := cmp.Or(natural.Compare(a.Home, b.Home), natural.Compare(a.ID, b.ID)); order != 0 {
			return order
		}
		return cmp.Or(a.Proposed.Compare(b.Proposed), cmp.Compare(a.Key, b.Key))
	})
	summaries := make([]model.Summary, len(shown))
	for i, s := range shown {
		summaries[i] = *s
		if overtaken[s.Key] {
			summaries[i].MarkOvertaken()
		}
	}
	return summaries
}

func (x *index) others() []model.OtherFile {
	var others []model.OtherFile
	placed := x.archivedPaths()
	for _, r := range x.journals.records {
		for _, v := range r.Index.Held {
			if r.Index.decided() && x.files.byPath[v.Path].has(v.Version) {
				placed[v.Path] = true
			}
		}
	}
	for name, f := range x.files.byPath {
		isContext := x.isContext(name)
		if (!f.hasParts() || isContext) && !placed[name] {
			reason := cmp.Or(f.Reason, whyContext)
			others = append(others, model.OtherFile{Path: name, Reason: reason, Refused: f.Refused, Context: isContext})
		}
	}
	for name, reason := range x.files.unfollowed {
		others = append(others, model.OtherFile{Path: name, Reason: reason, Link: true})
	}
	for name, reason := range x.files.refused {
		others = append(others, model.OtherFile{Path: name, Reason: reason, Refused: true})
	}
	slices.SortFunc(others, func(a, b model.OtherFile) int { return cmp.Compare(a.Path, b.Path) })
	return others
}

const whyContext = "it stands beside the contracts, and is no round or reply of any"

// isContext reports whether a file is there to be read, and is no part of any exchange.
func (x *index) isContext(name string) bool {
	byFolder := x.files.byPath[name].FolderRole == contract.RoleContext
	return byFolder || x.site.config().ReadOptions(name).Role == contract.RoleContext
}

// overtaken returns the contracts that later ones have left behind.
func (x *index) overtaken() map[model.Key]bool {
	views := x.currentViews()
	if views.overtaken == nil {
		views.overtaken = model.Overtaken(x.shown())
	}
	return views.overtaken
}

// withOvertaken marks a contract as earlier if later ones have overtaken it.
func (x *index) withOvertaken(c *model.Contract) *model.Contract {
	if !c.FirstSight.Untouched || !x.overtaken()[c.Key] {
		return c
	}
	quiet := *c
	quiet.MarkOvertaken()
	return &quiet
}

func (x *index) notices() []model.Notice {
	notices := append(x.site.settings.Load().notices(), x.backups.lostNotices()...)
	if r := x.journals.records[model.WorkspaceKey]; r != nil {
		notices = append(notices, r.Notices...)
	}
	say := func(message string) {
		notices = append(notices, model.Notice{Kind: model.NoticeWorkspace, Message: message})
	}
	if x.configFault != nil {
		say(x.configFault.Error() + "; the last good config stays in force")
	}
	if fault := x.site.settings.Load().standards.fault; fault != nil {
		say(fault.Error() + "; the last good standards stay in force")
	}
	if x.saveFault != nil {
		say(x.saveFault.Error() + "; new versions are kept in memory only")
	}
	if x.signoffs.fault != nil {
		say(x.signoffs.fault.Error() + "; the decision is recorded all the same")
	}
	if x.storeLock.madeStore {
		const made = "made .parley/ to keep versions and decisions; it is plain text, fit to commit"
		notices = append(notices, model.Notice{Kind: model.NoticeWorkspace, Message: made, Once: true})
	}
	return notices
}

// negotiationFiles returns the paths of every contract's files. One that is
// unreadable, deleted or archived is still its contract's.
func (x *index) negotiationFiles() map[string]bool {
	views := x.currentViews()
	if views.negotiation != nil {
		return views.negotiation
	}
	paths := x.archivedPaths()
	for _, r := range x.journals.records {
		for _, v := range r.Index.Held {
			paths[v.Path] = true
		}
		for _, f := range r.Unreadable {
			paths[f.Path] = true
		}
		for _, v := range r.Index.Left {
			if x.files.byPath[v.Path] == nil {
				paths[v.Path] = true
			}
		}
	}
	views.negotiation = paths
	return paths
}
