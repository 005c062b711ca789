package markdown

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"parley/contract/internal/part"
	"parley/contract/internal/vocab"
)

// roleReply stands for a review or a grade until the content tells which.
const roleReply part.Role = "reply"

// hint is what a name or a title suggests.
type hint struct {
	role   part.Role
	source string
	// sure is set when the words say the role and nothing else.
	sure bool
}

// ordinaryName returns why a file's name alone rules it out, if it does.
func (r *reader) ordinaryName() string {
	stem := strings.ToLower(r.stem())
	if strings.HasSuffix(stem, ".signoff") {
		return "a sign-off file is Parley's output, and is never read"
	}
	if r.opts.Role != "" || strings.HasPrefix(r.src, "---") && strings.Contains(clip(r.src), "\nrole:") {
		return ""
	}
	words := strings.FieldsFunc(vocab.Spaced(stem), func(c rune) bool { return strings.ContainsRune("-_. ", c) })
	if len(words) == 0 {
		return ""
	}
	first, last := words[0], words[len(words)-1]
	counted := strings.ContainsAny(stem, "0123456789")
	if r.words.Is(last, vocab.Template) && !counted || r.words.Is(first, vocab.Template) && !counted || r.words.Is(first, vocab.Ordinary) && len(words) < 3 && !counted && roleIn(r.words.All(last)) == "" ||
		r.words.Is(last, vocab.Ordinary) && (!counted || len(words) < 5) {
		return "its name is that of an ordinary document"
	}
	folder := path.Base(path.Dir(r.path))
	if r.words.Is(folder, vocab.Template) || !counted && !strings.HasPrefix(folder, ".") && r.words.Is(folder, vocab.Instructions) {
		return fmt.Sprintf("the folder %s holds instructions or templates", folder)
	}
	return ""
}

// ordinaryContent spots an agent's instructions and a blank template.
func (r *reader) ordinaryContent(whole *segment) string {
	if r.declaredRole(whole) != "" {
		return ""
	}
	var keys []string
	for _, b := range whole.blocks[:min(len(whole.blocks), 24)] {
		if b.kind == frontKey {
			keys = append(keys, b.field.label)
		}
		if m := r.words.Lead(clip(r.at(b.text)), vocab.Address); b.kind == prose && m.Found() {
			return "it gives instructions to an agent"
		}
	}
	has := func(names ...string) bool {
		return slices.ContainsFunc(keys, func(key string) bool { return slices.Contains(names, key) })
	}
	if has("tools", "allowed-tools", "argument-hint", "applyTo", "alwaysApply", "about") || has("description") && len(keys) <= 3 && !has("status", "title", "id") {
		return "its front matter defines an agent, a command or a template"
	}
	if title := whole.title; hasPlaceholder(title) {
		return "its title has a placeholder, as a template does"
	}
	return ""
}

func hasPlaceholder(title string) bool {
	title = strings.ToLower(title)
	for _, open := range []string{"{", "[", "<", "$"} {
		for _, word := range []string{"{", "n}", "n]", "n>", "nn", "x]", "x}", "xx", "number", "name", "title", "feature ", "feature]", "feature}", "feature_", "feature-name", "sprint_", "sprint-id", "sprint n", "task_", "task name", "id}", "id]", "id>"} {
			if strings.Contains(title, open+word) && !strings.Contains(title, "`") && !strings.Contains(title, "/"+open) {
				return true
			}
		}
	}
	return strings.Contains(title+" ", "sprint n ") || strings.Contains(title, "sprint xx") || strings.Contains(title, "sprint nn")
}

func (r *reader) declaredRole(whole *segment) part.Role {
	if r.opts.Role != "" {
		return r.opts.Role
	}
	for _, b := range whole.root.blocks {
		if b.kind != frontKey || !strings.EqualFold(b.field.label, "role") {
			continue
		}
		if role := part.Role(strings.ToLower(r.value(b))); isRole(role) {
			return role
		}
	}
	return ""
}

func isRole(role part.Role) bool {
	return slices.Contains([]part.Role{part.RoleProposal, part.RoleReview, part.RoleGrade, part.RoleHandoff, part.RoleProgress}, role)
}

