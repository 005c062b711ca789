package workspace

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"parley/contract"
	"parley/model"
	"parley/model/grouping"
)

// unreadableFiles returns, for each contract, its replies that can no longer be
// read and the unreadable files whose names say that they could be its.
func (m *matcher) unreadableFiles() map[model.Key][]model.UnreadableFile {
	found := map[model.Key][]model.UnreadableFile{}
	held := map[string]bool{}
	for key, r := range m.journals.records {
		for _, v := range r.Index.Held {
			if r.Index.archived() || !m.files.unreadable(v) {
				continue
			}
			held[v.Path] = true
			if m.versions.proposalIn(v) == nil {
				cause := "this file can no longer be read (" + m.file(v).Reason + "), so its last good version is shown"
				found[key] = append(found[key], m.unreadable(v.Path, m.lastRole(v), cause))
			}
		}
	}
	for name, owner := range m.placeByName(held) {
		cause := "this file cannot be read (" + m.files.byPath[name].Reason + ")"
		found[owner] = append(found[owner], m.unreadable(name, m.roleOfName(name), cause))
	}
	for _, files := range found {
		slices.SortFunc(files, func(a, b model.UnreadableFile) int { return cmp.Compare(a.Path, b.Path) })
	}
	return found
}

func (m *matcher) unreadable(name string, role contract.Role, cause string) model.UnreadableFile {
	f := m.files.byPath[name]
	// A file that was too large to open is known by its size.
	version := cmp.Or(f.Version, model.VersionOf(fmt.Append(nil, f.Stat.Stamp.Size)))
	return model.UnreadableFile{
		FileVersion: model.FileVersion{Path: name, Version: version},
		Role:        role, Modified: f.Stat.Stamp.ModTime().UTC(), Cause: cause,
	}
}

func (m *matcher) lastRole(v fileVersion) contract.Role {
	if doc, err := m.versions.document(v); err == nil && len(doc.Parts) > 0 {
		return doc.Parts[len(doc.Parts)-1].Role
	}
	return m.roleOfName(v.Path)
}

func (m *matcher) roleOfName(name string) contract.Role {
	return cmp.Or(m.config.ReadOptions(name).Role, grouping.RoleOfName(name))
}

// placeByName groups each refused file that no journal holds as if it were a
// reply, and returns the contracts that they then join.
func (m *matcher) placeByName(held map[string]bool) map[string]model.Key {
	var files []grouping.File
	refused := map[string]bool{}
	for name, f := range m.files.byPath {
		if f.Refused && !held[name] && m.mayBePart(name) {
			refused[name] = true
			files = append(files, grouping.File{Path: name, Heads: []grouping.Head{{Role: contract.RoleGrade}}})
		}
	}
	if len(files) == 0 {
		return nil
	}
	for name, f := range m.files.byPath {
		if !f.Refused {
			files = append(files, grouping.File{Path: name, Heads: f.Heads})
		}
	}
	keyAt := map[place]model.Key{}
	for _, c := range m.candidates {
		for _, v := range c.members {
			keyAt[v.place()] = c.key
		}
	}
	owners := map[string]model.Key{}
	for _, g := range grouping.Sort(files, m.config.Rules) {
		var key model.Key
		for _, member := range g.Members {
			key = cmp.Or(key, keyAt[place{member.Path, member.Unit}])
		}
		for _, member := range g.Members {
			if key != "" && refused[member.Path] {
				owners[member.Path] = key
			}
		}
	}
	return owners
}

// mayBePart reports whether a file's name has a role word or a contract's id.
// Others, such as a tsconfig.json with comments, are no contract's.
func (m *matcher) mayBePart(name string) bool {
	if role := m.roleOfName(name); role != "" {
		return role != contract.RoleContext
	}
	base := strings.ReplaceAll(strings.ToLower(path.Base(name)), "_", "-")
	return slices.ContainsFunc(m.candidates, func(c *candidate) bool { return strings.HasPrefix(base, c.id) })
}
