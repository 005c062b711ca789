package facts

import (
	"strings"

	"parley/contract/internal/outline"
	"parley/contract/internal/verdict"
	"parley/contract/internal/vocab"
	"parley/contract/naming"
)

// Stance is what a review's point asks for.
type Stance uint8

// The stances.
const (
	Remarks  Stance = iota // nothing: a note or a suggestion
	Agrees                 // that the criterion stays
	Doubts                 // it names a criterion and does not praise it
	Objects                // a change, unless the review accepts
	Blocks                 // a change, whatever the verdict
	Proposes               // a new criterion, unless the review accepts
	Requires               // a new criterion, in so many words
)

// OwnStance reads the word that opens "OBJECT: why", "NEW text" or "[nit] text",
// and returns the rest.
func (r Reader) OwnStance(words string) (stance Stance, rest string, said bool) {
	m := r.Lead(vocab.Clip(words), vocab.Object, vocab.Addition, vocab.Suggest)
	if !m.Found() || strings.Contains(words[:m.Start], "`") {
		return Remarks, words, false
	}
	rest = outline.SkipSeparator(strings.TrimLeft(words[m.End:], "])"))
	if !verdict.SetOff(words, m.End) && !verdict.IsShouted(words[m.Start:m.End]) || r.IsNothing(rest) {
		return Remarks, words, false
	}
	if m.Classes.Has(vocab.Fault) {
		rest = words
	}
	return stanceOf(m.Classes), rest, true
}

func stanceOf(classes vocab.Set) Stance {
	switch {
	case classes.Has(vocab.Object):
		return Blocks
	case classes.Has(vocab.Addition):
		return Requires
	}
	return Remarks
}

// taggedStance reads the tag that closes a title, as in "… (BLOCKING)".
func (r Reader) taggedStance(title string) (Stance, bool) {
	tag := r.Exactly(title[max(0, strings.LastIndexAny(title, "([（")):])
	return stanceOf(tag), tag.Has(vocab.Object, vocab.Suggest)
}

// outcomeStance reads what became of an earlier issue, as in "Issue 1 (C8): VERIFIED".
func (r Reader) outcomeStance(title string) (Stance, bool) {
	clauses := naming.Clauses(naming.WithoutBrackets(title))
	if len(clauses) < 2 || !r.Lead(title, vocab.Issues).Found() {
		return Remarks, false
	}
	outcome := clauses[len(clauses)-1]
	switch {
	case r.Is(outcome, vocab.Pass, vocab.Resolved):
		return Remarks, true
	case verdict.IsShouted(outcome) && r.Has(outcome, vocab.Object) && !r.Has(outcome, vocab.Resolved):
		return Blocks, true
	}
	return Remarks, false
}

// boldOpening returns the bold words that open a text, or "".
func boldOpening(words string) string {
	rest, opens := strings.CutPrefix(words, "**")
	if bold, _, closes := strings.Cut(rest, "**"); opens && closes {
		return bold
	}
	return ""
}

// recordStance reads a record's result or severity: that it blocks, or that it does not.
func (r Reader) recordStance(e Entry) (Stance, bool) {
	for _, field := range e.Children {
		if !field.Is.Has(vocab.SeverityLabel, vocab.StatusLabel, vocab.VerdictLabel) {
			continue
		}
		if field.Flag && field.Says.Has(vocab.Object) {
			return map[string]Stance{"true": Blocks}[field.Words], true
		}
		if stance, _, said := r.OwnStance(field.Value()); said && stance != Requires {
			return stance, true
		}
	}
	return Remarks, false
}

// stanceByHeading says what the nearest telling heading makes of its items.
func (r Reader) stanceByHeading(p *Place) (stance Stance, listed bool) {
	for ; !p.Top(); p = p.Up {
		switch says := p.Says; {
		case says.Has(vocab.Earlier, vocab.Resolved):
			return Remarks, false
		case says.Has(vocab.NewCriteria), says.Has(vocab.Addition) && says.Has(vocab.Likely, vocab.Criteria):
			return Proposes, true
		case p.Is.Has(vocab.Remark):
		case says.Has(vocab.Suggest) && !says.Has(vocab.Object, vocab.MustFix):
			return Remarks, true
		case says.Has(vocab.MustFix) && !r.Lead(p.Label, vocab.Cross, vocab.Doubt).Found(), p.Is.Has(vocab.MustFix):
			return Blocks, true
		case says.Has(vocab.Issues, vocab.Object, vocab.Revise):
			return Objects, true
		case says.Has(vocab.Accept) && says.Has(vocab.Likely, vocab.Criteria):
			return Agrees, true
		case r.failsItsPart(p):
			return Objects, true
		}
	}
	return Remarks, false
}

// failsItsPart reports whether an object has a verdict of its own, and that is no.
func (r Reader) failsItsPart(p *Place) bool {
	own := FieldOf(p.Children, vocab.VerdictLabel)
	return p.Keyed && own != nil && r.Verdict(own.Value()).Answer == verdict.No
}

var approving = []vocab.Class{vocab.Accept, vocab.Pass, vocab.Tick, vocab.Resolved, vocab.Praise}

// isCritical reports whether neither a remark's opening words nor its heading approve.
func (r Reader) isCritical(note string, p *Place) bool {
	if !p.Top() && r.Has(p.Label, approving...) && !r.verdictLabel(naming.FirstClause(p.Label)).named {
		return false
	}
	words := strings.Fields(vocab.Clip(note))
	opening := strings.Join(words[:min(len(words), 6)], " ")
	faults := r.Has(firstSentence(note), vocab.Negation, vocab.Fault, vocab.Proviso)
	return opening != "" && (faults || !r.Has(opening, approving...))
}
