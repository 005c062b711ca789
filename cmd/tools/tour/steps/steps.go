// Package steps plays the person's part in the demo, from the first frame to
// the last acceptance. The demo's test, the README's recording and the check
// of an installation all take this one path.
package steps

import (
	"fmt"
	"time"

	"parley/cmd/tools/terminal"
)

// Step is keys to press, and what the screen then shows.
type Step struct {
	Keys string
	See  []string
	// Hold is how long a viewer needs for the screen.
	Hold time.Duration
	// Still marks the screen that stands for the whole product.
	Still bool
}

const (
	glance = 1200 * time.Millisecond
	read   = 3500 * time.Millisecond
)

func step(hold time.Duration, keys string, see ...string) Step {
	return Step{Keys: keys, See: see, Hold: hold}
}

// all is the whole demo.
func all() []Step {
	return []Step{
		step(2*glance, "", "2 waiting for you", "R3"),
		step(glance, "/sprint-2\r\r", "round 3", "AGREED"),
		step(read, "[[", "round 1", "say whether a trailing"),
		step(2*glance, "]", "round 2"),
		{Keys: "] ", See: []string{"round 3", "weakened"}, Hold: read, Still: true},
		step(glance, "x", "enter save"),
		step(2*glance, "Keep 200 ms, and bring back reordering", "bring back reordering"),
		step(read, "\r", "R4 ✓", "AGREED"),
		step(read, "a", "y approve"),
		step(glance, "y", "FAILED"),
		step(read, "2", "tags are lost"),
		step(glance, "x", "enter save"),
		step(2*glance, "Fix these two\r", "PASSED"),
		step(2*glance, "A", "y accept"),
		step(glance, "y", "ACCEPTED"),
		step(2*glance, " ", "Export to CSV", "AGREED"),
		step(glance, "ji", "Ask the generator about C1"),
		step(2*glance, "Even if the list is empty?", "list is empty?"),
		step(read, "\r", "An empty list exports"),
		step(read, "a", "y approve", "missing: F8 Bookmark import"),
		step(glance, "y", "PASSED"),
		step(read, "3", "forbidden", "store/entries.tsv"),
		step(glance, "x", "enter save"),
		step(2*glance, "Leave the store alone\r", "fixed, they say"),
		step(2*glance, "v", "sh export/test.sh header", "y run"),
		step(read, "y", "3 of 3 commands passed"),
		step(2*glance, "A", "y accept"),
		step(2*glance, "y", "that was all"),
		step(read, "6", "7 of 9 delivered", "left out by sprint-3"),
	}
}

// Play takes the steps on a terminal that runs the demo, and quits it. Reached,
// if not nil, is called after each step.
func Play(term *terminal.Terminal, reached func(Step)) error {
	const limit = time.Minute
	for i, s := range all() {
		term.Type(s.Keys)
		if err := term.Await(limit, terminal.Shows(s.See...)); err != nil {
			return fmt.Errorf("step %d, keys %q, waiting for %q: %w", i+1, s.Keys, s.See, err)
		}
		if reached != nil {
			reached(s)
		}
	}
	term.Type("q")
	status, err := term.Wait(limit)
	if err == nil && status != 0 {
		err = fmt.Errorf("the demo ended with status %d:\n%s", status, term.Screen())
	}
	return err
}
