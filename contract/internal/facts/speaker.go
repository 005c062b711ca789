package facts

import (
	"parley/contract/internal/vocab"
	"parley/contract/naming"
)

// Voice is who speaks under a heading, and to what end.
type Voice uint8

// The voices.
const (
	NoVoice    Voice = iota
	Reviewer         // "Evaluator review"
	Grader           // "QA results"
	AnyJudge         // "Feedback", "Verdict": a review or a grade
	Builder          // "Self-check"
	Respondent       // "Generator response"
)

// Speaker is what a heading says of the text under it.
type Speaker struct {
	Voice Voice
	// Signed is set when the heading leaves no doubt that someone speaks under
	// it, and does not only speak of a reply.
	Signed bool
}

var speakerWords = vocab.Of(
	vocab.Evaluator, vocab.Generator, vocab.Reply, vocab.Review, vocab.Grade, vocab.Handoff, vocab.Response,
	vocab.Remark, vocab.Results, vocab.Report, vocab.RoundLabel, vocab.Recheck, vocab.VerdictLabel, vocab.StatusLabel,
	vocab.Filler, vocab.Neutral, vocab.Work, vocab.Accept, vocab.Revise, vocab.Summary, vocab.Issues,
)

// speechWords say that the one who is named has said something.
var speechWords = vocab.Of(
	vocab.Reply, vocab.Review, vocab.Response, vocab.VerdictLabel, vocab.Remark, vocab.RoundLabel, vocab.Issues,
)

// SpeakerOf reads a heading whose words name a role and nothing else.
func (r Reader) SpeakerOf(title string) Speaker {
	title = vocab.Clip(vocab.WithoutDates(title))
	words := naming.FirstClause(title)
	// "Round 2: Evaluator review"
	if r.Besides(words, vocab.Of(vocab.RoundLabel, vocab.Work, vocab.Neutral)) == 0 {
		words = naming.WithoutBrackets(title)
	}
	says := r.All(words)
	allowed := 0
	if says.Has(vocab.Review, vocab.Handoff) {
		allowed = 1
	}
	namesRole := says.Known() && r.Besides(words, speakerWords) <= allowed
	if !namesRole || says.Has(vocab.For, vocab.Earlier, vocab.Scorecard) {
		return Speaker{}
	}
	speaks := says.Meets(speechWords)
	headsTerms := says.Has(vocab.Criteria, vocab.Likely, vocab.Possible) && !says.Has(vocab.Handoff, vocab.Results)
	responds := says.Has(vocab.Response) && !says.Has(vocab.Proposal) && !r.Lead(words, vocab.Evaluator).Found()
	reports := says.Has(vocab.Results, vocab.Report) && !r.Is(words, vocab.Grade) || r.Has(words, vocab.StatusLabel)
	evaluator, generator := says.Has(vocab.Evaluator), says.Has(vocab.Generator)
	switch whole := r.All(title); {
	case headsTerms, r.Is(words, vocab.Verification):
	case says.Has(vocab.Handoff), generator && says.Has(vocab.Results, vocab.Report) && !speaks:
		return Speaker{Voice: Builder}
	case generator && speaks, responds:
		return Speaker{Respondent, whole.Has(vocab.Generator, vocab.Reply)}
	case says.Has(vocab.Review), evaluator && speaks && !says.Has(vocab.Grade):
		return Speaker{Reviewer, true}
	case says.Has(vocab.Grade), evaluator && reports:
		return Speaker{Grader, reports || r.Has(words, vocab.Report) && evaluator}
	case says.Has(vocab.Reply), evaluator, r.Is(words, vocab.VerdictLabel) && !r.Is(words, vocab.StateLabel):
		return Speaker{AnyJudge, whole.Has(vocab.Evaluator, vocab.RoundLabel) && says.Has(vocab.Reply)}
	}
	return Speaker{}
}
