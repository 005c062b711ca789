// Package text turns a file's bytes into UTF-8 and back, and names places in
// the result. It knows nothing of what the text says.
package text

import (
	"bytes"
	"fmt"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The limits of one file.
const (
	MaxBytes    = 8 << 20
	MaxCriteria = 10_000
	MaxDepth    = 64
)

// Span is a half-open range of bytes.
type Span struct{ Start, End int }

// Holds reports whether the offset lies in the range.
func (s Span) Holds(offset int) bool { return s.Start <= offset && offset < s.End }

// Error says why a file cannot be read or edited.
type Error struct {
	Path string
	// Line is 0 when the cause is the file as a whole.
	Line  int
	Cause string
}

func (e *Error) Error() string {
	if e.Line > 0 {
		return fmt.Sprintf("%s:%d: %s", e.Path, e.Line, e.Cause)
	}
	return e.Path + ": " + e.Cause
}

// Decode returns a file as UTF-8 without a byte order mark, line ends as saved.
func Decode(path string, data []byte) (string, *Error) {
	if len(data) > MaxBytes {
		return "", &Error{Path: path, Cause: fmt.Sprintf("larger than the limit of %d MiB", MaxBytes>>20)}
	}
	decoder := transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator)
	decoded, _, err := transform.Bytes(decoder, data)
	content := string(decoded)
	switch {
	case err != nil:
		line := NewLines(content).Line(len(content))
		return "", &Error{Path: path, Line: line, Cause: "not valid UTF-8; save it as UTF-8"}
	case strings.Contains(content, "\x00"):
		return "", &Error{Path: path, Cause: "binary data, or UTF-16 without a byte order mark; save it as UTF-8"}
	}
	return content, nil
}

// marked holds the encoding that each byte order mark stands for.
var marked = map[string]encoding.Encoding{
	"\xef\xbb\xbf": unicode.UTF8BOM,
	"\xff\xfe":     unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
	"\xfe\xff":     unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
}

// EncodeLike returns content in the encoding of the file that it was decoded from.
func EncodeLike(original []byte, content string) []byte {
	for mark, saved := range marked {
		if bytes.HasPrefix(original, []byte(mark)) {
			encoded, _ := saved.NewEncoder().Bytes([]byte(content)) // These encode every character.
			return encoded
		}
	}
	return []byte(content)
}
