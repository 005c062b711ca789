// Package disk reads and writes files inside one folder: never through a link
// that leaves it, never blocking on a pipe, never leaving half a file. It knows
// nothing of contracts.
package disk

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
)

// Dir is a folder's absolute path. Names inside it have forward slashes. It
// holds nothing open, so the folder may be removed and made again.
type Dir string

// Durability says whether a write must outlast a power cut before it returns.
type Durability bool

// A lazy write outlasts the process; a synced one, the machine.
const (
	Lazy   Durability = false
	Synced Durability = true
)

// TempSuffix ends the name of a file that is still being written.
const TempSuffix = ".parley-tmp"

// ErrNotRegular says that a name is a link, a folder, a pipe or a device.
var ErrNotRegular = errors.New("not a regular file")

// TooLargeError says that a file is past its limit.
type TooLargeError struct{ Limit int64 }

func (e *TooLargeError) Error() string { return fmt.Sprintf("larger than %d MiB", e.Limit>>20) }

// Abs is the absolute path of a name.
func (d Dir) Abs(name string) string { return filepath.Join(string(d), filepath.FromSlash(name)) }

// Stat returns a name's stamp without following a link, or the zero stamp.
func (d Dir) Stat(name string) Stamp { return lstat(d.Abs(name)) }

func (d Dir) in(do func(*os.Root) error) error {
	root, err := os.OpenRoot(string(d))
	if err != nil {
		return err
	}
	defer Release(root)
	return do(root)
}

// Release closes what was only read, where an error would tell nothing.
func Release(c io.Closer) { _ = c.Close() }

// Cause strips the operation and the path from an error of the system's.
func Cause(err error) string {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err.Error()
	}
	if e, ok := errors.AsType[*os.LinkError](err); ok {
		return e.Err.Error()
	}
	return err.Error()
}

// Read returns a regular file's bytes.
func (d Dir) Read(name string, limit int64) (data []byte, err error) {
	err = d.in(func(root *os.Root) error {
		file, err := root.OpenFile(name, os.O_RDONLY|nonBlocking, 0)
		if err != nil {
			return err
		}
		defer Release(file)
		data, err = readAll(file, limit)
		return err
	})
	return data, err
}

// ReadAnywhere is Read for a path that the person named, which may be a link.
func ReadAnywhere(abs string, limit int64) ([]byte, error) {
	file, err := os.OpenFile(abs, os.O_RDONLY|nonBlocking, 0)
	if err != nil {
		return nil, err
	}
	defer Release(file)
	return readAll(file, limit)
}

func readAll(file *os.File, limit int64) ([]byte, error) {
	info, err := file.Stat()
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, ErrNotRegular
	case info.Size() > limit:
		return nil, &TooLargeError{limit}
	}
	data := make([]byte, info.Size()+1)
	n, err := io.ReadFull(file, data)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return data[:n], nil
	}
	if err != nil {
		return nil, err
	}
	// It grew meanwhile.
	rest, err := io.ReadAll(io.LimitReader(file, limit))
	if data = append(data, rest...); int64(len(data)) > limit {
		return nil, &TooLargeError{limit}
	}
	return data, err
}

// Names lists a folder, in no order. One that cannot be read is empty.
func (d Dir) Names(folder string) []string {
	file, err := os.OpenFile(d.Abs(folder), os.O_RDONLY|nonBlocking, 0)
	if err != nil {
		return nil
	}
	defer Release(file)
	names, _ := file.Readdirnames(-1)
	return names
}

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
