package facts

import (
	"strings"

	"parley/contract/internal/outline"
	"parley/contract/internal/verdict"
	"parley/contract/internal/vocab"
	"parley/contract/naming"
)

// lineStatement reads a paragraph, an item or a field. Opens is set for the
// first under a verdict's heading.
func (r Reader) lineStatement(n *outline.Node, heading label, opens bool) statement {
	words := n.Text()
	s := statement{node: n, strong: heading.strong}
	switch later := r.laterField(n); {
	case n.Box == outline.Open:
	case later.Said():
		return later
	case n.Is.Has(vocab.YesFlag, vocab.NoFlag) && (n.Flag || r.Is(n.Value(), vocab.Tick, vocab.Cross)):
		flag := *n
		flag.Flag = true
		s.Judgement = r.fieldResult(&flag)
		s.Slight = false
		s.strong = true
	case r.verdictLabel(n.Name()).named:
		return r.labelled(n, n.Name(), append(Values(withoutLabel(n)), "")[0])
	case n.Is.Has(vocab.Total):
		s.Judgement = r.afterScore(n.Value())
	case n.Keyed, n.IsRecord():
	case n.Is.Has(vocab.RoundLabel) && r.isVerdictSentence(n.Value()): // "Round 3: PASS — …"
		s.Judgement = r.Verdict(n.Value())
	case opens, heading.named && (n.Box == outline.Ticked || r.isBareVerdict(words)):
		s.Judgement = r.underHeading(words, heading)
		prose := n.Label == "" && !isFigure(words)
		s.guess = !s.Said() && heading.rules && prose
		if s.guess {
			s.Answer = verdict.Unclear
		}
	case n.Kind == outline.Text && r.isVerdictSentence(words):
		s.Judgement = r.Verdict(words)
	}
	return s
}

// laterField reads a verdict that shares its line with other fields, as in
// "**Reviewer**: lead. **Verdict**: APPROVED".
func (r Reader) laterField(n *outline.Node) statement {
	if n.Label == "" || !n.Markup || r.verdictLabel(n.Label).strong {
		return statement{}
	}
	pieces := strings.Split(vocab.Clip(n.Words), "**")
	for i := 3; i < len(pieces)-1; i += 2 {
		name := strings.TrimRight(pieces[i], ":： ")
		value := outline.SkipSeparator(outline.Plain(strings.Join(pieces[i+1:], "")))
		if r.verdictLabel(name).strong && strings.ContainsAny(pieces[i]+pieces[i+1], ":：") {
			return r.labelled(n, name, value)
		}
	}
	return statement{}
}

// isVerdictSentence spots "APPROVED. Go ahead" and "I approve this contract".
func (r Reader) isVerdictSentence(words string) bool {
	j := r.Verdict(words)
	said, rest := strings.TrimSpace(words[:j.End]), strings.TrimLeft(words[j.End:], " ")
	ends := rest == "" || strings.IndexAny(rest, ".!—–。") == 0
	switch {
	case !j.Said(), j.Slight, j.Answer == verdict.Skipped, isTally(words, j), strings.IndexAny(rest, ":=") == 0:
		return false
	case j.Topic == verdict.Terms:
		// "Approved criteria are…" and "Proceed with care" only open a sentence.
		aboutTerms := r.Has(firstSentence(words), vocab.Proposal) || r.Lead(rest, vocab.Doubt).Found()
		return ends || verdict.IsShouted(said) || aboutTerms
	}
	stressed := verdict.IsShouted(said) || r.Has(said, vocab.Sprint)
	return r.isBareVerdict(words) || ends && stressed
}

func firstSentence(s string) string { return append(verdict.Sentences(vocab.Clip(s)), "")[0] }

// isBareVerdict reports whether a text is a verdict and no more.
func (r Reader) isBareVerdict(words string) bool {
	j := r.Verdict(vocab.Clip(words))
	judges := j.Said() && !j.Slight && j.Answer != verdict.Skipped
	return judges && verdict.IsSymbol(words[j.End:]) && !strings.ContainsAny(words[j.End:], digits)
}

// isTally spots "Passed: 4" and "PASS 11 / FAIL 4".
func isTally(words string, j verdict.Judgement) bool {
	return strings.IndexAny(strings.TrimLeft(words[j.End:], ":：= *"), digits) == 0
}

var bracketsAsDashes = strings.NewReplacer("(", "—", "（", "—", ")", "", "）", "")

// VerdictInTitle reads a title such as "Contract accepted" or "Review — APPROVED".
func (r Reader) VerdictInTitle(title string) verdict.Judgement {
	clauses := naming.Clauses(bracketsAsDashes.Replace(vocab.Clip(title)))
	for i, clause := range clauses {
		// In a title, a word in lower case is more likely part of a feature's name.
		clause = strings.TrimSpace(clause)
		capital := verdict.IsShouted(clause) || i > 0 && clause != strings.ToLower(clause)
		states := capital || r.Has(clause, vocab.Proposal)
		if j := r.Verdict(clause); states && r.isBareVerdict(clause) && j.Answer != verdict.Unclear {
			return j
		}
	}
	return verdict.Judgement{}
}
