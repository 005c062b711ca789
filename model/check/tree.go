package check

import (
	"context"
	"os"
	"path/filepath"
	"strings"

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

// Negotiation tells the negotiation's own files from the work. A link to one
// of them is work.
func Negotiation(ws *workspace.Workspace) git.Aside {
	project := ws.Project()
	inside := ""
	if prefix, err := filepath.Rel(project, ws.Root()); err == nil && prefix != "." && filepath.IsLocal(prefix) {
		inside = filepath.ToSlash(prefix) + "/"
	}
	return func(file string) bool {
		// The workspace asks the disk about each path, and most are plainly code.
		if !strings.HasPrefix(file, inside) {
			return false
		}
		abs := filepath.Join(project, filepath.FromSlash(file))
		if !ws.IsNegotiation(abs) {
			return false
		}
		info, err := os.Lstat(abs)
		return err != nil || info.Mode().IsRegular()
	}
}
