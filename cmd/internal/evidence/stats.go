package evidence

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"parley/cmd/internal/cmdenv"
	"parley/contract/english"
	"parley/model"
	"parley/model/stats"
)

// StatsCommand is parley stats.
func StatsCommand(env *cmdenv.Env) *cobra.Command {
	var asJSON, export bool
	cmd := &cobra.Command{
		Use:   "stats",
		Short: "Measure how the negotiations and handoffs went",
		Long: `Show rounds to agreement, the first-attempt pass rate, where the person
overruled the evaluator and whether that is falling, and three measures of
handoffs. A measure with no data says so, and is null in JSON.`,
		Example: "  parley stats\n  parley stats --overrulings > overrulings.jsonl",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ws, snap, err := env.Scan(cmd.Context())
			if err != nil {
				return err
			}
			s, err := stats.Load(cmd.Context(), ws, snap)
			switch {
			case err != nil:
				return err
			case export:
				return exportOverrulings(env, s.Overrulings)
			case asJSON:
				return cmdenv.JSON(env.Out, newStatsJSON(s))
			}
			printStats(env.Out, s)
			return nil
		},
	}
	cmd.Flags().BoolVar(&export, "overrulings", false, "print each overruling as a line of JSON")
	jsonFlag(cmd, &asJSON)
	return cmd
}

func exportOverrulings(env *cmdenv.Env, overrulings []model.Ruling) error {
	if len(overrulings) == 0 {
		fmt.Fprintln(env.Err, "The person has not overruled the evaluator.")
	}
	for _, o := range overrulings {
		if err := cmdenv.JSONLine(env.Out, o); err != nil {
			return err
		}
	}
	return nil
}

func printStats(w io.Writer, s *stats.Stats) {
	if s.Contracts == 0 {
		fmt.Fprintln(w, "No data: there are no contracts in this workspace.")
		return
	}
	const barWidth = 20
	fmt.Fprintln(w, english.Count(s.Contracts, "contract"))
	for _, m := range s.Measures() {
		if m.Value == "" {
			fmt.Fprintf(w, "\n%s: no data\n", m.Title)
			cmdenv.Hang(w, "  ", m.Missing)
			continue
		}
		fmt.Fprintf(w, "\n%s: %s\n", m.Title, m.Value)
		for _, bar := range m.Bars {
			filled := (bar.Count*barWidth + bar.Of - 1) / bar.Of
			fmt.Fprintf(w, "  %-12s %-*s %d\n", bar.Label, barWidth, strings.Repeat("█", filled), bar.Count)
		}
	}
	if len(s.Overrulings) > 0 {
		fmt.Fprintln(w, "\nLatest overrulings")
	}
	for _, o := range s.Overrulings[max(len(s.Overrulings)-10, 0):] {
		cmdenv.Hang(w, "  ", o.Subject())
		cmdenv.Hang(w, "    evaluator  ", o.Evaluator.String())
		cmdenv.Hang(w, "    person     ", o.Person.String())
	}
}

type statsJSON struct {
	Schema         int            `json:"schema"`
	Contracts      int            `json:"contracts"`
	Rounds         *spread        `json:"rounds_to_agreement"`
	FirstPass      *stats.Rate    `json:"first_attempt_passed"`
	Overruled      *stats.Rate    `json:"overruled"`
	Trend          *trend         `json:"overruled_trend"`
	MissingContext *stats.Rate    `json:"missing_context"`
	RedCombined    *stats.Rate    `json:"red_when_combined"`
	Waits          *spread        `json:"seconds_to_decision"`
	Overrulings    []model.Ruling `json:"overrulings"`
}

type trend struct {
	Direction stats.Trend `json:"direction"`
	Earlier   stats.Rate  `json:"earlier"`
	Lately    stats.Rate  `json:"lately"`
}

type spread struct {
	Median float64 `json:"median"`
	Of     int     `json:"of"`
}

func newStatsJSON(s *stats.Stats) statsJSON {
	rate := func(r stats.Rate) *stats.Rate {
		if r.Of == 0 {
			return nil
		}
		return &r
	}
	out := statsJSON{
		Schema: cmdenv.Schema, Contracts: s.Contracts, FirstPass: rate(s.FirstPass), Overruled: rate(s.Overruled),
		MissingContext: rate(s.MissingContext), RedCombined: rate(s.RedCombined),
		Overrulings: cmdenv.List(s.Overrulings),
	}
	if s.Trend() != "" {
		out.Trend = &trend{s.Trend(), s.Earlier, s.Lately}
	}
	if len(s.Rounds) > 0 {
		out.Rounds = &spread{stats.Median(s.Rounds), len(s.Rounds)}
	}
	if len(s.Waits) > 0 {
		out.Waits = &spread{time.Duration(stats.Median(s.Waits)).Seconds(), len(s.Waits)}
	}
	return out
}
