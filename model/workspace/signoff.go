package workspace

import (
	"bytes"
	"errors"
	"path"
	"strings"
	"unicode"

	"parley/contract"
	"parley/model"
	"parley/model/agenttext"
	"parley/model/workspace/internal/scan"
	"parley/model/workspace/internal/store"
)

// signoffMark opens the last line of every sign-off file, so that no one else's
// file is written over.
const signoffMark = "<!-- Written by Parley for "

func markOf(key model.Key) string {
	return signoffMark + fileName(string(key)) + ". Editing this file decides nothing. -->"
}

const maxSignoff = 4 * contract.MaxBytes

var errForeignFile = errors.New("a file that is not Parley's is in the way")

// SignoffPath is where a contract's sign-off file goes, relative to the
// workspace, or "" if the config turns them off.
func (w *Workspace) SignoffPath(s *model.Summary) string {
	cfg := w.Config().Signoff
	name, beside := s.ID, s.Proposal
	if beside == "" && len(s.Files) > 0 {
		beside = s.Files[0]
	}
	folder := path.Dir(beside)
	switch {
	case cfg.Off:
		return ""
	case cfg.Dir != "":
		folder, name = cfg.Dir, path.Join(s.Home, s.ID)
	}
	return path.Join(folder, fileName(name)+scan.SignoffSuffix)
}

// fileName keeps of an id, which agents choose, only letters and digits of any script.
func fileName(id string) string {
	words := strings.FieldsFunc(id, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '.'
	})
	name := []rune(strings.TrimLeft(strings.Join(words, "-"), ".-"))
	if len(name) == 0 {
		return "contract"
	}
	return string(name[:min(len(name), 60)])
}

// renewSignoff rewrites the sign-off file when what a look has just journalled
// lapsed or restored an approval, or moved the gate. It also makes up for a crash that came between
// a decision and its file.
func (w *Workspace) renewSignoff(was *model.Summary, c *model.Contract, saving bool) {
	r := w.Records[c.Key]
	grown := r.grown
	r.grown = false
	if saving && grown && len(r.unsaved) == 0 && r.Gist.Decided &&
		(c.Approval != was.Approval || c.GateOpen() != was.GateOpen() || c.Approval == model.ApprovalLapsed || c.Undelivered) {
		w.writeSignoff(c)
	}
}

// signoffConflicts reports whether a merge left its markers in the sign-off file.
func (w *Workspace) signoffConflicts(c *model.Contract) bool {
	if w.opts.ReadOnly || !w.Records[c.Key].Gist.Decided || w.Config().Signoff.Off {
		return false
	}
	text, _ := w.dir.Read(w.SignoffPath(&c.Summary), maxSignoff)
	return bytes.HasPrefix(text, []byte("<<<<<<< ")) || bytes.Contains(text, []byte("\n<<<<<<< "))
}

// mendSignoffs rewrites the conflicted sign-off files from the merged journals.
func (w *Workspace) mendSignoffs(l *look) {
	if len(l.conflicted) == 0 {
		return
	}
	unlock, err := w.acquire(l.ctx, lookPatience)
	if err != nil {
		return // The next decision rewrites them.
	}
	defer unlock()
	for _, c := range l.conflicted {
		// A decision that came before the lock has written its own.
		if w.signoffConflicts(c) {
			w.writeSignoff(c)
		}
	}
}

// writeSignoff writes the file if its content would change. The lock must be held.
func (w *Workspace) writeSignoff(c *model.Contract) {
	name, g := w.SignoffPath(&c.Summary), &w.Records[c.Key].Gist
	// A folder that is gone stays gone.
	if name == "" || g.Shelved != nil || w.Config().Signoff.Dir == "" && !w.dir.Stat(path.Dir(name)).Mode.IsDir() {
		return
	}
	text := []byte(strings.TrimRight(agenttext.Signoff(c), "\n") + "\n\n" + markOf(c.Key) + "\n")
	stamp := w.dir.Stat(name)
	old, _ := w.dir.Read(name, maxSignoff)
	switch {
	case g.Reused != "" && !bytes.Contains(old, []byte(markOf(c.Key))):
		// The name is its successor's by now.
	case stamp.Exists() && (!stamp.Mode.IsRegular() || !bytes.Contains(old, []byte(signoffMark))):
		w.signoffFault = &store.Error{Verb: "write", Path: name, Err: errForeignFile}
	case bytes.Equal(old, text):
		w.signoffFault = nil
	default:
		w.signoffFault = w.write(name, text)
	}
}
