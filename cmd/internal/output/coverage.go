package output

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"parley/cmd/internal/cmdenv"
	"parley/contract/spec"
	"parley/model"
	"parley/model/agenttext"
	"parley/model/sanitize"
)

// Coverage is the report of `coverage`.
type Coverage struct {
	Schema int `json:"schema"`
	// Spec is empty if there is none.
	Spec  string     `json:"spec"`
	Items []specItem `json:"items"`
	// Unasked are the criteria that nothing in the spec seems to ask for.
	Unasked    []unasked `json:"unasked"`
	OtherSpecs []string  `json:"other_specs,omitempty"`

	source *model.Coverage
}

type specItem struct {
	ID      string         `json:"id"`
	Text    string         `json:"text"`
	Line    int            `json:"line"`
	Kind    spec.Kind      `json:"kind"`
	Planned []string       `json:"planned"`
	Status  model.Progress `json:"status"`
	Links   []specLink     `json:"links"`
	Changed bool           `json:"changed,omitempty"`
}

type specLink struct {
	Contract  string  `json:"contract"`
	Criterion string  `json:"criterion"`
	By        spec.By `json:"by"`
}

type unasked struct {
	Contract  string `json:"contract"`
	Criterion string `json:"criterion"`
	Text      string `json:"text"`
}

// NewCoverage reports on one of a workspace's specs.
func NewCoverage(coverage *model.Coverage, specs []model.SpecFile) Coverage {
	report := Coverage{Schema: cmdenv.Schema, Spec: coverage.File.Path, source: coverage}
	report.Items = each(coverage.Items, func(item model.ItemCoverage) specItem {
		links := each(item.Links, func(l model.ContractLink) specLink {
			return specLink{l.Contract.ID, l.Criterion, l.By}
		})
		return specItem{
			item.ID, item.Text, item.Line, item.Kind, cmdenv.List(item.Planned), item.Status, links, item.Changed(),
		}
	})
	report.Unasked = each(coverage.Extras, func(x model.ContractExtra) unasked {
		return unasked{x.Contract.ID, x.Criterion, x.Text}
	})
	for _, other := range specs {
		if other.Path != report.Spec {
			report.OtherSpecs = append(report.OtherSpecs, other.Path)
		}
	}
	return report
}

// Print writes the report as text.
func (r Coverage) Print(w io.Writer) {
	if r.Spec == "" {
		cmdenv.Hang(w, "", model.NoSpec)
		return
	}
	requirements := r.source.Of(spec.Requirement)
	if len(requirements) == 0 {
		cmdenv.Hang(w, "", r.Spec+": "+model.NoFeatures)
	} else {
		cmdenv.Hang(w, "", r.Spec+": "+r.source.Tally())
		fmt.Fprintln(w)
	}
	for _, item := range requirements {
		facts := each(item.Facts(), func(f model.Fact) string { return f.Text })
		cmdenv.Hang(w, fmt.Sprintf("  %-9s  ", item.Status), joined("\n  ", item.Label(), strings.Join(facts, "; ")))
	}
	var nonGoals []string
	for _, item := range r.source.Of(spec.NonGoal) {
		nonGoals = append(nonGoals, joined("\n! seems to be built by ", item.Label(), item.Suggestions()))
	}
	printList(w, "Non-goals", nonGoals)
	printList(w, "Not asked for by the spec, to judge by their words", each(r.Unasked, func(x unasked) string {
		return x.Contract + " " + x.Criterion + ": " + x.Text
	}))
	printList(w, "Other specs, which `parley coverage CONTRACT` shows", r.OtherSpecs)
}

func printList(w io.Writer, title string, items []string) {
	if len(items) > 0 {
		fmt.Fprintln(w)
		cmdenv.Hang(w, "", title)
	}
	for _, item := range items {
		cmdenv.Hang(w, "  - ", item)
	}
}

// printSpec says how terms that are being signed stand against the spec and the standards.
func printSpec(w io.Writer, served *model.Served, standards []spec.Standard) {
	if served != nil {
		printList(w, "Against the spec, "+served.Spec.Path, each(served.Groups(), func(g model.ItemGroup) string {
			return g.Title + ": " + strings.Join(g.Labels, "; ")
		}))
	}
	printList(w, "Your standards, which are no part of the terms", agenttext.Standards(standards))
}

// Guidance is what the generator should know as it proposes.
type Guidance struct {
	Uncovered []string `json:"uncovered,omitempty"`
	Standards []string `json:"standards,omitempty"`
}

// Advice gives it as lines of text, or "".
func (g Guidance) Advice() string {
	list := func(title string, items []string) string {
		if len(items) == 0 {
			return ""
		}
		lines := slices.Insert(each(items, sanitize.Line), 0, title+":")
		return strings.Join(lines, "\n- ") + "\n"
	}
	return list(agenttext.UncoveredTitle, g.Uncovered) + list(agenttext.StandardsTitle, g.Standards)
}
