package workspace

import (
	"bytes"
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"time"

	"parley/model"
	"parley/model/git"
	"parley/model/grouping"
	"parley/model/workspace/internal/disk"
)

const historyPatience = 5 * time.Second

// committed is a version that git has.
type committed struct {
	arrival
	data []byte
}

// recall asks git for the versions that came and went while nobody looked, and
// for the order of those that are there. It runs git only if HEAD has moved
// since a changed contract was last seen, so a hook or a gate rarely pays for it.
func (w *Workspace) recall(l *look, changes map[model.Key]*change) {
	if len(changes) == 0 {
		return
	}
	moved := w.headMoved()
	if moved.IsZero() || moved.Before(w.lastLook) {
		return
	}
	var latest int64
	for _, r := range w.Records {
		latest = max(latest, r.Gist.Last)
	}
	var keys []model.Key
	var paths []string
	for key, ch := range changes {
		if moved.UnixNano() < cmp.Or(w.Records[key].Gist.Last, latest) {
			continue
		}
		keys = append(keys, key)
		for _, a := range ch.seen {
			paths = append(paths, a.Path)
		}
	}
	history := w.history(l.ctx, paths)
	for _, key := range keys {
		changes[key].seen = w.withHistory(w.Records[key], changes[key].seen, history)
	}
}

// gitDir is the checkout's own git folder, which need not exist.
func (w *Workspace) gitDir() disk.Dir {
	top := disk.Dir(w.Project())
	gitDir := disk.Dir(top.Abs(".git"))
	if link, err := top.Read(".git", 4096); err == nil {
		target := string(bytes.TrimSpace(bytes.TrimPrefix(link, []byte("gitdir:"))))
		if gitDir = disk.Dir(target); !filepath.IsAbs(target) {
			gitDir = disk.Dir(top.Abs(target))
		}
	}
	return gitDir
}

// gitPatience is how long git is taken to be at work after locking its index.
// A lock that is older belongs to an open editor, or to a git that died.
const gitPatience = 3 * time.Second

// awaitGit lets a checkout or merge finish. Git deletes a file before it writes
// it anew, and fails if a journal is made in between.
func (w *Workspace) awaitGit(ctx context.Context) {
	for dir := w.gitDir(); ctx.Err() == nil; time.Sleep(settleStep) {
		if lock := dir.Stat("index.lock"); !lock.Exists() || time.Since(lock.ModTime()).Abs() > gitPatience {
			return
		}
	}
}

// headMoved returns when HEAD last moved, or zero outside a repository.
func (w *Workspace) headMoved() time.Time {
	gitDir := w.gitDir()
	for _, name := range []string{"logs/HEAD", "index"} {
		if stamp := gitDir.Stat(name); stamp.Exists() {
			// File times run up to a tick behind the clock.
			return stamp.ModTime().Add(10 * time.Millisecond)
		}
	}
	return time.Time{}
}

// history returns each path's committed versions, oldest first. Without git
// there are none, and file times must do.
func (w *Workspace) history(ctx context.Context, paths []string) map[string][]committed {
	if len(paths) == 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, historyPatience)
	defer cancel()
	repo, err := git.Open(ctx, w.Root())
	if err != nil {
		return nil
	}
	names := map[string]string{}
	for i, name := range paths {
		inRepo, _ := filepath.Rel(repo.Top(), w.dir.Abs(name))
		paths[i] = filepath.ToSlash(inRepo)
		names[paths[i]] = name
	}
	versions, _ := repo.History(ctx, paths)
	history, sequence := map[string][]committed{}, 0
	for i, v := range versions {
		if i == 0 || v.Commit != versions[i-1].Commit {
			sequence++
		}
		name := names[v.Path]
		history[name] = append(history[name], committed{arrival{
			holding:  holding{Path: name, Version: model.VersionOf(v.Data)},
			modified: v.Time, commit: string(v.Commit), sequence: sequence,
		}, v.Data})
	}
	return history
}

// withHistory dates the arrivals that git has, and adds the earlier versions
// that belong to the same contract.
func (w *Workspace) withHistory(r *record, arrivals []arrival, history map[string][]committed) []arrival {
	var earlier []arrival
	// A reused file's history holds other contracts, and so do its replies'.
	begins := 0
	for i := range arrivals {
		now := &arrivals[i]
		past := unseen(r, now.Path, history[now.Path])
		if n := len(past) - 1; n >= 0 && w.sameText(past[n], now.holding) {
			now.modified, now.commit, now.sequence = past[n].modified, past[n].commit, past[n].sequence
			past = past[:n]
		}
		next := *now
		for _, c := range slices.Backward(past) {
			c.Unit = now.Unit
			w.readings.hold(c.Version, c.data)
			if doc, err := w.document(c.holding); err != nil || len(doc.Parts) == 0 {
				continue
			}
			before, after := w.proposalIn(c.holding), w.proposalIn(next.holding)
			if !grouping.Same(before, after) || !grouping.Same(w.statedBy(c.holding), w.statedBy(next.holding)) {
				if after != nil {
					begins = max(begins, next.sequence, c.sequence+1)
				}
				break
			}
			next = c.arrival
			earlier = append(earlier, next)
		}
	}
	return append(slices.DeleteFunc(earlier, func(a arrival) bool { return a.sequence < begins }), arrivals...)
}

// unseen drops from a path's history what the journal's last look had behind it.
func unseen(r *record, path string, past []committed) []committed {
	held, _ := find(r.Gist.Held, path)
	// Commits that were pulled may be older than that look, and still be news.
	descends := slices.ContainsFunc(past, func(c committed) bool { return c.Version == held.Version })
	for i, c := range slices.Backward(past) {
		age := r.Gist.Last/int64(time.Second) - c.modified.Unix()
		if c.Version == held.Version || age > 0 && !descends || age >= 0 && r.Gist.saw(c.Version) {
			return past[i+1:]
		}
	}
	return past
}

// sameText reports whether a file is as committed, but for the line ends that git converts.
func (w *Workspace) sameText(c committed, now holding) bool {
	if c.Version == now.Version {
		return true
	}
	data, _ := w.readings.bytes(now.Path, now.Version)
	return bytes.Equal(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), c.data)
}
