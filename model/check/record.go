package check

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"parley/contract/lint"
	"parley/model"
	"parley/model/workspace"
)

// record is what an acceptance keeps of a report, beside its tree and findings.
// It is part of the journal's format.
type record struct {
	Base       *Base          `json:"base,omitempty"`
	Files      []File         `json:"files,omitempty"`
	Subtasks   []Subtask      `json:"subtasks,omitempty"`
	Waived     []lint.Finding `json:"waived,omitempty"`
	NotChecked []NotChecked   `json:"not_checked,omitempty"`
	// StaleGrades are positions among the criteria, since threads do not outlast a reader.
	StaleGrades []int `json:"stale_grades,omitempty"`
}

// maxRecordedFiles keeps a stray build folder out of the journal.
const maxRecordedFiles = 2000

// Record encodes the report for model.Decision.Evidence.
func (r *Report) Record(c *model.Contract) (json.RawMessage, error) {
	kept := record{Base: r.Base, Files: r.Files, Subtasks: r.Subtasks, Waived: r.Waived, NotChecked: r.NotChecked}
	if more := len(r.Files) - maxRecordedFiles; more > 0 {
		kept.Files = r.Files[:maxRecordedFiles]
		kept.NotChecked = append(slices.Clip(r.NotChecked), NotChecked{
			Rules: []lint.Rule{lint.ForbiddenPath, lint.OutsideScope},
			Why:   fmt.Sprintf("%d more changed files were judged, and are not on record", more),
		})
	}
	for i, result := range c.Results() {
		if slices.Contains(r.StaleGrades, result.Thread) {
			kept.StaleGrades = append(kept.StaleGrades, i)
		}
	}
	return json.Marshal(kept)
}

// Run returns the evidence on a contract: as it stood at the acceptance if
// there is one, else as Live finds it.
func Run(ctx context.Context, ws *workspace.Workspace, snap *model.Snapshot, c *model.Contract) (*Report, error) {
	accepted := c.Acceptance()
	if accepted == nil || accepted.Evidence == nil {
		return Live(ctx, ws, snap, c)
	}
	var kept record
	if err := json.Unmarshal(accepted.Evidence, &kept); err != nil {
		return nil, fmt.Errorf("the evidence recorded with the acceptance of %s cannot be read: %w", c.ID, err)
	}
	r := &Report{
		Frozen: true, Tree: accepted.Tree, Findings: accepted.Findings,
		Base: kept.Base, Files: kept.Files, Subtasks: kept.Subtasks, Waived: kept.Waived, NotChecked: kept.NotChecked,
	}
	for i, result := range c.Results() {
		if slices.Contains(kept.StaleGrades, i) {
			r.StaleGrades = append(r.StaleGrades, result.Thread)
		}
	}
	then := *c
	then.Receipts = c.Receipts[:receiptsBefore(c, accepted.ID)]
	r.gather(&then, ws)
	r.attach(&then)
	return r, nil
}

// RunWithPrevious is Run, and asks git again for what changed since the last attempt.
func RunWithPrevious(
	ctx context.Context, ws *workspace.Workspace, snap *model.Snapshot, c *model.Contract,
) (*Report, error) {
	r, err := Run(ctx, ws, snap, c)
	if err == nil && !r.Frozen {
		r.sincePrevious(ctx, ws, c)
	}
	return r, err
}

func receiptsBefore(c *model.Contract, id model.EventID) int {
	n := 0
	for _, entry := range c.History {
		if entry.Event.ID == id {
			break
		}
		if entry.Event.Receipt != nil {
			n++
		}
	}
	return n
}
