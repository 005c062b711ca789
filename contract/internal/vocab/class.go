package vocab

// Class is a meaning that a phrase can have. One phrase may have several.
type Class uint8

// The classes.
const (
	// Judgements.
	Accept      Class = iota // a review's yes
	Revise                   // a review's no
	Pass                     // a grade's yes
	Fail                     // a grade's no
	Partial                  // a weakened yes
	Skipped                  // not judged
	Blocked                  // a no in a review, and not judged in a grade
	Tick                     // a yes too slight to settle a whole: "ok", "done"
	Cross                    // a no that is as slight
	Object                   // a review's objection to one criterion
	Fault                    // an objection whose word is also its reason: "vague"
	Addition                 // a review's wish for a new criterion
	Suggest                  // a remark that blocks nothing
	Praise                   // approves without being a verdict: "fine"
	Resolved                 // an objection that is settled
	Nothing                  // an empty list's only item: "none"
	Placeholder              // keeps the place of a reply
	Completed
	InProgress
	Pending

	// Labels of fields and columns.
	VerdictLabel
	StatusLabel // a verdict label that also serves for lesser things
	StateLabel  // a label whose bare value is bookkeeping in a proposal
	Overall     // makes a label speak of the whole
	YesFlag     // a key that is true for a yes: "approved"
	NoFlag      // a key that is true for a no: "rejected"
	DoneFlag    // a key that the generator ticks: "passes"
	Cite        // stands before a criterion's number
	Counted     // stands before the number of a criterion or of a lesser step: "check"
	Required
	Quantity // a label like a round's whose number is a promise: "retry"
	Step     // opens a line of a scenario: "given"
	Total
	Files
	Earlier // marks a verdict as quoted, expected or explained
	DateLabel
	AuthorLabel
	SignerLabel
	RoundLabel
	ContractLabel // holds a contract's id
	WorkLabel     // holds the id of a task or a story
	SprintLabel   // holds a sprint's number
	IDLabel
	TextLabel
	NameLabel // holds a criterion's wording only if nothing else does
	GroupLabel
	CheckLabel
	CommandLabel
	NoteLabel
	ScoreLabel
	ThresholdLabel
	SeverityLabel
	SpecLabel
	Owned
	Forbidden

	// Headings.
	Criteria     // surely the criteria
	Likely       // the criteria, unless a surer list is there
	Possible     // the criteria of a contract that has no other list
	Changes      // the criteria of a contract that has not even such a list
	MustNot      // criteria that say what may not happen
	Scenario     // heads one criterion
	Results      // a grade's rows
	Items        // may follow a result in a heading: "passed checks"
	Scorecard    // rates the whole
	Aside        // lists that never hold criteria or their results
	Regression   // an aside, unless it stands among the criteria
	Issues       // a review's objections
	MustFix      // objections that block
	NewCriteria  // criteria that a review asks for
	Scope        // the paths or matters in scope
	Subtasks     // a plan's steps
	Verification // a plan's checks
	Manual       // a check by hand
	Boundaries
	Metadata // fields about the whole
	Summary
	Delivered // the record of finished work: "files changed"
	Units     // a list of sprints, stories or tasks
	Recheck   // opens a second look at the work
	Afterword // opens what was added later: "update"
	Remark    // what an evaluator leaves in a proposal: "note"
	For       // marks a heading as addressed to a role, not spoken by it
	Address   // opens an agent's instructions: "you are"
	Neutral   // adds nothing to a heading: "of", "independent"
	Filler    // may stand before a verdict or its label

	// Words in the names of files and folders, and in titles.
	Proposal
	Draft // the stage that a proposal has reached: "final"
	Spec  // a document that is a proposal only if it has criteria
	Review
	Grade
	Reply // a review or a grade
	Built // says that a review is of the finished work
	Handoff
	Implementation
	Progress
	Response // the generator's answer to a review
	Report
	Evaluator
	Generator
	Filing     // sorts files, and names neither role nor work: "output"
	Background // a document about the whole project: "roadmap"
	Ordinary   // a document that is no part of any contract
	Template
	Copy      // closes the name of a spare copy: "backup"
	Work      // stands before the number of a piece of work: "story"
	RoundWord // stands before the number of a round in a name: "v"
	Sprint
	Task
	Instructions // a folder of an agent's instructions
	Fixtures     // a folder of test data
	Shelf        // a folder that sorts files by status
	Generic      // a folder that says nothing of the work in it
	Past         // a folder under which numbers start again

	// Words of running text. They do not count as known words in a label or a name.
	Negation   // turns the yes after it into a no
	Or         // parts the choices of an unfilled template
	Every      // "all"
	Harmless   // may follow a yes, and leaves it whole
	Trouble    // is harmless only when denied: "no blockers"
	Denial     // denies a trouble: "no", "0"
	Means      // says how a pass was seen: "via"
	Ruling     // what a retraction takes back: "my approval"
	Doubt      // qualifies a yes: "if", "but", "must"
	Admission  // says that a pass was not seen: "assumed"
	Retraction // takes a yes back
	Proviso    // opens a paragraph that qualifies the yes above it
	Beside     // heads what was found beside the criteria: "known issues"
	Status     // see status.go
	Tracked
	Waiver
	TrackerLabel
	Features // see spec.go
	FeatureWord
	NonGoals
	Setting
	Ranking
	SprintPlan
	Covering
	Deferral
	RulesOut

	firstOfText = Negation
)

// Set is a set of classes.
type Set [3]uint64

// labelWords holds every class but those of running text.
var labelWords = func() Set {
	var s Set
	for c := range firstOfText {
		s = s.With(Of(c))
	}
	return s
}()

// Of returns the set of the classes.
func Of(classes ...Class) Set {
	var s Set
	for _, c := range classes {
		s[c/64] |= 1 << (c % 64)
	}
	return s
}

// Has reports whether the set holds any of the classes.
func (s Set) Has(classes ...Class) bool { return s.Meets(Of(classes...)) }

// Meets reports whether two sets share a class.
func (s Set) Meets(t Set) bool { return s[0]&t[0]|s[1]&t[1]|s[2]&t[2] != 0 }

// Known reports whether the set holds a class that a label or a name can have.
func (s Set) Known() bool { return s.Meets(labelWords) }

// With returns the union of two sets.
func (s Set) With(t Set) Set { return Set{s[0] | t[0], s[1] | t[1], s[2] | t[2]} }
