package config

import (
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"parley/contract"
)

// Rule gives the files that match a glob a role, a contract or both.
type Rule struct {
	Match string        `yaml:"match"`
	Role  contract.Role `yaml:"role,omitempty"`
	// Contract is an id. In it, $1 to $9 stand for what the glob's wildcards matched,
	// without leading zeros.
	Contract string `yaml:"contract,omitempty"`
}

// roles are those that a rule may give.
var roles = []contract.Role{
	contract.RoleProposal, contract.RoleReview, contract.RoleGrade,
	contract.RoleHandoff, contract.RoleProgress, contract.RoleContext,
}

var reference = regexp.MustCompile(`\$[1-9]`)

// Match returns the first rule that matches a path of the workspace, with its
// contract filled in. A reference to a wildcard that the glob lacks stays as written.
func Match(rules []Rule, path string) (Rule, bool) {
	rule, found := firstMatch(rules, path)
	if !strings.Contains(rule.Contract, "$") {
		return rule, found
	}
	matched := wildcards(rule.Match, path)
	rule.Contract = reference.ReplaceAllStringFunc(rule.Contract, func(written string) string {
		if i := int(written[1] - '1'); i < len(matched) {
			return withoutLeadingZeros(matched[i])
		}
		return written
	})
	return rule, true
}

func firstMatch(rules []Rule, path string) (Rule, bool) {
	i := slices.IndexFunc(rules, func(rule Rule) bool { return Matches(rule.Match, path) })
	if i < 0 {
		return Rule{}, false
	}
	return rules[i], true
}

// Literal returns the glob that matches one path and no other.
func Literal(path string) string {
	if !strings.Contains(path, "/") {
		path = "/" + path
	}
	return escaper.Replace(path)
}

var escaper = strings.NewReplacer(`*`, `\*`, `?`, `\?`, `[`, `\[`, `]`, `\]`, `{`, `\{`, `}`, `\}`, `\`, `\\`)

// Matches reports whether a glob, as a rule has it, matches a path.
func Matches(glob, path string) bool {
	return doublestar.MatchUnvalidated(anchor(glob, path))
}

// anchor follows .gitignore: a glob without a slash is matched against a file's
// name at any depth, and any other against its path from the top.
func anchor(glob, path string) (pattern, subject string) {
	if !strings.Contains(glob, "/") {
		return glob, path[strings.LastIndexByte(path, '/')+1:]
	}
	return strings.TrimPrefix(strings.TrimPrefix(glob, "./"), "/"), path
}

// globToken is an escaped character, a character class, a run of stars or any other character.
var globToken = regexp.MustCompile(`(?s)\\.|\[(?:\\.|[^\]\\])+\]|\*\*/?|.`)

// wildcards returns what each wildcard of a glob took from a path that it
// matches. The glob library only says whether a path matches, so the glob is
// turned into a regular expression.
func wildcards(glob, path string) []string {
	glob, path = anchor(glob, path)
	var expr strings.Builder
	braces := 0
	for _, token := range globToken.FindAllString(glob, -1) {
		// All that stands between braces is one wildcard.
		group := "(?:"
		if braces == 0 {
			group = "("
		}
		switch {
		case token == "{":
			braces++
			expr.WriteString(group)
		case token == "}" && braces > 0:
			braces--
			expr.WriteString(")")
		case token == "," && braces > 0:
			expr.WriteString("|")
		default:
			expr.WriteString(tokenExpr(token, group))
		}
	}
	compiled, err := regexp.Compile("(?s)^" + expr.String() + "$")
	if err != nil {
		return nil
	}
	if found := compiled.FindStringSubmatch(path); found != nil {
		return found[1:]
	}
	return nil
}

// tokenExpr translates one token of a glob. Group opens a wildcard's group.
func tokenExpr(token, group string) string {
	switch {
	case token == "**/":
		return "(?:" + group + ".*?)/)??"
	case token == "**":
		return group + ".*?)"
	case token == "*":
		return group + "[^/]*?)"
	case token == "?":
		return group + "[^/])"
	case strings.HasPrefix(token, "[!"):
		return group + "[^" + token[len("[!"):] + ")"
	case strings.HasPrefix(token, "["):
		return group + token + ")"
	}
	return regexp.QuoteMeta(strings.TrimPrefix(token, `\`))
}
