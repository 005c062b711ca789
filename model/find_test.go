package model_test

import (
	"strings"
	"testing"
	"time"

	"parley/model"
)

func TestFind(t *testing.T) {
	files := []string{"a.md"}
	snapshot := model.Snapshot{Contracts: []model.Summary{
		{Key: "k1", ID: "sprint-1", Home: "search", Files: files},
		{Key: "k2", ID: "sprint-1", Home: "export", Files: files},
		{Key: "k3", ID: "sprint-10", Files: files},
		{Key: "k4", ID: "sprint-10"},
	}}
	for name, want := range map[string]string{
		"k4":              "k4",
		"export/sprint-1": "k2",
		"sprint-10":       "k3",
		"Sprint_010":      "k3",
		"sprint-1":        `"sprint-1" names several contracts; use one of: search/sprint-1, export/sprint-1`,
		"sprint":          `no contract is named "sprint"`,
	} {
		var got string
		if found, err := snapshot.Find(name); err != nil {
			got = err.Error()
		} else {
			got = string(found.Key)
		}
		if got != want {
			t.Errorf("Find(%q) = %s, want %s", name, got, want)
		}
	}
}

func TestCurrent(t *testing.T) {
	at := func(id string, hour int, state model.State) model.Summary {
		s := model.Summary{
			ID: id, Proposal: id + ".md", State: state, Proposed: time.Date(2026, 3, 2, hour, 0, 0, 0, time.UTC),
		}
		if state != model.StateApproved {
			s.GateShut = "not approved"
		}
		if strings.HasPrefix(id, "task-") {
			s.Proposal, s.Task = "tasks.md", &model.TaskSummary{Unit: id, Position: int(id[len(id)-1])}
		}
		return s
	}
	for want, contracts := range map[string][]model.Summary{
		"": {at("a", 1, model.StateDropped)},
		"b ": {at("a", 1, model.StateApproved),
			at("b", 2, model.StateProposed), at("c", 3, model.StateDropped)},
		"sprint-10 ": {at("sprint-10", 1, model.StateProposed), at("sprint-9", 1, model.StateApproved)},
		"task-1 task-3 ": {at("task-1", 1, model.StateApproved),
			at("task-2", 2, model.StateProposed), at("task-3", 1, model.StateApproved)},
		"task-1 ": {at("task-2", 1, model.StateProposed), at("task-1", 1, model.StateProposed)},
	} {
		got := ""
		for _, c := range (&model.Snapshot{Contracts: contracts}).Current() {
			got += c.ID + " "
		}
		if got != want {
			t.Errorf("Current() = %q, want %q", got, want)
		}
	}
}