func roleIn(c vocab.Set) part.Role {
	switch {
	case c.Has(vocab.Handoff), c.Has(vocab.Implementation) && c.Has(vocab.Report) && !c.Has(vocab.Evaluator, vocab.Grade, vocab.Reply), c.Has(vocab.Generator) && !c.Has(vocab.Evaluator, vocab.Proposal, vocab.Response) && c.Has(vocab.Report, vocab.Results, vocab.Grade):
		return part.RoleHandoff
	case c.Has(vocab.Review), c.Has(vocab.Proposal) && c.Has(vocab.Reply) && !c.Has(vocab.Grade, vocab.Response):
		return part.RoleReview
	case c.Has(vocab.Grade) && !c.Has(vocab.Proposal, vocab.Response):
		return part.RoleGrade
	case c.Has(vocab.Response) && c.Has(vocab.Generator, vocab.Reply) && !c.Has(vocab.Evaluator):
		return part.RoleProposal
	case c.Has(vocab.Reply, vocab.Grade), c.Has(vocab.Evaluator) && c.Has(vocab.Report, vocab.Response, vocab.Results, vocab.VerdictLabel, vocab.Accept):
		return roleReply
	case c.Has(vocab.Proposal) && c.Has(vocab.Accept, vocab.VerdictLabel):
		return part.RoleReview
	case c.Has(vocab.Progress):
		return part.RoleProgress
	case c.Has(vocab.Proposal):
		return part.RoleProposal
	case c.Has(vocab.Report, vocab.Results):
		return roleReply
	}
	return ""
}

// hints lists what the title, the name and the folder suggest, the surest first.
func (r *reader) hints(whole *segment) []hint {
	var hints []hint
	add := func(words, source string, strict bool) {
		words = clip(words)
		role, strangers := roleIn(r.words.All(words)), r.words.Strangers(words)
		if role != "" && (!strict || strangers < 2) {
			hints = append(hints, hint{role, source, strangers == 0})
		}
	}
	for i, clause := range clauses(withoutAsides(whole.title)) {
		// Once a title has named a role, the rest names the feature.
		if !strings.HasSuffix(strings.TrimSpace(clause), ".md") && (len(hints) == 0 || r.words.Is(clause, vocab.Review, vocab.Reply, vocab.Grade, vocab.Handoff) || r.words.Has(clause, vocab.Evaluator, vocab.Generator)) {
			add(clause, "its title", i > 0)
		}
	}
	add(vocab.Spaced(r.stem()), "its name", false)
	if !r.words.Has(r.stem(), vocab.Notes) {
		add(vocab.Spaced(path.Base(path.Dir(r.path))), "its folder", true)
	}
	// A title that only repeats the contract's says less than "review" in the name.
	weight := func(h hint) int {
		switch {
		case !h.sure:
			return 3
		case h.source == "its folder" && (h.role == part.RoleProposal || h.role == roleReply):
			return 4
		case h.role == part.RoleProposal || h.source == "its folder":
			return 2
		case h.role == roleReply:
			return 1
		}
		return 0
	}
	slices.SortStableFunc(hints, func(a, b hint) int { return weight(a) - weight(b) })
	return hints
}

// roleOf settles the role of the file's first part. Words suggest a role, and
// the content has to bear it out.
func (r *reader) roleOf(whole *segment) (part.Role, string) {
	if role := r.declaredRole(whole); role != "" {
		return role, "it is declared to be a " + string(role)
	}
	hints := r.hints(whole)
	for _, h := range hints {
		if role := r.bearsOut(h, hints, whole); role != "" {
			return role, fmt.Sprintf("%s and its content are those of a %s", h.source, role)
		}
	}
	if len(hints) > 0 && hints[0].role == part.RoleProgress && hints[0].sure {
		return "", "it is a progress log with no subtasks"
	}
	for folder := range strings.SplitSeq(path.Dir(r.path), "/") {
		if !strings.HasPrefix(folder, ".") && r.words.Is(folder, vocab.Instructions) && !r.aboutOneSprint(whole) {
			return "", fmt.Sprintf("the folder %s holds instructions or templates", folder)
		}
	}
	return r.roleByContent(whole)
}

func (r *reader) bearsOut(h hint, all []hint, whole *segment) part.Role {
	switch h.role {
	case part.RoleProposal:
		if r.isProposal(h, whole) {
			return h.role
		}
	case part.RoleHandoff:
		if h.sure || r.aboutWork(whole) {
			return h.role
		}
	case part.RoleProgress:
		if len(r.steps(whole)) > 0 && !r.aboutOneSprint(whole) {
			return h.role
		}
		if r.aboutOneSprint(whole) && h.sure {
			return part.RoleHandoff
		}
	default:
		return r.replyRole(h, all, whole)
	}
	return ""
}

func (r *reader) isProposal(h hint, whole *segment) bool {
	lists := r.candidates(whole)
	switch {
	case len(lists) > 0 && lists[0].rank >= rankLikely:
		return true
	case h.source == "its folder":
		return len(lists) > 0 && r.aboutOneSprint(whole)
	case r.words.Has(whole.title+" "+vocab.Spaced(r.stem()), vocab.Sprint):
		return true
	}
	// "contract" and "proposal" also name API contracts and design proposals.
	return h.sure && (len(lists) > 0 && (lists[0].rank >= rankPossible || lists[0].entries[0].form == checkbox) || r.aboutWork(whole) && len(lists) > 0 || r.isChangeProposal(whole))
}

