package board

import (
	"path"
	"slices"
	"strings"

	"parley/contract/english"
	"parley/model/sanitize"
	"parley/ui/cells"
	"parley/ui/format"
)

// fileEntries lists the files that are in no contract, folded into one line. Those
// that could not be read always have a line each, and so have the matches of a search.
func (s *Screen) fileEntries() []Entry {
	var listed, folded []Entry
	for _, source := range s.sources {
		if s.filter.keeps != nil || source.Snapshot == nil || source.Branch != "" {
			continue
		}
		for i := range source.Snapshot.Others {
			file := &source.Snapshot.Others[i]
			switch entry := (Entry{Ref: Ref{Source: source}, File: file}); {
			case s.query != "" && !cells.Matches(s.query, file.Path):
			case s.query != "" || file.Refused:
				listed = append(listed, entry)
			default:
				folded = append(folded, entry)
			}
		}
	}
	if len(folded) > 1 {
		listed = append(listed, Entry{fold: folded})
	}
	if len(folded) == 1 || s.unfolded {
		listed = append(listed, folded...)
	}
	return titled("Other files", listed)
}

// toggleFold opens or closes the fold under the cursor, and reports whether there is one.
func (s *Screen) toggleFold() bool {
	onFold := s.Entry().fold != nil
	if onFold {
		s.unfolded = !s.unfolded
		s.Arrange(s.sources)
	}
	return onFold
}

func (s *Screen) drawFold(files []Entry, width int) string {
	t, label := s.env.Theme, english.Count(len(files), "file")
	if s.unfolded {
		return "- " + label
	}
	var names []string
	for _, e := range files[:min(len(files), width)] {
		if name := sanitize.Line(path.Base(e.File.Path)); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return cells.Cut("+ "+label+"  "+t.Faint.Paint(strings.Join(names, ", ")), width, t.Sign.More)
}

func (s *Screen) drawFile(e *Entry, width int) []string {
	t, file := s.env.Theme, e.File
	what := t.Faint.Paint("not a contract")
	switch {
	case file.Refused:
		what = t.Warn.Paint(sanitize.Line(strings.TrimPrefix(file.Reason, file.Path+": ")))
	case file.Link:
		what = t.Faint.Paint(sanitize.Line(file.Reason))
	case file.Context:
		what = t.Faint.Paint("context")
	}
	name := e.Source.Prefix(t) + sanitize.Line(file.Path)
	if !file.Refused && !file.Link {
		name = cutLeft(t, name, max(width-cells.Width(format.Join(t, "  ", what)), width/2))
	}
	return cells.Hang("  ", format.Join(t, name, what), width)
}
