package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"parley/contract"
	"parley/model"
	"parley/model/disk"
	"parley/model/grouping"
)

// file is what the index keeps of one file's reading.
type file struct {
	Stat    statCache
	Version model.VersionID
	Heads   []grouping.Head
	// Reason says why it has no heads, or why it was Refused.
	Reason  string
	Refused bool
	// FolderRole is the role that the folder gives it, if that is not its own.
	FolderRole contract.Role
}

// hasParts reports whether the file has a part of a contract, in its own role or in the role that the folder gives it.
func (f *file) hasParts() bool { return f != nil && (len(f.Heads) > 0 || f.hasFolderRole()) }

// hasFolderRole reports whether the folder gives the file another role than its own.
func (f *file) hasFolderRole() bool {
	return f.FolderRole != "" && f.FolderRole != contract.RoleContext
}

// has reports whether the file is there and holds this version.
func (f *file) has(version model.VersionID) bool { return f != nil && f.Version == version }

func (f *file) proposes(unit string) bool {
	if f.hasFolderRole() {
		return f.FolderRole == contract.RoleProposal
	}
	return slices.ContainsFunc(f.Heads, func(head grouping.Head) bool {
		return head.Role == contract.RoleProposal && inUnit(head.Unit, unit)
	})
}

// inUnit reports whether a part belongs to the wanted unit. No unit stands for the whole file.
func inUnit(unit, wanted string) bool { return wanted == "" || unit == wanted }

// read returns a file as it is now, or nil if it has gone.
func (s *fileSet) read(e disk.Entry, taken time.Time) *file {
	if why, missed := s.missed[e.Name]; missed {
		return &file{Refused: true, Reason: why}
	}
	if !e.Stamp.Exists() {
		return nil
	}
	stat := cacheStat(e.Stamp, taken)
	if why := whyNotOpened(e); why != "" {
		return &file{Stat: stat, Refused: true, Reason: why}
	}
	data, err := s.site.read(e.Name, contract.MaxBytes)
	if absent(err) {
		return nil
	}
	if err != nil {
		// The cause may pass with no change of stamp, as when descriptors ran out.
		stat.Racy = true
		return &file{Stat: stat, Refused: true, Reason: disk.Cause(err)}
	}
	f := file{Version: model.VersionOf(data)}
	if old := s.byPath[e.Name]; old.has(f.Version) {
		f = *old
		f.Stat = stat
		return &f
	}
	f.Stat = stat
	switch doc, err := s.versions.parse(readingName{path: e.Name, version: f.Version}, data); {
	case err != nil:
		f.Refused = true
		f.Reason = whyRefused(err)
	case len(doc.Parts) == 0:
		f.Reason = doc.Reason
	default:
		f.Heads = cloneHeads(grouping.Describe(doc).Heads)
		s.versions.hold(f.Version, data)
	}
	return &f
}

func whyNotOpened(e disk.Entry) string {
	switch {
	case e.Stamp.Mode&fs.ModeSymlink != 0:
		return "a link, and links are not followed"
	case !e.Stamp.Mode.IsRegular():
		return disk.ErrNotRegular.Error()
	case !utf8.ValidString(e.Name):
		return "its name is not UTF-8"
	}
	return ""
}

// whyRefused shortens a reader's error for a list that names the file already.
func whyRefused(err error) string {
	e, ok := errors.AsType[*contract.Error](err)
	switch {
	case !ok:
		return err.Error()
	case e.Line > 0:
		return fmt.Sprintf("line %d: %s", e.Line, e.Cause)
	}
	return e.Cause
}

// cloneHeads copies the strings, any of which would keep its whole file in memory.
func cloneHeads(heads []grouping.Head) []grouping.Head {
	for i := range heads {
		h := &heads[i]
		for _, s := range []*string{&h.Title, &h.Contract, &h.Number, &h.Unit} {
			*s = strings.Clone(*s)
		}
	}
	return heads
}
