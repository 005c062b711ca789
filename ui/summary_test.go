package ui

import (
	"fmt"
	"strings"
	"testing"

	"parley/model"
)

// readToTheEnd pages through a summary, and returns all that came into view.
func (d *desk) readToTheEnd() string {
	var read strings.Builder
	for last := ""; last != d.frame(); d.rush("space", "space") {
		last = d.frame()
		read.WriteString(last)
	}
	return read.String()
}

func TestASummaryShowsAllThatIsSigned(t *testing.T) {
	const count, paragraphs = 300, 700
	var notes strings.Builder
	for i := range paragraphs {
		fmt.Fprintf(&notes, "- Note %d. is one of many that together are too long to draw at once\n", i+1)
	}
	d := newDesk(t).put(proposalFile, editor(numbered(count)...)+"\n## Notes\n"+notes.String()).start(100, 60)
	holds := func(read, format string, most int) {
		for i := range most {
			if want := fmt.Sprintf(format, i+1); !strings.Contains(read, want) {
				t.Fatalf("%q never came into view", want)
			}
		}
	}
	d.press("a")
	d.see("+ more")
	read := d.readToTheEnd()
	holds(read, "Request %d to", count)
	holds(read, "Note %d. is", paragraphs)
	d.miss(" more ")
	d.press("g")
	d.see("What you are signing")
	d.press("G")
	d.see("Note 700. is")
	d.press("y")
	d.expect("sprint-3", model.StateApproved, model.ApprovalCurrent)

	d.write(gradeFile, grade("sprint-3", "**C1** PASS"))
	d.press("A")
	holds(d.readToTheEnd(), "Request %d to", count)
}

func TestABreakdownsSummaryShowsAChangeToAnyTask(t *testing.T) {
	d := newDesk(t).put("tasks.md", breakdown("[test] Fill an area")).start(100, 40)
	d.press("B")
	d.write("thoughts.md", "Some thoughts.\n")
	d.see("Approve 2 tasks", "y approve all")

	changed := breakdown("[test] Fill an area, or skip it")
	d.write("tasks.md", changed)
	d.see("The tasks changed", "task-2", "or skip it", "enter start again")
	d.write("tasks.md", changed+task(3, "[implement] Clear an area", "[]"))
	d.see("or skip it", "task-3", "A new task")
	d.press("y")
	d.see("The tasks changed")
	d.expect("task-1", model.StateProposed, model.ApprovalNone)

	d.press("enter")
	d.see("Approve 3 tasks")
	d.press("y", "small job", "enter")
	d.expect("task-2", model.StateApproved, model.ApprovalCurrent)
}
