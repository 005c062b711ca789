package lint

import (
	"fmt"
	"testing"
)

func BenchmarkContract(b *testing.B) {
	for _, size := range [][2]int{{27, 3}, {2700, 1}, {2700, 3}, {27, 300}} {
		s := new(story)
		for round := range size[1] {
			lines := make([]string, size[0])
			for i := range lines {
				limit := 500
				if i%9 == 0 {
					limit -= round
				}
				lines[i] = fmt.Sprintf("C%d|The page for widget %d shows its title and owner within %d ms|npm test -- w%[2]d", i+1, i, limit)
			}
			s.revise(lines...).review(revise, "C1|object|too slow", "C2|ok")
		}
		b.Run(fmt.Sprintf("%d criteria, %d rounds", size[0], size[1]), func(b *testing.B) {
			for b.Loop() {
				s.findings()
			}
		})
	}
}

func FuzzWording(f *testing.F) {
	f.Add("no more than 1,000.5 ms `x` \"y\" ≤ 2秒以内", "def f(a, b=1) -> str takes no arguments [your x]")
	f.Fuzz(func(t *testing.T, before, after string) {
		parseSignature(before).clash(after)
		for _, finding := range propose("C1|"+before, "C2|"+after).review(revise, "C2|object|"+before).revise("C1|" + before + after).findings() {
			if finding.Message == "" || finding.Line < 1 {
				t.Errorf("got %+v", finding)
			}
		}
	})
}
