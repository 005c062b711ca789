package workspace

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"parley/model/disk"
	"parley/model/workspace/internal/scan"
)

// specStems are what a spec is called, the likeliest first.
var specStems = []string{
	"spec", "product-spec", "specification", "project-spec", "app-spec", "prd", "product-requirements",
	"requirements", "features", "feature-list", "project",
}

// specRank is a file's place among the names of a spec, or -1. Markdown goes before data.
func specRank(name string) int {
	extension := path.Ext(name)
	stem := strings.ReplaceAll(strings.ToLower(strings.TrimSuffix(name, extension)), "_", "-")
	// A version may follow, as in "prd-v2.1".
	if before, version, found := strings.Cut(stem, "-v"); found && strings.Trim(version, "0123456789.") == "" {
		stem = before
	}
	rank := slices.Index(specStems, stem)
	switch {
	case rank < 0 || !scan.Wanted(name):
		return -1
	case strings.EqualFold(extension, ".md"):
		return rank
	case stem == "requirements", stem == "project":
		return -1 // As data, these belong to a build tool.
	}
	return len(specStems) + rank
}

func isSpecName(name string) bool { return specRank(path.Base(name)) >= 0 }

// specFinder finds specs in one scan. Its names are relative to the workspace, and may start with "..".
type specFinder struct {
	site *site
	// top is the project's folder.
	top string
	// inFolder holds each folder's files that are named like a spec, the likeliest first.
	inFolder map[string][]string
	walked   []string
	named    map[[2]string]string
}

func newSpecFinder(at *site, files *fileSet) *specFinder {
	top := "."
	if below, inside := scan.Within(at.project(), string(at.dir)); inside && below != "." {
		top = path.Clean(strings.Repeat("../", strings.Count(below, "/")+1))
	}
	f := &specFinder{
		site: at, top: top, inFolder: map[string][]string{}, named: map[[2]string]string{},
	}
	for name := range files.byPath {
		f.add(name)
	}
	return f
}

func (f *specFinder) add(name string) {
	if isSpecName(name) {
		folder := path.Dir(name)
		f.inFolder[folder] = append(f.inFolder[folder], name)
		slices.SortFunc(f.inFolder[folder], func(a, b string) int {
			return cmp.Or(specRank(path.Base(a))-specRank(path.Base(b)), strings.Compare(a, b))
		})
	}
}

// find returns the spec that a proposal or the config names, else the nearest that is
// none of the contract's own files, else "".
func (f *specFinder) find(named, beside string, own []fileVersion) string {
	// A spec whose sprints are the contracts is still their spec.
	isOwn := func(name string) bool {
		v, held := find(own, name)
		return held && v.Unit == ""
	}
	if name := f.resolve(named, beside); name != "" && !isOwn(name) {
		return name
	}
	if configured := f.site.config().Spec; configured != "" {
		return cmp.Or(f.resolve(configured, "."), configured)
	}
	for folder := beside; ; folder = path.Join(folder, "..") {
		for _, below := range []string{".", "docs", "specs", "spec"} {
			names := f.list(path.Join(folder, below))
			if at := slices.IndexFunc(names, func(name string) bool { return !isOwn(name) }); at >= 0 {
				return names[at]
			}
		}
		if folder == f.top {
			return ""
		}
	}
}

// resolve tries a path from a folder, from the workspace and from the project. It returns "" if no file is there.
func (f *specFinder) resolve(named, beside string) string {
	name, known := f.named[[2]string{named, beside}]
	if named == "" || known {
		return name
	}
	for _, folder := range []string{beside, ".", f.top} {
		abs := f.site.dir.Abs(path.Join(folder, named))
		relative, _ := filepath.Rel(string(f.site.dir), abs)
		if f.site.dir.Stat(relative).Exists() {
			name = filepath.ToSlash(relative)
			break
		}
	}
	f.named[[2]string{named, beside}] = name
	return name
}

// list reads a folder outside the workspace once. The walk has read those inside.
func (f *specFinder) list(folder string) []string {
	if !filepath.IsLocal(folder) && !slices.Contains(f.walked, folder) {
		f.walked = append(f.walked, folder)
		abs := f.site.dir.Abs(folder)
		if _, inside := f.site.relative(abs); !inside {
			for _, name := range disk.Dir(abs).Names(".") {
				f.add(path.Join(folder, name))
			}
		}
	}
	return f.inFolder[folder]
}
