package terminal

import (
	"context"
	"os"
	"os/signal"
	"sync/atomic"
	"time"
)

// lateSignal is how long after an editor's end its ctrl+c may still be on its
// way. The terminal signals both programs, and on a busy machine the editor can
// be gone before Parley hears of it.
const lateSignal = 2 * time.Second

// Interrupts tells an interrupt of Parley from one meant for an editor that it runs.
type Interrupts struct{ lent atomic.Int32 }

// Watch calls quit at an interrupt that is Parley's own. It returns a function
// that gives interrupts their usual effect again.
func (i *Interrupts) Watch(ctx context.Context, quit func()) (release func()) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt)
	go func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-signals:
				if i.lent.Load() == 0 {
					quit()
				}
			}
		}
	}()
	return func() { signal.Stop(signals) }
}

// Lend leaves interrupts to an editor, until a little after takeBack is called.
func (i *Interrupts) Lend() (takeBack func()) {
	i.lent.Add(1)
	return func() { time.AfterFunc(lateSignal, func() { i.lent.Add(-1) }) }
}
