package check

import (
	"os"
	"path/filepath"
	"slices"
	"time"

	"parley/contract/lint"
)

// sameInstant is how far apart the times of files from one checkout may lie.
const sameInstant = 2 * time.Second

// staleClaims flags a handoff's own evidence when the code has changed since,
// unless each command of it has been run again here.
func (r *run) staleClaims() {
	if r.fields() == nil || r.Tree == "" {
		return
	}
	changed, files := r.changedSinceHandoff()
	if !changed || !slices.ContainsFunc(r.Commands, func(c Command) bool { return c.Claim != nil && c.Here == nil }) {
		return
	}
	message := "the code changed after the handoff reported its evidence"
	if len(files) > 0 {
		message += ": " + some(files)
	}
	r.flag(lint.EvidenceStale, "evidence", message)
}

// changedSinceHandoff compares with the tree noted at the first check of this
// handoff. Until there is such a note, only file times can tell.
func (r *run) changedSinceHandoff() (changed bool, files []string) {
	handoff, err := os.Stat(filepath.Join(r.ws.Root(), r.handoff.Path))
	if err != nil {
		return false, nil
	}
	for _, f := range r.Files {
		info, err := os.Lstat(filepath.Join(r.ws.Project(), f.Path))
		if err == nil && info.ModTime().Sub(handoff.ModTime()) > sameInstant {
			files = append(files, f.Path)
		}
	}
	if r.ws.StateDir() == "" {
		return len(files) > 0, files
	}
	// A handoff that is written again, word for word, speaks of the code anew.
	stamp := handoff.ModTime().UTC().Format(time.RFC3339Nano) + " "
	note := filepath.Join(r.ws.StateDir(), "handoffs", string(r.handoff.Version))
	if noted, err := os.ReadFile(note); err == nil && len(noted) == len(stamp+r.Tree) && string(noted[:len(stamp)]) == stamp {
		return string(noted) != stamp+r.Tree, files
	}
	if len(files) == 0 && !r.ws.ReadOnly() && os.MkdirAll(filepath.Dir(note), 0o700) == nil {
		_ = os.WriteFile(note, []byte(stamp+r.Tree), 0o600) // Without the note, file times serve again.
	}
	return len(files) > 0, files
}
