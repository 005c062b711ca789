package workspace

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"parley/contract"
	"parley/model"
	"parley/model/disk"
	"parley/model/git"
	"parley/model/grouping"
	"parley/model/workspace/internal/scan"
)

// ErrBrokenRepo says that the project has a .git which git will not read.
var ErrBrokenRepo = errors.New("git cannot read this project's repository")

// keptCode is the folder, in the state directory, of the code that each attempt was judged on.
const keptCode = "objects"

// Repo opens the project's repository. The error wraps git.ErrNoGit or
// git.ErrNoRepo if there is none to open, and also ErrBrokenRepo if there should be.
func (w *Workspace) Repo(ctx context.Context) (*git.Repo, error) {
	repo, err := git.Open(ctx, w.Project())
	if err == nil && w.site.backup.Dir.Stat(keptCode).Exists() {
		repo = repo.Remembering(w.site.backup.Dir.Abs(keptCode))
	}
	if !errors.Is(err, git.ErrNoRepo) {
		return repo, err
	}
	project := disk.Dir(w.Project())
	dotGit := project.Stat(".git")
	if dotGit.Exists() && (!dotGit.Mode.IsDir() || len(project.Names(".git")) > 0) {
		return nil, fmt.Errorf("%w: %w", ErrBrokenRepo, err)
	}
	return nil, err
}

// Tree identifies the code on disk, the negotiation's own files aside. It is
// empty without git.
func (w *Workspace) Tree(ctx context.Context) (string, error) {
	repo, err := w.Repo(ctx)
	switch {
	case errors.Is(err, ErrBrokenRepo):
		return "", err
	case errors.Is(err, git.ErrNoGit), errors.Is(err, git.ErrNoRepo):
		return "", nil
	case err != nil:
		return "", err
	}
	return repo.Tree(ctx, w.Negotiation())
}

// Negotiation tells the negotiation's own files, as of the last scan, from the code.
func (w *Workspace) Negotiation() git.Aside {
	w.index.lock()
	defer w.index.unlock()
	return w.site.aside(w.index.negotiationFiles())
}

// aside sets aside Parley's own files and the given ones. A link to one of them is code.
func (s *site) aside(files map[string]bool) git.Aside {
	inside := ""
	if prefix, err := filepath.Rel(s.git().Top, string(s.dir)); err == nil && prefix != "." {
		inside = filepath.ToSlash(prefix) + "/"
	}
	return func(file string) bool {
		name, within := strings.CutPrefix(file, inside)
		if !within || !s.isParleysOwn(name) && !files[name] {
			return false
		}
		stamp := s.dir.Stat(name)
		return !stamp.Exists() || stamp.Mode.IsRegular()
	}
}

func (s *site) isParleysOwn(name string) bool {
	top, _, _ := strings.Cut(name, "/")
	return top == scan.Marker || scan.IsSignoff(name) || s.isOwnAttributes(name)
}

// TreeJudged returns the code that a handoff or grade speaks of, as in model.Seen.
// If the journal does not say, this call counts as the first sight of it.
func (w *Workspace) TreeJudged(ctx context.Context, key model.Key, reply *model.Reply) (string, error) {
	if reply.Tree != "" {
		return reply.Tree, nil
	}
	// With journals of format 1, a time and the tree were noted under the version's name.
	noted, _ := os.ReadFile(filepath.Join(w.StateDir(), "trees", filepath.Base(string(reply.Version))))
	if _, tree, _ := strings.Cut(string(noted), " "); tree != "" {
		return tree, nil
	}
	finder := newTreeFinder(ctx, w.site, w.Negotiation())
	return finder.judgedBy(key, arrival{
		fileVersion: fileVersion{Path: reply.Path, Version: reply.Version}, modified: reply.Time,
	})
}

// treeTimeout bounds how long a scan holds the store's lock for git.
const treeTimeout = 5 * time.Second

