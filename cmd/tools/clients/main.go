// Command clients plays whole sprints through the agents' real programs, against a
// scripted model, and keeps their hook calls as fixtures. Each program gets a scratch
// home and a made-up key, in a network namespace that has only loopback.
//
// It needs Linux, npm, tmux, git, unshare and ip; Codex's sandbox also needs bwrap.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"parley/cmd/tools/terminal"
)

type options struct {
	dir, fixtures, only, scenario string
	isolated                      bool
}

func main() {
	cache, _ := os.UserCacheDir()
	var opts options
	// Not the temporary folder, where sandboxes and Parley let agents write freely.
	flag.StringVar(&opts.dir, "dir", filepath.Join(cache, "parley-clients"), "install and work in this `folder`")
	flag.StringVar(&opts.fixtures, "fixtures", "testdata/clients", "write the hook calls to this `folder`")
	flag.StringVar(&opts.only, "only", "", "run only these `programs`, parted by commas")
	flag.StringVar(&opts.scenario, "scenario", "", "run only the scenario with this `name`")
	flag.BoolVar(&opts.isolated, "isolated", false, "internal: the network is already cut off")
	flag.Parse()
	run := prepare
	if opts.isolated {
		run = playAll
	}
	if err := run(opts); err != nil {
		fmt.Fprintln(os.Stderr, "clients:", err)
		os.Exit(1)
	}
}

func (o options) chosen() []client {
	return slices.DeleteFunc(clients(), func(c client) bool {
		return o.only != "" && !slices.Contains(strings.Split(o.only, ","), string(c.name))
	})
}

// prepare installs the programs, builds Parley, and runs this command again with no network.
func prepare(opts options) error {
	install := []string{"install", "--silent", "--save-exact", "--prefix", opts.dir}
	for _, c := range opts.chosen() {
		install = append(install, c.npm)
	}
	if err := errors.Join(os.MkdirAll(opts.dir, 0o755), runAloud("npm", install...)); err != nil {
		return err
	}
	if _, err := terminal.Build(opts.dir, "./cmd/parley"); err != nil {
		return err
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	unshare := []string{"--net"}
	if os.Geteuid() != 0 {
		unshare = append(unshare, "--map-root-user")
	}
	script := []string{"sh", "-c", `PATH=$PATH:/usr/sbin ip link set lo up && exec "$@"`, "sh", self, "-isolated"}
	return runAloud("unshare", slices.Concat(unshare, script, os.Args[1:])...)
}

func runAloud(program string, args ...string) error {
	cmd := exec.Command(program, args...)
	cmd.Stdout = os.Stdout
	cmd.Stderr = os.Stderr
	return cmd.Run()
}

func playAll(opts options) error {
	var failures []error
	for _, c := range opts.chosen() {
		for _, s := range scenarios(c) {
			if opts.scenario != "" && opts.scenario != s.name {
				continue
			}
			began := time.Now()
			result := "ok"
			if err := play(opts, c, s); err != nil {
				result = "FAIL"
				failures = append(failures, fmt.Errorf("%s, %s: %w", c.name, s.name, err))
			}
			fmt.Printf("%-4s  %-36s %-10s %s\n", result, c.npm, s.name, time.Since(began).Round(time.Second))
		}
	}
	return errors.Join(failures...)
}

func play(opts options, c client, s scenario) error {
	r := newRig(opts.dir, c, s.name)
	defer r.close()
	s.play(r)
	if r.err == nil && s.name == "sprint" {
		r.err = r.saveFixture(filepath.Join(opts.fixtures, string(c.name)+".jsonl"))
	}
	return r.err
}
