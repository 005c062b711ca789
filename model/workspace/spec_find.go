package workspace

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"parley/contract"
	"parley/contract/spec"
	"parley/model/disk"
	"parley/model/workspace/internal/scan"
)

func asSpec(name string) (spec.Candidate, bool) {
	c, may := spec.AsCandidate(name)
	return c, may && scan.Wanted(path.Base(name))
}

func mayBeSpec(name string) bool {
	_, may := asSpec(name)
	return may
}

// specDepth is how many folders such as docs/ and prd/ may stand between a folder and its spec.
const specDepth = 2

// specFinder finds specs in one scan. Its names are relative to the workspace, and may start with "..".
type specFinder struct {
	site *site
	// top is the project's folder.
	top string
	// inFolder holds the files that may be each folder's spec.
	inFolder map[string][]spec.Candidate
	walked   []string
	named    map[[2]string]string
}

func newSpecFinder(at *site, files *fileSet) *specFinder {
	top := "."
	if below, inside := scan.Within(at.project(), string(at.dir)); inside && below != "." {
		top = path.Clean(strings.Repeat("../", strings.Count(below, "/")+1))
	}
	f := &specFinder{
		site: at, top: top, inFolder: map[string][]spec.Candidate{}, named: map[[2]string]string{},
	}
	for name, file := range files.byPath {
		f.add(name, file.hasParts() && file.FolderRole != contract.RoleContext)
	}
	return f
}

// add offers a file to its folder, and to those above that keep their documents there.
func (f *specFinder) add(name string, inContract bool) {
	c, may := asSpec(name)
	if !may || inContract && c.Sign != spec.UsualName {
		return
	}
	folder := path.Dir(name)
	for range specDepth + 1 {
		f.inFolder[folder] = append(f.inFolder[folder], c)
		if !spec.MayHold(path.Base(folder)) {
			return
		}
		folder = path.Dir(folder)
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
	for sign := spec.UsualName; sign <= spec.OwnFolder; sign++ {
		for folder := beside; ; folder = path.Join(folder, "..") {
			others := slices.DeleteFunc(f.list(folder), func(c spec.Candidate) bool { return isOwn(c.Path) })
			if name := spec.Choose(others, sign); name != "" {
				return name
			}
			if folder == f.top {
				break
			}
		}
	}
	return ""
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

// list returns the files that may be a folder's spec.
func (f *specFinder) list(folder string) []spec.Candidate {
	if !filepath.IsLocal(folder) {
		f.walk(folder, specDepth)
	}
	return slices.Clone(f.inFolder[folder])
}

// walk reads a folder outside the workspace once. The scan has read those inside.
func (f *specFinder) walk(folder string, depth int) {
	if slices.Contains(f.walked, folder) {
		return
	}
	f.walked = append(f.walked, folder)
	abs := f.site.dir.Abs(folder)
	if _, inside := f.site.relative(abs); inside {
		return
	}
	for _, name := range disk.Dir(abs).Names(".") {
		f.add(path.Join(folder, name), false)
		if depth > 0 && spec.MayHold(name) {
			f.walk(path.Join(folder, name), depth-1)
		}
	}
}
