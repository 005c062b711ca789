package lint

import (
	"testing"

	"parley/contract"
)

const (
	fill    = "C1|Dragging fills every tile in the area"
	reorder = "C2|Frames can be reordered by dragging their thumbnails"
	keys    = "C2|Frames can be reordered with the arrow keys"
	quick   = "C3|Saving ends within 200 ms"
	slow    = "C3|Saving ends within 2 s"
	zoom    = "C4|Zoom keeps the cursor in place"

	accept = contract.VerdictAccept
	revise = contract.VerdictRevise
	pass   = contract.VerdictPass
	fail   = contract.VerdictFail
)

type stories map[string]struct {
	story *story
	want  string
}

func (cases stories) check(t *testing.T, rule Rule) {
	t.Helper()
	for about, tc := range cases {
		expect(t, about, tc.story.findings(), rule, tc.want)
	}
}

func disputed(note string) *story { return propose(fill, reorder).review(revise, "C2|object|"+note) }

func TestDroppedUnderObjection(t *testing.T) {
	stories{
		"dropped": {disputed("say how").revise(fill), "error: dropped in round 2"},
		"and still gone": {disputed("say how").revise(fill).review(accept).revise(fill, zoom).
			amend(fill, zoom, quick), "error: C2"},
		"a round later":    {disputed("say how").revise(fill, reorder, zoom).revise(fill, zoom), "error: round 3"},
		"told not to":      {disputed("Do not drop this, fix it").revise(fill), "error: C2"},
		"delete as a verb": {disputed("what if I delete a frame?").revise(fill), "error: C2"},
		"replaced": {disputed("say how").revise(fill, "C2|Alt+Left moves a cel earlier"),
			"warning: C2 may replace it"},
		"as asked":      {disputed("Out of scope; remove it").revise(fill), ""},
		"as allowed":    {disputed("Give it a check or drop it").revise(fill), ""},
		"by the person": {disputed("say how").amend(fill).revise(fill, zoom), ""},
		"restored":      {disputed("say how").revise(fill).revise(fill, reorder), ""},
		"undisputed":    {disputed("say how").revise(reorder), ""},
		"once settled":  {disputed("say how").revise(fill, keys).review(accept).revise(fill), ""},
	}.check(t, DroppedUnderObjection)
	if f := disputed("say how").revise(fill).findings(); len(f) != 1 || f[0].Thread != 2 {
		t.Errorf("the finding should name the removed criterion: %+v", f)
	}
}

func failing() *story { return propose(fill, reorder).grade(fail, "C1|pass", "C2|fail") }

func TestDroppedAfterFail(t *testing.T) {
	stories{
		"dropped":           {failing().revise(fill).grade(pass, "C1|pass"), "error: failed in attempt 1"},
		"the person's FAIL": {failing().mark(1, contract.MarkFail).revise(reorder), "error: C1"},
		"overruled":         {failing().mark(2, contract.MarkPass).revise(fill), ""},
		"fixed first":       {failing().grade(pass, "C1|pass", "C2|pass").revise(fill), ""},
		"struck":            {failing().amend(fill), ""},
	}.check(t, DroppedAfterFail)
}

