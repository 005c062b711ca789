package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"parley/cmd/tools/terminal"
)

var (
	showsCriteria  = terminal.Shows("item1", "item2")
	showsContracts = terminal.Shows("sprint-", "Reading list")
	showsStates    = terminal.Shows("sprint-", "agreed")
	showsProgress  = regexp.MustCompile(`(?i)reading .*\d+ of \d+`).MatchString
)

func showsAll(screen string) bool { return showsStates(screen) && !showsProgress(screen) }

// seen returns a workspace that the TUI has read before.
func (b *bench) seen(s shape) string { return b.see(b.generate(s)) }

func (b *bench) see(dir string) string {
	for range 2 {
		time.Sleep(settling)
		first := b.openParley(dir)
		first.until(func(screen string) bool { return showsAll(screen) || showsCriteria(screen) })
		first.quit()
	}
	return dir
}

// settling is how long files are left alone before a cache may trust their times.
const settling = 2500 * time.Millisecond

func frame(open func() session, test func(string) bool) func() time.Duration {
	return func() time.Duration {
		s := open()
		defer s.quit()
		return s.until(test)
	}
}

func (b *bench) peerFrame(file string) func() time.Duration {
	return func() time.Duration {
		s, took := b.openPeer(file)
		s.quit()
		return took
	}
}

func (b *bench) firstFrames() []row {
	known, large := b.seen(usual(1000)), b.generate(shape{1, 2700, 1})
	small := filepath.Join(known, proposalName(1, 3))
	var names, complete []time.Duration
	t := medians(b.runs,
		b.peerFrame(small),
		func() time.Duration {
			s := b.openParley(known)
			defer s.quit()
			names = append(names, s.until(showsContracts))
			return s.until(showsAll)
		},
		b.peerFrame(filepath.Join(large, proposalName(1, 1))),
		frame(func() session { return b.openParley(b.generate(shape{1, 2700, 1})) }, showsCriteria),
		func() time.Duration {
			s := b.openParley(b.generate(usual(1000)))
			defer s.quit()
			first := s.until(func(screen string) bool { return showsProgress(screen) || showsContracts(screen) })
			complete = append(complete, s.until(showsAll))
			return first
		},
	)
	return []row{
		{"the peer's first frame, 27 criteria", ms(t[0])},
		{"1,000 contracts seen before", ms(percentile(names, 50)) + " to names; " + ms(t[1]) + " to states"},
		{"first usable frame, 2,700 criteria", ms(t[3]) + "; the peer " + ms(t[2])},
		{"1,000 contracts never seen, first frame", ms(t[4])},
		{"1,000 contracts never seen, complete", ms(percentile(complete, 50))},
	}
}

// keys takes Update plus View from the ui package's own benchmark.
func (b *bench) keys() []row {
	return []row{keyRow("Key", "reading"), keyRow("Summary", "in a summary"), keyRow("Search", "searching")}
}

// p99Line finds the number of criteria, the p99 and its unit in a benchmark's output.
var p99Line = regexp.MustCompile(`criteria=(\d+)\S*\s.*?([\d.]+) p99-(\S+)`)

func keyRow(benchmark, doing string) row {
	test := exec.Command("go", "test", "-run=^$", "-bench=^Benchmark"+benchmark+"$", "-benchtime=5000x", "parley/ui")
	out := must(test.Output())
	p99 := map[string]time.Duration{}
	for _, m := range p99Line.FindAllStringSubmatch(string(out), -1) {
		p99[m[1]] = max(p99[m[1]], must(time.ParseDuration(m[2]+strings.TrimSuffix(m[3], "/op"))))
	}
	few, many := p99["27"], p99["2700"]
	if few == 0 || many == 0 {
		panic("no p99 in:\n" + string(out))
	}
	return row{"a key at 2,700 criteria, " + doing + ", CPU, p99", ms(many) + "; " + ms(few) + " at 27"}
}

// latency times a key from the terminal back to the terminal.
func (b *bench) latency() []row {
	const presses = 200
	s := b.openParley(b.generate(shape{1, 2700, 1}))
	defer s.quit()
	s.until(showsCriteria)
	time.Sleep(settling)
	var delays []time.Duration
	for range presses {
		time.Sleep(25 * time.Millisecond)
		before := s.Screen()
		s.began = time.Now()
		s.Type("j")
		delays = append(delays, s.until(func(screen string) bool { return screen != before }))
	}
	measured := fmt.Sprintf("median %s; p95 %s", ms(percentile(delays, 50)), ms(percentile(delays, 95)))
	return []row{{"from a key to its frame, 2,700 criteria", measured}}
}

// updates renames new rounds into place, for the contracts on screen in turn. One
// that keeps its title stays in its group; one that does not, like a new file,
// has the workspace's names grouped again.
func (b *bench) updates() []row {
	const renames, onScreen = 60, 10
	dir := b.seen(usual(1000))
	s := b.openParley(dir)
	defer s.quit()
	s.until(showsAll)
	s.Type("/sprint-77\r")
	s.until(terminal.Shows("sprint-770", "sprint-779"))
	time.Sleep(settling)
	var rows []row
	for pass, what := range []string{"the same title", "a new title"} {
		read := s.proc("io", "rchar:")
		var delays []time.Duration
		for i := range renames {
			sprint := 770 + i%onScreen
			round := 4 + (pass*renames+i)/onScreen
			title := "Reading list"
			if pass > 0 {
				title = fmt.Sprint("News ", i)
			}
			text := proposal(sprint, 27, round, title)
			shown := regexp.MustCompile(fmt.Sprintf(`sprint-%d .* R%d `, sprint, round))
			s.began = time.Now()
			renameInto(filepath.Join(dir, proposalName(sprint, 3)), text)
			delays = append(delays, s.until(shown.MatchString))
			time.Sleep(150 * time.Millisecond)
		}
		// A contract's files, versions and journal come to tens of kB; all 1,000 to tens of MB.
		kBEach := (s.proc("io", "rchar:") - read) / renames / 1024
		rows = append(rows, row{
			"from a file's rename to its frame, 1,000 contracts, " + what + ", p95",
			fmt.Sprintf("%s; %.0f kB read for each", ms(percentile(delays, 95)), kBEach),
		})
	}
	return rows
}
