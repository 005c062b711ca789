package exchange

import (
	"errors"
	"slices"
	"strings"

	"parley/cmd/internal/cmdenv"
	"parley/cmd/internal/output"
	"parley/model"
)

// goal is what ends a wait.
type goal struct {
	// agent is who waits. Its turn is the goal unless until is set.
	agent model.Party
	until model.State
}

// States lists what a wait can be for, in the order in which work meets them.
func States() []string {
	return []string{
		"proposed", "revising", "agreed", "approved", "delivered",
		"failed", "passed", "accepted", "escalated", "dropped",
	}
}

// ErrNoGoal is the error of a wait that names neither a role nor a state. Each
// caller rewords it, to say how they are named there.
var ErrNoGoal = errors.New("nothing to wait for")

func newGoal(as, until string) (goal, error) {
	role, err := cmdenv.Role()
	switch {
	case err != nil:
		return goal{}, err
	case as != "" && until != "":
		return goal{}, cmdenv.Usage("wait either as a role or until a state, not both")
	case until != "" && !slices.Contains(States(), until):
		return goal{}, cmdenv.Usage("%q is not a state: use one of %s", until, strings.Join(States(), ", "))
	case as != "":
		if role, err = cmdenv.ParseRole(as); err != nil {
			return goal{}, err
		}
		return goal{agent: role}, requireRole(role, "wait as "+string(role))
	case role == model.Nobody && until == "":
		return goal{}, ErrNoGoal
	case role == model.Nobody:
		role = model.Generator
	}
	return goal{agent: role, until: model.State(until)}, nil
}

func (g goal) result(s *model.Summary) output.Result {
	switch {
	case g.until == "" && s.Turn == g.agent, g.until != "" && reached(s, g.until):
		return output.Yes
	case finished(s), g.until != "" && s.Returned != "":
		return output.No
	}
	return output.Pending
}

// finished reports whether the agents have nothing more to do unless the person acts.
func finished(s *model.Summary) bool {
	return s.State == model.StateAccepted || s.State == model.StateDropped || s.State == model.StateEscalated
}

// reached reports whether a contract is at or past a state. Work need not pass
// through revising, failed, escalated or dropped, so nothing is past those.
func reached(s *model.Summary, until model.State) bool {
	switch {
	case until == model.StateApproved:
		return s.GateOpen()
	case s.State == until:
		return true
	case until == model.StateDelivered && s.Returned == model.SubjectWork:
		return false
	}
	if until == model.StateRevising || until == model.StateFailed {
		return false
	}
	return step(until) > 0 && step(s.State) > step(until)
}

// step places a state on the way from proposal to acceptance, or is 0.
func step(state model.State) int {
	return slices.Index([]model.State{
		model.StateProposed, model.StateRevising, model.StateAgreed, model.StateApproved,
		model.StateDelivered, model.StateFailed, model.StatePassed, model.StateAccepted,
	}, state) + 1
}