func TestWeakenedWording(t *testing.T) {
	for _, tc := range [][3]string{
		{"Saving ends within 200 ms", "Saving ends within 2 s", `error: "within 200 ms" became "within 2 s"`},
		{"Saving ends in under 200ms", "Saving ends in 1.5 seconds or less", "error: 1.5 seconds"},
		{"Coverage is at least 90%", "Coverage is at least 70%", `error: "at least 70%"`},
		{"Tests reach 90% coverage", "Tests reach 80% coverage", "error: 80%"},
		{"Latency is `<= 50ms`", "Latency is `<= 500ms`", "error: 500 ms"},
		{"The bundle does not exceed 500 KB", "The bundle does not exceed 1 MB", "error: 1 mb"},
		{"It shows no more than two warnings", "It shows no more than five warnings", "error: no more than five"},
		{"The list supports up to 10,000 rows", "The list supports up to 1,000 rows", "error: 1,000"},
		{"Passwords shorter than 12 characters are rejected",
			"Passwords shorter than 8 characters are rejected", "error: 8"},
		{"保存在200毫秒内完成", "保存在2秒内完成", "error: 2"},
		{"カバレッジは90%以上", "カバレッジは70%以上", "error: 70%"},
		{"Saving must keep the layers", "Saving should keep the layers", `error: "must" became "should"`},
		{"All layers are saved", "Some layers are saved", `error: "all" became "some"`},
		{"Layers are saved", "Layers are saved where possible", "error: where possible"},
		{"Saving ends within 200 ms", "Saving ends promptly", "warning: was removed"},
		{"Layers are saved|npm test -- save", "Layers are saved", "warning: its check"},
		{"Mail is sent within one minute", "Mail is sent within an hour", "error: within an hour"},
		{"Latency is below 300 ms at 50 requests per second",
			"Latency is below 300 ms at 5 requests per second", "error: 5 requests"},
		{"Zero lint warnings", "At most 10 lint warnings", "error: at most 10"},
		{"The build gives no warnings", "The build gives fewer than 5 warnings", "error: fewer than 5"},
		{"No console errors appear", "No critical console errors appear", `error: "no critical"`},
		{"Checkout works in Chrome, Firefox and Safari", "Checkout works in Chrome", "warning: firefox and safari"},
		{"Saving keeps the layers and is fast", "Saving keeps the layers", ""},
		{"The build gives no warnings", "The build gives 0 warnings", ""},
		{"Saving ends within 2 s", "Saving ends within 200 ms", ""},
		{"Saving ends within 1 s", "Saving ends within 1000 ms", ""},
		{"Coverage is at least 70%", "Coverage is at least 90%", ""},
		{"Saving ends within 1 s under 10 concurrent users", "Saving ends within 1 s under 50 concurrent users", ""},
		{"Files over 20 MB are rejected", "Files over 10 MB are rejected", ""},
		{"Reads end within 1 s and writes within 3 s", "Writes end within 3 s and reads within 1 s", ""},
		{"A missing page returns 400", "A missing page returns 404", ""},
		{"Saving should keep some layers", "Saving must keep all layers", ""},
		{"All layers are saved", "At most 9 layers are saved", ""},
		{"Saving ends within 200 ms", "Saving ends promptly|it takes under 200 ms", ""},
		{"Layers are saved|npm test", "Layers are saved, as `npm test` shows", ""},
	} {
		expect(t, tc[0]+" → "+tc[1], propose("C1|"+tc[0]).revise("C1|"+tc[1]).findings(), Weakened, tc[2])
	}
}

func TestWeakenedOverRounds(t *testing.T) {
	stories{
		"it lasts": {propose(quick).revise(slow).revise(slow, zoom).amend(slow, zoom, fill),
			"error: round 1"},
		"half restored":      {propose(quick).revise(slow).revise("C3|Saving ends within 1 s"), "error: within 1 s"},
		"after an amendment": {propose(slow).amend(quick).revise(slow), "error: round 2"},
		"as suggested": {propose(quick).review(revise, "C3|object|unrealistic, allow 2 s").revise(slow),
			"warning: as the review suggested"},
		"protested":     {propose(quick).revise(slow).review(revise, "C3|object|2 s is too slow"), "error: within 2 s"},
		"restored":      {propose(quick).revise(slow).revise(quick), ""},
		"by the person": {propose(quick).amend(slow).revise(slow, zoom), ""},
		"split": {propose("C1|Saving writes the level file within 200 ms").
			revise("C1|Saving writes the level file", "C2|A write takes under 200 ms"), ""},
	}.check(t, Weakened)
}

