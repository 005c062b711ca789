package cmdenv

import (
	"os"

	"golang.org/x/sys/windows"
	"golang.org/x/term"
)

// controls reports whether the file is the console, of which a process has one.
func controls(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

func discardTyped(in *os.File) {
	// If this fails the question is still asked, and still needs its answer.
	_ = windows.FlushConsoleInputBuffer(windows.Handle(in.Fd()))
}
