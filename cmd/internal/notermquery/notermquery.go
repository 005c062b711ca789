// Package notermquery keeps Bubble Tea from asking the terminal for its background
// colour while the program starts. Agents run commands on terminals that never
// answer, where the question would land in the output and cost five seconds.
//
// It may import nothing but os: Go then initialises it ahead of Bubble Tea.
package notermquery

import "os"

var term, hadTerm = os.LookupEnv("TERM")

func init() {
	// A dumb terminal is asked nothing. The name is valid, so this cannot fail.
	_ = os.Setenv("TERM", "dumb")
}

// Restore puts TERM back. It must be the first thing that main does.
func Restore() {
	if hadTerm {
		_ = os.Setenv("TERM", term)
	} else {
		_ = os.Unsetenv("TERM")
	}
}
