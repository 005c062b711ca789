package ui

import (
	"fmt"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"parley/contract"
	"parley/model"
	"parley/model/workspace"
	"parley/ui/board"
	"parley/ui/format"
)

// turn is one occasion on which a contract waits for the person.
type turn struct {
	ws               *workspace.Workspace
	key              model.Key
	state            model.State
	terms            contract.Digest
	rounds, attempts int
}

// alerts tells the person of each turn of theirs, once.
type alerts struct {
	told map[turn]bool
	// due are the turns still to be announced.
	due   []string
	title string
}

// dismiss notes a turn as known, and reports whether it was new.
func (al *alerts) dismiss(ws *workspace.Workspace, s *model.Summary) bool {
	if !board.Waits(s) {
		return false
	}
	if al.told == nil {
		al.told = map[turn]bool{}
	}
	now := turn{ws, s.Key, s.State, s.Terms, s.RoundCount, s.AttemptCount}
	known := al.told[now]
	al.told[now] = true
	return !known
}

// noteTurns finds the turns that a snapshot brings. Those of the first look, and
// those that the person brought about, are no news.
func (a *app) noteTurns(source *board.Source, snapshot *model.Snapshot) {
	first := source.Snapshot == nil || source.Snapshot.Unread > 0
	for i := range snapshot.Contracts {
		s := &snapshot.Contracts[i]
		if !a.alert.dismiss(source.Workspace, s) || first {
			continue
		}
		if !slices.ContainsFunc(a.jobs.jobs, func(job queued) bool { return job.Key == s.Key }) {
			a.alert.due = append(a.alert.due, fmt.Sprintf("%s is %s: your turn", format.Name(s), s.State))
		}
	}
}

// announce rings for what is due, and keeps the count in the window's title.
func (a *app) announce() {
	if due, wanted := a.alert.due, a.user.Notify; len(due) > 0 {
		text := due[0]
		if a.alert.due = nil; len(due) > 1 {
			text += fmt.Sprintf(", and %d more", len(due)-1)
		}
		a.run(func() tea.Msg {
			a.term.Notify(wanted, text)
			return nil
		})
	}
	title := "parley"
	if waiting := a.board.Waiting(); waiting > 0 {
		title = fmt.Sprintf("(%d) parley", waiting)
	}
	if a.user.Notify.Title && title != a.alert.title {
		a.alert.title = title
		a.run(tea.SetWindowTitle(title))
	}
}
