package exchange

import (
	"os"
	"path/filepath"

	"parley/contract"
	"parley/model"
	"parley/model/workspace"
)

// Between being told of its turn and answering, an evaluator is taken to be
// reading the terms that it was told of. That is remembered here, so that a
// reply which names no terms is not stamped with ones that came meanwhile.
// It is a second guard behind --terms, so a folder that cannot be written,
// as in a sandbox, is no fault.

func fetchedPath(ws *workspace.Workspace, c *model.Contract) string {
	return filepath.Join(ws.StateDir(), "fetched", string(c.Key))
}

func rememberFetched(ws *workspace.Workspace, c *model.Contract, agent model.Party) {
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
