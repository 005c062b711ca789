package git

import (
	"context"
	"os"
	"path/filepath"
	"time"
)

// LastModified returns the latest time of any file that Tree covers. A time in
// the future says nothing, and is left out.
func (r *Repo) LastModified(ctx context.Context, aside Aside) (time.Time, error) {
	paths, err := r.fields(ctx, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	var last time.Time
	future := time.Now().Add(time.Minute)
	for _, path := range paths {
		info, err := os.Lstat(filepath.Join(r.top, filepath.FromSlash(path)))
		if err != nil || info.IsDir() {
			continue
		}
		if at := info.ModTime(); at.After(last) && at.Before(future) && !aside.has(path) {
			last = at
		}
	}
	return last, err
}
