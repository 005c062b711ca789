package markdown

import (
	"slices"
	"strings"

	"parley/contract/internal/part"
	"parley/contract/internal/vocab"
)

// roleResponse stands for a generator's answer until it is known whether it
// restates the criteria.
const roleResponse part.Role = "response"

// split parts a file into what each role says, in the order spoken.
func (r *reader) split(whole *segment) []*segment {
	switch whole.role {
	case part.RoleProposal:
		return r.splitProposal(whole)
	case part.RoleReview, part.RoleGrade:
		return r.splitLog(whole)
	default:
		return []*segment{whole}
	}
}

func (r *reader) subsegment(whole *segment, role part.Role, blocks []*block) *segment {
	seg := r.newSegment(role, blocks)
	seg.file = whole
	return seg
}

// splitProposal takes the appended replies out of a proposal. Whatever is not
// surely a reply stays in the terms, where a change is noticed.
func (r *reader) splitProposal(whole *segment) []*segment {
	first := &segment{role: part.RoleProposal}
	segs, current, blocks := []*segment{first}, first, whole.blocks
	titled, replied := false, false
	for i := 0; i < len(blocks); {
		b := blocks[i]
		if titled && r.headingLevel(b) > 0 {
			seg, n := r.replyAt(whole, blocks[i:], replied)
			if seg != nil {
				segs, replied = append(segs, seg), true
			}
			if n > 0 {
				i += n
				continue
			}
			if replied && r.restates(blocks[i:], current) {
				current = &segment{role: part.RoleProposal, response: true}
				segs, replied = append(segs, current), false
			}
		}
		titled = titled || b.kind == heading || b.kind == item
		current.blocks = append(current.blocks, b)
		i++
	}
	var out []*segment
	for _, seg := range segs {
		if seg.root != nil {
			out = append(out, seg)
			continue
		}
		r.setStampsAside(seg.blocks)
		remarks := r.setRemarksAside(seg.blocks)
		proposal := r.subsegment(whole, part.RoleProposal, seg.blocks)
		proposal.response = seg.response
		out = append(out, proposal)
		if len(remarks) > 0 {
			out = append(out, &segment{role: part.RoleReview, root: &section{}, file: whole, remarks: remarks})
		}
	}
	return out
}

// restates reports whether a heading after a reply opens the contract afresh.
func (r *reader) restates(blocks []*block, current *segment) bool {
	classes := r.words.All(clip(r.title(blocks[0])))
	if blocks[0].kind != heading || !classes.Has(vocab.Criteria, vocab.Proposal) || classes.Has(vocab.MustNot) {
		return false
	}
	hasCriteria := func(blocks []*block) bool {
		lists := r.candidates(r.newSegment("", blocks))
		return len(lists) > 0 && lists[0].rank >= rankLikely
	}
	return r.spend(len(current.blocks)) && hasCriteria(blocks[:r.extent(blocks)]) && hasCriteria(current.blocks)
}

// spend bounds the work of trying out sections that turn out to be no replies.
func (r *reader) spend(blocks int) bool {
	r.tried += blocks
	return r.tried < 2*maxBlocks
}

// extent counts the blocks of the section that the first one heads.
func (r *reader) extent(blocks []*block) int {
	level := r.headingLevel(blocks[0])
	for n := 1; n < len(blocks); n++ {
		if b := blocks[n]; b.kind == heading && b.level <= level {
			return n
		}
	}
	return len(blocks)
}

// headingRole returns the role whose words are all that a heading says, and
// whether it names the speaker too.
func (r *reader) headingRole(title string) (role part.Role, attributed bool) {
	s, known := r.speakers[title]
	if !known {
		s.role, s.attributed = r.speakerOf(title)
		r.speakers[title] = s
	}
	return s.role, s.attributed
}

type speaker struct {
	role       part.Role
	attributed bool
}

