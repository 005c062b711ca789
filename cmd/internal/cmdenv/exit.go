package cmdenv

import (
	"errors"
	"fmt"

	"parley/model"
)

// Status is an exit status.
type Status int

// The exit statuses.
const (
	StatusYes     Status = 0
	StatusNo      Status = 1
	StatusUsage   Status = 2
	StatusPending Status = 3
	StatusFault   Status = 4
)

// ExitError ends a command with a status. The message, if there is one, goes
// to stderr.
type ExitError struct {
	Status  Status
	Message string
}

func (e *ExitError) Error() string { return e.Message }

// No is a refusal, or the answer no.
func No(format string, args ...any) error {
	return &ExitError{Status: StatusNo, Message: fmt.Sprintf(format, args...)}
}

// Usage is a command that was called wrongly.
func Usage(format string, args ...any) error {
	return &ExitError{Status: StatusUsage, Message: fmt.Sprintf(format, args...)}
}

// Exit ends a command that has already said all there is to say.
func Exit(status Status) error {
	if status == StatusYes {
		return nil
	}
	return &ExitError{Status: status}
}

// StatusOf maps a command's error to its exit status. An error of no known
// type means that something could not be read or written.
func StatusOf(err error) Status {
	var (
		exit    *ExitError
		refused *model.RefusedError
		unknown *model.UnknownError
	)
	switch {
	case err == nil:
		return StatusYes
	case errors.As(err, &exit):
		return exit.Status
	case errors.As(err, &refused):
		return StatusNo
	case errors.As(err, &unknown):
		return StatusUsage
	}
	return StatusFault
}

// IsUnknown reports whether err says that no contract has a name, as opposed to several.
func IsUnknown(err error) bool {
	unknown, ok := errors.AsType[*model.UnknownError](err)
	return ok && len(unknown.Candidates) == 0
}
