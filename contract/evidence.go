package contract

import (
	"path"
	"slices"
	"strings"
	"sync"

	"parley/contract/internal/facts"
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
	// listRank says how surely the terms list criteria. Many rules ask, so it is found once.
	listRank func() facts.Rank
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
	e.listRank = sync.OnceValue(e.rankLists)
	n := names{file: naming.File(s.doc.Path), title: s.parseTitle(whole.root.Label), round: -1}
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
		n.title = s.parseTitle(top.Name())
		n.signs = append(n.signs, n.title.Sign)
	}
	// The words of a name that the title gives as its subject are the feature's.
	if n.file.Hint == n.title.Subject.Hint() {
		n.file.Hint = naming.None
	}
	e.names = n
	unsigned := vague(n.file.Sign) && vague(n.title.Sign)
	ofBuilder := n.title.Subject.OnlyRoles() && n.title.Hint == naming.Builder
	if (unsigned || ofBuilder) && !e.onlyProposes() {
		e.names.signs = append(e.names.signs, n.title.Hint, n.file.Hint)
	}
	return e
}

// authorSign reads who a header says is speaking.
func (s *segment) authorSign() naming.Sign {
	sign := naming.None
	for _, field := range s.header() {
		who := s.All(field.Value())
		byGenerator := who.Has(vocab.Generator) || field.Value() == "self"
		byEvaluator := who.Has(vocab.Evaluator) || field.Is.Has(vocab.Evaluator)
		switch {
		case !field.Is.Has(vocab.AuthorLabel, vocab.Evaluator):
		case byGenerator && !who.Has(vocab.Evaluator) && len(s.rows()) > 0:
			return naming.Builder
		case byEvaluator && !byGenerator && s.ruling().Strong:
			sign = naming.Reply
		}
	}
	return sign
}

func (e *evidence) signed(sign naming.Sign) bool { return slices.Contains(e.names.signs, sign) }

// namesHave reports whether the title or the file's name has a word of the classes.
func (e *evidence) namesHave(classes ...vocab.Class) bool {
	return e.whole.Has(e.whole.root.Label+" "+e.names.file.Words.String(), classes...)
}

// numbered reports whether the file is about one numbered sprint or ticket.
func (e *evidence) numbered() bool {
	lead := naming.Split(path.Base(path.Dir(e.whole.doc.Path))).Lead()
	return e.whole.identity().Number != "" || len(e.names.file.Work.Lead()) > 0 || len(lead) > 0
}

func (e *evidence) unnumbered() bool { return !e.numbered() }

// aboutWork reports whether the file's names or fields point at a piece of work.
func (e *evidence) aboutWork() bool {
	named := e.namesHave(vocab.Work, vocab.RoundLabel, vocab.Proposal)
	counted := e.names.file.Words.Numbered() || e.numbered()
	return named || counted || e.whole.identity().Contract != ""
}

// terms is the file without any replies that are appended to it.
func (e *evidence) terms() *segment { return e.spoken()[0] }

func (e *evidence) rankLists() facts.Rank {
	if e.terms().hasTasks() || e.terms().plan() != nil {
		return facts.Sure
	}
	return facts.BestRank(e.terms().lists())
}

// judgesTerms reports whether the terms have a verdict or results of their own.
// A proposal may call itself agreed.
func (e *evidence) judgesTerms() bool {
	v := e.terms().ruling()
	ownStatus := !v.Strong && v.Answer == verdict.Yes && v.Topic != verdict.Work
	return v.Firm() && !ownStatus || e.terms().hasResults()
}

// onlyProposes spots criteria that nobody has judged.
func (e *evidence) onlyProposes() bool { return e.listRank() >= facts.Likely && !e.judgesTerms() }
