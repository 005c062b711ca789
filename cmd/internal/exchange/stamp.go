package exchange

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/tidwall/sjson"
	"go.yaml.in/yaml/v3"

	"parley/contract"
)

// field is a bookkeeping field that ties a file to its role, contract or terms.
type field struct{ key, value string }

// stamp returns the file with as many of the fields as it can take and still
// read as doc does, and whether the result reads so at all.
func stamp(doc *contract.Document, opts contract.Options, fields ...field) ([]byte, bool) {
	readsAlike := func(text string) bool {
		after, err := contract.Read(doc.Path, []byte(text), opts)
		return err == nil && slices.EqualFunc(doc.Parts, after.Parts, saysTheSame)
	}
	text := doc.Text
	for _, f := range fields {
		if stamped := withField(doc.Format, text, f); readsAlike(stamped) {
			text = stamped
		}
	}
	return []byte(text), text != doc.Text || readsAlike(text)
}

func saysTheSame(a, b contract.Part) bool {
	return a.Role == b.Role && a.Verdict == b.Verdict && a.Terms == b.Terms && a.Unit == b.Unit &&
		slices.EqualFunc(a.Criteria, b.Criteria, func(c, d contract.Criterion) bool { return c.Text == d.Text && c.Mark == d.Mark })
}

// withField adds a top-level field, unless the text has one of that name.
func withField(format contract.Format, text string, f field) string {
	if format == contract.FormatJSON {
		return withJSONField(text, f)
	}
	newline := "\n"
	if strings.Contains(text, "\r\n") {
		newline = "\r\n"
	}
	line := f.key + ": " + scalar(f.value) + newline
	opening := "---" + newline
	body, opened := strings.CutPrefix(text, opening)
	header := body
	if format == contract.FormatMarkdown {
		var closed bool
		if header, _, closed = strings.Cut(body, "\n---"); !opened || !closed {
			return opening + line + opening + text
		}
	}
	switch {
	case strings.Contains("\n"+header, "\n"+f.key+":"):
		return text
	case opened:
		return opening + line + body
	}
	return line + text
}

func withJSONField(text string, f field) string {
	var object map[string]json.RawMessage
	if json.Unmarshal([]byte(text), &object) != nil || object[f.key] != nil {
		return text
	}
	if stamped, err := sjson.Set(text, f.key, f.value); err == nil {
		return stamped
	}
	return text
}

// scalar writes a string so that YAML reads it back as that string.
func scalar(value string) string {
	if data, err := yaml.Marshal(value); err == nil && bytes.Count(data, []byte("\n")) == 1 {
		return strings.TrimSpace(string(data))
	}
	return strconv.Quote(value)
}

// sniff tells the format of text that came without a file name.
func sniff(data []byte) contract.Format {
	text := strings.TrimSpace(strings.TrimPrefix(string(data), "\ufeff"))
	if strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[") && json.Valid([]byte(text)) {
		return contract.FormatJSON
	}
	if body, opened := strings.CutPrefix(text, "---"); opened {
		if strings.Contains(body, "\n---") {
			return contract.FormatMarkdown
		}
		text = body
	}
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line == "" || strings.HasPrefix(line, "#") {
			continue
		}
		// Prose has labels too, but capitalises them, and seldom parses.
		key, _, found := strings.Cut(strings.TrimPrefix(line, "- "), ":")
		isKey := found && key != "" && unicode.IsLower([]rune(key)[0]) && !strings.Contains(key, " ")
		if isKey && (strings.Contains(key, "_") || !strings.Contains(text, "\n- **") && !strings.Contains(text, "\n## ") && !strings.Contains(text, "\n|")) {
			return contract.FormatYAML
		}
		break
	}
	return contract.FormatMarkdown
}
