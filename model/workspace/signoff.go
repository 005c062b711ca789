package workspace

import (
	"bytes"
	"errors"
	"path"
	"strings"
	"unicode"

	"parley/contract"
	"parley/model"
	"parley/model/brief"
	"parley/model/workspace/internal/scan"
	"parley/model/workspace/internal/store"
)

// signoffMark ends every sign-off file, so that no one else's file is written over.
const signoffMark = "<!-- Written by Parley. Editing this file decides nothing. -->\n"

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
// lapsed or restored an approval. It also makes up for a crash that came between
// a decision and its file.
func (w *Workspace) renewSignoff(was *model.Summary, c *model.Contract, saving bool) {
	r := w.Records[c.Key]
	grown := r.grown
	r.grown = false
	if saving && grown && len(r.unsaved) == 0 && r.Gist.Decided &&
		(c.Approval != was.Approval || c.Approval == model.ApprovalLapsed || c.Undelivered) {
		w.writeSignoff(c)
	}
}

// writeSignoff writes the file if its content would change. The lock must be held.
func (w *Workspace) writeSignoff(c *model.Contract) {
	name, g := w.SignoffPath(&c.Summary), &w.Records[c.Key].Gist
	// The name may be a successor's by now, and a folder that is gone stays gone.
	if name == "" || g.Reused != "" || g.Shelved != nil ||
		w.Config().Signoff.Dir == "" && !w.dir.Stat(path.Dir(name)).Mode.IsDir() {
		return
	}
	w.signoffFault = nil
	text := []byte(strings.TrimRight(brief.Signoff(c), "\n") + "\n\n" + signoffMark)
	if stamp := w.dir.Stat(name); stamp.Exists() {
		old, _ := w.dir.Read(name, 4*contract.MaxBytes)
		if !stamp.Mode.IsRegular() || !isSignoff(old) {
			w.signoffFault = &store.Error{Verb: "write", Path: name, Err: errForeignFile}
			return
		}
		if bytes.Equal(old, text) {
			return
		}
	}
	w.signoffFault = w.write(name, text)
}

func isSignoff(data []byte) bool { return bytes.Contains(data, []byte(strings.TrimSpace(signoffMark))) }

// IsSignoff reports whether a path has the name of a sign-off file.
func IsSignoff(path string) bool { return scan.IsSignoff(path) }
