// Package scope judges paths against the owned and forbidden paths of a
// contract. It is pure.
//
// A pattern is a path or a glob, relative to the project's top level. One that
// matches a folder covers all below it, and a wildcard with no slash, such as
// *.lock, matches at any depth. Brackets also match themselves, as in app/[id].
package scope

import (
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"parley/contract"
)

// Place is where a path stands in a scope.
type Place string

// The places.
const (
	Inside    Place = "inside"
	Outside   Place = "outside"
	Forbidden Place = "forbidden"
)

// Judge places a path, and returns the pattern that decided it, if one did.
// Forbidden wins over owned, and a scope that owns nothing allows anywhere.
func Judge(scope contract.Scope, file string) (Place, string) {
	for _, pattern := range scope.Forbidden {
		if Covers(pattern, file) {
			return Forbidden, pattern
		}
	}
	for _, pattern := range scope.Owned {
		if Covers(pattern, file) {
			return Inside, pattern
		}
	}
	if len(scope.Owned) == 0 {
		return Inside, ""
	}
	return Outside, ""
}

// Covers reports whether a pattern matches the path or a folder above it.
func Covers(pattern, file string) bool {
	if strings.TrimSpace(pattern) == "" {
		return false
	}
	pattern = clean(pattern)
	file = path.Clean(file)
	if pattern == "." || pattern == file || strings.HasPrefix(file, pattern+"/") {
		return true
	}
	if !strings.ContainsAny(pattern, wildcards+"[") {
		return false
	}
	literal := strings.NewReplacer("[", `\[`, "]", `\]`).Replace(pattern)
	return matches(pattern, file) || literal != pattern && matches(literal, file)
}

const wildcards = "*?{"

func matches(pattern, file string) bool {
	// The matcher tries every alternative, so their number must stay small.
	if strings.Count(pattern, "{") > 8 {
		return false
	}
	ok, _ := doublestar.Match(strings.TrimSuffix(pattern, "/**")+"/**", file)
	return ok
}

func clean(pattern string) string {
	pattern = strings.ReplaceAll(strings.TrimSpace(pattern), `\`, "/")
	if !strings.Contains(pattern, "/") && strings.Contains(pattern, "*") {
		return "**/" + pattern
	}
	if dir, ok := strings.CutSuffix(pattern, "/..."); ok {
		pattern = dir
	}
	return path.Clean(strings.TrimLeft(pattern, "/"))
}

// Overlap returns a pattern of each scope that can match the same path, where
// it can show such a path that neither scope forbids.
func Overlap(a, b contract.Scope) (ours, theirs string, found bool) {
	for _, ours := range a.Owned {
		for _, theirs := range b.Owned {
			for _, file := range append(examples(ours, theirs), examples(theirs, ours)...) {
				if !Covers(ours, file) || !Covers(theirs, file) {
					continue
				}
				inA, _ := Judge(a, file)
				inB, _ := Judge(b, file)
				if inA == Inside && inB == Inside {
					return ours, theirs, true
				}
			}
		}
	}
	return "", "", false
}

// examples returns paths that the pattern may match: a plain one, and one that
// ends as the other pattern does.
func examples(pattern, other string) []string {
	example := func(p string) string { return strings.NewReplacer("**/", "", "**", "x", "*", "x", "?", "x").Replace(p) }
	pattern = clean(pattern)
	found := []string{example(pattern)}
	if name := path.Base(clean(other)); strings.Contains(name, "*") {
		if dir, deep := strings.CutSuffix(pattern, "/**"); deep || path.Ext(pattern) == "" {
			found = append(found, example(dir+"/"+name))
		}
	}
	return found
}
