package disk

import (
	"bytes"
	"errors"
	"os"
	"path"
)

// ErrChanged says that a file no longer holds what its rewriting started from.
var ErrChanged = errors.New("the file changed meanwhile")

// Rewrite replaces the bytes was with data, durably, in a file that others write
// without a lock. Intend runs once nothing is left to do but the replacing, and
// its error calls that off.
func (d Dir) Rewrite(name string, was, data []byte, intend func() error) error {
	return d.in(func(root *os.Root) error {
		temp, err := stage(root, name, data, Synced)
		if err != nil {
			return err
		}
		defer func() { _ = root.Remove(temp) }()
		if !d.holds(name, was) {
			return ErrChanged
		}
		if err := intend(); err != nil {
			return err
		}
		if !d.holds(name, was) {
			return ErrChanged
		}
		if err := d.swapIn(root, temp, name, was); err != nil {
			return err
		}
		return syncName(root, path.Dir(name))
	})
}

func (d Dir) holds(name string, want []byte) bool {
	data, err := d.Read(name, int64(len(want)))
	return err == nil && bytes.Equal(data, want)
}

// swapIn trades the two files where the system can, which lets it see what it
// displaced, and put that back if it was a write that slipped in after the check.
func (d Dir) swapIn(root *os.Root, temp, name string, was []byte) error {
	folder, err := root.Open(path.Dir(name))
	if err != nil {
		return err
	}
	defer Release(folder)
	swap := func() error { return exchange(folder, path.Base(temp), path.Base(name)) }
	placed := d.Stat(temp).Inode
	if swap() != nil {
		return root.Rename(temp, name)
	}
	if d.holds(temp, was) {
		return nil
	}
	// Each trade must give back what the last put there, or a newer write has come.
	for range 8 {
		next := d.Stat(temp).Inode
		if swap() != nil || d.Stat(temp).Inode == placed {
			break
		}
		placed = next
	}
	return ErrChanged
}
