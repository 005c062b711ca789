package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"parley/contract"
)

// The limits of a settings file.
const (
	maxBytes = 256 << 10
	maxDepth = 64
)

const byteOrderMark = "\uFEFF"

// parse returns the file's one YAML document, or nil if it has none.
func parse(path string, data []byte) (*yaml.Node, error) {
	switch {
	case len(data) > maxBytes:
		return nil, &contract.Error{Path: path, Cause: "larger than 256 KiB"}
	case !utf8.Valid(data):
		return nil, &contract.Error{Path: path, Cause: "not UTF-8 text"}
	case tooDeep(data):
		return nil, &contract.Error{Path: path, Cause: fmt.Sprintf("nested more than %d deep", maxDepth)}
	}
	var root *yaml.Node
	for decoder := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var doc yaml.Node
		switch err := decoder.Decode(&doc); {
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			return nil, syntaxError(path, data, err)
		case isNull(doc.Content[0]):
		case root != nil:
			return nil, &contract.Error{Path: path, Line: doc.Content[0].Line, Cause: "a second YAML document"}
		default:
			root = doc.Content[0]
		}
	}
}

// syntaxError finds the line itself: the library names where the enclosing
// block began, or no line at all. The fault is on the first line that makes the
// text up to it fail in the same way.
func syntaxError(path string, data []byte, err error) error {
	place := regexp.MustCompile(`^yaml: (line \d+: )?`)
	cause := place.ReplaceAllString(err.Error(), "")
	lines := bytes.SplitAfter(data, []byte("\n"))
	at := sort.Search(len(lines)-1, func(i int) bool {
		err := yaml.Unmarshal(slices.Concat(lines[:i+1]...), new(yaml.Node))
		return err != nil && strings.HasSuffix(err.Error(), cause)
	})
	badAlias := strings.Contains(cause, "anchor") || strings.Contains(cause, "alphabetic")
	if badAlias && bytes.Contains(lines[at], []byte("*")) {
		cause = "unknown alias; quote a value that starts with *"
	}
	return &contract.Error{Path: path, Line: at + 1, Cause: cause}
}

func tooDeep(data []byte) bool {
	depth := 0
	for _, b := range data {
		switch b {
		case '[', '{':
			depth++
			if depth > maxDepth {
				return true
			}
		case ']', '}':
			depth = max(depth-1, 0)
		}
	}
	return bytes.Contains(data, bytes.Repeat([]byte("- "), maxDepth))
}

func isNull(node *yaml.Node) bool { return node.ShortTag() == "!!null" }

type pair struct{ key, value *yaml.Node }

// pairs yields the entries of a mapping, and nothing for any other node.
func pairs(node *yaml.Node) iter.Seq[pair] {
	return func(yield func(pair) bool) {
		if node == nil || node.Kind != yaml.MappingNode {
			return
		}
		for entry := range slices.Chunk(node.Content, 2) {
			if !yield(pair{entry[0], entry[1]}) {
				return
			}
		}
	}
}
