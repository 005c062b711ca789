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
	"parley/cmd/internal/realpath"
	"parley/contract"
	"parley/model"
	"parley/model/workspace"
)

// target is what a name on the command line stands for: a file or a contract.
type target struct {
	ws       *workspace.Workspace
	file     *contract.Document
	contract *model.Contract
}

// find reads the file of this name or, if there is none, the contract. A file
// is read without a scan, so that nothing is written.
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
		candidates = slices.DeleteFunc(candidates, func(path string) bool {
			_, inside := below(ws.Project(), path)
			return !inside
		})
		if len(candidates) == 0 {
			return "", cmdenv.No("%s is outside the project", name)
		}
	}
	for _, path := range candidates {
		info, err := os.Stat(path)
		if err == nil && !info.IsDir() {
			return path, nil
		}
		if errors.Is(err, syscall.ELOOP) {
			return "", fmt.Errorf("%s: a loop of symbolic links", name)
		}
	}
	return "", nil
}

// below returns path relative to folder, if it is there once links are followed.
func below(folder, path string) (string, bool) {
	return realpath.Below(realpath.Resolve(folder), realpath.Resolve(path))
}

// ReadSubmission reads the text of a submission, up to the limit of one file.
func ReadSubmission(name string, from io.Reader) ([]byte, error) {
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
	info, err := os.Stat(path)
	if err != nil {
		return "", fmt.Errorf("%s: no such file", sub.File)
	}
	if !info.Mode().IsRegular() {
		return "", fmt.Errorf("%s: not a regular file; send its text on stdin instead", sub.File)
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	if sub.Text, err = ReadSubmission(sub.File, file); err != nil {
		return "", err
	}
	inside, _ = below(ws.Root(), path)
	return inside, nil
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
