package config

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/parser"

	"parley/contract"
)

// The limits of a settings file.
const (
	maxBytes  = 256 << 10
	maxValues = 50_000
	maxDepth  = 64
)

const byteOrderMark = "\uFEFF"

// source remembers where each setting stood, for messages.
type source struct {
	path    string
	lines   map[string]int
	anchors map[string]ast.Node
	values  int
}

func (s *source) fail(setting, format string, args ...any) error {
	return &contract.Error{Path: s.path, Line: s.lines[setting], Cause: strings.TrimPrefix(setting+": ", ": ") + fmt.Sprintf(format, args...)}
}

// decode fills a struct from YAML. It walks the tree itself, because the
// library's decoder turns 1.10 into "1.1", empties a section that is only a
// key, and words its errors in terms of Go's types.
func decode[T Config | User](path string, data []byte, into *T) (*source, error) {
	src := &source{path: path, lines: map[string]int{}, anchors: map[string]ast.Node{}}
	root, err := parse(path, data)
	if err != nil {
		return nil, err
	}
	return src, src.fill(reflect.ValueOf(into).Elem(), root, "")
}

func parse(path string, data []byte) (ast.Node, error) {
	switch {
	case len(data) > maxBytes:
		return nil, &contract.Error{Path: path, Cause: "larger than 256 KiB"}
	case !utf8.Valid(data):
		return nil, &contract.Error{Path: path, Cause: "not UTF-8 text"}
	case tooDeep(data):
		return nil, &contract.Error{Path: path, Cause: fmt.Sprintf("nested more than %d deep", maxDepth)}
	}
	data = bytes.ReplaceAll(bytes.TrimPrefix(data, []byte(byteOrderMark)), []byte("\r\n"), []byte("\n"))
	file, err := parser.ParseBytes(data, 0)
	if syntax, ok := errors.AsType[yaml.Error](err); ok && syntax.GetToken() != nil {
		return nil, &contract.Error{Path: path, Line: syntax.GetToken().Position.Line, Cause: syntax.GetMessage()}
	} else if err != nil {
		return nil, &contract.Error{Path: path, Cause: err.Error()}
	}
	var root ast.Node
	for _, doc := range file.Docs {
		if doc.Body == nil {
			continue
		}
		if root != nil {
			return nil, &contract.Error{Path: path, Line: doc.Body.GetToken().Position.Line, Cause: "a second YAML document"}
		}
		root = doc.Body
	}
	return root, nil
}

func tooDeep(data []byte) bool {
	depth := 0
	for _, b := range data {
		switch b {
		case '[', '{':
			if depth++; depth > maxDepth {
				return true
			}
		case ']', '}':
			depth = max(depth-1, 0)
		}
	}
	return bytes.Contains(data, bytes.Repeat([]byte("- "), maxDepth))
}

func (s *source) fill(v reflect.Value, node ast.Node, setting string) error {
	if node == nil {
		return nil
	}
	if _, known := s.lines[setting]; !known {
		s.lines[setting] = node.GetToken().Position.Line
	}
	if s.values++; s.values > maxValues {
		return s.fail(setting, "aliases expand to more than %d values", maxValues)
	}
	switch n := node.(type) {
	case *ast.NullNode:
		return nil
	case *ast.AnchorNode:
		err := s.fill(v, n.Value, setting)
		s.anchors[n.Name.GetToken().Value] = n.Value
		return err
	case *ast.AliasNode:
		target, known := s.anchors[n.Value.GetToken().Value]
		if !known {
			return s.fail(setting, "unknown alias; quote a value that starts with *")
		}
		return s.fill(v, target, setting)
	}
	switch v.Kind() {
	case reflect.Struct, reflect.Map:
		return s.fillKeys(v, node, setting)
	case reflect.Slice:
		return s.fillList(v, node, setting)
	default:
		return s.fillScalar(v, node, setting)
	}
}

func (s *source) fillKeys(v reflect.Value, node ast.Node, setting string) error {
	mapping, ok := node.(*ast.MappingNode)
	if !ok {
		return s.fail(setting, "want keys with values")
	}
	for _, pair := range mapping.Values {
		key := pair.Key.GetToken().Value
		inner := strings.TrimPrefix(setting+"."+key, ".")
		s.lines[inner] = pair.Key.GetToken().Position.Line
		if v.Kind() == reflect.Struct {
			field, known := fieldNamed(v, key)
			if !field.IsValid() {
				return s.fail(inner, "unknown key; the keys here are %s", strings.Join(known, ", "))
			}
			if err := s.fill(field, pair.Value, inner); err != nil {
				return err
			}
			continue
		}
		value := reflect.New(v.Type().Elem()).Elem()
		if err := s.fill(value, pair.Value, inner); err != nil {
			return err
		}
		if v.IsNil() {
			v.Set(reflect.MakeMap(v.Type()))
		}
		v.SetMapIndex(reflect.ValueOf(key).Convert(v.Type().Key()), value)
	}
	return nil
}

func fieldNamed(v reflect.Value, key string) (field reflect.Value, known []string) {
	for i := range v.NumField() {
		name, _, _ := strings.Cut(v.Type().Field(i).Tag.Get("yaml"), ",")
		if name == key {
			field = v.Field(i)
		}
		known = append(known, name)
	}
	return field, known
}

// fillList takes a lone value for a list of one.
func (s *source) fillList(v reflect.Value, node ast.Node, setting string) error {
	values := []ast.Node{node}
	if list, ok := node.(*ast.SequenceNode); ok {
		values = list.Values
	}
	v.Set(reflect.MakeSlice(v.Type(), len(values), len(values)))
	for i, value := range values {
		if err := s.fill(v.Index(i), value, fmt.Sprintf("%s[%d]", setting, i)); err != nil {
			return err
		}
	}
	return nil
}

func (s *source) fillScalar(v reflect.Value, node ast.Node, setting string) error {
	if literal, ok := node.(*ast.LiteralNode); ok {
		node = literal.Value
	}
	if _, ok := node.(ast.ScalarNode); !ok {
		return s.fail(setting, "want a single value")
	}
	text := node.GetToken().Value
	switch {
	case v.Type() == reflect.TypeFor[time.Duration]():
		d, err := time.ParseDuration(text)
		if err != nil {
			return s.fail(setting, "%q is not a duration such as 90s or 10m", text)
		}
		v.SetInt(int64(d))
	case v.Kind() == reflect.String:
		v.SetString(text)
	case v.Kind() == reflect.Bool:
		b, ok := node.(*ast.BoolNode)
		if !ok {
			return s.fail(setting, "%q is neither true nor false", text)
		}
		v.SetBool(b.Value)
	default:
		n, err := strconv.Atoi(text)
		if err != nil {
			return s.fail(setting, "%q is not a whole number", text)
		}
		v.SetInt(int64(n))
	}
	return nil
}
