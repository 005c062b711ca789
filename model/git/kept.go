package git

import (
	"context"
	"os"
	"path/filepath"
	"time"
)

// keptFor is how long kept content stays after the last tree that held it.
const keptFor = 30 * 24 * time.Hour

// Remembering returns the repository with a folder of objects beside its own, outside .git.
func (r *Repo) Remembering(folder string) *Repo {
	next := r.with("GIT_ALTERNATE_OBJECT_DIRECTORIES=" + pathList(folder))
	next.remembered = folder
	return next
}

// KeepTree is Tree, and keeps the content in the folder that Remembering named.
// The tree can then be the base of a diff.
func (r *Repo) KeepTree(ctx context.Context, aside Aside) (string, error) {
	r.forgetOld()
	return r.writingTo(r.remembered).tree(ctx, aside, true)
}

// forgetOld goes by file times, which git renews whenever it would write an object again.
func (r *Repo) forgetOld() {
	folders, _ := os.ReadDir(r.remembered)
	for _, folder := range folders {
		dir := filepath.Join(r.remembered, folder.Name())
		objects, _ := os.ReadDir(dir)
		for _, object := range objects {
			if info, err := object.Info(); err == nil && time.Since(info.ModTime()) > keptFor {
				_ = os.Remove(filepath.Join(dir, object.Name())) // The next tree tries again.
			}
		}
	}
}
