// Package lint points at what a person should look at before signing. It is
// pure, and calls no model.
package lint

import (
	"fmt"
	"slices"
	"strings"

	"parley/contract"
)

// Rule is the fixed name of a rule, such as "vague-term".
type Rule string

// Severity says whether a finding fails a run.
type Severity string

// Only errors fail a run.
const (
	SeverityError   Severity = "error"
	SeverityWarning Severity = "warning"
)

// Thread names one criterion through all of its wordings. The zero value
// names none.
type Thread int

// Finding is one thing to look at.
type Finding struct {
	Rule     Rule     `json:"rule"`
	Severity Severity `json:"severity"`
	Path     string   `json:"path"`
	Line     int      `json:"line"`
	Message  string   `json:"message"`
	Fix      string   `json:"fix,omitempty"`
	// Thread is the criterion concerned, or zero for the contract as a whole.
	Thread Thread `json:"-"`
}

// Settings are the config's lint section.
type Settings struct {
	Off         []Rule      `yaml:"off"`
	QualityGate QualityGate `yaml:"quality_gate"`
}

// Filter returns the findings of the rules that are not switched off.
func (s Settings) Filter(findings []Finding) []Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f Finding) bool { return slices.Contains(s.Off, f.Rule) })
}

// Validate says what is wrong with the settings, or returns nil.
func (s Settings) Validate() error {
	for _, name := range s.Off {
		if _, ok := Lookup(name); !ok {
			return fmt.Errorf("no rule is named %q", name)
		}
	}
	known := gateItems()
	for _, item := range s.QualityGate.Items {
		if !slices.Contains(known, item) {
			return fmt.Errorf("the quality gate has no item %q; it has %s", item, strings.Join(known, ", "))
		}
	}
	if n, t := len(s.QualityGate.items()), s.QualityGate.Threshold; t < 0 || t > n {
		return fmt.Errorf("the quality gate's threshold is %d, but it has %d items", t, n)
	}
	return nil
}

// QualityGate configures the checklist of a task breakdown. Zero values mean
// all eleven items and a threshold of eight, or the same share of fewer items.
type QualityGate struct {
	Items     []string `yaml:"items"`
	Threshold int      `yaml:"threshold"`
}

// History is one contract, already lined up by criterion.
type History struct {
	Rounds   []Round
	Attempts []Attempt
	// Progress is the latest progress part, or nil.
	Progress     *contract.Part
	ProgressPath string
	// StartedUnapproved is set when progress showed work before any approval.
	StartedUnapproved bool
}

// Round is one wording with the reviews that answer it.
type Round struct {
	// Document holds the proposal, and its sibling tasks if it has any. Both
	// are nil when no proposal was ever seen.
	Document *contract.Document
	Proposal *contract.Part
	// Threads has one entry for each of the proposal's criteria.
	Threads []Thread
	// Amended is set when the person wrote this wording.
	Amended bool
	Reviews []Reply
	// Notes are what the person said of this wording, in comments and returns.
	Notes []Note
}

// Note is a remark of the person's on a criterion, or with no Thread on the whole.
type Note struct {
	Thread Thread
	Text   string
}

// Attempt is one build.
type Attempt struct {
	// Round is the index of the wording that it was built under.
	Round int
	// Grades add up: a later one's rows stand over an earlier one's.
	Grades []Reply
	// Marks are the person's.
	Marks map[Thread]contract.Mark
}

// Reply is a review or a grade. Scores in Part are already turned into marks.
type Reply struct {
	Path string
	Part *contract.Part
	// Threads gives, for each of the part's items, the criteria it speaks of.
	Threads [][]Thread
}

// File runs the rules that need no history over one file. Where the file holds
// several rounds, the last part in each role is the one that stands.
func File(doc *contract.Document, settings Settings) []Finding {
	type voice struct {
		role contract.Role
		unit string
	}
	last := map[voice]int{}
	for i := range doc.Parts {
		last[voice{doc.Parts[i].Role, doc.Parts[i].Unit}] = i
	}
	var findings []Finding
	gated := false
	for i := range doc.Parts {
		part := &doc.Parts[i]
		if last[voice{part.Role, part.Unit}] != i {
			continue
		}
		s := subject{settings: settings, path: doc.Path, gated: gated}
		switch part.Role {
		case contract.RoleProposal:
			s.setProposal(doc, part, nil)
		case contract.RoleHandoff:
			s.handoff = part
		default:
			s.standing = []Reply{{Path: doc.Path, Part: part}}
		}
		findings = append(findings, s.run()...)
		gated = s.gated
	}
	return sorted(findings)
}

// Contract runs every rule over a contract's latest wording and its history.
func Contract(history History, settings Settings) []Finding {
	if len(history.Rounds) == 0 {
		return nil
	}
	s := subject{settings: settings, history: history}
	latest := history.Rounds[len(history.Rounds)-1]
	if latest.Proposal != nil && latest.Document != nil {
		s.setProposal(latest.Document, latest.Proposal, latest.Threads)
		s.past = replay(history)
	}
	if n := len(latest.Reviews); n > 0 {
		s.standing = append(s.standing, latest.Reviews[n-1])
	}
	if a := s.openAttempt(); a != nil && len(a.Grades) > 0 {
		s.standing = append(s.standing, a.Grades[len(a.Grades)-1])
	}
	return sorted(s.run())
}
