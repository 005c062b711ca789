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
				lines[i] = fmt.Sprintf("C%d|The page for widget %d shows its title and owner within %d ms|npm test "+
					"-- w%[2]d", i+1, i, limit)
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
