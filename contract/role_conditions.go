package contract

import (
	"slices"
	"strings"

	"parley/contract/internal/facts"
	"parley/contract/internal/outline"
	"parley/contract/internal/verdict"
	"parley/contract/internal/vocab"
	"parley/contract/naming"
)

// namedAfterFeature spots "sprint-4-build-log.md" under the title "Sprint 4: Build log".
func (e *evidence) namedAfterFeature() bool {
	title, name := e.whole.parseTitle(e.whole.title()), e.names.file.Words.WithoutRounds()
	repeats := len(name) > 0 && slices.Contains(title.Subject, name[len(name)-1])
	if !repeats || title.Sign.Judges() || title.Sign == naming.Builder {
		return false
	}
	lists := e.terms().lists()
	ticked := len(lists) > 0 && lists[0].Entries[0].Box == outline.Ticked
	if e.listRank() == facts.Sure {
		// Ticked boxes under a title of nothing but role words are a report.
		return e.onlyProposes() && (!ticked || !title.Subject.OnlyRoles())
	}
	spellsOut := strings.HasSuffix(name.String(), title.Subject.String()) && !title.Subject.OnlyRoles()
	return spellsOut && e.onlyProposes()
}

func (e *evidence) hasHandoffFields() bool {
	// A contract may say how it will be handed off.
	if e.whole.isMarkdown() && e.listRank() >= facts.Likely {
		return false
	}
	return e.whole.handoffFields() != nil
}

// isBrief spots a message to the generator, or a tool's state, under a handoff's name.
func (e *evidence) isBrief() bool {
	return e.addressesGenerator() || e.names.file.Sign == naming.Builder && !e.aboutWork()
}

func (e *evidence) addressesGenerator() bool {
	to := e.whole.field("to", "to_agent", "target", "recipient")
	return to != nil && e.whole.Has(to.Value(), vocab.Generator)
}

func (e *evidence) reportsWork() bool {
	if e.addressesGenerator() {
		return false
	}
	reports := e.reportsResults() || len(e.whole.rows()) > 0 || facts.Mentions(e.whole.root, vocab.Delivered)
	// "build-pipeline.md" may be a contract for one, as "build-3.md" is not.
	plain := len(e.names.file.Work) == 0 || e.names.file.Work.Counts() || e.names.title.Sign == naming.Builder
	switch {
	case e.whole.isMarkdown():
		ofWork := reports || e.aboutWork()
		return plain || ofWork && !e.onlyProposes()
	case e.aboutWork():
		return reports || e.listRank() == facts.NoList
	}
	return e.whole.judgesCriteria()
}

// replies asks little of a file about a piece of work, and a verdict or results of any other.
func (e *evidence) replies() bool {
	whole := e.whole
	switch {
	case e.looksLikeTerms():
		ruled := whole.ruling().Firm() && whole.ruling().Strong && e.names.file.Sign.Judges()
		// Ticked criteria under the evaluator's name are its results.
		return ruled || whole.hasTickedRow() && e.isPlainlyNamed()
	case whole.ruling().Firm(), whole.judgesCriteria(), len(whole.Scores(whole.root)) > 1, whole.citesCriteria():
		return true
	case whole.hasResults():
		return e.aboutWork() || e.isPlainlyNamed()
	}
	return e.aboutWork() && e.isPlainlyNamed() && whole.speaks()
}

// looksLikeTerms spots criteria that nobody has judged, under a title that is not the evaluator's.
func (e *evidence) looksLikeTerms() bool {
	sure := e.listRank() == facts.Sure || e.signed(naming.Proposal)
	evaluators := e.names.title.Sign.Judges() && !e.isStatusOnly()
	return sure && !evaluators && e.onlyProposes()
}

// isStatusOnly spots a contract that only calls itself approved.
func (e *evidence) isStatusOnly() bool {
	return !e.whole.Has(e.whole.root.Label, vocab.Reply, vocab.Grade, vocab.Evaluator)
}

// isPlainlyNamed reports whether the name or the title says that the evaluator
// speaks, and not just the folder or a word of the subject.
func (e *evidence) isPlainlyNamed() bool {
	inFolder := naming.FolderSign(e.whole.doc.Path).Judges() && e.names.file.Work.Counts()
	return e.names.file.Sign.Judges() || e.names.title.Sign.Judges() || inFolder
}

