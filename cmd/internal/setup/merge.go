package setup

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// entry is one thing of Parley's in a JSON settings file.
type entry struct {
	// path leads to the member that is the entry, or to the array that holds it.
	path  []string
	value string
	// formerly is the value that an earlier release wrote, which gives way to this one.
	formerly string
	// runs is set on an array's element, which is known by this text: the command that a
	// group of hooks runs, or all of a rule.
	runs string
	// shared is set on a setting that is Parley's only while it has this value.
	shared bool
}

// merge adds the entries that a settings file lacks, or removes them. Installed
// says that an earlier run added some, so that what is there may be its work.
func (p *plan) merge(name, text string, entries []entry, installed bool) (string, error) {
	if strings.Trim(text, space) == "" {
		if p.remove {
			return text, nil
		}
		text = "{}\n"
	}
	doc, err := parseJSON(text)
	if err != nil {
		return "", fmt.Errorf("%s: %w", name, err)
	}
	for _, e := range entries {
		if p.remove {
			err = p.removeEntry(name, doc, e, installed)
		} else {
			err = p.addEntry(name, doc, e, installed)
		}
		if err != nil {
			return "", fmt.Errorf("%s: %w", name, err)
		}
	}
	return doc.text, nil
}

func foundKey(name string, path []string) string { return name + "#" + strings.Join(path, ".") }

func (p *plan) addEntry(name string, doc *document, e entry, installed bool) error {
	at, depth := doc.deepest(e.path)
	whole := depth == len(e.path)
	switch {
	case whole && e.runs == "":
		if !installed {
			p.found[foundKey(name, e.path)] = ""
		}
		return p.update(name, doc, e, at)
	case whole && at.Value.Kind() != '[':
		return fmt.Errorf("line %d: %s should be an array", doc.line(at), strings.Join(e.path, "."))
	case !whole && at.Value.Kind() != '{':
		where := strings.Join(append([]string{"the settings"}, e.path[:depth]...), " → ")
		return fmt.Errorf("line %d: %s should be an object", doc.line(at), where)
	}
	if whole {
		runsParley := func(group item) bool { return strings.Contains(doc.source(group.value), e.runs) }
		if i := slices.IndexFunc(items(at), runsParley); i >= 0 {
			return p.update(name, doc, e, items(at)[i].value)
		}
	}
	if depth > 0 && len(items(at)) == 0 {
		p.found[foundKey(name, e.path[:depth])] = doc.source(at)
	}
	if whole {
		return doc.add(at, "", e.value)
	}
	value := e.value
	if e.runs != "" {
		value = "[" + value + "]"
	}
	for _, key := range slices.Backward(e.path[depth+1:]) {
		value = "{" + encode(key) + ":" + value + "}"
	}
	return doc.add(at, e.path[depth], value)
}

// update renews an entry that is as an earlier release wrote it. One that the person changed stays.
func (p *plan) update(name string, doc *document, e entry, at *hujson.Value) error {
	switch source := doc.source(at); {
	case sameJSON(source, e.value):
	case sameJSON(source, e.formerly):
		return doc.replace(at, e.value)
	default:
		const format = "%s has its own %s, which was left as it is. Parley's would be %s"
		p.notes = append(p.notes, fmt.Sprintf(format, name, strings.Join(e.path, "."), e.value))
	}
	return nil
}

func sameJSON(a, b string) bool {
	var x, y any
	return json.Unmarshal([]byte(a), &x) == nil && json.Unmarshal([]byte(b), &y) == nil && reflect.DeepEqual(x, y)
}

func (p *plan) removeEntry(name string, doc *document, e entry, installed bool) error {
	at, depth := doc.deepest(e.path)
	if depth < len(e.path) {
		return nil
	}
	if e.runs != "" {
		removed, err := removeHandlers(doc, e)
		if err != nil || !removed {
			return err
		}
		return p.prune(name, doc, e.path)
	}
	_, theirs := p.found[foundKey(name, e.path)]
	delete(p.found, foundKey(name, e.path))
	// A server is Parley's if its hooks are there or it is unchanged; a shared setting, if both.
	same := sameJSON(doc.source(at), e.value)
	ours := installed || same
	if e.shared {
		ours = installed && same
	}
	if theirs || !ours {
		return nil
	}
	if err := doc.cutMember(e.path); err != nil {
		return err
	}
	return p.prune(name, doc, e.path[:depth-1])
}

// removeHandlers takes out each hook that runs Parley, and its group with it
// unless the person has put hooks of their own there.
func removeHandlers(doc *document, e entry) (removed bool, err error) {
	ours := func(i item) bool { return strings.Contains(doc.source(i.value), e.runs) }
	for ; err == nil; removed = true {
		groups, _ := doc.deepest(e.path)
		i := slices.IndexFunc(items(groups), ours)
		if i < 0 {
			break
		}
		handlers := member(items(groups)[i].value, "hooks")
		if j := slices.IndexFunc(items(handlers), ours); j >= 0 && len(items(handlers)) > 1 {
			err = doc.cut(handlers, j)
		} else {
			err = doc.cut(groups, i)
		}
	}
	return removed, err
}

// prune removes what removal has emptied along path, back to what was there before.
func (p *plan) prune(name string, doc *document, path []string) error {
	for ; len(path) > 0; path = path[:len(path)-1] {
		at, _ := doc.deepest(path)
		if source := doc.source(at); strings.TrimSpace(source[1:len(source)-1]) != "" {
			return nil
		}
		if original, ok := p.found[foundKey(name, path)]; ok {
			delete(p.found, foundKey(name, path))
			return doc.splice(at.StartOffset, at.EndOffset, original)
		}
		if err := doc.cutMember(path); err != nil {
			return err
		}
	}
	return nil
}
