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
	first := &segment{role: part.RoleProposal, response: r.onlyResponds(whole)}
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

// replyAt reads the reply that the blocks open with, and counts its blocks. An
// empty place kept for a reply is counted, but gives no segment.
func (r *reader) replyAt(whole *segment, blocks []*block, replied bool) (*segment, int) {
	title := r.title(blocks[0])
	role, attributed := r.headingRole(title)
	if role == "" || !attributed && (blocks[0].kind != heading || role == roleResponse && !replied) {
		return nil, 0
	}
	n := r.replyExtent(blocks, role)
	if !r.spend(n) {
		return nil, 0
	}
	if r.isPlaceholder(blocks[1:n]) && r.verdictInTitle(title).Answer == vocab.Unsaid {
		if r.words.Strangers(title) > 0 {
			return nil, 0
		}
		return nil, n
	}
	seg := r.subsegment(whole, role, blocks[:n])
	seg.title, seg.response = title, role == roleResponse
	if role == part.RoleReview && r.mayBeForEvaluator(seg) {
		// It stays in the terms, so that ticking its boxes lapses nothing.
		if slices.ContainsFunc(seg.blocks, r.ticked) || r.verdict(seg).Answer == vocab.No {
			return seg, 0
		}
		return nil, 0
	}
	if seg.role = r.appendedRole(seg, attributed); seg.role == "" {
		return nil, 0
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
