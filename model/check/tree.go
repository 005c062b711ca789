package check

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"strings"

	"parley/model"
	"parley/model/git"
	"parley/model/workspace"
)

// Tree identifies the code on disk, the negotiation's own files aside. It is
// empty without git.
func Tree(ctx context.Context, ws *workspace.Workspace) (string, error) {
	repo, err := git.Open(ctx, ws.Project())
	if withoutGit(err) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	return repo.Tree(ctx, Negotiation(ws))
}

// Negotiation tells the negotiation's own files from the work.
func Negotiation(ws *workspace.Workspace) git.Aside {
	project := ws.Project()
	return func(file string) bool { return ws.IsNegotiation(filepath.Join(project, filepath.FromSlash(file))) }
}

// pastAndPresent is Negotiation with the files that the contract once had and
// that are gone, whose removal is no change to the code.
func pastAndPresent(ws *workspace.Workspace, c *model.Contract) git.Aside {
	gone := map[string]bool{}
	for _, entry := range c.History {
		if removed := entry.Event.Removed; removed != nil {
			if _, err := os.Lstat(filepath.Join(ws.Root(), removed.Path)); err != nil {
				gone[path.Join(projectPrefix(ws), removed.Path)] = true
			}
		}
	}
	present := Negotiation(ws)
	return func(file string) bool { return gone[file] || present(file) }
}

// projectPrefix is the workspace's path from the project's top level.
func projectPrefix(ws *workspace.Workspace) string {
	root, project := ws.Root(), ws.Project()
	prefix, err := filepath.Rel(project, root)
	if err != nil || strings.HasPrefix(prefix, "..") {
		root, _ = filepath.EvalSymlinks(root)
		prefix, _ = filepath.Rel(project, root)
	}
	return filepath.ToSlash(prefix)
}

// Outdated reports whether something recorded on one tree no longer speaks of
// the other. Without git nothing can be shown to be.
func Outdated(recorded, now string) bool { return recorded != "" && now != "" && recorded != now }
