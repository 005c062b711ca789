package workspace

import (
	"path"
	"path/filepath"
	"strings"

	"parley/contract"
	"parley/contract/scope"
	"parley/model/disk"
	"parley/model/workspace/internal/scan"
)

// Anchor returns a scope with every pattern named from the project's top level.
// File is the workspace's file that states it.
func (w *Workspace) Anchor(s contract.Scope, file string) contract.Scope {
	if len(s.Owned)+len(s.Forbidden) == 0 {
		return s
	}
	project := disk.Dir(w.Project())
	return scope.Anchor(s, w.packageOf(file), func(name string) bool { return project.Stat(name).Exists() })
}

// packageOf names the package that a file belongs to, from the top level: the nearest
// folder above it with a manifest, or else the one that the workspace serves.
func (w *Workspace) packageOf(file string) string {
	top := disk.Dir(w.site.project())
	root, _ := filepath.Rel(string(top), w.Root())
	root = filepath.ToSlash(root)
	for folder := path.Dir(path.Join(root, file)); folder != path.Dir(folder); folder = path.Dir(folder) {
		if scan.IsPackage(disk.Dir(top.Abs(folder))) {
			return folder
		}
	}
	served := root
	for _, usual := range usualFolders {
		if above, ok := strings.CutSuffix("/"+root, "/"+usual); ok && len(above) <= len(served) {
			served = strings.TrimPrefix(above, "/")
		}
	}
	return served
}
