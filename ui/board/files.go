package board

import (
	"path"
	"slices"
	"strings"

	"parley/contract/english"
	"parley/model"
	"parley/model/sanitize"
	"parley/ui/cells"
	"parley/ui/format"
)

// fewFiles is how many files that are not a contract get a line each, unasked.
const fewFiles = 3

// fold is one line that stands for many files, until it is opened.
type fold struct {
	context bool
	files   []*model.OtherFile
}

// fileEntries lists the files that are in no contract. Those that could not be
// read always have a line each, and so have the matches of a search.
func (s *Screen) fileEntries() []Entry {
	home := s.sources[0]
	if s.filter.keeps != nil || home.Snapshot == nil {
		return nil
	}
	context, others := &fold{context: true}, &fold{}
	var listed []*model.OtherFile
	for i := range home.Snapshot.Others {
		switch file := &home.Snapshot.Others[i]; {
		case s.query != "" && !cells.Matches(s.query, file.Path):
		case s.query != "" || file.Refused:
			listed = append(listed, file)
		case file.Context:
			context.files = append(context.files, file)
		default:
			others.files = append(others.files, file)
		}
	}
	var entries []Entry
	list := func(files []*model.OtherFile) {
		for _, file := range files {
			entries = append(entries, Entry{Ref: Ref{Source: home}, File: file})
		}
	}
	list(listed)
	for _, group := range []*fold{context, others} {
		folds := len(group.files) > fewFiles || group.context && len(group.files) > 1
		if folds {
			entries = append(entries, Entry{Ref: Ref{Source: home}, fold: group})
		}
		if !folds || s.unfolded[group.context] {
			list(group.files)
		}
	}
	return titled("Other files", entries)
}

// toggleFold opens or closes the fold under the cursor, and reports whether there is one.
func (s *Screen) toggleFold() bool {
	group := s.Entry().fold
	if group != nil {
		s.unfolded[group.context] = !s.unfolded[group.context]
		s.Arrange(s.sources)
	}
	return group != nil
}

func (g *fold) label() string {
	if g.context {
		return english.Count(len(g.files), "file") + " of context"
	}
	return english.Count(len(g.files), "file") + " not in a contract"
}

func (s *Screen) drawFold(g *fold, width int) string {
	t := s.env.Theme
	if s.unfolded[g.context] {
		return "- " + g.label()
	}
	var names []string
	for _, file := range g.files[:min(len(g.files), width)] {
		if name := sanitize.Line(path.Base(file.Path)); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return cells.Cut("+ "+g.label()+"  "+t.Faint.Paint(strings.Join(names, ", ")), width, t.Sign.More)
}

func (s *Screen) drawFile(file *model.OtherFile, width int) []string {
	t := s.env.Theme
	what := t.Faint.Paint("not a contract")
	switch {
	case file.Refused:
		what = t.Warn.Paint(sanitize.Line(strings.TrimPrefix(file.Reason, file.Path+": ")))
	case file.Link:
		what = t.Faint.Paint(sanitize.Line(file.Reason))
	case file.Context:
		what = t.Faint.Paint("context")
	}
	name := sanitize.Line(file.Path)
	if !file.Refused && !file.Link {
		name = cutLeft(t, name, max(width-cells.Width(format.Join(t, "  ", what)), width/2))
	}
	return cells.Hang("  ", format.Join(t, name, what), width)
}
