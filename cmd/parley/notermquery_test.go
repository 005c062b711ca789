package main

import (
	"strings"
	"testing"

	"parley/cmd/tools/ptytest"
	"parley/cmd/tools/terminal"
)

// The fix rests on Go's order of initialisation, which a new import can change.
func TestNoCommandQueriesASilentTerminal(t *testing.T) {
	desk := ptytest.NewDesk(t)
	for args, want := range map[string]string{
		"--version":                         "parley ",
		"--help":                            "For agents:",
		"status":                            "No contracts",
		"gate":                              "gate closed",
		"wait --as evaluator --timeout 1ms": "Pending",
	} {
		pane := desk.OpenOn(terminal.Options{Width: 80, Height: 100, Silent: true},
			desk.Command(strings.Fields(args)...))
		pane.Exit()
		if output := pane.Output(); strings.Contains(output, "\x1b") || !strings.Contains(output, want) {
			t.Errorf("parley %s wrote %q; want %q and no escape sequence", args, output, want)
		}
	}
}
