package report

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"parley/contract"
	"parley/contract/english"
	"parley/model"
	"parley/model/check"
	"parley/model/sanitize"
)

// Commit is a commit message in its parts. Each string is one line.
type Commit struct {
	Type    string   `json:"type"`
	Summary string   `json:"summary"`
	Done    []string `json:"done"`
	// Verified holds only results and marks that speak of the code on disk. The
	// generator's claims are never among them.
	Verified    []string `json:"verified"`
	NotVerified []string `json:"not_verified"`
	// Reason is the person's for accepting the work, if they gave one.
	Reason string `json:"reason,omitempty"`
}

// NewCommit drafts the message for a contract's final commit.
func NewCommit(c *model.Contract, checked *check.Report) Commit {
	m := Commit{Done: []string{}, Verified: []string{}, NotVerified: []string{}}
	m.Type, m.Summary = subject(cmp.Or(c.Title, c.ID))
	for _, command := range checked.Commands {
		m.addCommand(command)
	}
	for _, u := range checked.Unrun {
		if u.Omitted {
			m.note(false, u.Text, strings.TrimSuffix("left out: "+u.Note, ": "))
		}
	}
	for _, result := range c.Results() {
		if result.Criterion != nil {
			m.addCriterion(result, checked)
		}
	}
	m.Done = append(m.Done, done(c, checked)...)
	if accepted := c.Acceptance(); accepted != nil && !model.Outdated(accepted.Tree, checked.Tree) {
		m.Reason = oneLine(accepted.Note)
	}
	return m
}

func oneLine(text string) string { return sanitize.Line(strings.Join(strings.Fields(text), " ")) }

func (m *Commit) note(verified bool, what, how string) {
	item := oneLine(what + " (" + how + ")")
	if verified {
		m.Verified = append(m.Verified, item)
	} else {
		m.NotVerified = append(m.NotVerified, item)
	}
}

func (m *Commit) addCommand(c check.Command) {
	what := "`" + c.Text + "`"
	switch here := c.Here; {
	case here == nil:
		m.note(false, what, "not run")
	case here.Stale:
		m.note(false, what, "the code changed after it ran")
	case here.Passed() && c.Baseline.Fresh() && c.Baseline.Passed():
		m.note(true, what, here.Ending()+", as it was before the work")
	default:
		m.note(here.Passed(), what, here.Ending())
	}
	for _, r := range c.Combined {
		if !r.Stale {
			m.note(r.Passed(), what, r.Ending()+" combined with "+strings.Join(r.With, ", "))
		}
	}
}

func (m *Commit) addCriterion(r model.Result, checked *check.Report) {
	what := r.Criterion.ID + " " + r.Criterion.Text
	var ran *check.Result
	if command := checked.Command(strings.TrimSpace(r.Criterion.Command)); command != nil {
		ran = command.Here
	}
	switch own := r.Human != nil && !r.Stale; {
	case own && model.Outdated(r.Human.Tree, checked.Tree):
		m.note(false, what, "the code changed after it was marked")
	case own:
		m.note(r.Mark == contract.MarkPass, what, "marked "+string(r.Mark)+" by the person")
	case r.Mark == "":
		m.note(false, what, "not graded")
	case r.Mark == contract.MarkPass && ran.Fresh() && !ran.Passed():
		m.note(false, what, "graded pass by the evaluator, but its check fails")
	case r.Mark == contract.MarkPass && slices.Contains(checked.StaleGrades, r.Thread) && !ran.Fresh():
		m.note(false, what, "the code changed after it was graded")
	default:
		m.note(r.Mark == contract.MarkPass, what, "graded "+string(r.Mark)+" by the evaluator")
	}
}

