//go:build unix

package cmdenv

import (
	"os"

	"golang.org/x/sys/unix"
)

// controls reports whether the file is this process's controlling terminal.
// Only that terminal tells a process its foreground group.
func controls(file *os.File) bool {
	_, err := unix.IoctlGetInt(int(file.Fd()), unix.TIOCGPGRP)
	return err == nil
}

func discardTyped(in *os.File) {
	fd := int(in.Fd())
	for buf := make([]byte, 4096); ; {
		var ready unix.FdSet
		ready.Set(fd)
		if n, err := unix.Select(fd+1, &ready, nil, nil, &unix.Timeval{}); err != nil || n == 0 {
			return
		}
		if n, err := unix.Read(fd, buf); err != nil || n == 0 {
			return
		}
	}
}
