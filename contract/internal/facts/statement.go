package facts

import (
	"slices"
	"strings"

	"parley/contract/internal/outline"
	"parley/contract/internal/verdict"
	"parley/contract/internal/vocab"
	"parley/contract/naming"
)

// statement is one place that may hold the verdict.
type statement struct {
	verdict.Judgement
	node *outline.Node
	// strong is set under a label made for verdicts. A guess is a verdict that
	// is not understood, and may be none.
	strong, guess bool
	// whole is set unless it may speak of its own section only.
	whole bool
	// look counts the headings and labels above it that open a new look at the work.
	look int
}

// statements finds every stated verdict, in the order of the file.
func (r Reader) statements(root *outline.Node) []statement {
	var all []statement
	look, round := 0, 0
	add := func(s statement, whole bool) {
		if s.Said() {
			s.whole = s.whole || whole
			s.look = look
			all = append(all, s)
		}
	}
	opensLook := func(n *outline.Node) {
		stated, found := naming.RoundIn(n.Label)
		rechecks := n.Kind == outline.Section && n.Says.Has(vocab.Recheck)
		if rechecks || found && stated.Number > round {
			look++
			round = stated.Number
		}
	}
	last := lastWords(root)
	Walk(root, func(p *Place) bool {
		if r.quotesVerdicts(p) || p.inItem() || isForeign(p) {
			return false
		}
		opensLook(p.Node)
		summary := r.isSummary(p)
		add(r.headingStatement(p), summary)
		for i, n := range p.Children {
			if n.Kind == outline.Section || i > 0 && r.IntroducesQuote(p.Children[i-1]) {
				continue
			}
			opensLook(n)
			for _, s := range r.nodeStatements(p, i) {
				// A reply's last words are about the whole, unless they repeat a pattern.
				closes := n == last && (len(all) < 2 || s.Topic == verdict.Terms)
				add(s, summary || closes)
			}
		}
		return true
	})
	return all
}

// lastWords returns the last node that is no signature.
func lastWords(n *outline.Node) *outline.Node {
	for _, child := range slices.Backward(n.Children) {
		switch {
		case child.Kind == outline.Rule, child.Is.Has(vocab.DateLabel, vocab.AuthorLabel, vocab.Evaluator):
		case child.Kind == outline.Section:
			return lastWords(child)
		default:
			return child
		}
	}
	return nil
}

// quotesVerdicts spots a legend, an example, a history, the generator's claim,
// and a section on one criterion or one issue.
func (r Reader) quotesVerdicts(p *Place) bool {
	first := naming.FirstClause(p.Name())
	if p.Top() || r.verdictLabel(first).named {
		return false
	}
	numbered := outline.LeadingID(r.Vocabulary, p.Label)
	ofIssue := r.Lead(p.Label, vocab.Aside, vocab.Issues).Found() && strings.ContainsAny(first, digits)
	ofEntry := numbered.Lettered || numbered.Name != "" && !p.Up.Top()
	quotes := r.All(first).Has(vocab.Earlier, vocab.Handoff, vocab.Scope) || r.Lead(p.Label, vocab.Doubt).Found()
	return ofEntry || ofIssue || quotes
}

// isForeign spots a key such as "contract", under which a status is that of something else.
func isForeign(p *Place) bool {
	named := p.Says.Has(vocab.Reply, vocab.Review, vocab.Grade, vocab.Report, vocab.VerdictLabel)
	judges := named && !p.Is.Has(vocab.Verification)
	return p.Keyed && !judges && len(p.Up.Children) > 1
}

// IntroducesQuote spots a line such as "Last round I wrote:".
func (r Reader) IntroducesQuote(n *outline.Node) bool {
	words := strings.TrimRight(n.Words, "*_ ")
	introduces := strings.HasSuffix(words, ":") || strings.HasSuffix(words, "：")
	ending := words[max(0, len(words)-120):]
	return n.Kind == outline.Text && introduces && r.Has(ending, vocab.Earlier, vocab.Generator, vocab.Doubt)
}

// isSummary reports whether what a section says is said of the whole.
func (r Reader) isSummary(p *Place) bool {
	if p.Top() {
		return true
	}
	title := naming.FirstClause(p.Name())
	l := r.verdictLabel(title)
	title = title[r.Lead(title, vocab.Overall).End:]
	sums := l.named || r.Is(title, vocab.Metadata, vocab.Summary, vocab.Scorecard, vocab.Afterword)
	sums = sums || r.SpeakerOf(p.Name()).Voice != NoVoice
	return l.overall || sums && r.isSummary(p.Up)
}

