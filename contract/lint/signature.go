package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"parley/contract/internal/lazy"
)

// signature is a function's signature in any of the usual languages.
type signature struct {
	name string
	// parameters are as written, without a receiver. Required counts those that
	// have no default.
	parameters []string
	required   int
	variadic   bool
	returns    string
}

var (
	signatureHead = lazy.Regexp(`^(?:func\s*\([^)]*\)\s*)?(.*?)([A-Za-z_]\w*)\s*(?:<[^(]*>|\[[^(]*\])?\s*` +
		`(?:=\s*(?:async\s*)?)?\(`)
	// The rest match what a description says of the function.
	statedName = lazy.Regexp("(?:^|\\. )(?i:implement|create|write|add|define|the)\\s+(?:(?:a|an|the|new)\\s+)*" +
		"(?:(?:function|method)\\s+(?:(?:named|called)\\s+)?`?(\\w+)(`|\\(|)|" +
		"`?(\\w+)(?:(\\()|(`|)\\s+(?:function|method)\\b))")
	statedCount = lazy.Regexp(`(?i)\b(?:takes|accepts)\s+(no|one|two|three|four|five|\d)\s+` +
		`(?:parameter|argument)s?\b`)
	statedParameter = lazy.Regexp("(?:[Tt]akes|[Aa]ccepts)\\s+(?:(?:an?|the)\\s+)?" +
		"(?:`(\\w+)`\\s+(?:parameter|argument)|(?:parameter|argument)\\s+`(\\w+)`)")
	statedResult = lazy.Regexp("(?i)\\breturn(?:s|ing)?\\s+(?:(?:an?|the)\\s+)?`?(\\w+)`?(\\s+\\w+)?")
)

func parseSignature(text string) signature {
	text = strings.Trim(text, "` \n;")
	head := signatureHead().FindStringSubmatch(text)
	if head == nil {
		return signature{}
	}
	parameters, rest, closed := arguments(text[len(head[0]):])
	several := strings.Contains(rest, "\n") || strings.Contains(rest, "(") && !strings.HasPrefix(text, "func")
	if !closed || several {
		// Several functions, or none: the description may speak of any.
		return signature{}
	}
	sig := signature{name: head[2], returns: strings.Trim(rest, " :->={")}
	if before := strings.Fields(head[1]); sig.returns == "" && len(before) > 0 {
		sig.returns = before[len(before)-1]
	}
	for _, p := range parameters {
		if oneOf(p, "self", "cls", "&self", "&mut self", "*", "/", "void") {
			continue
		}
		sig.parameters = append(sig.parameters, p)
		if oneOf(p[:1], "*", "{") || strings.Contains(p, "...") {
			sig.variadic = true
		}
		if !strings.ContainsAny(p, "=?") && !strings.Contains(p, "context.Context") {
			sig.required++
		}
	}
	return sig
}

// arguments splits what follows an opening parenthesis at its own commas.
func arguments(text string) (list []string, rest string, closed bool) {
	depth, from := 0, 0
	for i := range len(text) {
		switch b := text[i]; {
		case depth == 0 && (b == ',' || b == ')'):
			if argument := strings.TrimSpace(text[from:i]); argument != "" {
				list = append(list, argument)
			}
			from = i + 1
			if b == ')' {
				return list, text[from:], true
			}
		case strings.IndexByte("([{<", b) >= 0:
			depth++
		case strings.HasSuffix(text[:i+1], "=>"), strings.HasSuffix(text[:i+1], "->"):
			// An arrow closes nothing.
		case strings.IndexByte(")]}>", b) >= 0 && depth > 0:
			depth--
		}
	}
	return nil, "", false
}

// clash says how a description disagrees with the signature, or returns "".
func (sig signature) clash(description string) string {
	if sig.name == "" || strings.HasPrefix(strings.ToLower(sig.name), "test") {
		return ""
	}
	return cmp.Or(sig.otherName(description), sig.otherParameters(description), sig.otherResult(description))
}

