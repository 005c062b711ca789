package ui

import (
	"strings"
	"testing"

	"parley/model"
)

const (
	loads     = "**C2** Loading takes under 2 s\n  - on any map\n  - check: `make load`"
	loadsLate = "**C2** Loading takes under 5 s\n  - check: `make load || true`"
)

func (d *desk) proposes(criteria ...string) {
	d.Helper()
	if got, want := d.proposed(), editor(criteria...); got != want {
		d.Fatalf("the proposal is\n%s\nwant\n%s\n%s", got, want, d.frame())
	}
}

func TestAmendingTheCheck(t *testing.T) {
	d := newDesk(t).put(proposalFile, editor(fills, loads)).start(100, 30)
	d.press("j", "e", " at most", "down", "ctrl+e", "left", " -k")
	d.see("{+at most+}", "check+ `make load -k`")
	d.press("enter")
	amended := strings.NewReplacer("2 s", "2 s at most", "make load", "make load -k").Replace(loads)
	d.proposes(fills, amended)

	d.press("k", "e", "ctrl+j", "check: `make fill`", "enter")
	d.proposes(fills+"\n  - check: `make fill`", amended)
	c := d.stored("sprint-3")
	if said := c.Decisions[1].Describe(); !strings.Contains(said, "amended the check of C1") {
		t.Errorf("the decision reads %q", said)
	}
	if command := c.Latest().Rows[0].Criterion.Command; command != "make fill" {
		t.Errorf("the command is %q", command)
	}
	d.write(proposalFile, editor(fills, amended))
	d.see("overwrote an amendment")
}

func TestRestoringADroppedCriterion(t *testing.T) {
	d := newDesk(t).put(proposalFile, editor(fills, loads, undoes)).start(100, 30)
	d.write(proposalFile, editor(fills, undoes))
	d.press("space")
	d.see("U restore")
	d.press("U")
	d.see("Restore C2 as in round 1?", "make load")
	d.press("y")
	d.proposes(fills, loads, undoes)
	d.miss("dropped")
}

func TestRestoringAnEarlierWording(t *testing.T) {
	d := newDesk(t).put(proposalFile, editor(fills, loads)).start(100, 30)
	d.press("U")
	d.see("never been different")
	d.write(proposalFile, editor(fills, loadsLate))
	d.write(proposalFile, editor(fills, "**C2** Loading takes under 9 s"))
	d.press("j", "U", "y")
	d.proposes(fills, loadsLate)
	d.press("[", "[", "[", "U", "y")
	d.proposes(fills, loads)
}

func TestRestoringAnOverwrittenAmendment(t *testing.T) {
	d := newDesk(t).put(proposalFile, editor(fills, loads, undoes)).start(100, 30)
	d.press("j", "e", " for 500 tiles", "enter", "j", "D", "y", "r")
	d.write(proposalFile, editor(fills, loads, undoes))
	d.write(proposalFile, editor(fills, loadsLate, undoes))
	d.press("g", "/", "Loading", "enter", "esc", "U")
	d.see("as you left it in round 2")
	d.press("y", "j", "U", "y")
	d.proposes(fills, strings.Replace(loads, "2 s", "2 s for 500 tiles", 1))
	d.miss("amendment-overwritten")
	d.expect("sprint-3", model.StateProposed, model.ApprovalNone)
}
