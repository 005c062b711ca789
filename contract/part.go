package contract

import "slices"

// Role says in whose voice, and to what end, a part speaks.
type Role string

// The roles.
const (
	RoleProposal Role = "proposal"
	RoleReview   Role = "review"
	RoleGrade    Role = "grade"
	RoleHandoff  Role = "handoff"
	RoleProgress Role = "progress"
	// RoleContext is for Options alone. Such a file, a spec or a log for
	// example, is there to be read, and has no parts.
	RoleContext Role = "context"
)

// Kind is the sort of proposal. It is empty in every other role.
type Kind string

// The kinds.
const (
	KindSprint Kind = "sprint"
	KindTask   Kind = "task"
	KindPlan   Kind = "plan"
)

// Verdict is a reply's judgement of the whole. It is empty when the reply
// gives none or an unclear one.
type Verdict string

// Accept and revise belong to reviews, pass and fail to grades.
const (
	VerdictAccept Verdict = "accept"
	VerdictRevise Verdict = "revise"
	VerdictPass   Verdict = "pass"
	VerdictFail   Verdict = "fail"
)

// Mark is a judgement of one criterion. It is empty when there is none, when
// it is unclear, and on a review's suggestion, which blocks nothing.
type Mark string

// OK, object and new belong to reviews; claimed is the generator's own tick or
// PASS; the rest belong to grades. Only MarkPass counts as passed.
const (
	MarkOK      Mark = "ok"
	MarkObject  Mark = "object"
	MarkNew     Mark = "new"
	MarkPass    Mark = "pass"
	MarkFail    Mark = "fail"
	MarkPartial Mark = "partial"
	MarkSkipped Mark = "skipped"
	MarkClaimed Mark = "claimed"
)

// Digest is the SHA-256 of a proposal's terms, in hex. A file may state a
// prefix of it.
type Digest string

// Part is what a version says in one role.
type Part struct {
	Role    Role
	Kind    Kind
	Title   string
	Verdict Verdict
	// Conflict is set when the stated verdict said yes above a blocking
	// objection or a failed row. Verdict then holds revise or fail.
	Conflict bool
	// Unclear is set when a reply states a verdict that is neither a plain yes
	// nor a no. Verdict is then empty, and the reply holds back every yes.
	Unclear bool
	Line    int
	Span    Span

	// Contract is the id that the part declares in a field made for it, such
	// as contract in front matter, contractId or work_item.
	Contract string
	// Number is the sprint or ticket that the title or a field names, in
	// lower case without leading zeros, such as "sprint-3" or "sec-7".
	Number string
	// Unit tells apart the contracts of a file that holds several, such as
	// "task-3" or "sprint-2". It is empty when the file is about one.
	Unit string
	// Round is the stated round or attempt, or 0.
	Round int
	// RoundZero is set when the stated round is 0, which Round cannot tell from none.
	RoundZero bool
	// Answers is the digest, or digest prefix, of the terms that a reply names.
	Answers Digest
	// Terms is set on a proposal. It covers all of the proposal but ticks, bare
	// status words, date stamps, bookkeeping fields, spacing and other roles'
	// text, and does not depend on which list is taken as the criteria.
	Terms Digest
	// FormerTerms are the digests that earlier releases gave the same terms, where
	// they differ. A reply may be stamped with one of them.
	FormerTerms []Digest

	// Criteria are a proposal's criteria, a review's points, a grade's rows, a
	// handoff's claims or a progress file's items.
	Criteria []Criterion
	// List names the list that Criteria came from; Rivals are the others that
	// could have been meant, or a grade's other lists of results.
	List   string
	Rivals []List
	// Sections are all the rest: a proposal's other terms, or a reply's prose.
	Sections []Section
	Scores   []Score
	Scope    Scope
	// Spec is the path of the spec that a proposal says it serves.
	Spec string

	Task    *Task
	Plan    *Plan
	Handoff *Handoff
	// Steps are the subtasks that a progress part reports on.
	Steps []Step
}

// Criterion is one item of a part. In a reply, ID and Text are what it cites
// of the criterion, either of which may be empty, and Note is what it says.
type Criterion struct {
	// ID is the label as written, such as "C2", or the number in a numbered list.
	ID string
	// Text is one line without emphasis markers. Code spans keep their backticks.
	Text  string
	Group string
	// Check says how the criterion is verified, as a command or as prose.
	Check string
	// Command is the check when the file marks it as something to run.
	Command string
	// Details are the item's other nested lines, cells or fields.
	Details []string
	Mark    Mark
	Note    string
	// Score and Threshold are nil unless the item states them as numbers.
	Score     *float64
	Threshold *float64
	Line      int
	// Span covers the whole item with its details. TextSpan covers the source
	// of Text alone: not its marker, tick or id, but a string's quotes.
	Span     Span
	TextSpan Span
}

// List is a list that could be a proposal's criteria.
type List struct {
	Name     string
	Criteria []Criterion
}

// Section is a run of text that is no criterion.
type Section struct {
	// Heading is the nearest heading or the field's name. It may be empty.
	Heading string
	// Text is the source, with "\n" line ends.
	Text string
	Line int
	// Hidden marks text that rendered Markdown would not show.
	Hidden bool
	// Note marks one thing that a reply found beside the criteria, such as a known issue.
	Note bool
}

// Score is one row of a scorecard, which rates the whole.
type Score struct {
	Name      string
	Value     string
	Threshold string
	Mark      Mark
	Line      int
}

// Scope holds paths and globs, relative to the project's top level. Prose
// about scope stays in the sections.
type Scope struct {
	Owned     []string
	Forbidden []string
}

// WithList returns the part with the named rival as its criteria. An unknown
// name returns the part as it is.
func (p Part) WithList(name string) Part {
	for i, rival := range p.Rivals {
		if rival.Name != name {
			continue
		}
		p.Rivals = slices.Clone(p.Rivals)
		p.Rivals[i] = List{Name: p.List, Criteria: p.Criteria}
		p.List = rival.Name
		p.Criteria = rival.Criteria
		break
	}
	return p
}