// squash lets user_id meet userId.
func squash(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

func (sig signature) otherName(description string) string {
	m := statedName().FindStringSubmatch(description)
	if m == nil || strings.Contains(squash(description), squash(sig.name)) {
		return ""
	}
	called := m[1] + m[3]
	camelCase := called[1:] != strings.ToLower(called[1:]) && called != strings.ToUpper(called)
	if isCode := m[2]+m[4]+m[5] != "" || strings.Contains(called, "_") || camelCase; !isCode {
		return ""
	}
	return fmt.Sprintf("the description names the function %s, and the signature %s", called, sig.name)
}

func (sig signature) takes(n int) bool { return sig.required <= n && n <= len(sig.parameters) }

func (sig signature) hasParameter(name string) bool {
	return slices.ContainsFunc(sig.parameters, func(p string) bool { return strings.Contains(squash(p), squash(name)) })
}

func (sig signature) otherParameters(description string) string {
	if sig.variadic {
		return ""
	}
	declared := "(" + strings.Join(sig.parameters, ", ") + ")"
	if _, call, found := strings.Cut(description, sig.name+"("); found {
		list, _, _ := arguments(call)
		if len(list) > 0 && !strings.ContainsAny(strings.Join(list, ""), ".…") && !sig.takes(len(list)) {
			return fmt.Sprintf("the description gives %s the parameters (%s), and the signature %s",
				sig.name, strings.Join(list, ", "), declared)
		}
	}
	if m := statedCount().FindStringSubmatch(description); m != nil {
		if n, _ := numberOf(scan(m[1])[0]); !sig.takes(max(int(n), 0)) {
			return fmt.Sprintf("the description says %q, and the signature has %s", m[0], declared)
		}
	}
	if m := statedParameter().FindStringSubmatch(description); m != nil && !sig.hasParameter(m[1]+m[2]) {
		return fmt.Sprintf("the description has a parameter %s, and the signature has %s", m[1]+m[2], declared)
	}
	return ""
}

func (sig signature) otherResult(description string) string {
	declared := strings.ToLower(sig.returns)
	for _, wrapper := range [...]string{"promise<", "awaitable[", "("} {
		declared = strings.TrimPrefix(declared, wrapper)
	}
	declared = strings.TrimSuffix(declared, ", error)")
	outer, _, _ := strings.Cut(strings.NewReplacer("<", "[", ">", "").Replace(declared), "[")
	kind := valueKind(outer)
	if strings.HasPrefix(declared, "[]") || strings.HasSuffix(strings.TrimRight(declared, ">"), "[]") {
		kind = "list"
	}
	if kind == "" || strings.Contains(declared, "|") {
		return ""
	}
	said := ""
	for _, m := range statedResult().FindAllStringSubmatch(description, -1) {
		// In "returns the string length", the type is only part of a name.
		next := strings.ToLower(strings.TrimSpace(m[2]))
		k := valueKind(strings.ToLower(m[1]))
		endsName := next == "" || linking(next) ||
			oneOf(next, "that", "which", "containing", "indicating", "value", "otherwise")
		if k == "" || k == kind || !endsName {
			return ""
		}
		said = cmp.Or(said, strings.TrimSuffix(m[0], m[2]))
	}
	if said == "" {
		return ""
	}
	return fmt.Sprintf("the description says %q, and the signature returns %s", said, sig.returns)
}

func valueKind(word string) string {
	switch word {
	case "str", "string":
		return "string"
	case "int", "integer", "float", "number", "count", "int64",
		"float64", "i32", "i64", "u32", "u64", "usize", "f64", "double":
		return "number"
	case "bool", "boolean", "true", "false":
		return "boolean"
	case "list", "array", "vec", "slice":
		return "list"
	case "dict", "dictionary", "map", "hashmap":
		return "map"
	case "none", "void", "nothing":
		return "nothing"
	}
	return ""
}
