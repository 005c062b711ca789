package ui

import (
	"parley/ui/board"
	"parley/ui/keys"
	"parley/ui/screen"
	"parley/ui/uistate"
)

// bookmark takes the person back to where they left off, and saves their place and drafts.
type bookmark struct {
	host    *host
	memory  *uistate.Memory
	screens *screens
	// started is set by the first key or contract. Until then the old place is kept.
	started bool
	saving  bool
}

// restore goes to the saved place, or opens the only contract, once the folder has been read.
func (b *bookmark) restore() {
	s, home := b.screens, b.screens.sources.home()
	scanned := home.Snapshot != nil && home.Snapshot.Unread == 0
	if b.started || !scanned || len(home.Snapshot.Contracts) == 0 {
		return
	}
	b.started = true
	place := b.memory.Place()
	switch left := (board.Ref{Source: home, Key: place.Contract}); {
	case home.Project != "", len(s.board.News()) > 0 && len(home.Snapshot.Contracts) > 1:
		// The Board says what has happened meanwhile.
	case s.board.Select(left):
		s.choose(left)
		if t := tabFor(keys.Action(place.Screen)); t != nil && t.ofContract {
			s.switchTo(t.key)
		}
		if place.Thread != 0 {
			s.onArrival = func(c screen.Criteria) { c.Goto(place.Thread) }
		}
	case len(home.Snapshot.Contracts) == 1 && len(s.sources.all) == 1:
		s.visit(board.Ref{Source: home, Key: home.Snapshot.Contracts[0].Key})
	}
}

// save notes where the person is, and writes what is unsaved, one write at a time.
func (b *bookmark) save() {
	if s := b.screens; b.started {
		b.memory.SetPlace(uistate.Place{
			Contract: s.selection.ref.Key, Screen: string(s.tab.key), Thread: s.focus().Thread,
			Sort: string(s.board.Order()), Theme: b.memory.Place().Theme, Light: !s.display.colours.Dark,
		})
	}
	if b.saving || !b.memory.Urgent() {
		return
	}
	b.saving = true
	b.host.Go(func() func() {
		err := b.memory.Flush()
		return func() {
			b.saving = false
			if err != nil && b.host.dialogs.isOpen() {
				b.host.Refuse("your draft could not be saved to disk: " + err.Error())
			}
		}
	})
}
