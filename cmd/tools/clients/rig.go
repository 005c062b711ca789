package main

import (
	"errors"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"parley/cmd/internal/agent"
	"parley/cmd/internal/shell"
)

const patience = time.Minute

// recorder stands in for parley on the PATH, and keeps each hook call.
const recorder = `#!/bin/bash
if [ "$1" = hook ]; then
	call=$(cat)
	printf '{"role":"%%s","call":%%s}\n' "$PARLEY_ROLE" "$call" >> %[2]s
	exec %[1]s "$@" <<< "$call"
fi
exec %[1]s "$@"
`

// rig is a project, and a tmux server with a window for each agent and one for Parley.
// After its first failure, every method does nothing.
type rig struct {
	client
	dir, project, homeDir string
	environment           []string
	servers               []*httptest.Server
	err                   error
}

// pane is an agent's window, with its model.
type pane struct {
	*model
	role, url string
}

func newRig(base string, c client, scenario string) *rig {
	dir := filepath.Join(base, "runs", string(c.name)+"-"+scenario)
	r := &rig{client: c, dir: dir, project: filepath.Join(dir, "project"), homeDir: filepath.Join(dir, "home")}
	path := strings.Join([]string{dir + "/bin", base + "/node_modules/.bin", os.Getenv("PATH")}, ":")
	r.environment = []string{"PATH=" + path, "HOME=" + r.homeDir, "TERM=xterm-256color", "LANG=C.UTF-8",
		"SHELL=/bin/bash"}
	r.err = os.RemoveAll(dir)
	r.put("bin/parley", fmt.Sprintf(recorder, shell.Quote(base+"/parley"), shell.Quote(dir+"/calls.jsonl")))
	r.put("home/.profile", "export PATH="+shell.Quote(path)+"\n") // Codex runs login shells.
	r.put("home/.gitconfig", "[user]\nname = Test\nemail = test@example.com\n")
	r.put("project/src/editor.txt", "tiles\n")
	r.sh("git init -qb main && parley init --agent " + string(c.name) + " && git add -A && git commit -qm Start")
	r.tmux("new-session", "-d", "-x", "150", "-y", "50", "-n", "person", "-c", r.project, "parley")
	r.tmux("set", "-g", "remain-on-exit", "on")
	return r
}

func (r *rig) close() {
	r.err = nil
	r.tmux("kill-server")
	for _, server := range r.servers {
		server.CloseClientConnections()
		server.Close()
	}
}

func (r *rig) put(name, text string) {
	path := filepath.Join(r.dir, name)
	r.err = errors.Join(r.err, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o755))
}

func (r *rig) run(program string, args ...string) string {
	if r.err != nil {
		return ""
	}
	cmd := exec.Command(program, args...)
	cmd.Dir = r.project
	cmd.Env = r.environment
	out, err := cmd.CombinedOutput()
	if err != nil {
		r.err = fmt.Errorf("%s %q: %w\n%s", program, args, err, out)
	}
	return string(out)
}

func (r *rig) sh(script string) string { return r.run("sh", "-c", script) }

func (r *rig) tmux(args ...string) string {
	return r.run("tmux", append([]string{"-f", os.DevNull, "-S", r.dir + "/tmux"}, args...)...)
}

func (r *rig) screen(window string) string { return r.tmux("capture-pane", "-p", "-t", window) }

// await fails with a window's screen if something does not come about.
func (r *rig) await(window, what string, done func() bool) {
	for deadline := time.Now().Add(patience); r.err == nil && !done(); time.Sleep(200 * time.Millisecond) {
		if time.Now().After(deadline) {
			r.fail(window, "waited in vain for "+what)
		}
	}
}

func (r *rig) fail(window, why string) {
	if screen := strings.TrimSpace(r.screen(window)); r.err == nil {
		r.err = fmt.Errorf("%s. The logs are in %s, and the %s's screen is:\n%s", why, r.dir, window, screen)
	}
}

func (r *rig) see(window, text string) {
	r.await(window, fmt.Sprintf("%q", text), func() bool { return strings.Contains(r.screen(window), text) })
}

// press sends keys at a person's pace, since the programs take a quick Enter for part of a paste.
func (r *rig) press(window string, keys ...string) {
	for _, key := range keys {
		time.Sleep(700 * time.Millisecond)
		r.tmux("send-keys", "-t", window, key)
	}
}

func (r *rig) newPane(role string) *pane {
	log, err := os.Create(filepath.Join(r.dir, role+".log"))
	r.err = errors.Join(r.err, err)
	p := &pane{model: &model{log: log}, role: role}
	server := httptest.NewServer(p.model)
	r.servers = append(r.servers, server)
	p.url = server.URL
	if len(r.servers) == 1 {
		for name, text := range r.home {
			r.put("home/"+name, strings.ReplaceAll(text, "{model}", p.url))
		}
	}
	return p
}

// open runs a command in a pane, in a folder of the project.
func (r *rig) open(p *pane, folder, command string) {
	args := []string{"new-window", "-d", "-n", p.role, "-c", filepath.Join(r.project, folder), "-e",
		"PARLEY_ROLE=" + p.role}
	for _, setting := range r.env {
		name, value, _ := strings.Cut(setting, "=")
		args = append(args, "-e", name+"="+strings.ReplaceAll(value, "{model}", p.url))
	}
	r.tmux(append(args, "exec "+strings.ReplaceAll(command, "{model}", p.url))...)
}

// start runs the program as init says to, and says yes to its questions.
func (r *rig) start(p *pane, folder, flags string) {
	program, _ := agent.Find(string(r.name))
	r.open(p, folder, program.Launch+" "+flags)
	const settled = 15 // looks at the screen; another question may follow the first sight of it
	looks := 0
	r.await(p.role, "the program to start", func() bool {
		screen := r.screen(p.role)
		if _, since, restarted := strings.Cut(screen, "is restarting"); restarted {
			screen = since
		}
		looks++
		for question, keys := range r.questions {
			if strings.Contains(screen, question) {
				r.press(p.role, append(slices.Clone(keys), "")...)
				looks = 0
			}
		}
		if !strings.Contains(screen, r.ready) {
			looks = 0
		}
		return looks > settled
	})
}

// turn has an agent make some moves and stop, once cause has happened.
func (r *rig) turn(p *pane, cause func(), moves ...move) {
	p.queue(&p.agent, moves...)
	if r.err == nil {
		cause()
	}
	r.finish(p)
}

func (r *rig) finish(p *pane) {
	r.await(p.role, "the "+p.role+"'s moves", func() bool {
		left, missed := p.progress()
		if len(missed) > 0 {
			r.fail(p.role, fmt.Sprintf("the %s's model was not sent %q", p.role, missed))
		}
		return left == 0
	})
}

// hasHeard is for words that may come at any of several moments.
func (r *rig) hasHeard(p *pane, words string) {
	r.await(p.role, fmt.Sprintf("the model to be sent %q", words), func() bool {
		return strings.Contains(p.heard(), words)
	})
}

func (r *rig) prompt(p *pane, text string) func() { return func() { r.press(p.role, text, "Enter") } }

// person presses keys in Parley, once its screen shows a text.
func (r *rig) person(shows string, keys ...string) func() {
	return func() {
		r.see("person", shows)
		r.press("person", keys...)
	}
}
