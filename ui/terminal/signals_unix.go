//go:build unix

package terminal

import (
	"os"
	"os/signal"
	"syscall"
)

var watched = []os.Signal{os.Interrupt, syscall.SIGTSTP}

// Run stops the whole job, as ctrl+z does, so that a wrapping script stops too.
func (Suspension) Run() error {
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, syscall.SIGCONT)
	defer signal.Stop(continued)
	if err := syscall.Kill(0, syscall.SIGSTOP); err != nil {
		return err
	}
	<-continued
	return nil
}

func stopSelf() {
	_ = syscall.Kill(os.Getpid(), syscall.SIGSTOP) // A process may always signal itself.
}
