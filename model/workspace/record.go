package workspace

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"parley/model"
)

// record is what the index keeps of one journal, with the summary last derived from it.
type record struct {
	Stat statCache
	// Hash is that of the file's bytes, or empty while there is no file.
	Hash model.VersionID
	// Fault says why the journal's file cannot be read.
	Fault string
	Index journalIndex

	// ID, Home, Hidden, FileNotices and Unreadable come from matching files to journals.
	ID, Home    string
	Hidden      bool
	FileNotices []model.Notice
	Unreadable  []model.UnreadableFile
	// Context and FolderRoles are what the folder says: which files are its context,
	// and which of its own are read in another role.
	Context, FolderRoles []string
	// NamedSpec is the spec that the proposal names, or "".
	NamedSpec string
	// Missing counts the versions that are not in the store.
	Missing int
	Summary model.Summary
	// Exempt and Notices are set on the workspace's own journal.
	Exempt  time.Time
	Notices []model.Notice

	// parsed is the journal, from when a scan first needs it until it is derived.
	parsed *journal
	// unsaved holds lines that follow the file's, and that could not or may not
	// be written yet.
	unsaved []byte
	// stale is set when Summary must be derived again; grown, when that is for
	// events of our own.
	stale, grown bool
}

// reindex follows a change to the parsed journal.
func (r *record) reindex() {
	r.Index = indexJournal(r.parsed.Journal)
	r.stale = true
}

// setMatch records what matching found, and marks the record stale if that changed.
func (r *record) setMatch(id, home string, hidden bool, notices []model.Notice) {
	renamed := id != r.ID || home != r.Home
	if renamed || hidden != r.Hidden || !slices.Equal(notices, r.FileNotices) {
		r.stale = true
	}
	r.ID = id
	r.Home = home
	r.Hidden = hidden
	r.FileNotices = notices
}

// setFolder takes what the folder says of the contract.
func (r *record) setFolder(context, recast []string) {
	r.stale = r.stale || !slices.Equal(context, r.Context) || !slices.Equal(recast, r.FolderRoles)
	r.Context = context
	r.FolderRoles = recast
}

// blank reports whether a key was made, and its first version never stored.
func (r *record) blank() bool { return r.Hash == "" && len(r.unsaved) == 0 }

// journalIndex is what matching needs to know of a journal.
type journalIndex struct {
	// Held are the files that the contract has; Left, those that it lost.
	Held, Left []fileVersion
	Label      string
	// Reused is the proposal's path once that holds another contract.
	Reused string
	// Moves lists the moves of an archiving that still stands.
	Moves []model.Move
	// Decisions are the ids of all that were made.
	Decisions []model.EventID
	// DecidedOn is the path of the proposal that the latest of them names.
	DecidedOn string
	// Last is when a version was last seen, in Unix nanoseconds, or 0.
	Last int64
	// Versions are all that were seen, abridged and sorted.
	Versions []uint64
}

// fileVersion is one version of a file, or of one unit in it.
type fileVersion struct {
	Path, Unit string
	Version    model.VersionID
}

// place is a file, or one unit in it.
type place struct{ path, unit string }

func (v fileVersion) place() place { return place{v.Path, v.Unit} }

func versionSeen(seen *model.Seen) fileVersion {
	return fileVersion{seen.Path, seen.Unit, seen.Version}
}

func find(versions []fileVersion, path string) (fileVersion, bool) {
	for _, v := range versions {
		if v.Path == path {
			return v, true
		}
	}
	return fileVersion{}, false
}

// shortID shortens a version's id to what is enough for telling if it is there.
func shortID(id model.VersionID) uint64 {
	n, _ := strconv.ParseUint(string(id[:min(len(id), 16)]), 16, 64)
	return n
}

func indexJournal(journal model.Journal) journalIndex {
	var j journalIndex
	held, left := map[string]fileVersion{}, map[string]fileVersion{}
	for _, e := range journal.Events {
		switch {
		case e.Seen != nil:
			held[e.Seen.Path] = versionSeen(e.Seen)
			delete(left, e.Seen.Path)
			j.Label = cmp.Or(e.Seen.Label, j.Label)
			j.Last = e.Time.UnixNano()
			j.Versions = append(j.Versions, shortID(e.Seen.Version))
			if j.Reused == e.Seen.Path {
				j.Reused = ""
			}
		case e.Removed != nil:
			if v, ok := held[e.Removed.Path]; ok && e.Removed.MovedTo == "" {
				left[v.Path] = v
			}
			delete(held, e.Removed.Path)
			if e.Removed.Reused {
				j.Reused = cmp.Or(j.Reused, e.Removed.Path)
			}
		case e.Archive != nil && e.Archive.Undone:
			j.Moves = nil
		case e.Archive != nil:
			j.Moves = e.Archive.Moves
		case e.Decision != nil:
			j.Decisions = append(j.Decisions, e.ID)
			j.DecidedOn = cmp.Or(e.Decision.Path, j.DecidedOn)
		}
	}
	slices.Sort(j.Versions)
	j.Versions = slices.Compact(j.Versions)
	j.Held = sortedByPath(held)
	j.Left = sortedByPath(left)
	return j
}

func sortedByPath(versions map[string]fileVersion) []fileVersion {
	var sorted []fileVersion
	for _, v := range versions {
		sorted = append(sorted, v)
	}
	slices.SortFunc(sorted, func(a, b fileVersion) int { return cmp.Compare(a.Path, b.Path) })
	return sorted
}

func (j *journalIndex) archived() bool { return j.Moves != nil }

func (j *journalIndex) decided() bool { return len(j.Decisions) > 0 }

// includes reports whether a journal has seen another's present files, and has all of its decisions.
func (j *journalIndex) includes(other *journalIndex) bool {
	newFile := slices.ContainsFunc(other.Held, func(v fileVersion) bool { return !j.saw(v.Version) })
	newDecision := slices.ContainsFunc(other.Decisions, func(id model.EventID) bool {
		return !slices.Contains(j.Decisions, id)
	})
	return !newFile && !newDecision
}

func (j *journalIndex) saw(id model.VersionID) bool {
	_, found := slices.BinarySearch(j.Versions, shortID(id))
	return found
}
