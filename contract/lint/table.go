package lint

func testableRules() []row {
	return under(topicTestable,
		rule(VagueTerm, SeverityWarning, vagueTerm,
			`A criterion says "works well", "gracefully", "fast", "as appropriate" or the like, with no number, `+
				`literal, check or stated outcome beside it. English only.`,
			"Generator and evaluator can each read it their own way.",
			"Say what will be seen: a value, a message, a status or a time."),
		rule(Placeholder, SeverityError, placeholder,
			"A criterion, its check or a task's field is TBD, or still holds a template's text. "+
				"Elsewhere in the terms, or within a longer sentence, it is a warning.",
			"Signing a blank lets someone else fill it in.",
			"Fill it in, or remove it."),
		rule(NoCriteria, SeverityError, noCriteria,
			"A proposal has no criteria.",
			"There is nothing to grade the work against.",
			"List the criteria under a heading such as \"Acceptance criteria\"."),
		rule(DuplicateCriterion, SeverityWarning, duplicateCriterion,
			"Two criteria say the same, with the same check and details.",
			"One result is counted twice, and the copies can drift apart.",
			"Remove one, or say how they differ."),
		rule(DuplicateID, SeverityError, duplicateID,
			"Two criteria, or two tasks, have one id. Plain numbers may restart with each list, and ids with each "+
				"group. Labels that several runs of criteria share are tags, not ids.",
			"A review or grade that cites the id could mean either.",
			"Give one of them an unused id."),
		rule(CompoundCriterion, SeverityWarning, compoundCriterion,
			"One criterion makes three or more claims about different subjects. English only.",
			"A single PASS or FAIL cannot say which of them held.",
			"Split it into one criterion for each claim."),
		rule(Contradiction, SeverityError, contradiction,
			"Two criteria give one subject different status codes or values; a path is both owned and forbidden; or "+
				"a task's description disagrees with its signature on name, parameters or return value. "+
				"Two different limits, which can both hold, are a warning.",
			"No work can meet both.",
			"Decide which is meant, and correct the other."),
	)
}