func (r *reader) speakerOf(title string) (role part.Role, attributed bool) {
	title = clip(withoutDates(title))
	all := r.words.All(title)
	words := firstClause(withoutAsides(title))
	known := vocab.Of(vocab.Evaluator, vocab.Generator, vocab.Reply, vocab.Review, vocab.Grade, vocab.Handoff, vocab.Response,
		vocab.Remark, vocab.Results, vocab.Report, vocab.RoundLabel, vocab.Recheck, vocab.VerdictLabel, vocab.StatusLabel,
		vocab.Filler, vocab.Neutral, vocab.Work, vocab.Accept, vocab.Revise, vocab.Summary, vocab.Notes)
	if others := r.words.Besides(words, known); others > 1 || others > 0 && !r.words.Has(words, vocab.Review, vocab.Handoff) {
		return "", false
	}
	c := r.words.All(words)
	if roleIn(c) == "" && !c.Has(vocab.Response, vocab.Evaluator, vocab.Generator) {
		// "Round 2: Evaluator review"
		if words = withoutAsides(title); !c.Has(vocab.RoundLabel, vocab.Work) || r.words.Besides(words, known) > 0 {
			return "", false
		}
		c = all
	}
	speaks := c.Has(vocab.Reply, vocab.Review, vocab.Response, vocab.VerdictLabel, vocab.Remark, vocab.RoundLabel)
	switch {
	case c.Has(vocab.Criteria, vocab.Likely, vocab.Scorecard, vocab.Earlier, vocab.Instructions, vocab.For, vocab.Possible) && !c.Has(vocab.Handoff, vocab.Results), c.Has(vocab.For, vocab.Earlier, vocab.Scorecard):
		return "", false
	case c.Has(vocab.Handoff), c.Has(vocab.Generator) && c.Has(vocab.Results, vocab.Report):
		return part.RoleHandoff, false
	case c.Has(vocab.Response) && !r.words.Lead(words, vocab.Evaluator).Found() && !c.Has(vocab.Proposal, vocab.Criteria), c.Has(vocab.Generator) && speaks:
		return roleResponse, all.Has(vocab.Generator, vocab.Reply)
	case c.Has(vocab.Review), c.Has(vocab.Evaluator) && speaks && !c.Has(vocab.Grade):
		return part.RoleReview, true
	case c.Has(vocab.Grade), c.Has(vocab.Evaluator) && c.Has(vocab.Results, vocab.Report):
		return part.RoleGrade, c.Has(vocab.Results, vocab.Report) || r.words.Has(words, vocab.StatusLabel, vocab.Report) || strings.HasSuffix(strings.ToLower(strings.TrimSpace(words)), "results")
	case c.Has(vocab.Reply), c.Has(vocab.Evaluator), r.words.Is(words, vocab.VerdictLabel) && !r.words.Is(words, vocab.StateLabel):
		return roleReply, all.Has(vocab.Evaluator, vocab.RoundLabel) && c.Has(vocab.Reply)
	}
	return "", false
}

// replyAt reads the reply that the blocks open with, and counts its blocks. An
// empty place kept for a reply is counted, but gives no segment.
func (r *reader) replyAt(whole *segment, blocks []*block, replied bool) (*segment, int) {
	role, attributed := r.headingRole(r.title(blocks[0]))
	if role == "" || blocks[0].kind != heading && !attributed {
		return nil, 0
	}
	n := r.replyExtent(blocks, role)
	if !r.spend(n) {
		return nil, 0
	}
	if r.isPlaceholder(blocks[1:n]) && r.verdictInTitle(r.title(blocks[0])).Answer == vocab.Unsaid {
		return nil, n
	}
	seg := r.subsegment(whole, role, blocks[:n])
	seg.title = r.title(blocks[0])
	verdict, rows := r.verdict(seg), r.resultLists(seg)
	marked := len(rows) > 0 && rows[0].worded(r)
	judged := verdict.Answer == vocab.Yes || verdict.Answer == vocab.No || verdict.Mark == part.MarkPartial
	if verdict.Answer == vocab.Yes && verdict.Role == part.RoleReview && !verdict.strong && (role == part.RoleHandoff || role == part.RoleGrade) {
		judged = false // the proposal's own status line, under its last heading
	}
	switch role {
	case roleResponse:
		seg.role, seg.response = part.RoleProposal, true
		if !replied && !attributed {
			return nil, 0
		}
	case part.RoleHandoff:
		if !marked && !judged && (len(rows) == 0 || !r.words.Has(seg.title, vocab.Generator, vocab.Results)) {
			return nil, 0
		}
	case part.RoleGrade:
		if !marked && !judged && (!attributed || n < 4) {
			return nil, 0
		}
		if verdict.Role == part.RoleReview && !marked {
			seg.role = part.RoleReview
		}
	case part.RoleReview:
		if !r.words.Has(seg.title, vocab.Review, vocab.Proposal) && marked && verdict.Role == part.RoleGrade && rows[0].rank >= rankSure {
			seg.role = part.RoleGrade
		}
		// "Evaluator notes" may be notes for the evaluator, and so terms.
		form := !slices.ContainsFunc(blocks[1:n], func(b *block) bool { return !b.boxed() && b.kind != rule })
		if form || (!judged || !verdict.strong) && !r.words.Has(seg.title, vocab.Review, vocab.Reply, vocab.Response, vocab.VerdictLabel, vocab.RoundLabel) {
			// A list of confirmations stays terms, so that ticking it lapses nothing.
			if slices.ContainsFunc(seg.blocks, r.ticked) || verdict.Answer == vocab.No {
				return seg, 0
			}
			return nil, 0
		}
	default:
		// With no speaker named, a yes may be the generator's own.
		if !attributed && (!judged || verdict.Answer == vocab.Yes && !r.words.Has(seg.title, vocab.Evaluator) && r.isVerdictLabel(firstClause(seg.title)).strong) {
			return nil, 0
		}
		seg.role = r.reviewOrGrade(seg)
	}
	return seg, n
}

