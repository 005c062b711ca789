package git

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Layout says where a working tree and its git folders are. It is read from the
// disk alone, for callers such as hooks that cannot afford to start git.
// The zero value stands for no repository.
type Layout struct {
	// Top is the working tree's top level.
	Top string
	// own is this working tree's git folder; common is the one that all share.
	own, common string
}

// Find returns the layout of the working tree that holds an absolute path,
// which need not exist.
func Find(path string) Layout {
	for dir := path; ; dir = filepath.Dir(dir) {
		dotGit := filepath.Join(dir, ".git")
		if _, err := os.Lstat(dotGit); err == nil {
			own := followPointer(dotGit, dotGit)
			return Layout{Top: dir, own: own, common: followPointer(filepath.Join(own, "commondir"), own)}
		}
		if dir == filepath.Dir(dir) {
			return Layout{}
		}
	}
}

// followPointer returns the path that one of git's one-line files names, or else fallback.
func followPointer(file, fallback string) string {
	const longest = 4096
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() || info.Size() > longest {
		return fallback
	}
	text, err := os.ReadFile(file)
	if err != nil {
		return fallback
	}
	target := filepath.FromSlash(strings.TrimSpace(strings.TrimPrefix(string(text), "gitdir:")))
	if !filepath.IsAbs(target) {
		target = filepath.Join(filepath.Dir(file), target)
	}
	if resolved, err := filepath.EvalSymlinks(target); err == nil {
		return resolved
	}
	return target
}

// modified returns the time of a file in the working tree's git folder, or zero.
func (l Layout) modified(name string) time.Time {
	info, err := os.Lstat(filepath.Join(l.own, name))
	if l.Top == "" || err != nil {
		return time.Time{}
	}
	return info.ModTime()
}

// HeadMoved returns when HEAD last moved, or zero outside a repository.
func (l Layout) HeadMoved() time.Time {
	// File times run up to a tick behind the clock.
	const tick = 10 * time.Millisecond
	for _, name := range []string{"logs/HEAD", "index"} {
		if at := l.modified(name); !at.IsZero() {
			return at.Add(tick)
		}
	}
	return time.Time{}
}

// AwaitIdle lets a checkout or merge finish. Git deletes a file before it writes
// it anew, and fails if someone else makes the file in between.
func (l Layout) AwaitIdle(ctx context.Context) {
	// An older lock belongs to an open editor, or to a git that died.
	const longestJob = 3 * time.Second
	for ctx.Err() == nil && time.Since(l.modified("index.lock")).Abs() <= longestJob {
		time.Sleep(10 * time.Millisecond)
	}
}

// Linked reports whether this is a working tree that `git worktree add` made.
func (l Layout) Linked() bool { return l.own != l.common }

// Main returns the top level of the repository's main working tree, or "" if it has none.
func (l Layout) Main() string {
	switch {
	case !l.Linked():
		return l.Top
	case filepath.Base(l.common) == ".git":
		return filepath.Dir(l.common)
	}
	return ""
}

// Others returns the top levels of the repository's other working trees, but
// for Parley's own temporary ones. Some may no longer exist.
func (l Layout) Others() []string {
	if l.Top == "" {
		return nil
	}
	tops := []string{l.Main()}
	registry := filepath.Join(l.common, "worktrees")
	entries, _ := os.ReadDir(registry)
	for _, entry := range entries {
		if dotGit := followPointer(filepath.Join(registry, entry.Name(), "gitdir"), ""); dotGit != "" {
			tops = append(tops, filepath.Dir(dotGit))
		}
	}
	return slices.DeleteFunc(tops, func(top string) bool { return top == "" || top == l.Top || isTemporary(top) })
}

// Here maps an absolute path in another of the repository's working trees to the
// same place in this one. Any other path comes back as it is.
func (l Layout) Here(path string) string {
	there := Find(path)
	if there.Top == l.Top || there.common != l.common || !slices.Contains(l.Others(), there.Top) {
		return path
	}
	return there.In(l.Top, path)
}

// In maps an absolute path in this working tree to the same place under another top level.
func (l Layout) In(top, path string) string {
	return filepath.Join(top, strings.TrimPrefix(path, l.Top))
}

// RefsStamp changes whenever a branch is made, moved or deleted, or HEAD moves.
func (l Layout) RefsStamp() string {
	if l.Top == "" {
		return ""
	}
	stamp := sha256.New()
	// Git renames each ref into place, which changes the time of its folder.
	for _, name := range []string{"packed-refs", "reftable", "refs/heads", "refs/remotes"} {
		_ = filepath.WalkDir(filepath.Join(l.common, name), func(path string, entry fs.DirEntry, err error) error {
			if err == nil && (entry.IsDir() || entry.Name() == name) {
				if info, err := entry.Info(); err == nil {
					fmt.Fprintln(stamp, path, info.ModTime())
				}
			}
			return nil
		})
	}
	return fmt.Sprintf("%.8x %d", stamp.Sum(nil), l.modified("HEAD").UnixNano())
}
