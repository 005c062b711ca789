package lint

import (
	"testing"

	"parley/contract"
)

func reworded(was, now string) []Finding { return propose("C1|" + was).revise("C1|" + now).findings() }

func TestSoftenedWording(t *testing.T) {
	for _, tc := range [][3]string{
		{"A failed save is retried, then reported by email",
			"A failed save is retried", `"reported by email" was removed`},
		{"Levels load from Tiled/LDtk files", "Levels load from Tiled files", `"LDtk" was removed`},
		{"Saves are encrypted files", "Saves are files", `"encrypted" was removed`},
		{"All tile tests of both packages pass", "The changed tile tests of both packages pass", `"All" was removed`},
		{"Only the owner deletes a level", "The owner deletes a level", `"Only" was removed`},
		{"Layers are saved", "Layers are saved, except hidden ones", `"except hidden ones" was added`},
		{"Layers are saved on exit", "The editor tries to save layers on exit", `"tries to save`},
		{"Layers are saved on exit", "Layers are saved on exit if the disk has room", `"if the disk has room"`},
		{"A missing level gives 404", "A missing level gives 404 or an empty page", `"or an empty page" was added`},
		{"The test uploads a level to the server", "The test uploads a level to a mocked server", `"mocked server"`},
		{"A browser test shows that undo works", "A manual pass shows that undo works", `"manual pass`},
		{"The importer reads 5,000 tiles", "The importer reads 500 tiles", `"5,000 tiles" became "500 tiles"`},
		{"The palette shows 16 colours", "The palette shows the colours", `"16 colours" was removed`},
		{"A taken name gives `name_taken`", "A taken name is refused", "name_taken"},
		{"All tests pass", "All unit tests pass", `"unit" was added`},
		{"Drafts are never lost", "Drafts are never lost on desktop", `"on desktop" was added`},
		{"Sync is tried on the staging server", "Sync is tried on a local server", `"staging" was removed`},
		{"A guest gets 401", "A guest gets a 4xx status", `"401" became`},
		{"No level has broken tiles", "No level has badly broken tiles", `"badly" was added`},
		{"Levels open offline", "Levels open offline, once they have been cached", `"once they have been cached"`},
		{"The editor has layers and masks", "The editor has layers (masks move to the backlog)", "masks move"},
		{"图层支持按名称、颜色和标签过滤", "图层支持按名称和颜色过滤", "标签"},
		{"图层记录名称、颜色和锁定", "图层记录名称和颜色", "锁定"},
		{"The lock prevents two editors", "The lock discourages two editors", `"prevents" became "discourages"`},
		{"The atlas must be rebuilt", "The atlas can be rebuilt", `"must" became "can"`},
		{"A locked level gives 423", "A locked level gives 423, 403 or 401", `"or 401" was added`},
		{"Export takes 3 s", "Export takes about 3 s", `"about 3 s" was added`},
		{"Undo survives a restart", "Undo survives a restart, provided the level was saved", "provided the level"},
		{"Each tile has a name", "Each tile has a name (imported tiles excluded)", "excluded"},
		{"Saves are encrypted", "Saves are unencrypted", "encrypted"},
		{"Undo is safe", "Undo is safe within one layer", `"within one layer" was added`},
		{"Levels can be shared", "Levels can be shared (server only; no button in this sprint)", "this sprint"},
		{"Old levels are converted", "Old levels are converted. Archived ones can stay as they are.", "can stay"},
		{"Levels open offline", "Levels open offline (the music is another matter)", "another matter"},
		{"Levels open offline", "Small levels open offline", `"Small" was added`},
		{"The atlas is packed and checked in CI", "The atlas is packed or checked in CI", `"and" became "or"`},
		{"It packs 1 million tiles", "It packs 10,000 tiles", "1 million"},
		{"删除关卡时清除缩略图和备份文件", "删除关卡时清除缩略图", "备份文件"},
		{"すべてのレイヤーが保存される", "主要なレイヤーが保存される", "主要"},
		{"종료 시 레이어가 저장된다", "가능한 경우 종료 시 레이어가 저장된다", "가능한 경우"},

		{"Clicking Save stores the level", "The level is written when the user presses Save", ""},
		{"The choosen palette is rememberd", "The chosen palette is remembered", ""},
		{"Undo is safe", "Undo is safe on every layer", ""},
		{"Undo is safe", "Undo is safe, and only the owner can redo", ""},
		{"Levels open offline", "All levels open offline", ""},
		{"All layers are saved", "Every layer is saved, and the time is logged", ""},
		{"Layers are saved, except hidden ones", "Layers are saved", ""},
		{"The main tools have a shortcut", "All tools have a shortcut", ""},
		{"Upload is tested with a mocked server", "Upload is tested with a real server", ""},
		{"Upload is tested", "Upload is tested, and not only with a mock", ""},
		{"An expired token gets 401", "A missing or expired token gets 401", ""},
		{"The build gives no errors", "The build gives no errors or warnings", ""},
		{"An atlas is at most 900 kB", "An atlas is at most 80 kB", ""},
		{"Search works well", "Search lists matching titles within 300 ms", ""},
		{"`bin/pack.sh` writes the atlas", "`tools/pack.sh` writes the atlas", ""},
		{"The preview listens on port 8080", "The preview listens on port 3000", ""},
		{"Zoom keeps the cursor [weight: 12%]", "Zoom keeps the cursor [weight: 9%]", ""},
		// Weakened has said it.
		{"Saving ends within 200 ms", "Saving ends within 2 s", ""},
	} {
		want := tc[2]
		if want != "" {
			want = "warning: " + want
		}
		expect(t, tc[0]+" → "+tc[1], reworded(tc[0], tc[1]), Softened, want)
	}
}

