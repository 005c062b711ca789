package cells_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"parley/ui/cells"
	"parley/ui/keys"
)

func TestAScrollMovesAsAPagerDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	moves := []keys.Action{keys.Down, keys.Up, keys.PageDown, keys.PageUp, keys.Top, keys.Bottom}
	for range 200 {
		var all []string
		var blocks []cells.Block
		for range random.IntN(30) {
			from := len(all)
			for range 1 + random.IntN(9) {
				all = append(all, fmt.Sprint(len(all)))
			}
			blocks = append(blocks, cells.Drawn(all[from:]...))
		}
		var scroll cells.Scroll
		var pager cells.Pager
		height := 1 + random.IntN(20)
		scroll.Set(blocks)
		pager.Set(all, height)
		for range 40 {
			got, want := scroll.View(height), pager.View()
			below, _ := scroll.Below()
			if !slices.Equal(got, want) || len(got) > 0 && got[len(got)-1] != all[len(all)-1-below] {
				t.Fatalf("of %d lines got %v and %d below, want %v", len(all), got, below, want)
			}
			move := moves[random.IntN(len(moves))]
			scroll.Move(move)
			pager.Move(move)
		}
	}
}

func TestAScrollDrawsOnlyWhatIsInView(t *testing.T) {
	drawn := 0
	var scroll cells.Scroll
	scroll.Set(slices.Repeat([]cells.Block{func() []string { drawn++; return []string{"a", "b"} }}, 5000))
	scroll.View(10)
	if below, exact := scroll.Below(); exact || below < 4990 {
		t.Errorf("%d below, exact %v", below, exact)
	}
	scroll.Move(keys.Bottom)
	scroll.View(10)
	if below, exact := scroll.Below(); !exact || below != 0 || drawn != 10 {
		t.Errorf("%d below, exact %v, after drawing %d", below, exact, drawn)
	}
}

func TestMatches(t *testing.T) {
	for query, want := range map[string]bool{
		"": true, "fill": true, "THE": true, "über": true, "s ü": true,
		"`/a": true, "保存": true, "fills x": false, "保存!": false,
	} {
		if got := cells.Matches(query, "other", "Fills Über the `/A` 保存"); got != want {
			t.Errorf("%q: got %v", query, got)
		}
	}
}

func TestALongPathBreaksAtAJoint(t *testing.T) {
	got, want := cells.Wrap("plugins/editor/manifest.json", 20), []string{"plugins/editor/", "manifest.json"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
