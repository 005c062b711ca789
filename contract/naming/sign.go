package naming

import (
	"slices"

	"parley/contract/internal/vocab"
)

// Sign is what a name says of a file's role. Only the content can bear it out.
type Sign uint8

// The signs.
const (
	None     Sign = iota
	Proposal      // "contract"
	Spec          // "plan", "story": a proposal if it has criteria
	Review        // "contract review"
	Grade         // "evaluation"
	Reply         // "feedback": a review or a grade
	Builder       // "evidence", "build log"
	Response      // the generator's answer to a review
	Progress      // "progress"
	Report        // "results", with no word on whose they are
	Project       // "PRD", "backlog": about the whole project, and may have criteria
	Notes         // "design", "research"
	Ordinary      // "README"
	Template      // "template"
)

// signs gives the sign of a name's role words. The first row that fits wins.
var signs = []struct {
	// The words must hold one of some, one of with if that is given, and none of unless.
	some, with, unless []vocab.Class
	sign               Sign
}{
	{some: of(vocab.Template), sign: Template},
	{some: of(vocab.Built), sign: Grade},
	{some: of(vocab.Handoff), sign: Builder},
	{some: of(vocab.Review), sign: Review},
	{some: of(vocab.Response), with: of(vocab.Generator, vocab.Reply), unless: of(vocab.Evaluator), sign: Response},
	{some: of(vocab.Generator), unless: of(vocab.Proposal, vocab.Spec, vocab.Evaluator, vocab.Reply), sign: Builder},
	{
		some: of(vocab.Proposal), with: of(vocab.Reply, vocab.Accept, vocab.VerdictLabel), unless: of(vocab.Grade),
		sign: Review,
	},
	{some: of(vocab.Grade), unless: of(vocab.Proposal), sign: Grade},
	{some: of(vocab.Reply, vocab.Grade, vocab.Evaluator), sign: Reply},
	{some: of(vocab.Progress), sign: Progress},
	{some: of(vocab.Proposal), sign: Proposal},
	{some: of(vocab.Background), with: of(vocab.Spec), sign: Project},
	{some: of(vocab.Background), sign: Notes},
	{some: of(vocab.Spec), sign: Spec},
	{some: of(vocab.Implementation), sign: Builder},
	{some: of(vocab.Ordinary), sign: Ordinary},
	{some: of(vocab.Report), sign: Report},
}

func of(classes ...vocab.Class) []vocab.Class { return classes }

// signOf reads words that are known to name a role and not a feature.
func signOf(w Words) Sign {
	var says, last vocab.Set
	for m := range vocab.Builtin().Phrases(w.String(), signWords) {
		says = says.With(m.Classes)
		last = m.Classes
	}
	// The last word says most: "user-feedback-contract" is a contract, and
	// "build-log-review" is the evaluator's.
	switch {
	case says.Has(vocab.Template):
	case last.Has(vocab.Proposal):
		return Proposal
	case last.Has(vocab.Handoff, vocab.Built):
	case says.Has(vocab.Handoff, vocab.Built) && last.Has(vocab.Grade, vocab.Reply):
		says = last
	}
	for _, row := range signs {
		accompanied := row.with == nil || says.Has(row.with...)
		if says.Has(row.some...) && accompanied && !says.Has(row.unless...) {
			return row.sign
		}
	}
	return None
}

// Hint is the sign that the words would give if none of them named a feature.
func (w Words) Hint() Sign { return signOf(w) }

// Judges reports whether the sign is the evaluator's.
func (s Sign) Judges() bool { return slices.Contains([]Sign{Review, Grade, Reply}, s) }