func (r Reader) headingStatement(p *Place) statement {
	clauses := naming.Clauses(p.Label)
	if p.Up == nil || p.Keyed || len(clauses) == 0 {
		return statement{}
	}
	if r.verdictLabel(clauses[0]).named && len(clauses) > 1 {
		_, value, _ := strings.Cut(p.Label, strings.TrimSpace(clauses[0]))
		s := r.labelled(p.Node, clauses[0], outline.SkipSeparator(value))
		if p.Top() && !s.strong && s.Answer == verdict.Unclear {
			return statement{} // as in "Evaluator contract: pass/fail rules"
		}
		return s
	}
	isTitle := p.Top() || p.Up.Up == nil && p.Label == p.Up.Label
	if isTitle || r.SpeakerOf(p.Label).Voice != NoVoice {
		return statement{Judgement: r.VerdictInTitle(p.Label), node: p.Node, whole: isTitle}
	}
	lists := len(p.Children) > 0 && (p.Children[0].Kind == outline.Item || p.Children[0].Kind == outline.Table)
	under := r.verdictLabel(p.Up.Label)
	// "Passed" over a list heads the criteria that did.
	headsRows := lists && !under.named
	if !headsRows && r.isBareVerdict(p.Label) && r.isSummary(p.Up) {
		return statement{Judgement: r.Verdict(p.Label), node: p.Node, strong: under.strong, whole: true}
	}
	return statement{}
}

// nodeStatements reads the verdicts in one of a section's nodes.
func (r Reader) nodeStatements(p *Place, i int) []statement {
	n := p.Children[i]
	heading := label{}
	if len(naming.Clauses(p.Label)) == 1 && !p.Keyed && p.Up != nil {
		heading = r.verdictLabel(p.Label)
	}
	opens := i == 0 && heading.named
	var all []statement
	switch n.Kind {
	case outline.Table:
		for _, row := range n.Children {
			all = append(all, r.rowStatement(row))
		}
	case outline.Quote:
		// A quotation is the writer's own if it heads the file as a block of fields.
		heads := p.Top() && i < 2
		for k, line := range n.Children {
			s := r.lineStatement(line, heading, opens && k == 0)
			loneYes := len(n.Children) == 1 && s.Answer == verdict.Yes
			if opens || heads && !loneYes {
				all = append(all, s)
			}
		}
	case outline.Code:
		if opens {
			all = r.fencedStatements(n, heading)
		}
	case outline.Text, outline.Item:
		s := r.lineStatement(n, heading, opens)
		if s.Answer == verdict.Yes && i+1 < len(p.Children) && r.qualifiesYes(p.Children[i+1]) {
			s.Answer = verdict.Partial
		}
		all = append(all, s)
	default:
	}
	return all
}

// qualifiesYes spots a paragraph such as "Provided that…" or "Do not build yet", straight after a yes.
func (r Reader) qualifiesYes(next *outline.Node) bool {
	opens := r.Lead(vocab.Clip(next.Words), vocab.Proviso, vocab.Retraction).Found()
	paragraph := next.Kind == outline.Text && !next.Keyed
	return paragraph && opens && !r.IsNothing(next.Value())
}

// rowStatement reads a field of a table, or a row such as "| Overall | 8.2 | PASS |".
func (r Reader) rowStatement(row *outline.Node) statement {
	if row.IsField() {
		return r.lineStatement(row, label{}, false)
	}
	if !row.IsRecord() || !r.verdictLabel(row.Children[0].Text()).strong {
		return statement{}
	}
	for _, cell := range row.Children[1:] {
		if s := r.labelled(row, row.Children[0].Text(), cell.Text()); s.Said() && !s.guess {
			return s
		}
	}
	return statement{}
}

// fencedStatements reads a fence under a verdict's heading. One of several
// lines may be a form to copy, so it must hold a real total.
func (r Reader) fencedStatements(fence *outline.Node, heading label) []statement {
	lines := strings.Split(strings.TrimSpace(fence.Words), "\n")
	var all []statement
	scored := len(lines) == 1
	for _, line := range lines {
		name, value, labelled := strings.Cut(line, ":")
		scored = scored || r.Is(name, vocab.Total) && isFigure(value)
		switch {
		case labelled && r.verdictLabel(name).strong:
			all = append(all, r.labelled(fence, name, strings.TrimSpace(value)))
		case len(lines) == 1:
			all = append(all, statement{Judgement: r.Verdict(line), node: fence, strong: heading.strong})
		}
	}
	if !scored {
		return nil
	}
	return all
}