func goalpostRules() []row {
	return under(topicGoalposts,
		rule(DroppedUnderObjection, SeverityError, droppedUnderObjection,
			"A criterion that the evaluator objected to is gone, and the objection did not ask for that. "+
				"It is a warning if new criteria may have taken its place.",
			"The objection was silenced, not met.",
			"Restore the criterion and answer the objection, or waive this if it should go."),
		rule(DroppedAfterFail, SeverityError, droppedAfterFail,
			"A criterion that failed its last grading is gone.",
			"The work now passes by no longer being asked.",
			"Restore the criterion, or waive this if it should go."),
		rule(Weakened, SeverityError, weakened,
			`Against any earlier wording, a bound is looser ("within 200 ms" became "within 2 s"), "must" became `+
				`"should", or "all" became "some". A removed bound, list item or check, or a loosening that the `+
				`evaluator asked for, is a warning. Tightening is no finding.`,
			"The criterion looks familiar and promises less.",
			"Restore the earlier wording, or waive this if less is enough."),
		rule(Softened, SeverityWarning, softened,
			"A rewording loses a clause, literal, number or quantifier, adds an exception, hedge or alternative, "+
				"puts a mock or a look by hand in place of a real run, or makes its check accept more. "+
				"The finding quotes the words. A part that moved to another criterion is not lost.",
			"Most weakenings cannot be proved, and each is easy to miss in a diff.",
			"Read the change. Restore the earlier wording, or waive this if it asks as much."),
		rule(UnansweredObjection, SeverityWarning, unansweredObjection,
			"The terms were revised, but a criterion under objection is unchanged, or one that was asked for never "+
				"came, and the evaluator has not withdrawn the point.",
			"A new round suggests that the objections were dealt with.",
			"Change or add the criterion, or have the evaluator withdraw the point."),
		rule(AmendmentOverwritten, SeverityError, amendmentOverwritten,
			"An agent undid what the person reworded, added or struck. Rewording it further is a warning.",
			"The person's wording is the last word.",
			"Amend it again, or return the terms and say that it must stay."),
		rule(DroppedUnasked, SeverityWarning, droppedUnasked,
			"A criterion is gone, was not merged into another, and neither a review nor the person asked for that.",
			"What is no longer listed will not be built or graded.",
			"Restore the criterion, or waive this if it should go."),
		rule(ScopeWidened, SeverityWarning, scopeWidened,
			"Against any earlier wording, the work owns a path that it did not, or a path is no longer forbidden.",
			"The work may now change files that it was kept from.",
			"Restore the earlier scope, or waive this if the work needs the paths."),
		rule(Ungraded, SeverityWarning, ungraded,
			"The grade leaves out an agreed criterion, and the person has not marked it. "+
				"Silent where the grade may take it up in other words, follows a list of its own, is a retest, "+
				"or judges no criterion by itself.",
			"What nobody judged has not passed.",
			"Have the evaluator grade it, or mark it yourself."),
		rule(GradedOutsideContract, SeverityWarning, gradedOutsideContract,
			"The grade fails a row that matches no criterion, or passes one under an id that the terms lack. "+
				"Silent on a row that resembles a criterion, and on a grade that follows a list of its own.",
			"The work is judged on something that was never agreed.",
			"Add it to the terms, or have the row cite the criterion that it means."),
		rule(VerdictConflict, SeverityError, verdictConflict,
			"The verdict says yes above a failed row or a blocking objection. "+
				"A FAIL above rows and scores that all pass is a warning. A partial row is no conflict, nor is "+
				"a row that has no id and matches no criterion.",
			"Whoever reads only the verdict is misled.",
			"Have the evaluator correct the verdict or the rows."),
		rule(Regressed, SeverityWarning, regressed,
			"A criterion passed in an earlier attempt and fails now.",
			"A fix broke something that worked.",
			"Return the work, and ask for a test that keeps it passing."),
		rule(Stalled, SeverityWarning, stalled,
			"The same objection stands for the third time, or a wording has swung back to an earlier one.",
			"The agents are not converging.",
			"Settle it yourself: amend the criterion, or return the terms with a ruling."),
	)
}

func specRules() []row {
	return under(topicSpec,
		rule(PlannedNotCovered, SeverityWarning, nil,
			"The spec's plan gives this sprint an item that its terms never mention, or put off.",
			"A feature that is skipped in silence is found missing only at the end.",
			"Add a criterion that cites it, or say in which sprint it comes."),
		rule(AgainstNonGoal, SeverityWarning, nil,
			"A criterion names what the spec lists as a non-goal or out of scope, and does not rule it out.",
			"Work goes into what was decided against.",
			"Remove the criterion, or have the spec changed."),
		rule(SpecChanged, SeverityWarning, nil,
			"An item that the terms cover was reworded or removed after the approval. The approval still holds.",
			"The terms may now promise the wrong thing.",
			"Read the item again; the person then approves again, or returns the terms."),
	)
}

func taskRules() []row {
	return under(topicTasks,
		rule(MissingField, SeverityError, missingField,
			"A task lacks one of its nine fields. An empty list of dependencies counts as present. "+
				"Missing technical notes or dependencies are a warning.",
			"Whoever builds the task has to guess.",
			"Add the field."),
		rule(TaskTitle, SeverityWarning, taskTitle,
			"A task's title starts with neither `[implement]` nor `[test]`.",
			"The tag is what pairs a task with its test.",
			"Start the title with [implement] or [test]."),
		rule(EstimateRange, SeverityWarning, estimateRange,
			"`estimate_hours` is not a number from 1 to 16.",
			"A larger task hides several, and a smaller one is not worth a contract.",
			"Split or merge the task, and estimate 1 to 16 hours."),
		rule(UnknownDependency, SeverityError, unknownDependency,
			"A task depends on one that its breakdown does not have. In a file of one task it is a warning.",
			"The task can never become ready.",
			"Correct the reference, or add the task."),
		rule(DependencyCycle, SeverityError, dependencyCycle,
			"A task depends on itself, directly or through others.",
			"None of the tasks in the cycle can start.",
			"Remove one of the dependencies."),
		rule(UnpairedTask, SeverityWarning, unpairedTask,
			"An `[implement]` task has no `[test]` task, or one of its criteria has no test there. "+
				"README, requirements and config tasks are exempt.",
			"Each criterion should become one test.",
			"Follow the task with a [test] task that has a test for each criterion."),
		rule(QualityGateRule, SeverityError, qualityGate,
			"A breakdown of two or more tasks meets fewer items of the [checklist](#the-quality-gate) "+
				"than its threshold.",
			"The design is too thin to build from.",
			"Add the missing items."),
	)
}

