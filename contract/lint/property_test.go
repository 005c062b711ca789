package lint

import (
	"math/rand/v2"
	"strings"
	"testing"
)

// checkWording holds for any two texts: findings are well formed, and a wording
// is never weaker than itself, nor the person's own.
func checkWording(t *testing.T, before, after string) {
	t.Helper()
	parseSignature(before).clash(after)
	for _, f := range propose("C1|"+before, "C2|"+after).review(revise, "C2|object|"+before, "|new|"+after).
		revise("C1|" + after + before).findings() {
		if f.Message == "" || f.Line < 1 || f.Fix == "" {
			t.Errorf("%q, %q: got %+v", before, after, f)
		}
	}
	for _, s := range []*story{
		propose("C1|" + before).revise("C1|" + before + "|npm test"), propose("C1|" + before).amend("C1|" + after),
	} {
		if !strings.Contains(before, "|") {
			expect(t, before+" → "+after, s.findings(), Weakened)
		}
	}
}

func TestAnyWording(t *testing.T) {
	words := strings.Fields(`no not more than at most up to within a hour under of or less in
		is returns responds with 404 200
		1,000 2.5 0 k + % ms s
		must should all some critical and , . ; ( ) : - < >= ≤ " “ ” 「 秒以内 不超过
		fast works well as appropriate TBD [ ] def f( -> str takes two arguments
		remove it be dropped C1 criteria 1-3 / rejected supports` + " `")
	r := rand.New(rand.NewPCG(5, 5))
	sentence := func() string {
		var b strings.Builder
		for range r.IntN(9) {
			b.WriteString(words[r.IntN(len(words))])
			if r.IntN(7) > 0 {
				b.WriteByte(' ')
			}
		}
		return b.String()
	}
	for range 1000 {
		stem := sentence()
		checkWording(t, stem+sentence(), stem+sentence())
	}
}

func FuzzWording(f *testing.F) {
	f.Add("no more than 1,000.5 ms `x` \"y\" ≤ 2秒以内", "def f(a, b=1) -> str takes no arguments [your x]")
	f.Fuzz(checkWording)
}
