package vocab

// Class is a meaning that a phrase can have. One phrase may have several.
type Class uint8

// Judgements.
const (
	Accept       Class = iota // a review's yes
	Revise                    // a review's no
	Pass                      // a grade's yes
	Fail                      // a grade's no
	Partial                   // a weakened yes
	Skipped                   // not judged
	Tick                      // a yes too slight to settle a whole: "ok", "done"
	Cross                     // a no that is as slight
	Object                    // a review's objection to one criterion
	Addition                  // a review's wish for a new criterion
	Suggest                   // a remark that blocks nothing
	Stage                     // where a document stands: "draft"
	Negation                  // turns the yes after it into a no
	Condition                 // weakens a yes anywhere in its sentence
	Hedge                     // weakens the yes just before it
	Harmless                  // follows a yes like a hedge, but leaves it whole
	Or                        // parts the choices of an unfilled template
	Proviso                   // opens a paragraph that weakens the yes above it
	Fault                     // an objection whose word is also its reason: "vague"
	Praise                    // approves without being a verdict: "fine"
	Resolved                  // an objection that is settled
	Nothing                   // an empty list's only item: "none"
	Placeholder               // keeps the place of a reply
	ThisContract              // ends "I approve"
	Overall
	Every  // lets "all 9 criteria" stand before a verdict
	Filler // may stand before a verdict or its label

	// Labels of fields and columns.

	VerdictLabel
	StatusLabel // a verdict label that also serves for lesser things
	StateLabel  // a label whose bare value is bookkeeping in a proposal
	Outcome     // a verdict label that may also name a criterion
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
	IDLabel
	TextLabel
	CheckLabel
	NoteLabel
	ScoreLabel
	ThresholdLabel
	SpecLabel
	Owned
	Forbidden

	// Headings.

	Criteria     // surely the criteria
	Likely       // the criteria, unless a surer list is there
	Possible     // the criteria of a contract that has no other list
	MustNot      // criteria that say what may not happen
	Scenario     // heads one criterion
	Results      // a grade's rows
	Scorecard    // rates the whole
	Aside        // lists that never hold criteria or their results
	Issues       // a review's objections
	Scope        // the paths or matters in scope
	Subtasks     // a plan's steps
	Verification // a plan's checks
	Manual       // a check by hand
	Metadata
	Summary
	Suggestions
	NewCriteria
	Regression
	Items
	Changes
	Delivered  // heads the record of finished work: "files changed"
	Conditions // heads what an approval waits for
	Boundaries
	Completed
	InProgress
	Pending

	// Words in file names and titles.

	Proposal
	Spec // a document that is a proposal only if it has criteria
	Review
	Grade
	Reply // a review or a grade
	Handoff
	Progress
	Response // the generator's answer to a review
	Evaluator
	Generator
	Ordinary // a document that is no part of any contract
	Work     // what a contract is about: "feature"
	Sprint
	Task
	Tasks
	Report
	Built // says that a review is of the finished work
	Implementation
	Recheck // opens a second look at the work
	Remark  // what an evaluator leaves in a proposal: "note"
	Notes   // a design note or a status page
	Template
	Copy         // closes the name of a spare copy: "backup"
	Instructions // a folder of an agent's instructions
	Address      // opens an agent's instructions: "you are"
	For          // marks a heading as addressed to a role, not spoken by it
	Neutral      // adds nothing to a heading: "of", "independent"

)

// Set is a set of classes.
type Set [2]uint64

var everything = Set{^uint64(0), ^uint64(0)}

// Of returns the set of the classes.
func Of(classes ...Class) Set {
	var s Set
	for _, c := range classes {
		s[c/64] |= 1 << (c % 64)
	}
	return s
}

// Has reports whether the set holds any of the classes.
func (s Set) Has(classes ...Class) bool { return s.meets(Of(classes...)) }

func (s Set) meets(t Set) bool { return s[0]&t[0] != 0 || s[1]&t[1] != 0 }

func (s Set) union(t Set) Set { return Set{s[0] | t[0], s[1] | t[1]} }
