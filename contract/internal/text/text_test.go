package text

import (
	"bytes"
	"testing"
	"unicode/utf8"
)

func TestEveryEncodingComesBack(t *testing.T) {
	const content = "é🎉\r\n"
	for _, saved := range []string{
		content,
		"\xef\xbb\xbf" + content,
		"\xff\xfe\xe9\x00\x3c\xd8\x89\xdf\r\x00\n\x00",
		"\xfe\xff\x00\xe9\xd8\x3c\xdf\x89\x00\r\x00\n",
	} {
		got, err := Decode("a.md", []byte(saved))
		if err != nil || got != content {
			t.Errorf("%q is read as %q, error %v", saved, got, err)
		}
		if back := EncodeLike([]byte(saved), got); !bytes.Equal(back, []byte(saved)) {
			t.Errorf("%q comes back as %q", saved, back)
		}
	}
}

func TestLines(t *testing.T) {
	lines := NewLines("a\r\nb\rc\nd")
	for offset, want := range []int{1, 1, 1, 2, 2, 3, 3, 4} {
		if got := lines.Line(offset); got != want {
			t.Errorf("offset %d is on line %d, want %d", offset, got, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte("\xff\xfea\x00\x3c\xd8\x89\xdf"))
	f.Add([]byte("\xef\xbb\xbfplain"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if s, err := Decode("a.md", data); err == nil && !utf8.ValidString(s) {
			t.Errorf("%q is read as %q, which is not UTF-8", data, s)
		}
	})
}
