package setup

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

const space = " \t\r\n"

// document is JSON, perhaps with comments, that is edited by splicing its text,
// so that all else stays byte for byte. Each edit makes earlier values stale.
type document struct {
	text string
	root hujson.Value
}

func parseJSON(text string) (*document, error) {
	doc := &document{}
	return doc, doc.splice(0, 0, text)
}

func (d *document) splice(from, to int, text string) error {
	d.text = d.text[:from] + text + d.text[to:]
	parsed := d.text
	if rest, marked := strings.CutPrefix(parsed, "\ufeff"); marked {
		parsed = "   " + rest // As long as the mark, so that offsets hold.
	}
	var err error
	if d.root, err = hujson.Parse([]byte(parsed + "\n")); err != nil {
		return errors.New(strings.TrimPrefix(err.Error(), "hujson: "))
	}
	return nil
}

func (d *document) source(v *hujson.Value) string { return d.text[v.StartOffset:v.EndOffset] }

func (d *document) line(v *hujson.Value) int { return 1 + strings.Count(d.text[:v.StartOffset], "\n") }

// item is an object's member or an array's element.
type item struct {
	name  string
	start int
	value *hujson.Value
}

// comma returns the offset of the comma after the item, or -1.
func (d *document) comma(i item) int {
	if at := i.value.EndOffset + len(i.value.AfterExtra); d.text[at] == ',' {
		return at
	}
	return -1
}

func items(v *hujson.Value) []item {
	if v == nil {
		return nil
	}
	var found []item
	switch v := v.Value.(type) {
	case *hujson.Object:
		for i, m := range v.Members {
			name, _ := m.Name.Value.(hujson.Literal)
			found = append(found, item{name.String(), m.Name.StartOffset, &v.Members[i].Value})
		}
	case *hujson.Array:
		for i, e := range v.Elements {
			found = append(found, item{"", e.StartOffset, &v.Elements[i]})
		}
	}
	return found
}

// memberIndex finds the last member of a name, which is the one that readers keep.
func memberIndex(v *hujson.Value, name string) int {
	for i, m := range slices.Backward(items(v)) {
		if m.name == name {
			return i
		}
	}
	return -1
}

func member(v *hujson.Value, name string) *hujson.Value {
	if i := memberIndex(v, name); i >= 0 {
		return items(v)[i].value
	}
	return nil
}

// deepest follows path as far as it exists.
func (d *document) deepest(path []string) (at *hujson.Value, depth int) {
	at = &d.root
	for ; depth < len(path); depth++ {
		next := member(at, path[depth])
		if next == nil {
			break
		}
		at = next
	}
	return at, depth
}

// indentAt returns the indent of the line that holds offset.
func (d *document) indentAt(offset int) string {
	line := d.text[strings.LastIndexByte(d.text[:offset], '\n')+1:]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

func (d *document) indentUnit() string {
	if top := items(&d.root); len(top) > 0 && d.indentAt(top[0].start) != "" {
		return d.indentAt(top[0].start)
	}
	return "  "
}

// layOut spreads a value over lines, for a place with this indent.
func (d *document) layOut(value, indent string) (string, error) {
	var laidOut bytes.Buffer
	err := json.Indent(&laidOut, []byte(value), indent, d.indentUnit())
	return strings.ReplaceAll(laidOut.String(), "\n", lineEnd(d.text)), err
}

func (d *document) replace(old *hujson.Value, value string) error {
	laidOut, err := d.layOut(value, d.indentAt(old.StartOffset))
	if err != nil {
		return err
	}
	return d.splice(old.StartOffset, old.EndOffset, laidOut)
}

// add appends a member, or without a name an element, in the file's own layout.
func (d *document) add(to *hujson.Value, name, value string) error {
	siblings := items(to)
	end := len(strings.TrimRight(d.text[:to.EndOffset-1], space))
	oneLine := !strings.Contains(d.source(to), "\n")
	if name != "" {
		name = encode(name) + ": "
	}
	text := name + value
	if !oneLine || len(siblings) == 0 {
		eol, outer := lineEnd(d.text), d.indentAt(to.StartOffset)
		laidOut, err := d.layOut(value, outer+d.indentUnit())
		if err != nil {
			return err
		}
		text = eol + outer + d.indentUnit() + name + laidOut
		if oneLine {
			text += eol + outer
		}
	}
	if len(siblings) == 0 {
		return d.splice(end, end, text)
	}
	last := siblings[len(siblings)-1]
	if d.comma(last) >= 0 {
		return d.splice(end, end, text+",")
	}
	return d.splice(last.value.EndOffset, end, ","+d.text[last.value.EndOffset:end]+text)
}

// cut undoes add: it takes out an item, the space ahead of it and one comma.
func (d *document) cut(from *hujson.Value, index int) error {
	siblings := items(from)
	it := siblings[index]
	start, end := len(strings.TrimRight(d.text[:it.start], space)), it.value.EndOffset
	comma := d.comma(it)
	if comma >= 0 {
		end = comma + 1
	}
	// What follows on the item's line must not join a comment on the line before.
	before := d.text[strings.LastIndexByte(d.text[:start], '\n')+1 : start]
	if rest, _, _ := strings.Cut(d.text[end:], "\n"); strings.Contains(before, "//") && strings.TrimSpace(rest) != "" {
		start = it.start
	}
	if comma < 0 && index > 0 {
		comma = d.comma(siblings[index-1])
		return d.splice(comma, end, d.text[comma+1:start])
	}
	return d.splice(start, end, "")
}

func (d *document) cutMember(path []string) error {
	parent, _ := d.deepest(path[:len(path)-1])
	return d.cut(parent, memberIndex(parent, path[len(path)-1]))
}
