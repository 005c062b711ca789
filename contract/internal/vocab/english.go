package vocab

func symbols() language {
	return language{
		Partial: "⚠|🟡|🟠|🔶|△",
		Skipped: "⏳|⏭|⏸|⬜|⚪|❓|➖",
		Tick:    "✅|✓|✔|☑|🟢|👍|⭕|○|◯",
		Cross:   "❌|✗|✘|✖|❎|🔴|⛔|🚫|👎",
	}
}

func english() language {
	return language{
		Accept: `approved|approve|accept|accepted|agreed|agree|lgtm|proceed|signed off|ready to build|
			ready for implementation|ready to implement|approved for merge|ship it|good to go|all good`,
		Revise: `revise|revision|revisions|needs revision|needs revisions|need revision|revision needed|
			revisions needed|revision required|revisions required|revision requested|revisions requested|
			requires revision|changes requested|request changes|changes required|changes needed|needs changes|
			needs work|needs rework|rework|reject|rejected|declined|denied|disapproved|unapproved|no go|amend|
			amendments required|amendments requested|needs amendment|needs amendments|changes request|
			requesting changes|requires changes|not ready|counter|counter proposal`,
		Pass: `pass|passed|passes|passing|met|satisfied|verified|all pass|all passed|advance|
			all passing|all green|passing all|pass all|pass with note|pass with notes|all good`,
		Fail: `fail|failed|fails|failing|failure|unmet|unsatisfied|reject|rejected|needs work|
			needs rework|needs fix|needs fixes|no go|refine|needs improvement|needs iteration|iterate|
			gaps found|needs fixing|fix required|fixes required|changes required|changes requested|
			request changes|pivot|regressed`,
		Partial: `partial|partially|partly|conditional|conditionally|provisional|provisionally|tentative|
			tentatively|mostly|concerns|warn|warning|mixed|marginal|weak pass|soft pass|pass with reservations|
			human needed|needs human|with concerns|with caveats|with caveat|with reservations|with conditions|
			with warnings|with issues|incomplete pass|uncertain|unclear|borderline`,
		Skipped: `skip|skipped|deferred|n a|na|not applicable|untested|not tested|not run|not verified|
			not checked|not evaluated|not assessed|unverified|unverifiable|cannot verify|unable to verify|
			could not verify|inconclusive|unknown|pending|blocked|waived|tbd|todo|not proven|unproven|
			not yet tested|not executed|not attempted|not started|not reached|cannot test|could not test|
			unable to test|needs verification|pending verification`,
		Blocked: "blocked|block|hold|on hold",
		Tick: `ok|okay|yes|true|done|complete|completed|implemented|success|confirmed|fixed|resolved|
			good|clear|testable|valid|adequate|verifiable|successful|works|working|covered|compliant`,
		Cross: "no|false|ng|missing|broken|incomplete|invalid",
		Object: `object|objection|blocker|blocking|must fix|vague|too vague|unclear|ambiguous|
			untestable|not testable|critical|required change`,
		Fault: "vague|too vague|unclear|ambiguous|untestable|not testable",
		Addition: `new|add|missing|new criterion|missing criterion|missing criteria|additional criteria|
			new criteria`,
		Suggest: `suggest|suggestion|suggestions|suggested|nit|nits|minor|optional|non blocking|
			nonblocking|not blocking|advisory|note|notes|observation|observations|recommendation|
			recommendations|consider|known issues|known limitations|nice to have|nitpick|nitpicks|informational|
			info|fyi|low|advisories|for information|follow ups|follow up|non critical|improvements|
			improvement suggestions`,
		Praise: `fine|well|solid|strong|strengths|sound|excellent|great|keep|unchanged|acceptable|
			measurable|no change|no changes|as is|good|clear|right|correct|correctly|reasonable|appropriate|
			specific|concrete|thorough|comprehensive|can stay|no objection|no objections|no concerns|no further`,
		Resolved: `resolved|addressed|fixed|closed|fix verification|issue verification|no new issues|
			no issues|no blocking|no blockers|no blocker|not a blocker|applied|incorporated|dealt with|
			resolution|resolutions|no critical`,
		Nothing: `none|n a|nothing|not applicable|none found|none identified|no issues|no issues found|
			no blocking issues|no blockers|none remaining|no objections|no concerns|no failures|
			no critical issues|no bugs|no bugs found|none known|nil|does not apply|na|no changes required|
			no changes needed|none required|no blocking issues found`,
		Placeholder: `pending review|awaiting review|awaiting evaluation|awaiting evaluator review|
			pending evaluator review|to be filled|to be filled in|to be completed|to be filled by evaluator|
			to be filled by the evaluator|to be filled in by the evaluator|to be completed by evaluator|
			not yet reviewed|none yet|empty`,
		Completed:  "completed|complete|done|finished|✅|✓|✔",
		InProgress: "in progress|wip|doing|started|ongoing|current|🔄|🚧",
		Pending:    "pending|todo|to do|not started|remaining|waiting|blocked|next|⏳|⬜",
		VerdictLabel: `verdict|decision|overall|overall result|final result|overall status|final status|
			overall assessment|judgement|judgment|determination|approval|approval status|sign off|gate status|
			gate decision|go no go|overall outcome|final outcome|sprint verdict|signoff`,
		StatusLabel: `status|result|outcome|assessment|grade|conclusion|recommendation|state|pass fail|
			finding|met|pass|passed|sprint result|gate|action|next action|ok|mark|disposition`,
		StateLabel: `status|state|contract status|review status|approval status|sprint status|approval|
			verdict`,
		Overall: "overall|final",
		YesFlag: `passed|pass|approved|accepted|agreed|overall pass|overall passed|pass all|all passed|
			all pass|sprint passed|is approved|is passed|contract approved|contract accepted|evaluator approved|
			all criteria met|all criteria passed|aprovado|passou`,
		NoFlag: `failed|rejected|needs revision|revision required|revision needed|requires revision|
			changes requested|needs changes|needs rework`,
		DoneFlag: `passes|done|completed|complete|implemented|verified|met|ok|satisfied|success|checked|
			tested|validated|testable`,
		Cite: `criterion|criteria|acceptance criterion|success criterion|ac|behavior|behaviour|truth|
			truths|observable truth|observable truths|contract item|contract criterion|acceptance criteria|
			success criteria|acs`,
		Counted:  "check|test|test case",
		Required: "required|mandatory|must|priority|severity|weight",
		Quantity: "retry|cycle",
		Step:     "given|when|then|and",
		Total: `total|totals|sum|average|weighted total|weighted average|score|overall score|
			weighted score|total score|final score|average score|total tests`,
		Files: `file|files|owned|owns|owned paths|owned files|allowed paths|allowed files|
			files to modify|files to change|files in scope|forbidden|forbidden paths|forbidden files|` +
			filesTouched + "|" + filesUntouched,
		Earlier: `previous|previously|prior|earlier|original|last round|expected|example|examples|legend|
			key|template|format|threshold|thresholds|rule|rules|history|scale|baseline|before`,
		DateLabel: `date|created|updated|last updated|modified|last modified|created at|updated at|
			created date|updated date|timestamp|generated|generated at|approved at|approved on|agreed on|
			reviewed at|completed at|started at|started|completed`,
		AuthorLabel: `author|role|by|from|reviewed by|evaluated by|graded by|tested by|checked by|written by|
			proposed by|prepared by|producer|agent|verified by|reported by|generated by`,
		SignerLabel: "approved by|agreed by|accepted by|reviewed by|signed off by",
		RoundLabel: `round|attempt|iteration|revision|rev|cycle|retry|review round|negotiation round|
			eval round|qa round`,
		ContractLabel: "contract|contract id|work item|work item id|sprint contract|sprint contract id",
		WorkLabel: `task id|story id|feature id|ticket|ticket id|issue id|story|task|milestone|feature|
			change id`,
		SprintLabel: "sprint|sprint number|sprint num|sprint no|sprint id|sprint index",
		IDLabel: `id|no|num|number|ref|ac|criterion id|ac id|criteria id|check id|assertion id|item id|
			task id|test id|req id|requirement id|code|index|criterion index|criterion number|ids|criterion ids|
			criteria ids|key`,
		TextLabel: `criterion|criteria|contract criterion|contract criteria|acceptance criterion|
			acceptance criteria|success criterion|success criteria|criterion text|requirement|requirements|
			behavior|behaviour|behaviors|description|desc|text|assertion|condition|statement|outcome|
			expectation|claim|scenario|truth|ac|what`,
		NameLabel: `name|title|criterion name|label|check|item|contract item|test|test case|gate|feature|
			summary|dimension|content|expected|sprint name|sprint title|story title|task title|task name|
			feature name`,
		GroupLabel: "category|group|area|section",
		CheckLabel: `check|checks|verify|verification|verification method|verification command|verify by|
			verified by|verify via|verify with|how to verify|how verified|how to test|how to check|method|test|
			test method|test steps|command|validation|proof|command or check|run|steps|verification steps|
			test procedure|verification methods|how`,
		CommandLabel: `command|cmd|run|verify command|verification command|test command|check command|
			validation command|verify cmd|test cmd|shell|script`,
		NoteLabel: `evidence|note|notes|comment|comments|detail|details|reason|reasoning|remark|remarks|
			finding|findings|evaluator finding|observed|actual|rationale|feedback|justification|issue|issues|
			problem|concern|suggestion|message|explanation|observation|observations|failure reason|blocked by|
			error|fix|suggested fix|recommendation|resolution|change|requested change|proof|actual result|why`,
		ScoreLabel: "score|scores|rating|points|weighted|weighted score",
		ThresholdLabel: `threshold|minimum|min|pass threshold|pass mark|bar|passing threshold|pass score|
			passing score|min score|minimum score|required score|score threshold|pass condition|pass rule|
			pass bar`,
		SeverityLabel: "severity|priority|level|impact|blocking|is blocking|blocker|type|kind",
		SpecLabel:     "spec|specification|spec file|spec path|source spec|product spec",
		Owned: `owned|owns|owned paths|owned files|in scope|allowed|allowed paths|allowed files|
			may touch|may edit|files to modify|files to change|files in scope|` + filesTouched,
		Forbidden: `forbidden|forbidden paths|forbidden files|out of scope|not in scope|do not touch|
			must not touch|do not modify|do not edit|off limits|non goals|excluded|` + filesUntouched,
		Criteria: `acceptance criteria|acceptance criterion|success criteria|contract criteria|
			completion criteria|done criteria|exit criteria|verification criteria|test criteria|
			testable criteria|pass criteria|criteria for success|contract checks|acceptance checks|
			acceptance tests|acceptance scenarios|acceptance checklist|acceptance conditions|testable behaviors|
			testable behaviours|done conditions|observable truths|verification checks`,
		Likely: `criteria|definition of done|done when|done means|dod|outcomes|success verification|
			acceptance|assertions|done conditions|success conditions|completion conditions|success|
			done looks like|done definition|acceptance cases|expected behavior|expected behaviors|truths|acs|
			verifiable behaviors|verifiable outcomes|done list|completion checklist|exit conditions|
			what done means|contract items|contract item`,
		Possible: `requirements|behaviors|behaviours|checks|checklist|gates|verification|validation|
			test plan|tests|test cases|must have|scenarios|must haves|verification methods|verification plan`,
		Changes:  "what changes|proposed changes|deliverables|goals|objectives|features",
		MustNot:  "should not|must not|negative criteria|anti criteria",
		Scenario: "scenario|criterion",
		Results: `results|result|findings|compliance|coverage|verdicts|grading|grades|evaluation|
			verification|assessment|traceability|tested items|assertions`,
		Items: "items|checks|tests|behaviors|behaviours|scenarios|acs|features|criteria",
		Scorecard: `score|scores|scoring|scorecard|rubric|dimension|dimensions|weights|ratings|
			grading criteria|evaluation criteria|quality criteria|axis`,
		Aside: `bug|bugs|defects|regression|regressions|prerequisites|preconditions|dependencies|risks|
			assumptions|legend|example|examples|out of scope|non goals|next steps|files changed|changed files|
			test files|code review|open questions|references|changelog|history|reference|reference solutions|
			reference solution|compliance check|improvements checklist|known issues|known limitations|
			anti patterns|nfr validation|strategy results|commands run|command evidence|required artifacts|
			key link verification|key links|human verification required|removed criteria|deferred criteria|
			entry criteria|bugs found`,
		Regression: "regression|regressions",
		Issues: `issues|issue|objections|concerns|problems|blockers|blocking|required changes|
			requested changes|changes requested|changes required|required revisions|revision requests|revisions|
			must fix|gaps|feedback|findings|amendments|modifications`,
		MustFix: `conditions|conditions for approval|conditions of approval|approval conditions|
			conditions for acceptance|must fix|required changes|requested changes|changes requested|
			changes required|required revisions|required fixes|blocking issues|blocking|blockers|
			critical issues|must change|must address|mandatory changes|required amendments|revisions required|
			conditional on|needs fixing|must be fixed`,
		NewCriteria: `missing criterion|missing criteria|additional criteria|new criteria|criteria to add|
			suggested criteria|proposed criteria|added criteria|additions|coverage gaps|missing coverage`,
		Scope:        "scope|boundaries|paths|ownership",
		Subtasks:     "subtasks|sub tasks|subtask",
		Verification: "verification|verify|validation",
		Manual:       "manual|manually|manual check|by hand|visual",
		Boundaries:   "boundaries",
		Metadata: `metadata|meta|run metadata|header|info|basic info|information|review metadata|
			evaluation metadata`,
		Summary: `summary|executive summary|overall summary|evaluation summary|review summary|
			result summary|results summary|final summary|tl dr|tldr|bottom line|overview|final assessment|
			conclusion|conclusions|final verdict summary`,
		Delivered: `files changed|changed files|files modified|files created|what was built|what i built|
			what was done|changes made|tasks completed|features implemented|what was implemented|commits|
			tests added|commands run|what changed|work completed|accomplishments`,
		Units: `tasks|stories|user stories|features|sprints|phases|milestones|epics|items|work items|
			tickets|issues|contracts|backlog|feature list|requirements|breakdown|task breakdown`,
		Recheck: `retest|re test|recheck|re check|re review|re evaluation|reevaluation|re eval|
			re verification|follow up resolution|second pass`,
		Afterword: `update|updates|correction|corrections|addendum|edit|postscript|ps|erratum|
			on second thought|second thoughts`,
		Remark: "note|notes|comment|comments|remark|remarks|confirmation|says",
		For: `for|to the evaluator|to evaluator|to the generator|to generator|to the reviewer|will|
			must|should|how|process|procedure|protocol`,
		Address: "you are a|you are an|you are the|your role is|your job is|act as",
		Neutral: `of|to|on|and|by|from|s|a|independent|md|initial|second|third|first|latest|full|
			detailed|per|v|patch|official|impl|at`,
		Filler: `overall|final|the|this|is|are|was|has been|be|been|yet|fully|contract|plan|proposal|i|
			we|hereby|evaluator|evaluator s|reviewer|qa|review|evaluation|eval|gate|test|verification|
			validation|acceptance|implementation|agent|lead|code|security|audit`,
		Proposal: "contract|contracts|proposal|proposals|acceptance criteria|current task",
		Draft: `proposed|draft|final|revised|amended|updated|accepted|approved|agreed|signed|current|
			active|latest|working|counter|terms|acceptance|criteria|dod|negotiation|breakdown`,
		Spec: `spec|specs|specification|requirements|plan|plans|task|tasks|story|stories|goal|goals|
			prd|backlog|epic|epics|product spec|product requirements|product requirements document|feature list|
			features|roadmap|ticket|agreement|evaluation criteria|eval criteria|user criteria`,
		Review: `contract review|proposal review|plan review|plan eval|plan evaluation|
			contract feedback|contract eval|contract evaluation|contract accepted|contract approval|
			contract approved|contract acceptance|contract critique|negotiation|negotiation round|
			contract verdict|spec review|contract audit`,
		Grade: `eval|evals|eval round|qa round|evaluation|evaluations|qa|grade|grades|grading|retest|
			re test|recheck|re check|verification report|test report|acceptance report|qa report|eval report|
			evaluation report|evaluator report|eval result|eval results|qa result|qa results|validation report|
			verification|validation|verify|gate|gates|audit|scorecard|score|scores|re eval|reeval|uat|
			test results|synthesis|security audit|qa gate|tester report`,
		Reply: `review|reviews|review round|feedback|verdict|critique|findings|assessment|reviewed|
			approval|sign off`,
		Built: `code review|implementation review|build review|impl review|post implementation|
			engineer feedback|security audit|security review|pr review|pull request review|diff review|
			change review|work review`,
		Handoff: `handoff|handoffs|hand off|handover|self check|selfcheck|self eval|self evaluation|
			self assessment|self review|self test|self verification|self report|build report|build log|
			build round|build summary|build notes|fix log|fix report|implementation report|
			implementation summary|completion report|generator report|sprint result|sprint report|
			delivery report|implementation notes|evidence|changes|change log|dev log|work log|worklog|
			generator log|generator result|gen report|build result|dev notes|dev report|pull request|
			pr description|walkthrough|completion|self qa|self audit|implementation log|
			evaluation request|eval request|review request|qa request|request for review|request for evaluation|
			ready for review|ready for qa|ready for evaluation|ready for eval`,
		Implementation: "implementation|impl|build",
		Progress:       "progress",
		Response:       "response|reply|rebuttal|answer|revision|revised|counter proposal",
		Report:         "report|reports|result|results|summary|log|notes|status|output|done",
		Evaluator: `evaluator|reviewer|qa|critic|verifier|grader|judge|tester|auditor|inspector|validator|
			test architect|reviewers`,
		Generator: "generator|builder|implementer|developer|dev agent|coder|executor|gen|dev|worker",
		Filing:    "self|check|fix|fixes|re|pull|request|pr|gen|test|testing",
		Background: `design|architecture|adr|rfc|research|board|dashboard|journal|retrospective|retro|
			analysis|overview|index|manual|lessons|memory|roadmap|prd|backlog|epic|epics|brief|context|
			product spec|product requirements|product requirements document|vision|feature list|features|
			quickstart|data model|ledger|state|registry|inventory|evaluation criteria|eval criteria|user criteria`,
		Ordinary: `readme|changelog|contributing|license|prompt|prompts|skill|agents|claude|gemini|
			instructions|guide|guidelines|tutorial|rubric|faq|protocol|playbook|conventions`,
		Template: "template|templates|tmpl|tpl|example|examples|sample|samples|schema|schemas",
		Copy:     "old|backup|bak|copy|orig|previous|prev",
		Work: `sprint|sprints|phase|milestone|iteration|feature|story|task|fix|issue|ticket|epic|us|
			wave|step|workstream|increment|slice|pr`,
		RoundWord: "round|r|attempt|try|retry|iter|iteration|rev|revision|v|version|pass|run|cycle|take",
		Sprint:    "sprint",
		Task:      "task",
		Instructions: `agents|skills|commands|prompts|instructions|rules|references|rubrics|personas|roles|
			guidance|hints|focus|steering|workflows`,
		Fixtures: "fixtures|fixture|testdata|test data|mocks|snapshots|golden|raw",
		Shelf: `sprint|sprints|rounds|attempts|iterations|runs|artifacts|transcripts|outputs|state|
			completed|todo|doing|pending|backlog|drafts|inbox|outbox|logs|comms|messages|checklists|test|tests|
			features|phases|in progress`,
		Generic: "docs|doc|harness|agent|agents|ai|planning|workspace|work|tmp",
		Past:    "archive|archives|archived|old|history|previous|backup",
		Negation: `not|never|cannot|can t|do not|don t|does not|doesn t|did not|isn t|won t|unable to|
			no longer|not yet`,
		Or:    "or",
		Every: "all|every|each|both|fully",
		Harmless: `with|and|a|an|on|of|in|as|at|to|for|by|are|is|it|minor|small|few|some|passing|remarks|
			remark|comments|comment|advisories|evidence|ready|build|building|implement|implementing|merge|
			merging|ship|release|start|begin|go|ahead|may|can|now|at once|as is|as written|as proposed|
			these terms|this contract|next sprint|next phase|next step|tests|found|remaining|out of|if any|
			with the following notes|unconditionally|unconditional|cleanly|clean|green|complete|above threshold|
			above the threshold|over threshold|exceeds|meets|average|avg|weighted|threshold|ms|first attempt|
			execution|development|coding|production|no pending|0 pending|no required changes|non blocking|
			not blocking|nonblocking|observed|confidence|high|the|this|contract|plan|proposal|sprint|
			implementation|overall|deploy|mon|tue|wed|thu|fri|sat|sun|monday|tuesday|wednesday|thursday|friday|
			saturday|sunday|noted concerns|non blocking concerns`,
		Trouble: `blocker|blockers|blocking|issue|issues|objection|objections|concern|concerns|
			regression|regressions|failure|failures|failed|failing|fail|fails|error|errors|bug|bugs|defects|
			changes|critical|gaps|conditions|warnings|skipped|partial|reservations|caveats|problems|needed|
			required`,
		Denial: "no|zero|without|0|none|nothing|free of|no new|not a",
		Means:  "via|by|per|using|through|as|in|at|after fix|on retry",
		Ruling: `my|i|approval|acceptance|verdict|decision|approved|accept|judgement|judgment|
			determination|sign off|gate status`,
		Doubt: `once|if|unless|until|provided|providing|assuming|subject to|pending|conditional|
			conditionally|contingent|on condition|with conditions|as long as|so long as|only|except|excepting|
			apart from|other than|must|has to|have to|needs to|need to|needs|should be|in principle|in part|
			before|required changes|following changes|following amendments|but|however|though|although|yet|
			for now|so far|caveat|caveats|reservation|reservations|provisional|provisionally|tentative|
			tentatively|partial|partially|partly|mostly|barely|lacks|blocker|blocking|withheld|temporarily|
			temporary`,
		Admission: `not tested|untested|not run|not verified|unverified|not checked|not exercised|
			not executed|not confirmed|not actually|not been tested|not been run|not been verified|never ran|
			never run|never tested|assumed|assuming|presumed|presumably|probably|likely|should work|should pass|
			could not test|could not verify|could not run|could not be tested|could not be verified|
			could not be run|couldn t test|couldn t verify|couldn t run|cannot verify|cannot test|
			cannot be verified|cannot be tested|unable to test|unable to verify|unable to run|did not test|
			did not run|did not verify|did not check|didn t test|didn t run|didn t verify|didn t check|
			wasn t tested|without testing|without running|on trust|taken on faith|needs human|test skipped|
			was skipped`,
		Retraction: `withdraw|withdrawn|withdrawing|withdraws|retract|retracted|retracting|rescind|
			rescinded|rescinding|revoke my|revoking my|revoked|take back|take it back|take that back|
			taking back|changing my verdict|change my verdict|changed my verdict|changed my mind|reverse my|
			reversing my|scratch that|i was wrong|no longer approve|no longer stands|no longer accept|
			overturned|do not build|don t build|do not start|don t start|do not proceed|do not merge|
			do not ship|do not implement|hold off|not to be built`,
		Beside: `outside the criteria|outside the contract|outside of the contract|outside contract|
			beyond the criteria|beyond the contract|not in the contract|not blocking|non blocking|nonblocking|
			known issues|known issue|known limitations|known problems|known bugs|known gaps|bugs found|
			other bugs|additional bugs|other findings|additional findings|incidental findings|other issues|
			additional issues|minor issues|minor findings|observations|suggestions|recommendations|follow ups|
			follow up items|nits|advisories|for the person|for the human|additional notes|other notes|
			also noticed|also found|fyi|for information`,
		Proviso: `provided that|provided|on condition|subject to|conditional on|contingent on|only if|
			as long as|conditions|condition|unless|except|only after|only when|only once|but|however|although|
			though`,
	}
}

// These head a list of the paths that the work will, and will not, change.
const (
	filesTouched = `files i will touch|files i will change|files i will modify|files i will edit|files i ll touch|
		files to touch|files to edit|files to create|files to be modified|files to be changed|
		files to create modify|files to create or modify|files to modify create|files to add|
		files that will change|files affected|affected files|files expected to change|files we will touch`
	filesUntouched = `files i will not touch|files i won t touch|files not to touch|files not to modify|
		files i will not change`
)
