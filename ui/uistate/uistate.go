// Package uistate keeps what is personal between runs: where one left off, the
// rounds last seen, and unsent drafts. It lives in the user's state directory,
// and never writes to a workspace.
package uistate

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"parley/model"
	"parley/model/disk"
)

// Place is where the person left off.
type Place struct {
	Contract model.Key    `json:"contract,omitempty"`
	Screen   string       `json:"screen,omitempty"`
	Thread   model.Thread `json:"thread,omitempty"`
	Sort     string       `json:"sort,omitempty"`
	Theme    string       `json:"theme,omitempty"`
	// Light is the terminal's last answer, the best guess until it gives the next.
	Light bool `json:"light,omitempty"`
}

// Draft is text that was typed and is not yet part of a decision.
type Draft struct {
	Name string `json:"name"`
	// About tells the person where to find it again.
	About string `json:"about"`
	Text  string `json:"text"`
}

type state struct {
	Place Place             `json:"place"`
	Seen  map[model.Key]int `json:"seen"`
	// Looked counts, for each contract, the news that the person has seen.
	Looked map[model.Key]int `json:"looked"`
	// Names are the Board's first contracts, to show until their states are known.
	Names []string `json:"names,omitempty"`
}

const (
	stateFile = "screen.json"
	// Each draft has its own file, so that two programs never overwrite each other's.
	draftsDir = "drafts"
)

// Memory is changed in Update and written by Flush, which may run beside it.
type Memory struct {
	dir      string
	readOnly bool
	drafts   map[string]Draft

	mu    sync.Mutex // guards state, unsaved and urgent
	state state
	// unsaved holds each file's next content; nil removes it.
	unsaved map[string]func() ([]byte, error)
	urgent  bool
	writing sync.Mutex
}

// Open reads what was kept in dir. What cannot be read is simply not remembered.
func Open(dir string, readOnly bool) *Memory {
	m := &Memory{dir: dir, readOnly: readOnly || dir == "", drafts: map[string]Draft{}}
	m.unsaved = map[string]func() ([]byte, error){}
	if data, err := os.ReadFile(filepath.Join(dir, stateFile)); err != nil || json.Unmarshal(data, &m.state) != nil {
		m.state = state{}
	}
	if m.state.Seen == nil {
		m.state.Seen = map[model.Key]int{}
	}
	if m.state.Looked == nil {
		m.state.Looked = map[model.Key]int{}
	}
	entries, _ := os.ReadDir(filepath.Join(dir, draftsDir))
	for _, entry := range entries {
		var draft Draft
		data, err := os.ReadFile(filepath.Join(dir, draftsDir, entry.Name()))
		if err == nil && filepath.Ext(entry.Name()) == ".json" && json.Unmarshal(data, &draft) == nil {
			m.drafts[draft.Name] = draft
		}
	}
	return m
}

// Place returns where the person left off.
func (m *Memory) Place() Place { return m.state.Place }

// SetPlace remembers where the person is.
func (m *Memory) SetPlace(place Place) {
	if was := m.state.Place; place != was {
		// A mere move of the cursor can wait for the next write.
		was.Thread = place.Thread
		m.change(place != was, func() { m.state.Place = place })
	}
}

// Names returns what SetNames was last given.
func (m *Memory) Names() []string { return m.state.Names }

// SetNames remembers the Board's first contracts.
func (m *Memory) SetNames(names []string) {
	if !slices.Equal(names, m.state.Names) {
		m.change(false, func() { m.state.Names = names })
	}
}

// Seen returns the last round of a contract that was on screen, or 0.
func (m *Memory) Seen(key model.Key) int { return m.state.Seen[key] }

// SetSeen remembers that a round was on screen.
func (m *Memory) SetSeen(key model.Key, round int) {
	if round != m.state.Seen[key] {
		m.change(true, func() { m.state.Seen[key] = round })
	}
}

// Looked returns a contract's count of news when it was last on screen, or 0.
func (m *Memory) Looked(key model.Key) int { return m.state.Looked[key] }

// SetLooked remembers that a contract's news has been seen.
func (m *Memory) SetLooked(s *model.Summary) {
	if s.News != m.state.Looked[s.Key] {
		m.change(true, func() { m.state.Looked[s.Key] = s.News })
	}
}

func (m *Memory) change(urgent bool, edit func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	edit()
	m.urgent = m.urgent || urgent
	m.unsaved[stateFile] = func() ([]byte, error) {
		m.mu.Lock()
		defer m.mu.Unlock()
		return json.Marshal(m.state)
	}
}

// Draft returns the text kept under a name, or "".
func (m *Memory) Draft(name string) string { return m.drafts[name].Text }

// Drafts returns every draft, by name.
func (m *Memory) Drafts() []Draft {
	var drafts []Draft
	for _, name := range slices.Sorted(maps.Keys(m.drafts)) {
		drafts = append(drafts, m.drafts[name])
	}
	return drafts
}

// Keep keeps a draft, or forgets it if it has no text.
func (m *Memory) Keep(draft Draft) {
	if draft.Text == m.Draft(draft.Name) {
		return
	}
	file := filepath.Join(draftsDir, fmt.Sprintf("%.12x.json", sha256.Sum256([]byte(draft.Name))))
	m.mu.Lock()
	defer m.mu.Unlock()
	m.urgent = true
	if draft.Text == "" {
		delete(m.drafts, draft.Name)
		m.unsaved[file] = nil
		return
	}
	m.drafts[draft.Name] = draft
	m.unsaved[file] = func() ([]byte, error) { return json.Marshal(draft) }
}

// Urgent reports whether Flush has something to write that should not wait.
func (m *Memory) Urgent() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return !m.readOnly && m.urgent
}

// Flush writes what has changed.
func (m *Memory) Flush() error {
	if m.readOnly {
		return nil
	}
	m.writing.Lock()
	defer m.writing.Unlock()
	m.mu.Lock()
	unsaved := maps.Clone(m.unsaved)
	clear(m.unsaved)
	m.urgent = false
	m.mu.Unlock()
	var faults []error
	for file, content := range unsaved {
		faults = append(faults, write(filepath.Join(m.dir, file), content))
	}
	return errors.Join(faults...)
}

func write(path string, content func() ([]byte, error)) error {
	if content == nil {
		if err := os.Remove(path); !errors.Is(err, os.ErrNotExist) {
			return err
		}
		return nil
	}
	data, err := content()
	if err != nil {
		return err
	}
	return disk.WriteFile(path, data, 0o700)
}
