//go:build linux || darwin

package ui

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"golang.org/x/sys/unix"
)

// BenchmarkKey times Update and View for the keys of reading a contract.
func BenchmarkKey(b *testing.B) {
	const moves = " j j j j j j j j ctrl+d ctrl+d k k k space space G k k ctrl+u g "
	timeKeys(b, moves+"["+moves+"] 2"+moves+"1")
}

// BenchmarkSummary opens an approval's summary, and goes to its end and back.
func BenchmarkSummary(b *testing.B) { timeKeys(b, "a space space G k g esc") }

// BenchmarkSearch types a search that matches one row, and then one that matches none.
func BenchmarkSearch(b *testing.B) {
	timeKeys(b, "/ t space 2 6 space enter n N esc / o w n e r x y z esc")
}

func timeKeys(b *testing.B, names string) {
	b.Helper()
	var script []tea.Msg
	for name := range strings.FieldsSeq(names) {
		script = append(script, keyOf(name))
	}
	for _, count := range []int{27, 2700} {
		b.Run(fmt.Sprint("criteria=", count), func(b *testing.B) {
			d := threeRounds(b, count)
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			var took []time.Duration
			for b.Loop() {
				took = append(took, timeKey(b, d.app, script[len(took)%len(script)]))
			}
			slices.Sort(took)
			b.ReportMetric(float64(took[len(took)*99/100]), "p99-ns")
		})
	}
}

// timeKey times Update and View for a key, and for each message that its commands
// bring. The commands themselves run in the background, and are not counted.
func timeKey(b *testing.B, a *app, msg tea.Msg) time.Duration {
	b.Helper()
	start := threadTime(b)
	_, cmd := a.Update(msg)
	a.View()
	took := threadTime(b) - start
	for cmds := []tea.Cmd{cmd}; len(cmds) > 0; cmds = cmds[1:] {
		if cmds[0] == nil {
			continue
		}
		b.StopTimer()
		result := cmds[0]()
		b.StartTimer()
		if batch, ok := result.(tea.BatchMsg); ok {
			cmds = append(cmds, batch...)
		} else if result != nil {
			took += timeKey(b, a, result)
		}
	}
	return took
}

// threadTime is the CPU time of the calling thread. By the clock, the slowest keys
// would be those during which another program had the core.
func threadTime(b *testing.B) time.Duration {
	b.Helper()
	var used unix.Timespec
	if err := unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &used); err != nil {
		b.Fatal(err)
	}
	return time.Duration(used.Nano())
}

// threeRounds is a contract in colour, of which each round rewords and disputes a ninth.
func threeRounds(tb testing.TB, count int) *desk {
	tb.Helper()
	d, criteria := newDesk(tb), numbered(count)
	delete(d.env, "NO_COLOR")
	d.start(120, 40)
	for round := range 3 {
		var points []string
		for i := round; i < count; i += 9 {
			criteria[i] = strings.Replace(criteria[i], "its owner", "its present owner", 1)
			points = append(points, fmt.Sprintf("**C%d** OBJECT: say which owner is meant", i+2))
		}
		d.write(proposalFile, editor(criteria...))
		d.write(reviewFile, review("sprint-3", "revise", points...))
	}
	return d
}
