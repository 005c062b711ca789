package english

import "testing"

func TestWords(t *testing.T) {
	for _, test := range []struct{ got, want string }{
		{Count(0, "round"), "0 rounds"},
		{Count(1, "criterion"), "1 criterion"},
		{Count(2, "open criterion"), "2 open criteria"},
		{Clip("列表不变", 4), "列表不变"},
		{Clip("列表不变了", 4), "列表不…"},
		{Clip("one, two", 6), "one…"},
	} {
		if test.got != test.want {
			t.Errorf("got %q, want %q", test.got, test.want)
		}
	}
}
