// Bench measures the built binary's speed and memory, and prints the table in
// docs/performance.md. It reads /proc, so it runs on Linux.
//
//	go run ./cmd/tools/bench [-only NAME,NAME] [-runs N] [-keep] [-parley FILE]
package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"parley/cmd/tools/terminal"
)

// row is one line of the table.
type row struct{ measure, measured string }

// bench holds what all measures share.
type bench struct {
	scratch string
	parley  string
	// peer is the command line that shows a file, less the file.
	peer     []string
	peerName string
	runs     int
	made     int
}

var measures = []struct {
	name string
	run  func(*bench) []row
}{
	{"frames", (*bench).firstFrames},
	{"keys", (*bench).keys},
	{"latency", (*bench).latency},
	{"updates", (*bench).updates},
	{"gate", (*bench).gate},
	{"hook", (*bench).hook},
	{"spec", (*bench).spec},
	{"scale", (*bench).scale},
	{"idle", (*bench).idle},
	{"memory", (*bench).memory},
}

func main() {
	only := flag.String("only", "", "some of frames, keys, latency, updates, gate, hook, spec, scale, idle, memory")
	parley := flag.String("parley", "", "measure this binary, by its absolute path, and build none")
	runs := flag.Int("runs", 9, "how many runs each median is taken from")
	keep := flag.Bool("keep", false, "keep the generated workspaces, for profiling")
	flag.Parse()

	b := &bench{scratch: must(os.MkdirTemp("", "parley-bench-")), runs: *runs}
	if *keep {
		fmt.Fprintln(os.Stderr, "workspaces are in", b.scratch)
	} else {
		defer func() { _ = os.RemoveAll(b.scratch) }()
	}
	b.parley = *parley
	if b.parley == "" {
		b.parley = must(terminal.Build(b.scratch, "parley/cmd/parley"))
	}
	b.findPeer()

	fmt.Printf("Peer: %s. %s/%s, %d cores, %s.\n\n",
		b.peerName, runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	fmt.Println("| measure | measured |\n|---|---|")
	for _, m := range measures {
		if *only != "" && !slices.Contains(strings.Split(*only, ","), m.name) {
			continue
		}
		for _, r := range m.run(b) {
			fmt.Printf("| %s | %s |\n", r.measure, r.measured)
		}
	}
}

// findPeer picks the program to compare with.
func (b *bench) findPeer() {
	glow, err := exec.LookPath("glow")
	if err != nil {
		b.peer = []string{must(terminal.Build(b.scratch, "parley/cmd/tools/bench/pager"))}
		b.peerName = "cmd/tools/bench/pager, since glow is not on the PATH"
		return
	}
	b.peer = []string{glow, "--tui"}
	b.peerName = strings.TrimSpace(string(must(b.command(glow, "--version").Output())))
}

// folder returns a new path in the scratch folder.
func (b *bench) folder(name string) string {
	b.made++
	return filepath.Join(b.scratch, fmt.Sprintf("%s-%d", name, b.made))
}

func (b *bench) command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Dir = b.scratch
	cmd.Env = terminal.Environ(filepath.Join(b.scratch, "home"))
	return cmd
}

// must and check end the run at any fault: a figure from a broken run would mislead.
func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
