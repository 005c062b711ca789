// Package markdown lowers Markdown to an outline, and digests its terms. It
// decides nothing about a file's role.
package markdown

import (
	"fmt"
	"slices"
	"strings"

	"parley/contract/internal/outline"
	"parley/contract/internal/text"
	"parley/contract/internal/vocab"
)

// Read lowers a file that is already decoded. The error, which has no path, is
// for a file past a limit.
func Read(content string, words *vocab.Vocabulary) (outline.File, *text.Error) {
	spaced := evenSpacing(content)
	mended := mendFences(mendMarkers(spaced))
	doc, err := parseFile(mended, words)
	if err == nil {
		err = doc.checkSize()
	}
	if err != nil {
		return outline.File{}, err
	}
	// Format 1 digested the text without these repairs.
	former := doc
	if mended != spaced {
		if former, err = parseFile(spaced, words); err != nil {
			return outline.File{}, err
		}
	}
	digests := digesters{newDigester(doc, false), newDigester(former, true)}
	root := lowerer{doc, digests.now.stamps}.lower()
	return outline.File{Root: root, Warnings: doc.warnings, Terms: digests.digests}, nil
}

// document is a file's blocks, with its front matter's keys among them.
type document struct {
	*source
	blocks []*block
	// front is the range of the front matter, with its delimiters.
	front span
}

func parseFile(content string, words *vocab.Vocabulary) (*document, *text.Error) {
	src := &source{src: content, lines: text.NewLines(content), words: words}
	keys, front := src.frontMatter(src.unwrap())
	blocks, err := src.parse(blanked(src.src, front))
	if err != nil {
		return nil, err
	}
	at := slices.IndexFunc(blocks, func(b *block) bool { return b.span.Start >= front.End })
	if at < 0 {
		at = len(blocks)
	}
	return &document{src, slices.Insert(src.underlined(blocks), at, keys...), front}, nil
}

// Beside the limit on criteria, these bound the time that reading can take.
const (
	maxHeadings = text.MaxCriteria + 2000
	maxEntries  = 4 * text.MaxCriteria
)

// checkSize stops before the slow steps, at a file that no contract could be.
func (d *document) checkSize() *text.Error {
	run, headings, entries := 0, 0, 0
	for _, b := range d.blocks {
		run++
		if b.kind != item {
			run = 0
		}
		if b.kind == heading || b.kind == prose && outline.IsBold(d.at(b.text)) {
			headings++
		}
		entries += max(1, len(b.rows))
		switch {
		case run > text.MaxCriteria || len(b.rows) > text.MaxCriteria+1:
			return d.pastLimit(b.span.Start, text.MaxCriteria, "criteria")
		case headings > maxHeadings:
			return d.pastLimit(b.span.Start, maxHeadings, "headings")
		case entries > maxEntries:
			return d.pastLimit(b.span.Start, maxEntries, "paragraphs, items and rows")
		}
	}
	return nil
}

func (s *source) pastLimit(offset, limit int, of string) *text.Error {
	return &text.Error{Line: s.lines.Line(offset), Cause: fmt.Sprintf("more than the limit of %d %s", limit, of)}
}

// Uncoloured drops the colour codes of lines pasted from a terminal. Each line
// keeps its length, so that offsets still find their line.
func Uncoloured(content string) string {
	var out strings.Builder
	for line := range strings.Lines(content) {
		words := strings.TrimRight(line, "\r\n")
		plain := colourCode().ReplaceAllString(words, "")
		out.WriteString(plain + strings.Repeat(" ", len(words)-len(plain)) + line[len(words):])
	}
	return out.String()
}
