package agenttext

import "parley/model"

// memory tells what is new to a listener from what it has been told.
type memory struct {
	before, now map[string]bool
	// skipped is set once anything is left out for having been told.
	skipped bool
}

func newMemory(told []string) memory {
	m := memory{before: map[string]bool{}, now: map[string]bool{}}
	for _, item := range told {
		m.before[item] = true
	}
	return m
}

// isNew reports whether something has yet to be told, and counts it as told.
func (m *memory) isNew(key string) bool {
	item := fingerprint(key)
	m.now[item] = true
	return !m.before[item]
}

func fingerprint(text string) string { return string(model.VersionOf([]byte(text))[:12]) }