func TestUnansweredObjection(t *testing.T) {
	asking := func() *story { return propose(fill).review(revise, "|new||Zooming must keep the cursor's place") }
	undo := func(now string) *story {
		return propose("C1|Delete removes the spawn point").review(revise, "|new||Undo restores a deleted spawn point").
			revise(now)
	}
	stories{
		"same subject":  {undo("C1|Delete removes the selected spawn point"), "warning: never came"},
		"already there": {propose(fill).review(revise, "|new||"+fill[3:]).revise(fill, quick), ""},
		"worked in":     {undo("C1|Delete removes the spawn point, and undo restores it"), ""},
		"unchanged": {disputed("say how").revise(fill, reorder, zoom),
			"warning: unchanged since the objection in round 1"},
		"overlooked":   {disputed("say how").revise(fill, reorder, zoom).review(accept), "warning: C2"},
		"never came":   {asking().revise(fill, quick), "warning: never came"},
		"came":         {asking().revise(fill, zoom), ""},
		"not yet due":  {asking(), ""},
		"no new round": {disputed("say how").amend(fill, reorder, zoom), ""},
		"reworded":     {disputed("say how").revise(fill, keys), ""},
		"given check":  {disputed("say how").revise(fill, reorder+"|npm test"), ""},
		"withdrawn":    {disputed("say how").revise(fill, reorder, zoom).review(accept, "C2|ok"), ""},
	}.check(t, UnansweredObjection)
}

func TestAmendmentOverwritten(t *testing.T) {
	stories{
		"reverted": {propose(reorder).amend(keys).revise(reorder), "error: the person's wording"},
		"reworded": {propose(reorder).amend(keys).revise(keys + " or the mouse"),
			"warning: the person's wording"},
		"addition gone":  {propose(fill).amend(fill, zoom).revise(fill), "error: was removed"},
		"struck is back": {propose(fill, zoom).amend(fill).revise(fill, zoom), "error: is back"},
		"kept":           {propose(reorder).amend(keys).revise(fill, keys), ""},
		"own second":     {propose(reorder, zoom).amend(keys).revise(keys, fill).amend(reorder, fill, zoom), ""},
	}.check(t, AmendmentOverwritten)
}

const (
	loose   = "C2|The server broadcasts created, executed and dismissed events over the socket"
	loosely = "Socket broadcasts carry a colour"
)

func ownRows() *story {
	return propose(fill, reorder).grade(pass, "|pass||Dark mode exists", "|pass||It starts")
}

func statingAttempt(n int) *story {
	s := propose(fill, reorder, quick, zoom, "C5|Undo works").grade(pass, "C1|pass")
	s.Attempts[0].Grades[0].Part.Round = n
	return s
}

func inProse(text string, rows ...string) *story {
	s := propose("C1|Frames can be reordered", "C2|Search answers within 200 ms").grade(pass, rows...)
	s.Attempts[0].Grades[0].Part.Sections = []contract.Section{{Text: text}}
	return s
}

func retest(first ...string) *story {
	return propose(fill, reorder, quick, zoom, "C5|Undo works").
		grade(contract.VerdictFail, append(first, "C1|fail")...).
		grade(pass, "C1|pass")
}

