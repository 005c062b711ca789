package hook

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"parley/cmd/internal/realpath"
	"parley/cmd/internal/shell"
	"parley/model/git"
)

// outputExtensions are those of the files that a build or a test run is sent to.
var outputExtensions = []string{"", ".log", ".out", ".err", ".txt", ".tmp", ".tap", ".prof", ".cov", ".xml", ".json"}

// checkWrite holds a shell command's write to the rules for protected files and
// for the other role's. It returns those of the files that are code.
func (p *policy) checkWrite(ctx context.Context, w shell.Write) ([]target, error) {
	var code []target
	for _, path := range writeTargets(w) {
		t := target{edit: edit{path: path, apply: shellText(w)}, real: realpath.Resolve(path)}
		if err := p.checkProtected(t, w.Removes); err != nil {
			return nil, err
		}
		if !p.changesProject(w, t) {
			continue
		}
		negotiation, err := p.checkNegotiation(ctx, t)
		if err != nil {
			return nil, err
		}
		if !negotiation && !isOutput(ctx, w, t.real) {
			code = append(code, t)
		}
	}
	return code, nil
}

// changesProject reports whether a write plainly changes a file of the project.
func (p *policy) changesProject(w shell.Write, t target) bool {
	rel, inside := p.inProject(t.real)
	if !inside || w.Unknown || rel == ".git" || strings.HasPrefix(rel, ".git/") {
		return false
	}
	info, err := os.Lstat(t.path)
	switch {
	case err == nil:
		return !info.IsDir() || w.Removes
	case shell.IsUncertain(t.path):
		return realpath.Exists(filepath.Dir(t.path))
	}
	isPattern := strings.ContainsAny(t.path, "*?[") && len(matches(t.path)) > 1
	return !w.Removes && !w.IfThere && !isPattern
}

// isOutput reports whether a file is what builds and tests leave: one that git ignores,
// or an untracked log that a program's output goes to, or that is cleared away.
func isOutput(ctx context.Context, w shell.Write, path string) bool {
	info, err := os.Stat(path)
	isFolder := err == nil && info.IsDir()
	isLog := (w.Output || w.Removes && !isFolder) && hasExtension(path, outputExtensions...)
	top := git.Find(path).Top
	if top == "" {
		return isLog && !w.Removes
	}
	repo, err := git.Open(ctx, top)
	return err == nil && (repo.Ignores(ctx, path) || isLog && !repo.Tracks(ctx, path))
}

// writeTargets expands a write's wildcards, and finds where copies land in a folder.
func writeTargets(w shell.Write) []string {
	paths := matches(w.Path)
	if info, err := os.Stat(w.Path); err == nil && info.IsDir() {
		for _, from := range w.From {
			for _, source := range matches(from) {
				paths = append(paths, shell.Join(w.Path, filepath.Base(source)))
			}
		}
	}
	return paths
}

// matches returns a pattern and what it matches. As in a shell, a wildcard
// matches no name that starts with a dot.
func matches(pattern string) []string {
	paths := []string{pattern}
	if !strings.ContainsAny(pattern, "*?[") {
		return paths
	}
	pattern = filepath.Clean(pattern)
	dot := string(filepath.Separator) + "."
	found, _ := filepath.Glob(pattern)
	return append(paths, slices.DeleteFunc(found, func(path string) bool {
		return strings.Count(path, dot) > strings.Count(pattern, dot)
	})...)
}

func shellText(w shell.Write) func(string) (string, bool) {
	switch {
	case w.Removes:
		return becomes("")
	case w.Text != nil && w.Appends:
		return func(now string) (string, bool) { return now + *w.Text, true }
	case w.Text != nil:
		return becomes(*w.Text)
	case len(w.From) == 1:
		return func(string) (string, bool) { return readText(w.From[0]) }
	}
	return unknownText
}
