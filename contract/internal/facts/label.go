package facts

import (
	"strings"

	"parley/contract/internal/outline"
	"parley/contract/internal/verdict"
	"parley/contract/internal/vocab"
	"parley/contract/naming"
)

// label says how a heading or a field's name introduces a verdict.
type label struct {
	// named is set for any such label, strong for one that is made for verdicts
	// as "status" is not, and overall for one that speaks of the whole.
	named, strong, overall bool
	// rules is set for "verdict" or "decision" itself, under which any words are one.
	rules bool
}

var verdictLabelWords = vocab.Of(
	vocab.VerdictLabel, vocab.StatusLabel, vocab.Filler, vocab.Work, vocab.Overall, vocab.Evaluator, vocab.Neutral,
	vocab.RoundLabel, vocab.Proposal, vocab.Reply, vocab.Grade, vocab.Review, vocab.Recheck, vocab.Summary,
)

// verdictLabel reads a label or heading such as "Final verdict".
func (r Reader) verdictLabel(words string) label {
	const longest = 100
	if words == "" || len(words) > longest {
		return label{}
	}
	quotes := r.Has(words, vocab.Earlier, vocab.Generator, vocab.Handoff)
	words = naming.WithoutBrackets(words)
	named := r.Has(words, vocab.VerdictLabel, vocab.StatusLabel, vocab.Evaluator)
	if !named || r.Besides(words, verdictLabelWords) > 0 {
		return label{}
	}
	strong := r.Has(words, vocab.VerdictLabel)
	// "Passed" and "Test result" count or judge lesser things.
	lesser := !strong && r.All(words).Has(vocab.Pass, vocab.NoteLabel, vocab.CheckLabel, vocab.Tick)
	others := quotes && !r.Is(words, vocab.StatusLabel)
	if others || lesser && !r.Is(words, vocab.Suggest) {
		return label{}
	}
	return label{true, strong, r.Has(words, vocab.Overall, vocab.Sprint), r.Has(words, vocab.Ruling)}
}

// labelled reads a value under a verdict's label.
func (r Reader) labelled(n *outline.Node, name, value string) statement {
	const longestGuess = 4 // words
	l := r.verdictLabel(name)
	if !strings.Contains(value, " ") {
		value = vocab.Spaced(value)
	}
	s := statement{Judgement: r.Verdict(value), node: n, strong: l.strong || l.overall, whole: l.overall}
	if !s.Said() {
		s.Judgement = r.afterScore(value)
	}
	inWords := s.Said() && !verdict.IsSymbol(value[:min(s.End, len(value))])
	// "Status: done", "Status: draft" and "Result: no errors" judge nothing.
	tracked := !s.Said() && r.Is(value, vocab.Status, vocab.Tracked)
	idle := tracked || s.Slight && inWords
	tickedProse := s.Slight && !inWords && s.Answer == verdict.Unclear // "✅ High quality"
	switch {
	case value == "", idle && !l.strong, isFigure(value) && !s.Said():
		return statement{}
	case tickedProse && !l.rules:
		return statement{}
	case s.Said() && !idle, s.Slight && verdict.SetOff(value, s.End):
	case l.rules, len(strings.Fields(value)) <= longestGuess && !r.Has(name, vocab.Evaluator):
		s.Judgement = verdict.Judgement{Answer: verdict.Unclear}
		s.guess = true
	default:
		return statement{}
	}
	return s
}

// afterScore reads the verdict in "7.8/10 — PASS" and "9/9 PASS".
func (r Reader) afterScore(value string) verdict.Judgement {
	if !isFigure(value) {
		return verdict.Judgement{}
	}
	rest := strings.TrimLeft(value, digits+"./% ")
	setOff := isFull(value) || rest != "" && verdict.IsSymbol(string([]rune(rest)[0]))
	if setOff && r.isBareVerdict(rest) {
		return r.Verdict(rest)
	}
	clauses := naming.Clauses(strings.ReplaceAll(naming.WithoutBrackets(value), "→", "—"))
	if len(clauses) > 1 && r.isBareVerdict(clauses[1]) {
		return r.Verdict(strings.Join(clauses[1:], " — "))
	}
	return verdict.Judgement{}
}

// underHeading reads the words that stand under a heading such as "Verdict".
func (r Reader) underHeading(words string, heading label) verdict.Judgement {
	j := r.Verdict(words)
	if !j.Said() {
		return r.afterScore(words)
	}
	slight := j.Slight && !verdict.IsSymbol(words[:j.End])
	runsOn := !heading.strong && !verdict.SetOff(words, j.End)
	counts := isTally(words, j) && !verdict.IsShouted(words[:j.End])
	if slight || runsOn || counts {
		return verdict.Judgement{}
	}
	return j
}
