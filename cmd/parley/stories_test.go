// The stories drive a binary that is built without the race detector, so they are not played again under it.

//go:build unix && !race

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"
	"mvdan.cc/sh/v3/shell"

	"parley/cmd/tools/ptytest"
	"parley/cmd/tools/terminal"
)

// fileTimeGaps are the ways to space the times of the files that a `found` step lays.
var fileTimeGaps = map[string]time.Duration{"as listed": time.Minute, "reversed": -time.Minute, "equal": 0}

// TestStories plays testdata/stories, whose README has the format.
func TestStories(t *testing.T) {
	paths, err := filepath.Glob("../../testdata/stories/*/*.txt")
	if err != nil || len(paths) == 0 {
		t.Fatalf("found no stories: %v", err)
	}
	for _, path := range paths {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		name := filepath.Base(filepath.Dir(path)) + "/" + strings.TrimSuffix(filepath.Base(path), ".txt")
		for _, v := range variants(string(source)) {
			t.Run(name+v.suffix, func(t *testing.T) {
				t.Parallel()
				play(t, v)
			})
		}
	}
}

// variant is a story with one line of its `each` section filled in, and one order of file times.
type variant struct {
	suffix  string
	archive *txtar.Archive
	gap     time.Duration
}

func variants(source string) []variant {
	source, each, hasEach := strings.Cut(source, "-- each --\n")
	unescape := strings.NewReplacer(`\n`, "\n", `\e`, "\x1b")
	var all []variant
	for i, value := range strings.Split(strings.TrimSuffix(each, "\n"), "\n") {
		v := variant{archive: txtar.Parse([]byte(strings.ReplaceAll(source, "{each}", unescape.Replace(value))))}
		if hasEach {
			v.suffix = fmt.Sprintf("/each %d", i+1)
		}
		if !strings.Contains("\n"+string(v.archive.Comment), "\nfound ") {
			all = append(all, v)
			continue
		}
		for order, gap := range fileTimeGaps {
			all = append(all, variant{v.suffix + "/times " + order, v.archive, gap})
		}
	}
	return all
}

// player is a story in progress.
type player struct {
	variant
	t    *testing.T
	desk *ptytest.Desk
	top  string
	// code and out are what the last command left.
	code int
	out  string
}

func play(t *testing.T, v variant) {
	t.Helper()
	desk := ptytest.NewDesk(t)
	desk.Dir = filepath.Join(desk.Dir, "project")
	desk.Env = []string{"HOME=" + desk.Home, "TMPDIR=" + t.TempDir()}
	for _, who := range []string{"AUTHOR", "COMMITTER"} {
		desk.Env = append(desk.Env, "GIT_"+who+"_NAME=test", "GIT_"+who+"_EMAIL=test@example.com")
	}
	p := &player{variant: v, t: t, desk: desk, top: desk.Dir}
	p.must(os.Mkdir(desk.Dir, 0o755))
	for line := range strings.Lines(string(v.archive.Comment)) {
		line = strings.TrimSpace(line)
		if line != "" && !strings.HasPrefix(line, "#") {
			t.Log(line)
			p.step(line)
		}
	}
}

func (p *player) step(line string) {
	step, rest, _ := strings.Cut(line, " ")
	switch step {
	case "write":
		for _, name := range p.words(rest) {
			p.put(name, time.Now())
			p.run("", "status")
		}
	case "found":
		yesterday := time.Now().Add(-24 * time.Hour)
		for i, name := range p.words(rest) {
			p.put(name, yesterday.Add(time.Duration(i)*p.gap))
		}
	case "run":
		p.remember(p.run("", p.words(rest)...))
	case "person":
		p.answer("y", p.words(rest))
	case "decline":
		p.answer("n", p.words(rest))
	case "hook":
		tool, target, _ := strings.Cut(rest, " ")
		p.remember(p.run(p.toolCall(tool, target), "hook", "claude"))
	case "sh":
		if out, err := p.desk.Program("sh", "-ec", rest).CombinedOutput(); err != nil {
			p.t.Fatalf("%v\n%s", err, out)
		}
	case "cd":
		p.desk.Dir = filepath.Join(p.top, rest)
	case "want":
		p.want(rest)
	default:
		p.t.Fatalf("%q is not a step", step)
	}
}

func (p *player) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p *player) words(line string) []string {
	words, err := shell.Fields(line, func(string) string { return "" })
	p.must(err)
	return words
}

// put writes one of the story's files. "name@2" is written as "name".
func (p *player) put(section string, modified time.Time) {
	name, _, _ := strings.Cut(section, "@")
	for _, file := range p.archive.Files {
		if file.Name == section {
			p.desk.Write(name, string(file.Data))
			p.must(os.Chtimes(filepath.Join(p.desk.Dir, name), modified, modified))
			return
		}
	}
	p.t.Fatalf("the story has no file %q", section)
}

// run runs parley as an agent would, with no controlling terminal.
func (p *player) run(stdin string, args ...string) ptytest.Result {
	var stdout, stderr strings.Builder
	cmd := p.desk.Command(args...)
	cmd.Stdin = strings.NewReader(stdin)
	cmd.Stdout = &stdout
	cmd.Stderr = &stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Run(); cmd.ProcessState == nil {
		p.must(err)
	}
	return ptytest.Result{Status: cmd.ProcessState.ExitCode(), Stdout: stdout.String(), Stderr: stderr.String()}
}

func (p *player) remember(result ptytest.Result) {
	p.code = result.Status
	p.out = result.Stdout + result.Stderr
}

// answer runs parley on a terminal, and gives one answer to each of its yes-or-no questions.
func (p *player) answer(answer string, args []string) {
	pane := p.desk.OpenOn(terminal.Options{Width: 80, Height: 24, Silent: true}, p.desk.Command(args...))
	for answered := 0; ; answered++ {
		asked := func(string) bool { return strings.Count(pane.Output(), "[y/N]") > answered }
		if pane.Await(storyPatience, asked) != nil {
			break
		}
		pane.Type(answer + "\r")
	}
	p.code = pane.Exit()
	p.out = pane.Output()
}

// toolCall is what Claude Code sends to its hook before it uses a tool.
func (p *player) toolCall(tool, target string) string {
	input := map[string]string{"file_path": filepath.Join(p.desk.Dir, target), "content": "x"}
	if tool == "Bash" {
		input = map[string]string{"command": target}
	}
	call, err := json.Marshal(map[string]any{
		"hook_event_name": "PreToolUse", "session_id": "s", "cwd": p.desk.Dir, "tool_name": tool, "tool_input": input,
	})
	p.must(err)
	return string(call)
}
