package ui

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"parley/model/sanitize"
	"parley/ui/keys"
)

var update = flag.Bool("update", false, "rewrite the golden frames")

// negotiated is a workspace with three rounds of one contract, a graded one in
// Japanese, a breakdown and a stray file.
func negotiated(tb testing.TB, width, height int) *desk {
	tb.Helper()
	d := newDesk(tb).start(width, height)
	d.press("0")
	d.write(proposalFile, editor(fills, deletes, reorder))
	d.write(reviewFile,
		review("sprint-3", "revise", "**C2** OBJECT: say how it is selected", "**C9** OBJECT: name the call"))
	d.write(proposalFile, editor(fills+"\n  - check: `npm test -- fill`", deletes, reorder))
	d.write(reviewFile, review("sprint-3", "revise", "**C2** OBJECT: still unclear which point",
		"**C9** OBJECT: which call?", "**NEW** Undo restores a deleted spawn point"))
	d.write(proposalFile, editor(fills+"\n  - check: `npm test -- fill`", selects, undoes))
	d.write(reviewFile, review("sprint-3", "accept", "**C1** OK", "**C2** OK: Clear now.", "**C3** OK")+
		"\nEach of these can be seen in the running editor.\n")
	d.write("sprint-4-contract.md", proposal("sprint-4", "保存と読み込み",
		"**C1** 保存したマップを開くと、すべてのタイルと出現地点が保存前と同じ位置に表示される。", "**C2** 壊れたファイルを開くと「読み込めません」と表示される。"))
	d.write("sprint-4-grade.md", grade("sprint-4", "**C1** PASS", "**C2** FAIL: 何も表示されず、画面が白いままになる。"))
	d.write("tasks.md", breakdown("[test] Fill an area"))
	d.write("thoughts.md", "Some thoughts.\n")
	return d
}

func TestGoldenFrames(t *testing.T) {
	for _, size := range [][2]int{{40, 12}, {80, 24}, {160, 30}} {
		t.Run(fmt.Sprint(size[0]), func(t *testing.T) {
			d := negotiated(t, size[0], size[1])
			var got strings.Builder
			for _, step := range []string{
				"g", "enter", "space", "[", "] a", "esc k e", "esc : rev",
				"esc d", "H", "0 j enter", "j f", "esc A", "esc ?",
			} {
				d.press(strings.Fields(step)...)
				fmt.Fprintf(&got, "=== %s\n%s\n", step, d.frame())
			}
			path := filepath.Join("testdata", fmt.Sprintf("frames-%d.txt", size[0]))
			if *update {
				d.must(os.WriteFile(path, []byte(got.String()), 0o644))
			}
			want, err := os.ReadFile(path)
			d.must(err)
			wanted := strings.Split(string(want), "=== ")
			for i, frame := range strings.Split(got.String(), "=== ") {
				if i >= len(wanted) || frame != wanted[i] {
					t.Fatalf("after %s\ndiffers from %s; go test ./ui -run Golden -update rewrites it", frame, path)
				}
			}
		})
	}
}

// sound checks that a frame fits its terminal, and holds no sequence but styles.
func (d *desk) sound(styles *regexp.Regexp, after any) {
	d.Helper()
	lines := strings.Split(d.app.View(), "\n")
	if len(lines) != d.app.display.height {
		d.Fatalf("after %v: %d lines for a height of %d", after, len(lines), d.app.display.height)
	}
	for _, line := range lines {
		plain := styles.ReplaceAllString(line, "")
		if ansi.StringWidth(line) > d.app.display.width ||
			sanitize.Line(plain) != plain || strings.Contains(line, "\x1b[8m") {
			d.Fatalf("after %v, at width %d: %q", after, d.app.display.width, line)
		}
	}
}

const hostile = "red \x1b[8m title \x1b]0;owned\a turn \u202e entity &#27;[8m &#x9b;2J &amp;#27;[8m " +
	"&\\#27;[2J 👩‍👩‍👧 e\u0301"

func withHostileText(d *desk) {
	d.write("sprint-5-contract.md", proposal("sprint-5", hostile, "**C1** "+hostile+"\n  - check: `"+hostile+"`")+
		"\n## "+hostile+"\n<div>&<b></b>#27;[2J</div>\n\n| a | b |\n|---|---|\n| "+hostile+" | [x](&#27;c) |\n")
	d.write("sprint-5-review.md",
		review("sprint-5", "revise", "**C1** OBJECT: "+hostile, "**NEW** "+hostile)+"\n"+hostile+"\n")
	d.write("sprint-5-grade.md", grade("sprint-5", "**C1** FAIL: "+hostile, "**C7** PASS: "+hostile))
	d.write("odd \u202e name.md", "Nothing.\n")
}

func TestAgentsTextNeverDrivesTheTerminal(t *testing.T) {
	d := newDesk(t)
	delete(d.env, "NO_COLOR")
	withHostileText(d.start(120, 60))
	styles := regexp.MustCompile(`\x1b\[[\d;]*m`)
	for _, step := range []string{
		"1", "a", "esc e", "esc 2", "f", "esc A", "esc 3", "H enter", "esc 0 G P", "esc g d",
	} {
		d.press(strings.Fields(step)...)
		d.sound(styles, step)
	}
	d.see("red ␛[8m", "entity ␛[8m", "U+202E")
}

func TestRandomInputNeverPanicsOrOverflows(t *testing.T) {
	names := []string{
		"y", "y", "y", "enter", "enter", "esc", "esc", "backspace", "left",
		"ctrl+j", "ctrl+r", "ctrl+left", "ctrl+w", "漢字", "some words",
	}
	for _, group := range keys.Table() {
		for _, b := range group.Bindings {
			// The checks would run the fixtures' commands.
			if !slices.Contains([]keys.Action{keys.Verify, keys.Baseline, keys.Combine, keys.Menu}, b.Action) {
				names = append(names, b.Keys...)
			}
		}
	}
	styles := regexp.MustCompile(`\x1b\[[\d;]*m`)
	for seed := range uint64(3) {
		d, random := negotiated(t, 80, 24), rand.New(rand.NewPCG(seed, 1))
		withHostileText(d)
		d.write("notes/current-task.md", plan)
		delete(d.env, "NO_COLOR")
		d.start(80, 24)
		for step := range 700 {
			var msg tea.Msg = keyOf(names[random.IntN(len(names))])
			switch roll := random.IntN(100); {
			case roll < 4:
				msg = tea.WindowSizeMsg{Width: 1 + random.IntN(12), Height: 1 + random.IntN(8)}
			case roll < 10:
				msg = tea.WindowSizeMsg{Width: 1 + random.IntN(200), Height: 1 + random.IntN(60)}
			case roll < 13:
				msg = tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(hostile + "\n"), Paste: true}
			case roll < 20:
				msg = tea.MouseMsg{
					X: random.IntN(d.app.display.width), Y: random.IntN(d.app.display.height),
					Button: tea.MouseButton(1 + random.IntN(5)),
				}
			case roll < 21:
				d.put(proposalFile, editor(numbered(1+random.IntN(9))...)).scan()
			case roll < 23:
				d.scan()
			}
			d.send(msg)
			d.sound(styles, fmt.Sprint("seed ", seed, " step ", step, " ", msg))
			if random.IntN(3) > 0 {
				d.pause()
			}
		}
	}
}
