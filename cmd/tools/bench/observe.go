package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"parley/cmd/tools/terminal"
)

const patience = 45 * time.Second

// session is a program on a terminal, timed from just before it started.
type session struct {
	*terminal.Terminal
	began time.Time
}

func open(cmd *exec.Cmd) session {
	began := time.Now()
	return session{must(terminal.Start(cmd, terminal.Options{Width: 100, Height: 40})), began}
}

func (b *bench) openParley(dir string) session { return open(b.command(b.parley, dir)) }

// openPeer returns once the peer shows the file, and how long that took. Now and
// then glow stays blank; such a run is not counted against it.
func (b *bench) openPeer(file string) (session, time.Duration) {
	for tries := 1; ; tries++ {
		s := open(b.command(b.peer[0], append(slices.Clone(b.peer[1:]), file)...))
		err := s.Await(5*time.Second, showsCriteria)
		if err == nil {
			return s, time.Since(s.began)
		}
		if s.Close(); tries == 10 {
			panic(err)
		}
	}
}

// until waits for a screen, and returns the time since the start.
func (s session) until(test func(string) bool) time.Duration {
	check(s.Await(patience, test))
	return time.Since(s.began)
}

func (s session) quit() {
	s.Type("q")
	must(s.Wait(patience))
	s.Close()
}

// proc returns the number after a label in one of the process's /proc files.
func (s session) proc(file, label string) float64 {
	_, after, _ := strings.Cut(string(must(os.ReadFile(fmt.Sprintf("/proc/%d/%s", s.Cmd.Process.Pid, file)))), label)
	return must(strconv.ParseFloat(strings.Fields(after)[0], 64))
}

func (s session) residentMB() float64 { return s.proc("status", "VmRSS:") / 1024 }

// cpu is the time that all of the process's threads have spent running.
func (s session) cpu() (total time.Duration) {
	for _, task := range must(filepath.Glob(fmt.Sprintf("/proc/%d/task/*", s.Cmd.Process.Pid))) {
		total += time.Duration(s.proc("task/"+filepath.Base(task)+"/schedstat", ""))
	}
	return total
}

// timed runs a command to its end, which must be a success, and returns its CPU time.
func timed(cmd *exec.Cmd) time.Duration {
	if out, err := cmd.CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v: %v\n%s", cmd.Args, err, out))
	}
	return cpuTime(cmd)
}

// cpuTime is what a finished command used. Other programs disturb it less than they do the clock.
func cpuTime(cmd *exec.Cmd) time.Duration {
	return cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
}

// medians takes the samples in turn, so that changes in load affect all alike.
func medians(runs int, samples ...func() time.Duration) []time.Duration {
	taken := make([][]time.Duration, len(samples))
	for range runs {
		for i, sample := range samples {
			taken[i] = append(taken[i], sample())
		}
	}
	middle := make([]time.Duration, len(samples))
	for i := range taken {
		middle[i] = percentile(taken[i], 50)
	}
	return middle
}

func percentile(samples []time.Duration, p int) time.Duration {
	slices.Sort(samples)
	return samples[(len(samples)*p+99)/100-1]
}

func ms(d time.Duration) string {
	if d < 10*time.Millisecond {
		return fmt.Sprintf("%.2f ms", d.Seconds()*1000)
	}
	return fmt.Sprintf("%.0f ms", d.Seconds()*1000)
}

func ratio(a, b time.Duration) float64 { return a.Seconds() / b.Seconds() }
