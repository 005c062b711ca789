package workspace

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"parley/model"
)

// record is the gist of one journal, and the outline last derived from it.
type record struct {
	Seen sighting
	// Hash is that of the file's bytes, or empty while there is no file.
	Hash model.VersionID
	// Fault says why the journal's file cannot be read.
	Fault string
	Gist  gist

	// ID, Home, Hidden and Troubles come from matching files to journals.
	ID, Home string
	Hidden   bool
	Troubles []model.Notice
	// Missing counts the versions that are not in the store.
	Missing int
	Summary model.Summary
	// Exempt and Notices are set on the workspace's own journal.
	Exempt  time.Time
	Notices []model.Notice

	// unsaved holds lines that follow the file's, and that could not or may not
	// be written yet.
	unsaved []byte
	// stale is set when Summary must be derived again; grown, when that is for
	// events of our own.
	stale, grown bool
}

// blank reports whether a key was minted, and its first version never kept.
func (r *record) blank() bool { return r.Hash == "" && len(r.unsaved) == 0 }

// gist is what matching needs to know of a journal.
type gist struct {
	// Held are the files that the contract has; Left, those that it lost.
	Held, Left []holding
	Label      string
	// Reused is the proposal's path once that holds another contract.
	Reused string
	// Shelved lists the moves of an archiving that still stands.
	Shelved []model.Move
	Decided bool
	// Last is when a version was last seen, in Unix nanoseconds, or 0.
	Last int64
	// Versions are all that were seen, abridged and sorted.
	Versions []uint64
}

// holding is one version of a file, or of one unit in it.
type holding struct {
	Path, Unit string
	Version    model.VersionID
}

func holdingOf(seen *model.Seen) holding { return holding{seen.Path, seen.Unit, seen.Version} }

func find(holdings []holding, path string) (holding, bool) {
	for _, h := range holdings {
		if h.Path == path {
			return h, true
		}
	}
	return holding{}, false
}

// abridge shortens a version's id to what is enough for telling if it is there.
func abridge(id model.VersionID) uint64 {
	n, _ := strconv.ParseUint(string(id[:min(len(id), 16)]), 16, 64)
	return n
}

func gistOf(journal model.Journal) gist {
	var g gist
	held, left := map[string]holding{}, map[string]holding{}
	for _, e := range journal.Events {
		switch {
		case e.Seen != nil:
			held[e.Seen.Path] = holdingOf(e.Seen)
			delete(left, e.Seen.Path)
			g.Label, g.Last = cmp.Or(e.Seen.Label, g.Label), e.Time.UnixNano()
			g.Versions = append(g.Versions, abridge(e.Seen.Version))
			if g.Reused == e.Seen.Path {
				g.Reused = ""
			}
		case e.Removed != nil:
			if h, ok := held[e.Removed.Path]; ok && e.Removed.MovedTo == "" {
				left[h.Path] = h
			}
			delete(held, e.Removed.Path)
			if e.Removed.Reused {
				g.Reused = cmp.Or(g.Reused, e.Removed.Path)
			}
		case e.Archive != nil && e.Archive.Undone:
			g.Shelved = nil
		case e.Archive != nil:
			g.Shelved = e.Archive.Moves
		case e.Decision != nil:
			g.Decided = true
		}
	}
	slices.Sort(g.Versions)
	g.Held, g.Left, g.Versions = byPath(held), byPath(left), slices.Compact(g.Versions)
	return g
}

func byPath(holdings map[string]holding) []holding {
	var sorted []holding
	for _, h := range holdings {
		sorted = append(sorted, h)
	}
	slices.SortFunc(sorted, func(a, b holding) int { return cmp.Compare(a.Path, b.Path) })
	return sorted
}

func (g *gist) saw(id model.VersionID) bool {
	_, found := slices.BinarySearch(g.Versions, abridge(id))
	return found
}
