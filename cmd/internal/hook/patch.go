package hook

import (
	"errors"
	"slices"
	"strings"

	"parley/cmd/internal/shell"
)

// patched is one file's section of a Codex patch.
type patched struct {
	verb, path, movesTo string
	lines               []string
}

// readPatch returns every file that a patch adds, deletes, updates or moves to.
// Codex takes a header with space around it, so a context line that looks like
// one counts too: that can only add a file to those judged.
func readPatch(text, dir string) ([]edit, error) {
	var files []*patched
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, "\r\n")
		header, isHeader := strings.CutPrefix(strings.TrimSpace(line), "*** ")
		verb, path, _ := strings.Cut(header, ": ")
		switch {
		case isHeader && slices.Contains([]string{"Add File", "Delete File", "Update File"}, verb):
			files = append(files, &patched{verb: verb, path: shell.Join(dir, path)})
		case len(files) == 0:
		case isHeader && verb == "Move to" && files[len(files)-1].movesTo == "":
			files[len(files)-1].movesTo = shell.Join(dir, path)
		case !isHeader:
			files[len(files)-1].lines = append(files[len(files)-1].lines, line)
		}
	}
	if len(files) == 0 {
		return nil, errors.New("the patch names no file")
	}
	var edits []edit
	for _, f := range files {
		edits = append(edits, f.edits()...)
	}
	return edits, nil
}

func (f *patched) edits() []edit {
	update := f.update
	switch f.verb {
	case "Delete File":
		update = becomes("")
	case "Add File":
		update = func(string) (string, bool) { return f.update("") }
	}
	if f.movesTo == "" {
		return []edit{{f.path, update}}
	}
	moved := func(string) (string, bool) {
		text, ok := readText(f.path)
		if !ok {
			return "", false
		}
		return update(text)
	}
	return []edit{{f.path, becomes("")}, {f.movesTo, moved}}
}

// update applies the hunks. One without context goes at the end of the file.
func (f *patched) update(text string) (string, bool) {
	var done, was, becomes strings.Builder
	flush := func() bool {
		at := strings.Index(text, was.String())
		if was.Len() == 0 && becomes.Len() > 0 {
			at = len(text)
		}
		if at < 0 {
			return false
		}
		done.WriteString(text[:at] + becomes.String())
		text = text[at+was.Len():]
		was.Reset()
		becomes.Reset()
		return true
	}
	for _, line := range f.lines {
		if line == "" {
			line = " "
		}
		sign, rest := line[0], line[1:]+"\n"
		if sign == '@' && !flush() {
			return "", false
		}
		if sign == ' ' || sign == '-' {
			was.WriteString(rest)
		}
		if sign == ' ' || sign == '+' {
			becomes.WriteString(rest)
		}
	}
	ok := flush()
	return done.String() + text, ok
}