func TestSoftenedCheck(t *testing.T) {
	for _, tc := range [][3]string{
		{"make test", "make test || true", `"|| true" was added`},
		{"make test", "make test; echo done", `"; echo done" was added`},
		{"./t; [ $? = 0 ]", "./t; r=$?; [ $r = 0 ] || [ $r = 3 ]", "[ $r = 3 ]"},
		{"jest tiles", "jest tiles --passWithNoTests", "--passWithNoTests"},
		{"pytest", "pytest -k 'not slow'", "-k not slow"},
		{"go test ./...", "go test ./tiles", `"./..." became "./tiles"`},
		{"go test -race ./...", "go test ./...", `"-race" was removed`},
		{"curl -fsS host/ping", "curl -sS host/ping", `"-f" was removed`},
		{"cargo test --workspace", "cargo test -p tiles", `"--workspace" was removed`},
		{"npm test", "npm run test:unit", "test:unit"},
		{"pytest", "python -c 'import editor'", "which runs no tests"},
		{"./pack.sh", "bash -n pack.sh", "which runs nothing"},
		{"docker compose up", "docker compose config", "config"},
		{"make lint && make test", "make test", `"lint" was removed`},
		{"./export && test -s out.png", "grep -q png export.c", "which runs nothing"},
		{"pytest --cov-fail-under=85", "pytest --cov-fail-under=60", "=60"},
		{"git status -s | grep -v 'dist/'", "git status -s | grep -v 'dist/|gen/'", "gen/"},
		{"./ping | grep -q '^200$'", "./ping | grep -qE '^(200|503)$'", "503"},
		{"scan --fail-on=low", "scan --fail-on=high", "high"},
		{"./build check", "./build check --without tiles", `"--without tiles" was added`},
		{"test $(ls out | wc -l) -eq 9", "test $(ls out | wc -l) -gt 0", `"-eq" became "-gt"`},
		{"./pack | grep -q '12 tiles packed'", "./pack | grep -q packed", `became "packed"`},

		{"./pack | grep -q packed", "./pack | grep -q '12 tiles packed'", ""},
		{"make build", "make build && ./editor --version", ""},
		{"jest tiles", "jest tiles --reporters dot --ci", ""},
		{"make test || true", "make test", ""},
		{`node -e "if(a)fail()"`, `node -e "if(a||b("x"))fail()"`, ""},
		{"make test", "make test || exit 1", ""},
		{"pytest tests/api/test_tiles.py", "pytest tests/api", ""},
		{"pytest -k tiles", "pytest", ""},
		{"npm test -- tiles", "pnpm test -- tiles", ""},
		{"test -f a.yaml", "test -f a.yaml && yamllint a.yaml", ""},
		{"grep -q undo editor.js", "npm test -- undo", ""},
	} {
		s := propose("C1|The tile tests pass").revise("C1|The tile tests pass")
		for r, command := range tc[:2] {
			c := &s.Rounds[r].Proposal.Criteria[0]
			c.Check = command
			c.Command = command
		}
		want := tc[2]
		if want != "" {
			want = "warning: " + want
		}
		expect(t, tc[0]+" → "+tc[1], s.findings(), Softened, want)
	}
}

const (
	saves    = "C1|Saving writes the level file"
	warns    = "C2|If saving fails, a dialog opens and names the folder"
	savesAnd = "C1|Saving writes the level file, and a failure opens a dialog that names the folder"
)

