package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"parley/model"
)

// hook times the judging of an edit, in workspaces that are large in different ways.
func (b *bench) hook() []row {
	var rows []row
	for _, x := range []struct{ what, dir string }{
		{"100 contracts", b.generate(usual(100))},
		{"50,000 files", withCode(b.generate(usual(1)), 50_000)},
		{"300 rounds", b.generate(shape{1, 27, 300})},
		{"a 6 MB inline picture", withPicture(b.generate(usual(1)), 6<<20)},
	} {
		b.approve(x.dir)
		t := medians(10*b.runs,
			func() time.Duration { return timed(b.in(x.dir, "--version")) },
			func() time.Duration { return timed(b.editCall(x.dir)) },
		)
		measured := fmt.Sprintf("%s, %.1f times `--version`", ms(t[1]), ratio(t[1], t[0]))
		rows = append(rows, row{"`hook`, CPU, " + x.what, measured})
	}
	return rows
}

// approve sets up the hooks and approves the current contract.
func (b *bench) approve(dir string) {
	timed(b.in(dir, "init", "--agent", "claude"))
	b.decide(dir, model.DecideApprove)
	time.Sleep(settling)
}

func (b *bench) editCall(dir string) *exec.Cmd {
	const call = `{"session_id":"s","hook_event_name":"PreToolUse","cwd":%q,` +
		`"tool_name":"Edit","tool_input":{"file_path":%q}}`
	hook := b.in(dir, "hook", "claude")
	hook.Stdin = strings.NewReader(fmt.Sprintf(call, dir, filepath.Join(dir, "src", "list.ts")))
	return hook
}

// withCode adds files in folders of twenty. One folder in five has a README among them.
func withCode(dir string, files int) string {
	for i := range files {
		folder := filepath.Join(dir, "src", fmt.Sprint("part", i/1000), fmt.Sprint("unit", i/20))
		name := fmt.Sprintf("file%d.ts", i)
		if i%100 == 0 {
			name = "README.md"
		}
		check(os.MkdirAll(folder, 0o755))
		check(os.WriteFile(filepath.Join(folder, name), []byte("Some words.\n"), 0o644))
	}
	return dir
}

// withPicture puts a picture of some bytes into the first contract's last proposal.
func withPicture(dir string, size int) string {
	picture := "\n## Sketch\n\n![sketch](data:image/png;base64," + strings.Repeat("iVBORw0K", size/8) + ")\n"
	renameInto(filepath.Join(dir, proposalName(1, 3)), proposal(1, 27, 3, "Reading list")+picture)
	return dir
}
