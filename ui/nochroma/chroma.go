// Package chroma stands in for Chroma, the syntax highlighter that Glamour
// imports. Parley's styles ask for no highlighting, yet Chroma loads every
// lexer and style as a program starts. That takes `parley --version` from 10 to
// 24 ms of CPU, and every hook would pay it. This module declares only the
// names that Glamour mentions; go.mod puts it in Chroma's place.
package chroma

// TokenType is a kind of token.
type TokenType int

// The kinds that Glamour's styles name.
const (
	Background TokenType = iota
	Comment
	CommentPreproc
	Error
	GenericDeleted
	GenericEmph
	GenericInserted
	GenericStrong
	GenericSubheading
	Keyword
	KeywordNamespace
	KeywordReserved
	KeywordType
	Literal
	LiteralDate
	LiteralNumber
	LiteralString
	LiteralStringEscape
	Name
	NameAttribute
	NameBuiltin
	NameClass
	NameConstant
	NameDecorator
	NameException
	NameFunction
	NameOther
	NameTag
	Operator
	Punctuation
	Text
)

// StyleEntries maps kinds of token to colours.
type StyleEntries map[TokenType]string

// Style is a named set of entries.
type Style struct{ Name string }

// MustNewStyle returns a style that colours nothing.
func MustNewStyle(name string, _ StyleEntries) *Style { return &Style{Name: name} }
