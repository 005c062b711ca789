package markdown

import (
	"slices"
	"strings"

	"parley/contract/internal/part"
	"parley/contract/internal/vocab"
)

func (r *reader) grade(seg *segment) part.Part {
	p := r.begin(seg, part.RoleGrade)
	r.rule(&p, seg)
	shown := r.addResults(&p, seg)
	for _, c := range p.Criteria {
		if c.Mark != part.MarkFail {
			continue
		}
		if p.Verdict == part.VerdictPass {
			p.Conflict = true
			r.warn(c.Span.Start, "this criterion failed under an overall PASS, so the grade counts as failed")
		}
		p.Verdict = part.VerdictFail
	}
	p.Scores = r.scores(seg.root)
	p.Sections = r.replySections(p, seg, shown)
	return p
}

// addResults gives a grade or a self-check the rows of its likeliest list.
func (r *reader) addResults(p *part.Part, seg *segment) shown {
	shown := newShown()
	lists := r.resultLists(seg)
	if len(lists) == 0 {
		return shown
	}
	p.List = lists[0].name
	shown.addHeadings(p.List)
	failed := r.verdict(seg).Answer == vocab.No
	p.Criteria = make([]part.Criterion, 0, len(lists[0].entries))
	for _, e := range lists[0].entries {
		c, j := r.result(e)
		c.Mark = j.Mark
		switch {
		case j.Answer == vocab.Unsaid && e.head.boxed() && failed:
			// Only under a FAIL does an empty box say more than "untested".
			c.Mark = part.MarkFail
		case j.Mark == "" && c.Score == nil && p.Role == part.RoleGrade:
			r.warn(e.span.Start, "this criterion has no clear result, so it has not passed")
		}
		p.Criteria = append(p.Criteria, c)
		shown.addEntry(e)
	}
	return shown
}

// result reads an entry's result from its words, else its box, else its heading.
func (r *reader) result(e entry) (part.Criterion, vocab.Judgement) {
	c, j := r.judged(e)
	switch {
	case e.head.boxed() && !r.ticked(e.head) && j.Answer == vocab.Yes:
		j = vocab.Judgement{Answer: vocab.Neither} // "[ ] PASS" is a blank form
	case j.Answer != vocab.Unsaid:
	case e.head.boxed() && r.ticked(e.head):
		j = vocab.Judgement{Answer: vocab.Yes, Mark: part.MarkPass, Slight: true}
	case e.head.boxed() && r.at(e.head.box) != "[ ]" && r.at(e.head.box) != "☐":
		j = vocab.Judgement{Answer: vocab.Neither, Mark: part.MarkPartial, Slight: true}
	case !e.head.boxed() && !r.isNothing(c.Text):
		j = r.headingResult(e.section)
	case !r.isNothing(c.Text) && r.headingResult(e.section).Answer == vocab.No:
		j = r.headingResult(e.section)
	}
	return c, j
}

// headingResult reads a heading such as "Passed criteria (4)".
func (r *reader) headingResult(s *section) vocab.Judgement {
	if s == nil || s.head == nil || s.top() || len(s.title) > 60 {
		return vocab.Judgement{}
	}
	title := withoutAsides(s.title)
	if lead := r.words.Lead(title, vocab.Likely, vocab.Criteria); lead.Found() {
		title = title[lead.End:]
	}
	j := r.words.Result(title)
	if j.Answer == vocab.Unsaid || j.Slight || j.Role == part.RoleReview || r.isVerdictLabel(s.parent.title).strong {
		return vocab.Judgement{}
	}
	if rest := title[j.End:]; strings.ContainsFunc(rest, isLetter) && !r.words.Is(rest, vocab.Likely, vocab.Criteria, vocab.Items) {
		return vocab.Judgement{}
	}
	return j
}

func (r *reader) isNothing(words string) bool {
	m := r.words.Lead(clip(words), vocab.Nothing)
	return m.Found() && setOff(words, m.End)
}

// worded reports whether a list has results other than ticked boxes.
func (c candidate) worded(r *reader) bool {
	return slices.ContainsFunc(c.entries, func(e entry) bool {
		_, j := r.judged(e)
		return j.Role == part.RoleGrade || j.Answer != vocab.Unsaid && j.Mark != part.MarkSkipped && j.Mark != "" && e.cols != nil
	})
}
