// Manual writes the man pages and shell completions for a release:
//
//	go run ./cmd/tools/manual DIR
//
// Its test keeps docs/commands.md in step with the commands. It is a program of
// its own so that the page generators stay out of parley.
package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra/doc"

	"parley/cmd/internal/cli"
	"parley/cmd/internal/cmdenv"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: manual DIR")
		os.Exit(2)
	}
	if err := writeAll(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "manual:", err)
		os.Exit(1)
	}
}

// writeAll fills dir/man and dir/completions.
func writeAll(dir string) error {
	man, completions := filepath.Join(dir, "man"), filepath.Join(dir, "completions")
	if err := errors.Join(os.MkdirAll(man, 0o755), os.MkdirAll(completions, 0o755)); err != nil {
		return err
	}
	root := cli.Root(&cmdenv.Env{})
	root.DisableAutoGenTag = true
	return errors.Join(
		doc.GenManTree(root, &doc.GenManHeader{Section: "1", Source: "Parley", Manual: "Parley manual"}, man),
		root.GenBashCompletionFileV2(filepath.Join(completions, "parley.bash"), true),
		root.GenZshCompletionFile(filepath.Join(completions, "_parley")),
		root.GenFishCompletionFile(filepath.Join(completions, "parley.fish"), true),
		root.GenPowerShellCompletionFileWithDesc(filepath.Join(completions, "parley.ps1")),
	)
}
