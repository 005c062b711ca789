package config

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"parley/contract"
)

// maxValues bounds what aliases may expand to.
const maxValues = 50_000

// source remembers where each setting stood, for messages.
type source struct {
	path   string
	lines  map[string]int
	values int
}

func (s *source) fail(setting, format string, args ...any) error {
	cause := fmt.Sprintf(format, args...)
	if setting != "" {
		cause = setting + ": " + cause
	}
	return &contract.Error{Path: s.path, Line: s.lines[setting], Cause: cause}
}

// decode fills a struct from YAML. It walks the tree itself, because the
// library's decoder words its errors in terms of Go's types, and does not say
// where each setting stood.
func decode[T Config | User](path string, data []byte, into *T) (*source, error) {
	src := &source{path: path, lines: map[string]int{}}
	root, err := parse(path, data)
	if err != nil {
		return nil, err
	}
	return src, src.fill(reflect.ValueOf(into).Elem(), root, "")
}

func (s *source) fill(v reflect.Value, node *yaml.Node, setting string) error {
	if node == nil {
		return nil
	}
	if _, known := s.lines[setting]; !known {
		s.lines[setting] = node.Line
	}
	s.values++
	if s.values > maxValues {
		return s.fail(setting, "aliases expand to more than %d values", maxValues)
	}
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	if isNull(node) {
		return nil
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

func (s *source) fillKeys(v reflect.Value, node *yaml.Node, setting string) error {
	if node.Kind != yaml.MappingNode {
		return s.fail(setting, "want keys with values")
	}
	seen := map[string]int{}
	for pair := range pairs(node) {
		key := pair.key.Value
		inner := strings.TrimPrefix(setting+"."+key, ".")
		s.lines[inner] = pair.key.Line
		if line, repeated := seen[key]; repeated {
			return s.fail(inner, "already given on line %d", line)
		}
		seen[key] = pair.key.Line
		if v.Kind() == reflect.Struct {
			field, known := fieldNamed(v, key)
			if !field.IsValid() {
				return s.fail(inner, "unknown key; the keys here are %s", strings.Join(known, ", "))
			}
			if err := s.fill(field, pair.value, inner); err != nil {
				return err
			}
			continue
		}
		value := reflect.New(v.Type().Elem()).Elem()
		if err := s.fill(value, pair.value, inner); err != nil {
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
func (s *source) fillList(v reflect.Value, node *yaml.Node, setting string) error {
	values := []*yaml.Node{node}
	if node.Kind == yaml.SequenceNode {
		values = node.Content
	}
	v.Set(reflect.MakeSlice(v.Type(), len(values), len(values)))
	for i, value := range values {
		if err := s.fill(v.Index(i), value, fmt.Sprintf("%s[%d]", setting, i)); err != nil {
			return err
		}
	}
	return nil
}

func (s *source) fillScalar(v reflect.Value, node *yaml.Node, setting string) error {
	if node.Kind != yaml.ScalarNode {
		return s.fail(setting, "want a single value")
	}
	text := node.Value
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
		if node.ShortTag() != "!!bool" {
			return s.fail(setting, "%q is neither true nor false", text)
		}
		v.SetBool(strings.EqualFold(text, "true"))
	default:
		n, err := strconv.Atoi(text)
		if err != nil {
			return s.fail(setting, "%q is not a whole number", text)
		}
		v.SetInt(int64(n))
	}
	return nil
}
