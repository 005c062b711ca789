package setup

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"parley/cmd/internal/realpath"
	"parley/cmd/internal/shell"
	"parley/model/workspace"
)

const shebang = "#!/bin/sh\n"

// gitHook plans the pre-commit hook. The check goes on top of a script that is
// already there, which may end in exit or exec.
func (p *plan) gitHook(ctx context.Context) error {
	dir := "."
	if p.dir != "" {
		dir = p.dir
	}
	gate := "parley gate --staged --dir " + shell.Quote(dir) + " || exit 1"
	byHand := func(why string) error { return fmt.Errorf("%s: have your pre-commit hook run `%s`", why, gate) }

	query := exec.CommandContext(ctx, "git",
		"rev-parse", "--path-format=absolute", "--git-common-dir", "--git-path", "hooks/pre-commit")
	query.Dir = p.project
	out, err := query.Output()
	gitDir, hook, ok := strings.Cut(strings.TrimSpace(string(out)), "\n")
	if err != nil || !ok {
		return errors.New("--git-hook needs git, and a repository at " + p.project)
	}
	hook = realpath.Resolve(filepath.FromSlash(hook))
	if !realpath.Within(p.project, hook) && !realpath.Within(realpath.Resolve(filepath.FromSlash(gitDir)), hook) {
		return byHand(hook + " is outside this repository, and others may share it")
	}
	b := block{file: p.label(hook), begin: "# parley:begin", end: "# parley:end", onTop: true}
	return p.editPath(hook, 0o755, func(text string) (string, error) {
		if p.remove {
			return b.cut(text)
		}
		if info, err := os.Stat(hook); err == nil && info.Mode()&0o100 == 0 && runtime.GOOS != "windows" {
			return "", byHand(b.file + " is there but turned off")
		}
		if text == "" {
			text = shebang
		}
		if !isShellScript(text) {
			return "", byHand(b.file + " is not a shell script")
		}
		// All of a repository's worktrees and branches share its hooks, and a linked
		// worktree with no workspace takes the main one's.
		const script = "if [ -d %[1]s ] || [ -d \"$(git rev-parse --git-common-dir)\"/../%[1]s ]; then\n\t%[2]s\nfi\n"
		return b.put(text, fmt.Sprintf(script, shell.Quote(path.Join(dir, ".parley")), gate))
	})
}

func isShellScript(text string) bool {
	first, _, _ := strings.Cut(text, "\n")
	interpreter, ok := strings.CutPrefix(first, "#!")
	return ok && slices.ContainsFunc(strings.Fields(interpreter), func(word string) bool {
		return slices.Contains([]string{"sh", "bash", "dash", "ksh", "zsh"}, path.Base(word))
	})
}

// attributes adds the sign-off files' line to a .gitattributes that the person
// has. Where there is none, the workspace makes its own with the first sign-off.
func (p *plan) attributes() error {
	name := filepath.Join(p.root, workspace.AttributesFile)
	if info, err := os.Lstat(name); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	b := block{file: p.label(name), begin: "# parley:begin", end: "# parley:end"}
	return p.editPath(name, 0o644, func(text string) (string, error) {
		switch {
		case p.remove:
			return b.cut(text)
		case strings.Contains(text, strings.TrimSpace(workspace.SignoffAttributes)):
			return text, nil
		}
		return b.put(text, workspace.SignoffAttributes)
	})
}
