package config

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"parley/contract"
)

// anyNumber is the wildcard that stands for a sprint's number. A star would also
// take "1-review", and so make sprint-*.md cover every file of the sprint.
const anyNumber = "{?,??,???}"

var digits = regexp.MustCompile(`\d+`)

// RuleFor returns the rule that gives one file a role and, unless id is empty, a contract.
func RuleFor(file string, role contract.Role, id string) Rule {
	return Rule{Match: Literal(file), Role: role, Contract: id}
}

// RuleForAlike is RuleFor for a file and its like in every other sprint: those
// whose paths differ only in their numbers, their contract's id or their folder.
// It returns the rule that covers the most of the files, and those files. It
// reports false if nothing in the path could vary, or could name the contract.
func RuleForAlike(file string, role contract.Role, id string, files []string) (Rule, []string, bool) {
	var best Rule
	var covered []string
	for _, glob := range globsAlike(file, id) {
		rule := Rule{Match: glob, Role: role, Contract: withReferences(id, wildcards(glob, file))}
		if given, matched := Match([]Rule{rule}, file); !matched || given.Contract != id {
			continue
		}
		if id != "" && rule.Contract == id {
			continue // It would put every sprint's file into this one.
		}
		alike := slices.DeleteFunc(slices.Clone(files), func(other string) bool { return !Matches(glob, other) })
		if best.Match == "" || len(alike) > len(covered) {
			best = rule
			covered = alike
		}
	}
	return best, covered, best.Match != ""
}

// globsAlike lists the ways to generalise a path, the narrowest first.
func globsAlike(file, id string) []string {
	literal := Literal(file)
	globs := []string{digits.ReplaceAllStringFunc(literal, func(number string) string {
		if len(number) > 3 {
			return number
		}
		return anyNumber
	})}
	if id != "" && !digits.MatchString(id) {
		globs = append(globs, strings.ReplaceAll(literal, escaper.Replace(id), "*"))
	}
	if folder := path.Dir(literal); folder != "/" {
		globs = append(globs, path.Join(path.Dir(folder), "*", path.Base(literal)))
	}
	return slices.DeleteFunc(globs, func(glob string) bool {
		// A bare star would cover a whole folder, whatever its files are.
		wholeFolder := strings.HasPrefix(path.Base(glob), "*.")
		return glob == literal || wholeFolder && path.Dir(glob) == "/"
	})
}

// withReferences writes an id in terms of the first wildcard that matched its end, as in sprint-$1.
func withReferences(id string, matched []string) string {
	for i, text := range matched[:min(len(matched), 9)] {
		start, found := strings.CutSuffix(id, withoutLeadingZeros(text))
		if found && !digits.MatchString(start[max(len(start)-1, 0):]) {
			return fmt.Sprintf("%s$%d", start, i+1)
		}
	}
	return id
}

// withoutLeadingZeros spells what a wildcard matched as an id does.
func withoutLeadingZeros(text string) string {
	if trimmed := strings.TrimLeft(text, "0"); trimmed != "" && trimmed[0] >= '1' && trimmed[0] <= '9' {
		return trimmed
	}
	return text
}
