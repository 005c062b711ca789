// Package contract turns the bytes of agents' files into typed parts, follows
// criteria from one wording to the next, and edits a criterion in place.
//
// Reading is a pipeline. Each syntax is lowered to one outline, in which facts
// are found: lists, results and verdicts. The facts say which roles are possible,
// and the file's names choose among them (role.go). Appended replies and sibling
// contracts are then split off, and each piece is read in its role.
//
// It is pure: it touches no disk, git, clock or terminal. Its exported API is
// stable across releases.
package contract

import "parley/contract/internal/text"

// MaxBytes is the size of the largest file that Read accepts.
const MaxBytes = text.MaxBytes

// Format is the syntax of a file.
type Format string

// The formats.
const (
	FormatMarkdown Format = "markdown"
	FormatJSON     Format = "json"
	FormatYAML     Format = "yaml"
)

// Span is a half-open range of bytes in Document.Text.
type Span struct{ Start, End int }

// Options steer one reading. The zero value reads by structure and the
// built-in vocabulary alone.
type Options struct {
	// Role, when set, is the role of the file's first part.
	Role  Role
	Words Words
}

// Words adds to the built-in vocabulary.
type Words struct {
	CriteriaHeadings []string `yaml:"criteria"`
	VerdictLabels    []string `yaml:"verdict"`
	Accept           []string `yaml:"accept"`
	Revise           []string `yaml:"revise"`
	Pass             []string `yaml:"pass"`
	Fail             []string `yaml:"fail"`
}

// Document is the reading of one version of one file.
type Document struct {
	Path   string
	Format Format
	// Text is the file as UTF-8 without a byte order mark, line ends as saved.
	Text string
	// Parts are in the order spoken: a newest-first log is reversed.
	Parts    []Part
	Warnings []Warning
	// Reason says why the file was read in these roles, or why it has no parts.
	Reason string
}

// Warning points at something that the reader could not settle.
type Warning struct {
	Line    int
	Message string
}

// Error says why a file cannot be read or edited.
type Error struct {
	Path string
	// Line is 0 when the cause is the file as a whole.
	Line  int
	Cause string
}

func (e *Error) Error() string { return (*text.Error)(e).Error() }
