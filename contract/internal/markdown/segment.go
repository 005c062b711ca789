package markdown

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"parley/contract/internal/part"
	"parley/contract/internal/vocab"
)

// segment is the blocks that speak in one role, with what is known of them.
type segment struct {
	role   part.Role
	blocks []*block
	root   *section
	title  string
	meta   []meta
	unit   string
	// file is the whole file, for a segment that is less.
	file *segment
	// response marks a generator's answer to a review.
	response bool
	// remarks are the evaluator's words inside a proposal.
	remarks []remark

	// The rest is worked out once, when first needed.
	lists, results  []candidate
	listed, weighed bool
	verdict         *ruling
}

// meta is a field about the whole, from front matter or the opening lines.
type meta struct {
	label, value string
	classes      vocab.Set
	front        bool
	span         span
}

func (r *reader) newSegment(role part.Role, blocks []*block) *segment {
	seg := &segment{role: role, blocks: blocks, root: r.outline(blocks)}
	headed := false
	seg.root.each(func(s *section) bool {
		// Only the first heading can be the title, and not if it names a section.
		if s.head != nil && s.level < labelLevel && !headed {
			if headed = true; s.top() || r.words.Exactly(s.title) == (vocab.Set{}) || roleIn(s.classes) != "" && !s.classes.Has(vocab.Criteria) {
				seg.title = s.title
			}
		}
		if !s.top() && !r.words.Is(s.title, vocab.Metadata) {
			return false
		}
		for _, b := range s.blocks[:min(len(s.blocks), 40)] {
			seg.meta = r.appendMeta(seg.meta, b)
		}
		return true
	})
	for _, f := range seg.meta {
		if f.front && f.label == "title" && (len(seg.root.children) == 0 || seg.root.children[0].level > 1) {
			seg.title = f.value
		}
	}
	return seg
}

func (r *reader) appendMeta(all []meta, b *block) []meta {
	if b.field.label != "" {
		return append(all, meta{strings.ToLower(b.field.label), r.value(b), b.field.classes, b.kind == frontKey, b.span})
	}
	for _, row := range b.rows[:min(len(b.rows), 20)] {
		if len(row.cells) == 2 {
			name := strings.TrimRight(plain(r.at(row.cells[0])), ":：")
			all = append(all, meta{strings.ToLower(name), plain(r.at(row.cells[1])), r.words.Exactly(name), false, row.span})
		}
	}
	return all
}

// begin fills in what every part has: where it is and what it is about.
func (r *reader) begin(seg *segment, role part.Role) part.Part {
	p := part.Part{Role: role, Title: seg.title, Unit: seg.unit, Line: 1}
	if n := len(seg.blocks); n > 0 {
		p.Span = between(seg.blocks[0].span.Start, seg.blocks[n-1].span.End)
		if seg.blocks[0].kind == frontKey {
			p.Span = between(r.front.Start, max(p.Span.End, r.front.End))
		}
		p.Line = r.lines.Line(p.Span.Start)
	}
	r.identify(&p, seg)
	if seg.file != nil {
		var whole part.Part
		r.identify(&whole, seg.file)
		if p.Contract == "" {
			p.Contract = whole.Contract
		}
		if p.Number == "" || seg.unit == "" && whole.Number != "" {
			p.Number = whole.Number
		}
	}
	return p
}

func (r *reader) identify(p *part.Part, seg *segment) {
	p.Number = vocab.Number(seg.title)
	r.takeRound(p, seg.title)
	for _, f := range seg.meta {
		value := strings.Trim(f.value, "`")
		switch key := strings.ReplaceAll(strings.ReplaceAll(f.label, " ", "_"), "-", "_"); {
		case key == "contract" && f.front, key == "contract_id" || key == "contractid" || key == "work_item":
			p.Contract = value
		case key == "terms" && p.Role != part.RoleProposal && len(value) >= 4 && strings.Trim(strings.ToLower(value), "0123456789abcdef") == "":
			p.Answers = part.Digest(strings.ToLower(value))
		case key == "terms" && f.front && p.Role != part.RoleProposal && p.Role != "":
			r.warn(f.span.Start, "terms is not a digest, so this reply is placed by its order")
		case f.classes.Has(vocab.RoundLabel) && !f.classes.Has(vocab.Quantity) && number(value) != nil && *number(value) < 1000:
			p.Round = int(*number(value))
			p.RoundZero = p.Round == 0
		case f.classes.Has(vocab.SpecLabel) && isPath(strings.TrimLeft(firstPath(f.value), "./")):
			p.Spec = firstPath(f.value)
		case p.Number != "":
		case (key == "sprint" || key == "sprint_number" || key == "sprint_id") && number(value) != nil:
			p.Number = vocab.Number("sprint " + value)
		case key == "sprint" || key == "sprint_id" || key == "ticket" || key == "id":
			p.Number = vocab.Number(value)
		}
	}
}

// statedRound finds "round 2", "r2" or "第 2 轮" in a title, and where it stands.
func (r *reader) statedRound(s string) (int, span) {
	s = clip(s)
	for start := 0; start < len(s); start++ {
		if !isDigit(s[start]) {
			continue
		}
		end := len(s) - len(strings.TrimLeft(s[start:], "0123456789"))
		n, _ := strconv.Atoi(s[start:end])
		before := strings.TrimRight(s[:start], " #:-_")
		word := before[strings.LastIndexFunc(before, func(c rune) bool { return c < utf8.RuneSelf && !isLetter(c) })+1:]
		switch unit := r.words.Lead(s[end:], vocab.RoundLabel); {
		case end-start > 3 || end < len(s) && s[end] < utf8.RuneSelf && isLetter(rune(s[end])):
		case r.words.Is(word, vocab.RoundLabel) && !r.words.Is(word, vocab.Quantity), strings.EqualFold(word, "r") && len(before) == start:
			return n, between(len(before)-len(word), end)
		case unit.Found() && unit.Start < 2 && s[end+unit.Start] >= utf8.RuneSelf:
			return n, between(len(strings.TrimSuffix(before, "第")), end+unit.End)
		}
		start = end
	}
	return 0, span{}
}

func (r *reader) takeRound(p *part.Part, words string) {
	round, at := r.statedRound(words)
	p.Round, p.RoundZero = round, round == 0 && at.End > 0
}

func (r *reader) roundInName() int {
	round, _ := r.statedRound(r.stem())
	return round
}

func (seg *segment) declares(key string) bool {
	return slices.ContainsFunc(seg.meta, func(f meta) bool { return f.front && f.label == key })
}
