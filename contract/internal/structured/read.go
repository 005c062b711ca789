// Package structured reads contracts and replies that are JSON or YAML, alone
// or as a block inside Markdown. It is pure, and knows nothing of Markdown.
package structured

import "parley/contract/internal/part"

// Read parses a whole file.
func Read(path, text string, format part.Format, opts part.Options) (*part.Document, error) {
	return &part.Document{Path: path, Format: format, Text: text, Reason: "unbuilt"}, nil
}

// ReadBlock parses a span of a Markdown file.
func ReadBlock(path, text string, span part.Span, format part.Format, opts part.Options) ([]part.Part, []part.Warning) {
	return nil, nil
}
