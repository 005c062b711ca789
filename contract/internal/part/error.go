package part

import "fmt"

// The limits of one file.
const (
	MaxBytes    = 8 << 20
	MaxCriteria = 10_000
	MaxDepth    = 64
)

// Error says why a file cannot be read or edited.
type Error struct {
	Path string
	// Line is 0 when the cause is the file as a whole.
	Line  int
	Cause string
}

func (e *Error) Error() string {
	if e.Line > 0 {
		return fmt.Sprintf("%s:%d: %s", e.Path, e.Line, e.Cause)
	}
	return e.Path + ": " + e.Cause
}
