// Package screen is the agreement between the root and its screens: what a
// screen is told, what it must do, and what it may ask for. It draws nothing.
package screen

import (
	"slices"
	"strings"
	"time"

	"parley/contract"
	"parley/contract/lint"
	"parley/model"
	"parley/model/workspace"
	"parley/ui/dialog"
	"parley/ui/keys"
	"parley/ui/theme"
)

// Env is what a screen is given to show. It is a value: a screen keeps its own copy.
type Env struct {
	Host  Host
	Theme *theme.Theme
	Keys  *keys.Map
	// Workspace may be used only inside Host.Go, but for its plain getters.
	Workspace *workspace.Workspace
	Snapshot  *model.Snapshot
	// Contract is the selected one. It may be nil on a screen that is of no one contract.
	Contract *model.Contract
	// Width and Height are the screen's own area, and at least 1.
	Width, Height int
	Now           time.Time
}

// Host is what a screen may ask of the root.
type Host interface {
	// Open shows a dialog, or queues it behind the one that is open.
	Open(d dialog.Dialog)
	// Say shows a message until the next key. The root makes it safe to print.
	Say(text string)
	// Refuse is Say for something that failed or was not done.
	Refuse(why string)
	// Copy puts text on the clipboard; what names it in the message that follows.
	Copy(what, text string)
	// Go runs work in the background, and then what it returns in Update. The
	// work may use the disk, but not the screen.
	Go(work func() (then func()))
}

// Screen is a plain struct that the root calls. No method may touch the disk.
type Screen interface {
	// Show is called when the screen comes into view, and whenever its Env
	// changes while it is there. It must not move the cursor off its row.
	Show(env Env)
	// Act is offered each action first, and reports whether it took it.
	Act(action keys.Action) bool
	// View returns the lines in view. The root cuts and pads them.
	View() []string
	// Hints are the actions for the bottom line, the likeliest first.
	Hints() []keys.Action
}

// Finder is a screen that can be searched. Direction is 1, -1, or 0 to start
// at the cursor itself. The root highlights the matches.
type Finder interface {
	Find(query string, direction int) bool
}

// Clicker is a screen that takes clicks, in cells from its own top left.
type Clicker interface {
	Click(x, y int)
}

// Scroller is a screen that takes the mouse wheel, Up or Down, at a column. On
// any other screen the wheel moves the cursor.
type Scroller interface {
	Scroll(x int, action keys.Action)
}

// Focuser is a screen with something under its cursor.
type Focuser interface {
	Focus() Focus
}

// Focus is what is under a cursor.
type Focus struct {
	// Thread and Criterion are zero on a row that is no criterion.
	Thread    model.Thread
	Criterion *contract.Criterion
	// Graded is the row of a grade that stands there, or nil.
	Graded *contract.Criterion
	// Past says why the criterion cannot be decided on where it stands, or is empty.
	Past string
	// Earlier is the earlier round that the person chose to see or compare with, or 0.
	Earlier int
	// Text is what the row says, for copying.
	Text string
	// Finding is set on a row that shows one finding.
	Finding *lint.Finding
	// Note is set on a row that shows one note.
	Note *model.Note
	// Cites are more texts of the row, in which there may be paths.
	Cites []string
	// File is set on the row of a changed file, with SincePrevious if that is since the last attempt.
	File          string
	SincePrevious bool
	// Coverage is set on the Spec screen, and Item on a row that shows one of its items.
	Coverage *model.Coverage
	Item     *model.ItemCoverage
}

// Said is all that the row says, in which there may be paths.
func (f Focus) Said() string {
	texts := append([]string{f.Text}, f.Cites...)
	if f.Graded != nil {
		texts = slices.Insert(texts, 0, f.Graded.Note)
	}
	return strings.Join(texts, "\n")
}

// Criteria is a screen whose cursor moves over criteria.
type Criteria interface {
	Focuser
	// Goto puts the cursor on a criterion, if it is there.
	Goto(thread model.Thread)
	// Advance moves to the next criterion, and reports whether there was one.
	Advance() bool
	// Attend moves to the most urgent row that it has not been to, starting over
	// only if asked to, and reports whether there was one.
	Attend(startOver bool) bool
	// AttendFirst moves to the most urgent row, if any needs the person.
	AttendFirst()
}

// ResumeHint offers Resume where the contract is stopped until the person uses it.
func ResumeHint(c *model.Contract) []keys.Action {
	if c.Amending || c.State == model.StateEscalated || c.Turn == model.Nobody {
		return []keys.Action{keys.Resume}
	}
	return nil
}