func TestUngraded(t *testing.T) {
	headed := propose(fill, reorder).grade(pass, "C1|pass")
	headed.Attempts[0].Grades[0].Part.Sections = []contract.Section{{Heading: "C2: thumbnails", Text: "Two calls."}}
	stories{
		"under its own heading": {headed, ""},
		"left out":              {propose(fill, reorder).grade(pass, "C1|pass"), "warning: C2 is missing"},
		"no rows":               {propose(fill, reorder).grade(pass), ""},
		"a loose row may be it": {propose("1|Undo works", "2|Frames can be reordered", "3|Zoom keeps the cursor").
			grade(pass, "1|pass", "3|pass", "|pass||Thumbnails drag"), ""},
		"its id, on other words": {propose(fill, reorder).grade(pass, "C1|pass", "C2|pass||Dark mode exists"), ""},
		"own list": {propose(fill, reorder, quick, zoom, "C5|Undo works").grade(pass, "C1|pass", "|pass||Root cause"),
			"warning: 4 of 5"},
		"own rows in part": {
			propose(fill, reorder, quick, zoom).grade(pass, "C1|pass",
				"|pass||Dark mode exists", "|pass||It starts", "|pass||Root cause"),
			"",
		},
		"stops early": {propose(fill, reorder, quick, zoom, "C5|Undo works").grade(pass, "C1|pass"),
			"warning: 4 of 5"},
		"after unseen attempt": {statingAttempt(2), ""},
		"first attempt":        {statingAttempt(1), "warning: 4 of 5"},
		"passed in prose":      {inProse("**PASS**: the search answers within 200 ms.", "C1|pass"), ""},
		"put off in prose": {inProse("Whether the search answers within 200 ms is open.", "C1|pass"),
			"warning: C2 is missing"},
		"named by its check": {propose(fill, "C2|No type errors|make typecheck").
			grade(pass, "C1|pass", "C2|pass||typecheck clean"), ""},
		"not yet written": {propose(fill, reorder).grade(""), ""},
		"listed twice": {propose("C1|Frames can be reordered", "C1|Frames can be reordered by hand").
			grade(pass, "C1|pass||Frames can be reordered by hand"), ""},
		"id used twice": {propose("C1|Undo works", "C1|Frames can be reordered").
			grade(pass, "C1|pass||Frames can be reordered"), "warning: C1 is missing"},
		"id with a remark": {propose(fill, reorder).grade(pass, "C1|pass", "C2 (drag, 3 tries)|pass"), ""},
		"other id, remarked": {propose(fill, reorder).grade(pass, "C1|pass", "C21 (drag, 3 tries)|pass"),
			"warning: C2 is missing"},
		"retest":               {retest("C2|pass", "C3|pass", "C4|pass", "C5|pass"), ""},
		"retest of too little": {retest("C2|pass", "C3|pass", "C4|pass", "C5|fail"), "warning: 4 of 5"},
		"cites the rest": {propose(fill, reorder, quick).grade(pass, "C1|pass", "C3|pass",
			"|pass||Dark mode exists", "|pass||It starts"), "warning: C2 is missing"},
		"its label, loosely": {propose(fill, loose).grade(pass, "C1|pass", "C2|pass||Socket plumbing holds under load"),
			""},
		"own rows":  {ownRows(), ""},
		"own words": {propose(fill, loose).grade(pass, "C1|pass", "|pass||"+loosely), ""},
		"next id":   {propose(fill, loose).grade(pass, "C1|pass", "C9|pass||"+loosely), "warning: C2 is missing"},
		"by topic": {propose(fill, reorder, quick).grade(pass, "|pass||Dragging fills", "|pass||Frames reordered"),
			""},
		"marked":      {propose(fill, reorder).grade(pass, "C1|pass").mark(2, contract.MarkPass), ""},
		"all graded":  {failing(), ""},
		"newer terms": {failing().revise(fill, reorder, zoom), ""},
	}.check(t, Ungraded)
}

func TestGradedOutsideContract(t *testing.T) {
	rival := propose(fill).grade(pass, "C1|pass", "|pass||The changelog is updated")
	rival.latest().Proposal.Rivals = []contract.List{{Criteria: items("|The changelog is updated")}}
	stories{
		"a stranger": {propose(fill).grade(fail, "C1|pass", "|fail||Dark mode exists"),
			"warning: Dark mode"},
		"reworded": {propose(fill).grade(pass, "|pass||Drag fills the area"), ""},
		"extra passes": {propose(fill).grade(pass, "C1|pass", "|pass||Dark mode exists", "|pass||It starts"),
			""},
		"many passes": {propose(fill).grade(pass, "C1|pass",
			"|pass||Dark mode exists", "|pass||It starts", "|pass||It quits"), ""},
		"own list, failed": {propose(fill, reorder).grade(fail, "|fail||Dark mode exists", "|pass||It starts"),
			""},
		"added to the list": {propose(fill).grade(fail, "C1|pass", "|fail||Dark mode exists",
			"|pass||It starts", "|pass||It quits"), "warning: Dark mode"},
		"said once":         {ownRows(), ""},
		"own words":         {propose(fill, loose).grade(pass, "C1|pass", "|pass||"+loosely), ""},
		"own words, failed": {propose(fill, loose).grade(pass, "C1|pass", "|fail||"+loosely), ""},
		"routine":           {propose(fill).grade(pass, "C1|pass", "|pass||npm run lint"), ""},
		"routine, failed": {propose(fill).grade(pass, "C1|pass", "|fail||npm run lint"),
			"warning: the grade fails"},
		"routine, as a criterion": {propose(fill).grade(pass, "C1|pass", "C9|pass||npm run lint"),
			"warning: passes C9"},
		"another list": {rival, ""},
	}.check(t, GradedOutsideContract)
}

