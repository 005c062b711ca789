package markdown

import (
	"regexp"
	"slices"
	"sort"
	"strings"
	"sync"

	"parley/contract/internal/part"
)

// colourCodes matches a stray escape too, so that removing a code cannot make another.
var colourCodes = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\x1b(?:\[[0-9;]*m)?`) })

// uncoloured reads a handoff again without the colour codes of a pasted terminal
// line, which hide its bullet. It is nil for any other file: in terms the codes
// are part of what is signed, and in a reply they could pass for a result.
func (r *reader) uncoloured(doc *part.Document) *part.Document {
	if !onlyHandoffs(doc) || !strings.Contains(r.text, "\x1b[") {
		return nil
	}
	plain, err := Read(r.path, colourCodes().ReplaceAllString(r.text, ""), r.opts)
	if err != nil || !onlyHandoffs(plain) {
		return nil
	}
	codes := colourCodes().FindAllStringIndex(r.text, -1)
	removed := make([]int, len(codes)+1)
	for i, code := range codes {
		removed[i+1] = removed[i] + code[1] - code[0]
	}
	saved := func(offset int) int {
		return offset + removed[sort.Search(len(codes), func(i int) bool { return codes[i][0]-removed[i] >= offset })]
	}
	restore := func(s *span) { s.Start, s.End = saved(s.Start), saved(s.End) }
	for i := range plain.Parts {
		p := &plain.Parts[i]
		restore(&p.Span)
		for k := range p.Criteria {
			restore(&p.Criteria[k].Span)
			restore(&p.Criteria[k].TextSpan)
		}
	}
	plain.Text = r.text
	return plain
}

func onlyHandoffs(doc *part.Document) bool {
	return len(doc.Parts) > 0 && !slices.ContainsFunc(doc.Parts, func(p part.Part) bool { return p.Role != part.RoleHandoff })
}
