package workspace

import (
	"cmp"
	"slices"

	"parley/contract/natural"
	"parley/model"
)

// snapshot returns the outline as of the last look.
func (w *Workspace) snapshot() *model.Snapshot {
	if w.outline == nil {
		w.outline = &model.Snapshot{Contracts: w.summaries(), Others: w.others(), Total: len(w.Files)}
	}
	s := *w.outline
	s.Notices, s.Listening = w.notices(), w.listening()
	if r := w.Records[model.WorkspaceKey]; r != nil {
		s.ExemptUntil = r.Exempt
	}
	return &s
}

// partial is the outline of a first look that has so many contracts left to derive.
func (w *Workspace) partial(left, of int) *model.Snapshot {
	return &model.Snapshot{Contracts: w.summaries(), Unread: max(1, len(w.Files)*left/of/2), Total: len(w.Files)}
}

func (w *Workspace) summaries() []model.Summary {
	shown := make([]*model.Summary, 0, len(w.Records))
	for key, r := range w.Records {
		if key != model.WorkspaceKey && !r.Hidden && !r.stale && !r.blank() {
			shown = append(shown, &r.Summary)
		}
	}
	slices.SortFunc(shown, func(a, b *model.Summary) int {
		if order := cmp.Or(natural.Compare(a.Home, b.Home), natural.Compare(a.ID, b.ID)); order != 0 {
			return order
		}
		return cmp.Or(a.Proposed.Compare(b.Proposed), cmp.Compare(a.Key, b.Key))
	})
	summaries := make([]model.Summary, len(shown))
	for i, s := range shown {
		summaries[i] = *s
	}
	return summaries
}

func (w *Workspace) others() []model.OtherFile {
	var others []model.OtherFile
	shelved := w.shelved()
	for name, f := range w.Files {
		if !f.hasParts() && !shelved[name] {
			others = append(others, model.OtherFile{Path: name, Reason: f.Reason, Refused: f.Refused})
		}
	}
	for name, reason := range w.Refused {
		others = append(others, model.OtherFile{Path: name, Reason: reason, Refused: true})
	}
	slices.SortFunc(others, func(a, b model.OtherFile) int { return cmp.Compare(a.Path, b.Path) })
	return others
}

func (w *Workspace) notices() []model.Notice {
	notices := append(w.settings.Load().notices(), w.lostNotices()...)
	if r := w.Records[model.WorkspaceKey]; r != nil {
		notices = append(notices, r.Notices...)
	}
	say := func(message string) {
		notices = append(notices, model.Notice{Kind: model.NoticeWorkspace, Message: message})
	}
	if w.configFault != nil {
		say(w.configFault.Error() + "; the last good config stays in force")
	}
	if w.saveFault != nil {
		say(w.saveFault.Error() + "; new versions are kept in memory only")
	}
	if w.signoffFault != nil {
		say(w.signoffFault.Error() + "; the decision is recorded all the same")
	}
	if w.madeStore {
		say("made .parley/ to keep versions and decisions; it is plain text, fit to commit")
	}
	return notices
}
