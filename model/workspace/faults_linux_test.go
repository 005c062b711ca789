package workspace_test

import (
	"context"
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"
)

func init() {
	children["no watches"] = func(root string) {
		// The limit belongs to this child's own user namespace.
		if os.WriteFile("/proc/sys/user/max_inotify_watches", []byte("0"), 0) != nil {
			return
		}
		for s := range openInChild(root).Watch(context.Background()) {
			fmt.Println(s.Contracts[0].State, s.Notices)
		}
	}
}

func TestExhaustedWatches(t *testing.T) {
	r := approvedRig(t)
	cmd := r.program("no watches")
	cmd.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
	}
	c, err := launch(cmd)
	if err != nil || !c.Scan() {
		t.Skip("needs a user namespace with limits of its own: ", err)
	}
	defer c.rest()
	defer func() { _ = c.Process.Kill() }()
	await := func(words string) {
		for !strings.Contains(c.Text(), words) {
			if !c.Scan() {
				t.Fatal("never saw ", words)
			}
		}
	}
	await("polling")
	r.write(review1, review("revise"))
	await("revising")
}
