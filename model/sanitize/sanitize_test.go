package sanitize

import "testing"

func TestMarks(t *testing.T) {
	for _, c := range []struct{ in, line, text string }{
		{"plain 保存 👩‍💻", "plain 保存 👩‍💻", "plain 保存 👩‍💻"},
		{"\x1b[2Jgone", "␛[2Jgone", "␛[2Jgone"},
		{"a\r\nb\tc", "a␍␊b c", "a\nb    c"},
		{"over\rwritten\x7f", "over␍written␡", "over␍written␡"},
		{"a\u202eb\u200bc\u009bd", "a<U+202E>b<U+200B>c<U+009B>d", "a<U+202E>b<U+200B>c<U+009B>d"},
		{"bad\x9bbyte", "bad\ufffdbyte", "bad\ufffdbyte"},
	} {
		if got := Line(c.in); got != c.line {
			t.Errorf("Line(%q) = %q, want %q", c.in, got, c.line)
		}
		if got := Text(c.in); got != c.text {
			t.Errorf("Text(%q) = %q, want %q", c.in, got, c.text)
		}
	}
}
