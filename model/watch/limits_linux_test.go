package watch

import (
	"testing"

	"golang.org/x/sys/unix"
)

func TestAMountWithoutEventsIsNamed(t *testing.T) {
	dir := t.TempDir()
	var mount unix.Statfs_t
	if err := unix.Statfs(dir, &mount); err != nil {
		t.Fatal(err)
	}
	was := remoteKinds
	t.Cleanup(func() { remoteKinds = was })
	w := New(func(string) bool { return true })
	defer w.Close()

	remoteKinds = map[uint32]string{uint32(mount.Type): "NFS"}
	w.Follow([]string{dir})
	if err := w.Fault(); err == nil || err.Error() != dir+" is on a mount of type NFS" {
		t.Errorf("on a remote mount: %v", err)
	}
	remoteKinds = nil
	w.Follow([]string{dir})
	if err := w.Fault(); err != nil {
		t.Errorf("on a local one: %v", err)
	}
}
