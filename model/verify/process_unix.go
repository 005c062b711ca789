//go:build !windows

package verify

import (
	"context"
	"os"
	"os/exec"
	"syscall"
)

func shell(ctx context.Context, command string) *exec.Cmd {
	// Agents write for bash, and its syntax must not fail a sound check.
	program := "bash"
	if _, err := exec.LookPath(program); err != nil {
		program = "/bin/sh"
	}
	cmd := exec.CommandContext(ctx, program, "-c", "--", command)
	// A session of its own also keeps the command from opening the terminal.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return cmd
}

func askToEnd(leader *os.Process) error { return syscall.Kill(-leader.Pid, syscall.SIGTERM) }

func endGroup(leader *os.Process) { _ = syscall.Kill(-leader.Pid, syscall.SIGKILL) }

func exitStatus(state *os.ProcessState) int {
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return 128 + int(status.Signal())
	}
	return state.ExitCode()
}