// replyExtent runs to the next speaker, or to a heading as high as the reply's
// own that has none of a reply's words.
func (r *reader) replyExtent(blocks []*block, role part.Role) int {
	level, filled := r.headingLevel(blocks[0]), false
	closing, reviews := r.closingVerdict(blocks), r.words.Has(r.title(blocks[0]), vocab.Reply, vocab.Review)
	own, _ := r.statedRound(r.title(blocks[0]))
	for n := 1; n < len(blocks); n++ {
		b := blocks[n]
		if b.kind != heading {
			filled = filled || b.kind != rule
			continue
		}
		title := r.title(b)
		next, attributed := r.headingRole(title)
		round, _ := r.statedRound(title)
		switch classes := r.words.All(clip(title)); {
		case next != "" && attributed && (b.level <= level || filled && (next == roleResponse != (role == roleResponse) || round > own && next == role)):
			return n
		case b.level > level, n <= closing:
		case next != "" && (next != roleReply || !reviews && !r.isVerdictLabel(firstClause(title)).named):
			return n
		case b.level < level && level < labelLevel, classes.Has(vocab.Criteria, vocab.Proposal) && !classes.Has(vocab.Results, vocab.Reply, vocab.Addition):
			return n
		case !classes.Has(vocab.VerdictLabel, vocab.StatusLabel, vocab.Issues, vocab.Reply, vocab.Results, vocab.Addition, vocab.AuthorLabel, vocab.Accept, vocab.Revise, vocab.Suggestions, vocab.Summary) || role == roleResponse:
			return n
		}
	}
	return len(blocks)
}

// closingVerdict finds the "Verdict" heading of a reply whose own headings are as
// high as its title, or returns 0.
func (r *reader) closingVerdict(blocks []*block) int {
	for n := 1; n < len(blocks) && r.spend(1); n++ {
		b := blocks[n]
		if b.kind != heading {
			if b.field.classes.Has(vocab.VerdictLabel, vocab.StateLabel) {
				return 0
			}
			continue
		}
		title := r.title(b)
		if r.isVerdictLabel(firstClause(title)).strong {
			return n
		}
		if role, _ := r.headingRole(title); b.level < blocks[0].level || b.level == blocks[0].level && (role != "" || r.words.Is(title, vocab.Criteria, vocab.Likely, vocab.Scope, vocab.Forbidden)) {
			return 0
		}
	}
	return 0
}

func (r *reader) isPlaceholder(body []*block) bool {
	return !slices.ContainsFunc(body, func(b *block) bool {
		words := r.at(b.span)
		if b.field.classes.Has(vocab.StateLabel) {
			words = r.value(b)
		}
		return b.kind != rule && (strings.ContainsAny(words, "0123456789") || !r.words.Is(words, vocab.Skipped, vocab.Placeholder))
	})
}

