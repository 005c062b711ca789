package markdown

import (
	"iter"
	"strings"

	"parley/contract/internal/lazy"
	"parley/contract/internal/outline"
	"parley/contract/internal/text"
	"parley/contract/internal/vocab"
)

type span = text.Span

// source is a file with LF line ends and no wrapping fence. Its offsets are
// those of the file as saved.
type source struct {
	src      string
	lines    text.Lines
	words    *vocab.Vocabulary
	warnings []outline.Warning
}

func (s *source) at(r span) string { return s.src[r.Start:r.End] }

func (s *source) trim(r span) span {
	left := strings.TrimLeft(s.at(r), " \t\n")
	start := r.End - len(left)
	return between(start, start+len(strings.TrimRight(left, " \t\n")))
}

func between(start, end int) span { return span{Start: start, End: max(start, end)} }

// adjacent reports whether no blank line parts two ranges.
func (s *source) adjacent(a, b span) bool {
	return strings.Count(s.at(between(a.End, b.Start)), "\n") < 2
}

// eachLine yields the lines of a range, without their line ends.
func (s *source) eachLine(r span) iter.Seq[span] {
	return func(yield func(span) bool) {
		at := r.Start
		for line := range strings.Lines(s.at(r)) {
			if !yield(between(at, at+len(strings.TrimSuffix(line, "\n")))) {
				return
			}
			at += len(line)
		}
	}
}

func (s *source) warn(offset int, message string) {
	const most = 200
	if len(s.warnings) < most {
		s.warnings = append(s.warnings, outline.Warning{Offset: offset, Message: message})
	}
}

// evenSpacing gives a text LF line ends and plain spaces, and moves no offset.
func evenSpacing(s string) string {
	s = strings.ReplaceAll(s, "\u00a0", "  ")
	s = strings.ReplaceAll(s, "\r\n", " \n")
	return strings.ReplaceAll(s, "\r", "\n")
}

var (
	looseMarker = lazy.Regexp(`^[ \t]*(?:\d{1,3}(、|．|）)|([•・]) ?|([-*]\[[ xX]\] ))\S`)
	colourCode  = lazy.Regexp(`\x1b(?:\[[0-9;]*m)?`)
	// mended holds, for each loose marker, one of the same length that CommonMark knows.
	mended = strings.NewReplacer(
		"、", ".  ", "．", ".  ", "）", ".  ", "•", "-  ", "・", "-  ",
		"-[ ] ", "- [] ", "*[ ] ", "* [] ", "-[x] ", "- ☑", "*[x] ", "* ☑", "-[X] ", "- ☑", "*[X] ", "* ☑",
	)
)

// mendMarkers makes list items of "1、text" and "-[ ] text", and moves no offset.
func mendMarkers(s string) string {
	var out strings.Builder
	out.Grow(len(s))
	for line := range strings.Lines(s) {
		head := strings.TrimLeft(line, " \t0123456789")
		loose := strings.IndexAny(head[:min(len(head), 3)], "、．）•・") == 0 || strings.Index(head, "[") == 1
		if loose {
			line = looseMarker().ReplaceAllStringFunc(line, mended.Replace)
		}
		out.WriteString(line)
	}
	return out.String()
}

// blanked overwrites a range with spaces, byte for byte, but for its line ends.
func blanked(s string, cut span) string {
	if cut.End == 0 {
		return s
	}
	out := []byte(s)
	for i := cut.Start; i < cut.End; i++ {
		if out[i] != '\n' {
			out[i] = ' '
		}
	}
	return string(out)
}
