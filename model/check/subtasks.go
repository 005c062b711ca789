package check

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"parley/contract"
	"parley/contract/scope"
	"parley/model/git"
)

// Subtask is a plan's step with its commits. The last may have no ID and no
// Text: it holds the commits that belong to no step.
type Subtask struct {
	ID      string       `json:"id"`
	Text    string       `json:"text"`
	Commits []git.Commit `json:"commits"`
}

// Title names the subtask for display.
func (s Subtask) Title() string {
	if s.Text == "" {
		return "For no subtask"
	}
	return strings.TrimSpace(s.ID + " " + s.Text)
}

func (r *run) subtasks(ctx context.Context, repo *git.Repo, aside git.Aside) error {
	proposal := r.c.Latest().Proposal
	if proposal == nil || proposal.Part.Plan == nil || len(proposal.Part.Plan.Subtasks) == 0 {
		return nil
	}
	commits, err := repo.Commits(ctx, r.Base.Commit)
	if err != nil {
		return err
	}
	planned := proposal.Part.Plan.Subtasks
	for _, s := range planned {
		r.Subtasks = append(r.Subtasks, Subtask{ID: s.ID, Text: s.Text, Commits: []git.Commit{}})
	}
	var others []git.Commit
	for _, commit := range commits {
		commit.Paths = slices.DeleteFunc(commit.Paths, aside)
		if len(commit.Paths) == 0 {
			continue
		}
		if i := subtaskOf(commit, planned); i >= 0 {
			r.Subtasks[i].Commits = append(r.Subtasks[i].Commits, commit)
		} else {
			others = append(others, commit)
		}
	}
	if len(others) > 0 {
		r.Subtasks = append(r.Subtasks, Subtask{Commits: others})
	}
	return nil
}

// subtaskOf returns the subtask that a commit's subject names, else the one whose
// files it touches most, with shared words to break a tie, or -1.
func subtaskOf(commit git.Commit, planned []contract.Subtask) int {
	subject := words(commit.Subject)
	best, bestScore := -1, 0
	for i, s := range planned {
		if names(subject, s.ID) {
			return i
		}
		score := 0
		for _, path := range commit.Paths {
			if slices.ContainsFunc(s.Files, func(pattern string) bool { return scope.Covers(pattern, path) }) {
				score += 100
			}
		}
		text, shared := words(s.Text), 0
		for _, word := range text {
			if slices.Contains(subject, word) {
				shared++
			}
		}
		if score > 0 || 2*shared > len(text) {
			score += shared
		}
		if score > bestScore {
			best = i
			bestScore = score
		}
	}
	return best
}

func names(subject []string, id string) bool {
	for i := 1; i < len(subject); i++ {
		if subject[i] == strings.ToLower(id) && (subject[i-1] == "subtask" || subject[i-1] == "step") {
			return true
		}
	}
	return false
}

func words(text string) []string {
	found := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Digit) && r != '.'
	})
	for i, word := range found {
		found[i] = strings.Trim(word, ".")
	}
	return found
}
