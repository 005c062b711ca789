// Package text turns a file's bytes into UTF-8 and back, and offsets into line
// numbers. It knows nothing of what the text says.
package text

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"parley/contract/internal/part"
)

// Encoding is how a file was saved. The zero value is UTF-8 without a byte
// order mark.
type Encoding struct {
	// order is nil for UTF-8.
	order byteOrder
	bom   bool
}

type byteOrder interface {
	binary.ByteOrder
	binary.AppendByteOrder
}

const bom = "\ufeff"

// Decode returns the file as UTF-8 without a byte order mark, line ends as
// saved. The error is a *part.Error, for a file that is too large or not text.
func Decode(path string, data []byte) (string, Encoding, error) {
	if len(data) > part.MaxBytes {
		return "", Encoding{}, &part.Error{Path: path, Cause: fmt.Sprintf("larger than the limit of %d MiB", part.MaxBytes>>20)}
	}
	enc, body := sniff(data)
	var (
		s   string
		bad int
	)
	if enc.order == nil {
		s = string(body)
		bad = firstInvalid(s)
	} else {
		s, bad = fromUTF16(body, enc.order)
	}
	if strings.IndexByte(s, 0) >= 0 {
		return "", enc, &part.Error{Path: path, Cause: "binary data, not text"}
	}
	if bad >= 0 {
		return "", enc, &part.Error{Path: path, Line: NewLines(s).Line(bad), Cause: "not valid UTF-8 or UTF-16 text; save it as UTF-8"}
	}
	return s, enc, nil
}

// Encode is the inverse of Decode.
func Encode(s string, enc Encoding) []byte {
	if enc.bom {
		s = bom + s
	}
	if enc.order == nil {
		return []byte(s)
	}
	out := make([]byte, 0, 2*len(s))
	for _, unit := range utf16.Encode([]rune(s)) {
		out = enc.order.AppendUint16(out, unit)
	}
	return out
}

func sniff(data []byte) (Encoding, []byte) {
	switch {
	case bytes.HasPrefix(data, []byte(bom)):
		return Encoding{bom: true}, data[len(bom):]
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}):
		return Encoding{binary.LittleEndian, true}, data[2:]
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}):
		return Encoding{binary.BigEndian, true}, data[2:]
	}
	// Without a mark, UTF-16 shows in its ASCII characters, which even Chinese
	// Markdown has: their zero bytes all fall on one side.
	var zeros [2]int
	head := data[:min(len(data), 4096)]
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch least := len(head) / 32; {
	case len(data)%2 != 0:
	case zeros[1] > least && zeros[1] > 4*zeros[0]:
		return Encoding{order: binary.LittleEndian}, data
	case zeros[0] > least && zeros[0] > 4*zeros[1]:
		return Encoding{order: binary.BigEndian}, data
	}
	return Encoding{}, data
}

// fromUTF16 also returns the offset in the result at which decoding failed, or -1.
func fromUTF16(data []byte, order byteOrder) (string, int) {
	var out strings.Builder
	out.Grow(len(data) / 2)
	for ; len(data) >= 2; data = data[2:] {
		r := rune(order.Uint16(data))
		if utf16.IsSurrogate(r) {
			if len(data) < 4 {
				break
			}
			if r = utf16.DecodeRune(r, rune(order.Uint16(data[2:]))); r == utf8.RuneError {
				break
			}
			data = data[2:]
		}
		out.WriteRune(r)
	}
	if len(data) > 0 {
		return out.String(), out.Len()
	}
	return out.String(), -1
}

func firstInvalid(s string) int {
	if utf8.ValidString(s) {
		return -1
	}
	for i, r := range s {
		if r == utf8.RuneError && !strings.HasPrefix(s[i:], "\ufffd") {
			return i
		}
	}
	return -1
}
