package ui

import (
	"cmp"
	"context"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"parley/model/workspace"
	"parley/ui/board"
	"parley/ui/checks"
	"parley/ui/keys"
	"parley/ui/terminal"
	"parley/ui/uistate"
)

// app is the root model. It only wires its parts together and passes messages
// to them. Each part lives in the file of its name, and uses only those above it.
type app struct {
	loop      *loop      // the commands that Update returns, and the clock
	display   *display   // the terminal: size, theme, suspending
	messages  *messages  // the line that says what just happened
	dialogs   *dialogs   // the open dialog, and those behind it
	queue     *queue     // decisions on their way to the disk
	sources   *sources   // the watched folders
	selection *selection // the contract in view
	checks    *checks.Service
	screens   *screens   // the table of screens, and moving among them
	attention *attention // what git has against the waiting work
	alerts    *alerts    // the bell and the window's title
	bookmark  *bookmark  // where the person left off
	decider   *decider   // from a key to a decision
	actions   *actions   // what each key does, and why it cannot now
	keyboard  *keyboard
	mouse     *mouse
	frame     *frame // what View draws
}

func newApp(ctx context.Context, ws *workspace.Workspace, opts Options, term terminal.Terminal) *app {
	user := ws.User()
	memory := uistate.Open(ws.StateDir(), ws.ReadOnly())
	keymap, badKeys := keys.New(user.Keys)

	a := &app{loop: newLoop(), messages: &messages{}}
	a.display = newDisplay(a.loop, term, user, memory)
	a.display.coached = opts.Coach != nil
	badTheme := a.display.useTheme(cmp.Or(opts.Theme, user.Theme, memory.Place().Theme))
	a.dialogs = &dialogs{loop: a.loop, display: a.display, messages: a.messages, keymap: keymap}
	h := &host{a.loop, a.messages, a.dialogs, term}
	a.queue = &queue{loop: a.loop}
	a.sources = &sources{ctx: ctx, loop: a.loop, all: projects(ws, opts.Others)}
	a.selection = &selection{loop: a.loop, sources: a.sources, queue: a.queue}
	a.checks = checks.New(h)
	a.screens = &screens{
		host: h, display: a.display, keymap: keymap, memory: memory,
		sources: a.sources, selection: a.selection, checks: a.checks,
	}
	a.screens.init(opts.Dir)
	a.attention = &attention{host: h, screens: a.screens, fresh: map[board.Ref]string{}}
	a.alerts = &alerts{host: h, wanted: user.Notify, queue: a.queue, known: map[turn]bool{}}
	a.bookmark = &bookmark{host: h, memory: memory, screens: a.screens}
	a.decider = &decider{host: h, memory: memory, screens: a.screens, selection: a.selection, queue: a.queue}
	a.actions = newActions(a.screens, a.decider)
	a.keyboard = &keyboard{host: h, screens: a.screens, decider: a.decider, actions: a.actions}
	a.mouse = &mouse{dialogs: a.dialogs, screens: a.screens, decider: a.decider, actions: a.actions}
	a.frame = &frame{opts: opts, host: h, screens: a.screens, decider: a.decider, actions: a.actions}

	if drafts := memory.Drafts(); len(drafts) > 0 {
		h.Say("A draft is kept, and returns with its prompt: " + drafts[0].About)
	}
	if err := cmp.Or(badTheme, badKeys); err != nil {
		h.Refuse("in your settings: " + err.Error())
	}
	return a
}

// ticked comes once a minute. No age on screen is finer than that.
type ticked struct{}

// Init asks the terminal for its background, without waiting, and starts the clock.
func (a *app) Init() tea.Cmd {
	a.display.askBackground()
	a.loop.sendAfter(0, ticked{})
	a.screens.refresh()
	return a.loop.flush()
}

// Update passes a message to the part that it is for.
func (a *app) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		if !a.display.takesAsAnswer(msg) {
			a.bookmark.started = true
			a.keyboard.receive(msg)
		}
	case tea.MouseMsg:
		a.mouse.receive(msg)
	case tea.WindowSizeMsg:
		a.display.resize(msg)
	case tea.FocusMsg:
		a.loop.advanceClock()
		a.attention.recheck()
	case stopSignalled:
		a.display.suspend()
	case terminalReturned:
		a.display.restoreMouse()
		a.alerts.resendTitle()
		msg.then()
	case ticked:
		a.onTick()
	case scanned:
		a.onSnapshot(msg)
	case worktreesFound:
		a.sources.add(msg)
	case contractLoaded:
		a.onContract(msg)
	case jobFinished:
		a.onJob(msg)
	case callback:
		msg()
	}
	a.screens.refresh()
	a.keyboard.replay()
	a.dialogs.layOut()
	a.bookmark.save()
	return a, a.loop.flush()
}

// View draws the frame, and returns it.
func (a *app) View() string {
	frame := a.frame.draw()
	if screen := a.display.term.Screen; screen != nil {
		screen.Show(frame)
	}
	return strings.Join(frame.Lines, "\n")
}

func (a *app) onTick() {
	a.loop.advanceClock()
	a.messages.expire()
	a.sources.findWorktrees()
	a.attention.recheck()
	a.loop.sendAfter(time.Minute, ticked{})
}

func (a *app) onSnapshot(msg scanned) {
	a.alerts.announce(msg.source, msg.snapshot)
	a.sources.update(msg)
	a.loop.advanceClock()
	a.attention.check()
	a.screens.arrange()
	a.alerts.setTitle(a.screens.board.Waiting())
	a.messages.withdraw(nothingWaits)
	if msg.source == a.selection.ref.Source {
		a.screens.checkSelection()
		a.dialogs.notify()
	}
	a.bookmark.restore()
	if a.bookmark.started {
		a.screens.showNotice(a.sources.takeNotices())
	}
}

func (a *app) onContract(msg contractLoaded) {
	news, err := a.selection.take(msg)
	switch {
	case err != nil:
		a.messages.refuse(err.Error())
	case news != "" && !a.screens.onBoard() && !a.messages.isError:
		a.messages.say(news)
	}
	a.dialogs.notify()
}

func (a *app) onJob(msg jobFinished) {
	if msg.contract != nil {
		a.alerts.note(msg.job.Workspace, &msg.contract.Summary)
	}
	a.decider.finish(msg)
	a.dialogs.notify()
	a.selection.load()
}
