package setup

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"parley/cmd/internal/realpath"
	"parley/contract"
	"parley/model/disk"
	"parley/model/git"
	"parley/model/sanitize"
	"parley/model/workspace"
)

// plan holds every edit in memory, so that one bad file stops them all.
type plan struct {
	project, root string
	// dir is the workspace as commands name it from the project's top, or ""
	// if they find it by themselves.
	dir    string
	remove bool
	files  []*file
	notes  []string
	// found holds what removal could not tell from Parley's own work: the files
	// and JSON values that were there, empty or equal to Parley's, before it.
	found map[string]string
}

// file is one file before and after. A nil text means that it does not exist.
type file struct {
	path          string
	before, after *string
	mode          fs.FileMode
}

func newPlan(ws *workspace.Workspace, remove bool) (*plan, error) {
	p := &plan{root: realpath.Resolve(ws.Root()), remove: remove, found: map[string]string{}}
	p.project = git.Find(p.root).Top
	if p.project == "" {
		// Without git the workspace is its own project, but agents start where init ran.
		p.project = p.root
		if cwd, err := os.Getwd(); err == nil && realpath.Within(realpath.Resolve(cwd), p.root) {
			p.project = realpath.Resolve(cwd)
		}
	}
	if p.root != p.project {
		dir, err := filepath.Rel(p.project, p.root)
		if err != nil {
			return nil, err
		}
		p.dir = filepath.ToSlash(dir)
	}
	data, err := os.ReadFile(p.foundPath())
	if err == nil {
		err = json.Unmarshal(data, &p.found)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: %w", p.label(p.foundPath()), err)
	}
	if p.found == nil {
		p.found = map[string]string{}
	}
	return p, nil
}

func (p *plan) foundPath() string { return filepath.Join(p.root, ".parley", "setup.json") }

// edit changes the text of a file of the project, if one is named. A missing file reads as
// empty, and one that removal leaves blank is deleted if init made it.
func (p *plan) edit(name string, change func(text string) (string, error)) error {
	if name == "" {
		return nil
	}
	path := realpath.Resolve(filepath.Join(p.project, name))
	if !realpath.Within(p.project, path) {
		if p.remove {
			return nil
		}
		return fmt.Errorf("%s leads out of the project, to %s", name, path)
	}
	return p.editPath(path, 0o644, change)
}

func (p *plan) editPath(path string, mode fs.FileMode, change func(text string) (string, error)) error {
	f, err := p.open(path, mode)
	if err != nil {
		return err
	}
	was := text(f.after)
	now, err := change(was)
	if err != nil || now == was {
		return err
	}
	key := p.label(path)
	original, wasBlank := p.found[key]
	switch {
	case !p.remove:
		if f.after != nil && blank(was) {
			p.found[key] = was
		}
		f.after = &now
	case !blank(now):
		f.after = &now
	case wasBlank:
		f.after = &original
		delete(p.found, key)
	default:
		f.after = nil
	}
	return nil
}

// blank reports whether a file holds no more than init would start one with.
func blank(text string) bool {
	return strings.Trim(text, "{} \t\r\n") == "" || text == shebang
}

func (p *plan) open(path string, mode fs.FileMode) (*file, error) {
	for _, f := range p.files {
		if f.path == path {
			return f, nil
		}
	}
	f := &file{path: path, mode: mode}
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular() || info.Size() > contract.MaxBytes:
		return nil, fmt.Errorf("%s is not a regular file of at most 8 MiB", p.label(path))
	default:
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		f.before = new(string(data))
		f.mode = info.Mode().Perm()
	}
	f.after = f.before
	p.files = append(p.files, f)
	return f, nil
}

func (p *plan) changes() []*file {
	var changed []*file
	for _, f := range p.files {
		if (f.before == nil) != (f.after == nil) || text(f.before) != text(f.after) {
			changed = append(changed, f)
		}
	}
	return changed
}

func (p *plan) apply(ws *workspace.Workspace) error {
	changes := p.changes()
	for _, f := range changes {
		if err := f.save(p.project); err != nil {
			return fmt.Errorf("writing %s: %w", p.label(f.path), err)
		}
		if name, inside := realpath.Below(p.project, f.path); inside && ws.Initialized() {
			if err := ws.LogSetup(name, []byte(text(f.before)), []byte(text(f.after))); err != nil {
				return err
			}
		}
	}
	if len(changes) == 0 {
		return nil
	}
	record := file{path: p.foundPath(), mode: 0o644}
	if len(p.found) > 0 {
		data, err := json.MarshalIndent(p.found, "", "  ")
		if err != nil {
			return err
		}
		record.after = new(string(data) + "\n")
	}
	return record.save(filepath.Dir(record.path))
}

// label names a path for the person: relative to the project, if it is in it.
func (p *plan) label(path string) string {
	if rel, ok := realpath.Below(p.project, path); ok {
		return sanitize.Line(rel)
	}
	return sanitize.Line(path)
}

func (f *file) verb() string {
	switch {
	case f.before == nil:
		return "create"
	case f.after == nil:
		return "delete"
	}
	return "update"
}

func (f *file) diff(name string) string {
	return udiff.Unified("a/"+name, "b/"+name, text(f.before), text(f.after))
}

// save replaces the file atomically, since a running agent may be reading it.
// Deleting it also deletes the folders below top that this leaves empty.
func (f *file) save(top string) error {
	dir := filepath.Dir(f.path)
	if f.after == nil {
		if err := os.Remove(f.path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		for dir != top && realpath.Within(top, dir) && os.Remove(dir) == nil {
			dir = filepath.Dir(dir)
		}
		return nil
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	if err := disk.Dir(dir).Replace(filepath.Base(f.path), []byte(*f.after), disk.Synced); err != nil {
		return err
	}
	return os.Chmod(f.path, f.mode)
}

func text(s *string) string {
	if s == nil {
		return ""
	}
	return *s
}