func (e *evidence) responds() bool { return e.aboutWork() || e.names.title.Sign == naming.Response }

// tracksSubtasks tells a progress file from a build report of that name, which has results for the criteria.
func (e *evidence) tracksSubtasks() bool {
	reports := slices.ContainsFunc(e.whole.rows(), func(l facts.List) bool {
		selfCheck := l.Places[0].Says.Has(vocab.Handoff)
		return l.Rank == facts.Sure || selfCheck || e.whole.Judged(l.Entries[0]).Topic == verdict.Work
	})
	return len(e.whole.steps()) > 0 && (!e.numbered() || !reports)
}

// mayPropose asks for a list, since "contract" and "proposal" also name API
// contracts and design proposals. A numbered contract is one even without.
func (e *evidence) mayPropose() bool {
	rank, lists := e.listRank(), e.terms().lists()
	byFolder := e.names.file.Sign != naming.Proposal && e.names.title.Sign != naming.Proposal
	switch {
	case rank >= facts.Likely:
		return true
	case byFolder:
		return rank > facts.NoList && e.numbered()
	case !e.whole.isMarkdown():
		return rank >= facts.Possible || rank > facts.NoList && e.numbered()
	case e.numbered():
		return true
	case e.namesHave(vocab.Sprint):
		return !e.explainsCriteria()
	}
	boxed := rank > facts.NoList && lists[0].Entries[0].Form == facts.Boxed
	changes := len(e.names.file.Work) == 0 && facts.Mentions(e.whole.root, vocab.Changes)
	return rank >= facts.Possible || boxed || changes
}

// explainsCriteria spots a guide, with a heading such as "Examples of criteria".
func (e *evidence) explainsCriteria() bool {
	found := false
	facts.Walk(e.whole.root, func(p *facts.Place) bool {
		found = found || p.Says.Has(vocab.Criteria, vocab.Likely) && p.Says.Has(vocab.Earlier)
		return !found
	})
	return found
}

func (e *evidence) isStampedReply() bool {
	stated := e.whole.identity()
	hasVerdict := e.whole.isMarkdown() && e.whole.field("verdict") != nil
	return stated.Answers != "" || stated.Contract != "" && hasVerdict
}

// proposes is for a file whose names do not call it a contract.
func (e *evidence) proposes() bool {
	planned := e.signed(naming.Spec) || e.signed(naming.Project) || e.aboutWork()
	results := len(e.terms().rows()) > 0 && e.terms().judgesCriteria() && e.sameList()
	switch rank := e.listRank(); {
	case results && (e.terms().ruling().Firm() || !planned):
		return false
	case rank == facts.Possible:
		sprint := e.numbered() && e.namesHave(vocab.Sprint, vocab.Spec)
		return sprint && !e.judgesTerms() && !facts.Mentions(e.whole.root, vocab.Delivered)
	default:
		return rank == facts.Sure || rank == facts.Likely && planned
	}
}

// sameList reports whether the results stand in the list of criteria, and not after it.
func (e *evidence) sameList() bool {
	lists, rows := e.terms().lists(), e.terms().rows()
	return len(lists) == 0 || lists[0].Entries[0].Span.End >= rows[0].Entries[0].Span.Start
}

// failsWork lets a no count, whoever says it.
func (e *evidence) failsWork() bool {
	v := e.whole.ruling()
	failed := func(row facts.Entry) bool { return e.whole.Row(row).Answer == verdict.No }
	if e.whole.judgesCriteria() && slices.ContainsFunc(e.whole.rows()[0].Entries, failed) {
		return true
	}
	return v.Strong && v.Answer == verdict.No && e.aboutWork()
}

func (e *evidence) reportsResults() bool {
	if e.whole.judgesCriteria() {
		return true
	}
	reports := e.whole.ruling().Firm() || facts.Mentions(e.whole.root, vocab.Delivered)
	named := e.signed(naming.Report) && len(e.whole.rows()) > 0 && !e.onlyProposes()
	ofOneSprint := e.numbered() && !e.signed(naming.Spec)
	return ofOneSprint && (reports || named)
}

func (e *evidence) isChecklist() bool {
	named := slices.Contains([]string{"tasks", "todo", "subtasks"}, e.names.file.Words.String())
	return named && e.listRank() < facts.Likely && len(e.whole.steps()) > 0
}