// isChangeProposal spots a proposal whose criteria are kept in other files.
func (r *reader) isChangeProposal(whole *segment) bool {
	found := false
	whole.root.each(func(s *section) bool {
		found = found || r.words.Is(s.title, vocab.Scope, vocab.Changes)
		return !found
	})
	return found && r.words.Is(r.stem(), vocab.Proposal)
}

func (r *reader) aboutOneSprint(whole *segment) bool {
	return vocab.Number(whole.title) != "" || vocab.Number(r.stem()) != ""
}

// aboutWork reports whether the title or the name points at a piece of work.
func (r *reader) aboutWork(whole *segment) bool {
	return r.aboutOneSprint(whole) || r.words.Has(whole.title+" "+vocab.Spaced(r.stem()), vocab.Work, vocab.RoundLabel) || isDigit((r.stem() + " ")[0])
}

// replyRole tells a review from a grade, and either from an ordinary document.
func (r *reader) replyRole(h hint, all []hint, whole *segment) part.Role {
	verdict := r.verdict(whole)
	rows := r.resultLists(whole)
	stated, worded := verdict.Answer != vocab.Unsaid, len(rows) > 0 && rows[0].worded(r)
	if lists := r.candidates(whole); h.source != "its title" || !h.sure {
		// A contract for a feature that happens to be called "review".
		if len(lists) > 0 && lists[0].rank >= rankSure && !verdict.firm && (len(rows) == 0 || rows[0].entries[0].form == checkbox) {
			return ""
		}
	}
	if h.source == "its folder" && h.role == roleReply && !verdict.firm && !r.words.Has(path.Base(path.Dir(r.path)), vocab.Reply) {
		return ""
	}
	evaluator := r.words.Has(whole.title+" "+vocab.Spaced(r.stem()), vocab.Evaluator, vocab.Proposal, vocab.Reply)
	switch {
	case h.role == part.RoleReview && (h.sure || stated && r.aboutWork(whole)):
		return h.role
	case r.authoredBy(whole, vocab.Generator) && (len(rows) > 0 || h.sure), r.isOwnReport(all, whole):
		return part.RoleHandoff
	case worded && (rows[0].rank >= rankSure || h.role == part.RoleGrade || h.sure && rows[0].entries[0].id.name != ""):
	case r.citesCriteria(whole) && h.source != "its folder":
	case verdict.firm && (h.sure || h.role == part.RoleGrade || verdict.strong && h.source == "its name" || r.aboutWork(whole) || evaluator && r.mentions(whole, vocab.Criteria, vocab.Proposal, vocab.Sprint)):
	case h.sure && (h.role == part.RoleGrade || evaluator) && (worded || stated || len(r.scores(whole.root)) > 1 && !r.words.Has(r.stem(), vocab.Scorecard) || r.aboutWork(whole) && h.source != "its folder" || len(rows) > 0 && rows[0].rank >= rankSure && !r.words.Has(r.stem(), vocab.Possible)):
	case r.aboutOneSprint(whole) && (worded || len(rows) > 0 && evaluator):
	default:
		return ""
	}
	if h.role == part.RoleGrade || slices.ContainsFunc(all, func(o hint) bool { return o.role == part.RoleGrade && o.sure }) {
		return part.RoleGrade
	}
	return r.reviewOrGrade(whole)
}

// isOwnReport spots a "Sprint 3 report" that nothing says is an evaluator's. Its
// PASS may be the generator's own.
func (r *reader) isOwnReport(hints []hint, whole *segment) bool {
	words := r.words.All(clip(whole.title) + " " + vocab.Spaced(r.stem()) + " " + path.Base(path.Dir(r.path)))
	judges := words.Has(vocab.Evaluator, vocab.Reply, vocab.Grade, vocab.Review, vocab.CheckLabel, vocab.Likely) ||
		slices.ContainsFunc(whole.meta, func(f meta) bool { return r.words.Has(f.label, vocab.Evaluator) }) || r.authoredBy(whole, vocab.Evaluator)
	return hints[0].source != "its folder" && words.Has(vocab.Report) && !judges && r.aboutWork(whole)
}

