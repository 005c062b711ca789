package ui

import (
	"context"
	"fmt"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"parley/contract"
	"parley/model"
	"parley/model/check"
	"parley/model/config"
	"parley/model/workspace"
	"parley/ui/board"
	"parley/ui/format"
	"parley/ui/terminal"
)

// alerts tells the person of each turn of theirs, once, and counts them in the window's title.
type alerts struct {
	*host
	wanted config.Notify
	queue  *queue

	known map[turn]bool
	title string
}

// turn is one occasion on which a contract waits for the person.
type turn struct {
	ws               *workspace.Workspace
	key              model.Key
	state            model.State
	terms            contract.Digest
	rounds, attempts int
	// questions are those that wait for the person.
	questions string
}

// note records that a contract waits for the person, and reports whether that is new.
func (a *alerts) note(ws *workspace.Workspace, s *model.Summary) bool {
	now := turn{ws, s.Key, s.State, s.Terms, s.RoundCount, s.AttemptCount, strings.Join(s.AsksPerson, " ")}
	if !s.Waits() || a.known[now] {
		return false
	}
	a.known[now] = true
	return true
}

// announce rings for the turns that a source's next snapshot brings. Those of
// the first scan, and those that the person brought about, ring no bell.
func (a *alerts) announce(source *board.Source, next *model.Snapshot) {
	firstScan := source.Snapshot == nil || source.Snapshot.Unread > 0
	var turns []*model.Summary
	for i := range next.Contracts {
		s := &next.Contracts[i]
		if a.note(source.Workspace, s) && !firstScan && !a.queue.holds(s.Key) {
			turns = append(turns, s)
		}
	}
	if len(turns) == 0 {
		return
	}
	text := describeTurn(source, turns[0])
	if len(turns) > 1 {
		text += fmt.Sprintf(", and %d more", len(turns)-1)
	}
	a.loop.run(func() tea.Msg {
		a.term.Notify(a.wanted, text)
		return nil
	})
	if a.wanted.Command != "" {
		a.runCommand(source, next, turns[0], text)
	}
}

func describeTurn(source *board.Source, s *model.Summary) string {
	name := strings.TrimSpace(source.Project + " " + format.Name(s))
	if len(s.AsksPerson) > 0 {
		return fmt.Sprintf("%s has a question for you on %s", name, s.AsksPerson[0])
	}
	return fmt.Sprintf("%s is %s: your turn", name, s.State)
}

// runCommand runs the person's own command. What comes from files reaches it only as values.
func (a *alerts) runCommand(source *board.Source, snap *model.Snapshot, s *model.Summary, text string) {
	a.Go(func() func() {
		attention := check.Attention(context.Background(), source.Workspace, snap, s)
		err := terminal.RunNotifier(a.wanted.Command, text, map[string]string{
			"WORKSPACE": source.Workspace.Root(), "CONTRACT": s.ID, "TITLE": s.Title, "STATE": string(s.State),
			"ATTENTION": strings.Join(attention.Texts(), ", "), "MESSAGE": text,
		})
		return func() {
			if err != nil {
				a.Refuse("notify.command failed: " + err.Error())
			}
		}
	})
}

func (a *alerts) setTitle(waiting int) {
	title := "parley"
	if waiting > 0 {
		title = fmt.Sprintf("(%d) parley", waiting)
	}
	if title != a.title {
		a.title = title
		a.resendTitle()
	}
}

// resendTitle is for when another program may have changed the title.
func (a *alerts) resendTitle() {
	if a.wanted.Title {
		a.loop.run(tea.SetWindowTitle(a.title))
	}
}
