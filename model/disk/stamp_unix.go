//go:build unix

package disk

import (
	"errors"
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

const nonBlocking = unix.O_NONBLOCK

func lstat(abs string) Stamp { return statAt(unix.AT_FDCWD, abs) }

// statIn is Stat for a name in an open folder, which spares the kernel the path.
func statIn(folder *os.File, name string) Stamp { return statAt(int(folder.Fd()), name) }

func statAt(folder int, name string) Stamp {
	var st unix.Stat_t
	for {
		err := unix.Fstatat(folder, name, &st, unix.AT_SYMLINK_NOFOLLOW)
		if err == nil {
			break
		}
		if !errors.Is(err, unix.EINTR) {
			return Stamp{}
		}
	}
	mode := fs.FileMode(st.Mode & 0o777)
	switch st.Mode & unix.S_IFMT {
	case unix.S_IFREG:
	case unix.S_IFDIR:
		mode |= fs.ModeDir
	case unix.S_IFLNK:
		mode |= fs.ModeSymlink
	default:
		mode |= fs.ModeIrregular
	}
	return Stamp{Size: st.Size, Modified: st.Mtim.Nano(), Changed: st.Ctim.Nano(), Inode: st.Ino, Mode: mode}
}

// inherit gives a new file the mode and, where we may, the owner of the old one.
func inherit(file *os.File, old fs.FileInfo) {
	if st, ok := old.Sys().(*syscall.Stat_t); ok {
		_ = file.Chown(int(st.Uid), int(st.Gid))
	}
	_ = file.Chmod(old.Mode().Perm())
}

func syncName(root *os.Root, name string) error {
	file, err := root.OpenFile(name, os.O_RDONLY|nonBlocking, 0)
	if err != nil {
		return err
	}
	defer Release(file)
	// Some network file systems cannot sync a folder.
	if err := file.Sync(); !errors.Is(err, unix.EINVAL) && !errors.Is(err, unix.ENOTSUP) {
		return err
	}
	return nil
}
