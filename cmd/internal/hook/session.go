package hook

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"parley/model"
	"parley/model/disk"
)

const forgetAfter = 30 * 24 * time.Hour

// session is what one run of one agent has been told. It lives in the person's
// state directory; losing it only repeats a message.
type session struct {
	Started time.Time `json:"started"`
	// Journals is how they stood at the last call.
	Journals map[model.Key]stamp         `json:"journals"`
	Handed   map[model.Key]model.EventID `json:"handed"`
	// Waiting is set once the agent calls wait, which hands over decisions itself.
	Waiting     bool      `json:"waiting"`
	ExemptUntil time.Time `json:"exempt_until"`

	path  string
	saved []byte
	lock  *flock.Flock
}

// stamp is a journal's size and time.
type stamp [2]int64

// openSession returns nil while another call of the same session is open. Agents
// run tools side by side, and that call will hand the news over.
func openSession(stateDir, name string) (*session, error) {
	dir := filepath.Join(stateDir, "sessions")
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	s := &session{path: filepath.Join(dir, string(model.VersionOf([]byte(name))[:32]))}
	s.lock = flock.New(s.path + ".lock")
	if locked, err := s.lock.TryLock(); !locked {
		return nil, err
	}
	var err error
	if s.saved, err = os.ReadFile(s.path); err != nil || json.Unmarshal(s.saved, s) != nil {
		forgetOld(dir)
	}
	if s.Handed == nil {
		s.Handed = map[model.Key]model.EventID{}
	}
	return s, nil
}

func (s *session) save() error {
	data, err := json.Marshal(s)
	if err != nil || bytes.Equal(data, s.saved) {
		return err
	}
	return disk.WriteFile(s.path, data, 0o700)
}

func (s *session) close() { _ = s.lock.Unlock() }

func forgetOld(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && !strings.HasSuffix(entry.Name(), ".lock") && time.Since(info.ModTime()) > forgetAfter {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
			_ = os.Remove(filepath.Join(dir, entry.Name()+".lock"))
		}
	}
}

// journalStamps is a cheap sign of news: every decision lengthens a journal.
func journalStamps(root string) map[model.Key]stamp {
	entries, _ := os.ReadDir(filepath.Join(root, store, "journal"))
	stamps := make(map[model.Key]stamp, len(entries))
	for _, entry := range entries {
		key, isJournal := strings.CutSuffix(entry.Name(), ".jsonl")
		if info, err := entry.Info(); err == nil && isJournal {
			stamps[model.Key(key)] = stamp{info.Size(), info.ModTime().UnixNano()}
		}
	}
	return stamps
}
