package tree

import (
	"encoding/json"
	"errors"
	"strings"

	"parley/contract/internal/part"
)

// jsonScanner places the values of a text that the library has found valid.
type jsonScanner struct {
	text       string
	at, values int
}

func parseJSON(text string, start int) (Tree, *Error) {
	if strings.TrimSpace(text[start:]) == "" {
		return Tree{Root: &Node{}}, nil
	}
	var comments []part.Span
	data := []byte(text[start:])
	valid := json.Valid(data)
	if !valid {
		text, comments = strict(text, start)
		data = []byte(text[start:])
	}
	if !valid && !json.Valid(data) {
		syntax, _ := errors.AsType[*json.SyntaxError](json.Unmarshal(data, new(json.RawMessage)))
		at := start + max(int(syntax.Offset)-1, 0)
		if strings.Contains(syntax.Error(), "max depth") {
			return Tree{}, tooDeep(at)
		}
		return Tree{}, &Error{Offset: at, Cause: "not valid JSON: " + syntax.Error()}
	}
	s := jsonScanner{text: text, at: start}
	root, err := s.value(0)
	return Tree{Root: root, Comments: comments}, err
}

func (s *jsonScanner) skip() {
	for isSpace(s.text[s.at]) || s.text[s.at] == ',' || s.text[s.at] == ':' {
		s.at++
	}
}

func (s *jsonScanner) value(depth int) (*Node, *Error) {
	s.skip()
	if s.values++; s.values > maxValues {
		return nil, tooMany(s.at)
	}
	n := &Node{Entry: s.at, Span: part.Span{Start: s.at}}
	switch s.text[s.at] {
	case '{', '[':
		if err := s.collection(n, depth+1); err != nil {
			return nil, err
		}
	case '"':
		n.Kind, n.Style, n.Value = String, DoubleQuoted, s.quoted()
	default:
		for s.at < len(s.text) && !isSpace(s.text[s.at]) && strings.IndexByte(",]}", s.text[s.at]) < 0 {
			s.at++
		}
		switch n.Kind, n.Value = Number, s.text[n.Entry:s.at]; n.Value {
		case "true", "false":
			n.Kind = Bool
		case "null":
			n.Kind, n.Value = Null, ""
		}
	}
	n.Span.End = s.at
	return n, nil
}

func (s *jsonScanner) collection(n *Node, depth int) *Error {
	if depth > part.MaxDepth {
		return tooDeep(s.at)
	}
	if n.Kind = List; s.text[s.at] == '{' {
		n.Kind = Map
	}
	s.at++
	for s.skip(); s.text[s.at] != '}' && s.text[s.at] != ']'; s.skip() {
		entry, key := s.at, ""
		if n.Kind == Map {
			key = s.quoted()
		}
		child, err := s.value(depth)
		if err != nil {
			return err
		}
		child.Entry, child.Key = entry, key
		n.Children = append(n.Children, child)
	}
	s.at++
	return nil
}

func (s *jsonScanner) quoted() string {
	source := s.text[s.at:quoteEnd(s.text, s.at)]
	s.at += len(source)
	value := source[1 : len(source)-1]
	if strings.Contains(source, `\`) {
		_ = json.Unmarshal([]byte(source), &value) // known to be valid
	}
	return value
}
