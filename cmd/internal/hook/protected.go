package hook

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"parley/cmd/internal/agent"
	"parley/cmd/internal/realpath"
	"parley/cmd/internal/shell"
	"parley/model/workspace"
)

const (
	store         = ".parley"
	signoffSuffix = ".signoff.md"
)

// Why each kind of file is out of an agent's reach, and what to do instead.
const (
	whyStore = "is Parley's record, which only Parley writes. " +
		"Use `parley status` to see where things stand, and `parley wait` for a decision."
	whySignoff = "is Parley's report of the person's decisions; writing it decides nothing. " +
		"Read it, and use `parley wait` for the next one."
	whySettings = "holds the hook's own settings, which are the person's to change. " +
		"Tell them if something is wrong there."
	whyPersonal = "belongs to the person's own installation of Parley. Leave it alone."
)

// guard is a file or folder that no agent may change.
type guard struct{ path, why string }

// checkProtected refuses a change to what the person's control rests on. Names
// are compared without case, as some file systems do.
func (p *policy) checkProtected(t target, removes bool) error {
	for _, path := range []string{filepath.Clean(t.path), t.real} {
		if why := protectedName(strings.ToLower(filepath.ToSlash(path))); why != "" {
			return refuse("%s %s", p.name(t), why)
		}
	}
	file := strings.ToLower(t.real)
	for _, g := range p.guards() {
		guarded := strings.ToLower(g.path)
		if realpath.Within(guarded, file) {
			return refuse("%s %s", p.name(t), g.why)
		}
		if removes && realpath.Within(file, guarded) && realpath.Exists(g.path) {
			return refuse("this would also remove %s. That %s", p.name(target{real: g.path}), g.why)
		}
	}
	return nil
}

// protectedName knows the files that are protected wherever they are.
func protectedName(path string) string {
	switch {
	case strings.Contains(path+"/", "/"+store+"/"):
		return whyStore
	case strings.HasSuffix(path, signoffSuffix):
		return whySignoff
	case slices.ContainsFunc(settings(), func(name string) bool { return strings.HasSuffix(path, "/"+name) }):
		return whySettings
	}
	return ""
}

func settings() []string {
	names := []string{".git/hooks/pre-commit", ".git/config"}
	for _, program := range agent.Programs() {
		names = append(names, program.Settings()...)
	}
	return names
}

// findGuards lists the protected files, by name and where their links lead.
func (p *policy) findGuards() []guard {
	var guards []guard
	add := func(why string, paths ...string) {
		for _, path := range paths {
			if rest, ok := strings.CutPrefix(path, "~/"); ok {
				home, _ := os.UserHomeDir()
				path = filepath.Join(home, rest)
			}
			if path != "" {
				path = shell.Join(p.home, path)
				guards = append(guards, guard{filepath.Clean(path), why}, guard{realpath.Resolve(path), why})
			}
		}
	}
	add(whyStore, filepath.Join(p.root, store))
	add(whySettings, settings()...)
	config, state, cache := workspace.UserDirs()
	add(whyPersonal, config, state, cache, p.env.Signers)
	// A workspace that does not open blocks edits anyway, and must not block the shell.
	if ws, err := p.open(); err == nil {
		add(whyPersonal, ws.User().Signers, ws.User().SigningKey)
	}
	if p.project() != p.home {
		for _, name := range settings() {
			add(whySettings, filepath.Join(p.project(), name))
		}
	}
	return guards
}

// isScratch reports whether a file is the agent's own: a temporary file, or a
// plan or note in its home folder. A path that leads there out of the project,
// or into another checkout, is not.
func (p *policy) isScratch(t target) bool {
	for _, dir := range []string{p.home, p.root, p.project()} {
		if realpath.Within(dir, t.real) || strings.HasPrefix(t.path, dir+string(filepath.Separator)) {
			return false
		}
	}
	scratch := []string{os.TempDir(), "/tmp"}
	if home, err := os.UserHomeDir(); err == nil {
		scratch = append(scratch, filepath.Join(home, p.call.program.Home))
	}
	for _, top := range scratch {
		if top = realpath.Resolve(top); realpath.Within(top, t.real) {
			return !inRepository(top, t.real)
		}
	}
	return false
}

func inRepository(top, path string) bool {
	for dir := filepath.Dir(path); len(dir) > len(top); dir = filepath.Dir(dir) {
		if realpath.Exists(filepath.Join(dir, ".git")) {
			return true
		}
	}
	return false
}
