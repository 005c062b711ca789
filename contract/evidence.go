package contract

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"parley/contract/internal/facts"
	"parley/contract/internal/outline"
	"parley/contract/internal/verdict"
	"parley/contract/internal/vocab"
	"parley/contract/naming"
)

// evidence is what a file's names and content show of its role.
type evidence struct {
	whole *segment
	names names
	// spoken is the file as it splits if it is a proposal: the terms first, then any replies.
	spoken func() []*segment
}

// names is what a file's name, title, folder and author say.
type names struct {
	file  naming.Name
	title naming.Title
	signs []naming.Sign
	// round is the one in the file's name, or -1.
	round int
}

func (s source) gatherEvidence(whole *segment) *evidence {
	e := &evidence{whole: whole, spoken: sync.OnceValue(whole.splitProposal)}
	n := names{file: naming.File(s.doc.Path), title: naming.ParseTitle(whole.root.Label), round: -1}
	if round, found := naming.RoundIn(strings.ReplaceAll(n.file.Words.String(), "-r-", "-r")); found {
		n.round = round.Number
	}
	n.signs = []naming.Sign{n.file.Sign, n.title.Sign, whole.authorSign()}
	vague := func(sign naming.Sign) bool {
		return sign == naming.None || sign == naming.Report || sign == naming.Spec
	}
	// The folder, and words within a subject, only speak where the name does not.
	if folder := naming.FolderSign(s.doc.Path); vague(n.file.Sign) || folder == naming.Proposal {
		n.signs = append(n.signs, folder)
	}
	// A key that wraps all of the data is its title.
	if top := whole.root.Children[0]; top.Keyed && top.Wraps && len(whole.root.Children) == 1 {
		n.title = naming.ParseTitle(top.Name())
		n.signs = append(n.signs, n.title.Sign)
	}
	// The words of a name that the title gives as its subject are the feature's.
	if n.file.Hint == n.title.Subject.Hint() {
		n.file.Hint = naming.None
	}
	e.names = n
	if n.title.Subject.OnlyRoles() && n.title.Hint == naming.Builder || vague(n.file.Sign) && vague(n.title.Sign) {
		if !e.onlyProposes() {
			e.names.signs = append(n.signs, n.title.Hint, n.file.Hint)
		}
	}
	return e
}

// authorSign reads who a header says is speaking.
func (s *segment) authorSign() naming.Sign {
	sign := naming.None
	for _, field := range s.header() {
		who := s.All(field.Value())
		byGenerator := who.Has(vocab.Generator) || field.Value() == "self"
		switch {
		case !field.Is.Has(vocab.AuthorLabel, vocab.Evaluator):
		case byGenerator && !who.Has(vocab.Evaluator) && len(s.rows()) > 0:
			return naming.Builder
		case !byGenerator && (who.Has(vocab.Evaluator) || field.Is.Has(vocab.Evaluator)) && s.ruling().Strong:
			sign = naming.Reply
		}
	}
	return sign
}

func (e *evidence) signed(sign naming.Sign) bool { return slices.Contains(e.names.signs, sign) }

// numbered reports whether the file is about one numbered sprint or ticket.
func (e *evidence) numbered() bool {
	lead := naming.Split(path.Base(path.Dir(e.whole.doc.Path))).Lead()
	return e.whole.identity().Number != "" || len(e.names.file.Work.Lead()) > 0 || len(lead) > 0
}

func (e *evidence) unnumbered() bool { return !e.numbered() }

// aboutWork reports whether the file's names or fields point at a piece of work.
func (e *evidence) aboutWork() bool {
	named := e.whole.Has(e.whole.root.Label+" "+e.names.file.Words.String(), vocab.Work, vocab.RoundLabel, vocab.Proposal)
	counted := e.names.file.Words.Numbered() || e.numbered()
	return named || counted || e.whole.identity().Contract != ""
}