// reviewOrGrade decides by the words of the verdict, then by the results.
func (r *reader) reviewOrGrade(seg *segment) part.Role {
	verdict, rows := r.verdict(seg), r.resultLists(seg)
	graded := 0
	if len(rows) > 0 {
		for _, e := range rows[0].entries {
			if _, j := r.judged(e); j.Role == part.RoleGrade {
				graded++
			}
		}
	}
	switch {
	case len(rows) > 0 && rows[0].rank >= rankSure && 2*graded > len(rows[0].entries), r.words.Has(seg.title, vocab.Built):
		return part.RoleGrade
	case verdict.Role != "":
		return verdict.Role
	case graded > 1 || len(r.scores(seg.root)) > 0:
		return part.RoleGrade
	}
	return part.RoleReview
}

// citesCriteria spots a line such as "C1 OK" or "C2 OBJECT: why".
func (r *reader) citesCriteria(seg *segment) bool {
	return slices.ContainsFunc(seg.blocks[:min(len(seg.blocks), 20)], func(b *block) bool {
		id, rest := r.leadingID(r.at(b.text))
		words := r.at(b.text)[rest:]
		return b.kind == item && id.criterion() && (r.ownMark(words).mark == part.MarkObject || r.leadingMark(words).Answer != vocab.Unsaid)
	})
}

func (r *reader) mentions(seg *segment, classes ...vocab.Class) bool {
	found := false
	seg.root.each(func(s *section) bool {
		found = found || s.classes.Has(classes...)
		return !found
	})
	return found
}

func (r *reader) authoredBy(seg *segment, who vocab.Class) bool {
	return slices.ContainsFunc(seg.meta, func(f meta) bool {
		words := r.words.All(clip(f.value))
		return f.classes.Has(vocab.AuthorLabel) && words.Has(who) && words.Has(vocab.Evaluator) != words.Has(vocab.Generator)
	})
}

// roleByContent is for a file whose name and title say nothing.
func (r *reader) roleByContent(whole *segment) (part.Role, string) {
	names := r.words.All(clip(firstClause(whole.title)) + " " + vocab.Spaced(r.stem()))
	spec := names.Has(vocab.Spec, vocab.Work) || r.words.Has(path.Base(path.Dir(r.path)), vocab.Spec, vocab.Work) || r.aboutOneSprint(whole) || whole.declares("contract")
	lists, rows := r.candidates(whole), r.resultLists(whole)

	switch {
	case names.Has(vocab.Notes) && !r.aboutOneSprint(whole) && !names.Has(vocab.Spec):
		return "", "its name or title is that of a design note or a status page"
	case whole.declares("terms") || whole.declares("contract") && whole.declares("verdict"):
		return r.reviewOrGrade(whole), "its front matter is that of a reply"
	case len(r.taskSections(whole.root)) > 0:
		return part.RoleProposal, "it has the fields of a task"
	case len(rows) > 0 && rows[0].rank >= rankSure && rows[0].worded(r) && !proposesFirst(lists, rows[0]) && (r.verdict(whole).firm || !spec):
		if r.authoredBy(whole, vocab.Generator) {
			return part.RoleHandoff, "the generator gives results for the criteria"
		}
		return r.reviewOrGrade(whole), "it gives results for criteria"
	case len(lists) > 0 && (lists[0].rank >= rankSure || lists[0].rank >= rankLikely && spec):
		return part.RoleProposal, fmt.Sprintf("it lists criteria under %q", lists[0].name)
	case len(lists) > 0 && lists[0].rank >= rankPossible && (r.plan(whole.root) != nil || names.Has(vocab.Sprint) && r.aboutOneSprint(whole) || r.words.Is(r.stem(), vocab.Spec) && lists[0].entries[0].cols != nil):
		return part.RoleProposal, fmt.Sprintf("it is a plan with checks under %q", lists[0].name)
	case r.verdict(whole).firm && (r.aboutOneSprint(whole) || r.authoredBy(whole, vocab.Evaluator)) && !names.Has(vocab.Spec):
		return r.reviewOrGrade(whole), "it gives a verdict on a piece of work"
	case names.Has(vocab.Implementation) && (r.aboutOneSprint(whole) || r.roundInName() > 0) && !names.Has(vocab.Spec):
		return part.RoleHandoff, "it reports on the implementation of a piece of work"
	case r.words.Is(r.stem(), vocab.Subtasks, vocab.Tasks) && len(r.steps(whole)) > 0:
		return part.RoleProgress, "it is a checklist of tasks"
	}
	return "", "it has no criteria, verdict or results of a contract"
}

func firstClause(title string) string {
	if all := clauses(title); len(all) > 0 {
		return all[0]
	}
	return ""
}

// proposesFirst reports whether the criteria stand by themselves above their
// results, as when a grade is appended.
func proposesFirst(lists []candidate, rows candidate) bool {
	return slices.ContainsFunc(lists, func(c candidate) bool {
		return c.rank >= rankLikely && c.entries[0].span.End < rows.entries[0].span.Start && c.entries[0].section != rows.entries[0].section
	})
}
