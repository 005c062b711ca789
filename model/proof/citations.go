// Package proof finds the files that a reply points at, and opens them for the
// person. It reads only regular files inside the project, and runs none.
package proof

import (
	"context"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"parley/model/disk"
	"parley/model/workspace"
)

// Citation is a path as some text has it.
type Citation struct {
	Path string
	// Line is 0 if none is given. Of a range, it is the first.
	Line int
}

func (c Citation) String() string {
	if c.Line == 0 {
		return c.Path
	}
	return fmt.Sprintf("%s:%d", c.Path, c.Line)
}

// citation finds a name with an extension, and then ":12", "#L12", " (L12)" or ", line 12".
var citation = sync.OnceValue(func() *regexp.Regexp {
	const name = `[\pL\pN_.@+\[\]/\\~-]*[\pL\pN_\]]\.[A-Za-z][A-Za-z0-9]{0,9}\b`
	const line = `(?::L?|#L|\x60?,? \(?(?:at )?lines? |\x60? \(L)(\d{1,7})\b`
	return regexp.MustCompile(`(\w+://\S+)|(` + name + `)(?:` + line + `)?`)
})

// Citations lists what looks like a path in a text, each once. Addresses and routes are passed over,
// and so is the rest of a very long text, since a screen asks at every frame.
func Citations(text string) []Citation {
	const longest = 16 << 10
	if len(text) > longest {
		text = text[:strings.LastIndexAny(text[:longest], " \n")+1]
	}
	if !strings.Contains(text, ".") {
		return nil
	}
	var all []Citation
	for _, m := range citation().FindAllStringSubmatch(text, -1) {
		line, _ := strconv.Atoi(m[3]) // With no number it is 0.
		name := strings.ReplaceAll(m[2], `\`, "/")
		if !strings.Contains(name, "]") {
			name = name[strings.LastIndexByte(name, '[')+1:]
		}
		isAddress := m[1] != "" || strings.LastIndexByte(name, '/') == 0
		if found := (Citation{name, line}); !isAddress && !slices.Contains(all, found) {
			all = append(all, found)
		}
	}
	return all
}

// Finder finds cited files in one project.
type Finder struct {
	project disk.Dir
	// workspace is its folder, from the project's top.
	workspace string
	// files are all of the project's that git knows of. Without git there are none.
	files func() []string
	// lengths holds the lines counted in each file so far, or -1 for one that does not open.
	lengths map[string]int
}

// NewFinder asks git for the project's files only if it has to, and then once.
func NewFinder(ctx context.Context, ws *workspace.Workspace) *Finder {
	inProject, _ := filepath.Rel(ws.Project(), ws.Root())
	files := sync.OnceValue(func() []string {
		repo, err := ws.Repo(ctx)
		if err != nil {
			return nil
		}
		files, _ := repo.Files(ctx) // Then a path is found only as it is written.
		return files
	})
	return &Finder{disk.Dir(ws.Project()), filepath.ToSlash(inProject), files, map[string]int{}}
}

// Find returns the files, from the project's top, that a path may mean. From is the
// workspace's file that has the path. A path may leave out its first folders.
func (f *Finder) Find(cited, from string) []string {
	if filepath.IsAbs(cited) {
		cited, _ = filepath.Rel(string(f.project), cited)
		cited = filepath.ToSlash(cited)
	}
	for _, folder := range []string{".", f.workspace, path.Join(f.workspace, path.Dir(from))} {
		if name := path.Join(folder, cited); filepath.IsLocal(name) && f.project.Stat(name).Exists() {
			return []string{name}
		}
	}
	var found []string
	ending := "/" + path.Clean(cited)
	for _, name := range f.files() {
		if strings.HasSuffix(name, ending) && f.project.Stat(name).Exists() {
			found = append(found, name)
		}
	}
	return found
}

// Missing says why a citation points at nothing. It returns "" if it points at
// something, or may be no path of the project's at all.
func (f *Finder) Missing(c Citation, from string) string {
	found := f.Find(c.Path, from)
	if len(found) == 0 && f.isPath(c) {
		return "there is no such file"
	}
	if len(found) != 1 || c.Line == 0 {
		return ""
	}
	if n := f.length(found[0]); n >= 0 && c.Line > n {
		return fmt.Sprintf("%s has no line %d: it ends at %d", found[0], c.Line, n)
	}
	return ""
}

func (f *Finder) length(name string) int {
	if _, counted := f.lengths[name]; !counted {
		f.lengths[name] = -1
		if text, err := f.read(name); err == nil {
			f.lengths[name] = len(splitLines(text))
		}
	}
	return f.lengths[name]
}

// isPath tells a file that is not there from a host, a route or a library's name.
func (f *Finder) isPath(c Citation) bool {
	if !filepath.IsLocal(c.Path) || strings.HasPrefix(c.Path, "~") || strings.Contains(c.Path, "...") {
		return false
	}
	top, _, hasFolder := strings.Cut(path.Clean(c.Path), "/")
	inOwnFolder := hasFolder && f.project.Stat(top).Mode.IsDir()
	sameKind := func(name string) bool { return path.Ext(name) == path.Ext(c.Path) }
	picture := hasFolder && imageStart(c.Path) != "" && !strings.Contains(top, ".")
	return inOwnFolder || picture || c.Line > 0 && slices.ContainsFunc(f.files(), sameKind)
}
