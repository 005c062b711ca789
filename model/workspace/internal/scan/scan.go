// Package scan lists the files of a workspace that could be part of a
// contract. It opens no file, follows no link and writes nothing.
package scan

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"parley/model/workspace/internal/disk"
)

// MaxFiles is how many such files a workspace may have.
const MaxFiles = 100_000

// Tree is what one walk found. Paths are relative, with forward slashes.
type Tree struct {
	// Files are named by path. They may be links or pipes; the stamp says.
	Files []disk.Entry
	// Folders are those that were entered, "." among them.
	Folders []string
	// Refused gives the reason for each folder that could not be listed in full.
	Refused map[string]string
	// Nested are the workspaces below this one, which are left to themselves.
	Nested []string
}

// Walk lists the workspace a level at a time, so that past the limit it is the
// deepest files that are left out. Ignored picks out files and folders to skip.
func Walk(dir disk.Dir, limit int, ignored func(path string) bool) Tree {
	return walk(dir, limit, Wanted, ignored)
}

// Nested returns the workspaces below a folder. It stamps no file.
func Nested(dir disk.Dir) []string {
	none := func(string) bool { return false }
	return walk(dir, MaxFiles, none, none).Nested
}

func walk(dir disk.Dir, limit int, wanted, ignored func(string) bool) Tree {
	tree := Tree{Refused: map[string]string{}}
	for level := []string{"."}; len(level) > 0; {
		listings := make([]listing, len(level))
		disk.InParallel(len(level), func(i int) { listings[i] = list(dir, level[i], wanted, ignored) })
		level = nil
		for _, l := range listings {
			if !tree.add(l, limit) {
				return tree
			}
			level = append(level, l.folders...)
		}
		slices.Sort(level)
	}
	return tree
}

type listing struct {
	path            string
	files           []disk.Entry
	folders         []string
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
		t.Refused[l.files[room].Name] = "past the limit on a workspace's files: this one and all after it " +
			"are not read; open a smaller folder, or add to ignore in the config"
		return false
	}
	t.Files = append(t.Files, l.files...)
	return true
}

func list(dir disk.Dir, folder string, wanted, ignored func(string) bool) listing {
	entries, err := dir.List(folder, wanted)
	l := listing{path: folder, err: err}
	prefix := ""
	if folder != "." {
		prefix = folder + "/"
		if l.foreign = foreign(entries); l.foreign {
			l.nested = slices.ContainsFunc(entries, func(e disk.Entry) bool { return e.Name == Marker })
			return l
		}
	}
	l.files = make([]disk.Entry, 0, len(entries))
	for _, e := range entries {
		if e.Stamp.Mode.IsDir() {
			output := outputName(e.Name) && slices.ContainsFunc(entries, manifest)
			if !output && !NeverEntered(e.Name) && !ignored(prefix+e.Name) {
				l.folders = append(l.folders, prefix+e.Name)
			}
		} else if e.Stamp.Exists() && wanted(e.Name) {
			if e.Name = prefix + e.Name; !ignored(e.Name) {
				l.files = append(l.files, e)
			}
		}
	}
	return l
}
