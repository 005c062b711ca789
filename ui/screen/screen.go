// Package screen is the agreement between the root and its screens: what a
// screen is told, what it must do, and what it may ask for. It draws nothing.
package screen

import (
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"parley/contract"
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
	// Workspace may be used only inside commands, but for its plain getters.
	Workspace *workspace.Workspace
	Snapshot  *model.Snapshot
	// Contract is the selected one. It is nil only for the Board and the Stats.
	Contract *model.Contract
	// Width and Height are the screen's own area, and at least 1.
	Width, Height int
	Now           time.Time
}

// Host is what a screen may ask of the root at once, before the next key.
type Host interface {
	// Open shows a dialog, or queues it behind the one that is open.
	Open(d dialog.Dialog)
	// Run starts a command. It is for a dialog's callbacks, which return nothing.
	Run(cmd tea.Cmd)
}

// Screen is a plain struct that the root calls. No method may touch the disk.
type Screen interface {
	// Show is called when the screen comes into view, and whenever its Env
	// changes while it is there. It must not move the cursor off its row.
	Show(env Env) tea.Cmd
	// Act is offered each action first, and reports whether it took it.
	Act(action keys.Action) (tea.Cmd, bool)
	// View returns the lines in view. The root cuts and pads them.
	View() []string
	// Hints are the screen's own actions for the bottom line, the likeliest first.
	Hints() []keys.Action
}

// Receiver is a screen that runs commands. It is handed every message that the
// root does not know, whether it is in view or not, and drops stale ones itself.
type Receiver interface {
	Receive(msg tea.Msg) tea.Cmd
}

// Finder is a screen that can be searched. Direction is 1, -1, or 0 to start
// at the cursor itself. The root highlights the matches.
type Finder interface {
	Find(query string, direction int) bool
}

// Clicker is a screen that takes clicks, in cells from its own top left.
type Clicker interface {
	Click(x, y int) tea.Cmd
}

// Closer is a screen with work to stop before the program ends. Close may block briefly.
type Closer interface {
	Close()
}

// Focus is the criterion under a cursor.
type Focus struct {
	// Thread and Criterion are zero on a row that is no criterion.
	Thread    model.Thread
	Criterion *contract.Criterion
	// Past says why the criterion cannot be decided on where it stands, or is empty.
	Past string
	// Text is what the row says, for copying.
	Text string
}

// Criteria is a screen whose cursor moves over criteria.
type Criteria interface {
	Focus() Focus
	// Goto puts the cursor on a criterion, if it is there.
	Goto(thread model.Thread)
	// Advance moves to the next criterion, and reports whether there was one.
	Advance() bool
	// Attend moves down to the next row that needs the person, going round the
	// end only if asked to, and reports whether there was one.
	Attend(round bool) bool
	// AttendFirst moves to the first such row, if there is one.
	AttendFirst()
}
