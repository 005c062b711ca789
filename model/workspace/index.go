package workspace

import (
	"time"

	"parley/contract"
	"parley/model"
	"parley/model/grouping"
	"parley/model/workspace/internal/disk"
)

// index is what the last look found. It is all derived, so it can be cached
// between processes and thrown away at any time.
type index struct {
	// basis names the program and the settings that the rest was derived with.
	basis   string
	Files   fileTable
	Records map[model.Key]*record
	// Refused is scan.Tree.Refused.
	Refused map[string]string
	// Stored watches the folder of versions, to tell when one may have gone.
	Stored sighting
	// Copies is what is known of each journal in the state directory.
	Copies map[model.Key]*copied
}

// sighting is a stamp and whether it can be relied on.
type sighting struct {
	Stamp disk.Stamp
	Racy  bool
}

func sight(stamp disk.Stamp, taken time.Time) sighting { return sighting{stamp, stamp.Racy(taken)} }

// holds reports whether a file that now has this stamp must be unchanged.
func (s sighting) holds(now disk.Stamp) bool { return s.Stamp == now && !s.Racy }

type fileTable map[string]*file

// file is the gist of one file's reading.
type file struct {
	Seen    sighting
	Version model.VersionID
	Heads   []grouping.Head
	// Reason says why it has no heads, or why it was Refused.
	Reason  string
	Refused bool
}

func (f *file) hasParts() bool { return f != nil && len(f.Heads) > 0 }

func (f *file) proposes(unit string) bool {
	for _, head := range f.Heads {
		if head.Role == contract.RoleProposal && (unit == "" || head.Unit == unit) {
			return true
		}
	}
	return false
}

func emptyIndex(basis string) index {
	return index{basis: basis, Files: fileTable{}, Records: map[model.Key]*record{}, Copies: map[model.Key]*copied{}}
}
