package lint

import (
	"strings"
	"testing"

	"parley/contract"
)

// each lints the criteria of every case, given one to a line.
func each(t *testing.T, rule Rule, cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		expect(t, text, propose(strings.Split(text, "\n")...).findings(), rule, want)
	}
}

func TestVagueTerm(t *testing.T) {
	each(t, VagueTerm, map[string]string{
		"|The editor works well":                                                 `warning: "works well"`,
		"|Errors are handled gracefully":                                         `warning: "gracefully"`,
		"|The code follows best practices":                                       `warning: "best practices"`,
		"|Pages follow the template of title, steps, results and best practices": "",
		"|Images are built with make or npm as appropriate":                      "",
		"|The list is declared (empty is acceptable)":                            "",
		"|Search is fast":                                                        `warning: "fast"`,
		"|The page loads fast on phones|manual":                                  `warning: "fast"`,
		"|Results are cached as appropriate":                                     `warning: "as appropriate"`,
		"|The form shows an appropriate message":                                 `warning: "appropriate"`,
		"|The `/export` route works as expected":                                 `warning: "as expected"`,
		"|The dashboard looks good and is intuitive":                             `warning: "looks good"`,
		"|Search is fast: under 200 ms":                                          "",
		"|Search is fast|Time ten queries in the browser":                        "",
		"|A lost connection fails gracefully, showing a toast":                   "",
		"|An empty file is handled gracefully (no crash)":                        "",
		"|The merge is a fast-forward":                                           "",
		"|The server stops gracefully on a signal":                               "",
		"|The code is clean":                                                     `warning: "is clean"`,
		"|The working tree is clean":                                             "",
		"|Tests verify that each alias works correctly":                          "",
		"|A bad row is gracefully left out, with a warning":                      "",
		"|Bad flags fail fast":                                                   "",
		"|Cached pages take the fast path":                                       "",
		`|The button reads "Works well"`:                                         "",
		"|Tags are saved as well":                                                "",
		"|Die Liste ist fast":                                                    "",
		"|Le temps de réponse est acceptable":                                    "",
		"|搜索 works well 即可":                                                      "",
	})
}

func TestPlaceholder(t *testing.T) {
	each(t, Placeholder, map[string]string{
		"C1|TBD":                                     "error: C1 is not filled in",
		"C1|TODO: describe the export":               "error: not filled in",
		"C1|[Specific, testable criterion]":          "error: not filled in",
		"C1|<what will be true>":                     "error: not filled in",
		"C1|待定":                                      "error: not filled in",
		"C1|Export writes a file|`<command>`":        "error: a check",
		"C1|Search answers within TBD ms":            "warning: TBD",
		"C1|Data is kept [NEEDS CLARIFICATION: why]": "warning: NEEDS",
		"C1|Search answers within <N> ms":            "warning: <N>",
		"C1|Coverage is <X>% or more":                "warning: <X>",
		"C1|The import prints Added <N> rows":        "",
		"C1|Shipping cost: TODO":                     "warning: TODO",
		"C1|The TODO list shows open items":          "",
		"C1|No TBD is left in the docs":              "",
		"C1|An unknown date shows as \"TBD\"":        "",
		"C1|`show <file>` prints the file":           "",
		"C1|Export writes a file|[ -f out.csv ]":     "",
		"C1|[Your orders](/orders) opens the list":   "",
	})
	s := propose("C1|Export writes a file")
	s.latest().Proposal.Sections = []contract.Section{
		{Text: "- Owner: TBD\n```\nTODO\n```\n<details>\ntags: [api, export]\n[cli, web]\nFrom: [docs/a b.md]\n",
			Line: 7},
	}
	expect(t, "other terms", s.findings(), Placeholder, "warning: TBD")
}

func TestNoCriteria(t *testing.T) {
	expect(t, "none", propose().findings(), NoCriteria, "error: no criteria")
	expect(t, "one", propose("|It builds").findings(), NoCriteria)
	expect(t, "no proposal", Contract(History{Rounds: []Round{{}}}, Settings{}), NoCriteria)
}

func TestDuplicateCriterion(t *testing.T) {
	each(t, DuplicateCriterion, map[string]string{
		"C1|Delete removes the point\n" +
			"C2|delete removes a point.": "warning: C2 repeats C1",

		"C1|删除选中的出生点\nC2|删除选中的出生点": "warning: C2 repeats C1",

		"C1|Page 1 loads\nC2|Page 2 loads": "",
		"1|An unknown slug gets a plain error page||GET\n1|An unknown slug gets a plain error page||PUT": "",
		"C1|Tests pass||API\nC2|Tests pass||UI":                                                          "",
		"C1|The suite passes|go test\nC2|The suite passes|npm test":                                      "",
		"C1|Delete removes a point\nC2|Delete never removes a point.":                                    "",
	})
}

