package workspace

import (
	"bytes"
	"cmp"
	"context"
	"slices"

	"parley/model"
	"parley/model/git"
)

// gap is a backup's events, and where each is that the journal lacks.
type gap struct {
	key model.Key
	// events are in the order of writing.
	events  []model.Event
	present map[model.EventID]bool
	// branch names the other branch that has an event, or one that it follows.
	branch map[model.EventID]string
}

// findGaps reads backups and their journals. A backup is written last and read
// first, so a decision that is being made just now never looks lost.
func (s *backupSet) findGaps(ctx context.Context, keys []model.Key) map[model.Key]*gap {
	gaps := map[model.Key]*gap{}
	var paths, wanted []string
	for _, key := range keys {
		kept, _ := s.site.backup.Journal(key)
		saved, _ := s.site.store.Journal(key)
		g := &gap{key: key, present: idsOf(model.ParseJournal("", saved).Events), branch: map[model.EventID]string{}}
		for line := range bytes.Lines(kept) {
			g.events = append(g.events, model.ParseJournal("", line).Events...)
		}
		gaps[key] = g
		if g.lacksDecision() {
			paths = append(paths, s.site.dir.Abs(s.site.store.JournalPath(key)))
			for _, e := range g.lost() {
				wanted = append(wanted, string(e.ID))
			}
		}
	}
	found := onOtherBranches(ctx, s.site, paths, wanted)
	for _, g := range gaps {
		for _, e := range g.lost() {
			g.branch[e.ID] = found[string(e.ID)]
			for _, earlier := range e.After {
				g.branch[e.ID] = cmp.Or(g.branch[e.ID], g.branch[earlier])
			}
		}
	}
	return gaps
}

// onOtherBranches finds nothing if git fails, which leaves the events lost and the gate shut.
func onOtherBranches(ctx context.Context, s *site, paths, texts []string) map[string]string {
	if len(paths) == 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, gitTimeout)
	defer cancel()
	repo, err := git.Open(ctx, string(s.dir))
	if err != nil {
		return nil
	}
	found, _ := repo.OnOtherBranches(ctx, paths, texts)
	return found
}

func (g *gap) lacksDecision() bool {
	return slices.ContainsFunc(g.events, func(e model.Event) bool { return e.Decision != nil && !g.present[e.ID] })
}

func (g *gap) isLost(e model.Event) bool { return !g.present[e.ID] && !g.isElsewhere(e) }

func (g *gap) isElsewhere(e model.Event) bool { return g.branch[e.ID] != "" }

func (g *gap) whereIs(e model.Event) string { return "on the branch " + g.branch[e.ID] }

func (g *gap) lost() []model.Event { return eventsWhere(g.events, g.isLost) }

func (g *gap) elsewhere() []model.Event { return eventsWhere(g.events, g.isElsewhere) }

func (g *gap) summarize() *backup {
	b := &backup{Label: string(g.key)}
	for _, e := range g.events {
		switch d := e.Decision; {
		case e.Seen != nil:
			b.Label = cmp.Or(e.Seen.Label, b.Label)
		case d == nil:
		case g.isElsewhere(e):
			b.OnBranch = true
		case g.isLost(e):
			b.Lost = append(b.Lost, d.Describe())
			b.Shuts = b.Shuts || mayShut(d)
		case d.Kind == model.DecideApprove || d.Kind == model.DecideExempt:
			b.Lost = nil
			b.Shuts = false
		}
	}
	return b
}

// mayShut reports whether the gate could be open only for want of this decision.
func mayShut(d *model.Decision) bool {
	switch d.Kind {
	case model.DecideApprove, model.DecideAccept, model.DecideComment, model.DecideCarry,
		model.DecideMark, model.DecideWaive, model.DecideLink:
		return false
	default:
		return true
	}
}