// terms is the file without any replies that are appended to it.
func (e *evidence) terms() *segment { return e.spoken()[0] }

// listRank says how surely the file lists criteria.
func (e *evidence) listRank() facts.Rank {
	if e.terms().hasTasks() || e.terms().plan() != nil {
		return facts.Sure
	}
	return facts.BestRank(e.terms().lists())
}

// judgesTerms reports whether the terms have a verdict or results of their own.
// A proposal may call itself agreed.
func (e *evidence) judgesTerms() bool {
	v, rows := e.terms().ruling(), e.terms().rows()
	ownStatus := !v.Strong && v.Answer == verdict.Yes && v.Topic != verdict.Work
	return v.Firm() && !ownStatus || len(rows) > 0 && e.whole.Worded(rows[0])
}

// onlyProposes spots criteria that nobody has judged.
func (e *evidence) onlyProposes() bool { return e.listRank() >= facts.Likely && !e.judgesTerms() }

// namedAfterFeature spots "sprint-4-build-log.md" under the title "Sprint 4: Build log".
func (e *evidence) namedAfterFeature() bool {
	subject, name := e.names.title.Subject, e.names.file.Words.WithoutRounds()
	repeats := len(subject) > 0 && len(name) > 0 && slices.Contains(subject, name[len(name)-1])
	if !repeats || e.names.title.Sign.Judges() || e.names.title.Sign == naming.Builder {
		return false
	}
	lists := e.terms().lists()
	ticked := len(lists) > 0 && lists[0].Entries[0].Box == outline.Ticked
	return e.listRank() == facts.Sure && e.onlyProposes() && (!ticked || !subject.OnlyRoles())
}

func (e *evidence) hasHandoffFields() bool {
	// A contract may say how it will be handed off.
	if e.whole.doc.Format == FormatMarkdown && e.listRank() >= facts.Likely {
		return false
	}
	return e.whole.handoffFields() != nil
}

// isBrief spots a message to the generator, or a tool's state, under a handoff's name.
func (e *evidence) isBrief() bool {
	to := e.whole.field("to", "to_agent", "target", "recipient")
	return to != nil && e.whole.Has(to.Value(), vocab.Generator) || e.names.file.Sign == naming.Builder && !e.aboutWork()
}

func (e *evidence) reportsWork() bool {
	if to := e.whole.field("to", "to_agent", "target", "recipient"); to != nil && e.whole.Has(to.Value(), vocab.Generator) {
		return false
	}
	reports := e.reportsResults() || len(e.whole.rows()) > 0 || facts.Mentions(e.whole.root, vocab.Delivered)
	if e.whole.doc.Format != FormatMarkdown {
		return reports && (e.aboutWork() || e.whole.judgesCriteria()) || e.aboutWork() && e.listRank() == facts.NoList
	}
	// "build-pipeline.md" may be a contract for one.
	plain := len(e.names.file.Work) == 0 || e.names.file.Work.Counts() || e.names.title.Sign == naming.Builder
	return plain || !e.onlyProposes() && (reports || e.aboutWork())
}

