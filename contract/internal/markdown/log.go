package markdown

import (
	"slices"
	"strings"

	"parley/contract/internal/part"
	"parley/contract/internal/vocab"
)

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
