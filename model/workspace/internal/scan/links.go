package scan

import (
	"path/filepath"
	"slices"
	"strings"

	"parley/model/disk"
)

// Link is a link to a folder that is read as part of the workspace.
type Link struct {
	Name   string
	Target disk.Dir
}

// followLinks walks the linked folders that lie inside the project, and names the
// other ones. A link to what is read under another name needs neither.
func (w *walker) followLinks(project func() string) {
	links := w.links
	slices.Sort(links)
	for _, name := range links {
		target, isFolder := w.target(name)
		if !isFolder || w.covers(target) {
			continue
		}
		if why := w.whyNotFollowed(target, project()); why != "" {
			w.Unfollowed[name] = "a link to a folder " + why + ", so it is not read"
			continue
		}
		w.Links = append(w.Links, Link{name, disk.Dir(target)})
		w.links = nil
		w.enter(name)
		for _, inner := range w.links {
			if _, isFolder := w.target(inner); isFolder {
				w.Unfollowed[inner] = "a link inside a linked folder, so it is not read"
			}
		}
	}
}

func (w *walker) target(link string) (abs string, isFolder bool) {
	abs, err := filepath.EvalSymlinks(w.dir.Abs(link))
	return abs, err == nil && disk.Dir(abs).Stat(".").Mode.IsDir()
}

// covers reports whether a folder has been walked already, or is ignored.
func (w *walker) covers(folder string) bool {
	if name, inside := Within(string(w.dir), folder); inside && (slices.Contains(w.Folders, name) || w.ignored(name)) {
		return true
	}
	return slices.ContainsFunc(w.Links, func(link Link) bool {
		_, inside := Within(string(link.Target), folder)
		return inside
	})
}

func (w *walker) whyNotFollowed(folder, project string) string {
	name, inside := Within(project, folder)
	holds := func(other disk.Dir) bool {
		_, found := Within(folder, string(other))
		return found
	}
	switch {
	case !inside:
		return "outside the project"
	case slices.ContainsFunc(strings.Split(name, "/"), NeverEntered):
		return "that belongs to a tool"
	case holds(w.dir) || slices.ContainsFunc(w.Links, func(link Link) bool { return holds(link.Target) }):
		return "above one that is read"
	}
	return ""
}

// Within names an absolute path from a folder, and reports whether it lies inside.
func Within(folder, abs string) (string, bool) {
	name, err := filepath.Rel(folder, abs)
	return filepath.ToSlash(name), err == nil && filepath.IsLocal(name)
}
