package ui

import (
	"fmt"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"parley/model"
	"parley/ui/board"
)

// selection is the contract that the screens show and the keys decide on.
type selection struct {
	loop    *loop
	sources *sources
	queue   *queue

	ref board.Ref
	// contract is nil until it is loaded; err then says why it could not be.
	contract *model.Contract
	err      error
	// changedAt is when an agent's write last changed the contract's Basis.
	changedAt time.Time

	// stale asks for a load. A result counts only if it has the latest sequence number.
	stale, loading bool
	sequence       int
}

type contractLoaded struct {
	sequence int
	contract *model.Contract
	err      error
}

// choose selects a contract, or none.
func (s *selection) choose(ref board.Ref) {
	s.ref = ref
	s.contract = nil
	s.err = nil
	s.changedAt = time.Time{}
	s.sequence++
	s.stale = s.exists()
	s.load()
}

func (s *selection) exists() bool { return s.ref.Key != "" }

// pending reports whether a contract is selected but not yet loaded.
func (s *selection) pending() bool { return s.exists() && s.contract == nil && s.err == nil }

// source is the workspace of the selected contract, else the first one.
func (s *selection) source() *board.Source {
	if s.ref.Source != nil {
		return s.ref.Source
	}
	return s.sources.home()
}

// summary is that of the selected contract, or nil.
func (s *selection) summary() *model.Summary {
	if s.contract != nil {
		return &s.contract.Summary
	}
	return s.listed()
}

// listed is the selected contract as the last snapshot has it, or nil.
func (s *selection) listed() *model.Summary {
	if !s.exists() {
		return nil
	}
	contracts := s.ref.Source.Snapshot.Contracts
	for i := range contracts {
		if contracts[i].Key == s.ref.Key {
			return &contracts[i]
		}
	}
	return nil
}

// check reloads the contract if the last snapshot has a newer one, and reports
// whether it has left the folder.
func (s *selection) check() (gone bool) {
	listed := s.listed()
	if listed == nil {
		return s.exists() && s.ref.Source.Snapshot.Unread == 0
	}
	s.stale = s.stale || s.contract == nil || s.contract.Revision != listed.Revision
	s.load()
	return false
}

// load fetches the contract if it is stale. It waits for jobs, which bring a newer one.
func (s *selection) load() {
	if !s.stale || s.loading || s.queue.busy() {
		return
	}
	s.stale = false
	s.loading = true
	ref, sequence := s.ref, s.sequence
	s.loop.run(func() tea.Msg {
		c, err := ref.Source.Workspace.Contract(ref.Key)
		return contractLoaded{sequence, c, err}
	})
}

// take uses a load's result unless it is out of date, and returns what is new in it.
func (s *selection) take(msg contractLoaded) (news string, err error) {
	defer s.load()
	s.loading = false
	if msg.sequence != s.sequence {
		s.stale = s.exists()
		return "", nil
	}
	s.err = msg.err
	if msg.err != nil {
		return "", msg.err
	}
	if was := s.contract; was != nil && was.Basis != msg.contract.Basis {
		s.changedAt = s.loop.now()
		news = describeChange(was, msg.contract)
	}
	s.replace(msg.contract)
	return news, nil
}

// replace shows a newer state of the contract, and discards loads started before it.
func (s *selection) replace(c *model.Contract) {
	s.sequence++
	s.contract = c
	s.loop.advanceClock()
}

// describeChange says in a line what has changed in the contract on screen.
func describeChange(was, now *model.Contract) string {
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
