package workspace

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"parley/contract"
	"parley/contract/natural"
	"parley/model"
	"parley/model/workspace/internal/disk"
	"parley/model/workspace/internal/scan"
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
}

// Explain describes every file of the last scan.
func (w *Workspace) Explain() []Explanation {
	w.mu.Lock()
	defer w.mu.Unlock()
	owners, why := map[string][]string{}, map[string]string{}
	for _, g := range w.grouped() {
		for _, member := range g.Members {
			why[member.Path] = member.Why
		}
	}
	for _, s := range w.summaries() {
		r := w.Records[s.Key]
		for _, h := range r.Gist.Held {
			at := w.whereabouts(r, h)
			owners[at] = append(owners[at], s.ID)
			if r.Gist.Shelved != nil {
				why[at] = "archived"
			} else if r.Gist.Reused != "" {
				why[at] = "unchanged since " + r.Gist.Reused + " went on to another contract"
			}
		}
	}
	var all []Explanation
	for name, f := range w.Files {
		e := Explanation{Path: name, Reason: f.Reason, Refused: f.Refused, Contracts: owners[name], Grouped: why[name]}
		if !f.Refused {
			w.addReading(&e, f.Version)
		}
		all = append(all, e)
	}
	for name, reason := range w.Refused {
		all = append(all, Explanation{Path: name, Reason: reason, Refused: true})
	}
	slices.SortFunc(all, func(a, b Explanation) int {
		return cmp.Or(natural.Compare(a.Path, b.Path), cmp.Compare(a.Path, b.Path))
	})
	w.tidy()
	return all
}

func (w *Workspace) addReading(e *Explanation, version model.VersionID) {
	doc, err := w.document(holding{Path: e.Path, Version: version})
	if err != nil {
		return
	}
	e.Reason, e.Warnings = doc.Reason, doc.Warnings
	for _, p := range doc.Parts {
		if !slices.Contains(e.Roles, p.Role) {
			e.Roles = append(e.Roles, p.Role)
		}
	}
}

// IsNegotiation reports whether an absolute path is one of the negotiation's
// own files as of the last scan: a contract's, a sign-off, or under .parley/.
func (w *Workspace) IsNegotiation(path string) bool {
	name, inside := w.relative(path)
	if !inside {
		if name = w.nameOf(path); !filepath.IsLocal(name) {
			return false
		}
	}
	if top, _, _ := strings.Cut(name, "/"); top == scan.Marker || scan.IsSignoff(name) {
		return true
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.negotiation == nil {
		// A file that is unreadable, deleted or archived is still its contract's.
		w.negotiation = w.shelved()
		for _, r := range w.Records {
			for _, h := range r.Gist.Held {
				w.negotiation[h.Path] = true
			}
			for _, h := range r.Gist.Left {
				w.negotiation[h.Path] = w.negotiation[h.Path] || w.Files[h.Path] == nil
			}
		}
	}
	return w.negotiation[name]
}

// nameOf is what a file is called in messages and to the reader.
func (w *Workspace) nameOf(file string) string {
	folder, _ := resolve(filepath.Dir(file))
	if name, inside := w.relative(filepath.Join(folder, filepath.Base(file))); inside {
		return name
	}
	return filepath.ToSlash(file)
}

// Spec returns the spec that a contract is meant to serve, or nil: the one that
// its proposal or the config names, else a spec file nearby. It reads nothing
// outside the project.
func (w *Workspace) Spec(c *model.Contract) (*contract.Document, error) {
	named := w.Config().Spec
	if proposal := c.Latest().Proposal; proposal != nil {
		named = cmp.Or(proposal.Part.Spec, named)
	}
	project, beside := disk.Dir(w.Project()), w.dir.Abs(path.Dir(c.Proposal))
	if named == "" {
		return w.nearbySpec(project, beside, c)
	}
	for _, folder := range []string{beside, w.Root(), string(project)} {
		if abs := disk.Dir(folder).Abs(named); disk.Dir(abs).Stat(".").Exists() {
			return w.readSpec(project, abs)
		}
	}
	return nil, fmt.Errorf("the spec %s is not there", named)
}

func (w *Workspace) nearbySpec(project disk.Dir, beside string, c *model.Contract) (*contract.Document, error) {
	for above := range upward(beside) {
		for _, folder := range []string{above, filepath.Join(above, "docs")} {
			names := disk.Dir(folder).Names(".")
			slices.Sort(names)
			for _, name := range names {
				if abs := filepath.Join(folder, name); specName(name) && !slices.Contains(c.Files, w.nameOf(abs)) {
					return w.readSpec(project, abs)
				}
			}
		}
		if above == string(project) {
			break
		}
	}
	return nil, nil
}

func specName(name string) bool {
	stem, isMarkdown := strings.CutSuffix(strings.ReplaceAll(strings.ToLower(name), "_", "-"), ".md")
	return isMarkdown && slices.Contains([]string{"spec", "specification", "product-spec", "prd", "requirements"}, stem)
}

func (w *Workspace) readSpec(project disk.Dir, abs string) (*contract.Document, error) {
	name := w.nameOf(abs)
	inProject, _ := filepath.Rel(string(project), abs)
	data, err := project.Read(inProject, contract.MaxBytes)
	if err != nil {
		return nil, &contract.Error{Path: name, Cause: disk.Cause(err)}
	}
	return readGuarded(name, data, contract.Options{Words: w.Config().Words})
}