// replies asks little of a file about a piece of work, and a verdict or results of any other.
func (e *evidence) replies() bool {
	whole := e.whole
	sure := e.listRank() == facts.Sure || e.signed(naming.Proposal)
	if e.onlyProposes() && sure && (!e.names.title.Sign.Judges() || e.isStatusOnly()) {
		// Ticked criteria under the evaluator's name are its results.
		ticked := len(whole.rows()) > 0 && whole.rows()[0].Entries[0].Box != outline.NoBox
		return whole.ruling().Firm() && whole.ruling().Strong && e.names.file.Sign.Judges() || ticked && e.isPlainlyNamed() && whole.hasTick()
	}
	judges := whole.ruling().Firm() || whole.judgesCriteria() || len(whole.Scores(whole.root)) > 1
	if judges || whole.citesCriteria() {
		return true
	}
	speaks := whole.doc.Format == FormatMarkdown || whole.ruling().Said() || len(whole.Points(whole.root)) > 0 || whole.field("status") != nil
	results := len(whole.rows()) > 0 && whole.Worded(whole.rows()[0])
	return e.aboutWork() && (results || speaks && e.isPlainlyNamed()) || results && e.isPlainlyNamed()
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
		return l.Rank == facts.Sure || l.Places[0].Says.Has(vocab.Handoff) || e.whole.Judged(l.Entries[0]).Topic == verdict.Work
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
	case byFolder, e.whole.doc.Format != FormatMarkdown:
		return rank > facts.NoList && (e.numbered() || !byFolder && rank >= facts.Possible)
	case e.numbered():
		return true
	case e.whole.Has(e.whole.root.Label+" "+e.names.file.Words.String(), vocab.Sprint):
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
	field := e.whole.field("verdict")
	return stated.Answers != "" || stated.Contract != "" && field != nil && e.whole.doc.Format == FormatMarkdown
}

// proposes is for a file whose names do not call it a contract.
func (e *evidence) proposes() bool {
	planned := e.signed(naming.Spec) || e.signed(naming.Project) || e.aboutWork()
	results := len(e.terms().rows()) > 0 && e.terms().judgesCriteria() && e.sameList()
	switch rank := e.listRank(); {
	case results && (e.terms().ruling().Firm() || !planned):
		return false
	case rank == facts.Possible:
		sprint := e.numbered() && e.whole.Has(e.whole.root.Label+" "+e.names.file.Words.String(), vocab.Sprint, vocab.Spec)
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
	return e.numbered() && !e.signed(naming.Spec) && (reports || named)
}

func (e *evidence) isChecklist() bool {
	name := e.names.file.Words.String()
	return slices.Contains([]string{"tasks", "todo", "subtasks"}, name) && e.listRank() < facts.Likely && len(e.whole.steps()) > 0
}

// judgesCriteria reports whether the segment gives results for a list of criteria.
func (s *segment) judgesCriteria() bool {
	return facts.BestRank(s.rows()) >= facts.Likely && s.Worded(s.rows()[0])
}

func (s *segment) hasTick() bool {
	return slices.ContainsFunc(s.rows()[0].Entries, func(e facts.Entry) bool { return e.Box == outline.Ticked })
}

// citesCriteria spots a line such as "C1 OK" or "C2 OBJECT: why".
func (s *segment) citesCriteria() bool {
	return slices.ContainsFunc(s.Points(s.root), func(p facts.Point) bool {
		return p.ID != "" && (p.Stance == facts.Blocks || p.Stance == facts.Agrees)
	})
}

// reviewOrGrade decides by the results, then by the words of the verdict.
func (s *segment) reviewOrGrade() Role {
	graded, rows := 0, 0
	if len(s.rows()) > 0 {
		for _, e := range s.rows()[0].Entries {
			c := s.Row(e)
			if c.Answer != verdict.Skipped {
				rows++
			}
			if c.Topic == verdict.Work || c.Score != nil {
				graded++
			}
		}
	}
	byRows := facts.BestRank(s.rows()) == facts.Sure && 2*graded > rows
	allGraded := graded > 0 && graded == rows
	scored := graded > 1 || allGraded || len(s.Scores(s.root)) > 0
	byVerdict := map[verdict.Topic]Role{verdict.Terms: RoleReview, verdict.Work: RoleGrade}[s.ruling().Topic]
	// A report is on the work if it rejects it, or lists what was run or changed.
	rejects := s.ruling().Answer == verdict.No && byVerdict == ""
	sawWork := s.Has(s.root.Label, vocab.Report) && (rejects || facts.Mentions(s.root, vocab.Delivered))
	switch {
	case byRows, sawWork, byVerdict == "" && scored:
		return RoleGrade
	default:
		return cmp.Or(byVerdict, RoleReview)
	}
}
