// Package stats measures how a workspace's negotiations went. It only reads,
// and where there is nothing to measure it says so instead of giving zero.
package stats

import (
	"context"
	"fmt"
	"slices"
	"time"

	"parley/contract"
	"parley/contract/lint"
	"parley/model"
	"parley/model/check"
	"parley/model/workspace"
)

// Stats are the measures over a set of contracts.
type Stats struct {
	Contracts int
	// Rounds has, for each contract that the agents agreed on, the rounds it took.
	Rounds []int
	// FirstPass counts the first attempts that passed, of those that were settled.
	FirstPass Rate
	// Overruled counts the evaluator's judgements that the person went against,
	// of those on which the person also decided.
	Overruled   Rate
	Overrulings []model.Ruling
	// Earlier and Lately are Overruled for the older and the newer half of those judgements.
	// Both are empty while there are too few to compare.
	Earlier, Lately Rate
	// MissingContext counts the handoffs that left the receiver a gap to fill.
	MissingContext Rate
	// RedCombined counts the combinations that were red, of those green alone.
	RedCombined Rate
	// Waits has, for each handoff that the person decided on, how long that took.
	Waits []time.Duration
}

// Rate is a count out of a total. With a total of zero there is no data.
type Rate struct {
	Count int `json:"count"`
	Of    int `json:"of"`
}

func (r *Rate) add(counts bool) {
	r.Of++
	if counts {
		r.Count++
	}
}

// Load measures every contract of a snapshot.
func Load(ctx context.Context, ws *workspace.Workspace, snap *model.Snapshot) (*Stats, error) {
	s := &Stats{}
	var rulings []model.Ruling
	for _, summary := range snap.Contracts {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		c, err := ws.Contract(summary.Key)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", summary.ID, err)
		}
		s.add(c)
		rulings = append(rulings, c.Rulings()...)
	}
	s.addRulings(model.InOrder(rulings))
	return s, nil
}

// fewestForTrend is how many of the person's rulings it takes to speak of a trend.
const fewestForTrend = 6

func (s *Stats) addRulings(rulings []model.Ruling) {
	s.Overrulings = model.Overrulings(rulings)
	for i, r := range rulings {
		s.Overruled.add(r.Overrules)
		switch {
		case len(rulings) < fewestForTrend:
		case i < len(rulings)/2:
			s.Earlier.add(r.Overrules)
		default:
			s.Lately.add(r.Overrules)
		}
	}
}

// Trend is which way a rate is going.
type Trend string

// The trends.
const (
	Falling Trend = "falling"
	Level   Trend = "level"
	Rising  Trend = "rising"
)

// Trend compares Lately with Earlier. It is empty while they are.
func (s *Stats) Trend() Trend {
	// A difference of less than one ruling comes from halving an odd number.
	switch change := s.Lately.Count*s.Earlier.Of - s.Earlier.Count*s.Lately.Of; {
	case s.Earlier.Of == 0:
		return ""
	case change <= -s.Earlier.Of:
		return Falling
	case change >= s.Earlier.Of:
		return Rising
	}
	return Level
}

func (s *Stats) add(c *model.Contract) {
	s.Contracts++
	if rounds := roundsToAgree(c); rounds > 0 {
		s.Rounds = append(s.Rounds, rounds)
	}
	if len(c.Attempts) > 0 {
		if first := c.Attempts[0]; first.Outcome != model.StateDelivered {
			s.FirstPass.add(first.Outcome == model.StatePassed)
		} else if first.Ended != nil {
			s.FirstPass.add(first.Ended.Kind == model.DecideAccept)
		}
	}
	for i := range c.Attempts {
		s.addHandoff(c, &c.Attempts[i])
	}
	s.addCombinations(c)
}

// roundsToAgree counts the agents' wordings up to the first that the evaluator
// accepted, or returns 0.
func roundsToAgree(c *model.Contract) int {
	rounds := 0
	for _, round := range c.Rounds {
		if !round.Amended {
			rounds++
		}
		if round.Verdict == contract.VerdictAccept {
			return max(rounds, 1)
		}
	}
	return 0
}

func (s *Stats) addHandoff(c *model.Contract, attempt *model.Attempt) {
	if attempt.Handoff == nil {
		return
	}
	if part := attempt.Handoff.Part; part.Handoff != nil {
		unknownBase := func(f lint.Finding) bool { return f.Rule == lint.UnknownBase }
		lostBase := attempt.Ended != nil && slices.ContainsFunc(attempt.Ended.Findings, unknownBase)
		s.MissingContext.add(lostBase || len(lint.IncompleteHandoff(attempt.Handoff.Path, part)) > 0)
	}
	for _, d := range c.Decisions {
		decides := d.Kind == model.DecideAccept || d.Kind == model.DecideReturn || d.Kind == model.DecideEscalate
		if decides && d.Attempt == attempt.Number {
			s.Waits = append(s.Waits, max(d.Time.Sub(attempt.Opened), 0))
			return
		}
	}
}

// addCombinations counts each tree once for each set of branches it was merged with.
func (s *Stats) addCombinations(c *model.Contract) {
	type run struct{ tree, what string }
	alone, failedAlone := map[run]bool{}, map[string]bool{}
	for _, ran := range c.Receipts {
		if ran.Mode == model.RunHere {
			alone[run{ran.Tree, ran.Command}] = ran.ExitStatus == 0
			failedAlone[ran.Tree] = failedAlone[ran.Tree] || ran.ExitStatus != 0
		}
	}
	red := map[run]bool{}
	for _, ran := range c.Receipts {
		if ran.Mode != model.RunCombined || ran.NotRun {
			continue
		}
		green, known := alone[run{ran.Tree, ran.Command}]
		if !known {
			// Unless a run here says otherwise, work that is handed off claims to be green.
			green = ran.Attempt > 0 && (ran.Command != check.MergeCommand || !failedAlone[ran.Tree])
		}
		if combination := (run{ran.Tree, fmt.Sprint(ran.With)}); green {
			red[combination] = red[combination] || ran.ExitStatus != 0
		}
	}
	for _, turned := range red {
		s.RedCombined.add(turned)
	}
}
