package disk

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
)

// Durability says whether a write must outlast a power cut before it returns.
type Durability bool

// A lazy write outlasts the process; a synced one, the machine.
const (
	Lazy   Durability = false
	Synced Durability = true
)

// TempSuffix ends the name of a file that is still being written.
const TempSuffix = ".parley-tmp"

// MakeFolder makes a folder and those above it, the Dir included.
func (d Dir) MakeFolder(name string, perm fs.FileMode) error {
	if err := os.MkdirAll(string(d), perm); err != nil {
		return err
	}
	return d.in(func(root *os.Root) error { return root.MkdirAll(name, perm) })
}

// Replace puts data at name in one step, keeping the mode of what was there.
// Synced writes to one folder must not overlap: they share a temporary name, so
// that each clears away what a crash left of the last.
func (d Dir) Replace(name string, data []byte, how Durability) error {
	return d.in(func(root *os.Root) error {
		temp, err := stage(root, name, data, how)
		if err != nil {
			return err
		}
		if err := root.Rename(temp, name); err != nil {
			_ = root.Remove(temp)
			return err
		}
		return syncFolder(root, path.Dir(name), how)
	})
}

// WriteFile is Replace for an absolute path, whose folders it makes with this mode.
func WriteFile(abs string, data []byte, folderMode fs.FileMode) error {
	dir := Dir(filepath.Dir(abs))
	if err := dir.MakeFolder(".", folderMode); err != nil {
		return err
	}
	return dir.Replace(filepath.Base(abs), data, Lazy)
}

// stage writes data to a temporary file beside name.
func stage(root *os.Root, name string, data []byte, how Durability) (string, error) {
	old, err := root.Lstat(name)
	if err == nil && !old.Mode().IsRegular() {
		return "", ErrNotRegular
	}
	temp := path.Join(path.Dir(name), "."+rand.Text()[:12]+TempSuffix)
	if how == Synced {
		temp = path.Join(path.Dir(name), TempSuffix)
		_ = root.Remove(temp)
	}
	file, err := root.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return "", err
	}
	if old != nil {
		inherit(file, old)
	}
	if err := finish(file, data, how); err != nil {
		_ = root.Remove(temp)
		return "", err
	}
	return temp, nil
}

func finish(file *os.File, data []byte, how Durability) error {
	_, err := file.Write(data)
	if err == nil && how == Synced {
		err = file.Sync()
	}
	if closing := file.Close(); err == nil {
		err = closing
	}
	return err
}

// Create writes a new file, lazily and in place.
func (d Dir) Create(name string, data []byte) error {
	return d.in(func(root *os.Root) error {
		file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL|nonBlocking, 0o666)
		if err != nil {
			return err
		}
		if err = finish(file, data, Lazy); err != nil {
			_ = root.Remove(name)
		}
		return err
	})
}

// Append adds data to a file, which it makes if need be. If that fails, as on
// a full disk, it takes back the part that was written.
func (d Dir) Append(name string, data []byte, how Durability) error {
	before := d.Stat(name)
	if before.Exists() && !before.Mode.IsRegular() {
		return ErrNotRegular
	}
	return d.in(func(root *os.Root) error {
		file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_APPEND|nonBlocking, 0o666)
		if err != nil {
			return err
		}
		if err := finish(file, data, how); err != nil {
			if before.Exists() {
				_ = os.Truncate(d.Abs(name), before.Size)
			} else {
				_ = root.Remove(name)
			}
			return err
		}
		return syncFolder(root, path.Dir(name), how)
	})
}

// Sync makes earlier lazy writes to these files or folders durable.
func (d Dir) Sync(names ...string) error {
	return d.in(func(root *os.Root) error {
		for _, name := range names {
			if err := syncName(root, name); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
		return nil
	})
}

func syncFolder(root *os.Root, folder string, how Durability) error {
	if how == Lazy {
		return nil
	}
	return syncName(root, folder)
}

// Move renames a file, making its folder, and never replaces another.
func (d Dir) Move(from, to string) error {
	return d.in(func(root *os.Root) error {
		if err := root.MkdirAll(path.Dir(to), 0o777); err != nil {
			return err
		}
		// A link fails if the name is taken, where a rename would overwrite.
		if root.Link(from, to) == nil {
			return root.Remove(from)
		}
		if d.Stat(to).Exists() {
			return fs.ErrExist
		}
		return root.Rename(from, to)
	})
}

// Remove deletes a file or an empty folder.
func (d Dir) Remove(name string) error {
	return d.in(func(root *os.Root) error { return root.Remove(name) })
}
