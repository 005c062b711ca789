package ui

import (
	"encoding/base64"
	"os/exec"
	"strings"
	"testing"
)

const mapFile = "src/sprint-3/map.py"

func (d *desk) git(args ...string) {
	d.Helper()
	settings := []string{"-C", d.dir, "-c", "user.name=Tester", "-c", "user.email=tester@example.com"}
	if out, err := exec.Command("git", append(settings, args...)...).CombinedOutput(); err != nil {
		d.Fatalf("git %v: %v\n%s", args, err, out)
	}
}

// failedWork is work in a repository that the evaluator has failed with some words, open on that row.
func failedWork(tb testing.TB, why string) *desk {
	tb.Helper()
	d := newDesk(tb).put(mapFile, "def fill():\n    pass\n\ndef delete():\n    pass\n").put("LICENSE", "theirs\n")
	d.git("init", "-q")
	d.git("config", "user.name", "Map Keeper")
	d.git("add", ".")
	d.git("commit", "-qm", "Start")
	d.put(proposalFile, editor(fills, selects)).put(reviewFile, review("sprint-3", "accept")).start(100, 30)
	d.press("a", "y")
	d.put(mapFile, "def fill():\n    paint()\n\ndef delete():\n    pass\n")
	d.write(gradeFile, grade("sprint-3", "**C1** PASS", "**C2** FAIL: "+why))
	d.press("2", "g", "/", "Delete removes", "enter")
	return d
}

// copied is what last went to the clipboard.
func (d *desk) copied() string {
	sent := d.sent.String()
	payload, _, _ := strings.Cut(sent[strings.LastIndex(sent, "]52;c;")+len("]52;c;"):], "\a")
	text, err := base64.StdEncoding.DecodeString(payload)
	d.must(err)
	return string(text)
}

func TestACitedLineOpensWithTheSprintsChanges(t *testing.T) {
	d := failedWork(t, "nothing is done at map.py:5")
	d.press("V")
	d.see(mapFile+" · this sprint's changes", "  -     pass", "2 +     paint()")
	d.on("5       pass")
	d.press("c", "this needs a body", "enter")
	d.on("5       pass")
	comment := d.stored("sprint-3").Decisions[1]
	if want := mapFile + ":5 `pass`: this needs a body"; comment.Note != want || comment.Actor != "Map Keeper" {
		t.Errorf("%s said %q", comment.Actor, comment.Note)
	}
	d.press("esc", "x")
	d.inOrder("Return the work", "this needs a body")
}

func TestTheDiffSinceTheLastAttempt(t *testing.T) {
	d := failedWork(t, "see "+mapFile+":5")
	d.put(mapFile, "def fill():\n    paint()\n\ndef delete():\n    drop()\n")
	d.write("sprint-3-grade-2.md", grade("sprint-3", "**C1** PASS", "**C2** PASS: see "+mapFile+":5"))
	d.press("V")
	d.see("2 +     paint()", "5 +     drop()")
	d.press("=")
	d.see("since the last attempt", "2       paint()", "5 +     drop()")
}

func TestWhatDoesNotOpenIsRefusedByName(t *testing.T) {
	for cited, want := range map[string]string{
		"out/dump.bin":    "out/dump.bin: it is binary",
		"out/shot.png":    "out/shot.png: it is named like a picture, and is none",
		"../outside.txt":  "has no file ../outside.txt",
		"src/gone.py:400": "has no file src/gone.py",
	} {
		d := failedWork(t, "see "+cited)
		d.put("out/dump.bin", "\x00\x01").put("out/shot.png", "#!/bin/sh\n").put("../outside.txt", "secret\n")
		d.press("V")
		d.see(want)
	}
}

func TestALogStaysText(t *testing.T) {
	d := failedWork(t, "see out/run.log").put("out/run.log", "be\x1b[31mfore\x1b]52;c;eA==\a\x1b[2Jafter\n")
	d.press("V")
	d.see("before", "after")
	if strings.Contains(d.app.View(), "\x1b]52") || strings.Contains(d.app.View(), "\x1b[2J") {
		t.Errorf("the log's escapes reach the terminal: %q", d.app.View())
	}
}

func TestTheShortReportLeavesOutWhatWasUndone(t *testing.T) {
	d := failedWork(t, "the point stays")
	d.press("p", "a slip of the finger", "enter", "u", "y", "ctrl+p")
	report := d.copied()
	for _, want := range []string{"Delete removes the selected spawn point", "the point stays", "Map Keeper approved"} {
		if !strings.Contains(report, want) {
			t.Errorf("%q is not in:\n%s", want, report)
		}
	}
	if strings.Contains(report, "slip") {
		t.Errorf("the slip is in:\n%s", report)
	}
}

func TestAProseHandoffsKnownIssuesAreShown(t *testing.T) {
	d := agreed(t)
	d.press("a", "y")
	d.write("sprint-3-handoff.md", "# Sprint 3 handoff\n\nAll is built.\n\n## Known issues\n- Undo loses the colour\n")
	d.press("2")
	d.see("Undo loses the colour")
}
