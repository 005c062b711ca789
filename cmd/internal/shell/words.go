package shell

import (
	"strings"
	"unicode"

	"mvdan.cc/sh/v3/syntax"
)

// unknown stands for text that only running the command would give.
const unknown = "\ufffd"

// words expands a command's words. A bare variable splits, as in a shell.
func (s *shell) words(words []*syntax.Word) []string {
	var fields []string
	for _, w := range words {
		if _, bare := w.Parts[0].(*syntax.ParamExp); bare && len(w.Parts) == 1 {
			fields = append(fields, strings.Fields(s.word(w))...)
		} else {
			fields = append(fields, s.word(w))
		}
	}
	return fields
}

func (s *shell) word(w *syntax.Word) string {
	text := s.parts(w.Parts, "")
	if first, ok := w.Parts[0].(*syntax.Lit); ok && (first.Value == "~" || strings.HasPrefix(first.Value, "~/")) {
		return s.variable("HOME") + text[1:]
	}
	return text
}

// document expands a here-document, unless its marker is quoted.
func (s *shell) document(r *syntax.Redirect) string {
	if marker := r.Word.Lit(); marker == "" || strings.Contains(marker, `\`) {
		return r.Hdoc.Lit()
	}
	return s.parts(r.Hdoc.Parts, "$`\\")
}

// parts joins the parts of a word. A backslash escapes only the characters in
// escapable, or any if that is empty.
func (s *shell) parts(parts []syntax.WordPart, escapable string) string {
	var b strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			b.WriteString(unescape(part.Value, escapable))
		case *syntax.SglQuoted:
			b.WriteString(part.Value)
		case *syntax.DblQuoted:
			b.WriteString(s.parts(part.Parts, "$`\\\""))
		case *syntax.ParamExp:
			b.WriteString(s.parameter(part))
		case *syntax.CmdSubst:
			b.WriteString(s.substitution(part))
		default:
			b.WriteString(unknown)
		}
	}
	return b.String()
}

func unescape(text, escapable string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	canEscape := func(c byte) bool { return escapable == "" || strings.IndexByte(escapable, c) >= 0 }
	var b strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && canEscape(text[i+1]) {
			i++
		}
		b.WriteByte(text[i])
	}
	return b.String()
}

func (s *shell) parameter(p *syntax.ParamExp) string {
	if p.Param == nil {
		return unknown
	}
	value := s.variable(p.Param.Value)
	if value != unknown || p.Exp == nil || p.Exp.Word == nil {
		return value
	}
	if p.Exp.Op == syntax.DefaultUnset || p.Exp.Op == syntax.DefaultUnsetOrNull {
		return s.word(p.Exp.Word)
	}
	return value
}

func (s *shell) variable(name string) string {
	value, set := s.vars[name]
	switch {
	case set:
	case name == "PWD":
		value = s.dir
	default:
		value = s.getenv(name)
	}
	if value == "" && !set || !s.spend(len(value)) {
		return unknown
	}
	return value
}

// substitution knows the few commands that spell a path or a program's name.
func (s *shell) substitution(c *syntax.CmdSubst) string {
	if len(c.Stmts) != 1 {
		return unknown
	}
	call, ok := c.Stmts[0].Cmd.(*syntax.CallExpr)
	if !ok || len(call.Args) == 0 {
		return unknown
	}
	switch call.Args[0].Lit() {
	case "pwd":
		return s.variable("PWD")
	case "which", "command", "type", "echo":
		if last := call.Args[len(call.Args)-1].Lit(); last != "" {
			return last
		}
	}
	return unknown
}

// Quote spells a word so that a shell reads it back as it is.
func Quote(word string) string {
	plain := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("/._-", r) }
	if word != "" && strings.TrimFunc(word, plain) == "" {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
