package model

import (
	"fmt"
	"slices"
	"testing"
)

func taskSummary(n int, title string, hours float64, state State, dependsOn ...string) Summary {
	task := &TaskSummary{Unit: fmt.Sprint("task-", n), Position: n, Hours: hours, DependsOn: dependsOn}
	return Summary{Title: title, State: state, Proposal: "tasks.md", Files: []string{"tasks.md"}, Task: task}
}

func breakdownLines(b Breakdown) []string {
	var lines []string
	for _, t := range b.Tasks {
		lines = append(lines, fmt.Sprintf("%s pair=%s %s%v depth=%d critical=%t",
			t.Task.Unit, t.Pair, t.Readiness, t.BlockedBy, t.Depth, t.Critical))
	}
	return lines
}

func TestBreakdownFollowsDependencies(t *testing.T) {
	other := taskSummary(1, "[implement] Other", 1, StateProposed)
	other.Proposal = "more.md"
	all := Breakdowns([]Summary{
		taskSummary(4, "[test] Store", 1, StateApproved, "task-3"),
		{ID: "sprint-1"},
		taskSummary(1, "[implement] API", 5, StateProposed, "task-3"),
		taskSummary(2, "[test] API", 2, StateProposed, "task-1", "task-9"),
		taskSummary(3, "[implement] Store", 3, StateAccepted),
		taskSummary(5, "[implement] Abandoned", 16, StateDropped),
		other,
	})
	if len(all) != 2 || all[1].Path != "more.md" {
		t.Fatalf("got %+v", all)
	}
	want := []string{
		"task-3 pair=task-4 done[] depth=0 critical=true",
		"task-1 pair=task-2 ready[] depth=1 critical=true",
		"task-2 pair=task-1 blocked[task-1 task-9] depth=2 critical=true",
		"task-4 pair=task-3 ready[] depth=1 critical=false",
		"task-5 pair= done[] depth=0 critical=false",
	}
	b := all[0]
	if got := breakdownLines(b); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if got := fmt.Sprint(b.CriticalPath, b.CriticalHours, b.Hours); got != "[task-3 task-1 task-2] 10 11" {
		t.Errorf("got %s", got)
	}
}

func TestBreakdownSurvivesACycle(t *testing.T) {
	b := Breakdowns([]Summary{
		taskSummary(1, "A", 1, StateProposed, "task-2"),
		taskSummary(2, "B", 2, StateProposed, "task-1", "task-2"),
	})[0]
	want := []string{
		"task-2 pair= blocked[task-1 task-2] depth=0 critical=true",
		"task-1 pair= blocked[task-2] depth=1 critical=true",
	}
	if got := breakdownLines(b); !slices.Equal(got, want) || b.CriticalHours != 3 {
		t.Errorf("got %q and %v hours", got, b.CriticalHours)
	}
}
