//go:build unix

package watch

import "golang.org/x/sys/unix"

func openFileLimit() int {
	var limit unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_NOFILE, &limit) != nil {
		return 256 // This is what macOS starts with.
	}
	return int(min(limit.Cur, 1<<20))
}
