package check

import (
	"os"
	"path/filepath"
	"slices"
	"time"

	"parley/contract/lint"
	"parley/model"
)

// How much later than a reply a file may be stamped and still belong with it:
// as its author wrote it, and when a checkout has written both again.
const (
	sameInstant  = 2 * time.Second
	longCheckout = time.Minute
)

// staleClaims flags a handoff's own evidence when the code has changed since,
// unless each command of it has been run again here.
func (r *run) staleClaims() {
	if r.fields() == nil || r.Tree == "" {
		return
	}
	changed, files := r.changedSince(r.handoff)
	if !changed || !slices.ContainsFunc(r.Commands, func(c Command) bool { return c.Claim != nil && c.Here == nil }) {
		return
	}
	message := "the code changed after the handoff reported its evidence"
	if len(files) > 0 {
		message += ": " + some(files)
	}
	r.flag(lint.EvidenceStale, "evidence", message)
}

func (r *run) staleGrade() {
	if r.Tree == "" {
		return
	}
	stale := map[*model.Reply]bool{}
	for _, result := range r.c.Results() {
		grade := result.GradedIn
		if _, known := stale[grade]; !known && grade != nil {
			stale[grade], _ = r.changedSince(grade)
		}
		if stale[grade] {
			r.StaleGrades = append(r.StaleGrades, result.Thread)
		}
	}
}

// changedSince reports whether the code changed after an agent wrote a reply.
// It compares with the tree noted at the first check of that reply. Until there
// is such a note, only file times can tell.
func (r *run) changedSince(reply *model.Reply) (changed bool, files []string) {
	written, slack := reply.Time, sameInstant
	if info, err := os.Stat(filepath.Join(r.ws.Root(), reply.Path)); err == nil {
		if written = info.ModTime(); written.Sub(reply.Time) > sameInstant {
			slack = longCheckout
		}
	}
	for _, f := range r.Files {
		info, err := os.Lstat(filepath.Join(r.ws.Project(), f.Path))
		if err == nil && info.ModTime().Sub(written) > slack {
			files = append(files, f.Path)
		}
	}
	if r.ws.StateDir() == "" {
		return len(files) > 0, files
	}
	// A reply that is written again, word for word, speaks of the code anew.
	stamp := written.UTC().Format(time.RFC3339Nano) + " "
	note := filepath.Join(r.ws.StateDir(), "trees", string(reply.Version))
	if noted, err := os.ReadFile(note); err == nil && len(noted) == len(stamp+r.Tree) && string(noted[:len(stamp)]) == stamp {
		return string(noted) != stamp+r.Tree, files
	}
	if len(files) == 0 && !r.ws.ReadOnly() && os.MkdirAll(filepath.Dir(note), 0o700) == nil {
		_ = os.WriteFile(note, []byte(stamp+r.Tree), 0o600) // Without the note, file times serve again.
	}
	return len(files) > 0, files
}