// splitLog parts a file that holds the replies of several rounds or sprints.
func (r *reader) splitLog(whole *segment) []*segment {
	var entries []*section
	whole.root.each(func(s *section) bool {
		if s.head == nil || s.level > 3 || len(entries) > 0 && s.level > entries[0].level {
			return s.head == nil
		}
		if s.top() && len(s.parent.children) == 1 {
			return true
		}
		if r.opensLogEntry(s, vocab.Number(whole.title) != "" && len(whole.root.children) == 1) {
			entries = append(entries, s)
		}
		return false
	})
	if len(entries) == 0 {
		return []*segment{whole}
	}
	segs := r.cutAt(whole, entries)
	if len(segs) < 2 {
		return []*segment{whole}
	}
	first, last := r.begin(segs[0], whole.role), r.begin(segs[len(segs)-1], whole.role)
	if first.Number != last.Number {
		for _, seg := range segs {
			seg.unit = vocab.Number(seg.title)
		}
	}
	if r.newestFirst(first, last) {
		slices.Reverse(segs)
	}
	return segs
}

func (r *reader) opensLogEntry(s *section, oneSprint bool) bool {
	if s.classes.Has(vocab.Earlier, vocab.Issues, vocab.Aside, vocab.Scorecard, vocab.Criteria, vocab.Likely, vocab.Scope, vocab.Object, vocab.Resolved) && s.level > 1 {
		return false
	}
	round, at := r.statedRound(s.title)
	role, _ := r.headingRole(s.title)
	lead := !oneSprint && r.words.Lead(s.title, vocab.Sprint).Found() || strings.HasPrefix(withoutDates(s.title), " ") || withoutDates(s.title) == ""
	return round > 0 && (at.Start == 0 || role != "") || lead && (vocab.Number(s.title) != "" || withoutDates(s.title) != s.title) ||
		role != "" && (s.level == 1 || role == roleResponse || s.classes.Has(vocab.Recheck))
}

// cutAt cuts before each section that has a verdict of its own, once the text
// before it has had one.
func (r *reader) cutAt(whole *segment, entries []*section) []*segment {
	heads := map[*block]*section{}
	for _, s := range entries {
		heads[s.head] = s
	}
	var (
		segs   []*segment
		starts = []int{0}
	)
	titled := false
	for i, b := range whole.blocks {
		if heads[b] != nil && titled {
			starts = append(starts, i)
		}
		titled = titled || b.kind == heading
	}
	from := 0
	for k, start := range starts {
		end := len(whole.blocks)
		if k+1 < len(starts) {
			end = starts[k+1]
		}
		if !r.spend(end - start) {
			return nil
		}
		seg := r.subsegment(whole, whole.role, whole.blocks[start:end])
		if s := heads[whole.blocks[start]]; s != nil {
			seg.title = s.title
		}
		if role, attributed := r.headingRole(seg.title); role == roleResponse && attributed && len(segs) > 0 {
			seg.role, seg.response = part.RoleProposal, true
		} else if r.verdict(seg).Answer == vocab.Unsaid && (len(segs) == 0 || role == "") {
			if len(segs) > 0 && r.spend(end-from) {
				last := segs[len(segs)-1]
				*last = *r.keepTitle(r.subsegment(whole, last.role, whole.blocks[from:end]), last)
			}
			continue
		}
		if len(segs) == 0 && start > 0 {
			seg, start = r.keepTitle(r.subsegment(whole, whole.role, whole.blocks[:end]), seg), 0
		}
		segs, from = append(segs, seg), start
	}
	return segs
}

// keepTitle lets a segment that took in more text stay what it was.
func (r *reader) keepTitle(wider, seg *segment) *segment {
	wider.title, wider.verdict, wider.response = seg.title, seg.verdict, seg.response
	wider.meta = append(wider.meta, seg.meta...)
	return wider
}

func (r *reader) newestFirst(first, last part.Part) bool {
	if first.Number != last.Number {
		a, b := number(strings.TrimPrefix(first.Number, "sprint-")), number(strings.TrimPrefix(last.Number, "sprint-"))
		return a != nil && b != nil && *a > *b
	}
	if first.Round != last.Round && last.Round > 0 {
		return first.Round > last.Round
	}
	return stampIn(first.Title).After(stampIn(last.Title)) && !stampIn(last.Title).IsZero()
}
