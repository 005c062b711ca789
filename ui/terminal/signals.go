package terminal

import (
	"context"
	"io"
	"os"
	"os/signal"
	"sync/atomic"
	"time"
)

// lateSignal is how long after an editor's end its ctrl+c may still be on its
// way. The terminal signals both programs, and on a busy machine the editor can
// be gone before Parley hears of it.
const lateSignal = 2 * time.Second

// Signals tells the signals for Parley from those meant for an editor that it runs.
type Signals struct {
	editing atomic.Bool
	// lent counts the editors that run or have only just ended.
	lent atomic.Int32
}

// Watch calls quit at an interrupt that is Parley's own, and suspend when
// Parley is asked to stop. It returns a function that ends the watch.
func (s *Signals) Watch(ctx context.Context, quit, suspend func()) (release func()) {
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, watched...)
	go func() {
		for {
			select {
			case <-ctx.Done():
				return
			case received := <-signals:
				s.handle(received, quit, suspend)
			}
		}
	}()
	return func() { signal.Stop(signals) }
}

func (s *Signals) handle(received os.Signal, quit, suspend func()) {
	switch {
	case received == os.Interrupt:
		if s.lent.Load() == 0 {
			quit()
		}
	case s.editing.Load():
		// The editor restores the terminal as it stops, but it is Parley that the shell waits for.
		stopSelf()
	default:
		suspend()
	}
}

// Lend leaves signals to an editor, until takeBack is called.
func (s *Signals) Lend() (takeBack func()) {
	s.editing.Store(true)
	s.lent.Add(1)
	return func() {
		s.editing.Store(false)
		time.AfterFunc(lateSignal, func() { s.lent.Add(-1) })
	}
}

// Suspension stops the program until the shell continues it. It is a
// tea.ExecCommand, so it runs with the terminal restored. It stands in for
// tea.Suspend, which raises the very signal that Watch catches.
type Suspension struct{}

// SetStdin is part of tea.ExecCommand.
func (Suspension) SetStdin(io.Reader) {}

// SetStdout is part of tea.ExecCommand.
func (Suspension) SetStdout(io.Writer) {}

// SetStderr is part of tea.ExecCommand.
func (Suspension) SetStderr(io.Writer) {}
