package markdown

import (
	"strings"

	"parley/contract/internal/part"
	"parley/contract/internal/vocab"
)

type span = part.Span

func (r *reader) at(s span) string { return r.src[s.Start:s.End] }

func (r *reader) trim(s span) span {
	text := r.at(s)
	left := strings.TrimLeft(text, " \t\n")
	start := s.Start + len(text) - len(left)
	return span{Start: start, End: start + len(strings.TrimRight(left, " \t\n"))}
}

func between(start, end int) span { return span{Start: start, End: max(start, end)} }

// eachLine yields the lines of a range, without their line ends.
func (r *reader) eachLine(s span) func(func(span) bool) {
	return func(yield func(span) bool) {
		at := s.Start
		for line := range strings.Lines(r.at(s)) {
			if !yield(between(at, at+len(strings.TrimSuffix(line, "\n")))) {
				return
			}
			at += len(line)
		}
	}
}

// evenSpacing gives a text LF line ends and plain spaces, and moves no offset.
func evenSpacing(s string) string {
	s = strings.ReplaceAll(s, "\u00a0", "  ")
	return strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", " \n"), "\r", "\n")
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

// fence splits a fence line into its run of backticks or tildes and its info.
func fence(line string) (run, info string) {
	line = strings.TrimSpace(line)
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return "", ""
	}
	info = strings.TrimLeft(line, line[:1])
	return line[:len(line)-len(info)], strings.ToLower(strings.TrimSpace(info))
}

// unwrap blanks the fence around a reply that was saved whole inside one, and
// returns where the content starts.
func (r *reader) unwrap() int {
	open, ok := r.wrapperOpening()
	if !ok {
		return 0
	}
	run, _ := fence(r.at(open))
	var closing span
	nested := false
	for line := range r.eachLine(between(open.End, len(r.src))) {
		inner, info := fence(r.at(line))
		switch {
		case !strings.HasPrefix(inner, run):
		case info != "" || nested:
			nested = info != ""
		default:
			closing = line
		}
	}
	r.src = blanked(blanked(r.src, open), closing)
	return open.End
}

func (r *reader) wrapperOpening() (span, bool) {
	chatter := 0
	for line := range r.eachLine(between(0, len(r.src))) {
		text := strings.TrimSpace(r.at(line))
		run, info := fence(text)
		if run == "" {
			if text != "" {
				chatter++
			}
			_, _, item := listMarker(text)
			if chatter > 4 || item || strings.HasPrefix(text, "##") || len(text) > 400 || r.words.Has(text, vocab.Earlier, vocab.VerdictLabel) {
				break
			}
			continue
		}
		content := strings.TrimSpace(r.src[line.End:])
		titled := strings.HasPrefix(content, "# ") || strings.HasPrefix(content, "## ") || strings.HasPrefix(content, "---")
		named := info == "markdown" || info == "md"
		whole := strings.HasSuffix(content, run) && strings.Count(content, run) == 1
		return line, named && (titled || whole) || info == "" && titled && !strings.Contains(r.src[:line.Start], "# ") || info == "" && whole && chatter == 0
	}
	return span{}, false
}

// frontMatter returns one block for each top-level key, and the range of all
// of it with its delimiters.
func (r *reader) frontMatter(from int) ([]*block, span) {
	rest := r.trim(between(from, len(r.src)))
	var keys []*block
	for line := range r.eachLine(rest) {
		text := strings.TrimRight(r.at(line), " \t")
		switch key, _, isKey := strings.Cut(text, ":"); {
		case line.Start == rest.Start:
			if text != "---" {
				return nil, span{}
			}
		case text == "---" || text == "...":
			if len(keys) == 0 {
				return nil, span{}
			}
			return keys, between(rest.Start, line.End)
		case text == "":
		case isKey && key != "" && !strings.ContainsAny(key[:1], " \t-#*") && strings.Count(key, " ") < 3:
			b := &block{kind: frontKey, span: r.trim(line)}
			b.field = field{label: strings.Trim(key, `"'`), value: r.trim(between(line.Start+len(key)+1, line.End))}
			b.field.classes = r.words.Exactly(vocab.Spaced(key))
			keys = append(keys, b)
		case len(keys) == 0 || strings.HasPrefix(text, "##"):
			return nil, span{}
		default:
			last := keys[len(keys)-1]
			last.span.End = r.trim(line).End
			last.field.value = r.trim(between(last.field.value.Start, last.span.End))
		}
	}
	return nil, span{}
}
