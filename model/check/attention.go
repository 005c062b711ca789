package check

import (
	"context"
	"slices"

	"parley/contract/english"
	"parley/contract/lint"
	"parley/model"
	"parley/model/workspace"
)

// mostChecked is how many waiting contracts git is asked about for one Board.
const mostChecked = 30

// ToCheck lists the latest of the contracts that wait for the person with delivered work.
func ToCheck(snap *model.Snapshot) []*model.Summary {
	var waiting []*model.Summary
	for i := range snap.Contracts {
		if s := &snap.Contracts[i]; hasWorkWaiting(s) {
			waiting = append(waiting, s)
		}
	}
	slices.SortStableFunc(waiting, func(a, b *model.Summary) int { return b.Updated.Compare(a.Updated) })
	return waiting[:min(len(waiting), mostChecked)]
}

func hasWorkWaiting(s *model.Summary) bool { return s.Waits() && s.AttemptCount > 0 }

// Attention is a waiting contract's reasons, with those of the repository among them.
func Attention(ctx context.Context, ws *workspace.Workspace, snap *model.Snapshot, s *model.Summary) model.Attention {
	if !hasWorkWaiting(s) {
		return s.Attention
	}
	c, err := ws.Contract(s.Key)
	if err != nil {
		return s.Attention
	}
	report, err := Run(ctx, ws, snap, c)
	if err != nil || report.fault != nil {
		return c.Attention.With(model.Concern{Text: "the code could not be checked", Weight: model.WeightError})
	}
	return c.Attention.With(report.concerns(c)...)
}

func (r *Report) concerns(c *model.Contract) []model.Concern {
	var concerns []model.Concern
	rest := slices.DeleteFunc(slices.Clone(r.Findings), func(f lint.Finding) bool {
		return slices.Contains(c.Findings, f)
	})
	for _, astray := range []struct {
		rule       lint.Rule
		noun, what string
	}{{lint.ForbiddenPath, "forbidden file", " changed"}, {lint.OutsideScope, "file", " outside scope"}} {
		before, files := len(rest), 0
		rest = slices.DeleteFunc(rest, func(f lint.Finding) bool { return f.Rule == astray.rule })
		for i := range r.Files {
			if r.Files[i].Why != "" && r.Files[i].Rule() == astray.rule {
				files++
			}
		}
		if len(rest) < before {
			text := english.Count(files, astray.noun) + astray.what
			concerns = append(concerns, model.Concern{Text: text, Weight: model.WeightBreach})
		}
	}
	if len(r.StaleGrades) > 0 {
		concerns = append(concerns, model.Concern{Text: "code changed since the grade", Weight: model.WeightSlip})
	}
	return append(concerns, c.ConcernsOf(rest)...)
}
