package workspace

import (
	"maps"
	"slices"

	"parley/contract"
	"parley/model/grouping"
)

// groupCache is the last sorting of the files into groups.
type groupCache struct {
	sorter grouping.Memo
	// sorted is nil once a file's heads have changed.
	sorted []grouping.Group
	// leftOut are the paths that were not sorted.
	leftOut map[string]bool
	names   []string
}

// grouped sorts the files into groups, but for those that are left out.
func (s *fileSet) grouped(leftOut map[string]bool) []grouping.Group {
	cache := &s.groups
	if cache.sorted != nil && maps.Equal(leftOut, cache.leftOut) {
		return cache.sorted
	}
	files := make([]grouping.File, 0, len(s.byPath))
	for _, name := range cache.sortedNames(s.byPath) {
		if f := s.byPath[name]; !f.Refused && !leftOut[name] {
			files = append(files, grouping.File{Path: name, Heads: f.Heads})
		}
	}
	cache.sorted = cache.sorter.Sort(files, s.site.config().Rules)
	cache.leftOut = leftOut
	s.assignFolderRoles(files, cache.sorted)
	return cache.sorted
}

// assignFolderRoles records the role that the folder gives each file. One that has
// parts, and is a member of no group, is context.
func (s *fileSet) assignFolderRoles(files []grouping.File, groups []grouping.Group) {
	roles := make(map[string]contract.Role, len(files))
	for _, f := range files {
		if len(f.Heads) > 0 {
			roles[f.Path] = contract.RoleContext
		}
	}
	for _, g := range groups {
		for _, path := range g.Context {
			roles[path] = contract.RoleContext
		}
	}
	for _, g := range groups {
		for _, member := range g.Members {
			roles[member.Path] = member.Role
		}
	}
	for _, f := range files {
		s.byPath[f.Path].FolderRole = roles[f.Path]
	}
	s.versions.setFolderRoles(s.byPath)
}

// folderRolesOf lists the roles that the folder gives some files, each after its path.
func (s *fileSet) folderRolesOf(files []fileVersion) []string {
	var roles []string
	for _, v := range files {
		if f := s.byPath[v.Path]; f != nil && f.hasFolderRole() {
			roles = append(roles, v.Path, string(f.FolderRole))
		}
	}
	return roles
}

// sortedNames lists the files in order. It starts from the last list, which
// costs far less to sort again than the map's own order does.
func (c *groupCache) sortedNames(files map[string]*file) []string {
	c.names = slices.DeleteFunc(c.names, func(name string) bool { return files[name] == nil })
	if known := c.names; len(known) < len(files) {
		for name := range files {
			if _, listed := slices.BinarySearch(known, name); !listed {
				c.names = append(c.names, name)
			}
		}
		slices.Sort(c.names)
	}
	return c.names
}
