package git

import "testing"

func FuzzOutput(f *testing.F) {
	f.Add(":100644 100644 a b R100\x00old\x00new\x001\t2\t\x00old\x00new\x00")
	f.Add("abc 17 subject\x00\n:000000 100644 0 b A\x00path\x00")
	f.Fuzz(func(t *testing.T, out string) {
		for _, c := range parseChanges(splitNUL(out)) {
			if c.From != "" && c.Status != Renamed {
				t.Errorf("%+v has an old path", c)
			}
		}
		for _, c := range parseLog(splitNUL(out)) {
			if len(c.Paths) != len(c.blobs) {
				t.Errorf("%+v: paths and blobs differ in number", c)
			}
		}
	})
}
