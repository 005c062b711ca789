package workspace

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"parley/contract"
	"parley/model"
	"parley/model/disk"
)

// Spec returns the spec that a contract is meant to serve, or nil: the one that
// its proposal or the config names, else a spec file nearby. It reads nothing
// outside the project.
func (w *Workspace) Spec(c *model.Contract) (*contract.Document, error) {
	named := w.Config().Spec
	if proposal := c.Latest().Proposal; proposal != nil {
		named = cmp.Or(proposal.Part.Spec, named)
	}
	project, beside := disk.Dir(w.site.project()), w.site.dir.Abs(path.Dir(c.Proposal))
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
				abs := filepath.Join(folder, name)
				if specName(name) && !slices.Contains(c.Files, w.site.nameOf(abs)) {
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
	name := w.site.nameOf(abs)
	inProject, _ := filepath.Rel(string(project), abs)
	data, err := project.Read(inProject, contract.MaxBytes)
	if err != nil {
		return nil, &contract.Error{Path: name, Cause: disk.Cause(err)}
	}
	return readGuarded(name, data, contract.Options{Words: w.Config().Words})
}
