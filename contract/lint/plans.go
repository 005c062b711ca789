package lint

import (
	"cmp"
	"slices"
	"strings"

	"parley/contract"
)

func (s *subject) plan() *contract.Plan {
	if s.proposal == nil {
		return nil
	}
	return s.proposal.Plan
}

func missingSection(s *subject) {
	plan := s.plan()
	// Without subtasks it only looks like a plan, and need not follow that form.
	if plan == nil || len(plan.Subtasks) == 0 {
		return
	}
	if len(s.criteria) > 0 && !knownLanguage(s.criteria[0].Text) {
		return
	}
	// A section in prose may give the reader nothing to take, and is still there.
	prose := func(headings ...string) bool {
		return slices.ContainsFunc(s.proposal.Sections, func(section contract.Section) bool {
			return scan(section.Heading).has(headings...) && hasBody(section.Text)
		})
	}
	if len(plan.Commands)+len(plan.Manual) == 0 && !prose("verification") {
		f := s.report(s.proposal.Line, 0, "the plan has no verification")
		f.Fix = "Add a Verification section with a command and a manual check."
	}
	if len(plan.InScope)+len(plan.OutOfScope) == 0 && !prose("boundaries", "scope") {
		f := s.report(s.proposal.Line, 0, "the plan has no boundaries")
		f.Fix = "Add a Boundaries section that says what is in and out of scope."
	}
}

// hasBody reports whether a section holds more than headings and empty labels.
func hasBody(text string) bool {
	for line := range strings.Lines(text) {
		if bare := strings.Trim(line, " -*\n"); level(line) == 0 && bare != "" && !strings.HasSuffix(bare, ":") {
			return true
		}
	}
	return false
}

func subtaskFiles(s *subject) {
	plan := s.plan()
	if plan == nil || len(plan.Subtasks) == 0 {
		return
	}
	namesFiles := func(t contract.Subtask) bool { return len(t.Files) > 0 }
	if len(plan.Subtasks) > 2 && !slices.ContainsFunc(plan.Subtasks, namesFiles) {
		s.report(plan.Subtasks[0].Line, 0, "none of the %d subtasks names its files", len(plan.Subtasks)).doubtful(true)
		return
	}
	inside, onlyPaths := paths(plan.InScope)
	outside, _ := paths(plan.OutOfScope)
	for _, subtask := range plan.Subtasks {
		if len(subtask.Files) == 0 {
			s.report(subtask.Line, 0, "the subtask %s names no files", quote(subtask.Text)).doubtful(true)
		}
		for _, file := range subtask.Files {
			holds := func(pattern string) bool { return covers(pattern, file) }
			switch in := slices.ContainsFunc(inside, holds); {
			case slices.ContainsFunc(outside, holds):
				s.report(subtask.Line, 0, "the subtask %s names %s, which is out of scope", quote(subtask.Text), file).
					doubtful(in)
			case onlyPaths && !in:
				s.report(subtask.Line, 0, "the subtask %s names %s, which is not among the paths in scope",
					quote(subtask.Text), file).doubtful(true)
			}
		}
	}
}

// paths returns the boundaries that are paths, and whether all of them are. A
// path within prose, as in "renaming things in src/", bounds only the prose.
func paths(boundaries []string) (found []string, all bool) {
	const most = 200
	all = len(boundaries) > 0 && len(boundaries) <= most
	for _, boundary := range boundaries[:min(len(boundaries), most)] {
		for piece := range strings.SplitSeq(strings.ReplaceAll(boundary, " and ", ","), ",") {
			piece, _, _ = strings.Cut(piece, " (")
			for _, lead := range [...]string{
				"anything in ", "anything under ", "everything in ", "everything under ", "changes to ",
			} {
				piece = strings.TrimPrefix(strings.TrimSpace(piece), lead)
			}
			piece = strings.Trim(strings.TrimRight(piece, ". "), "`")
			if strings.ContainsAny(piece, "/.*") && !strings.Contains(piece, " ") {
				found = append(found, piece)
			} else if piece != "" {
				all = false
			}
		}
	}
	return found, all
}

func progressMismatch(s *subject) {
	plan, progress := s.plan(), s.history.Progress
	if plan == nil || progress == nil {
		return
	}
	if len(plan.Subtasks) == 0 || len(progress.Steps) == 0 {
		return
	}
	reported := make([]bool, len(plan.Subtasks))
	for i, k := range MatchSteps(plan.Subtasks, progress.Steps) {
		if step := progress.Steps[i]; k >= 0 {
			reported[k] = true
		} else {
			s.report(step.Line, 0, "%s is no subtask of the plan", quote(cmp.Or(step.Text, step.ID))).
				in(s.history.ProgressPath)
		}
	}
	for k, subtask := range plan.Subtasks {
		if !reported[k] {
			s.report(subtask.Line, 0, "the subtask %s is missing from %s", quote(subtask.Text), s.history.ProgressPath)
		}
	}
}

func startedUnapproved(s *subject) {
	progress := s.history.Progress
	if !s.history.StartedUnapproved || progress == nil || s.plan() == nil {
		return
	}
	line := progress.Line
	at := slices.IndexFunc(progress.Steps, func(step contract.Step) bool { return step.Status != contract.StepPending })
	if at >= 0 {
		line = progress.Steps[at].Line
	}
	s.report(line, 0, "work began before the plan was signed").in(s.history.ProgressPath)
}

// MatchSteps returns, for each step of a progress report, the index of the
// subtask that it reports on, or -1.
func MatchSteps(subtasks []contract.Subtask, steps []contract.Step) []int {
	planned := make([]contract.Criterion, len(subtasks))
	for i, s := range subtasks {
		planned[i] = contract.Criterion{ID: s.ID, Text: s.Text}
	}
	reported := make([]contract.Criterion, len(steps))
	for i, s := range steps {
		reported[i] = contract.Criterion{ID: s.ID, Text: s.Text}
	}
	matches := make([]int, len(steps))
	for i, found := range contract.Attach(planned, reported) {
		matches[i] = -1
		if len(found) == 1 {
			matches[i] = found[0]
		}
	}
	return matches
}
