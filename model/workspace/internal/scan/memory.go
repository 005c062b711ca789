package scan

import (
	"time"

	"parley/model/disk"
)

// Memory holds the names that a walk found in each folder. Most folders of a large project
// are code, and a later walk need not list one again while its stamp is the same.
type Memory map[string]Folder

// Folder is what matters in one folder. The paths are from the workspace.
type Folder struct {
	Stamp          disk.Stamp
	Files, Folders []string
}

// mostRemembered is the number of files above which listing is the quicker way to their stamps.
const mostRemembered = 64

// recall lists a folder from memory if it can. The files' own stamps are always taken afresh.
func (w *walker) recall(folder string) listing {
	if w.known == nil {
		return w.list(folder)
	}
	stamp := w.dir.Stat(folder)
	known, remembered := w.known[folder]
	l := listing{path: folder, folders: known.Folders}
	if !remembered || known.Stamp != stamp {
		l = w.list(folder)
	} else {
		for _, name := range known.Files {
			l.files = append(l.files, disk.Entry{Name: name, Stamp: w.dir.Stat(name)})
		}
	}
	l.stamp = stamp
	return l
}

// remember notes a listing, if it has a stamp that is sure to change when the folder's names do.
func (w *walker) remember(l listing, started time.Time) {
	plain := l.err == nil && !l.foreign && len(l.links) == 0
	reliable := l.stamp.Mode.IsDir() && l.stamp.Inode != 0 && !l.stamp.Racy(started)
	if !plain || !reliable || len(l.files) > mostRemembered {
		return
	}
	folder, known := w.known[l.path]
	if !known || folder.Stamp != l.stamp {
		folder = Folder{Stamp: l.stamp, Folders: l.folders}
		for _, file := range l.files {
			folder.Files = append(folder.Files, file.Name)
		}
		w.Learned++
	}
	w.Memory[l.path] = folder
}
