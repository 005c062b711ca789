package workspace_test

import (
	"fmt"
	"os"
	"runtime"
	"testing"
	"time"

	"parley/model"
	"parley/model/workspace"
)

func usualTerms(sprint, round, criteria int) string {
	texts := make([]string, criteria)
	for i := range texts {
		texts[i] = fmt.Sprintf("Pressing key %d in scene %d saves the level and shows its name within 2 seconds",
			i, sprint)
	}
	texts[0] = fmt.Sprintf("The editor opens %d levels at once", round)
	return proposal(fmt.Sprintf("Sprint %d: Scene %d", sprint, sprint), texts...)
}

// generate writes contracts of three rounds, six files each.
func generate(r *rig, contracts, criteria int) {
	for n := 1; n <= contracts; n++ {
		for round, verdict := range []string{"revise", "revise", "accept"} {
			r.write(fmt.Sprintf("sprint-%d-contract-round-%d.md", n, round+1), usualTerms(n, round+1, criteria))
			r.write(fmt.Sprintf("sprint-%d-review-round-%d.md", n, round+1),
				review(verdict)+fmt.Sprintf("\nOn scene %d, wording %d.\n", n, round))
		}
	}
}

func seenBefore(b *testing.B, contracts int) *rig {
	b.Helper()
	r := newRig(b)
	generate(r, contracts, 27)
	r.refresh()
	r.awaitTrustedStamps()
	return r.command()
}

func BenchmarkSeenBefore1000(b *testing.B) {
	r := seenBefore(b, 1000)
	for b.Loop() {
		r.command().refresh()
	}
}

func BenchmarkGate100(b *testing.B) {
	r := seenBefore(b, 100)
	for b.Loop() {
		r.command().contract("sprint-50")
	}
}

func BenchmarkNeverSeen1000(b *testing.B) {
	r := newRig(b)
	generate(r, 1000, 27)
	for b.Loop() {
		r.reopen(workspace.Options{Create: true}).refresh()
		b.StopTimer()
		r.remove(".parley")
		b.Setenv("XDG_CACHE_HOME", b.TempDir())
		b.StartTimer()
	}
}

func BenchmarkOneOf2700Criteria(b *testing.B) {
	r := newRig(b)
	r.write(terms1, usualTerms(1, 1, 2700))
	for b.Loop() {
		r.command().contract("sprint-1")
	}
}

func BenchmarkRenamedIn1000(b *testing.B) {
	for _, name := range []string{"sprint-%d-contract-round-3.md", "sprint-%d-contract-round-4.md"} {
		b.Run(name[len(name)-10:], func(b *testing.B) {
			r := seenBefore(b, 1000)
			w, n := r.watch(), 0
			w.untilState(model.StateAgreed)
			for b.Loop() {
				b.StopTimer()
				time.Sleep(60 * time.Millisecond)
				n++
				b.StartTimer()
				r.write(fmt.Sprintf(name, n), usualTerms(n, 4, 27))
				w.until("the new round", func(s *model.Snapshot) bool { return s.Contracts[n-1].RoundCount == 4 })
			}
		})
	}
}

// BenchmarkIdlePoll100 is the work of one poll, which comes at most once a second.
func BenchmarkIdlePoll100(b *testing.B) {
	r := seenBefore(b, 100)
	for b.Loop() {
		r.refresh()
	}
}

// BenchmarkRewrites100 reports the live heap after b.N rewrites.
func BenchmarkRewrites100(b *testing.B) {
	r := seenBefore(b, 100)
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc) / (1 << 20)
	}
	for n := 0; b.Loop(); n++ {
		sprint := n%100 + 1
		r.must(os.WriteFile(r.path(fmt.Sprintf("sprint-%d-contract-round-3.md", sprint)),
			[]byte(usualTerms(sprint, n+4, 27)), 0o666))
		if n%10 == 9 {
			r.refresh()
		}
	}
	b.ReportMetric(heap(), "heap-MB")
	runtime.KeepAlive(r)
}

// BenchmarkLongHistory changes a contract whose past versions are more text than
// is kept parsed. It shows what versionCache.evicted saves.
func BenchmarkLongHistory(b *testing.B) {
	r := newRig(b)
	for round := range 40 {
		r.write(terms1, usualTerms(1, round, 400))
		r.refresh()
	}
	for n := 0; b.Loop(); n++ {
		r.write(review1, review("revise")+fmt.Sprintf("\nRemark %d.\n", n))
		r.contract("sprint-1")
	}
}
