package cmdenv

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"parley/model/sanitize"
)

// Schema is the "schema" field of every JSON report.
const Schema = 1

// JSON prints a report, indented.
func JSON(w io.Writer, report any) error { return encode(w, report, "  ") }

// JSONLine prints a report on one line.
func JSONLine(w io.Writer, report any) error { return encode(w, report, "") }

func encode(w io.Writer, report any, indent string) error {
	var buf bytes.Buffer
	encoder := json.NewEncoder(&buf)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	if err := encoder.Encode(report); err != nil {
		return err
	}
	_, err := w.Write(escapeHidden(buf.Bytes()))
	return err
}

// escapeHidden spells as \uXXXX what the encoder lets through but a terminal
// would obey or hide. The decoded value stays the same.
func escapeHidden(data []byte) []byte {
	out := make([]byte, 0, len(data))
	for _, r := range string(data) {
		if r < unicode.MaxASCII || sanitize.Line(string(r)) == string(r) {
			out = utf8.AppendRune(out, r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			out = fmt.Appendf(out, `\u%04x`, unit)
		}
	}
	return out
}

// List returns items, or an empty list for nil, so that JSON never has null
// where it promises an array.
func List[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}
