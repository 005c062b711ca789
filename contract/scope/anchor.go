package scope

import (
	"path"
	"strings"

	"parley/contract"
)

// Anchor returns a scope for a contract that belongs to a package in a larger
// repository, whose author may have named paths from that package's folder.
//
// A pattern is taken from wherever more of its leading path exists, the top level
// or the package. If it exists in neither, it counts from both. If it exists in
// both, an owned pattern counts from the top, and a forbidden one from both.
func Anchor(s contract.Scope, pkg string, exists func(path string) bool) contract.Scope {
	if pkg == "" || pkg == "." {
		return s
	}
	anchor := func(patterns []string, forbids bool) (anchored []string) {
		for _, pattern := range patterns {
			relative := clean(pattern)
			if !canMove(pattern, pkg) {
				anchored = append(anchored, pattern)
				continue
			}
			atTop, inPackage := existingDepth("", relative, exists), existingDepth(pkg, relative, exists)
			if atTop >= inPackage {
				anchored = append(anchored, pattern)
			}
			undecided := atTop == inPackage && (forbids || atTop == 0)
			if inPackage > atTop || undecided {
				anchored = append(anchored, path.Join(pkg, relative))
			}
		}
		return anchored
	}
	return contract.Scope{Owned: anchor(s.Owned, false), Forbidden: anchor(s.Forbidden, true)}
}

// canMove reports whether a pattern leaves open where it starts.
func canMove(pattern, pkg string) bool {
	pattern = strings.TrimSpace(pattern)
	if pattern == "" || strings.HasPrefix(pattern, "/") {
		return false
	}
	pattern = clean(pattern) + "/"
	return pattern != "./" && !strings.HasPrefix(pattern, "**/") && !strings.HasPrefix(pattern, pkg+"/")
}

// existingDepth counts the leading names of a pattern that exist below a folder.
func existingDepth(folder, pattern string, exists func(string) bool) (depth int) {
	for name := range strings.SplitSeq(pattern, "/") {
		folder = path.Join(folder, name)
		if !exists(folder) {
			break
		}
		if name != ".." {
			depth++
		}
	}
	return depth
}
