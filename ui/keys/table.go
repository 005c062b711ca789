package keys

// Binding is one row of the table.
type Binding struct {
	Action Action
	// Keys are the defaults. An action with none is reached through the menu.
	Keys []string
	// Hint is the word for the bottom line; Help is the sentence for the rest.
	Hint, Help string
}

// Group is the bindings under one heading of the help.
type Group struct {
	Title    string
	Bindings []Binding
}

// Table lists every action.
func Table() []Group {
	on := func(keys ...string) []string { return keys }
	return []Group{
		{"The terms", []Binding{
			{Approve, on("a"), "approve", "Approve the terms, after a summary"},
			{Return, on("x"), "return", "Return the terms or the work, with a note"},
			{Amend, on("e"), "amend", "Amend the criterion's wording or check"},
			{Editor, on("E"), "editor", "Amend the criterion in $EDITOR"},
			{Add, on("o"), "add", "Add a criterion"},
			{Strike, on("D"), "strike", "Strike the criterion"},
			{BringBack, on("U"), "restore", "Restore a dropped criterion, an earlier wording or your amendment"},
			{Comment, on("c"), "comment", "Comment on the criterion, or answer the question on it"},
			{CommentOnWhole, on("C"), "comment on all", "Comment on the contract as a whole"},
			{Ask, on("i"), "ask", "Ask the generator about the criterion, or the whole"},
			{AskEvaluator, on("I"), "ask evaluator", "Ask the evaluator about the criterion, or the whole"},
			{Waive, on("w"), "waive", "Waive a finding"},
			{Resume, on("r"), "resume", "Resume: hand amended terms to the evaluator, end an escalation, or reopen"},
			{ApproveBreakdown, on("B"), "approve all", "Approve every task of the breakdown"},
			{ReturnTerms, nil, "return the terms", "Return the terms, even though work was delivered"},
			{Revoke, nil, "revoke", "Revoke the approval"},
			{ChooseList, on("L"), "choose list", "Choose which list holds the criteria"},
		}},
		{"The work", []Binding{
			{Pass, on("p"), "pass", "Mark the criterion PASS and move on"},
			{Fail, on("f"), "fail", "Mark the criterion FAIL, say why, and move on"},
			{Accept, on("A"), "accept", "Accept the work, after a summary"},
			{View, on("V"), "view file", "Open the file that the row cites, at its line"},
			{CopyReport, on("ctrl+p"), "copy report", "Copy a short report, for a pull request"},
			{Carry, on(">"), "carry", "Carry the note or criterion forward to the next contract"},
			{Verify, on("v"), "run checks", "Run the checks, after seeing their commands"},
			{Baseline, on("b"), "baseline", "Run the checks on the base commit"},
			{Combine, on("W"), "combine", "Run the checks combined with another branch"},
			{Cancel, on("X"), "stop", "Stop the running checks"},
		}},
		{"The spec and your standards", []Binding{
			{Link, on("+"), "link", "Confirm or add a link from the spec's item to a contract"},
			{Unlink, on("-"), "unlink", "Remove a link from the spec's item"},
			{ChooseSpec, on("O"), "choose spec", "Choose the spec's file, or the list in it that holds the features"},
			{MakeStandard, on("t"), "make standard", "Make a standard of your comment, amendment or overruling"},
			{Standards, on("T"), "standards", "Add, edit or remove your standards"},
		}},
		{"The contract", []Binding{
			{Undo, on("u"), "undo", "Undo the last decision"},
			{Nudge, on("Y"), "copy nudge", "Copy a message to paste to the agent whose turn it is"},
			{Escalate, on("!"), "escalate", "Escalate to a named owner"},
			{Drop, nil, "drop", "Drop the contract"},
			{Archive, nil, "archive", "Archive a finished contract's files"},
			{Unarchive, nil, "unarchive", "Unarchive: move the files back"},
		}},
		{"Move", []Binding{
			{Next, on("space"), "next", "Go to the next thing that needs you, the worst first"},
			{Digest, on("m"), "what's new", "Show what you missed, in every contract"},
			{Down, on("j", "down"), "down", "Move down"},
			{Up, on("k", "up"), "up", "Move up"},
			{PageDown, on("ctrl+d", "pgdown"), "page down", "Move down half a page"},
			{PageUp, on("ctrl+u", "pgup"), "page up", "Move up half a page"},
			{Top, on("g", "home"), "top", "Go to the top"},
			{Bottom, on("G", "end"), "bottom", "Go to the bottom"},
			{Earlier, on("["), "earlier", "Show the earlier round, attempt or file"},
			{Later, on("]"), "later", "Show the later round, attempt or file"},
			{Left, on("h", "left"), "left", "Go to the left document"},
			{Right, on("l", "right"), "right", "Go to the right document"},
			{NextContract, on("J"), "next contract", "Go to the next contract"},
			{PreviousContract, on("K"), "previous contract", "Go to the previous contract"},
			{Open, on("enter"), "open", "Open what is under the cursor, or fold it again"},
			{Back, on("esc"), "back", "Go back, or clear the search"},
			{Search, on("/"), "search", "Search; on the Board, filter by words"},
			{NextMatch, on("n"), "next match", "Go to the next match"},
			{PrevMatch, on("N"), "previous match", "Go to the previous match"},
		}},
		{"Screens", []Binding{
			{NextScreen, on("tab"), "screens", "Show the next screen"},
			{PrevScreen, on("shift+tab"), "previous screen", "Show the previous screen"},
			{Board, on("0"), "board", "Show the Board"},
			{Rounds, on("1"), "rounds", "Show the Rounds"},
			{Grading, on("2"), "grading", "Show the Grading"},
			{Evidence, on("3"), "evidence", "Show the Evidence"},
			{Document, on("d", "4"), "document", "Show the whole documents"},
			{History, on("H", "5"), "history", "Show the History"},
			{Spec, on("6"), "spec", "Show the Spec"},
			{Stats, on("S"), "stats", "Show the Stats"},
			{Compare, on("="), "compare", "Compare with another round, or the work with the last attempt"},
			{Fold, on("z"), "focus", "Show only the rows that need a look, or all again"},
			{OpenAll, on("Z"), "open all", "Open every row, or fold them all again"},
			{Filter, on("F"), "filter", "Filter the Board"},
			{Sort, on("s"), "sort", "Sort the Board"},
		}},
		{"Parley", []Binding{
			{Place, on("P"), "correct", "Correct a file's role or contract, or say that it is not a contract"},
			{MatchRow, on("M"), "match", "Say which criterion a grade's row is about"},
			{Exempt, nil, "exempt", "Exempt a quick job from the protocol for a time"},
			{Restore, on("R"), "restore", "Restore decisions that went missing"},
			{Copy, on("y"), "copy", "Copy what is under the cursor"},
			{Theme, nil, "theme", "Change the theme"},
			{Menu, on(":"), "menu", "Open the menu of every action"},
			{Help, on("?"), "help", "Show the keys"},
			{Redraw, on("ctrl+l"), "redraw", "Redraw the screen"},
			{Suspend, on("ctrl+z"), "suspend", "Suspend to the shell"},
			{Quit, on("q"), "quit", "Quit"},
		}},
	}
}
