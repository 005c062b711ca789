package model

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"parley/contract/naming"
	"parley/contract/natural"
)

// UnknownError says that a name matches no contract, or the several Candidates.
type UnknownError struct {
	Name       string
	Candidates []string
}

func (e *UnknownError) Error() string {
	if len(e.Candidates) == 0 {
		return fmt.Sprintf("no contract is named %q", e.Name)
	}
	return fmt.Sprintf("%q names several contracts; use one of: %s", e.Name, strings.Join(e.Candidates, ", "))
}

// Find resolves a key, an id, home/id or the number that opens an id. A contract
// whose files are gone gives way to a current one of the same name. The error is
// an *UnknownError.
func (s *Snapshot) Find(name string) (*Summary, error) {
	for _, matches := range []func(*Summary) bool{
		func(c *Summary) bool { return string(c.Key) == name && c.ID != name },
		func(c *Summary) bool { return c.ID == name || c.Home != "" && path.Join(c.Home, c.ID) == name },
		func(c *Summary) bool { return normalizeID(c.ID) == normalizeID(name) },
		// "task-1" is short for "task-1-late-fee".
		func(c *Summary) bool { return naming.Split(c.ID).Lead().String() == normalizeID(name) && name != "" },
	} {
		found := s.where(matches)
		if living := slices.DeleteFunc(slices.Clone(found), (*Summary).isGone); len(living) > 0 {
			found = living
		}
		if len(found) == 1 {
			return found[0], nil
		}
		if len(found) > 1 {
			return nil, &UnknownError{Name: name, Candidates: distinctNames(found)}
		}
	}
	return nil, &UnknownError{Name: name}
}

// isGone reports whether a contract was put away, or its proposal's file is no longer its own.
func (s *Summary) isGone() bool {
	proposalLeft := s.Earlier && s.Proposal != "" && !slices.Contains(s.Files, s.Proposal)
	return s.Archived || len(s.Files) == 0 || proposalLeft
}

// normalizeID spells an id so that "Sprint_03" and "sprint-3" are alike.
func normalizeID(id string) string {
	words := strings.FieldsFunc(strings.ToLower(id), func(r rune) bool { return r == '-' || r == '_' || r == ' ' })
	for i, word := range words {
		if strings.Trim(word, "0123456789") == "" {
			words[i] = strings.TrimLeft(word[:len(word)-1], "0") + word[len(word)-1:]
		}
	}
	return strings.Join(words, "-")
}

// distinctNames gives each contract a name that Find resolves to it alone.
func distinctNames(contracts []*Summary) []string {
	homes := map[string]int{}
	for _, c := range contracts {
		homes[c.Home]++
	}
	names := make([]string, len(contracts))
	for i, c := range contracts {
		names[i] = string(c.Key)
		if c.Home != "" && homes[c.Home] == 1 {
			names[i] = path.Join(c.Home, c.ID)
		}
	}
	return names
}

func (s *Snapshot) where(test func(*Summary) bool) []*Summary {
	var found []*Summary
	for i := range s.Contracts {
		if test(&s.Contracts[i]) {
			found = append(found, &s.Contracts[i])
		}
	}
	return found
}

// Current returns what an unnamed gate judges: the latest proposed contract
// that is not dropped or, if that is a task, its breakdown's approved tasks.
func (s *Snapshot) Current() []*Summary {
	var latest *Summary
	for _, c := range s.where(func(c *Summary) bool { return c.Proposal != "" && c.State != StateDropped }) {
		if latest == nil || comesLater(c, latest) {
			latest = c
		}
	}
	if latest == nil {
		return nil
	}
	approved := s.where(func(c *Summary) bool { return inOneBreakdown(c, latest) && c.GateOpen() })
	if len(approved) > 0 {
		return approved
	}
	return []*Summary{latest}
}

func inOneBreakdown(a, b *Summary) bool {
	return a.Task != nil && b.Task != nil && a.Proposal == b.Proposal
}

// comesLater goes by when the terms were proposed. In a tie, a breakdown starts
// at its first task, and sprint-10 follows sprint-9.
func comesLater(a, b *Summary) bool {
	switch {
	case !a.Proposed.Equal(b.Proposed):
		return a.Proposed.After(b.Proposed)
	case inOneBreakdown(a, b):
		return a.Task.Position < b.Task.Position
	}
	return natural.Compare(a.ID, b.ID) > 0
}
