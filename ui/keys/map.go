package keys

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/charmbracelet/bubbles/key"
)

// Map is the table with the person's own keys laid over it.
type Map struct {
	actions  map[string]Action
	bindings map[Action]key.Binding
}

// New applies the person's keys, by action name. An action that they name has
// only those keys, which other actions give up. The map is usable even beside
// an error, which names what was left out.
func New(own map[string][]string) (*Map, error) {
	m := &Map{actions: map[string]Action{}, bindings: map[Action]key.Binding{}}
	defaults := map[Action][]string{}
	for _, group := range Table() {
		for _, b := range group.Bindings {
			defaults[b.Action] = b.Keys
			// Until it gets a key, an action is reached through the menu.
			throughMenu := key.WithHelp(":"+string(b.Action), b.Hint)
			m.bindings[b.Action] = key.NewBinding(key.WithKeys([]string{}...), throughMenu)
		}
	}
	var faults []error
	for _, name := range slices.Sorted(maps.Keys(own)) {
		if _, known := defaults[Action(name)]; !known {
			faults = append(faults, fmt.Errorf("keys: no action is called %q", name))
			continue
		}
		delete(defaults, Action(name))
		for _, k := range own[name] {
			if !m.bind(k, Action(name)) {
				faults = append(faults, fmt.Errorf("keys: %q is given to both %s and %s", k, m.For(k), name))
			}
		}
	}
	for action, keys := range defaults {
		for _, k := range keys {
			m.bind(k, action)
		}
	}
	return m, errors.Join(faults...)
}

// bind gives an action a key, and reports whether the key was free.
func (m *Map) bind(name string, action Action) bool {
	if m.For(name) != "" {
		return false
	}
	b := m.bindings[action]
	b.SetKeys(append(b.Keys(), spelled(name))...)
	b.SetHelp(b.Keys()[0], b.Help().Desc)
	m.bindings[action] = b
	m.actions[spelled(name)] = action
	return true
}

func spelled(name string) string {
	if name == " " {
		return "space"
	}
	return name
}

// For returns the action of a key as Bubble Tea names it, or "".
func (m *Map) For(name string) Action { return m.actions[spelled(name)] }

// Binding returns an action's keys as they are now, with its hint.
func (m *Map) Binding(action Action) key.Binding { return m.bindings[action] }

// Key returns what to press for an action: its first key, or the way through the menu.
func (m *Map) Key(action Action) string { return m.bindings[action].Help().Key }
