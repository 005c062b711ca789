package proof

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"parley/model/disk"
	"parley/model/git"
	"parley/model/workspace"
)

// The largest text and picture that open.
const (
	maxText  = 4 << 20
	maxImage = 64 << 20
)

// Change says how a line differs from the code that a file is set against.
type Change byte

// The changes, as a diff marks them.
const (
	Same    Change = ' '
	Added   Change = '+'
	Removed Change = '-'
)

// Line is one of a file's lines. One that was removed has the number of the line after it.
type Line struct {
	Number int
	Change Change
	Text   string
}

// Lines returns a text file, with the changes since some code marked. With no
// code, or without git, none are. An error names the file.
func (f *Finder) Lines(ctx context.Context, ws *workspace.Workspace, name string, since git.ID) ([]Line, error) {
	text, err := f.read(name)
	deleted := errors.Is(err, fs.ErrNotExist) && since != ""
	if err != nil && !deleted {
		return nil, fmt.Errorf("%s: %s", name, disk.Cause(err))
	}
	if since == "" {
		return mark(splitLines(text), ""), nil
	}
	diff := ""
	if repo, err := ws.Repo(ctx); err == nil {
		if diff, err = repo.Diff(ctx, since, git.Change{Path: name}); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return mark(splitLines(text), diff), nil
}

func (f *Finder) read(name string) (string, error) {
	data, err := f.project.Read(name, maxText)
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	if err == nil && bytes.IndexByte(data, 0) >= 0 {
		return "", errors.New("it is binary, not text")
	}
	return string(data), err
}

func splitLines(text string) []string {
	var lines []string
	for line := range strings.Lines(text) {
		lines = append(lines, strings.TrimRight(line, "\r\n"))
	}
	return lines
}

// mark lays a unified diff over the lines that it leads to.
func mark(texts []string, diff string) []Line {
	added, removed := map[int]bool{}, map[int][]string{}
	number := -1 // Until the first hunk.
	for _, line := range splitLines(diff) {
		switch {
		case strings.HasPrefix(line, "@@"):
			number = hunkStart(line)
		case number < 0 || line == "":
		case Change(line[0]) == Removed:
			removed[number] = append(removed[number], line[1:])
		case Change(line[0]) == Added, Change(line[0]) == Same:
			added[number] = Change(line[0]) == Added
			number++
		}
	}
	lines := make([]Line, 0, len(texts))
	for number := 1; number <= len(texts)+1; number++ {
		for _, text := range removed[number] {
			lines = append(lines, Line{number, Removed, text})
		}
		if added[number] && number <= len(texts) {
			lines = append(lines, Line{number, Added, texts[number-1]})
		} else if number <= len(texts) {
			lines = append(lines, Line{number, Same, texts[number-1]})
		}
	}
	return lines
}

// hunkStart reads the 7 of "@@ -5,3 +7,4 @@". A hunk that leaves nothing names the line before it.
func hunkStart(header string) int {
	_, after, _ := strings.Cut(header, "+")
	span, _, _ := strings.Cut(after, " ")
	first, count, _ := strings.Cut(span, ",")
	number, _ := strconv.Atoi(first) // Git wrote it.
	if count == "0" {
		return number + 1
	}
	return number
}

// imageStarts holds the first bytes of each kind of picture. SVG is left out: it is text, and may hold a script.
var imageStarts = map[string]string{
	".png": "\x89PNG", ".jpg": "\xff\xd8\xff", ".jpeg": "\xff\xd8\xff", ".gif": "GIF8", ".webp": "RIFF",
}

// imageStart is how a picture of some name must begin. It is "" for a name that is no picture's.
func imageStart(name string) string { return imageStarts[strings.ToLower(path.Ext(name))] }

// Image returns the absolute path of a file that is a picture both by its name and
// by its bytes. For any other name it returns "", and for other bytes an error.
func (f *Finder) Image(name string) (string, error) {
	if imageStart(name) == "" {
		return "", nil
	}
	data, err := f.project.Read(name, maxImage)
	if err != nil {
		return "", fmt.Errorf("%s: %s", name, disk.Cause(err))
	}
	if !bytes.HasPrefix(data, []byte(imageStart(name))) {
		return "", fmt.Errorf("%s: it is named like a picture, and is none", name)
	}
	return f.Abs(name), nil
}

// Abs is a file's absolute path.
func (f *Finder) Abs(name string) string { return f.project.Abs(name) }
