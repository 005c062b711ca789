package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"parley/contract"
	"parley/contract/english"
)

// subject is what the rules look at, and what they have found. Any of it may be
// empty, so that no rule needs to know whether it runs on a file or a contract.
type subject struct {
	settings Settings
	path     string
	doc      *contract.Document
	proposal *contract.Part
	criteria []criterion
	// breakdown is set when the proposal is a nine-field task, and task is then
	// its place there. Gated is set once the quality gate has been applied.
	breakdown *breakdown
	task      int
	gated     bool
	handoff   *contract.Part
	// standing holds the review and the grade whose verdicts count.
	standing []Reply
	history  History
	past     past
	// coverage is worked out on first use.
	coverage func() coverage

	rule     *Info
	findings []Finding
}

// criterion is one of the proposal's, cut into tokens once for all rules.
type criterion struct {
	*contract.Criterion
	thread  Thread
	tokens  tokens
	english bool
}

func (s *subject) setProposal(doc *contract.Document, proposal *contract.Part, threads []Thread) {
	s.doc = doc
	s.path = doc.Path
	s.proposal = proposal
	s.criteria = make([]criterion, len(proposal.Criteria))
	size, foreign := 0, 0
	for i := range proposal.Criteria {
		size += min(strings.Count(proposal.Criteria[i].Text, " ")+3, maxSentence)
	}
	all := make(tokens, 0, size)
	for i := range proposal.Criteria {
		c, from := &s.criteria[i], len(all)
		c.Criterion = &proposal.Criteria[i]
		all = all.scan(c.Text)
		c.tokens = all[from:len(all):len(all)]
		c.english = c.tokens.english()
		if !c.english {
			foreign++
		}
		if i < len(threads) {
			c.thread = threads[i]
		}
	}
	// A short line may show no sign of its language, so the others speak for it.
	if 2*foreign > len(s.criteria) {
		for i := range s.criteria {
			s.criteria[i].english = false
		}
	}
	if proposal.Task != nil {
		s.breakdown, s.task = placeTask(doc, proposal)
	}
}

func (s *subject) openAttempt() *Attempt {
	if n := len(s.history.Attempts); n > 0 && s.history.Attempts[n-1].Round == len(s.history.Rounds)-1 {
		return &s.history.Attempts[n-1]
	}
	return nil
}

func (s *subject) run() []Finding {
	s.coverage = sync.OnceValue(s.findCoverage)
	rows := table()
	for i := range rows {
		if r := &rows[i]; r.test != nil && !slices.Contains(s.settings.Off, r.Name) {
			s.rule = &r.Info
			r.test(s)
		}
	}
	return s.findings
}

// report adds a finding of the running rule at a line of the proposal. The
// result is valid until the next report.
func (s *subject) report(line int, thread Thread, format string, args ...any) *Finding {
	s.findings = append(s.findings, Finding{
		Rule: s.rule.Name, Severity: s.rule.Severity, Fix: s.rule.Fix,
		Path: s.path, Line: max(line, 1), Thread: thread, Message: fmt.Sprintf(format, args...),
	})
	return &s.findings[len(s.findings)-1]
}

// flaggedBy returns the criteria on which the given rules have reported so far.
func (s *subject) flaggedBy(rules ...Rule) map[Thread]bool {
	flagged := map[Thread]bool{}
	for _, f := range s.findings {
		if slices.Contains(rules, f.Rule) {
			flagged[f.Thread] = true
		}
	}
	return flagged
}

// about reports on a criterion, whose name opens the message.
func (s *subject) about(c *criterion, format string, args ...any) *Finding {
	return s.report(c.Line, c.thread, "%s %s", name(c.Criterion), fmt.Sprintf(format, args...))
}

// doubtful makes a warning of a fault that is likely but not shown.
func (f *Finding) doubtful(doubt bool) {
	if doubt {
		f.Severity = SeverityWarning
	}
}

// in moves a finding to another file.
func (f *Finding) in(path string) *Finding {
	f.Path = path
	return f
}

func sorted(findings []Finding) []Finding {
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line))
	})
	return findings
}

// name is what a message calls a criterion or a reply's item.
func name(c *contract.Criterion) string {
	switch {
	case c.ID == "":
		return quote(cmp.Or(c.Text, c.Note))
	case isDigit(c.ID[0]):
		return "criterion " + c.ID
	}
	return c.ID
}

// described is name with the text too, for a criterion that is not on screen.
func described(c *contract.Criterion) string {
	if c.ID == "" || c.Text == "" {
		return name(c)
	}
	return name(c) + " " + quote(c.Text)
}

// quote shortens text to fit in a message.
func quote(text string) string {
	const most = 60
	return `"` + english.Clip(strings.Join(strings.Fields(text[:min(len(text), 8*most)]), " "), most) + `"`
}
