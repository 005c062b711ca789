package markdown

import (
	"strings"

	"parley/contract/internal/vocab"
)

// fence splits a fence line into its run of backticks or tildes and its language.
func fence(line string) (run, language string) {
	line = strings.TrimSpace(line)
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return "", ""
	}
	language = strings.TrimLeft(line, line[:1])
	return line[:len(line)-len(language)], strings.ToLower(strings.TrimSpace(language))
}

// mendFences turns a fence within a fence of the same length into tildes. Agents
// nest them so, but CommonMark would end the outer block early and take the text
// after it for code. A file whose fences do not pair up this way is left alone.
func mendFences(content string) string {
	var mended strings.Builder
	mended.Grow(len(content))
	outer, depth := "", 0
	for line := range strings.Lines(content) {
		run, language := fence(line)
		switch {
		case !strings.HasPrefix(line, "```"), strings.Contains(language, "`"), depth > 0 && run != outer:
		case depth == 0:
			outer = run
			depth = 1
		case language != "":
			depth++
			line = strings.ReplaceAll(line, "`", "~")
		case depth > 1:
			depth--
			line = strings.ReplaceAll(line, "`", "~")
		default:
			depth = 0
		}
		mended.WriteString(line)
	}
	if depth > 0 {
		return content
	}
	return mended.String()
}

// unwrap blanks the fence around a reply that was saved whole inside one, and
// returns where the content starts.
func (s *source) unwrap() int {
	open, found := s.firstFence()
	if !found || !s.wrapsFile(open) {
		return 0
	}
	run, _ := fence(s.at(open))
	var closing span
	nested := false
	for line := range s.eachLine(between(open.End, len(s.src))) {
		inner, language := fence(s.at(line))
		switch {
		case !strings.HasPrefix(inner, run):
		case language != "" || nested:
			nested = language != ""
		default:
			closing = line
		}
	}
	s.src = blanked(blanked(s.src, open), closing)
	return open.End
}

// firstFence finds a fence that only a few lines of chatter stand before.
func (s *source) firstFence() (span, bool) {
	const mostChatter = 4
	chatter := 0
	for line := range s.eachLine(between(0, len(s.src))) {
		words := strings.TrimSpace(s.at(line))
		if run, _ := fence(words); run != "" {
			return line, true
		}
		if words != "" {
			chatter++
		}
		_, _, listed := listMarker(words)
		content := listed || strings.HasPrefix(words, "##") || words != vocab.Clip(words)
		if chatter > mostChatter || content || s.words.Has(words, vocab.Earlier, vocab.VerdictLabel) {
			break
		}
	}
	return span{}, false
}

func (s *source) wrapsFile(open span) bool {
	run, language := fence(s.at(open))
	before := s.src[:open.Start]
	content := strings.TrimSpace(s.src[open.End:])
	titled := strings.HasPrefix(content, "# ") || strings.HasPrefix(content, "## ") || strings.HasPrefix(content, "---")
	whole := strings.HasSuffix(content, run) && strings.Count(content, run) == 1
	switch {
	case language == "markdown" || language == "md":
		return titled || whole
	case language != "":
		return false
	case titled:
		return !strings.Contains(before, "# ")
	}
	return whole && strings.TrimSpace(before) == ""
}

// frontMatter returns one block for each top-level key, and the range of all
// of it with its delimiters.
func (s *source) frontMatter(from int) ([]*block, span) {
	rest := s.trim(between(from, len(s.src)))
	var keys []*block
	for line := range s.eachLine(rest) {
		words := strings.TrimRight(s.at(line), " \t")
		key, _, hasColon := strings.Cut(words, ":")
		opensKey := hasColon && strings.IndexAny(key+" ", " \t-#*") != 0 && strings.Count(key, " ") < 3
		switch {
		case line.Start == rest.Start && words != "---":
			return nil, span{}
		case line.Start == rest.Start, words == "":
		case opensKey:
			value := s.trim(between(line.Start+len(key)+1, line.End))
			label := field{label: strings.Trim(key, `"'`), classes: s.words.Exactly(vocab.Spaced(key)), value: value}
			keys = append(keys, &block{kind: frontKey, span: s.trim(line), field: label})
		case len(keys) == 0 || strings.HasPrefix(words, "##"):
			return nil, span{}
		case words == "---" || words == "...":
			return keys, between(rest.Start, line.End)
		default:
			last := keys[len(keys)-1]
			last.span.End = s.trim(line).End
			last.field.value = s.trim(between(last.field.value.Start, last.span.End))
		}
	}
	return nil, span{}
}
