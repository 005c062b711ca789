package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"parley/model"
	"parley/model/workspace"
)

// decide makes the person's decision on the current contract, whose key it returns.
func (b *bench) decide(dir string, kind model.DecisionKind) model.Key {
	for _, name := range []string{"state", "cache", "config"} {
		check(os.Setenv("XDG_"+strings.ToUpper(name)+"_HOME", filepath.Join(b.scratch, "deciding", name)))
	}
	ws := must(workspace.Open(dir, workspace.Options{}))
	c := must(ws.Contract(must(ws.Refresh(context.Background())).Current()[0].Key))
	must(ws.Decide(c.Key, model.Request{Kind: kind, Saw: c.Basis, Note: "a note"}))
	return c.Key
}

func (b *bench) in(dir string, args ...string) *exec.Cmd {
	cmd := b.command(b.parley, args...)
	cmd.Dir = dir
	return cmd
}

func (b *bench) gate() []row {
	dir := b.generate(usual(100))
	b.approve(dir)
	t := medians(10*b.runs,
		func() time.Duration { return timed(b.in(dir, "--version")) },
		func() time.Duration { return timed(b.in(dir, "gate")) },
		func() time.Duration {
			gate := b.in(dir, "gate")
			gate.Env = append(gate.Env, "GOGC=100") // This turns off delayCollection in cmd/parley.
			return timed(gate)
		},
	)
	return []row{
		{"`parley --version`, CPU", ms(t[0])},
		{"`gate`, 100 contracts, CPU", fmt.Sprintf("%s; %s without the delayed first collection", ms(t[1]), ms(t[2]))},
	}
}

// cost is what a run took.
type cost struct {
	time time.Duration
	mb   float64
}

// costOf is the median cost of a command with an empty cache, on a workspace
// that it may not write to, so that every run reads and aligns everything.
func (b *bench) costOf(dir string, args ...string) cost {
	var peaks []float64
	t := medians(b.runs, func() time.Duration {
		cmd := b.in(dir, args...)
		cmd.Env = append(cmd.Env, "XDG_CACHE_HOME="+b.folder("cache"))
		took, peak := timedWithPeak(cmd)
		peaks = append(peaks, peak)
		return took
	})
	slices.Sort(peaks)
	return cost{t[0], peaks[len(peaks)/2]}
}

// timedWithPeak also returns the peak resident megabytes. They are polled,
// since the figure that wait gives is never below the parent's own.
func timedWithPeak(cmd *exec.Cmd) (took time.Duration, mb float64) {
	check(cmd.Start())
	done := make(chan error)
	go func() { done <- cmd.Wait() }()
	for {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid)) // It is gone once the process is.
		if _, after, ok := strings.Cut(string(status), "VmHWM:"); ok {
			mb = must(strconv.ParseFloat(strings.Fields(after)[0], 64)) / 1024
		}
		select {
		case err := <-done:
			check(err)
			return cpuTime(cmd), mb
		case <-time.After(2 * time.Millisecond):
		}
	}
}

// withJournal returns one usual contract with a journal of that many comments.
func (b *bench) withJournal(events int) string {
	dir := b.generate(usual(1))
	key := b.decide(dir, model.DecideComment)
	path := filepath.Join(dir, ".parley", "journal", string(key)+".jsonl")
	lines := must(os.ReadFile(path))
	journal := model.ParseJournal(path, lines)
	_, more, err := journal.Append(key, nil, slices.Repeat(journal.Events[len(journal.Events)-1:], events)...)
	check(err)
	check(os.WriteFile(path, append(lines, more...), 0o644))
	return dir
}

func (b *bench) scale() []row {
	var rows []row
	for _, x := range []struct {
		what string
		from int
		make func(int) string
	}{
		{"contracts", 100, func(n int) string { return b.generate(usual(n)) }},
		{"criteria", 270, func(n int) string { return b.generate(shape{1, n, 3}) }},
		{"rounds", 30, func(n int) string { return b.generate(shape{1, 27, n}) }},
		{"journal's events", 2000, b.withJournal},
	} {
		few := b.costOf(x.make(x.from), "status", "--read-only")
		many := b.costOf(x.make(10*x.from), "status", "--read-only")
		rows = append(rows, row{
			fmt.Sprintf("ten times the %s (%d to %d)", x.what, x.from, 10*x.from),
			fmt.Sprintf("%.1f times the CPU (%s); %.1f times the memory (%.0f MB)",
				ratio(many.time, few.time), ms(many.time), many.mb/few.mb, many.mb),
		})
	}
	return rows
}
