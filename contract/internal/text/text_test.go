package text

import (
	"bytes"
	"encoding/binary"
	"testing"
)

func TestEveryEncodingComesBack(t *testing.T) {
	const content = "# 验收标准 🎉\r\n- café\r\n"
	for _, enc := range []Encoding{{}, {bom: true}, {binary.LittleEndian, true}, {binary.BigEndian, true}, {order: binary.LittleEndian}, {order: binary.BigEndian}} {
		got, found, err := Decode("a.md", Encode(content, enc))
		if err != nil || got != content || found != enc {
			t.Errorf("%v: read %q as %v, error %v", enc, got, found, err)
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
		if s, enc, err := Decode("a.md", data); err == nil && !bytes.Equal(Encode(s, enc), data) {
			t.Errorf("%q does not come back", data)
		}
	})
}
