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
)

const gitTimeout = 5 * time.Second

// committed is a version that git has.
type committed struct {
	arrival
	data []byte
}

// addGitHistory asks git for the versions that came and went while nobody looked, and
// for the order of those that are there. It runs git only if HEAD has moved
// since a changed contract was last seen, so a hook or a gate rarely pays for it.
func addGitHistory(ctx context.Context, x *index, changes map[model.Key]*change) {
	if len(changes) == 0 {
		return
	}
	moved := x.site.git().HeadMoved()
	if moved.IsZero() || moved.Before(x.lastScan) {
		return
	}
	var latest int64
	for _, r := range x.journals.records {
		latest = max(latest, r.Index.Last)
	}
	var keys []model.Key
	var paths []string
	for key, ch := range changes {
		if moved.UnixNano() < cmp.Or(x.journals.records[key].Index.Last, latest) {
			continue
		}
		keys = append(keys, key)
		for _, a := range ch.seen {
			paths = append(paths, a.Path)
		}
	}
	history := gitHistory(ctx, x.site, paths)
	for _, key := range keys {
		changes[key].seen = withHistory(x.versions, x.journals.records[key], changes[key].seen, history)
	}
}

// gitHistory returns each path's committed versions, oldest first. Without git
// there are none, and file times must do.
func gitHistory(ctx context.Context, s *site, paths []string) map[string][]committed {
	if len(paths) == 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, gitTimeout)
	defer cancel()
	repo, err := git.Open(ctx, string(s.dir))
	if err != nil {
		return nil
	}
	names := map[string]string{}
	for i, name := range paths {
		inRepo, _ := filepath.Rel(repo.Top(), s.dir.Abs(name))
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
			fileVersion: fileVersion{Path: name, Version: model.VersionOf(v.Data)},
			modified:    v.Time, commit: string(v.Commit), sequence: sequence,
		}, v.Data})
	}
	return history
}

// withHistory dates the arrivals that git has, and adds the earlier versions
// that belong to the same contract.
func withHistory(versions *versionCache, r *record, arrivals []arrival, history map[string][]committed) []arrival {
	var earlier []arrival
	// A reused file's history holds other contracts, and so does that of its replies.
	// Commits before firstCommit are theirs.
	firstCommit := 0
	for i := range arrivals {
		now := &arrivals[i]
		past := unseen(r, now.Path, history[now.Path])
		if n := len(past) - 1; n >= 0 && sameText(versions, past[n], now.fileVersion) {
			past[n].fileVersion = now.fileVersion
			*now = past[n].arrival
			past = past[:n]
		}
		next := *now
		for _, c := range slices.Backward(past) {
			c.Unit = now.Unit
			versions.hold(c.Version, c.data)
			if doc, err := versions.document(c.fileVersion); err != nil || len(doc.Parts) == 0 {
				continue
			}
			if !sameContract(versions, c.fileVersion, next.fileVersion) {
				if versions.proposalIn(next.fileVersion) != nil {
					firstCommit = max(firstCommit, next.sequence, c.sequence+1)
				}
				break
			}
			next = c.arrival
			earlier = append(earlier, next)
		}
	}
	earlier = slices.DeleteFunc(earlier, func(a arrival) bool { return a.sequence < firstCommit })
	return append(earlier, arrivals...)
}

func sameContract(versions *versionCache, before, after fileVersion) bool {
	return grouping.Same(versions.proposalIn(before), versions.proposalIn(after)) &&
		grouping.Same(versions.statedBy(before), versions.statedBy(after))
}

// unseen drops from a path's history the commits from before the journal's last version.
func unseen(r *record, path string, past []committed) []committed {
	held, _ := find(r.Index.Held, path)
	// Commits that were pulled may be older than that version, and still be new here.
	descends := slices.ContainsFunc(past, func(c committed) bool { return c.Version == held.Version })
	for i, c := range slices.Backward(past) {
		age := r.Index.Last/int64(time.Second) - c.modified.Unix()
		journalled := c.Version == held.Version || age >= 0 && r.Index.saw(c.Version)
		if journalled || age > 0 && !descends {
			return past[i+1:]
		}
	}
	return past
}

// sameText reports whether a file is as committed, but for the line ends that git converts.
func sameText(versions *versionCache, c committed, now fileVersion) bool {
	if c.Version == now.Version {
		return true
	}
	data, _ := versions.bytes(now.Path, now.Version)
	return bytes.Equal(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), c.data)
}
