package check

import (
	"cmp"
	"slices"
	"strings"

	"parley/contract"
	"parley/contract/lint"
)

// seam flags a handoff that admits to no combined run, until the person has made
// one in full. It is quiet while there is no other work to combine with.
func (r *run) seam() {
	h := r.fields()
	if h == nil || !r.otherWork || slices.Contains(h.NotApplicable, "integration_state") {
		return
	}
	why := whyUnverified(h)
	// A red result speaks for itself; green takes every command, on one combination.
	green := map[string]int{}
	for _, c := range r.Commands {
		for _, together := range c.Combined {
			switch with := strings.Join(together.With, ", "); {
			case together.NotRun:
			case together.Stale:
				why = cmp.Or(why, "the code changed after it was combined with "+with)
			case !together.Passed() || green[with]+1 == len(r.Commands):
				return
			default:
				green[with]++
			}
		}
	}
	if why != "" {
		r.flag(lint.SeamUnverified, "integration_state", "the work was checked alone: "+why)
	}
}

func whyUnverified(h *contract.Handoff) string {
	no := func(said *bool) bool { return said != nil && !*said }
	switch {
	case no(h.AdjacentChangesCombined):
		return "it was never combined with adjacent changes"
	case no(h.SharedSeamVerified):
		return "its shared seam was not verified"
	}
	return ""
}
