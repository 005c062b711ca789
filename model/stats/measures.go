package stats

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"parley/contract/english"
)

// Measure is one statistic in words, with the bars of its chart.
type Measure struct {
	Title string
	// Value is empty when there is no data; Missing then says what would give some.
	Value, Missing string
	Bars           []Bar
}

// Bar is a count, to be drawn against a whole.
type Bar struct {
	Label string
	Rate
}

// Measures puts the stats into words, for the TUI and the command alike.
func (s *Stats) Measures() []Measure {
	return []Measure{
		s.rounds(),
		s.FirstPass.measure("Passed at the first attempt", "passed", "failed",
			"no first attempt has been graded"),
		s.Overruled.measure("The person overruled the evaluator", "overruled", "upheld",
			"the person has decided on nothing that the evaluator judged"),
		s.trend(),
		s.MissingContext.measure("Handoffs that left context to rebuild", "with a gap", "complete",
			"there is no handoff in five parts"),
		s.RedCombined.measure("Green alone, red when combined", "turned red", "stayed green",
			"no work has been run combined with another branch"),
		s.waits(),
	}
}

func (r Rate) measure(title, counted, rest, missing string) Measure {
	if r.Of == 0 {
		return Measure{Title: title, Missing: missing}
	}
	return Measure{
		Title: title, Value: fmt.Sprintf("%.0f%%, %d of %d", 100*float64(r.Count)/float64(r.Of), r.Count, r.Of),
		Bars: []Bar{{counted, r}, {rest, Rate{r.Of - r.Count, r.Of}}},
	}
}

func (s *Stats) trend() Measure {
	m := Measure{Title: "Are overrulings falling?"}
	if s.Trend() == "" {
		m.Missing = fmt.Sprintf("it takes %d decisions on what the evaluator judged", fewestForTrend)
		return m
	}
	m.Value = fmt.Sprintf("%s: %d of %d, then %d of %d",
		s.Trend(), s.Earlier.Count, s.Earlier.Of, s.Lately.Count, s.Lately.Of)
	m.Bars = []Bar{{"older half", s.Earlier}, {"newer half", s.Lately}}
	return m
}

func (s *Stats) rounds() Measure {
	m := Measure{Title: "Rounds to agreement"}
	if len(s.Rounds) == 0 {
		m.Missing = "no evaluator has accepted any terms"
		return m
	}
	m.Value = fmt.Sprintf("median %g, %s", Median(s.Rounds), over(len(s.Rounds), "contract"))
	m.Bars = histogram(s.Rounds, []int{2, 3, 4, 5}, "1 round", "2 rounds", "3 rounds", "4 rounds", "5 or more")
	return m
}

func (s *Stats) waits() Measure {
	m := Measure{Title: "From handoff to decision"}
	if len(s.Waits) == 0 {
		m.Missing = "no handoff has been accepted, returned or escalated"
		return m
	}
	m.Value = fmt.Sprintf("median %s, %s", span(time.Duration(Median(s.Waits))), over(len(s.Waits), "handoff"))
	edges := []time.Duration{5 * time.Minute, time.Hour, 24 * time.Hour}
	m.Bars = histogram(s.Waits, edges, "under 5 min", "under 1 h", "under a day", "longer")
	return m
}

func over(n int, noun string) string { return "over " + english.Count(n, noun) }

// histogram counts the values below each edge; the last label takes the rest.
// Empty bars at the end are left off.
func histogram[T cmp.Ordered](values, edges []T, labels ...string) []Bar {
	bars := make([]Bar, len(labels))
	for i, label := range labels {
		bars[i] = Bar{label, Rate{Of: len(values)}}
	}
	last := 0
	for _, value := range values {
		i, onEdge := slices.BinarySearch(edges, value)
		if onEdge {
			i++
		}
		bars[i].Count++
		last = max(last, i)
	}
	return bars[:last+1]
}

// Median returns the middle of values, of which there must be some.
func Median[T int | time.Duration](values []T) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (float64(sorted[(len(sorted)-1)/2]) + float64(sorted[len(sorted)/2])) / 2
}

func span(d time.Duration) string {
	switch {
	case d < time.Second:
		return "under 1 s"
	case d < time.Minute:
		return fmt.Sprintf("%.0f s", d.Seconds())
	case d < time.Hour:
		return fmt.Sprintf("%.0f min", d.Minutes())
	case d < 48*time.Hour:
		return fmt.Sprintf("%.1f h", d.Hours())
	}
	return fmt.Sprintf("%.1f days", d.Hours()/24)
}
