package ui

import (
	"context"
	"sync"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"parley/model"
	"parley/model/config"
	"parley/model/workspace"
	"parley/ui/board"
	"parley/ui/dialog"
	"parley/ui/evidence"
	"parley/ui/keys"
	"parley/ui/screen"
	"parley/ui/stats"
	"parley/ui/terminal"
	"parley/ui/theme"
	"parley/ui/uistate"
)

// app is the root model. Its methods change it in place and leave their
// commands in cmds, which Update hands to Bubble Tea.
type app struct {
	ctx        context.Context
	opts       Options
	user       config.User
	term       terminal.Terminal
	painter    terminal.Painter
	interrupts terminal.Interrupts
	memory     *uistate.Memory
	// now and after are the clock.
	now   func() time.Time
	after func(time.Duration, tea.Msg) tea.Cmd
	cmds  []tea.Cmd

	display       theme.Terminal
	theme         *theme.Theme
	keymap        *keys.Map
	width, height int

	sources  []*board.Source
	watching sync.WaitGroup
	selection
	jobs  queue
	alert alerts

	board    *board.Screen
	evidence *evidence.Screen
	stats    *stats.Screen
	// tab names the screen in view, and shown is what it was last given.
	tab   keys.Action
	shown screen.Env
	// clock is the time that ages are drawn for; it moves only with news.
	clock   time.Time
	sidebar sidebar

	input
	dialog dialog.Dialog
	// later holds dialogs that came while another was open.
	later  []dialog.Dialog
	arming arming
	// tasksTicket counts the loads of a breakdown's tasks.
	tasksTicket int
	message     screen.Say
	// aging is the message as it was at the last tick.
	aging  screen.Say
	untold []model.Notice
	coach  string
	saving bool
}

func newApp(ctx context.Context, ws *workspace.Workspace, opts Options, term terminal.Terminal) *app {
	a := &app{ctx: ctx, opts: opts, user: ws.User(), term: term, width: 80, height: 24, tab: keys.Board, now: time.Now}
	a.after = func(d time.Duration, msg tea.Msg) tea.Cmd { return tea.Tick(d, func(time.Time) tea.Msg { return msg }) }
	a.painter.Terminal = term
	a.memory = uistate.Open(ws.StateDir(), ws.ReadOnly())
	a.sources = []*board.Source{{Workspace: ws, Label: opts.Dir}}
	a.board, a.evidence, a.stats = board.New(board.Order(a.memory.Place().Sort)), evidence.New(), stats.New()
	a.board.Arrange(a.sources)
	a.applySettings()
	return a
}

// Init asks the terminal for its background, without waiting, and starts the clock.
func (a *app) Init() tea.Cmd {
	a.askBackground()
	a.run(a.after(0, ticked{}))
	return a.settle()
}

// Update only dispatches.
func (a *app) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		a.receiveKey(msg)
	case tea.MouseMsg:
		a.mouse(msg)
	case tea.WindowSizeMsg:
		a.resize(msg)
	case tea.ResumeMsg:
		a.retakeTerminal()
	case tea.FocusMsg:
		a.clock = a.now()
	case ticked:
		a.tick()
	case scanned:
		a.takeSnapshot(msg)
	case worktrees:
		a.takeWorktrees(msg)
	case loaded:
		a.takeContract(msg)
	case tasksLoaded:
		a.takeTasks(msg)
	case finished:
		a.takeOutcome(msg)
	case edited:
		a.takeEdit(msg)
	case saved:
		a.takeSaved(msg)
	case arming:
		a.arm(msg)
	case screen.Say:
		a.message = msg
	case screen.Copy:
		a.copy(msg.What, msg.Text)
	case screen.Confirm:
		a.Open(a.confirmation(msg))
	case screen.Prompt:
		a.Open(a.prompt(msg))
	case screen.Choose:
		a.Open(a.menu(msg))
	default:
		a.handOn(msg)
	}
	return a, a.settle()
}

// settle brings everything that follows from a message up to date.
func (a *app) settle() tea.Cmd {
	a.show()
	a.replayKeys()
	a.startJob()
	a.load()
	a.tendDialog()
	a.announce()
	a.remember()
	cmd := tea.Batch(a.cmds...)
	a.cmds = nil
	return cmd
}

// Run starts a command.
func (a *app) Run(cmd tea.Cmd) { a.run(cmd) }

func (a *app) run(cmd tea.Cmd) {
	if cmd != nil {
		a.cmds = append(a.cmds, cmd)
	}
}

// home is the workspace that Parley was opened on.
func (a *app) home() *board.Source { return a.sources[0] }

// Refuse tells the person why nothing was done.
func (a *app) Refuse(why string) { a.message = screen.Say{Text: why, Trouble: true} }

func (a *app) say(text string) { a.message = screen.Say{Text: text} }

// Current returns the selected contract, if it has this key.
func (a *app) Current(key model.Key) *model.Contract {
	if a.ref.Key != key {
		return nil
	}
	return a.contract
}