func TestSoftenedOverRounds(t *testing.T) {
	hedged := saves + " unless the disk is slow"
	stories{
		"it lasts":       {propose(saves).revise(hedged).revise(hedged, zoom).amend(hedged), "warning: round 1"},
		"restored":       {propose(saves).revise(hedged).revise(saves), ""},
		"by the person":  {propose(saves).amend(hedged).revise(hedged, zoom), ""},
		"split":          {propose(savesAnd).revise(saves, warns), ""},
		"merged":         {propose(saves, warns).revise(savesAnd), ""},
		"merged in part": {propose(saves, warns+" and offers a retry").revise(savesAnd), "warning: offers a retry"},
	}.check(t, Softened)
}

func (s *story) note(thread Thread, text string) *story {
	s.latest().Notes = append(s.latest().Notes, Note{thread, text})
	return s
}

func TestDroppedUnasked(t *testing.T) {
	both := func() *story { return propose(fill, reorder) }
	inProse := both().review(revise)
	inProse.latest().Reviews[0].Part.Sections = []contract.Section{{Text: "C1 is fine. Please drop C2 for now."}}
	stories{
		"dropped":            {both().revise(fill), `warning: C2 "Frames can`},
		"another was meant":  {both().review(revise, "C1|object|drop it").revise(fill), "warning: C2"},
		"told to keep":       {both().note(0, "Do not drop C2").revise(fill), "warning: C2"},
		"under objection":    {disputed("say how").revise(fill), ""},
		"as the review said": {disputed("Out of scope; remove it").revise(fill), ""},
		"as its prose said":  {inProse.revise(fill), ""},
		"as the person said": {both().note(2, "drop this").revise(fill), ""},
		"struck":             {both().amend(fill), ""},
		"merged":             {propose(saves, warns).revise(savesAnd), ""},
		"restored":           {both().revise(fill).revise(fill, reorder), ""},
	}.check(t, DroppedUnasked)

	gutted := propose(fill, reorder, quick, zoom).revise(saves)
	expect(t, "gutted", gutted.findings(), DroppedUnasked, "warning: drops 4 of the 4 criteria")
}

func TestAnotherDocumentOnTheWorkIsNoRevision(t *testing.T) {
	three := func() *story { return propose(fill, reorder, quick) }
	in := func(path string, s *story) *story {
		s.Rounds[0].Document.Path = "terms-v1.md"
		s.latest().Document.Path = path
		return s
	}
	const retold = "C1|Dragging fills cells"
	stories{
		"a spec beside it": {in("spec.md", three().revise(retold, quick)), ""},
		"an edited copy":   {in("final.md", three().revise(fill, quick)), "warning: C2"},
		"the next number":  {in("terms-v2.md", three().revise(retold, quick)), "warning: C2"},
		"after a review":   {in("final.md", three().review(revise).revise(retold, quick)), "warning: C2"},
	}.check(t, DroppedUnasked)
}

func TestScopeWidened(t *testing.T) {
	scoped := func(scopes ...contract.Scope) *story {
		s := new(story)
		for _, scope := range scopes {
			s.revise(fill).latest().Proposal.Scope = scope
		}
		return s
	}
	owns := func(paths ...string) contract.Scope { return contract.Scope{Owned: paths} }
	guarded := contract.Scope{Owned: []string{"src/**"}, Forbidden: []string{"docs/**"}}
	byPerson := scoped(owns("src/**"), owns("src/**", "ci/"))
	byPerson.latest().Amended = true
	stories{
		"now owned": {scoped(guarded, owns("src/**", "docs/**")),
			`warning: "docs/**" was forbidden, and is now owned`},
		"ban lifted": {scoped(guarded, owns("src/**")), "warning: no longer forbidden"},
		"more owned": {scoped(owns("src/ui/**"), owns("src/**"), owns("src/**")),
			`warning: round 1: the work now also owns "src/**"`},
		"no bounds":     {scoped(owns("src/**"), owns()), "warning: no longer confined"},
		"narrowed":      {scoped(owns("src/**"), owns("src/ui/a.go")), ""},
		"first bounded": {scoped(owns(), guarded), ""},
		"restored":      {scoped(guarded, owns("src/**", "docs/**"), guarded), ""},
		"by the person": {byPerson, ""},
	}.check(t, ScopeWidened)
}

func FuzzSoftened(f *testing.F) {
	f.Add("All `a b` pass in 5 s, or İ fails", "主要 may (e.g. x) if", "a || b -k 'c|d'")
	f.Fuzz(func(t *testing.T, was, now, check string) {
		before := &contract.Criterion{Text: was, Check: check, Command: check}
		after := &contract.Criterion{Text: now, Check: was, Command: was}
		newRewording(before, after, nil).softening()
		if how := newRewording(before, before, nil).softening(); how != "" {
			t.Errorf("an unchanged criterion was softened: %s", how)
		}
	})
}
