package ui

import (
	"os"
	"path/filepath"
	"testing"

	"parley/contract/spec"
	"parley/model"
)

const gameSpec = `# A game
## Features
### F1. Rectangle tool
Dragging fills ` + "\x1b" + `[2Jan area.
### F2. Level sharing
Send a level to a friend.
## Wishes
- Weather
## Sprint plan
- Sprint 3: F1, F2
`

func TestTheSpecScreenLinksAndLeadsToCriteria(t *testing.T) {
	d := agreed(t)
	d.press("6")
	d.see("There is no spec", "spec: PATH")
	d.write("spec.md", gameSpec)
	d.see("0 of 2 delivered", "sprint-3 C1", "left out by sprint-3")
	d.press("d")
	d.see("spec.md:3", "Dragging fills ␛[2Jan area.")
	d.press("esc", "j", "+", "enter", "C2", "enter")
	d.see(`You linked C2 to "F2 Level sharing"`)
	d.look()
	d.see("proposed  sprint-3 C2")
	d.press("enter")
	d.on("C2")
	d.press("a")
	d.see("Covers: F1 Rectangle tool; F2 Level sharing")
	d.press("esc", "esc", "-", "enter")
	d.look()
	d.see("left out by sprint-3")
	d.expect("sprint-3", model.StateAgreed, model.ApprovalNone)

	d.press("O", "enter", "Wishes", "enter")
	d.look()
	d.see("Weather", "0 of 1 delivered")
}

func TestACommentBecomesAStandard(t *testing.T) {
	d := agreed(t)
	saved := func() string {
		data, err := os.ReadFile(filepath.Join(d.dir, spec.StandardsFile))
		d.must(err)
		return string(data)
	}
	d.press("c", "Say what an empty area does", "enter", "t")
	d.see("A new standard", "Say what an empty area does")
	d.press("enter")
	d.look()
	d.press("a")
	d.see("Your standards", "Say what an empty area does")
	d.press("esc", "T", "enter", "ctrl+j", "check: make edges", "enter")
	if got := saved(); got != "- Say what an empty area does\n  - check: `make edges`\n" {
		t.Errorf("saved %q", got)
	}
	d.look()
	d.press("T", "enter", "ctrl+r", "enter")
	if got := saved(); got != "" {
		t.Errorf("left %q", got)
	}
}
