package ui

import (
	"slices"

	"parley/ui/coverage"
	"parley/ui/document"
	"parley/ui/evidence"
	"parley/ui/format"
	"parley/ui/grading"
	"parley/ui/history"
	"parley/ui/keys"
	"parley/ui/rounds"
	"parley/ui/screen"
	"parley/ui/stats"
)

// tab is one screen. A new screen is a row in tabs, and its key a row in keys.Table.
type tab struct {
	// key is the action that shows it, and its name.
	key  keys.Action
	make func(*screens) screen.Screen
	// ofContract is set if it shows the selected contract. It is then made anew for each.
	ofContract bool
	// aside is set if Back leads from it to the screen that the person came from.
	aside bool
	// steps names what Earlier and Later step through, if anything.
	steps string
	// own are the actions that work only on the screens that list them.
	own []keys.Action
}

// tabs are the screens, in the order of the tab key.
var tabs = []*tab{
	{
		key: keys.Board, own: []keys.Action{keys.Filter, keys.Sort},
		make: func(s *screens) screen.Screen { return s.board },
	}, {
		key: keys.Rounds, ofContract: true, steps: "rounds",
		own:  []keys.Action{keys.Compare, keys.Fold, keys.OpenAll},
		make: func(s *screens) screen.Screen { return rounds.New(s.memory) },
	}, {
		key: keys.Grading, ofContract: true, steps: "attempts", own: []keys.Action{keys.Fold, keys.OpenAll},
		make: func(s *screens) screen.Screen { return grading.New(s.checks) },
	}, {
		key: keys.Evidence, ofContract: true, steps: "files", own: []keys.Action{keys.Compare},
		make: func(s *screens) screen.Screen { return evidence.New(s.checks) },
	}, {
		key: keys.Document, ofContract: true, aside: true, steps: "files",
		make: func(*screens) screen.Screen { return document.New() },
	}, {
		key: keys.History, ofContract: true, aside: true,
		make: func(*screens) screen.Screen { return history.New() },
	}, {
		key: keys.Spec, steps: "specs",
		make: func(s *screens) screen.Screen { return coverage.New(s.jump) },
	}, {
		key:  keys.Stats,
		make: func(*screens) screen.Screen { return stats.New() },
	},
}

// tabFor returns the screen that an action shows, or nil.
func tabFor(action keys.Action) *tab {
	if at := slices.IndexFunc(tabs, func(t *tab) bool { return t.key == action }); at >= 0 {
		return tabs[at]
	}
	return nil
}

func (t *tab) name() string { return format.Sentence(string(t.key)) }

// ownersOf names the screens that have an action to themselves.
func ownersOf(action keys.Action) []string {
	var names []string
	for _, t := range tabs {
		if slices.Contains(t.own, action) {
			names = append(names, t.name())
		}
	}
	return names
}
