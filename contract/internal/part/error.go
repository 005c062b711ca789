package part

import "parley/contract/internal/text"

// The limits of one file.
const (
	MaxBytes    = text.MaxBytes
	MaxCriteria = text.MaxCriteria
	MaxDepth    = text.MaxDepth
)

// Error says why a file cannot be read or edited.
type Error = text.Error
