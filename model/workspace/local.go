package workspace

import (
	"errors"
	"path"

	"parley/model/disk"
)

const (
	// localFolder stands in for the state directory where a sandbox makes that read-only.
	localFolder = "local"
	maxLocal    = 16 << 20
)

// localDirs are where this machine's agents leave word for the other processes.
func (s *site) localDirs() []disk.Dir {
	return []disk.Dir{s.backup.Dir, disk.Dir(s.dir.Abs(s.store.Base + "/" + localFolder))}
}

// writeLocal writes a file in the first of the local folders that takes it, and returns that folder.
func (s *site) writeLocal(name string, data []byte) (disk.Dir, error) {
	if s.opts.ReadOnly {
		return "", ErrReadOnly
	}
	state, inStore := s.localDirs()[0], s.localDirs()[1]
	err := disk.WriteFile(state.Abs(name), data, 0o700)
	if err == nil || !s.store.Exists() {
		return state, err
	}
	// Written from the workspace, so that no link in .parley/ leads the file elsewhere.
	folder := s.store.Base + "/" + localFolder
	return inStore, errors.Join(
		s.dir.MakeFolder(path.Dir(folder+"/"+name), 0o755),
		s.dir.Replace(folder+"/.gitignore", []byte("*\n"), disk.Lazy),
		s.dir.Replace(folder+"/"+name, data, disk.Lazy),
	)
}

// WriteLocal keeps a small file about this machine's agents. It is never committed,
// and losing it only repeats a message.
func (w *Workspace) WriteLocal(name string, data []byte) error {
	_, err := w.site.writeLocal(name, data)
	return err
}

// ReadLocal returns what WriteLocal last wrote under a name, or nil.
func (w *Workspace) ReadLocal(name string) []byte {
	dirs := w.site.localDirs()
	dir := dirs[0]
	if dirs[1].Stat(name).Exists() && dirs[1].Stat(name).ModTime().After(dir.Stat(name).ModTime()) {
		dir = dirs[1]
	}
	data, _ := dir.Read(name, maxLocal)
	return data
}
