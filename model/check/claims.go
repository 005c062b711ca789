package check

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"parley/contract/english"
	"parley/contract/lint"
	"parley/model"
)

// staleClaims flags a handoff's own evidence when the code has changed since,
// unless each command of it has been run again here.
func (r *run) staleClaims(ctx context.Context) error {
	onlyClaimed := slices.ContainsFunc(r.Commands, func(c Command) bool { return c.Claim != nil && c.Here == nil })
	if r.fields() == nil || r.Tree == "" || !onlyClaimed {
		return nil
	}
	tree, err := r.ws.TreeJudged(ctx, r.c.Key, r.handoff)
	if err != nil || tree == r.Tree {
		return err
	}
	var newer []string
	for _, f := range r.Files {
		info, err := os.Lstat(filepath.Join(r.ws.Project(), f.Path))
		if err == nil && info.ModTime().After(r.handoff.Time) {
			newer = append(newer, f.Path)
		}
	}
	message := "the code changed after the handoff reported its evidence"
	if len(newer) > 0 {
		message += ": " + english.Some(newer)
	}
	r.flag(lint.EvidenceStale, "evidence", message)
	return nil
}

// staleGrades finds the criteria that were graded on other code.
func (r *run) staleGrades(ctx context.Context) (err error) {
	judged := map[*model.Reply]string{}
	for _, result := range r.c.Results() {
		grade := result.GradedIn
		if grade == nil || r.Tree == "" {
			continue
		}
		if judged[grade] == "" {
			if judged[grade], err = r.ws.TreeJudged(ctx, r.c.Key, grade); err != nil {
				return err
			}
		}
		if judged[grade] != r.Tree {
			r.StaleGrades = append(r.StaleGrades, result.Thread)
		}
	}
	return nil
}
