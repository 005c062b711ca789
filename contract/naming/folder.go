package naming

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"parley/contract/internal/vocab"
)

// FolderSign returns what a file's folder says of its role.
func FolderSign(file string) Sign {
	w := Split(path.Base(path.Dir(file))).WithoutRounds()
	if vocab.Builtin().Strangers(w.String()) > 1 {
		return None
	}
	return signOf(w.ends())
}

// IsShelf reports whether a folder only sorts files by role or by status.
func IsShelf(folder string) bool {
	w := Split(folder)
	if len(w) > 0 && w[0] != "v" {
		w = w.WithoutRounds()
	}
	return w.all(roleWords.With(vocab.Of(vocab.Shelf)))
}

// IsGeneric reports whether a folder says nothing of the work in it, as "docs" does.
func IsGeneric(folder string) bool {
	return strings.HasPrefix(folder, ".") || Split(folder).all(vocab.Of(vocab.Generic))
}

// IsPast reports whether numbers start again under a folder, as in "archive-2026".
func IsPast(folder string) bool {
	w := slices.DeleteFunc(Split(folder), isNumber)
	return len(w) > 0 && w.all(vocab.Of(vocab.Past))
}

// Excluded returns the folder of a path that holds test data, templates or, if
// the file is not about numbered work, an agent's instructions. It may be
// empty. The folders of a file outside the workspace say nothing.
func Excluded(file string, numbered bool) string {
	if !filepath.IsLocal(file) {
		return ""
	}
	for folder := range strings.SplitSeq(path.Dir(file), "/") {
		is := vocab.Builtin().Exactly(folder)
		instructs := is.Has(vocab.Instructions) && !numbered && !strings.HasPrefix(folder, ".")
		templates := is.Has(vocab.Template) && folder == path.Base(path.Dir(file))
		if is.Has(vocab.Fixtures) || instructs || templates {
			return folder
		}
	}
	return ""
}
