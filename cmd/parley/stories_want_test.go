//go:build unix && !race

package main

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"go.starlark.net/lib/json"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// queries define the names of a `want` line that cost a run of parley. Each may use those before it.
var queries = []struct{ name, definition string }{
	{"board", "report('status').contracts"},
	{"it", "report('show', sorted(board, key=lambda c: c.id)[0].key) if board else None"},
	{"rows", "[row for row in it.rows if not row.unmatched]"},
	{"changes", "[row.change for row in report('diff').rows or []]"},
	{"rules", "set([finding.rule for finding in report('lint').findings])"},
}

var (
	dialect = &syntax.FileOptions{Set: true}
	// variable matches a name that is not a field. Quoted text is matched so that it can be passed over.
	variable = regexp.MustCompile(`'[^']*'|"[^"]*"|\.?\w+`)
)

// want fails the story unless a Starlark expression is true.
func (p *player) want(expression string) {
	names := starlark.StringDict{
		"code":   starlark.MakeInt(p.code),
		"out":    starlark.String(p.out),
		"text":   starlark.NewBuiltin("text", p.text),
		"report": starlark.NewBuiltin("report", p.report),
	}
	value, err := evaluate(expression, names)
	if err == nil && value.Truth() {
		return
	}
	for _, query := range queries {
		if known := names[query.name]; known != nil {
			p.t.Logf("%s = %.2000s", query.name, known)
		}
	}
	p.t.Fatalf("%v\nThe last command ended with %d:\n%s", cmp.Or(err, errFalse), p.code, p.out)
}

var errFalse = errors.New("that is not so")

// evaluate first adds to names the queries that the expression uses.
func evaluate(expression string, names starlark.StringDict) (starlark.Value, error) {
	used := variable.FindAllString(expression, -1)
	for _, query := range queries {
		if names.Has(query.name) || !slices.Contains(used, query.name) {
			continue
		}
		value, err := evaluate(query.definition, names)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", query.name, err)
		}
		names[query.name] = value
	}
	return starlark.EvalOptions(dialect, &starlark.Thread{}, "want", expression, names)
}

// text(ARGS…) is what parley prints.
func (p *player) text(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (
	starlark.Value, error,
) {
	return starlark.String(p.run("", stringsOf(args)...).Stdout), nil
}

// report(ARGS…) is what parley prints with --json, decoded.
func (p *player) report(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (
	starlark.Value, error,
) {
	out := cmp.Or(p.run("", append(stringsOf(args), "--json")...).Stdout, "{}")
	value, err := starlark.Call(thread, json.Module.Members["decode"], starlark.Tuple{starlark.String(out)}, nil)
	return withRecords(value), err
}

func stringsOf(args starlark.Tuple) []string {
	words := make([]string, len(args))
	for i, arg := range args {
		words[i], _ = starlark.AsString(arg)
	}
	return words
}

// record is a JSON object whose fields also read as attributes. A field that is absent is None.
type record struct{ *starlark.Dict }

func (r record) Attr(name string) (starlark.Value, error) {
	value, _, err := r.Get(starlark.String(name))
	return value, err
}

// withRecords turns every object in decoded JSON into a record.
func withRecords(value starlark.Value) starlark.Value {
	switch value := value.(type) {
	case *starlark.List:
		for i := range value.Len() {
			_ = value.SetIndex(i, withRecords(value.Index(i))) // Only a frozen list refuses.
		}
	case *starlark.Dict:
		for _, field := range value.Items() {
			_ = value.SetKey(field[0], withRecords(field[1])) // Only a frozen dict refuses.
		}
		return record{value}
	}
	return value
}
