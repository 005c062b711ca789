package workspace

import (
	"maps"
	"slices"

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
		if f := s.byPath[name]; f.hasParts() && !leftOut[name] {
			files = append(files, grouping.File{Path: name, Heads: f.Heads})
		}
	}
	cache.sorted = cache.sorter.Sort(files, s.site.config().Rules)
	cache.leftOut = leftOut
	return cache.sorted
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
