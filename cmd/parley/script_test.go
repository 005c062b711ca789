package main

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/tidwall/gjson"

	"parley/cmd/tools/ptytest"
	"parley/cmd/tools/terminal"
)

// TestScripts runs the stories in testdata/script. Each starts in an empty
// project folder, with its own files above that and testdata/drafts in $DRAFTS.
func TestScripts(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stories need pseudo-terminals")
	}
	binary := ptytest.NewDesk(t).Binary
	drafts, err := filepath.Abs("testdata/drafts")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", filepath.Dir(binary)+string(os.PathListSeparator)+env.Getenv("PATH"))
			env.Setenv("DRAFTS", drafts)
			env.Setenv("TERM", "xterm-256color")
			for _, name := range []string{"STATE", "CACHE", "CONFIG"} {
				env.Setenv("XDG_"+name+"_HOME", filepath.Join(env.WorkDir, "home", strings.ToLower(name)))
			}
			for _, who := range []string{"AUTHOR", "COMMITTER"} {
				env.Setenv("GIT_"+who+"_NAME", "test")
				env.Setenv("GIT_"+who+"_EMAIL", "test@example.com")
			}
			env.Cd = filepath.Join(env.WorkDir, "project")
			env.Values[storyKey{}] = &story{binary: binary, env: env.Vars}
			return os.MkdirAll(env.Cd, 0o755)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": scriptExits, "json": scriptJSON, "eventually": scriptEventually,
			"tty": scriptTTY, "see": scriptSee, "type": scriptType, "ends": scriptEnds, "decide": scriptDecide,
		},
	})
}

const storyPatience = 30 * time.Second

type storyKey struct{}

// story is a script's terminal, and what it takes to open one.
type story struct {
	binary string
	env    []string
	term   *terminal.Terminal
}

func storyOf(ts *testscript.TestScript) *story { return ts.Value(storyKey{}).(*story) }

// exits STATUS ARGS… runs parley with no terminal.
func scriptExits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	err := ts.Exec("parley", args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	wantStatus(ts, status, args[0])
}

func wantStatus(ts *testscript.TestScript, status int, want string) {
	if strconv.Itoa(status) != want {
		ts.Fatalf("exit status %d, want %s", status, want)
	}
}

// json PATH=VALUE… checks stdout. A value is a string or raw JSON; the field must
// exist. A path has * for gjson's #, which would start a comment.
func scriptJSON(ts *testscript.TestScript, _ bool, args []string) {
	out := ts.ReadFile("stdout")
	if !json.Valid([]byte(out)) || strings.Contains(out, ": null") {
		ts.Fatalf("stdout is not JSON, or holds a null")
	}
	for _, arg := range args {
		path, want, _ := strings.Cut(arg, "=")
		if got := gjson.Get(out, strings.ReplaceAll(path, "*", "#")+"|@ugly"); !got.Exists() || got.String() != want {
			ts.Fatalf("%s is %s, want %s", path, got.Raw, want)
		}
	}
}

// eventually TEXT ARGS… runs parley until its output holds the text.
func scriptEventually(ts *testscript.TestScript, _ bool, args []string) {
	for deadline := time.Now().Add(storyPatience); time.Now().Before(deadline); {
		if ts.Check(ts.Exec("parley", args[1:]...)); strings.Contains(ts.ReadFile("stdout"), args[0]) {
			return
		}
	}
	ts.Fatalf("never saw %q", args[0])
}

// tty ARGS… starts parley on a terminal, or any program after -exec.
func scriptTTY(ts *testscript.TestScript, _ bool, args []string) {
	s := storyOf(ts)
	cmd := exec.Command(s.binary, args...)
	if len(args) > 0 && args[0] == "-exec" {
		cmd = exec.Command(args[1], args[2:]...)
	}
	cmd.Dir = ts.MkAbs(".")
	cmd.Env = append(cmd.Env, s.env...)
	cmd.Env = append(cmd.Env, "PWD="+cmd.Dir, "PARLEY_ROLE="+ts.Getenv("PARLEY_ROLE"))
	var err error
	s.term, err = terminal.Start(cmd, terminal.Options{Width: 80, Height: 120, Silent: true})
	ts.Check(err)
	ts.Defer(s.term.Close)
}

// see TEXT… waits until the terminal shows each text, however it is wrapped.
func scriptSee(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(storyOf(ts).term.Await(storyPatience, func(screen string) bool {
		return terminal.Shows(args...)(strings.Join(strings.Fields(screen), " "))
	}))
}

// type LINE… types lines, all at once.
func scriptType(ts *testscript.TestScript, _ bool, args []string) {
	storyOf(ts).term.Type(strings.Join(args, "\r") + "\r")
}

// ends STATUS waits for the terminal's program, and makes its screen stdout.
func scriptEnds(ts *testscript.TestScript, _ bool, args []string) {
	term := storyOf(ts).term
	status, err := term.Wait(storyPatience)
	ts.Check(err)
	_, err = ts.Stdout().Write([]byte(strings.TrimSpace(term.Screen()) + "\n"))
	ts.Check(err)
	wantStatus(ts, status, args[0])
}

// decide ARGS… runs one of the person's commands, and confirms it.
func scriptDecide(ts *testscript.TestScript, _ bool, args []string) {
	scriptTTY(ts, false, args)
	scriptSee(ts, false, []string{"[y/N]"})
	scriptType(ts, false, []string{"y"})
	scriptEnds(ts, false, []string{"0"})
}
