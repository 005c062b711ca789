package lint

import (
	"strings"

	"parley/contract/internal/lazy"
)

func placeholder(s *subject) {
	for i := range s.criteria {
		c := &s.criteria[i]
		if text, whole := blank(c.Text); text != "" {
			s.about(c, "is not filled in: %s", quote(text)).doubtful(!whole)
		} else if text, whole := blank(c.Check); text != "" {
			s.about(c, "has a check that is not filled in: %s", quote(text)).doubtful(!whole)
		}
	}
	if s.breakdown != nil {
		for _, f := range fields(s.proposal) {
			if text, whole := blank(f.value); text != "" {
				s.report(s.fieldLine(f.name), 0, "%s is not filled in: %s", f.name, quote(text)).doubtful(!whole)
			}
		}
	} else if s.proposal != nil {
		s.blankTerms()
	}
}

// blankTerms looks for the lines of the other terms that are nothing but a blank.
func (s *subject) blankTerms() {
	for _, section := range s.proposal.Sections {
		line, fenced := section.Line-1, false
		for text := range strings.Lines(section.Text) {
			line++
			if text = strings.TrimSpace(text); strings.HasPrefix(text, "```") {
				fenced = !fenced
			}
			if fenced || section.Hidden {
				continue
			}
			text = strings.TrimLeft(text, "-*+0123456789. ")
			if _, value, labelled := strings.Cut(text, ": "); labelled {
				text = value
			}
			if strings.HasPrefix(text, "[") && strings.Contains(text, ",") {
				continue // A list in YAML.
			}
			// A single word in brackets is as likely a tag or a link.
			found, whole := blank(text[:min(len(text), longestBlank)])
			isMarker := oneOf(strings.ToUpper(found), "TBD", "TBC", "TBA", "XXX", "???", "TODO")
			if whole && (isMarker || strings.Contains(found, " ")) {
				s.report(line, 0, "the terms are not filled in: %s", quote(found)).doubtful(true)
			}
		}
	}
}

// longestBlank spares the regular expressions a line of megabytes, such as an inline picture.
const longestBlank = 2000

// written reports whether a field holds more than a blank.
func written(value string) bool {
	_, whole := blank(value)
	return strings.TrimSpace(value) != "" && !whole
}

var (
	wholeBlank = lazy.Regexp(`^(?:<[^<>=/!]+>|\[\pL[^\[\]"/#]{3,}\]|\{\{[^{}]+\}\}|\{[\pL ]+\})$`)
	innerBlank = lazy.Regexp(`\b(?:TBD|TBC|tbd)\b|(?:^|[(\[])(?:TODO|FIXME)(?:[:)\]])|: TODO\.?$|\?\?\?|` +
		`\[NEEDS CLARIFICATION[^\]]*\]?|` +
		`\b(?:within|under|least|most|than|after|every) <\w+>|<[NX]> ?(?:%|ms\b|seconds|minutes)|` +
		`(?i:\bto be (?:determined|decided|defined)(?:$|[.,;)]| later)|` +
		`[\[<](?:insert|describe|specify|specific|your|fill in|todo)\b [^\]>]*[\]>](?:$|[^(]))`)
	quoted = lazy.Regexp("`[^`]*`|\"[^\"]*\"|“[^”]*”|\\B'[^']*'\\B")
)

// blank returns the part of the text that is left to be filled in, and whether
// that is all of it.
func blank(text string) (found string, whole bool) {
	bare := strings.Trim(text, " `*_\n")
	if bare == "" {
		return "", false
	}
	if len(bare) < 20 {
		switch strings.ToLower(strings.TrimRight(bare, ".:")) {
		case "tbd", "tbc", "tba", "todo", "fixme", "xxx", "???", "", "…",
			"placeholder", "to be determined", "to be decided", "待定", "未定", "미정":
			return bare, true
		}
	}
	if strings.IndexByte("<[{", bare[0]) >= 0 && wholeBlank().MatchString(bare) {
		return bare, true
	}
	if !suspect(text) {
		return "", false
	}
	prose := quoted().ReplaceAllString(text, "…")
	at := innerBlank().FindStringIndex(prose)
	if at == nil {
		return "", false
	}
	// A criterion may well ask that no TBD be left.
	denied := scan(prose).has("no", "not", "zero", "without", "placeholder", "placeholders", "markers")
	if denied && at[0] > 0 && prose[at[0]] != '[' {
		return "", false
	}
	found = strings.TrimPrefix(prose[at[0]:at[1]], ": ")
	return found, at[0] == 0 && (strings.HasPrefix(found, "TODO") || strings.HasPrefix(prose, "TBD"))
}

// suspect spares nearly all text the regular expressions.
func suspect(text string) bool {
	for _, sign := range [...]string{"TB", "tbd", "TODO", "FIXME", "???", "[", "<", "o be de"} {
		if strings.Contains(text, sign) {
			return true
		}
	}
	return false
}
