package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"parley/cmd/internal/agent"
	"parley/cmd/internal/cli"
	"parley/cmd/internal/cmdenv"
)

var update = flag.Bool("update", false, "rewrite docs/commands.md")

const (
	page = "../../../docs/commands.md"
	// The page is written by hand above this line, and generated below it.
	marker = "<!-- Generated from here on: go test ./cmd/tools/manual -update -->\n"
)

func TestReferenceIsCurrent(t *testing.T) {
	data, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	head, _, _ := strings.Cut(string(data), marker)
	want := head + marker + reference(cli.Root(&cmdenv.Env{}))
	if *update {
		if err := os.WriteFile(page, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if string(data) != want {
		t.Error("docs/commands.md has drifted; run go test ./cmd/tools/manual -update")
	}
}

func reference(root *cobra.Command) string {
	var b strings.Builder
	b.WriteString("\n## parley\n")
	describe(&b, root)
	for _, group := range root.Groups() {
		fmt.Fprintf(&b, "\n## %s\n", strings.TrimSuffix(group.Title, ":"))
		for _, cmd := range root.Commands() {
			if cmd.GroupID == group.ID && !cmd.Hidden {
				fmt.Fprintf(&b, "\n### %s\n", cmd.Name())
				describe(&b, cmd)
			}
		}
	}
	return b.String()
}

func describe(b *strings.Builder, cmd *cobra.Command) {
	about := cmd.Long
	if about == "" {
		about = cmd.Short + "."
	}
	use := strings.TrimSuffix(cmd.UseLine(), " [flags]")
	fmt.Fprintf(b, "\n`%s`\n\n%s\n", use, strings.ReplaceAll(about, "<", `\<`))
	header := "\n| flag | meaning |\n|---|---|\n"
	cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
		value, usage := pflag.UnquoteUsage(f)
		name := strings.TrimSpace("--" + f.Name + " " + strings.ToUpper(value))
		if f.Shorthand != "" {
			name = "-" + f.Shorthand + ", " + name
		}
		if value != "" && !slices.Contains([]string{"", "0", "0s", "[]"}, f.DefValue) {
			usage += " (default `" + f.DefValue + "`)"
		}
		if !f.Hidden {
			fmt.Fprintf(b, "%s| `%s` | %s |\n", header, name, strings.ReplaceAll(usage, "|", `\|`))
			header = ""
		}
	})
	if cmd.Example != "" {
		fmt.Fprintf(b, "\n```sh%s\n```\n", strings.ReplaceAll("\n"+cmd.Example, "\n  ", "\n"))
	}
}

func TestHelpFitsEightyColumns(t *testing.T) {
	root := cli.Root(&cmdenv.Env{})
	for _, cmd := range append(root.Commands(), root) {
		for line := range strings.SplitSeq(cmd.Long+"\n"+cmd.UsageString(), "\n") {
			if n := len([]rune(line)); n > 80 {
				t.Errorf("%s: %d columns: %s", cmd.CommandPath(), n, line)
			}
		}
	}
}

// The hook denies agents the commands on that list, so none may be missing from it.
func TestThePersonsCommandsAreListed(t *testing.T) {
	var names []string
	for _, cmd := range cli.Root(&cmdenv.Env{}).Commands() {
		if cmd.GroupID == "person" {
			names = append(append(names, cmd.Name()), cmd.Aliases...)
		}
	}
	got := slices.Sorted(slices.Values(agent.PersonCommands()))
	if want := slices.Sorted(slices.Values(names)); !slices.Equal(got, want) {
		t.Errorf("agent.PersonCommands() = %v, but the tree has %v", got, want)
	}
}

func TestReleaseFiles(t *testing.T) {
	dir := t.TempDir()
	if err := writeAll(dir); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"man/parley.1": "parley-gate(1)", "man/parley-wait.1": "--until", "man/parley-new.1": "angle brackets",
		"completions/parley.bash": "__complete", "completions/_parley": "#compdef parley",
		"completions/parley.fish": "__complete", "completions/parley.ps1": "__complete",
	} {
		if data, err := os.ReadFile(filepath.Join(dir, name)); err != nil || !strings.Contains(string(data), want) {
			t.Errorf("%s lacks %q (%v)", name, want, err)
		}
	}
}
