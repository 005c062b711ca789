package markdown

import (
	"strings"

	"parley/contract/internal/part"
	"parley/contract/internal/vocab"
)

// ruling is a verdict on the whole, and where it was said.
type ruling struct {
	vocab.Judgement
	at int
	// firm is set when the words are a verdict beyond doubt, unlike "Status: done".
	firm bool
	// strong is set under a label such as "verdict", and not "status".
	strong bool
	// unclear says why a verdict that was given cannot be taken.
	unclear string
}

// statement is one place that may hold the verdict.
type statement struct {
	ruling
	// whole is set unless it may speak of its own section only.
	whole bool

	// local is set where it surely speaks of one criterion or one topic.
	local bool
	// rechecks counts the headings above it that open a new look at the work.
	rechecks int
}

func (r *reader) verdict(seg *segment) ruling {
	if seg.verdict == nil {
		v := settle(r.statements(seg))
		seg.verdict = &v
	}
	return *seg.verdict
}

// settle takes the last statement on the whole. A yes has to be unopposed, or
// to come from a later look.
func settle(all []statement) ruling {
	var whole []statement
	for _, s := range all {
		if s.whole {
			whole = append(whole, s)
		}
	}
	if len(whole) == 0 {
		if len(all) == 1 && all[0].firm && all[0].strong && !all[0].local {
			return all[0].ruling
		}
		return ruling{}
	}
	last := whole[0]
	for _, s := range whole[1:] {
		if s.weight() >= last.weight() || s.rechecks > last.rechecks && s.firm {
			last = s
		}
	}
	for _, s := range whole {
		if last.Answer == vocab.Yes && s.Answer == vocab.No && s.rechecks >= last.rechecks {
			last.Judgement, last.unclear = vocab.Judgement{Answer: vocab.Neither, Role: last.Role}, "the file gives opposite verdicts, so neither counts"
		}
	}
	return last.ruling
}

func (s statement) weight() int {
	switch {
	case s.unclear != "":
		return 0
	case !s.firm:
		return 1
	case !s.strong:
		return 2
	}
	return 3
}

func (r *reader) statements(seg *segment) []statement {
	var all []statement
	rechecks, latest, last := 0, 0, lastWords(seg.blocks)
	add := func(s statement) {
		if s.Answer != vocab.Unsaid {
			s.rechecks = rechecks
			all = append(all, s)
		}
	}
	seg.root.each(func(s *section) bool {
		if !s.top() && r.quotesVerdicts(s) {
			return false
		}
		if round, _ := r.statedRound(s.title); s.classes.Has(vocab.Recheck) || round > 0 {
			rechecks++
		}
		if s.head != nil {
			add(r.headingStatement(s))
		}
		summary, heading := r.isSummary(s), verdictLabel{}
		if s.head != nil && len(clauses(s.title)) == 1 {
			heading = r.isVerdictLabel(s.title)
		}
		for i, b := range s.blocks {
			if i > 0 && r.introducesQuote(s.blocks[i-1]) {
				continue
			}
			if round, _ := r.statedRound(b.field.label); round > latest {
				rechecks, latest = rechecks+1, round
			}
			closing := b == last
			for _, st := range r.blockStatements(s, i, heading, summary) {
				// A reply's last words are about the whole, unless they repeat a pattern.
				st.whole = st.whole || closing && !r.isEntrySection(s) && (len(all) < 2 || st.firm && st.Role == part.RoleReview)
				st.local = r.isEntrySection(s) || s.within(vocab.Scope)
				add(st)
			}
		}
		return true
	})
	return all
}

func lastWords(blocks []*block) *block {
	for i := len(blocks) - 1; i >= 0; i-- {
		if b := blocks[i]; b.kind != rule && !b.field.classes.Has(vocab.DateLabel, vocab.AuthorLabel, vocab.Evaluator) {
			return b
		}
	}
	return nil
}

// quotesVerdicts spots a legend, an example, a history or the generator's claim.
func (r *reader) quotesVerdicts(s *section) bool {
	head := r.words.All(clip(firstClause(withoutAsides(s.title))))
	return head.Has(vocab.Earlier, vocab.Handoff) && !r.isVerdictLabel(firstClause(s.title)).named || r.words.Lead(s.title, vocab.Condition).Found()
}

func (r *reader) introducesQuote(b *block) bool {
	words := strings.TrimRight(r.at(b.text), "*_ ")
	return b.kind == prose && (strings.HasSuffix(words, ":") || strings.HasSuffix(words, "：")) && r.words.Has(words[max(0, len(words)-120):], vocab.Earlier, vocab.Generator, vocab.Condition)
}

func (r *reader) isEntrySection(s *section) bool {
	for ; !s.top(); s = s.parent {
		if id, _ := r.leadingID(s.title); id.name != "" && !r.isVerdictLabel(s.title).named || r.words.Lead(s.title, vocab.Aside, vocab.Issues).Found() && strings.ContainsAny(s.title, "0123456789") {
			return true
		}
	}
	return false
}

// isSummary reports whether what a section says is said of the whole.
func (r *reader) isSummary(s *section) bool {
	if s.top() || r.words.Is(withoutAsides(s.title), vocab.Metadata, vocab.Summary, vocab.Scorecard) && (s.parent.top() || r.isSummary(s.parent)) {
		return true
	}
	if role, _ := r.headingRole(s.title); role != "" && s.parent.top() {
		return true
	}
	label := r.isVerdictLabel(firstClause(s.title))
	return label.named && (label.overall || r.isSummary(s.parent))
}

// rule gives a reply its verdict, and says so where it cannot.
func (r *reader) rule(p *part.Part, seg *segment) {
	v := r.verdict(seg)
	p.Verdict = v.In(p.Role)
	switch {
	case v.Answer != vocab.Neither:
	case v.unclear != "":
		r.warn(v.at, v.unclear)
	case v.Mark == part.MarkPartial && p.Role == part.RoleReview:
		p.Verdict = part.VerdictRevise
		r.warn(v.at, "this approval has conditions, so it counts as a request to revise")
	case v.Mark == part.MarkPartial:
		r.warn(v.at, "this verdict has conditions, so it is no PASS")
	default:
		r.warn(v.at, "the verdict is not filled in")
	}
}
