package cells_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"parley/ui/cells"
	"parley/ui/keys"
	"parley/ui/theme"
)

const red theme.Style = "\x1b[31m"

func TestWrap(t *testing.T) {
	for _, c := range []struct {
		text  string
		width int
		want  []string
	}{
		{"one two three", 7, []string{"one two", "three"}},
		{"  indented\n\nnext", 20, []string{"  indented", "", "next"}},
		{"run it --dry-run - twice", 10, []string{"run it", "--dry-run", "- twice"}},
		{"unbreakable", 4, []string{"unbr", "eaka", "ble"}},
		{"保存する。次へ", 8, []string{"保存す", "る。次へ"}},
		{"開くと「失敗」", 8, []string{"開くと", "「失敗」"}},
		{"저장하면 목록에 보인다", 12, []string{"저장하면", "목록에", "보인다"}},
		{"a " + red.Paint("b c") + " d", 3, []string{"a " + red.Paint("b"), red.Paint("c") + " d"}},
	} {
		if got := cells.Wrap(c.text, c.width); !slices.Equal(got, c.want) {
			t.Errorf("Wrap(%q, %d) = %q, want %q", c.text, c.width, got, c.want)
		}
	}
}

func TestWidthsAgreeWithTheRendererAndNoTextIsLost(t *testing.T) {
	pieces := []string{
		"a", "word", " ", " ", "漢", "。", "-", "--flag", "👩‍👩‍👧", "e\u0301",
		"✓", "│", "─", "❤️", "🇯🇵", red.Paint("red words"), "한",
	}
	random := rand.New(rand.NewPCG(1, 2))
	squeezed := func(s string) string { return strings.ReplaceAll(cells.Plain(s), " ", "") }
	for range 2000 {
		text, width := "", 2+random.IntN(20)
		for range random.IntN(15) {
			text += pieces[random.IntN(len(pieces))]
		}
		lines := cells.Wrap(text, width)
		tooWide := func(line string) bool { return ansi.StringWidth(line) > width }
		switch {
		case cells.Width(text) != ansi.StringWidth(text):
			t.Fatalf("%q is %d wide, and %d to the renderer", text, cells.Width(text), ansi.StringWidth(text))
		case ansi.StringWidth(cells.Fit(text, width, "…")) != width:
			t.Fatalf("Fit(%q, %d) = %q", text, width, cells.Fit(text, width, "…"))
		case squeezed(strings.Join(lines, "")) != squeezed(text), slices.ContainsFunc(lines, tooWide):
			t.Fatalf("Wrap(%q, %d) = %q", text, width, lines)
		}
	}
}

func TestHighlightKeepsTheStylesAroundAMatch(t *testing.T) {
	const match theme.Style = "\x1b[7m"
	want := string(red) + "a " + match.Paint("Tile") + string(red) + "s" + theme.Reset
	if got := cells.Highlight(red.Paint("a Tiles"), "tile", match); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestMovingDownAListShowsEveryLineAndDrawsFewRows(t *testing.T) {
	plain, heights, drawn := theme.New(theme.ASCII, theme.Terminal{NoColour: true}), []int{1, 9, 2, 1, 4, 12, 1}, 0
	draw := func(i int) (row cells.Row) {
		drawn++
		for line := range heights[i%len(heights)] {
			row.Body = append(row.Body, fmt.Sprint(i, ".", line))
		}
		return row
	}
	var list cells.List
	list.Set(len(heights), 5, draw)
	seen := map[string]bool{}
	for range 30 {
		for _, line := range list.View(plain) {
			seen[cells.Plain(line)[1:]] = true
		}
		list.Move(keys.Down)
	}
	if len(seen) != 30 {
		t.Errorf("saw %d of 30 lines", len(seen))
	}
	drawn = 0
	list.Set(100_000, 5, draw)
	list.Move(keys.Bottom)
	if view := list.View(plain); drawn > 10 || !strings.Contains(view[len(view)-1], "99999.") {
		t.Errorf("drew %d rows for %q", drawn, view)
	}
}

// BenchmarkList compares laying out 2,700 rows lazily with drawing them all for a viewport.
func BenchmarkList(b *testing.B) {
	const rows, height = 2700, 40
	plain := theme.New(theme.ASCII, theme.Terminal{NoColour: true})
	draw := func(i int) cells.Row {
		text := fmt.Sprintf("Request %d returns status 200 with the item's name, its owner and the date of its change",
			i)
		return cells.Row{Body: cells.Beside(cells.Hang("C1 ", text, 60), 60, " | ", []string{"OK"})}
	}
	b.Run("lazy", func(b *testing.B) {
		for b.Loop() {
			var list cells.List
			list.Set(rows, height, draw)
			list.View(plain)
		}
	})
	b.Run("viewport", func(b *testing.B) {
		for b.Loop() {
			var lines []string
			for i := range rows {
				lines = append(lines, draw(i).Body...)
			}
			var pager cells.Pager
			pager.Set(lines, height)
			pager.View()
		}
	})
}