// addTrees ties each new handoff and grade to the code on disk. It runs git only
// when one is about to be journalled. If git fails, TreeJudged tries again later.
func (s *scanner) addTrees(ctx context.Context, changes map[model.Key]*change) {
	if len(changes) == 0 || !s.storeLock.held() || s.site.git().Top == "" {
		return
	}
	files := maps.Clone(s.negotiationFiles())
	for _, ch := range changes {
		for _, a := range ch.seen {
			files[a.Path] = true
		}
	}
	ctx, cancel := context.WithTimeout(ctx, treeTimeout)
	defer cancel()
	finder := newTreeFinder(ctx, s.site, s.site.aside(files))
	for key, ch := range changes {
		for i, a := range ch.seen {
			switch f := s.files.byPath[a.Path]; {
			case !f.has(a.Version):
				if a.describe(s.versions); a.isAboutWork() {
					ch.seen[i].tree = model.TreeUnknown // It came from git's history.
				}
			case f.isHandoffOrGrade():
				ch.seen[i].tree, _ = finder.judgedBy(key, a)
			}
		}
	}
}

func (f *file) isHandoffOrGrade() bool {
	return f.hasRole(contract.RoleGrade) || f.hasRole(contract.RoleHandoff)
}

func (f *file) hasRole(role contract.Role) bool {
	return slices.ContainsFunc(f.Heads, func(head grouping.Head) bool { return head.Role == role })
}

// treeFinder finds the code that replies speak of, asking git at most once.
type treeFinder struct {
	site *site
	code func() (codeOnDisk, error)
}

type codeOnDisk struct {
	tree     string
	modified time.Time
}

func newTreeFinder(ctx context.Context, s *site, aside git.Aside) treeFinder {
	return treeFinder{s, sync.OnceValues(func() (code codeOnDisk, err error) {
		repo, err := git.Open(ctx, s.codeTop())
		if err != nil {
			return code, err
		}
		if state := s.backup.Dir; !s.opts.ReadOnly && state.MakeFolder(keptCode, 0o700) == nil {
			code.tree, err = repo.Remembering(state.Abs(keptCode)).KeepTree(ctx, aside)
		}
		if err != nil || code.tree == "" {
			// Nothing was kept. A sandbox may make the state directory read-only.
			code.tree, err = repo.Tree(ctx, aside)
		}
		if err != nil {
			return code, err
		}
		code.modified, err = repo.LastModified(ctx, aside)
		return code, err
	})}
}

// How much later than a reply the code may be stamped and still belong with it:
// as its author wrote it, and when a checkout has written both again.
const (
	sameInstant  = time.Second
	longCheckout = time.Minute
)

// judgedBy returns the tree on disk, unless file times show that the code is
// newer than the reply. The answer is kept in the state directory too, since a
// stash or a reset can take the journal's line away and leave the reply.
func (t treeFinder) judgedBy(key model.Key, reply arrival) (string, error) {
	state := t.site.backup.Dir
	note := path.Join("trees", fingerprint(fmt.Sprint(key, "\n", reply.Path, "\n", reply.Version), 16))
	if noted, err := os.ReadFile(state.Abs(note)); err == nil && len(noted) > 0 {
		return string(noted), nil
	}
	code, err := t.code()
	if err != nil {
		return "", err
	}
	written, slack := reply.modified, sameInstant
	if stamp := t.site.dir.Stat(reply.Path); stamp.Exists() {
		written = stamp.ModTime()
	}
	if written.Sub(reply.modified) > sameInstant {
		slack = longCheckout
	}
	if code.modified.Sub(written) > slack {
		code.tree = model.TreeUnknown
	}
	if !t.site.opts.ReadOnly && state.MakeFolder("trees", 0o700) == nil {
		_ = state.Replace(note, []byte(code.tree), disk.Lazy) // Without it, file times serve again.
	}
	return code.tree, nil
}
