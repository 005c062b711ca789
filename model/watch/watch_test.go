package watch

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

// noPolls is a cost that puts the next poll beyond any test.
const noPolls = time.Hour

func following(t *testing.T, folder string) *Watcher {
	t.Helper()
	w := New(func(path string) bool { return filepath.Ext(path) == ".md" })
	t.Cleanup(w.Close)
	w.Follow([]string{folder})
	await(t, w, noPolls, func(h Hint) bool { return h.Everything })
	return w
}

func await(t *testing.T, w *Watcher, cost time.Duration, wanted func(Hint) bool) Hint {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()
	for ctx.Err() == nil {
		if hint := w.Next(ctx, cost); wanted(hint) {
			return hint
		}
	}
	t.Fatal("the hint never came")
	return Hint{}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestHintNamesTheFileAndNotItsTemporaryName(t *testing.T) {
	folder := t.TempDir()
	w, file := following(t, folder), filepath.Join(folder, "a.md")
	must(t, os.WriteFile(file+".tmp.1", []byte("x"), 0o666))
	must(t, os.Rename(file+".tmp.1", file))
	hint := await(t, w, noPolls, func(h Hint) bool { return len(h.Paths) > 0 })
	if !slices.Equal(hint.Paths, []string{file}) {
		t.Fatal(hint)
	}
}

func TestFolderMadeAgainIsFollowedAgain(t *testing.T) {
	folder := t.TempDir()
	w, file := following(t, folder), filepath.Join(folder, "a.md")
	must(t, os.Remove(folder))
	must(t, os.Mkdir(folder, 0o777))
	await(t, w, noPolls, func(h Hint) bool { return h.Everything })
	w.Follow([]string{folder})
	await(t, w, noPolls, func(h Hint) bool { return h.Everything })
	must(t, os.WriteFile(file, nil, 0o666))
	await(t, w, noPolls, func(h Hint) bool { return slices.Contains(h.Paths, file) })
}

func TestWithoutEventsItPollsAndSaysWhy(t *testing.T) {
	w := New(func(string) bool { return true })
	w.Close()
	w.Follow([]string{t.TempDir()})
	if w.Fault() == nil {
		t.Fatal("no fault")
	}
	await(t, w, 0, func(h Hint) bool { return h.Everything })
}
