package lint

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"parley/contract"
	"parley/contract/internal/align"
)

type field struct{ name, value string }

// fields returns those of a task's fields that are text.
func fields(part *contract.Part) []field {
	t := part.Task
	return []field{
		{"title", part.Title}, {"description", t.Description},
		{"file_path", t.FilePath}, {"function_signature", t.FunctionSignature},
		{"test_strategy", t.TestStrategy}, {"technical_notes", t.TechnicalNotes}, {"estimate_hours", t.Estimate},
	}
}

func (s *subject) fieldLine(name string) int {
	return cmp.Or(s.proposal.Task.Lines[name], s.proposal.Line)
}

func (s *subject) taskName() string { return cmp.Or(s.proposal.Unit, "the task") }

func missingField(s *subject) {
	if s.breakdown == nil {
		return
	}
	task := s.proposal.Task
	missing := func(name string) *Finding { return s.report(s.fieldLine(name), 0, "%s has no %s", s.taskName(), name) }
	for _, f := range fields(s.proposal) {
		// Notes may be left empty, and a README has no signature to give.
		_, listed := task.Lines[f.name]
		optional := f.name == "technical_notes" || f.name == "function_signature" && exempt(s.proposal)
		if strings.TrimSpace(f.value) == "" && (!optional || !listed) {
			missing(f.name).doubtful(optional)
		}
	}
	if len(s.criteria) == 0 {
		missing("acceptance_criteria")
	}
	if _, listed := task.Lines["dependencies"]; !listed && len(task.Dependencies) == 0 {
		missing("dependencies").doubtful(true)
	}
}

func taskTitle(s *subject) {
	if s.breakdown != nil && s.proposal.Title != "" && TypeOf(s.proposal.Title) == "" {
		s.report(s.fieldLine("title"), 0, "the title %s starts with neither [implement] nor [test]",
			quote(s.proposal.Title))
	}
}

func estimateRange(s *subject) {
	if s.breakdown == nil {
		return
	}
	if task := s.proposal.Task; written(task.Estimate) && (task.Hours < 1 || task.Hours > 16) {
		s.report(s.fieldLine("estimate_hours"), 0, "the estimate of %s is %s, not 1 to 16 hours",
			s.taskName(), quote(task.Estimate))
	}
}

func unknownDependency(s *subject) {
	if s.breakdown == nil {
		return
	}
	for _, d := range s.proposal.Task.Dependencies {
		if _, ok := s.breakdown.byUnit[d.Unit]; !ok && d.Unit != "" {
			s.report(cmp.Or(d.Line, s.fieldLine("dependencies")), 0, "%s depends on %s, which is not in this file",
				s.taskName(), d.Unit).
				doubtful(len(s.breakdown.refs) == 1)
		}
	}
}

func dependencyCycle(s *subject) {
	b := s.breakdown
	if b == nil || b.cycle[s.task] == 0 {
		return
	}
	for _, d := range s.proposal.Task.Dependencies {
		k, ok := b.byUnit[d.Unit]
		if !ok || b.cycle[k] != b.cycle[s.task] {
			continue
		}
		if line := cmp.Or(d.Line, s.fieldLine("dependencies")); k == s.task {
			s.report(line, 0, "%s depends on itself", d.Unit)
		} else {
			s.report(line, 0, "%s depends on %s, which in turn waits for %[1]s", s.taskName(), d.Unit)
		}
		return
	}
}

// exempt reports whether a task makes a README, requirements or config, which
// need no test.
func exempt(part *contract.Part) bool {
	file := strings.ToLower(path.Base(strings.Trim(part.Task.FilePath, "` ")))
	ext := path.Ext(file)
	switch {
	case oneOf(ext, ".md", ".rst", ".txt", ".toml", ".yaml", ".yml", ".json",
		".ini", ".cfg", ".conf", ".env", ".example", ".mod", ".gitignore"),
		oneOf(strings.TrimSuffix(file, ext), "readme", "requirements", "config", "settings", "dockerfile", "makefile"),
		strings.Contains(file, ".config."):
		return true
	case strings.Contains(part.Task.FunctionSignature, "("):
		// Code that reads a config is still code.
		return false
	}
	return scan(part.Title).has("readme", "readme.md", "requirements", "requirements.txt", "config", "configuration")
}

func unpairedTask(s *subject) {
	b := s.breakdown
	if b == nil || TypeOf(s.proposal.Title) != TaskImplement || exempt(s.proposal) {
		return
	}
	if b.partner[s.task] < 0 {
		s.report(s.proposal.Line, 0, "%s is not followed by a [test] task of its own", s.taskName())
		return
	}
	test := &s.doc.Parts[b.parts[b.partner[s.task]]]
	for _, i := range untested(s.proposal.Criteria, test.Criteria) {
		f := s.about(&s.criteria[i], "has no test in %s", cmp.Or(test.Unit, "the paired task"))
		f.Fix = "Add a test for it to the paired task."
	}
}

// untested returns the criteria for which no test is left. Tests are often worded
// loosely, so each that matches nothing is credited to the likeliest criterion.
func untested(criteria, tests []contract.Criterion) []int {
	const most = 200
	if len(tests) == 0 || len(criteria) > most || len(tests) > most {
		return nil
	}
	points := make([]contract.Criterion, len(tests))
	for i, test := range tests {
		if scan(test.Text).has("each criterion", "every criterion", "all criteria",
			"each acceptance", "every acceptance", "all acceptance") {
			return nil
		}
		points[i].Text = test.Text
	}
	covered := make([]bool, len(criteria))
	var spare []map[string]bool
	for i, found := range contract.Attach(criteria, points) {
		for _, k := range found {
			covered[k] = true
		}
		if words := align.WordSet(tests[i].Text); found == nil && !scan(tests[i].Text).has("tests pass", "coverage") {
			spare = append(spare, words)
		}
	}
	var left []int
	likeness := make([]int, len(criteria))
	for i := range criteria {
		words := align.WordSet(criteria[i].Text)
		for _, test := range spare {
			likeness[i] = max(likeness[i], words.Common(test))
		}
		if !covered[i] {
			left = append(left, i)
		}
	}
	slices.SortStableFunc(left, func(a, b int) int { return likeness[b] - likeness[a] })
	return left[min(len(spare), len(left)):]
}
