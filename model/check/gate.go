package check

import (
	"context"

	"parley/model"
	"parley/model/workspace"
)

// Gate is model.Contract.Gate, with the code found out if the purpose needs it.
func Gate(ctx context.Context, ws *workspace.Workspace, c *model.Contract, purpose model.Purpose) ([]string, error) {
	if purpose != model.ForCommit {
		return c.Gate(purpose, model.Code{}), nil
	}
	report, err := Live(ctx, ws, nil, c)
	if err != nil {
		return nil, err
	}
	code, err := report.Code()
	if err != nil {
		return nil, err
	}
	return c.Gate(purpose, code), nil
}

// Code returns the part of the report that gates and decisions go by. It fails
// if there is a repository that git will not read.
func (r *Report) Code() (model.Code, error) {
	code := model.Code{Tree: r.Tree, StaleGrades: r.StaleGrades}
	for _, command := range r.Commands {
		if here := command.Here; here != nil {
			code.Runs = append(code.Runs, model.CheckRun{
				Command: command.Text, Threads: command.Threads, Passed: here.Passed(), Stale: here.Stale,
			})
		}
	}
	return code, r.fault
}
