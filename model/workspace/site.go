package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"parley/model/config"
	"parley/model/disk"
	"parley/model/git"
	"parley/model/workspace/internal/scan"
	"parley/model/workspace/internal/store"
)

// site is a workspace's folders and settings. Every part shares it, and it needs no lock.
type site struct {
	dir  disk.Dir
	opts Options
	// store is .parley/; backup is its copy in the person's state directory.
	store, backup store.Store
	cache         disk.Dir
	settings      atomic.Pointer[settings]
	// links are the linked folders that the last walk entered.
	links atomic.Pointer[[]scan.Link]
}

func openSite(root string, opts Options) (*site, error) {
	abs, err := resolve(root)
	if err != nil {
		return nil, err
	}
	dir := disk.Dir(abs)
	if stamp := dir.Stat("."); stamp.Exists() && !stamp.Mode.IsDir() {
		return nil, fmt.Errorf("%s is not a folder", root)
	}
	if opts.From != "" {
		if opts.From, err = resolve(opts.From); err != nil {
			return nil, err
		}
	}
	_, _, cache := UserDirs()
	s := &site{dir: dir, opts: opts, store: storeOf(abs), backup: backupOf(abs), cache: personalDir(cache, abs)}
	s.links.Store(new([]scan.Link))
	return s, s.loadSettings()
}

func storeOf(root string) store.Store {
	return store.Store{Dir: disk.Dir(root), Base: scan.Marker, Perm: 0o777}
}

func backupOf(root string) store.Store {
	_, state, _ := UserDirs()
	return store.Store{Dir: personalDir(state, root), Base: "decisions", Perm: 0o700}
}

func (s *site) config() config.Config { return s.settings.Load().config }

// git finds the working tree anew each time, since one may be made or removed at any moment.
func (s *site) git() git.Layout { return git.Find(string(s.dir)) }

// project is the top level of the worktree that holds the workspace, else the workspace.
func (s *site) project() string { return cmp.Or(s.git().Top, string(s.dir)) }

// codeTop is project, or the linked worktree of it that a command runs in.
func (s *site) codeTop() string {
	own := s.project()
	if s.opts.From != "" {
		if there := git.Find(s.opts.From); there.Linked() && there.Main() == own {
			return there.Top
		}
	}
	return own
}

func (s *site) now() time.Time {
	if s.opts.Now != nil {
		return s.opts.Now().UTC()
	}
	return time.Now().UTC()
}

// relative names an absolute path as the workspace does, if it lies inside it or in a linked folder.
func (s *site) relative(abs string) (string, bool) {
	for _, link := range *s.links.Load() {
		if name, inside := scan.Within(string(link.Target), abs); inside {
			return path.Join(link.Name, name), true
		}
	}
	return scan.Within(string(s.dir), abs)
}

// locate returns the folder that holds a file of the workspace, and its name
// there. A disk.Dir follows no link that leaves it, so a linked folder is its own.
func (s *site) locate(name string) (disk.Dir, string) {
	for _, link := range *s.links.Load() {
		if rest, inside := strings.CutPrefix(name, link.Name+"/"); inside {
			return link.Target, rest
		}
	}
	return s.dir, name
}

func (s *site) read(name string, limit int64) ([]byte, error) {
	dir, name := s.locate(name)
	return dir.Read(name, limit)
}

// move renames a file within the folder that holds it.
func (s *site) move(from, to string) error {
	dir, from := s.locate(from)
	if other, to := s.locate(to); other == dir {
		return dir.Move(from, to)
	}
	return errors.New("it would leave its linked folder")
}

// nameOf is what a file is called in messages and to the reader.
func (s *site) nameOf(file string) string {
	folder, _ := resolve(filepath.Dir(file))
	if name, inside := s.relative(filepath.Join(folder, filepath.Base(file))); inside {
		return name
	}
	return filepath.ToSlash(file)
}

// write replaces a file of the workspace durably, making its folder if need be.
func (s *site) write(name string, data []byte) error {
	dir, there := s.locate(name)
	err := dir.MakeFolder(path.Dir(there), 0o777)
	if err == nil {
		err = dir.Replace(there, data, disk.Synced)
	}
	if err != nil {
		return &store.Error{Verb: "write", Path: name, Err: err}
	}
	return nil
}
