//go:build linux || darwin

package workspace_test

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"parley/contract"
	"parley/model"
)

func init() {
	report := func(id model.EventID, err error) {
		if err != nil {
			fmt.Println("failed:", err)
		} else {
			fmt.Println(id)
		}
	}
	children["full disk"] = func(root string) {
		size, _ := strconv.ParseUint(os.Args[2], 10, 64)
		if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: size, Max: size}); err != nil {
			panic(err)
		}
		w := openInChild(root)
		report(decideInChild(w, reword(undoes)))
		report(decideInChild(w, model.Request{Kind: model.DecideApprove}))
	}
	children["read-only folder"] = func(root string) {
		w := openInChild(root)
		// Modes do not hold root back.
		if os.Getuid() == 0 && syscall.Setuid(65534) != nil {
			panic("cannot stop being root")
		}
		s, _ := w.Refresh(context.Background())
		fmt.Println(s.Contracts[0].Approval, s.Notices)
		report(decideInChild(w, model.Request{Kind: model.DecideApprove}))
	}
}

func TestFullDisk(t *testing.T) {
	outcomes := map[int]bool{}
	for size := 0; !outcomes[2]; size += 170 {
		r := agreedRig(t)
		r.refresh()
		var acknowledged []string
		lines := r.start(r.program("full disk", strconv.Itoa(size))).rest()
		for _, line := range lines {
			if !strings.HasPrefix(line, "failed: ") {
				acknowledged = append(acknowledged, line)
			} else if !strings.Contains(line, "cannot write") || !strings.Contains(line, "too large") {
				t.Fatalf("with room for %d bytes: %s", size, line)
			}
		}
		c := r.wantDecisions(acknowledged)
		want(t, "answers and decisions", []int{len(lines), len(c.Decisions)}, []int{2, len(acknowledged)})
		want(t, "gate open", c.GateOpen(), !strings.HasPrefix(lines[1], "failed"))
		want(t, "file unchanged", r.read(terms1) == editor, strings.HasPrefix(lines[0], "failed"))
		outcomes[len(acknowledged)] = true
	}
	want(t, "outcomes met", len(outcomes), 3)
}

func TestReadOnlyFolder(t *testing.T) {
	r := approvedRig(t)
	r.write(terms1, editorChanged)
	chmod := func(mode fs.FileMode) {
		r.must(filepath.WalkDir(r.root, func(path string, _ fs.DirEntry, _ error) error {
			return os.Chmod(path, mode)
		}))
	}
	r.must(os.Chmod(filepath.Dir(r.root), 0o755))
	chmod(0o555)
	lines := r.start(r.program("read-only folder")).rest()
	chmod(0o755)
	if len(lines) != 2 || !strings.HasPrefix(lines[0], "lapsed") || !strings.Contains(lines[0], "in memory only") ||
		!strings.Contains(lines[1], "permission denied") {
		t.Fatalf("%q", lines)
	}
	r.wantGate("sprint-1", false)
}

func TestOddFilesAreRefusedByNameAndTheRestWorks(t *testing.T) {
	r, outside := agreedRig(t), newRig(t)
	outside.write("sprint-2-contract.md", sound)
	r.must(syscall.Mkfifo(r.path("pipe.md"), 0o666))
	for name, target := range map[string]string{
		"loop.md": "loop.md", "self": ".", "away": outside.root, "away.md": outside.path("sprint-2-contract.md"),
	} {
		r.must(os.Symlink(target, r.path(name)))
	}
	r.write("huge.md", "")
	r.must(os.Truncate(r.path("huge.md"), contract.MaxBytes+1))
	r.write("binary.json", "\x00\x01\x02\x00\xff")

	s := r.refresh()
	want(t, "contracts", ids(s), []string{"sprint-1"})
	var refused []string
	for _, other := range s.Others {
		if other.Refused && other.Reason != "" {
			refused = append(refused, other.Path)
		}
	}
	want(t, "refused", refused, []string{"away.md", "binary.json", "huge.md", "loop.md", "pipe.md"})
	if _, err := r.ReadFile(r.path("pipe.md")); err == nil || !strings.HasPrefix(err.Error(), "pipe.md: ") {
		t.Fatal(err)
	}
}

func TestNothingIsWrittenThroughALink(t *testing.T) {
	for _, link := range []string{signoff1, ".parley", ".parley/versions", ".parley/journal", ".parley/lock"} {
		r, outside := agreedRig(t), newRig(t)
		outside.write("file", "")
		target := outside.root
		if link == signoff1 || link == ".parley/lock" {
			target = outside.path("file")
		}
		r.must(os.MkdirAll(filepath.Dir(r.path(link)), 0o777))
		r.must(os.Symlink(target, r.path(link)))
		before := tree(outside.root)
		_, err := r.try("sprint-1", model.Request{Kind: model.DecideApprove})
		want(t, "decided with a link at "+link, err == nil, link == signoff1)
		want(t, "files outside", tree(outside.root), before)
	}
}
