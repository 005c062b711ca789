package lint

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"parley/contract/natural"
)

type tokenKind uint8

const (
	kindWord tokenKind = iota
	kindNumber
	// kindLiteral is code, a quotation, a path or an identifier.
	kindLiteral
	kindSign
)

// token is a piece of a sentence. Words are in lower case.
type token struct {
	text string
	kind tokenKind
}

type tokens []token

func isDigit(b byte) bool  { return '0' <= b && b <= '9' }
func isLetter(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' }

// maxSentence is how many bytes of one text the rules on wording look at.
const maxSentence = 4096

func scan(text string) tokens { return make(tokens, 0, min(len(text), maxSentence)/5).scan(text) }

// scanCode is scan that also looks inside code, where a bound may stand.
func scanCode(text string) tokens { return scan(strings.ReplaceAll(text, "`", "")) }

// scan appends the tokens of text. It is written by hand because it runs over
// every criterion whenever a contract is derived.
func (ts tokens) scan(text string) tokens {
	for text = text[:min(len(text), maxSentence)]; text != ""; {
		if strings.IndexByte(" \t\n\r", text[0]) >= 0 {
			text = text[1:]
			continue
		}
		end, kind := tokenEnd(text)
		t := token{text[:end], kind}
		if kind == kindWord {
			t.text = strings.ToLower(t.text)
		}
		ts = append(ts, t)
		text = text[end:]
	}
	return ts
}

// tokenEnd returns the length and kind of the token with which text opens.
func tokenEnd(text string) (int, tokenKind) {
	isPath := len(text) > 1 && text[0] == '/' && isLetter(text[1])
	switch b := text[0]; {
	case b == '`' || b == '"':
		if closing := strings.IndexByte(text[1:], b); closing >= 0 {
			return closing + 2, kindLiteral
		}
	case isDigit(b):
		return numberEnd(text), kindNumber
	case isLetter(b) || isPath:
		return wordEnd(text)
	case strings.HasPrefix(text, "<=") || strings.HasPrefix(text, ">="):
		return 2, kindSign
	case b >= utf8.RuneSelf:
		return otherEnd(text)
	}
	return 1, kindSign
}

func numberEnd(text string) int {
	end := natural.Digits(text)
	for end < len(text) {
		digits := natural.Digits(text[end+1:])
		decimals, thousands := text[end] == '.' && digits > 0, text[end] == ',' && digits == 3
		if !decimals && !thousands {
			break
		}
		end += 1 + digits
	}
	return end
}

func wordEnd(text string) (int, tokenKind) {
	end, kind := 1, kindWord
	if text[0] == '/' {
		kind = kindLiteral
	}
	for ; end < len(text); end++ {
		b := text[end]
		inner := end+1 < len(text) && (isLetter(text[end+1]) || isDigit(text[end+1]))
		switch {
		case isLetter(b), inner && (b == '-' || b == '\''):
		case isDigit(b), b == '_', inner && b == '.', b == '/' && (inner || kind == kindLiteral):
			kind = kindLiteral
		default:
			return end, kind
		}
	}
	return end, kind
}

func otherEnd(text string) (int, tokenKind) {
	r, size := utf8.DecodeRuneInString(text)
	if r == '“' || r == '「' {
		// Each of the two is closed by the character that follows it in Unicode.
		if at := strings.IndexRune(text, r+1); at >= 0 {
			return at + size, kindLiteral
		}
	}
	if !unicode.IsLetter(r) {
		return size, kindSign
	}
	end := strings.IndexFunc(text, func(r rune) bool { return r < utf8.RuneSelf || !unicode.IsLetter(r) })
	if end >= 0 {
		return end, kindWord
	}
	return len(text), kindWord
}

// String joins the tokens for a message.
func (ts tokens) String() string {
	var b strings.Builder
	for i, t := range ts {
		if i > 0 && !oneOf(t.text, "%", "+", "k", ",", ".") {
			b.WriteByte(' ')
		}
		b.WriteString(t.text)
	}
	return b.String()
}

// at returns the text of a token, or "" beyond either end.
func (ts tokens) at(i int) string {
	if i < 0 || i >= len(ts) {
		return ""
	}
	return ts[i].text
}

// starts returns how many tokens from i on spell the phrase, or 0.
func (ts tokens) starts(i int, phrase string) int {
	for n := 1; ; n++ {
		word := ts.at(i + n - 1)
		rest, ok := strings.CutPrefix(phrase, word)
		switch {
		case !ok || word == "":
			return 0
		case rest == "":
			return n
		case rest[0] != ' ':
			return 0
		}
		phrase = rest[1:]
	}
}

// find returns where the first of the phrases occurs, or -1.
func (ts tokens) find(phrases ...string) int {
	for i, t := range ts {
		for _, phrase := range phrases {
			if phrase[0] == t.text[0] && ts.starts(i, phrase) > 0 {
				return i
			}
		}
	}
	return -1
}

func (ts tokens) has(phrases ...string) bool { return ts.find(phrases...) >= 0 }

func (ts tokens) hasKind(kinds ...tokenKind) bool {
	return slices.ContainsFunc(ts, func(t token) bool { return slices.Contains(kinds, t.kind) })
}

// clause returns the bounds of the clause that holds token i.
func (ts tokens) clause(i int) (from, to int) {
	const most = 24
	for from = i; from > 0 && i-from < most && !endsClause(ts[from-1].text); {
		from--
	}
	for to = i; to < len(ts) && to-i < most && !endsClause(ts[to].text); {
		to++
	}
	return from, to
}

func endsClause(text string) bool {
	switch text {
	case ",", ";", ".", "and", "but", "，", "。", "、", "；":
		return true
	}
	return false
}

func oneOf(word string, words ...string) bool { return slices.Contains(words, word) }

// english reports whether the text shows no more signs of another language
// than of English.
func (ts tokens) english() bool {
	balance := 0
	for _, t := range ts {
		if t.kind != kindWord {
			continue
		}
		switch t.text {
		case "the", "is", "are", "and", "with", "when", "that", "should", "must":
			balance++
		case "der", "die", "das", "und", "ist", "sind", "wird", "werden", "nicht", "mit", "ein", "eine", "alle", "bei",
			"le", "la", "les", "est", "sont", "une", "des", "du", "et", "doit", "avec", "pour",
			"el", "los", "las", "que", "para", "con", "una", "del", "debe", "es", "de", "se",
			"uma", "com", "deve", "da", "em", "il", "di", "che", "het", "een", "van", "och", "yang", "dan":
			balance--
		default:
			if t.text[0] >= utf8.RuneSelf {
				balance--
			}
		}
	}
	return balance >= 0
}
