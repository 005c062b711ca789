package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"parley/contract"
	"parley/model"
	"parley/model/grouping"
	"parley/model/workspace/internal/disk"
	"parley/model/workspace/internal/scan"
)

// readBatch is how many files are read between reports of progress.
const readBatch = 256

// readFiles reads the files whose stamps have changed.
func (w *Workspace) readFiles(l *look) error {
	suspects, taken := w.suspects(l)
	if l.large = l.large || len(suspects) > readBatch; l.large {
		w.readings.allow(textInScan)
	}
	found := make([]*file, len(suspects))
	for from := 0; from < len(suspects); from += readBatch {
		if err := l.ctx.Err(); err != nil {
			w.unmatched = true
			return err
		}
		if l.progress != nil && l.large && w.lastLook.IsZero() {
			// Reading is half the work, and deriving the other.
			l.progress(&model.Snapshot{Unread: len(suspects) - from/2, Total: len(suspects)})
		}
		disk.InParallel(min(readBatch, len(suspects)-from), func(i int) {
			found[from+i] = w.readFile(suspects[from+i], taken)
		})
	}
	arrived := map[model.VersionID]bool{}
	for i, f := range found {
		if f.hasParts() && w.Files[suspects[i].Name] == nil {
			arrived[f.Version] = true
		}
	}
	for i, f := range found {
		name := suspects[i].Name
		old := w.Files[name]
		if old.hasParts() && !f.hasParts() && !arrived[old.Version] && w.settling(l, name) {
			continue
		}
		delete(w.unsettled, name)
		w.replaceFile(name, old, f)
	}
	return nil
}

// settling reports whether a file that has gone, or gone bad, may still be
// in the middle of being written.
func (w *Workspace) settling(l *look, name string) bool {
	if _, known := w.unsettled[name]; !known {
		w.unsettled[name] = time.Now()
	}
	if l.progress != nil {
		return time.Since(w.unsettled[name]) < watcherSettle
	}
	return time.Since(w.unsettled[name]) < commandSettle
}

func (w *Workspace) replaceFile(name string, old, now *file) {
	if now == nil {
		delete(w.Files, name)
	} else {
		w.Files[name] = now
	}
	switch {
	case old == nil && now == nil:
		return
	case old != nil && now != nil && old.Version == now.Version && old.Reason == now.Reason:
		w.uncached = w.uncached || old.Seen != now.Seen
		return
	case old.hasParts() != now.hasParts(), old.hasParts() && !slices.Equal(old.Heads, now.Heads):
		w.groups, w.unmatched = nil, true
	case now.hasParts():
		w.rewritten[name] = true
	default:
		w.unmatched = true
	}
	w.touch()
}

// suspects returns the files that must be read, or that have gone, and a moment
// before their stamps were taken.
func (w *Workspace) suspects(l *look) ([]disk.Entry, time.Time) {
	forced := map[string]bool{}
	for name := range w.unsettled {
		forced[name] = true
	}
	if r := w.Records[l.judged]; r != nil {
		for _, h := range r.Gist.Held {
			forced[h.Path] = true
		}
	}
	for _, name := range l.paths {
		l.everything = l.everything || !w.examinable(name)
		forced[name] = true
	}
	if l.everything {
		return w.suspectsOfWalk(l, forced)
	}
	var suspects []disk.Entry
	taken := time.Now()
	for name := range forced {
		if w.Files[name] != nil || slices.Contains(l.paths, name) && !w.Config().Ignored(name) {
			suspects = append(suspects, disk.Entry{Name: name, Stamp: w.dir.Stat(name)})
		}
	}
	return suspects, taken
}

// examinable reports whether a path can be judged without walking the tree.
func (w *Workspace) examinable(name string) bool {
	return scan.Wanted(path.Base(name)) && len(w.Refused) == 0 && len(w.Files) < scan.MaxFiles &&
		slices.Contains(w.folders, path.Dir(name)) && !w.dir.Stat(name).Mode.IsDir()
}

func (w *Workspace) suspectsOfWalk(l *look, forced map[string]bool) ([]disk.Entry, time.Time) {
	tree := l.walked
	if l.walked = nil; tree == nil {
		tree = w.walk()
	}
	if w.folders = tree.Folders; !maps.Equal(w.Refused, tree.Refused) {
		w.Refused = tree.Refused
		w.touch()
	}
	var suspects []disk.Entry
	known := 0
	for _, e := range tree.Files {
		old := w.Files[e.Name]
		if old != nil {
			known++
		}
		if old == nil || !old.Seen.holds(e.Stamp) || forced[e.Name] {
			suspects = append(suspects, e)
		}
	}
	if known < len(w.Files) {
		gone := maps.Clone(w.Files)
		for _, e := range tree.Files {
			delete(gone, e.Name)
		}
		for name := range gone {
			suspects = append(suspects, disk.Entry{Name: name})
		}
	}
	for name := range w.unsettled {
		if w.Files[name] == nil {
			delete(w.unsettled, name)
		}
	}
	return suspects, tree.started
}

// readFile returns a file's gist, or nil if it has gone.
func (w *Workspace) readFile(e disk.Entry, taken time.Time) *file {
	f := &file{Seen: sight(e.Stamp, taken), Refused: true}
	switch {
	case !e.Stamp.Exists():
		return nil
	case e.Stamp.Mode&fs.ModeSymlink != 0:
		f.Reason = "a link, and links are not followed"
		return f
	case !e.Stamp.Mode.IsRegular():
		f.Reason = disk.ErrNotRegular.Error()
		return f
	case !utf8.ValidString(e.Name):
		f.Reason = "its name is not UTF-8"
		return f
	}
	data, err := w.dir.Read(e.Name, contract.MaxBytes)
	if absent(err) {
		return nil
	}
	if err != nil {
		// The cause may pass with no change of stamp, as when descriptors ran out.
		f.Reason, f.Seen.Racy = disk.Cause(err), true
		return f
	}
	f.Version = model.VersionOf(data)
	if old := w.Files[e.Name]; old != nil && old.Version == f.Version {
		f.Heads, f.Reason, f.Refused = old.Heads, old.Reason, old.Refused
		return f
	}
	doc, err := w.readings.parse(w.Config(), e.Name, f.Version, data)
	switch f.Refused = err != nil; {
	case err != nil:
		f.Reason = refusal(err)
	case len(doc.Parts) == 0:
		f.Reason = doc.Reason
	default:
		f.Heads = detach(grouping.Describe(doc).Heads)
		w.readings.hold(f.Version, data)
	}
	return f
}

// refusal words a reader's error for a list that names the file already.
func refusal(err error) string {
	e, ok := errors.AsType[*contract.Error](err)
	switch {
	case !ok:
		return err.Error()
	case e.Line > 0:
		return fmt.Sprintf("line %d: %s", e.Line, e.Cause)
	}
	return e.Cause
}

// detach copies the strings, any of which would keep its whole file in memory.
func detach(heads []grouping.Head) []grouping.Head {
	for i := range heads {
		h := &heads[i]
		for _, s := range []*string{&h.Title, &h.Contract, &h.Number, &h.Unit} {
			*s = strings.Clone(*s)
		}
	}
	return heads
}
