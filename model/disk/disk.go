// Package disk reads and writes files inside one folder: never through a link
// that leaves it, never blocking on a pipe, never leaving half a file. It knows
// nothing of contracts.
package disk

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Dir is a folder's absolute path. Names inside it have forward slashes. It
// holds nothing open, so the folder may be removed and made again.
type Dir string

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
