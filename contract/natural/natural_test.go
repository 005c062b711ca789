package natural

import "testing"

func TestCompare(t *testing.T) {
	ordered := []string{
		"", "1.2", "1.10", "export", "sprint", "sprint-02", "sprint-2-patch", "sprint-9", "sprint-10", "sprint-a",
	}
	for i, a := range ordered {
		for _, b := range ordered[i+1:] {
			if Compare(a, b) >= 0 || Compare(b, a) <= 0 {
				t.Errorf("%q does not come before %q", a, b)
			}
		}
	}
}
