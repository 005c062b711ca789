// Package spec reads a product's spec and the person's standards, and sets a
// contract's terms against them. It is pure, and reads through the same outline as
// package contract. Its API is the program's own, and may change.
package spec

import (
	"cmp"
	"path"
	"strings"

	"parley/contract"
	"parley/contract/internal/align"
	"parley/contract/internal/data"
	"parley/contract/internal/markdown"
	"parley/contract/internal/outline"
	"parley/contract/internal/text"
	"parley/contract/internal/tree"
	"parley/contract/internal/vocab"
)

// Kind says whether an item is to be built.
type Kind string

// The kinds.
const (
	Requirement Kind = "requirement"
	NonGoal     Kind = "non-goal"
)

// Spec is the reading of a spec.
type Spec struct {
	Path  string
	Items []Item
	// Lists are the headings under which the person could say that the features stand.
	Lists []string

	// byID finds an item by its id as normalID spells it, and byKey by its key.
	byID, byKey map[string]int
	// plans holds the title of each sprint that the spec plans.
	plans map[string]string
	// asked holds the words of everything that the spec asks for, and anywhere those of all of its text.
	asked, anywhere align.Set
}

// Item is a feature, a requirement or a non-goal.
type Item struct {
	// ID is as written, such as "F3" or "FR-001". It may be empty.
	ID string
	// Text is its name or its first line, and Body all else that is said of it.
	Text, Body     string
	Line, LastLine int
	Kind           Kind
	// Planned lists the sprints that the spec gives it to, such as "sprint-2".
	Planned []string

	// planGuessed is set if the plan has only something like its name.
	planGuessed bool
	// name holds the words of Text that carry meaning, and words those of Body too.
	name  []string
	words align.Set
}

// Item finds an item by its key, or by its id however that is spelt. It may return nil.
func (s *Spec) Item(name string) *Item {
	i, known := s.byKey[name]
	if !known {
		i, known = s.byID[normalID(name)]
	}
	if !known {
		return nil
	}
	return &s.Items[i]
}

// Key names an item for as long as it keeps its id or, with none, its text.
func (i *Item) Key() string { return cmp.Or(i.ID, i.Text) }

// Label names an item in a message.
func (i *Item) Label() string { return strings.TrimSpace(i.ID + " " + i.Text) }

// Wording is all that an item says, without what a tracker or a formatter changes.
func (i *Item) Wording() string { return align.Plain(i.Text + " " + i.Body) }

// Read reads a spec in Markdown, JSON or YAML. List, if set, is the heading
// under which its features stand. The error is a *contract.Error.
func Read(file string, content []byte, list string) (*Spec, error) {
	root, lines, err := lower(file, content)
	if err != nil {
		return nil, err
	}
	r := &reader{
		Vocabulary: vocab.Builtin(), lines: lines, chosen: list,
		spec: &Spec{
			Path: file, byID: map[string]int{}, byKey: map[string]int{}, plans: map[string]string{}, asked: align.Set{},
		},
		byName: map[string]int{},
	}
	r.read(root)
	return r.spec, nil
}

func lower(file string, content []byte) (*outline.Node, text.Lines, error) {
	source, refusal := text.Decode(file, content)
	lines := text.NewLines(source)
	if refusal != nil {
		return nil, lines, (*contract.Error)(refusal)
	}
	parse := tree.ParseYAML
	switch strings.ToLower(path.Ext(file)) {
	case ".json":
		parse = tree.ParseJSON
	case ".yaml", ".yml":
	default:
		lowered, err := markdown.Read(source, vocab.Builtin())
		if err != nil {
			return nil, lines, &contract.Error{Path: file, Line: err.Line, Cause: err.Cause}
		}
		return lowered.Root, lines, nil
	}
	lowered, err := data.ReadFile(source, parse, vocab.Builtin())
	if err != nil {
		return nil, lines, &contract.Error{Path: file, Line: lines.Line(err.Offset), Cause: err.Cause}
	}
	return cmp.Or(lowered.Root, &outline.Node{}), lines, nil
}
