package tree

import (
	"encoding/json"
	"errors"
	"strings"

	"parley/contract/internal/text"
)

// jsonScanner places the values of a text that the library has found valid.
type jsonScanner struct {
	src        string
	at, values int
}

func parseJSON(src string, start int) (Tree, *Error) {
	if strings.TrimSpace(src[start:]) == "" {
		return Tree{Root: &Node{}}, nil
	}
	var comments []text.Span
	data := []byte(src[start:])
	valid := json.Valid(data)
	if !valid {
		src, comments = strict(src, start)
		data = []byte(src[start:])
	}
	if !valid && !json.Valid(data) {
		syntax, _ := errors.AsType[*json.SyntaxError](json.Unmarshal(data, new(json.RawMessage)))
		at := start + max(int(syntax.Offset)-1, 0)
		if strings.Contains(syntax.Error(), "max depth") {
			return Tree{}, tooDeep(at)
		}
		return Tree{}, &Error{Offset: at, Cause: "not valid JSON: " + syntax.Error()}
	}
	s := jsonScanner{src: src, at: start}
	root, err := s.value(0)
	return Tree{Root: root, Comments: comments}, err
}

func (s *jsonScanner) skip() {
	for isSpace(s.src[s.at]) || s.src[s.at] == ',' || s.src[s.at] == ':' {
		s.at++
	}
}

func (s *jsonScanner) value(depth int) (*Node, *Error) {
	s.skip()
	s.values++
	if s.values > maxValues {
		return nil, tooMany(s.at)
	}
	n := &Node{Entry: s.at, Span: text.Span{Start: s.at}}
	switch s.src[s.at] {
	case '{', '[':
		if err := s.collection(n, depth+1); err != nil {
			return nil, err
		}
	case '"':
		n.Kind = String
		n.Style = DoubleQuoted
		n.Value = s.quoted()
	default:
		for s.at < len(s.src) && !isSpace(s.src[s.at]) && strings.IndexByte(",]}", s.src[s.at]) < 0 {
			s.at++
		}
		switch word := s.src[n.Entry:s.at]; word {
		case "null":
		case "true", "false":
			n.Kind = Bool
			n.Value = word
		default:
			n.Kind = Number
			n.Value = word
		}
	}
	n.Span.End = s.at
	return n, nil
}

func (s *jsonScanner) collection(n *Node, depth int) *Error {
	if depth > text.MaxDepth {
		return tooDeep(s.at)
	}
	n.Kind = List
	if s.src[s.at] == '{' {
		n.Kind = Map
	}
	s.at++
	for s.skip(); s.src[s.at] != '}' && s.src[s.at] != ']'; s.skip() {
		entry, key := s.at, ""
		if n.Kind == Map {
			key = s.quoted()
		}
		child, err := s.value(depth)
		if err != nil {
			return err
		}
		child.Entry = entry
		child.Key = key
		n.Children = append(n.Children, child)
	}
	s.at++
	return nil
}

func (s *jsonScanner) quoted() string {
	source := s.src[s.at:quoteEnd(s.src, s.at)]
	s.at += len(source)
	value := source[1 : len(source)-1]
	if strings.Contains(source, `\`) {
		_ = json.Unmarshal([]byte(source), &value) // known to be valid
	}
	return value
}
