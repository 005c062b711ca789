package lint

import (
	"path"
	"slices"
	"strings"

	"parley/contract/internal/lazy"
)

// command is a shell command, cut roughly into steps, and step one program with its arguments.
type (
	command []step
	step    []string
)

var shellWord = lazy.Regexp(`(?s)&&|\|\||[|;\n()]|\$\(|(?:"(?:[^"\\]|\\.)*"|'[^']*'|[^\s|;&()"'])+`)

func parseCommand(text string) command {
	var steps command
	var current step
	for _, word := range append(shellWord().FindAllString(text[:min(len(text), maxSentence)], -1), ";") {
		switch {
		case oneOf(word, "&&", "||", "|", ";", "\n", "(", ")", "$("):
			if len(current) > 0 {
				steps = append(steps, current)
			}
			current = nil
		case len(current) == 0 && oneOf(word, "!", "if", "then", "do", "npx", "env", "sudo", "time"):
		default:
			current = append(current, strings.Trim(word, `"'`))
		}
	}
	return steps
}

func (s step) sameProgram(other step) bool { return s[0] == other[0] }

func (s step) searches() bool { return oneOf(s[0], "grep", "egrep", "rg") }

// onlyLooks reports whether the step reads files or text without running the work.
func (s step) onlyLooks() bool {
	checksSyntax := len(s) > 1 && oneOf(s[0]+" "+s[1], "bash -n", "sh -n", "node --check", "php -l", "ruby -c")
	return checksSyntax || oneOf(s[0], "grep", "rg", "test", "[", "[[", "ls", "cat",
		"echo", "true", "find", "wc", "head", "stat", "cd", "which")
}

func (c command) runsCode() bool {
	return slices.ContainsFunc(c, func(s step) bool { return !s.onlyLooks() })
}

func (c command) argumentsNotIn(other command) []string {
	others := slices.Concat(other...)
	return slices.DeleteFunc(slices.Concat(c...), func(word string) bool { return slices.Contains(others, word) })
}

var subcommand = lazy.Regexp(`^[a-z]+$`)

// swapsSubcommand reports whether a small edit made the command's one program do
// something else, as when "up" becomes "config".
func (c command) swapsSubcommand(removed, added []string) bool {
	if len(c) != 1 || len(added) != 1 || len(removed) > 2 {
		return false
	}
	isSubcommand := func(word string) bool { return subcommand().MatchString(word) && slices.Index(c[0], word) > 0 }
	swapped := slices.ContainsFunc(removed, isSubcommand) && subcommand().MatchString(added[0])
	return swapped && c.runsCode() && !namesTests().MatchString(added[0])
}

// isDemand reports whether a word of the command makes it stricter, as a step or
// a flag such as -race does. An escape, a filter or a path does not.
func (c command) isDemand(word string) bool {
	if oneOf(word, "true", "exit", "echo", "cd", "-v", "-q", "-s", "--verbose", "--quiet", "--silent", "--") {
		return false
	}
	if strings.HasPrefix(word, "-") {
		return !escape().MatchString(" "+word) && !isFilter(word)
	}
	// A word that names a step, like "lint" in "npm run lint", or one of several targets.
	return slices.ContainsFunc(c, func(s step) bool {
		switch {
		case !slices.Contains(s, word):
			return false
		case isPath(word):
			return len(s.paths()) > 1
		}
		return len(c) > 1 && !oneOf(s[0], "cd", "echo", "exit", "[")
	})
}

func isFilter(flag string) bool {
	flag, _, _ = strings.Cut(flag, "=")
	return oneOf(flag, "-k", "-m", "-t", "-run", "--grep", "--filter",
		"--testNamePattern", "--testPathPattern", "--tests",
		"--project", "--package", "--lib", "--test", "--shard", "--changed")
}

func isPath(word string) bool {
	return !strings.HasPrefix(word, "-") && strings.ContainsAny(word, "/*.") && !strings.ContainsAny(word, " >")
}

func (s step) paths() []string {
	return slices.DeleteFunc(slices.Clone(s[1:]), func(word string) bool { return !isPath(word) })
}

// runsSuite reports whether the step runs all tests or checks unless it is told which.
func (s step) runsSuite() bool {
	return slices.ContainsFunc(s[:min(len(s), 3)], func(word string) bool {
		return word == "test" && s[0] != "test" ||
			oneOf(path.Base(word), "pytest", "jest", "vitest", "mocha", "rspec", "phpunit", "eslint", "ruff", "mypy")
	})
}