func TestDuplicateID(t *testing.T) {
	each(t, DuplicateID, map[string]string{
		"C1|Opens\nC2|Saves\nC2|Closes":                       "error: C2 is already used on line 2",
		"1|Opens\n2|Saves\n2|Closes":                          "error: 2 is already used",
		"C1|Opens||A\nC2|Saves||A\nC2|Closes||B":              "error: C2",
		"AC1|Opens||A\nAC2|Saves||A\nAC1|Up||B\nAC2|X||B":     "",
		"P0|Opens\nP0|Saves\nP1|Closes":                       "",
		"F1|Opens\nF1|Saves\nF2|Closes\nF2|Prints":            "",
		"1|Opens\n2|Saves\n3|Prints\nQ5|is asked\nQ5|is kept": "",
		"P1|Opens\nP2|Saves\nP2|Closes":                       "error: P2",
		"1|Opens\n2|Saves\n1|Closes\n2|Prints":                "",
		"|Opens\n|Saves":                                      "",
	})
}

func TestCompoundCriterion(t *testing.T) {
	each(t, CompoundCriterion, map[string]string{
		"|Users can log in, the dashboard shows totals, and reports are emailed weekly": "warning: 3 separate claims",
		"|A unit test sends bad input, the server rejects it, and no row is written":    "",
		"|The list shows name, date, size and owner":                                    "",
		"|While sync is on and the link is down, the bar shall show a warning":          "",
		"|Pausing works. The game shows a pause banner. The clock stops.":               "",
		"|Login works. The dashboard shows totals. Reports are emailed.":                "warning: 3 separate claims",
		"|Save writes the file and the title is updated":                                "",
		"|When Save is pressed, the file is written, and the dialog closes":             "",
	})
}

func TestContradictionBetweenCriteria(t *testing.T) {
	each(t, Contradiction, map[string]string{
		"C1|An unknown id returns 404\nC2|Returns 400 for an unknown id":               `error: C2 says "400" where C1`,
		"C1|POST /users returns 201 Created\nC2|POST /users responds with status 200":  "error: 200",
		"C1|Sessions expire after 30 minutes\nC2|Sessions expire after 1 hour":         "error: 1 hour",
		"C1|A page has at most 5 rows\nC2|A page has at least 10 rows":                 "error: at least 10 rows",
		"C1|Search answers within 200 ms\nC2|Search answers within 2 s":                "warning: within 2 s",
		"C1|Sessions expire after 60 minutes\nC2|Sessions expire after 1 hour":         "",
		"C1|A page has at least 5 rows\nC2|A page has at most 10 rows":                 "",
		"C1|Calls have a timeout of 5 s\nC2|Calls have a timeout of 30 s":              "error: 30 s",
		"C1|A cart of 0 items can be saved\nC2|A cart of 9 items can be saved":         "",
		"C1|A known id returns 200\nC2|An unknown id returns 404":                      "",
		"C1|GET /me returns 200||Signed in\nC2|GET /me returns 401||Signed out":        "",
		"C1|Nothing overflows at 375 px\nC2|Nothing overflows at 768 px":               "",
		"C1|Saving fails when the width is 0\nC2|Saving fails when the width is 10000": "",
	})
}

func TestContradictionInScope(t *testing.T) {
	for _, tc := range [][3]string{
		{"src/editor/**", "./src/editor/", "error: both owned and forbidden"},
		{"src/engine/map.ts", "src/engine/**", "error: lies within"},
		{"src/**", "src/engine/**", ""},
		{"src/engine2/a.ts", "src/engine", ""},
	} {
		s := propose("|It builds")
		s.latest().Proposal.Scope = contract.Scope{Owned: tc[:1], Forbidden: tc[1:2]}
		expect(t, tc[0], s.findings(), Contradiction, tc[2])
	}
}

func TestContradictionWithSignature(t *testing.T) {
	const python = "def shorten(title: str, width: int = 40) -> str"
	for _, tc := range [][3]string{
		{python, "Implement `truncate(title, width)` for lists.", "names the function truncate"},
		{python, "Create a function cut_title that cuts.", "names the function cut_title"},
		{python, "shorten(title, width, suffix) cuts a title.", "(title, width, suffix)"},
		{python, "It takes three arguments.", "takes three arguments"},
		{python, "It takes a `limit` parameter.", "parameter limit"},
		{python, "Cuts a title and returns a list of lines.", "returns a list"},
		{"func (s *Store) Count(ctx context.Context) (int, error)", "Returns true if any exist.", "Returns true"},
		{"async function load(id: string): Promise<User[]>", "Returns a boolean.", "a boolean"},
		{python, "Write a function that calls `textwrap.wrap(title)`.", ""},
		{python, "shorten(title) cuts a title, and returns the string.", ""},
		{python, "Returns the list title, cut.", ""},
		{"def find(id) -> User | None", "Returns None if absent.", ""},
		{"class Store", "Implement `open(path)`.", ""},
	} {
		if got := parseSignature(tc[0]).clash(tc[1]); !strings.Contains(got, tc[2]) || (got == "") != (tc[2] == "") {
			t.Errorf("%s with %q: got %q, want %q", tc[0], tc[1], got, tc[2])
		}
	}
}
