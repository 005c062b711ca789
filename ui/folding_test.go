package ui

import (
	"strings"
	"testing"

	"parley/model"
)

// long is a criterion that would fill a small screen, with a load and a check.
func long(load, check string) string {
	return "**C2** Importing a file from the dialog that lists the maps most recently opened by this user adds " +
		load + " tiles, " +
		strings.Repeat("and keeps every layer in the order in which it was drawn, ", 6) + "to the end" +
		"\n  - check: `" + check + strings.Repeat(" && true", 30) + " && echo finished`"
}

func TestALongRowIsFoldedUntilItIsOpened(t *testing.T) {
	d := newDesk(t).put(proposalFile, editor(fills, long("10,000", "make import"), undoes)).start(80, 24)
	d.see("Dragging", "make import", "more lines (enter)", "Undo restores")
	d.miss("to the end")
	d.press("j", "enter")
	d.see("to the end", "finished")
	d.press("enter")
	d.miss("to the end")
	d.press("Z")
	d.see("to the end")
	d.press("Z", "/", "finished", "enter")
	d.see("finished")
}

func TestAFoldedRowShowsEveryChangeAndElidesTheRest(t *testing.T) {
	d := newDesk(t).put(proposalFile, editor(fills, long("10,000", "make import"))).start(80, 24)
	changed := strings.Replace(long("1,000", "make -k import"), "to the end", "to the middle", 1)
	d.write(proposalFile, editor(fills, changed)+"\n## Notes\nNone so far.\n")
	d.see("[-10,000-]", "{+1,000+}", "{+middle+}", " … ", "check- `make import", "check+ `make -k import")
	d.see("2 criteria · 1 changed · 1 other edit")
	d.miss("recently opened")
}

func TestARewriteIsShownAboveItsEarlierWording(t *testing.T) {
	d := newDesk(t).put(proposalFile, editor("**C1** Delete removes the active spawn point from a large map")).
		start(100, 24)
	d.write(proposalFile, editor("**C1** Backspace removes the chosen spawn marker from a small map"))
	d.see("{+Backspace+} removes the {+chosen+} spawn", "was: [-Delete-] removes the [-active-] spawn")
}

func TestChecksAreShownByteForByte(t *testing.T) {
	const before, after = `grep -c '\*\*a\.b' **/*.md`, "test `ls a/*` = '\\d*'"
	proposed := func(check string) string {
		return `{"contract": "sprint-3", "criteria": [{"id": "C1", "text": "Saving keeps the map", "check": "` +
			strings.ReplaceAll(check, `\`, `\\`) + `"}]}`
	}
	d := newDesk(t).put("sprint-3-contract.json", proposed(before))
	delete(d.env, "NO_COLOR")
	d.start(80, 24).see("check: " + before)
	d.write("sprint-3-contract.json", proposed(after))
	d.see("check- "+before, "check+ "+after)
}

func TestAChangedRowKeepsItsCodeStyling(t *testing.T) {
	d := newDesk(t).put(proposalFile, editor("**C1** `GET /maps` lists every map"))
	delete(d.env, "NO_COLOR")
	d.start(80, 24).write(proposalFile, editor("**C1** `GET /maps` lists every saved map"))
	if want := d.app.display.theme.Code.Paint("GET /maps"); !strings.Contains(d.app.View(), want) {
		t.Errorf("no %q in %q", want, d.app.View())
	}
}

func TestAnEmptySideGivesUpItsWidth(t *testing.T) {
	const wide = "Importing a file from the dialog that lists the maps most recently"
	d := newDesk(t).put(proposalFile, editor(fills, long("500", "make import"))).start(80, 24)
	d.miss("│")
	d.write(reviewFile, review("sprint-3", "revise", "**C1** OBJECT: which tool?"))
	d.see("│ ✗ which tool?", wide)
}

func TestGradingSaysNothingOfWhatEveryRowShares(t *testing.T) {
	d := newDesk(t).put(proposalFile, editor(fills+"\n  - check: `make fill`", selects)).start(80, 24)
	handoff := "---\ncontract: sprint-3\nrole: handoff\n---\n- [x] " + fills + "\n- [x] " + selects + "\n"
	d.write("sprint-3-handoff.md", handoff)
	d.press("2")
	d.see("2 claimed done")
	d.miss("claim:")
	d.miss("not run")
}

// slipping is a second round with, from the top: a harmless change, a vague
// criterion, an objection, and a criterion dropped under objection.
func slipping(tb testing.TB) *desk {
	tb.Helper()
	const vague, saves = "**C4** The editor works well", "**C5** Saving writes the map to disk"
	d := newDesk(tb).put(proposalFile, editor(fills, vague, saves, reorder)).start(100, 40)
	d.write(reviewFile, review("sprint-3", "revise", "**C9** OBJECT: name the call"))
	d.write(proposalFile, editor(fills, undoes, vague, saves))
	d.write(reviewFile, review("sprint-3", "revise", "**C5** OBJECT: in which format?"))
	return d
}

func TestSpaceGoesToTheWorstFirst(t *testing.T) {
	d := slipping(t)
	for _, row := range []string{"Frames can be", "Saving writes", "works well", "Undo restores", "Frames can be"} {
		d.press("space")
		d.on(row)
	}
}

func TestAFindingStaysAfterAnAmendmentElsewhere(t *testing.T) {
	d := slipping(t)
	d.press("/", "Dragging", "enter", "esc", "e", " exactly", "enter")
	d.see("{+exactly+}", "Frames can be reordered", "dropped-under-objection")
}

func TestAReturnStartsWithTheOpenFindings(t *testing.T) {
	d := slipping(t)
	d.press("x", "Bring it back.", "enter")
	c := d.expect("sprint-3", model.StateRevising, model.ApprovalNone)
	lines := strings.Split(c.Decisions[len(c.Decisions)-1].Note, "\n")
	if len(lines) != 3 || !strings.Contains(lines[0], "C9") ||
		!strings.Contains(lines[1], "C4") || lines[2] != "Bring it back." {
		t.Errorf("the note is %q", lines)
	}
	d.press("u", "x", "ctrl+r", "Only this.", "enter")
	if c := d.stored("sprint-3"); c.Decisions[len(c.Decisions)-1].Note != "Only this." {
		t.Errorf("the decisions are %v", c.Decisions)
	}
}

func TestOneEventGivesOneMessage(t *testing.T) {
	d := newDesk(t).put(proposalFile, editor(fills, "**C2** Loading takes under 2 s")).start(100, 30)
	d.press("j", "e", " for 500 tiles", "enter", "a", "y")
	d.write(proposalFile, editor(fills, "**C2** Loading takes under 5 s"))
	d.press("j")
	d.see("Approval lapsed", "(amendment-overwritten, weakened")
	if alerts := strings.Count(d.frame(), "! "); alerts != 1 {
		t.Errorf("%d alerts:\n%s", alerts, d.frame())
	}
}

func TestAFoldedObjectionStopsBeforeItsCode(t *testing.T) {
	d := newDesk(t).put(proposalFile, editor(fills, undoes)).start(80, 24)
	d.write(reviewFile, "# Sprint 3 contract review\n\nVerdict: revise\n\n## Must fix\n\n"+
		"### 1. C1 passes on a stub\n\nThe stub:\n\n```js\n"+strings.Repeat("fillNothing()\n", 9)+"```\n")
	d.see("passes on a stub", "more lines (enter)")
	d.miss("The stub:")
	d.press("space", "enter")
	d.see("The stub:", "fillNothing")
}
