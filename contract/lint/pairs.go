package lint

import "strings"

// TaskType is what a task's title says that it does.
type TaskType string

// The types. A title with neither tag has the empty type.
const (
	TaskImplement TaskType = "implement"
	TaskTest      TaskType = "test"
)

// TypeOf reads the tag that opens a task's title, past any "Task 3:".
func TypeOf(title string) TaskType {
	before, rest, _ := strings.Cut(strings.ToLower(title), "[")
	tag, _, closed := strings.Cut(rest, "]")
	numbering := strings.Trim(strings.TrimPrefix(strings.TrimSpace(before), "task"), "0123456789 #:.-`*")
	if !closed || numbering != "" {
		return ""
	}
	if t := TaskType(strings.TrimSpace(tag)); t == TaskImplement || t == TaskTest {
		return t
	}
	return ""
}

// TaskRef is as much of a task as pairing needs.
type TaskRef struct {
	Unit      string
	Title     string
	DependsOn []string
}

// Pairs returns, for each task of a breakdown in file order, the index of its
// partner, or -1. A test belongs to the latest unpaired implementation that it
// depends on or, if it depends on none, to the one just before it.
func Pairs(tasks []TaskRef) []int {
	partner := make([]int, len(tasks))
	implementation := make(map[string]int, len(tasks))
	for i, task := range tasks {
		partner[i] = -1
		if TypeOf(task.Title) == TaskImplement {
			implementation[task.Unit] = i
		}
	}
	for i, task := range tasks {
		if TypeOf(task.Title) != TaskTest {
			continue
		}
		tested, depends := -1, false
		for _, unit := range task.DependsOn {
			k, ok := implementation[unit]
			depends = depends || ok
			isLater := tested < 0 || tested < k && k < i
			if ok && partner[k] < 0 && isLater {
				tested = k
			}
		}
		followsOne := i > 0 && TypeOf(tasks[i-1].Title) == TaskImplement && partner[i-1] < 0
		if !depends && followsOne {
			tested = i - 1
		}
		if tested >= 0 {
			partner[i] = tested
			partner[tested] = i
		}
	}
	return partner
}
