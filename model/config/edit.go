package config

import (
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"parley/contract"
)

// Path is where a workspace keeps its config.
const Path = ".parley/config.yaml"

// AddRule returns the config with a rule put first, so that it wins. Comments
// and all else stay as they are.
func AddRule(data []byte, rule Rule) ([]byte, error) {
	want, err := Parse(Path, data)
	if err != nil || len(want.Rules) > 0 && want.Rules[0] == rule {
		return data, err
	}
	want.Rules = slices.Insert(want.Rules, 0, rule)
	d := newDraft(data)
	d.insertItem("rules",
		field{"match", rule.Match}, field{"role", string(rule.Role)}, field{"contract", rule.Contract})
	return d.finish(want)
}

// AddRowRule is AddRule for a rule about a row.
func AddRowRule(data []byte, rule RowRule) ([]byte, error) {
	want, err := Parse(Path, data)
	if err != nil || len(want.Rows) > 0 && want.Rows[0] == rule {
		return data, err
	}
	want.Rows = slices.Insert(want.Rows, 0, rule)
	d := newDraft(data)
	d.insertItem("rows", field{"contract", rule.Contract}, field{"row", rule.Row}, field{"criterion", rule.Criterion})
	return d.finish(want)
}

// SetCriteria returns the config with list as the criteria of the contract id.
// Comments and all else stay as they are.
func SetCriteria(data []byte, id, list string) ([]byte, error) {
	want, err := Parse(Path, data)
	if err != nil {
		return nil, err
	}
	want.Criteria = maps.Collect(maps.All(want.Criteria))
	want.Criteria[id] = list
	d := newDraft(data)
	if old := find(find(d.root, "criteria").value, id).value; old != nil {
		d.replace(old, strconv.Quote(list))
	} else {
		entry := strconv.Quote(id) + ": " + strconv.Quote(list)
		d.insert("criteria", entry, entry)
	}
	return d.finish(want)
}

// SetSpec returns the config with a spec, and the list in it that holds the features.
// Either may be empty, to let Parley choose. Comments and all else stay as they are.
func SetSpec(data []byte, file, list string) ([]byte, error) {
	for _, f := range []field{{"spec", file}, {"spec_list", list}} {
		want, err := Parse(Path, data)
		if err != nil {
			return nil, err
		}
		if f.key == "spec" {
			want.Spec = file
		} else {
			want.SpecList = list
		}
		d := newDraft(data)
		if old := find(d.root, f.key).value; old != nil {
			d.replace(old, strconv.Quote(f.value))
		} else if f.value != "" {
			d.text += f.key + ": " + strconv.Quote(f.value) + "\n"
		}
		if data, err = d.finish(want); err != nil {
			return nil, err
		}
	}
	return data, nil
}

// draft is a config's text under edit, with "\n" line ends.
type draft struct {
	text, mark, lineEnd string
	root                *yaml.Node
}

// newDraft takes bytes that are known to parse.
func newDraft(data []byte) *draft {
	d := &draft{lineEnd: "\n"}
	d.root, _ = parse(Path, data)
	text, marked := strings.CutPrefix(string(data), byteOrderMark)
	if marked {
		d.mark = byteOrderMark
	}
	if strings.Contains(text, "\r\n") {
		d.lineEnd = "\r\n"
	}
	d.text = strings.ReplaceAll(text, "\r\n", "\n")
	if d.text != "" && !strings.HasSuffix(d.text, "\n") {
		d.text += "\n"
	}
	return d
}

// find returns a mapping's entry for the key, or the zero pair.
func find(node *yaml.Node, key string) pair {
	for entry := range pairs(node) {
		if entry.key.Value == key {
			return entry
		}
	}
	return pair{}
}

// offset is where a node's token starts in the text.
func (d *draft) offset(node *yaml.Node) int {
	start := 0
	for range node.Line - 1 {
		start += strings.IndexByte(d.text[start:], '\n') + 1
	}
	column := 1
	for i := range d.text[start:] {
		if column == node.Column {
			return start + i
		}
		column++
	}
	return len(d.text)
}

func (d *draft) splice(start, end int, text string) { d.text = d.text[:start] + text + d.text[end:] }

type field struct{ key, value string }

// insertItem puts an item first in a top-level list. Empty fields are left out.
func (d *draft) insertItem(section string, fields ...field) {
	var written []string
	for _, f := range fields {
		if f.value != "" {
			written = append(written, f.key+": "+strconv.Quote(f.value))
		}
	}
	d.insert(section, "- "+strings.Join(written, "\n  "), "{"+strings.Join(written, ", ")+"}")
}

// insert puts an entry first in a top-level section, in block or flow form.
func (d *draft) insert(section, block, flow string) {
	indented := func(indent string) string { return indent + strings.ReplaceAll(block, "\n", "\n"+indent) + "\n" }
	pair := find(d.root, section)
	if pair.key == nil {
		d.text += section + ":\n" + indented("  ")
		return
	}
	if at := d.offset(pair.value); at < len(d.text) && strings.ContainsRune("[{", rune(d.text[at])) {
		if rest := strings.TrimSpace(d.text[at+1:]); !strings.HasPrefix(rest, "]") && !strings.HasPrefix(rest, "}") {
			flow += ", "
		}
		d.splice(at+1, at+1, flow)
		return
	}
	at := d.offset(pair.key)
	at += strings.IndexByte(d.text[at:], '\n') + 1
	indent := "  "
	for line := range strings.Lines(d.text[at:]) {
		if content := strings.TrimSpace(line); content != "" && content[0] != '#' {
			if !isNull(pair.value) {
				indent = line[:len(line)-len(strings.TrimLeft(line, " "))]
			}
			break
		}
	}
	d.splice(at, at, indented(indent))
}

// replace swaps a scalar that stands on one line. Nodes know only where they
// start, so it ends with the shortest text that reads as the same value.
func (d *draft) replace(old *yaml.Node, value string) {
	start := d.offset(old)
	if old.Value == "" && old.Style == 0 {
		d.splice(start, start, " "+value)
		return
	}
	line, _, _ := strings.Cut(d.text[start:], "\n")
	for end := len(old.Value); end <= min(len(line), 2*len(old.Value)+16); end++ {
		var got string
		if yaml.Unmarshal([]byte(line[:end]), &got) == nil && got == old.Value {
			d.splice(start, start+end, value)
			return
		}
	}
}

// finish reads the draft back, so that an odd layout is refused and not damaged.
func (d *draft) finish(want Config) ([]byte, error) {
	if err := want.validate(&source{path: Path}); err != nil {
		return nil, err
	}
	data := []byte(d.mark + strings.ReplaceAll(d.text, "\n", d.lineEnd))
	if got, err := Parse(Path, data); err != nil || !reflect.DeepEqual(got, want) {
		return nil, &contract.Error{Path: Path, Cause: "its layout cannot be changed safely; edit it by hand"}
	}
	return data, nil
}
