package contract

import (
	"path"
	"strings"

	"parley/contract/internal/markdown"
	"parley/contract/internal/structured"
	"parley/contract/internal/text"
	"parley/contract/internal/vocab"
)

// Read parses one file. The path, with forward slashes, gives the format and
// hints at the role; it is never opened. A file that is no part of a contract
// has no parts and a reason. The error, always an *Error, is for a file that
// is past a limit, is not text, or is a contract's file that does not parse.
func Read(path string, data []byte, opts Options) (*Document, error) {
	content, refusal := text.Decode(path, data)
	if refusal != nil {
		return nil, refusal
	}
	var err error
	if opts.Role == RoleContext {
		return &Document{Path: path, Format: formatOf(path), Text: content, Reason: "a rule makes it context"}, nil
	}
	var doc *Document
	if format := formatOf(path); format != FormatMarkdown {
		doc, err = structured.Read(path, content, format, opts)
	} else {
		doc, err = markdown.Read(path, content, opts)
	}
	if err == nil && opts.Role == "" && isSpareCopy(doc, vocab.New(opts.Words)) {
		doc.Parts, doc.Warnings, doc.Reason = nil, nil, "its name is that of a spare copy of a contract"
	}
	return doc, err
}

// isSpareCopy spots "sprint-1-contract-old.md". A contract that is about
// backups says so in its title too.
func isSpareCopy(doc *Document, words *vocab.Vocabulary) bool {
	if len(doc.Parts) == 0 || doc.Parts[0].Role != RoleProposal {
		return false
	}
	stem := vocab.Spaced(strings.TrimSuffix(path.Base(doc.Path), path.Ext(doc.Path)))
	role := words.Find(stem, vocab.Proposal)
	if !role.Found() || !words.Is(stem[role.End:], vocab.Copy) {
		return false
	}
	word := words.Find(stem[role.End:], vocab.Copy)
	named := strings.ToLower(doc.Parts[0].Title + " " + doc.Parts[0].Contract)
	return !strings.Contains(named, strings.ToLower(stem[role.End:][word.Start:word.End]))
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
