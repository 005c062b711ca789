// Package session remembers what each run of an agent has been told, and which run
// is in each role's pane. It is all personal state: losing it only repeats a message.
package session

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"parley/model"
	"parley/model/agenttext"
	"parley/model/disk"
	"parley/model/workspace"
)

const forgetAfter = 30 * 24 * time.Hour

// Name tells one run of an agent, in one role, from the others.
type Name struct {
	ID   string
	Role model.Party
}

// Session is what one run of one agent has been told.
type Session struct {
	// Started is when it began, was resumed or lost its context.
	Started time.Time `json:"started"`
	// Greeted is set once it has been told its role.
	Greeted bool `json:"greeted"`
	// Journals is how they stood when it was last told all.
	Journals    map[model.Key]Stamp          `json:"journals"`
	Told        map[model.Key]agenttext.Told `json:"told"`
	ExemptUntil time.Time                    `json:"exempt_until"`

	// Engaged is set once it has taken part in a contract.
	Engaged bool `json:"engaged"`
	// Wakes is set once its program has shown that it can be woken.
	Wakes bool `json:"wakes"`
	// Woken holds the mark of the last brief that it was woken for, on each contract.
	Woken map[model.Key]string `json:"woken"`
	// Subagents counts those that are running, where their calls look like its own.
	Subagents int `json:"subagents"`
	// Displaced is a tool's result that the start of a waker took the place of.
	Displaced string `json:"displaced"`
	// Plan is the id of the contract that its last plan became.
	Plan string `json:"plan"`
}

// Stamp is a journal's size and time.
type Stamp [2]int64

func (n Name) path(ws *workspace.Workspace) string {
	hash := model.VersionOf([]byte(n.ID + "\x00" + string(n.Role)))
	return filepath.Join(ws.StateDir(), "sessions", string(hash[:32]))
}

// Read returns a session as it was last saved, or a blank one.
func Read(ws *workspace.Workspace, name Name) *Session {
	s := &Session{}
	if data, err := os.ReadFile(name.path(ws)); err != nil || json.Unmarshal(data, s) != nil {
		s = &Session{}
	}
	if s.Told == nil {
		s.Told = map[model.Key]agenttext.Told{}
	}
	if s.Woken == nil {
		s.Woken = map[model.Key]string{}
	}
	return s
}

// Update changes a session and saves it, unless change fails. Agents run tools side
// by side, so it waits for any other call of the same session.
func Update(ctx context.Context, ws *workspace.Workspace, name Name, change func(*Session) error) error {
	path := name.path(ws)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	lock := flock.New(path + ".lock")
	if _, err := lock.TryLockContext(ctx, time.Millisecond); err != nil {
		return err
	}
	defer disk.Release(lock)
	s := Read(ws, name)
	before, _ := json.Marshal(s)
	if s.Started.IsZero() {
		s.Started = time.Now()
		forgetOld(filepath.Dir(path))
	}
	if err := change(s); err != nil {
		return err
	}
	after, err := json.Marshal(s)
	if err != nil || bytes.Equal(after, before) {
		return err
	}
	return disk.WriteFile(path, after, 0o700)
}

// ClaimWaker makes this process the session's one waker, until it calls release.
// Release is nil if there already is one.
func ClaimWaker(ws *workspace.Workspace, name Name) (release func(), err error) {
	path := name.path(ws) + ".waker"
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(path)
	if claimed, err := lock.TryLock(); !claimed {
		return nil, err
	}
	return func() { disk.Release(lock) }, nil
}

func forgetOld(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && filepath.Ext(entry.Name()) == "" && time.Since(info.ModTime()) > forgetAfter {
			for _, suffix := range []string{"", ".lock", ".waker"} {
				_ = os.Remove(filepath.Join(dir, entry.Name()+suffix))
			}
		}
	}
}
