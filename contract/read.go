package contract

import (
	"path"
	"strings"

	"parley/contract/internal/markdown"
	"parley/contract/internal/structured"
	"parley/contract/internal/text"
)

// Read parses one file. The path, with forward slashes, gives the format and
// hints at the role; it is never opened. A file that is no part of a contract
// has no parts and a reason. The error, always an *Error, is for a file that
// is past a limit, is not text, or is a contract's file that does not parse.
func Read(path string, data []byte, opts Options) (*Document, error) {
	content, _, err := text.Decode(path, data)
	if err != nil {
		return nil, err
	}
	if format := formatOf(path); format != FormatMarkdown {
		return structured.Read(path, content, format, opts)
	}
	return markdown.Read(path, content, opts)
}

func formatOf(file string) Format {
	switch strings.ToLower(path.Ext(file)) {
	case ".json":
		return FormatJSON
	case ".yaml", ".yml":
		return FormatYAML
	default:
		return FormatMarkdown
	}
}
