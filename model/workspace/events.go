package workspace

import (
	"slices"

	"parley/model"
)

func eventsWhere(events []model.Event, keep func(model.Event) bool) []model.Event {
	return slices.DeleteFunc(slices.Clone(events), func(e model.Event) bool { return !keep(e) })
}

func linesOf(events []model.Event) (lines []byte) {
	for _, e := range events {
		lines = append(lines, e.Line()...)
	}
	return lines
}

func idsOf(events []model.Event) map[model.EventID]bool {
	ids := make(map[model.EventID]bool, len(events))
	for _, e := range events {
		ids[e.ID] = true
	}
	return ids
}

// versionsOf returns the versions that events name, each once.
func versionsOf(events []model.Event) []model.VersionID {
	var ids []model.VersionID
	for _, e := range events {
		switch {
		case e.Seen != nil:
			ids = append(ids, e.Seen.Version)
		case e.Decision != nil && e.Decision.Amendment != nil:
			ids = append(ids, e.Decision.Amendment.Result)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}
