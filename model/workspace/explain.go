package workspace

import (
	"cmp"
	"path/filepath"
	"slices"

	"parley/contract"
	"parley/contract/natural"
	"parley/model"
)

// Explanation says how one file was read and grouped.
type Explanation struct {
	Path      string
	Roles     []contract.Role
	Reason    string
	Contracts []string
	Grouped   string
	Warnings  []contract.Warning
	// Refused is set when the file could not be read at all.
	Refused bool
	// Context is set on a file that is there to be read, and is part of no contract.
	Context bool
}

// Explain describes every file of the last scan.
func (w *Workspace) Explain() []Explanation {
	x := w.index
	x.lock()
	defer x.unlock()
	owners, why := map[string][]string{}, map[string]string{}
	for _, g := range x.files.grouped(x.archivedPaths()) {
		for _, member := range g.Members {
			why[member.Path] = member.Why
		}
	}
	for _, s := range x.summaries() {
		r := x.journals.records[s.Key]
		for _, v := range r.Index.Held {
			at := currentPath(x.files, r, v)
			owners[at] = append(owners[at], s.ID)
			switch {
			case r.Index.archived():
				why[at] = "archived"
			case r.Index.Reused != "":
				why[at] = "unchanged since " + r.Index.Reused + " went on to another contract"
			case why[at] == "" && r.Index.decided():
				why[at] = "the person decided on it there"
			}
		}
	}
	var all []Explanation
	for name, f := range x.files.byPath {
		e := Explanation{Path: name, Reason: f.Reason, Refused: f.Refused, Contracts: owners[name], Grouped: why[name]}
		e.Context = len(e.Contracts) == 0 && x.isContext(name)
		if !f.Refused {
			e.addReading(x.versions, f.Version)
		}
		if e.Context && len(f.Heads) > 0 {
			e.Roles = nil
			e.Reason = whyContext
		}
		all = append(all, e)
	}
	for name, reason := range x.files.refused {
		all = append(all, Explanation{Path: name, Reason: reason, Refused: true})
	}
	for name, reason := range x.files.unfollowed {
		all = append(all, Explanation{Path: name, Reason: reason})
	}
	slices.SortFunc(all, func(a, b Explanation) int {
		return cmp.Or(natural.Compare(a.Path, b.Path), cmp.Compare(a.Path, b.Path))
	})
	x.freeMemory()
	return all
}

func (e *Explanation) addReading(versions *versionCache, version model.VersionID) {
	doc, err := versions.document(fileVersion{Path: e.Path, Version: version})
	if err != nil {
		return
	}
	e.Reason = doc.Reason
	e.Warnings = doc.Warnings
	for _, p := range doc.Parts {
		if !slices.Contains(e.Roles, p.Role) {
			e.Roles = append(e.Roles, p.Role)
		}
	}
}

// IsNegotiation reports whether an absolute path is one of the negotiation's
// own files as of the last scan: a contract's, a sign-off, or under .parley/.
func (w *Workspace) IsNegotiation(path string) bool {
	if w.site.opts.From != "" {
		path = w.site.git().Here(path)
	}
	name, inside := w.site.relative(path)
	if !inside {
		if name = w.site.nameOf(path); !filepath.IsLocal(name) {
			return false
		}
	}
	if w.site.isParleysOwn(name) {
		return true
	}
	w.index.lock()
	defer w.index.unlock()
	return w.index.negotiationFiles()[name]
}
