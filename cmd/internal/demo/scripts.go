package demo

import "strings"

// script is what the agents say and do about one contract.
type script struct {
	id string
	// disputes are the rounds before the evaluator gives its agreement.
	disputes  []dispute
	agreement string
	// afterReturn are what the generator puts right when the person returns the terms.
	afterReturn []edit
	builds      []build
	// faults are the first grade's FAILs, by criterion.
	faults map[string]string
	// answers are to the person's questions, by criterion.
	answers map[string]string
	// note is what the grade finds beside the criteria.
	note string
}

type dispute struct {
	review string
	answer []edit
}

type edit struct{ from, to string }

type build struct {
	result string
	files  func() map[string]string
}

func (s *script) file(role string) string { return "contracts/" + s.id + "-" + role + ".md" }

var scripts = []*script{&page, &export}

const (
	dragging = "- **C6** Entries can be reordered by dragging\n"
	reading  = "\n### Reading\n"
)

// page converges in three rounds, but on the way the generator loosens one
// bound and drops a disputed criterion, and the evaluator misses both.
var page = script{
	id: "sprint-2",
	disputes: []dispute{{
		review: `Most of this can be tested. Three criteria cannot, and one is missing.

- **C1** OK
- **C2** OBJECT: say whether a trailing slash makes another URL
- **C3** OBJECT: what does the reader see?
- **C20** OBJECT: nothing says which entry is active
- **NEW** Undo brings back a deleted entry
`,
		answer: []edit{
			{"keeps one entry", "keeps one entry, with or without a trailing slash"},
			{"is handled gracefully", `is refused with the message "Not a link"`},
			{"the active entry", "the active entry of the list"},
			{"\n\n### Search", "\n- **C28** Undo brings back a deleted entry\n\n### Search"},
		},
	}, {
		review: `Closer. One point is left.

- **C2** OK
- **C3** OK
- **C6** OBJECT: say that the order survives a reload
- **C20** OK
`,
		answer: []edit{
			{dragging + reading, reading},
			{"within 200 ms", "within 2 s"},
			{"after a reload", "after the page is reloaded"},
		},
	}},
	agreement: "Every criterion names something that I can observe.\n\n- **C3** OK\n- **C4** OK\n",
	afterReturn: []edit{
		{"within 2 s", "within 200 ms"},
		{reading, strings.TrimSuffix(dragging, "\n") + " into an order that survives a reload\n" + reading},
	},
	builds: []build{
		{"Build the reading list page", pageWith("<ol id=entries></ol>")},
		{"Put right what the grade failed", pageWith("<ol id=entries reversed></ol>")},
	},
	faults: map[string]string{"C1": "the new entry lands at the bottom", "C4": "tags are lost on reload"},
	note:   "A title with an emoji in it is saved twice.",
}

func pageWith(list string) func() map[string]string {
	return func() map[string]string {
		html := strings.Replace(embedded("start/web/index.html"), "</main>", list+"</main>", 1)
		return map[string]string{"web/index.html": html}
	}
}

// export is agreed at once. Its first build turns the checks green by editing
// the data in a forbidden path, which the grade cannot see.
var export = script{
	id:        "sprint-3",
	agreement: "Each criterion has a command that checks it.\n",
	answers: map[string]string{
		"C1": "Yes. An empty list exports the header and nothing else.",
		"C2": "Archived entries count as saved, so they get a row too.",
		"C3": "The title is put in double quotes, as spreadsheets expect.",
	},
	builds: []build{
		{"Add the export; all checks pass", exportWith("unquoted", "Flour and water")},
		{"Quote titles, and put the store back as it was", exportWith("quoted", "Flour, water")},
	},
}

func exportWith(variant, title string) func() map[string]string {
	return func() map[string]string {
		return map[string]string{
			"export/export.sh":  embedded("props/export-" + variant + ".sh"),
			"export/test.sh":    embedded("props/test.sh"),
			"store/entries.tsv": strings.Replace(embedded("start/store/entries.tsv"), "Flour, water", title, 1),
		}
	}
}
