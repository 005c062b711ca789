package keys

import (
	"errors"
	"fmt"
	"maps"
	"slices"
)

// Map is the table with the person's own keys laid over it.
type Map struct {
	actions  map[string]Action
	bindings map[Action]Binding
}

// New applies the person's keys, by action name. An action that they name has
// only those keys, which other actions give up. The map is usable even beside
// an error, which names what was left out.
func New(own map[string][]string) (*Map, error) {
	m := &Map{actions: map[string]Action{}, bindings: map[Action]Binding{}}
	var faults []error
	defaults := map[Action][]string{}
	for _, group := range Table() {
		for _, b := range group.Bindings {
			defaults[b.Action], b.Keys = b.Keys, nil
			m.bindings[b.Action] = b
		}
	}
	for _, name := range slices.Sorted(maps.Keys(own)) {
		if _, known := defaults[Action(name)]; !known {
			faults = append(faults, fmt.Errorf("keys: no action is called %q", name))
			continue
		}
		delete(defaults, Action(name))
		for _, key := range own[name] {
			if !m.bind(key, Action(name)) {
				faults = append(faults, fmt.Errorf("keys: %q is given to both %s and %s", key, m.For(key), name))
			}
		}
	}
	for action, keys := range defaults {
		for _, key := range keys {
			m.bind(key, action)
		}
	}
	return m, errors.Join(faults...)
}

func (m *Map) bind(key string, action Action) bool {
	if m.For(key) != "" {
		return false
	}
	b := m.bindings[action]
	b.Keys = append(b.Keys, spelled(key))
	m.actions[spelled(key)], m.bindings[action] = action, b
	return true
}

func spelled(key string) string {
	if key == " " {
		return "space"
	}
	return key
}

// For returns the action of a key as Bubble Tea names it, or "".
func (m *Map) For(key string) Action { return m.actions[spelled(key)] }

// Binding returns an action's row, with the keys that it has now.
func (m *Map) Binding(action Action) Binding { return m.bindings[action] }

// Key returns what to press for an action: its first key, or the way through the menu.
func (m *Map) Key(action Action) string {
	if keys := m.bindings[action].Keys; len(keys) > 0 {
		return keys[0]
	}
	return ":" + string(action)
}
