package ui

import (
	"fmt"
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"parley/model"
	"parley/ui/board"
	"parley/ui/document"
	"parley/ui/format"
	"parley/ui/grading"
	"parley/ui/history"
	"parley/ui/keys"
	"parley/ui/rounds"
)

// selection is the contract that the screens show and the keys decide on.
type selection struct {
	ref board.Ref
	// contract is nil until it is loaded; failed then says why it could not be.
	contract *model.Contract
	failed   error
	// moved is when news last changed the contract's Basis.
	moved time.Time
	// stale asks for a load. A result counts only if it has the latest ticket.
	stale, loading bool
	ticket         int
	// thread is the criterion to put the cursor on once there is a screen for it.
	thread model.Thread
	// attending puts it on the first row that needs the person instead.
	attending bool
	// started is set once the first contract or key has come.
	started bool

	rounds   *rounds.Screen
	grading  *grading.Screen
	document *document.Screen
	history  *history.Screen
}

type loaded struct {
	ticket   int
	contract *model.Contract
	err      error
}

// choose selects a contract, or none, with screens of its own.
func (a *app) choose(ref board.Ref) {
	if ref == a.ref {
		return
	}
	a.selection = selection{
		ref: ref, stale: ref.Key != "", loading: a.loading, ticket: a.ticket + 1, started: a.started,
		rounds: rounds.New(a.memory.Seen(ref.Key)), grading: grading.New(a.evidence.Check),
		document: document.New(), history: history.New(),
	}
}

// visit opens a contract on the screen where it now stands.
func (a *app) visit(ref board.Ref) {
	a.board.Select(ref)
	a.choose(ref)
	tab := keys.Rounds
	switch s := a.summary(); s.State {
	case model.StateDelivered, model.StateFailed, model.StatePassed, model.StateAccepted, model.StateEscalated:
		if s.AttemptCount > 0 && s.Approval != model.ApprovalLapsed {
			tab = keys.Grading
		}
	default:
	}
	a.switchTo(tab)
}

// summary is the selected contract in outline, or nil.
func (a *app) summary() *model.Summary {
	if a.contract != nil {
		return &a.contract.Summary
	}
	return a.listed()
}

// listed is the selected contract as the last snapshot has it, or nil.
func (a *app) listed() *model.Summary {
	if a.ref.Key == "" {
		return nil
	}
	contracts := a.ref.Source.Snapshot.Contracts
	for i := range contracts {
		if contracts[i].Key == a.ref.Key {
			return &contracts[i]
		}
	}
	return nil
}

// checkSelection notices that a snapshot has changed or lost the selected contract.
func (a *app) checkSelection() {
	switch listed := a.listed(); {
	case listed != nil:
		a.stale = a.stale || a.contract == nil || a.contract.Revision != listed.Revision
	case a.ref.Key != "" && a.ref.Source.Snapshot.Unread == 0:
		if a.contract != nil && slices.Contains(contractTabs(), a.tab) {
			a.Refuse(format.Name(&a.contract.Summary) + " is no longer in the folder")
		}
		a.choose(board.Ref{})
		a.switchTo(keys.Board)
	}
}

// load fetches the selected contract. A job under way will bring a newer one anyway.
func (a *app) load() {
	if !a.stale || a.loading || a.jobs.busy() {
		return
	}
	a.stale, a.loading = false, true
	ref, ticket := a.ref, a.ticket
	a.run(func() tea.Msg {
		c, err := ref.Source.Workspace.Contract(ref.Key)
		return loaded{ticket, c, err}
	})
}

func (a *app) takeContract(msg loaded) {
	if a.loading = false; msg.ticket != a.ticket {
		a.stale = a.ref.Key != ""
		return
	}
	if a.failed = msg.err; msg.err != nil {
		a.Refuse(msg.err.Error())
		return
	}
	if was := a.contract; was != nil && was.Basis != msg.contract.Basis {
		a.moved = a.now()
		if a.tab != keys.Board && !a.message.Trouble {
			a.say(news(was, msg.contract))
		}
	}
	a.setContract(msg.contract)
}

func (a *app) setContract(c *model.Contract) {
	a.contract, a.clock = c, a.now()
	a.tellDialog()
}

// news says in a line what has moved under the person's eyes.
func news(was, now *model.Contract) string {
	switch {
	case now.Approval == model.ApprovalLapsed && was.Approval == model.ApprovalCurrent:
		return "The terms changed, so your approval has lapsed"
	case now.Basis.Terms != was.Basis.Terms:
		return fmt.Sprintf("The terms changed: this is round %d", now.Latest().Number)
	case now.Basis.Work == was.Basis.Work:
		return "A review came in"
	case now.OpenAttempt() != nil && len(now.OpenAttempt().Grades) > 0:
		return "A grade came in"
	}
	return "A handoff came in"
}
