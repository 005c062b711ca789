package workspace

import (
	"bytes"
	"context"
	"errors"
	"path"
	"slices"
	"strings"
	"unicode"

	"parley/contract"
	"parley/model"
	"parley/model/agenttext"
	"parley/model/config"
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
func (w *Workspace) SignoffPath(s *model.Summary) string { return signoffPath(w.Config(), s) }

func signoffPath(cfg config.Config, s *model.Summary) string {
	name, beside := s.ID, s.Proposal
	if beside == "" && len(s.Files) > 0 {
		beside = s.Files[0]
	}
	folder := path.Dir(beside)
	switch {
	case cfg.Signoff.Off:
		return ""
	case cfg.Signoff.Dir != "":
		folder = cfg.Signoff.Dir
		name = path.Join(s.Home, s.ID)
	}
	return path.Join(folder, fileName(name)+scan.SignoffSuffix)
}

// fileName keeps of an id, which agents choose, only letters and digits of any script.
func fileName(id string) string {
	words := strings.FieldsFunc(id, func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Digit) && !strings.ContainsRune("_.", r)
	})
	name := []rune(strings.TrimLeft(strings.Join(words, "-"), ".-"))
	if len(name) == 0 {
		return "contract"
	}
	return string(name[:min(len(name), 60)])
}

// outdatesSignoff reports whether new events have lapsed or restored an approval, or
// moved the gate. It also makes up for a crash between a decision and its file.
func outdatesSignoff(before *model.Summary, c *model.Contract) bool {
	moved := c.Approval != before.Approval || c.GateOpen() != before.GateOpen()
	return moved || c.Approval == model.ApprovalLapsed || c.Undelivered
}

// signoffWriter keeps the sign-off files in step with the journals.
type signoffWriter struct {
	site *site
	// merged are the files that a merge has garbled, until the scan rewrites them.
	merged []signoff
	// fault lasts until a file is next written.
	fault error
}

// signoff is what one file is written from.
type signoff struct {
	contract *model.Contract
	record   *record
}

// wasMerged reports whether a merge has garbled the sign-off file: it left its
// markers there, or joined both sides' lines into a text that the journal does not give.
func (w *signoffWriter) wasMerged(c *model.Contract, r *record) bool {
	name := signoffPath(w.site.config(), &c.Summary)
	if w.site.opts.ReadOnly || !r.Index.decided() || name == "" {
		return false
	}
	text, err := w.site.read(name, maxSignoff)
	if bytes.HasPrefix(text, []byte("<<<<<<< ")) || bytes.Contains(text, []byte("\n<<<<<<< ")) {
		return true
	}
	return err == nil && hasMerge(c.History) && textID(text) != textID(signoffText(c))
}

// hasMerge reports whether a journal was ever written on two branches at once.
func hasMerge(history []model.Entry) bool {
	for i := 1; i < len(history); i++ {
		if !slices.Equal(history[i].Event.After, []model.EventID{history[i-1].Event.ID}) {
			return true
		}
	}
	return false
}

func signoffText(c *model.Contract) []byte {
	return []byte(strings.TrimRight(agenttext.Signoff(c), "\n") + "\n\n" + markOf(c.Key) + "\n")
}

// mendMerged writes the garbled files again, from the merged journals.
func (w *signoffWriter) mendMerged(ctx context.Context, lock *storeLock) {
	merged := w.merged
	w.merged = nil
	if len(merged) == 0 || lock.acquire(ctx, scanLockTimeout) != nil {
		return // Without the lock, the next decision mends them.
	}
	defer lock.release()
	for _, s := range merged {
		// A decision that came before the lock has written its own.
		if w.site.store.JournalStamp(s.contract.Key) == s.record.Stat.Stamp {
			w.write(s.contract, s.record)
		}
	}
}

// write writes the file if its content would change. The store's lock must be held.
func (w *signoffWriter) write(c *model.Contract, r *record) {
	cfg := w.site.config()
	name := signoffPath(cfg, &c.Summary)
	dir, there := w.site.locate(name)
	folderGone := cfg.Signoff.Dir == "" && !dir.Stat(path.Dir(there)).Mode.IsDir()
	onlyLinks := len(c.Decisions) == 0 && !dir.Stat(there).Exists()
	if name == "" || folderGone || r.Index.archived() {
		return
	}
	if onlyLinks {
		return // A link to the spec tells the agents nothing.
	}
	text := signoffText(c)
	stamp := dir.Stat(there)
	old, _ := dir.Read(there, maxSignoff)
	switch {
	case r.Index.Reused != "" && !bytes.Contains(old, []byte(markOf(c.Key))):
		// The name is its successor's by now.
	case stamp.Exists() && (!stamp.Mode.IsRegular() || !bytes.Contains(old, []byte(signoffMark))):
		w.fault = &store.Error{Verb: "write", Path: name, Err: errForeignFile}
	case bytes.Equal(old, text):
		w.fault = nil
	default:
		w.fault = w.site.write(name, text)
	}
}
