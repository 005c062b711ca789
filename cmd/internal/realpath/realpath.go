// Package realpath says where a path really leads. It follows links and writes nothing.
package realpath

import (
	"os"
	"path/filepath"
	"strings"
)

// maxLinks is past what any system follows, so that a loop ends.
const maxLinks = 64

// Resolve returns the file that a write to an absolute path would reach. Unlike
// filepath.EvalSymlinks it takes files that do not exist yet, and links to them.
func Resolve(path string) string {
	var resolved string
	var rest []string
	follow := func(path string) {
		volume := filepath.VolumeName(path)
		path = filepath.ToSlash(path[len(volume):])
		if strings.HasPrefix(path, "/") {
			resolved = volume + string(filepath.Separator)
		}
		rest = append(strings.Split(path, "/"), rest...)
	}
	follow(path)
	for links := 0; len(rest) > 0; {
		next := filepath.Join(resolved, rest[0])
		rest = rest[1:]
		if target, err := os.Readlink(next); err == nil && links < maxLinks {
			links++
			follow(target)
		} else {
			resolved = next
		}
	}
	return resolved
}

// Below returns path relative to dir, with forward slashes, if it is in dir.
func Below(dir, path string) (string, bool) {
	rel, err := filepath.Rel(dir, path)
	if err != nil || !filepath.IsLocal(rel) {
		return "", false
	}
	return filepath.ToSlash(rel), true
}

// Within reports whether path is dir or is below it.
func Within(dir, path string) bool {
	_, ok := Below(dir, path)
	return ok
}

// Exists reports whether anything is at path.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