// done is what was built: a plan's finished subtasks, else the requirement and
// the files that really changed.
func done(c *model.Contract, checked *check.Report) []string {
	var items []string
	if plan := c.PlanStatus(); plan != nil {
		for i, s := range plan.Subtasks {
			committed := i < len(checked.Subtasks) && len(checked.Subtasks[i].Commits) > 0
			if committed || s.Status == contract.StepCompleted {
				items = append(items, oneLine(s.Text))
			}
		}
	}
	if len(items) > 0 {
		return items
	}
	if purpose := purposeOf(c); purpose != "" {
		items = append(items, oneLine(purpose))
	}
	const few = 10
	for _, f := range checked.Files[:min(len(checked.Files), few)] {
		items = append(items, sanitize.Line(fmt.Sprintf("%s: %s", f.Status, strings.Join(f.Paths(), " -> "))))
	}
	if more := len(checked.Files) - few; more > 0 {
		items = append(items, "and "+english.Count(more, "more file"))
	}
	return items
}

// purposeOf is the handoff's requirement, else the task's description, or empty.
func purposeOf(c *model.Contract) string {
	var requirement, description string
	if handoff := check.Handoff(c); handoff != nil && handoff.Part.Handoff != nil {
		requirement = handoff.Part.Handoff.Requirement
	}
	if proposal := c.Latest().Proposal; proposal != nil && proposal.Part.Task != nil {
		description = proposal.Part.Task.Description
	}
	return cmp.Or(requirement, description)
}

// titleLabel matches what a harness puts before a title, as in "Sprint 3 contract:".
var titleLabel = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(?:(?:sprint|task|plan|contract|proposal|feature)\b[\s#\d.-]*)+(?:[:：—–]|- )\s*`)
})

// typeOf gives the commit type that a title's first word suggests.
func typeOf(word string) string {
	for kind, words := range map[string][]string{
		"fix":      {"fix", "repair", "correct", "bug", "bugfix", "hotfix"},
		"refactor": {"refactor", "extract", "simplify", "restructure"},
		"docs":     {"docs", "document", "readme"},
		"test":     {"test", "tests"},
		"perf":     {"perf", "optimise", "optimize"},
		"chore":    {"chore", "bump", "upgrade"},
	} {
		if slices.Contains(words, word) {
			return kind
		}
	}
	return "feat"
}

func subject(title string) (kind, summary string) {
	title = oneLine(title)
	summary = cmp.Or(titleLabel().ReplaceAllString(title, ""), title)
	first, rest, _ := strings.Cut(summary, " ")
	word := strings.ToLower(strings.Trim(first, "[]:"))
	kind = typeOf(word)
	// A tag, or the type's own word, would only be said twice.
	isTag := strings.HasPrefix(first, "[") && strings.HasSuffix(first, "]")
	if rest != "" && (isTag || word == kind) {
		summary = rest
		first, rest, _ = strings.Cut(summary, " ")
	}
	// An acronym, or a Title In Capitals, would look odd with one letter lowered.
	second, _, _ := strings.Cut(rest, " ")
	initial, size := utf8.DecodeRuneInString(first)
	if size > 0 && !strings.ContainsFunc(first[size:]+second, unicode.IsUpper) {
		summary = string(unicode.ToLower(initial)) + summary[size:]
	}
	return kind, strings.TrimRight(summary, ". ")
}

// String lays the message out for git. Every line of agents' text is indented
// under a dash, so none can be taken for a comment or a trailer.
func (m Commit) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s: %s\n", m.Type, m.Summary)
	block := func(title string, items ...string) {
		if len(items) == 0 {
			return
		}
		b.WriteString("\n" + title)
		for _, item := range items {
			b.WriteString(bullet(item))
		}
	}
	block("", m.Done...)
	if len(m.Verified) == 0 {
		block("Verified:\n", "nothing")
	}
	block("Verified:\n", m.Verified...)
	block("Not verified:\n", m.NotVerified...)
	if m.Reason != "" {
		block("Accepted because:\n", m.Reason)
	}
	return b.String()
}

func bullet(item string) string {
	const width = 72
	var b strings.Builder
	b.WriteByte('-')
	used := 1
	for _, word := range strings.Fields(item) {
		size := 1 + utf8.RuneCountInString(word)
		if used > 1 && used+size > width {
			b.WriteString("\n ")
			used = 1
		}
		b.WriteString(" " + word)
		used += size
	}
	return b.String() + "\n"
}
