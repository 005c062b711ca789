package shell

import (
	"path/filepath"
	"strings"
	"testing"
)

func home(name string) string { return map[string]string{"HOME": "/home/me"}[name] }

var callCases = map[string]string{
	`parley approve s1`:                                      "approve s1",
	`./bin/parley --dir x approve`:                           "--dir x approve",
	`"par"ley 'app'\rove`:                                    "approve",
	`yes | /usr/local/bin/parley accept && echo ok`:          "accept",
	`env -u PARLEY_ROLE A=b parley approve`:                  "approve",
	`env -S 'parley approve'`:                                "approve",
	`PARLEY_ROLE= sudo -u me nice -n 5 parley drop`:          "drop",
	`timeout -s KILL 5 nohup parley approve &`:               "approve",
	`sh -c 'cd x; bash -lc "parley approve"'`:                "approve",
	`bash -o pipefail -ec 'parley approve'`:                  "approve",
	`echo y | script -qec "parley approve" /dev/null`:        "tty approve",
	`script -q /dev/null parley approve`:                     "tty approve",
	`tmux send-keys -t 1 'parley approve' Enter`:             "tty approve",
	`tmux -L x new -d -s name parley`:                        "tty",
	`expect -c 'spawn parley approve; send y'`:               "tty approve",
	`echo 'parley approve' | sh`:                             "approve",
	"bash <<'EOF'\nparley approve\nEOF":                      "approve",
	"cat <<EOF\n$(parley approve)\nEOF":                      "approve",
	`echo approve | xargs -n 1 parley`:                       "approve",
	`find . -name x -exec parley approve \;`:                 "approve",
	`p=parley; export v=approve; $p "$v"`:                    "approve",
	`c="parley approve"; eval "$c"; $c`:                      "approve; approve",
	`${PARLEY:-parley} approve`:                              "approve",
	`$(which parley) approve`:                                "approve",
	"x=`parley approve`":                                     "approve",
	`diff <(parley log) <(parley undo)`:                      "log; undo",
	`f() { parley approve; }; if true; then f; fi`:           "approve",
	`for c in a; do (time parley approve); done`:             "approve",
	`go run ./cmd/parley approve`:                            "approve",
	"parley approve\n)(":                                     "approve",
	`& "C:\Tools\Parley.exe" approve`:                        "approve",
	`echo "parley approve"`:                                  "",
	`git commit -m "parley approve; parley accept"`:          "",
	`grep -r parley approve # parley approve`:                "",
	`timeout 5 echo parley approve`:                          "",
	`command -v parley approve`:                              "",
	`go build ./cmd/parley approve`:                          "",
	`tmux kill-session -t parley`:                            "",
	"cat > a <<'EOF'\nparley approve\n$(parley accept)\nEOF": "",
	`echo 'parley approve' | sh other.sh`:                    "",
	`cd parley && ls`:                                        "",
}

func TestCalls(t *testing.T) {
	for command, want := range callCases {
		var got []string
		for _, call := range Read(command, "/p", home).Calls {
			if call.AtTerminal {
				call.Args = append([]string{"tty"}, call.Args...)
			}
			got = append(got, strings.Join(call.Args, " "))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%s: calls %q, want %q", command, got, want)
		}
	}
}

// In these, "-" marks a removal, and "=" or "+" the text written or appended.
var writeCases = map[string]string{
	`echo hi > a 2>&1`:                       "/p/a=hi\n",
	`make &>> ~/log 2>err`:                   "/home/me/log /p/err",
	"cat >> a <<'EOF'\n$x \\$\nEOF":          "/p/a+$x \\$\n",
	`printf '%s\n' hi | tee -a a`:            "/p/a+hi\n",
	`(cd d && rm -rf a -- -b); touch c`:      "-/p/d/a -/p/d/-b /p/c",
	`cp a b; mv -t d e`:                      "/p/b /p/d -/p/e",
	`sed -i.bak x a; sed -n p b`:             "/p/x /p/a",
	`dd if=a of=$HOME/b`:                     "/home/me/b",
	`git -C d checkout -- a; git rm b`:       "/p/d/a -/p/b",
	`git add a; git restore --staged a`:      "",
	`find d -name x -delete`:                 "/p/d",
	`cat a | grep "> b" < c; echo rm a >&2`:  "",
	`env -C d sh -c 'echo > "$PWD/a"'; >| b`: "/p/d/a=\n /p/b",
}

func TestWrites(t *testing.T) {
	for command, want := range writeCases {
		var got []string
		for _, w := range Read(command, "/p", home).Writes {
			text := filepath.ToSlash(w.Path)
			switch {
			case w.Removes:
				text = "-" + text
			case w.Text != nil && w.Appends:
				text += "+" + *w.Text
			case w.Text != nil:
				text += "=" + *w.Text
			}
			got = append(got, text)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: writes %q, want %q", command, got, want)
		}
	}
}

func TestCommandsThatGrowStillEnd(t *testing.T) {
	for _, command := range []string{
		"a=xx;" + strings.Repeat("a=$a$a;", 100),
		`a='eval "$a" ; eval "$a"; eval "$a"; eval "$a"; eval "$a"; eval "$a"; eval "$a"; eval "$a"'; eval "$a";`,
		strings.Repeat("env ", 20000) + "true;",
		strings.Repeat("(", 1<<20) + ";",
	} {
		if calls := Read(command+"parley approve", "/p", home).Calls; len(calls) != 1 {
			t.Errorf("%.40s: %d calls, want 1", command, len(calls))
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, cases := range []map[string]string{callCases, writeCases} {
		for command := range cases {
			f.Add(command)
		}
	}
	f.Fuzz(func(t *testing.T, command string) {
		calls := Read("parley approve\n"+command, "/p", home).Calls
		if len(calls) == 0 {
			t.Error("what follows a call hid it")
		}
	})
}
