package watch

import "golang.org/x/sys/unix"

var remoteKinds = map[uint32]string{
	unix.NFS_SUPER_MAGIC: "NFS", unix.SMB_SUPER_MAGIC: "SMB", unix.SMB2_SUPER_MAGIC: "SMB",
	unix.CIFS_SUPER_MAGIC: "SMB", unix.V9FS_MAGIC: "9P", unix.FUSE_SUPER_MAGIC: "FUSE",
	unix.CEPH_SUPER_MAGIC: "Ceph", 0x786f4256: "vboxsf",
}

func remoteKind(folder string) string {
	var mount unix.Statfs_t
	if unix.Statfs(folder, &mount) != nil {
		return ""
	}
	return remoteKinds[uint32(mount.Type)]
}
