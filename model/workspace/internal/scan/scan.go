// Package scan lists the files of a workspace that could be part of a
// contract. It opens no file, follows no link out of the project and writes nothing.
package scan

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"parley/model/disk"
)

// MaxFiles is how many such files a workspace may have.
const MaxFiles = 100_000

const (
	pastLimit   = "past the limit on a workspace's files"
	limitAdvice = "open a smaller folder, or add to ignore in the config"
)

// Tree is what one walk found. Paths are relative, with forward slashes.
type Tree struct {
	// Files are named by path. They may be links or pipes; the stamp says.
	Files []disk.Entry
	// Folders are those that were entered, "." among them.
	Folders []string
	// Refused gives the reason for each folder that could not be listed in full.
	Refused map[string]string
	// Truncated is set when the limit on files ended the walk.
	Truncated bool
	// Nested are the workspaces below this one, which are left to themselves.
	Nested []string
	// Links are the linked folders that were entered. Unfollowed says why each other one was not.
	Links      []Link
	Unfollowed map[string]string
	// Memory is for the next walk. Learned counts the folders in it that this one had to list.
	Memory  Memory
	Learned int
}

// WhyMissed says what kept the walk from a file that it did not list, or "" if the file is gone.
func (t *Tree) WhyMissed(dir disk.Dir, name string) string {
	for folder := path.Dir(name); folder != path.Dir(folder); folder = path.Dir(folder) {
		if why, refused := t.Refused[folder]; refused {
			return why
		}
	}
	if t.Truncated && dir.Stat(name).Exists() {
		return pastLimit + "; " + limitAdvice
	}
	return ""
}

// Walk lists the workspace a level at a time, so that past the limit it is the
// deepest files that are left out. Ignored picks out files and folders to skip.
// Project gives the folder that links may not leave. With nil for known, nothing is remembered.
func Walk(dir disk.Dir, limit int, ignored func(path string) bool, project func() string, known Memory) Tree {
	w := newWalker(dir, limit, Wanted, ignored)
	w.known = known
	w.Memory = make(Memory, len(known))
	w.enter(".")
	w.followLinks(project)
	return w.Tree
}

// Nested returns the workspaces below a folder. It stamps no file.
func Nested(dir disk.Dir) []string {
	none := func(string) bool { return false }
	w := newWalker(dir, MaxFiles, none, none)
	w.enter(".")
	return w.Nested
}

// walker is a walk under way.
type walker struct {
	Tree
	dir             disk.Dir
	limit           int
	wanted, ignored func(string) bool
	known           Memory
	// links are those that may lead to a folder.
	links []string
}

func newWalker(dir disk.Dir, limit int, wanted, ignored func(string) bool) *walker {
	tree := Tree{Refused: map[string]string{}, Unfollowed: map[string]string{}}
	return &walker{Tree: tree, dir: dir, limit: limit, wanted: wanted, ignored: ignored}
}

// enter lists a folder and all below it, up to the limit.
func (w *walker) enter(top string) {
	for level := []string{top}; len(level) > 0; {
		listings, started := make([]listing, len(level)), time.Now()
		disk.InParallel(len(level), func(i int) { listings[i] = w.recall(level[i]) })
		level = nil
		for _, l := range listings {
			if !w.add(l, w.limit) {
				return
			}
			w.remember(l, started)
			level = append(level, l.folders...)
			w.links = append(w.links, l.links...)
		}
		slices.Sort(level)
	}
}

type listing struct {
	path            string
	stamp           disk.Stamp
	files           []disk.Entry
	folders, links  []string
	foreign, nested bool
	err             error
}

func (t *Tree) add(l listing, limit int) (more bool) {
	if l.nested {
		t.Nested = append(t.Nested, l.path)
	}
	if l.foreign || errors.Is(l.err, fs.ErrNotExist) {
		return true
	}
	if l.err != nil {
		t.Refused[l.path] = "the folder cannot be listed: " + disk.Cause(l.err)
		return true
	}
	t.Folders = append(t.Folders, l.path)
	if room := limit - len(t.Files); len(l.files) > room {
		slices.SortFunc(l.files, func(a, b disk.Entry) int { return strings.Compare(a.Name, b.Name) })
		t.Files = append(t.Files, l.files[:room]...)
		t.Refused[l.files[room].Name] = pastLimit + ": this one and all after it are not read; " + limitAdvice
		t.Truncated = true
		return false
	}
	t.Files = append(t.Files, l.files...)
	return true
}

func (w *walker) list(folder string) listing {
	entries, err := w.dir.List(folder, w.wanted)
	l := listing{path: folder, err: err}
	prefix := ""
	if folder != "." {
		prefix = folder + "/"
		l.foreign = foreign(entries)
		if l.foreign {
			l.nested = slices.ContainsFunc(entries, func(e disk.Entry) bool { return e.Name == Marker })
			return l
		}
	}
	l.files = make([]disk.Entry, 0, len(entries))
	skipsFolder := func(name string) bool {
		output := outputName(name) && slices.ContainsFunc(entries, manifest)
		return output || NeverEntered(name) || w.ignored(prefix+name)
	}
	for _, e := range entries {
		switch {
		case e.Stamp.Mode.IsDir():
			if !skipsFolder(e.Name) {
				l.folders = append(l.folders, prefix+e.Name)
			}
		case w.wanted(e.Name):
			e.Name = prefix + e.Name
			if e.Stamp.Exists() && !w.ignored(e.Name) {
				l.files = append(l.files, e)
			}
		case e.Stamp.Mode&fs.ModeSymlink != 0 && !skipsFolder(e.Name):
			l.links = append(l.links, prefix+e.Name)
		}
	}
	return l
}