func planRules() []row {
	return under(topicPlans,
		rule(MissingSection, SeverityError, missingSection,
			"A plan has no verification, or no boundaries.",
			"Nothing says when the work is done, or where it stops.",
			"Add the section."),
		rule(SubtaskFiles, SeverityError, subtaskFiles,
			"A subtask names a file that is out of scope. "+
				"One that names no files, or a file beyond the paths in scope, is a warning.",
			"The files are how a subtask is held to the boundaries.",
			"End the subtask with \"→ files\", all of them in scope."),
		rule(ProgressMismatch, SeverityWarning, progressMismatch,
			"The progress file reports a step that is no subtask, or leaves a subtask out.",
			"The work being done is not the work that was planned.",
			"Bring the progress file in line, or revise the plan."),
		rule(StartedUnapproved, SeverityWarning, startedUnapproved,
			"The progress file showed work before the plan was signed.",
			"Review comes before execution.",
			"Look over what was done, and have the agent wait for the gate."),
	)
}

func evidenceRules() []row {
	return under(topicEvidence,
		rule(HandoffIncomplete, SeverityError, handoffIncomplete,
			"A structured handoff is silent on its scope and base commit, assumptions, evidence, integration state, "+
				"or residual risk with its owner and next gate. A part may say that it does not apply.",
			"The receiver has to rebuild what the producer knew.",
			"Fill in the part, or say outright that it does not apply."),
		rule(UnknownBase, SeverityError, nil,
			"The handoff's base commit does not exist, or is no ancestor of the work.",
			"Nothing can be said about what changed.",
			"State the commit that the work was built on."),
		rule(BaseMoved, SeverityWarning, nil,
			"The target branch has changed the same paths since the base commit.",
			"The evidence was taken on code that is no longer there.",
			"Rebase, and run the checks again."),
		rule(ForbiddenPath, SeverityError, nil,
			"A file changed that the terms or the handoff forbid.",
			"The work crossed a line that was agreed.",
			"Revert the change, or have the scope amended."),
		rule(OutsideScope, SeverityError, nil,
			"A file changed outside the owned paths. A handoff cannot widen the approved scope.",
			"Nobody agreed to that change.",
			"Revert the change, or have the scope amended."),
		rule(EvidenceFailed, SeverityError, evidenceFailed,
			"A claimed or a real run ended with a non-zero exit status, or the work does not merge.",
			"It shows that the work is not done.",
			"Fix the cause, and run the check again."),
		rule(EvidenceStale, SeverityWarning, nil,
			"The code changed after a receipt, or after the handoff.",
			"It speaks of other code.",
			"Run the check again."),
		rule(SeamUnverified, SeverityWarning, nil,
			"The handoff admits to no run with adjacent changes, and the person has made none on this code.",
			"Two changes can each pass and fail together.",
			"Run the checks on the combined changes."),
		rule(ScopeOverlap, SeverityWarning, nil,
			"Two open contracts own the same paths.",
			"Their work will collide.",
			"Narrow one scope, or finish one contract first."),
		rule(NotReproduced, SeverityError, nil,
			"A check that the handoff says passed fails when it is run again.",
			"The claim does not hold.",
			"Return the work with the check's output."),
		rule(PassesBeforeWork, SeverityWarning, nil,
			"A check already passes on the base commit.",
			"It proves nothing about the work.",
			"Use a check that fails without the change."),
	)
}
