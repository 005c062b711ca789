package facts

import (
	"slices"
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
	if !r.Has(words, vocab.VerdictLabel, vocab.StatusLabel, vocab.Evaluator) || r.Besides(words, verdictLabelWords) > 0 {
		return label{}
	}
	strong := r.Has(words, vocab.VerdictLabel)
	// "Passed" and "Test result" count or judge lesser things.
	lesser := !strong && r.All(words).Has(vocab.Pass, vocab.NoteLabel, vocab.CheckLabel, vocab.Tick)
	if lesser && !r.Is(words, vocab.Suggest) || quotes && !r.Is(words, vocab.StatusLabel) {
		return label{}
	}
	return label{true, strong, r.Has(words, vocab.Overall, vocab.Sprint), r.Has(words, vocab.Ruling)}
}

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
		if found && stated.Number > round || n.Kind == outline.Section && n.Says.Has(vocab.Recheck) {
			look++
			round = stated.Number
		}
	}
	last := lastWords(root)
	Walk(root, func(p *Place) bool {
		if !p.Top() && r.quotesVerdicts(p) || p.inItem() || isForeign(p) {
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
	if r.verdictLabel(first).named {
		return false
	}
	numbered := outline.LeadingID(r.Vocabulary, p.Label)
	ofIssue := r.Lead(p.Label, vocab.Aside, vocab.Issues).Found() && strings.ContainsAny(first, digits)
	ofEntry := numbered.Lettered || numbered.Name != "" && !p.Up.Top() || ofIssue
	return ofEntry || r.All(first).Has(vocab.Earlier, vocab.Handoff, vocab.Scope) || r.Lead(p.Label, vocab.Doubt).Found()
}

// isForeign spots a key such as "contract", under which a status is that of something else.
func isForeign(p *Place) bool {
	judges := p.Says.Has(vocab.Reply, vocab.Review, vocab.Grade, vocab.Report, vocab.VerdictLabel) && !p.Is.Has(vocab.Verification)
	return p.Keyed && !judges && len(p.Up.Children) > 1
}

// IntroducesQuote spots a line such as "Last round I wrote:".
func (r Reader) IntroducesQuote(n *outline.Node) bool {
	words := strings.TrimRight(n.Words, "*_ ")
	introduces := strings.HasSuffix(words, ":") || strings.HasSuffix(words, "：")
	return n.Kind == outline.Text && introduces && r.Has(words[max(0, len(words)-120):], vocab.Earlier, vocab.Generator, vocab.Doubt)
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
	if r.isBareVerdict(p.Label) && r.isSummary(p.Up) && (!lists || under.named) {
		return statement{Judgement: r.Verdict(p.Label), node: p.Node, strong: under.strong, whole: true}
	}
	return statement{}
}

// VerdictInTitle reads a title such as "Contract accepted" or "Review — APPROVED".
func (r Reader) VerdictInTitle(title string) verdict.Judgement {
	clauses := naming.Clauses(strings.NewReplacer("(", "—", "（", "—", ")", "", "）", "").Replace(vocab.Clip(title)))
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
			if opens || heads && (len(n.Children) > 1 || s.Answer != verdict.Yes) {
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
	return next.Kind == outline.Text && !next.Keyed && opens && !r.IsNothing(next.Value())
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
		s.guess = !s.Said() && heading.rules && n.Label == "" && !isFigure(words)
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

// underHeading reads the words that stand under a heading such as "Verdict".
func (r Reader) underHeading(words string, heading label) verdict.Judgement {
	j := r.Verdict(words)
	if !j.Said() {
		return r.afterScore(words)
	}
	weak := j.Slight && !verdict.IsSymbol(words[:j.End]) || !heading.strong && !verdict.SetOff(words, j.End)
	if weak || isTally(words, j) && !verdict.IsShouted(words[:j.End]) {
		return verdict.Judgement{}
	}
	return j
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
	return r.isBareVerdict(words) || ends && (verdict.IsShouted(said) || r.Has(said, vocab.Sprint))
}

func firstSentence(s string) string { return append(verdict.Sentences(vocab.Clip(s)), "")[0] }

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
	idle := s.Slight && inWords || !s.Said() && r.Is(value, vocab.Status, vocab.Tracked)
	switch {
	case value == "", idle && !l.strong, isFigure(value) && !s.Said():
		return statement{}
	case s.Slight && !inWords && s.Answer == verdict.Unclear && !l.rules: // "✅ High quality"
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
