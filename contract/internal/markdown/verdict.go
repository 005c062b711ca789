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
	rechecks, last := 0, lastWords(seg.blocks)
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

type verdictLabel struct{ named, strong, overall bool }

// isVerdictLabel reads a label or heading such as "Final verdict".
func (r *reader) isVerdictLabel(words string) verdictLabel {
	if len(words) > 100 || r.words.Has(words, vocab.Earlier, vocab.Generator, vocab.Handoff) && !r.words.Is(words, vocab.StatusLabel) {
		return verdictLabel{}
	}
	words = withoutAsides(vocab.Spaced(words))
	c := r.words.All(words)
	known := vocab.Of(vocab.VerdictLabel, vocab.StatusLabel, vocab.Filler, vocab.Work, vocab.Overall, vocab.Evaluator,
		vocab.Neutral, vocab.RoundLabel, vocab.Proposal, vocab.Reply, vocab.Grade, vocab.Review, vocab.Recheck, vocab.Summary)
	if !c.Has(vocab.VerdictLabel, vocab.StatusLabel, vocab.Evaluator) || r.words.Besides(words, known) > 0 {
		return verdictLabel{}
	}
	// "Passed" and "Test result" count or judge lesser things.
	if c.Has(vocab.Pass, vocab.NoteLabel, vocab.CheckLabel) && !c.Has(vocab.VerdictLabel) {
		return verdictLabel{}
	}
	return verdictLabel{true, c.Has(vocab.VerdictLabel), r.words.Has(words, vocab.Overall, vocab.Sprint)}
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

func (r *reader) verdictInTitle(title string) vocab.Judgement {
	all := clauses(strings.ReplaceAll(strings.ReplaceAll(clip(title), "(", "—"), "（", "—"))
	for i, clause := range all {
		// In a title, a word in lower case is more likely part of a feature's name.
		if r.isBareVerdict(clause) && (i == 0 && r.words.Has(clause, vocab.Proposal) || i > 0 && !startsLower(strings.TrimSpace(clause))) {
			return r.words.Verdict(strings.Join(all[i:], " "))
		}
	}
	return vocab.Judgement{}
}

// isBareVerdict reports whether a text is a verdict and no more. "Passed" and
// "Failed" are left out: they head lists of criteria.
func (r *reader) isBareVerdict(words string) bool {
	j := r.words.Verdict(clip(words))
	return j.Answer != vocab.Unsaid && !j.Slight && j.Mark != part.MarkSkipped && strings.Trim(words[j.End:], stampPunctuation+"!✅❌") == ""
}

func (r *reader) headingStatement(s *section) statement {
	st := statement{ruling: ruling{at: s.head.span.Start, firm: true}}
	if all := clauses(s.title); len(all) > 1 {
		if label := r.isVerdictLabel(all[0]); label.named {
			_, value, _ := strings.Cut(s.title, strings.TrimSpace(all[0]))
			value = skipSeparator(value)
			st = r.labelled(all[0], value, st.at, r.isSummary(s))
			return st
		}
	}
	if role, _ := r.headingRole(s.title); s.top() || role != "" {
		st.Judgement, st.whole = r.verdictInTitle(s.title), true
	}
	if st.Answer == vocab.Unsaid && r.isBareVerdict(s.title) && r.isSummary(s.parent) && (len(s.blocks) == 0 || s.blocks[0].kind != item && s.blocks[0].kind != table || r.isVerdictLabel(s.parent.title).named) {
		st.Judgement, st.whole = r.words.Verdict(s.title), true
	}
	return st
}

func (r *reader) blockStatements(s *section, i int, heading verdictLabel, summary bool) []statement {
	b := s.blocks[i]

	if b.kind == table {
		var all []statement
		for _, f := range r.appendMeta(nil, b) {
			if label := r.isVerdictLabel(f.label); label.named && (label.strong || summary) {
				all = append(all, r.labelled(f.label, f.value, f.span.Start, summary))
			}
		}
		return all
	}
	if b.kind == code && heading.named && i == 0 && !strings.Contains(strings.TrimSpace(r.at(b.text)), "\n") {
		b = &block{kind: prose, span: b.span, text: r.trim(b.text), field: r.fieldOf(r.trim(b.text))}
	}
	if b.kind != prose && b.kind != item && b.kind != frontKey {
		return nil
	}
	if b.kind == item && b.field.label == "" && !heading.named {
		return nil
	}
	words := plain(clip(r.at(b.text)))
	st := statement{ruling: ruling{at: b.span.Start, firm: true, strong: heading.strong || heading.overall}, whole: summary}
	switch {
	case b.boxed() && !r.ticked(b):
		return nil
	case b.field.label != "" && (r.isVerdictLabel(b.field.label).named || b.field.classes.Has(vocab.Accept) && r.words.Is(r.value(b), vocab.Tick, vocab.Cross)):
		st = r.labelled(b.field.label, r.value(b), b.span.Start, summary)
		if r.value(b) == "" && len(b.children) == 1 {
			st = r.labelled(b.field.label, plain(r.at(b.children[0].text)), b.span.Start, summary)
		}
	case b.field.classes.Has(vocab.Total) && b.kind != frontKey:
		st.Judgement, st.whole = r.afterScore(r.value(b)), summary || s.classes.Has(vocab.Scorecard)
	case b.kind == frontKey:
		return nil
	case heading.named && (i == 0 || b.boxed() || r.isBareVerdict(words)):
		if st.Judgement = r.words.Verdict(words); st.Slight && !r.isSymbol(words, st.Judgement) || r.isTally(words, st.Judgement) || !heading.strong && !setOff(words, st.End) {
			return nil
		}
	case b.kind == prose && (r.isBareVerdict(words) || r.isVerdictSentence(words)):
		st.Judgement = r.words.Verdict(words)
		st.whole = summary || st.Role == part.RoleReview && b == lastWords(s.blocks) && !r.isEntrySection(s)
		st.firm = summary || st.Role == part.RoleReview
	default:
		return nil
	}
	if st.Answer == vocab.Yes && i+1 < len(s.blocks) && r.words.Lead(clip(r.at(s.blocks[i+1].text)), vocab.Proviso).Found() {
		st.Answer, st.Mark = vocab.Neither, part.MarkPartial
	}
	return []statement{st}
}

func (r *reader) isSymbol(words string, j vocab.Judgement) bool {
	return !strings.ContainsFunc(words[:j.End], isLetter)
}

// isTally spots "Passed: 4" and "PASS 11 / FAIL 4".
func (r *reader) isTally(words string, j vocab.Judgement) bool {
	rest := strings.TrimLeft(words[j.End:], ":：= *")
	return rest != "" && isDigit(rest[0])
}

// isVerdictSentence spots "APPROVED. Go ahead" and "I approve this contract".
func (r *reader) isVerdictSentence(words string) bool {
	j := r.words.Verdict(clip(words))
	if j.Answer == vocab.Unsaid || j.Slight || j.Mark == part.MarkSkipped || j.Mark == "" || r.isTally(words, j) {
		return false
	}
	said := strings.TrimSpace(words[:j.End])
	rest := strings.TrimLeft(words[j.End:], " ")
	if strings.HasPrefix(rest, ":") || strings.HasPrefix(rest, "=") || r.words.Lead(rest, vocab.Likely, vocab.Cite).Found() {
		return false
	}
	shouted := said == strings.ToUpper(said) && said != strings.ToLower(said)
	ends := rest == "" || strings.ContainsAny(string([]rune(clip(rest))[:1]), ".!—–。") || r.words.Lead(rest, vocab.Condition, vocab.Hedge).Found() && j.Answer != vocab.Yes
	return j.Role == part.RoleReview && (shouted || ends || r.words.Is(strings.TrimRight(rest, "."), vocab.ThisContract) || r.words.Has(said, vocab.Proposal) && r.words.Lead(rest, vocab.Neutral).Found()) || ends && (shouted || r.words.Has(said, vocab.Sprint))
}

func (r *reader) labelled(name, value string, at int, summary bool) statement {
	label := r.isVerdictLabel(name)
	st := statement{ruling: ruling{Judgement: r.words.Verdict(clip(value)), at: at, strong: label.strong || label.overall}, whole: summary || label.overall}
	if st.Answer == vocab.Unsaid {
		st.Judgement = r.afterScore(value)
	}
	st.firm = label.strong || !st.Slight && st.Mark != part.MarkSkipped
	switch {
	case st.Slight && label.named && !r.isSymbol(value, st.Judgement) && (!label.strong || !setOff(value, st.End)):
		return statement{}
	case st.Answer == vocab.Unsaid && label.strong && value != "":
		st.Answer, st.firm, st.unclear = vocab.Neither, false, "this verdict is not understood, so it counts as none"
	case st.Mark == part.MarkSkipped && !label.strong:
		return statement{}
	}
	return st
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

// afterScore reads the verdict in "7.8/10 — PASS".
func (r *reader) afterScore(value string) vocab.Judgement {
	if all := clauses(strings.ReplaceAll(withoutAsides(value), "→", "—")); len(all) > 1 && isScore(all[0]) && r.isBareVerdict(all[1]) {
		return r.words.Verdict(strings.Join(all[1:], " "))
	}
	return vocab.Judgement{}
}
