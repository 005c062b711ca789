//go:build !unix

package disk

import (
	"io/fs"
	"os"
	"path/filepath"
)

const nonBlocking = 0

func lstat(abs string) Stamp {
	info, err := os.Lstat(abs)
	if err != nil {
		return Stamp{}
	}
	modified := info.ModTime().UnixNano()
	return Stamp{Size: info.Size(), Modified: modified, Changed: modified, Mode: info.Mode()}
}

// statIn is Stat for a name in an open folder.
func statIn(folder *os.File, name string) Stamp { return lstat(filepath.Join(folder.Name(), name)) }

func inherit(file *os.File, old fs.FileInfo) { _ = file.Chmod(old.Mode().Perm()) }

// syncName syncs a file. Windows has no way to sync a folder, and no need.
func syncName(root *os.Root, name string) error {
	if info, err := root.Lstat(name); err != nil || info.IsDir() {
		return err
	}
	file, err := root.OpenFile(name, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return finish(file, nil, Synced)
}
