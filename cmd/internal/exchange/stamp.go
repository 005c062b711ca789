package exchange

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tidwall/sjson"
	"go.yaml.in/yaml/v3"

	"parley/contract"
)

// field is a bookkeeping field that ties a file to its role, contract or terms.
type field struct{ key, value string }

// stamp adds to a file each field that does not change how it reads. The bool
// is false if the result, read with opts, differs from doc.
func stamp(doc *contract.Document, opts contract.Options, fields ...field) ([]byte, bool) {
	readsAlike := func(text string) bool {
		after, err := contract.Read(doc.Path, []byte(text), opts)
		return err == nil && slices.EqualFunc(doc.Parts, after.Parts, sameMeaning)
	}
	text := doc.Text
	for _, f := range fields {
		if stamped := withField(doc.Format, text, f); readsAlike(stamped) {
			text = stamped
		}
	}
	return []byte(text), text != doc.Text || readsAlike(text)
}

func sameMeaning(a, b contract.Part) bool {
	sameCriterion := func(c, d contract.Criterion) bool { return c.Text == d.Text && c.Mark == d.Mark }
	sameKind := a.Role == b.Role && a.Unit == b.Unit
	sameContent := a.Verdict == b.Verdict && a.Terms == b.Terms
	return sameKind && sameContent && slices.EqualFunc(a.Criteria, b.Criteria, sameCriterion)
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

// guessFormat tells the format of text that came without a file name.
func guessFormat(data []byte) contract.Format {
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
		if isYAMLKey(line, text) {
			return contract.FormatYAML
		}
		break
	}
	return contract.FormatMarkdown
}

// isYAMLKey reports whether a text's first line is a YAML key. Prose has labels
// too, but they are capitalised, or Markdown follows them.
func isYAMLKey(line, text string) bool {
	key, _, found := strings.Cut(strings.TrimPrefix(line, "- "), ":")
	first, _ := utf8.DecodeRuneInString(key)
	if !found || !unicode.IsLower(first) || strings.Contains(key, " ") {
		return false
	}
	hasMarkdown := strings.Contains(text, "\n- **") || strings.Contains(text, "\n## ") || strings.Contains(text, "\n|")
	return strings.Contains(key, "_") || !hasMarkdown
}