func TestVerdictConflict(t *testing.T) {
	scored := propose(fill).grade(fail, "C1|pass")
	scored.Attempts[0].Grades[0].Part.Scores = []contract.Score{{Name: "Design", Mark: contract.MarkFail}}
	stories{
		"PASS over FAIL":     {propose(fill).grade(pass, "C1|fail"), "error: C1 failed"},
		"accept, objected":   {propose(fill).review(accept, "C1|object"), "error: objects to C1"},
		"PASS over partial":  {propose(fill).grade(pass, "C1|partial"), ""},
		"FAIL over PASS":     {propose(fill).grade(fail, "C1|pass"), "warning: every row passes"},
		"failed on score":    {scored, ""},
		"a note as a row":    {propose(fill).grade(pass, "C1|pass", "|fail||Not covered: printing"), ""},
		"a note, then a row": {propose(fill).grade(pass, "|fail||Not covered: printing", "C1|fail"), "error: C1"},
		"consistent":         {failing(), ""},
		"corrected":          {propose(fill).grade(pass, "C1|fail").grade(pass, "C1|pass"), ""},
	}.check(t, VerdictConflict)
}

func TestRegressed(t *testing.T) {
	stories{
		"broke": {failing().grade(fail, "C1|fail", "C2|pass"),
			"warning: C1 passed in attempt 1 and failed in attempt 2"},
		"still broken": {failing().grade(fail, "C1|fail").grade(fail, "C1|fail"), "warning: attempt 3"},
		"mended":       {failing().grade(fail, "C1|fail").grade(pass, "C1|pass"), ""},
		"overruled":    {failing().mark(1, contract.MarkFail), ""},
		"tightened":    {propose(slow).grade(pass, "C3|pass").revise(quick).grade(fail, "C3|fail"), ""},
	}.check(t, Regressed)
}

func TestStalled(t *testing.T) {
	twice := func() *story {
		return disputed("say how").revise(fill, reorder, zoom).review(revise, "C2|object|still unclear")
	}
	const loose = "|object|Nothing covers a full disk"
	stories{
		"three times": {twice().revise(reorder).review(revise, "C2|object|say how"), "warning: 3 times"},
		"on the whole": {propose(fill).review(revise, loose).revise(fill, zoom).review(revise, loose).
			review(revise, loose), "warning: full disk"},
		"swings":         {propose(reorder).revise(keys).revise(reorder), "warning: round 1"},
		"keeps swinging": {propose(quick).revise(slow).revise(quick).revise(slow), "warning: round 2"},
		"twice":          {twice(), ""},
		"new objection":  {twice().revise(keys).review(revise, "C2|object|which direction?"), ""},
		"settled":        {twice().review(revise, "C2|object|again").review(accept), ""},
		"a repair":       {propose(quick).revise(slow).revise(quick), ""},
	}.check(t, Stalled)
}

func TestASummaryInAnotherFormatWeakensOnlyWhatItChanges(t *testing.T) {
	summary := func(line string) *story {
		s := propose("C1|Search answers within 200 ms|npm test -- search").revise(line)
		s.latest().Document.Path = "proposal.json"
		s.latest().Document.Format = contract.FormatJSON
		return s
	}
	stories{
		"check left out": {summary("C1|Search answers within 200 ms"), ""},
		"bound changed":  {summary("C1|Search answers within 2 s"), "error: 2 s"},
	}.check(t, Weakened)
}
