package align

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// shapes write the nth criterion of a large contract.
var shapes = map[string]func(n int) string{
	"varied": func(n int) string {
		r := rand.New(rand.NewPCG(uint64(n), 1))
		words := make([]string, 8+r.IntN(6))
		for i := range words {
			k := r.IntN(1 + r.IntN(4000))
			words[i] = string([]byte{
				"bcdfghjklmnpqrtvwxzb"[k%20], "aou"[k/20%3], "bcdfghjklm"[k/60%10], "aou"[k/600%3], "kpt"[k/1800],
			})
		}
		return strings.Join(words, " ")
	},
	"near-identical": func(n int) string {
		return fmt.Sprintf("The page for widget %d loads and shows its title to the user", n)
	},
	"few-words": func(n int) string {
		return fmt.Sprintf("Role r%d can run action a%d on object o%d in state s%d", n%10, n/10%10, n/100%10, n/1000)
	},
	"unspaced": func(n int) string {
		r := rand.New(rand.NewPCG(uint64(n), 2))
		text := []rune("用户可以")
		for range 12 {
			text = append(text, rune(0x4e00+r.IntN(400)))
		}
		return string(text)
	},
}

func numbered(n int, text func(int) string) []Item {
	criteria := make([]Item, n)
	for i := range criteria {
		criteria[i] = Item{ID: fmt.Sprint("C", i+1), Text: text(i)}
	}
	return criteria
}

// revise shuffles, drops a tenth, rewords a share and renumbers. It returns
// where each criterion came from.
func revise(r *rand.Rand, before []Item, reworded float64) (after []Item, origin []int) {
	origin = r.Perm(len(before))[len(before)/10:]
	for i, from := range origin {
		c := Item{ID: fmt.Sprint("C", i+1), Text: before[from].Text}
		if r.Float64() < reworded {
			c.Text = "Now " + c.Text + " at once"
		}
		after = append(after, c)
	}
	return after, origin
}

func TestRoundsFollowsAnyRevision(t *testing.T) {
	for shape, text := range shapes {
		for seed := range uint64(20) {
			r := rand.New(rand.NewPCG(seed, 0))
			before := numbered(1+r.IntN(150), text)
			after, want := revise(r, before, r.Float64())
			if got := Rounds(before, after); !slices.Equal(got, want) {
				t.Fatalf("%s, seed %d: got %v, want %v", shape, seed, got, want)
			}
		}
	}
}

func TestRoundsFollowsALargeRevision(t *testing.T) {
	for shape, text := range shapes {
		before := numbered(2700, text)
		after, want := revise(rand.New(rand.NewPCG(1, 0)), before, 1)
		wrong := 0
		for i, from := range Rounds(before, after) {
			if from != want[i] {
				wrong++
			}
		}
		if wrong > 0 {
			t.Errorf("%s: %d of %d criteria were lost", shape, wrong, len(after))
		}
	}
}

func TestAGradeNeverLandsOnAnotherCriterion(t *testing.T) {
	for shape, text := range shapes {
		for seed := range uint64(20) {
			r := rand.New(rand.NewPCG(seed, 0))
			all := numbered(10+r.IntN(100), text)
			rows, origin := revise(r, all, r.Float64())
			for i := range rows {
				rows[i].Stance = Passes
			}
			// The last few were never agreed, though their rows carry agreed ids.
			agreed := all[:len(all)-5]
			for i, found := range Replies(agreed, rows) {
				if len(found) > 1 || len(found) == 1 && found[0] != origin[i] {
					t.Fatalf("%s, seed %d: %q landed on %q", shape, seed, rows[i].Text, agreed[found[0]].Text)
				}
				if found == nil && origin[i] < len(agreed) {
					t.Fatalf("%s, seed %d: %q found nothing", shape, seed, rows[i].Text)
				}
			}
		}
	}
}

func FuzzAlign(f *testing.F) {
	f.Add("C1-C3", "removes the \"active\" point", "删除 2.5 s 👩‍💻 C2")
	f.Add("", strings.Repeat("a b c ", 400)+"x", "y "+strings.Repeat("c a ", 600))
	f.Fuzz(func(t *testing.T, id, before, after string) {
		var was, now strings.Builder
		for _, c := range Changes(before, after) {
			if !c.Added {
				was.WriteString(c.Text)
			}
			if !c.Removed {
				now.WriteString(c.Text)
			}
		}
		if was.String() != before || now.String() != after {
			t.Errorf("the changes spell %q and %q", was.String(), now.String())
		}
		criteria := []Item{{ID: id, Text: before}, {ID: "C2", Text: after}}
		got := Rounds(criteria, []Item{{Text: after + " x"}, {ID: id, Text: after + " y"}})
		if got[0] >= 0 && got[0] == got[1] {
			t.Errorf("two criteria have the origin %d", got[0])
		}
		Replies(criteria,
			[]Item{{ID: id, Text: after, Stance: Passes}, {Note: before + id}, {Note: after, Stance: Requests}})
	})
}

func BenchmarkAlign(b *testing.B) {
	for _, n := range []int{270, 2700} {
		for _, shape := range []string{"varied", "near-identical", "few-words"} {
			before := numbered(n, shapes[shape])
			after, _ := revise(rand.New(rand.NewPCG(1, 0)), before, 1)
			for i := range after {
				after[i].Stance = Passes
			}
			b.Run(fmt.Sprintf("%d/%s/unchanged", n, shape), func(b *testing.B) {
				for b.Loop() {
					Rounds(before, before)
				}
			})
			b.Run(fmt.Sprintf("%d/%s/all-reworded", n, shape), func(b *testing.B) {
				for b.Loop() {
					Rounds(before, after)
				}
			})
			b.Run(fmt.Sprintf("%d/%s/reworded-grade", n, shape), func(b *testing.B) {
				for b.Loop() {
					Replies(before, after)
				}
			})
		}
	}
}
