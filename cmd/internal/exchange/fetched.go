package exchange

import (
	"os"
	"path/filepath"

	"parley/contract"
	"parley/model"
	"parley/model/workspace"
)

// The functions here remember which terms were last told to the evaluator.
// If its reply names no terms and they have changed since, the reply is refused.
// This only backs up --terms, so a failed write, as in a sandbox, is ignored.

func fetchedPath(ws *workspace.Workspace, c *model.Contract) string {
	return filepath.Join(ws.StateDir(), "fetched", string(c.Key))
}

// RememberFetched notes the terms that an agent has just been told.
func RememberFetched(ws *workspace.Workspace, c *model.Contract, agent model.Party) {
	if agent != model.Evaluator || c.Turn != agent || ws.ReadOnly() {
		return
	}
	if path := fetchedPath(ws, c); os.MkdirAll(filepath.Dir(path), 0o700) == nil {
		_ = os.WriteFile(path, []byte(c.Terms), 0o600)
	}
}

func lastFetched(ws *workspace.Workspace, c *model.Contract, agent model.Party) contract.Digest {
	if agent != model.Evaluator {
		return ""
	}
	digest, _ := os.ReadFile(fetchedPath(ws, c))
	return contract.Digest(digest)
}

func forgetFetched(ws *workspace.Workspace, c *model.Contract, agent model.Party) {
	if agent == model.Evaluator {
		_ = os.Remove(fetchedPath(ws, c))
	}
}
