package workspace

import (
	"bytes"
	"context"
	"path"

	"parley/model/disk"
	"parley/model/git"
	"parley/model/workspace/internal/scan"
)

// AttributesFile is the name of git's file of attributes.
const AttributesFile = ".gitattributes"

// SignoffAttributes has reviews fold sign-off files, and git merge them without a
// conflict. The next scan writes a merged one again, from the merged journal.
const SignoffAttributes = "*" + scan.SignoffSuffix + " merge=union linguist-generated\n"

// markSignoff gives a sign-off file its attributes, in a new file at the workspace's
// top or else beside it. A file of the person's is left for `parley init` to add to.
// Only a decision calls it: a file that a scan made could keep git from switching branch.
func markSignoff(s *site, signoff string) {
	if signoff == "" || s.git().Top == "" {
		return
	}
	for _, folder := range []string{".", path.Dir(signoff)} {
		name := path.Join(folder, AttributesFile)
		text, err := s.dir.Read(name, maxSettings)
		if absent(err) {
			if mayBeCommitted(s, signoff) {
				// Without it a merge conflicts, and the next scan mends that too.
				_ = s.dir.Replace(name, []byte(SignoffAttributes), disk.Lazy)
			}
			return
		}
		if bytes.Contains(text, []byte(scan.SignoffSuffix)) {
			return
		}
	}
}

func mayBeCommitted(s *site, name string) bool {
	ctx, cancel := context.WithTimeout(context.Background(), gitTimeout)
	defer cancel()
	repo, err := git.Open(ctx, string(s.dir))
	return err == nil && s.dir.Stat(name).Exists() && !repo.Ignores(ctx, s.dir.Abs(name))
}

// isOwnAttributes reports whether a file is one that markSignoff made, and holds nothing more.
func (s *site) isOwnAttributes(name string) bool {
	if path.Base(name) != AttributesFile {
		return false
	}
	text, err := s.dir.Read(name, maxSettings)
	return err == nil && textID(text) == textID([]byte(SignoffAttributes))
}
