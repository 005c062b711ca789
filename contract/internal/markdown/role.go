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

// source is where a hint comes from, worded for a document's reason.
type source string

const (
	byTitle  source = "its title"
	byName   source = "its name"
	byFolder source = "its folder"
)

// hint is what a name or a title suggests.
type hint struct {
	role   part.Role
	source source
	// sure is set when the words say the role and nothing else.
	sure bool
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
	add := func(words string, source source, strict bool) {
		words = clip(words)
		role, strangers := roleIn(r.words.All(words)), r.words.Strangers(words)
		if role != "" && (!strict || strangers < 2) {
			hints = append(hints, hint{role, source, strangers == 0})
		}
	}
	for i, clause := range clauses(withoutAsides(whole.title)) {
		// Once a title has named a role, the rest names the feature.
		if !strings.HasSuffix(strings.TrimSpace(clause), ".md") && (len(hints) == 0 || r.words.Is(clause, vocab.Review, vocab.Reply, vocab.Grade, vocab.Handoff) || r.words.Has(clause, vocab.Evaluator, vocab.Generator)) {
			add(clause, byTitle, i > 0)
		}
	}
	add(vocab.Spaced(r.stem()), byName, false)
	if !r.words.Has(r.stem(), vocab.Notes) {
		add(vocab.Spaced(path.Base(path.Dir(r.path))), byFolder, true)
	}
	// A title that only repeats the contract's says less than "review" in the name.
	weight := func(h hint) int {
		switch {
		case !h.sure:
			return 3
		case h.source == byFolder && (h.role == part.RoleProposal || h.role == roleReply):
			return 4
		case h.role == part.RoleProposal || h.source == byFolder:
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
		if len(r.steps(whole)) > 0 && (!r.aboutOneSprint(whole) || h.sure && r.tracksSubtasks(whole)) {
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
	case r.onlyResponds(whole):
		return h.sure
	case h.source == byFolder:
		return len(lists) > 0 && r.aboutOneSprint(whole)
	case r.words.Has(whole.title+" "+vocab.Spaced(r.stem()), vocab.Sprint):
		return r.aboutOneSprint(whole) || !r.explainsCriteria(whole)
	}
	// "contract" and "proposal" also name API contracts and design proposals.
	return h.sure && (len(lists) > 0 && (lists[0].rank >= rankPossible || lists[0].entries[0].form == checkbox) || r.aboutWork(whole) && len(lists) > 0 || r.isChangeProposal(whole))
}

// onlyResponds spots a generator's answer that does not restate the criteria.
func (r *reader) onlyResponds(whole *segment) bool {
	title, lists := r.words.All(clip(firstClause(whole.title))), r.candidates(whole)
	return title.Has(vocab.Response) && title.Has(vocab.Generator, vocab.Reply) && !title.Has(vocab.Proposal) && (len(lists) == 0 || lists[0].rank < rankLikely)
}

// explainsCriteria spots a guide, with a heading such as "Examples of criteria".
func (r *reader) explainsCriteria(whole *segment) bool {
	found := false
	whole.root.each(func(s *section) bool {
		found = found || s.classes.Has(vocab.Criteria, vocab.Likely) && s.classes.Has(vocab.Earlier)
		return !found
	})
	return found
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
	case names.Has(vocab.Sprint) && r.aboutOneSprint(whole) && !names.Has(vocab.Spec) && len(lists) == 0 && r.mentions(whole, vocab.Delivered):
		return part.RoleHandoff, "it records what a sprint changed"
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
