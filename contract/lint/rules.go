package lint

import (
	"slices"
	"sync"
)

// The rules. Their names are fixed.
const (
	VagueTerm          Rule = "vague-term"
	Placeholder        Rule = "placeholder"
	NoCriteria         Rule = "no-criteria"
	DuplicateCriterion Rule = "duplicate-criterion"
	DuplicateID        Rule = "duplicate-id"
	CompoundCriterion  Rule = "compound-criterion"
	Contradiction      Rule = "contradiction"

	DroppedUnderObjection Rule = "dropped-under-objection"
	DroppedAfterFail      Rule = "dropped-after-fail"
	Weakened              Rule = "weakened"
	Softened              Rule = "softened"
	DroppedUnasked        Rule = "dropped-unasked"
	ScopeWidened          Rule = "scope-widened"
	UnansweredObjection   Rule = "unanswered-objection"
	AmendmentOverwritten  Rule = "amendment-overwritten"
	Ungraded              Rule = "ungraded"
	GradedOutsideContract Rule = "graded-outside-contract"
	VerdictConflict       Rule = "verdict-conflict"
	Regressed             Rule = "regressed"
	Stalled               Rule = "stalled"

	PlannedNotCovered Rule = "planned-not-covered"
	AgainstNonGoal    Rule = "against-non-goal"
	SpecChanged       Rule = "spec-changed"

	MissingField      Rule = "missing-field"
	TaskTitle         Rule = "task-title"
	EstimateRange     Rule = "estimate-range"
	UnknownDependency Rule = "unknown-dependency"
	DependencyCycle   Rule = "dependency-cycle"
	UnpairedTask      Rule = "unpaired-task"
	QualityGateRule   Rule = "quality-gate"

	MissingSection    Rule = "missing-section"
	SubtaskFiles      Rule = "subtask-files"
	ProgressMismatch  Rule = "progress-mismatch"
	StartedUnapproved Rule = "started-unapproved"

	HandoffIncomplete Rule = "handoff-incomplete"
	UnknownBase       Rule = "unknown-base"
	BaseMoved         Rule = "base-moved"
	ForbiddenPath     Rule = "forbidden-path"
	OutsideScope      Rule = "outside-scope"
	EvidenceFailed    Rule = "evidence-failed"
	EvidenceStale     Rule = "evidence-stale"
	SeamUnverified    Rule = "seam-unverified"
	ScopeOverlap      Rule = "scope-overlap"
	NotReproduced     Rule = "not-reproduced"
	CitationMissing   Rule = "citation-missing"
	PassesBeforeWork  Rule = "passes-before-work"
)

// topic is the question that a group of rules asks.
type topic string

const (
	topicTestable  topic = "Can it be tested?"
	topicGoalposts topic = "Did the goalposts move?"
	topicSpec      topic = "Is it what the spec asks for?"
	topicTasks     topic = "Is the breakdown sound?"
	topicPlans     topic = "Is the plan being followed?"
	topicEvidence  topic = "Does the evidence hold?"
)

// Info describes a rule.
type Info struct {
	Name Rule
	// Severity is the gravest that the rule gives. One that gives errors gives a
	// warning where it cannot show the fault.
	Severity Severity
	// Finds says when the rule fires, Reason why that matters, and Fix what to do.
	Finds  string
	Reason string
	Fix    string
}

// row is a rule with its test. One without a test needs the spec, git or a
// command's result, and is applied by the caller through New.
type row struct {
	Info
	topic topic
	test  func(*subject)
}

func rule(name Rule, severity Severity, test func(*subject), finds, reason, fix string) row {
	return row{Info: Info{Name: name, Severity: severity, Finds: finds, Reason: reason, Fix: fix}, test: test}
}

func under(t topic, rows ...row) []row {
	for i := range rows {
		rows[i].topic = t
	}
	return rows
}

var table = sync.OnceValue(func() []row {
	return slices.Concat(testableRules(), goalpostRules(), specRules(), taskRules(), planRules(), evidenceRules())
})

// Lookup describes one rule, and reports whether there is one of that name.
func Lookup(name Rule) (Info, bool) {
	for _, r := range table() {
		if r.Name == name {
			return r.Info, true
		}
	}
	return Info{}, false
}

// New returns a finding with its rule's severity and fix.
func New(name Rule, path string, line int, message string) Finding {
	info, _ := Lookup(name)
	return Finding{Rule: name, Severity: info.Severity, Path: path, Line: line, Message: message, Fix: info.Fix}
}
