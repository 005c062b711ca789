package exchange

import (
	"strings"
	"testing"

	"parley/model"
)

func TestWhatEndsAWaitForAState(t *testing.T) {
	const shut = "not approved"
	// One letter for each of States: yes, no or pending.
	for _, row := range []struct {
		at   model.Summary
		want string
	}{
		{model.Summary{State: model.StateProposed, GateShut: shut}, "yppppppppp"},
		{model.Summary{State: model.StateRevising, GateShut: shut}, "yypppppppp"},
		{model.Summary{State: model.StateRevising, GateShut: shut, Returned: model.SubjectTerms}, "yynnnnnnnn"},
		{model.Summary{State: model.StateAgreed, GateShut: shut}, "ypyppppppp"},
		{model.Summary{State: model.StateApproved}, "ypyypppppp"},
		{model.Summary{State: model.StateApproved, GateShut: "not on disk"}, "ypyppppppp"},
		{model.Summary{State: model.StateFailed}, "ypyyyypppp"},
		{model.Summary{State: model.StateFailed, Returned: model.SubjectWork}, "ynyynynnnn"},
		{model.Summary{State: model.StatePassed, GateShut: shut}, "ypypypyppp"},
		{model.Summary{State: model.StateAccepted}, "ynyyynyynn"},
		{model.Summary{State: model.StateAccepted, GateShut: shut}, "ynynynyynn"},
		{model.Summary{State: model.StateEscalated, GateShut: shut}, "nnnnnnnnyn"},
		{model.Summary{State: model.StateDropped, GateShut: shut}, "nnnnnnnnny"},
	} {
		var got strings.Builder
		for _, state := range States() {
			got.WriteByte(goal{until: model.State(state)}.result(&row.at)[0])
		}
		if got.String() != row.want {
			t.Errorf("%s (gate %q, returned %q): got %s, want %s",
				row.at.State, row.at.GateShut, row.at.Returned, &got, row.want)
		}
	}
}
