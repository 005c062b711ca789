// Package natural orders names as people do, so that sprint-2 comes before
// sprint-10. It is pure.
package natural

import (
	"cmp"
	"strings"
)

// Compare orders two names, reading each run of digits as a number.
func Compare(a, b string) int {
	for a != "" && b != "" {
		m, n := Digits(a), Digits(b)
		order := cmp.Compare(a[0], b[0])
		if m > 0 && n > 0 {
			x, y := strings.TrimLeft(a[:m], "0"), strings.TrimLeft(b[:n], "0")
			order = cmp.Or(cmp.Compare(len(x), len(y)), cmp.Compare(x, y))
		} else {
			m = 1
			n = 1
		}
		if order != 0 {
			return order
		}
		a = a[m:]
		b = b[n:]
	}
	return cmp.Compare(len(a), len(b))
}

// Digits counts the digits that a name starts with.
func Digits(s string) int {
	n := 0
	for n < len(s) && '0' <= s[n] && s[n] <= '9' {
		n++
	}
	return n
}
