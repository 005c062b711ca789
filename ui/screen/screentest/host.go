// Package screentest stands in for the root in the tests of one screen.
package screentest

import "parley/ui/dialog"

// Host keeps the last of each thing that a screen asks for.
type Host struct {
	Opened       dialog.Dialog
	Said, Copied string
	// Refused is set if what was said is a refusal.
	Refused bool

	work []func() func()
}

// Open implements screen.Host.
func (h *Host) Open(d dialog.Dialog) { h.Opened = d }

// Say implements screen.Host.
func (h *Host) Say(text string) {
	h.Said = text
	h.Refused = false
}

// Refuse implements screen.Host.
func (h *Host) Refuse(why string) {
	h.Said = why
	h.Refused = true
}

// Copy implements screen.Host.
func (h *Host) Copy(_, text string) { h.Copied = text }

// Go keeps the work for Step.
func (h *Host) Go(work func() (then func())) { h.work = append(h.work, work) }

// Step does the oldest piece of background work, and reports whether there was any.
func (h *Host) Step() bool {
	if len(h.work) == 0 {
		return false
	}
	work := h.work[0]
	h.work = h.work[1:]
	work()()
	return true
}
