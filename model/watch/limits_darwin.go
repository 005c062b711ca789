package watch

import "golang.org/x/sys/unix"

func remoteKind(folder string) string {
	var mount unix.Statfs_t
	if unix.Statfs(folder, &mount) != nil || mount.Flags&unix.MNT_LOCAL != 0 {
		return ""
	}
	return unix.ByteSliceToString(mount.Fstypename[:])
}
