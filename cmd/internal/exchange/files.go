package exchange

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"parley/cmd/internal/cmdenv"
	"parley/contract"
	"parley/model/workspace"
)

// find takes a name for a file if there is one, and else for a contract. A
// file is read without a scan, so that nothing is written.
func (x Exchange) find(ctx context.Context, name string) (target, error) {
	ws, err := x.Env.Open()
	if err != nil {
		return target{}, err
	}
	path, err := x.locate(ws, name)
	if err != nil {
		return target{}, err
	}
	if path != "" {
		doc, err := ws.ReadFile(path)
		return target{ws: ws, file: doc}, err
	}
	ws, c, err := x.Env.Load(ctx, name)
	if cmdenv.IsUnknown(err) && formatOf(name) != "" {
		return target{}, fmt.Errorf("%s: no such file", name)
	}
	return target{ws: ws, contract: c}, err
}

// locate returns the absolute path of the file that name means, from the
// current directory or else the workspace, or "" if there is none.
func (x Exchange) locate(ws *workspace.Workspace, name string) (string, error) {
	here, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	candidates := []string{here}
	if !filepath.IsAbs(name) {
		candidates = append(candidates, filepath.Join(ws.Root(), name))
	}
	if x.Confined {
		candidates = slices.DeleteFunc(candidates, func(path string) bool { return !within(ws.Project(), path) })
		if len(candidates) == 0 {
			return "", cmdenv.No("%s is outside the project", name)
		}
	}
	for _, path := range candidates {
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			return path, nil
		} else if errors.Is(err, syscall.ELOOP) {
			return "", fmt.Errorf("%s: a loop of symbolic links", name)
		}
	}
	return "", nil
}

// within reports whether path, with its links followed, lies under folder.
func within(folder, path string) bool {
	_, ok := relative(folder, path)
	return ok
}

func relative(folder, path string) (string, bool) {
	rel, err := filepath.Rel(resolved(folder), resolved(path))
	return filepath.ToSlash(rel), err == nil && filepath.IsLocal(rel)
}

// resolved follows the links in as much of a path as exists.
func resolved(path string) string {
	if actual, err := filepath.EvalSymlinks(path); err == nil {
		return actual
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(resolved(parent), filepath.Base(path))
	}
	return path
}

// Take reads the text of a submission, up to the limit of one file.
func Take(name string, from io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(from, contract.MaxBytes+1))
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", name, err)
	}
	return data, nil
}

// load fills in the text of a submission that names a file. It returns that
// file's path in the workspace, if it is there.
func (x Exchange) load(ws *workspace.Workspace, sub *Submission) (inside string, err error) {
	if sub.File == "" {
		return "", nil
	}
	path, err := x.locate(ws, sub.File)
	if err != nil {
		return "", err
	}
	// Opening a FIFO would wait for a writer, which may never come.
	if info, err := os.Stat(path); err != nil {
		return "", fmt.Errorf("%s: no such file", sub.File)
	} else if !info.Mode().IsRegular() {
		return "", fmt.Errorf("%s: not a regular file; send its text on stdin instead", sub.File)
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	if sub.Text, err = Take(sub.File, file); err != nil {
		return "", err
	}
	if rel, ok := relative(ws.Root(), path); ok {
		return rel, nil
	}
	return "", nil
}

func formatOf(path string) contract.Format {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".md", ".markdown":
		return contract.FormatMarkdown
	case ".json":
		return contract.FormatJSON
	case ".yaml", ".yml":
		return contract.FormatYAML
	}
	return ""
}

func extension(format contract.Format) string {
	if format == contract.FormatMarkdown {
		return ".md"
	}
	return "." + string(format)
}
