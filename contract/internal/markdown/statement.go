package markdown

import (
	"strings"

	"parley/contract/internal/part"
	"parley/contract/internal/vocab"
)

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

func (r *reader) verdictInTitle(title string) vocab.Judgement {
	all := clauses(strings.ReplaceAll(strings.ReplaceAll(clip(title), "(", "—"), "（", "—"))
	for i, clause := range all {
		// In a title, a word in lower case is more likely part of a feature's name.
		// "Pass/fail rules" names a subject.
		if r.isBareVerdict(clause) && r.words.Verdict(clause).Mark != "" && (i == 0 && r.words.Has(clause, vocab.Proposal) || i > 0 && !startsLower(strings.TrimSpace(clause))) {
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
			if s.top() && !label.strong && st.Mark == "" {
				return statement{} // as in "Evaluator contract: pass/fail rules"
			}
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
		return r.rowStatements(b, summary)
	}
	if b.kind == code && heading.named && i == 0 {
		if line, ok := r.fencedVerdict(r.trim(b.text)); ok {
			b = &block{kind: prose, span: b.span, text: line, field: r.fieldOf(line)}
		}
	}
	if b.kind != prose && b.kind != frontKey && (b.kind != item || b.field.label == "" && !heading.named) {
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
		st.Judgement = r.underLabel(words, heading)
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

// fencedVerdict finds the verdict's line in a fence under its heading. A fence of
// several lines may be a form to copy, so it must hold one verdict and a real total.
func (r *reader) fencedVerdict(fenced span) (span, bool) {
	if !strings.Contains(r.at(fenced), "\n") {
		return fenced, true
	}
	var verdicts []span
	scored := false
	for line := range r.eachLine(fenced) {
		f := r.fieldOf(r.trim(line))
		scored = scored || f.classes.Has(vocab.Total) && isScore(r.at(f.value))
		if r.isVerdictLabel(f.label).strong {
			verdicts = append(verdicts, r.trim(line))
		}
	}
	if !scored || len(verdicts) != 1 {
		return span{}, false
	}
	return verdicts[0], true
}

func (r *reader) rowStatements(t *block, summary bool) []statement {
	var all []statement
	for _, f := range r.appendMeta(nil, t) {
		if label := r.isVerdictLabel(f.label); label.named && (label.strong || summary) {
			all = append(all, r.labelled(f.label, f.value, f.span.Start, summary))
		}
	}
	return all
}

// underLabel reads the words that stand under a heading such as "Verdict".
func (r *reader) underLabel(words string, heading verdictLabel) vocab.Judgement {
	j := r.words.Verdict(words)
	if j.Answer == vocab.Unsaid || j.Slight && !r.isSymbol(words, j) || r.isTally(words, j) || !heading.strong && !setOff(words, j.End) {
		return vocab.Judgement{}
	}
	return j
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
	if strings.HasPrefix(rest, ":") || strings.HasPrefix(rest, "=") || !strings.HasPrefix(rest, ".") && r.words.Lead(rest, vocab.Likely, vocab.Cite).Found() {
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

// afterScore reads the verdict in "7.8/10 — PASS".
func (r *reader) afterScore(value string) vocab.Judgement {
	if all := clauses(strings.ReplaceAll(withoutAsides(value), "→", "—")); len(all) > 1 && isScore(all[0]) && r.isBareVerdict(all[1]) {
		return r.words.Verdict(strings.Join(all[1:], " "))
	}
	return vocab.Judgement{}
}
