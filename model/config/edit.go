package config

import (
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/goccy/go-yaml/ast"

	"parley/contract"
)

// Path is where a workspace keeps its config.
const Path = ".parley/config.yaml"

// AddRule returns the config with a rule put first, so that it wins. Its Match
// is one file's path, which is escaped here. Comments and all else stay as they are.
func AddRule(data []byte, rule Rule) ([]byte, error) {
	want, err := Parse(Path, data)
	if err != nil {
		return nil, err
	}
	rule.Match = Literal(rule.Match)
	if len(want.Rules) > 0 && want.Rules[0] == rule {
		return data, nil
	}
	want.Rules = slices.Insert(want.Rules, 0, rule)
	fields := []string{"match: " + strconv.Quote(rule.Match)}
	if rule.Role != "" {
		fields = append(fields, "role: "+strconv.Quote(string(rule.Role)))
	}
	if rule.Contract != "" {
		fields = append(fields, "contract: "+strconv.Quote(rule.Contract))
	}
	d := newDraft(data)
	d.insert("rules", "- "+strings.Join(fields, "\n  "), "{"+strings.Join(fields, ", ")+"}")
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
	if old := find(valueOf(find(d.root, "criteria")), id); old != nil {
		d.replace(old, strconv.Quote(list))
	} else {
		entry := strconv.Quote(id) + ": " + strconv.Quote(list)
		d.insert("criteria", entry, entry)
	}
	return d.finish(want)
}

// draft is a config's text under edit, with "\n" line ends.
type draft struct {
	text, mark, lineEnd string
	root                ast.Node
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
	if d.text = strings.ReplaceAll(text, "\r\n", "\n"); d.text != "" && !strings.HasSuffix(d.text, "\n") {
		d.text += "\n"
	}
	return d
}

func find(node ast.Node, key string) *ast.MappingValueNode {
	if mapping, ok := node.(*ast.MappingNode); ok {
		for _, pair := range mapping.Values {
			if pair.Key.GetToken().Value == key {
				return pair
			}
		}
	}
	return nil
}

func valueOf(pair *ast.MappingValueNode) ast.Node {
	if pair == nil {
		return nil
	}
	return pair.Value
}

// offset is where a node's token starts in the text.
func (d *draft) offset(node ast.Node) int {
	at, start := node.GetToken().Position, 0
	for range at.Line - 1 {
		start += strings.IndexByte(d.text[start:], '\n') + 1
	}
	column := 1
	for i := range d.text[start:] {
		if column == at.Column {
			return start + i
		}
		column++
	}
	return len(d.text)
}

func (d *draft) splice(start, end int, text string) { d.text = d.text[:start] + text + d.text[end:] }

// insert puts an entry first in a top-level section, in block or flow form.
func (d *draft) insert(section, block, flow string) {
	indented := func(indent string) string { return indent + strings.ReplaceAll(block, "\n", "\n"+indent) + "\n" }
	pair := find(d.root, section)
	if pair == nil {
		d.text += section + ":\n" + indented("  ")
		return
	}
	if at := d.offset(pair.Value); at < len(d.text) && strings.ContainsRune("[{", rune(d.text[at])) {
		if rest := strings.TrimSpace(d.text[at+1:]); !strings.HasPrefix(rest, "]") && !strings.HasPrefix(rest, "}") {
			flow += ", "
		}
		d.splice(at+1, at+1, flow)
		return
	}
	at := d.offset(pair.Key)
	at += strings.IndexByte(d.text[at:], '\n') + 1
	indent := "  "
	for line := range strings.Lines(d.text[at:]) {
		if content := strings.TrimSpace(line); content != "" && content[0] != '#' {
			if pair.Value.Type() != ast.NullType {
				indent = line[:len(line)-len(strings.TrimLeft(line, " "))]
			}
			break
		}
	}
	d.splice(at, at, indented(indent))
}

func (d *draft) replace(pair *ast.MappingValueNode, value string) {
	old := strings.TrimSpace(pair.Value.GetToken().Origin)
	after := d.offset(pair.Key) + len(strings.TrimSpace(pair.Key.GetToken().Origin))
	if i := strings.Index(d.text[min(after, len(d.text)):], old); i >= 0 {
		d.splice(after+i, after+i+len(old), value)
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
