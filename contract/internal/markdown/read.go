// Package markdown reads a Markdown file into parts. It is pure.
//
// Reading is a pipeline: parse the blocks, settle the file's role, split off
// appended replies and sibling units, and read each segment in its role. What
// words mean is left to package vocab.
package markdown

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"parley/contract/internal/part"
	"parley/contract/internal/text"
	"parley/contract/internal/vocab"
)

type reader struct {
	path string
	opts part.Options
	// text is the file as saved. src has the same offsets, LF line ends and no
	// wrapping fence.
	text, src string
	lines     text.Lines
	words     *vocab.Vocabulary
	warnings  []part.Warning
	// front is the range of the front matter, with its delimiters.
	front span
	// tried counts the blocks read on trial.
	tried int
	// speakers remembers each heading's role, which several steps ask for.
	speakers map[string]speaker
}

// Read parses a file that is already decoded. The error is a *part.Error.
func Read(file, content string, opts part.Options) (*part.Document, error) {
	doc := &part.Document{Path: file, Format: part.FormatMarkdown, Text: content}
	r := &reader{path: file, opts: opts, text: content, src: evenSpacing(content), lines: text.NewLines(content), words: vocab.New(opts.Words), speakers: map[string]speaker{}}
	if doc.Reason = r.ordinaryName(); doc.Reason != "" {
		return doc, nil
	}
	blocks, err := r.blocks()
	if err != nil {
		return nil, err
	}
	doc.Parts, doc.Reason, err = r.parts(blocks)
	if err == nil && len(doc.Parts) > 0 {
		err = r.check(doc.Parts)
	}
	if err != nil {
		return nil, err
	}
	if plain := r.uncoloured(doc); plain != nil {
		return plain, nil
	}
	if len(doc.Parts) > 0 {
		slices.SortStableFunc(r.warnings, func(a, b part.Warning) int { return a.Line - b.Line })
		doc.Warnings = slices.Compact(r.warnings)
	}
	return doc, nil
}

func (r *reader) blocks() ([]*block, error) {
	keys, front := r.frontMatter(r.unwrap())
	r.front = front
	blocks, err := r.parse(blanked(r.src, front))
	if err != nil {
		return nil, err
	}
	at := slices.IndexFunc(blocks, func(b *block) bool { return b.span.Start >= front.End })
	if at < 0 {
		at = len(blocks)
	}
	return slices.Insert(r.underlined(blocks), at, keys...), nil
}

func (r *reader) parts(blocks []*block) ([]part.Part, string, error) {
	if len(blocks) == 0 {
		return nil, "the file is empty", nil
	}
	if err := r.refuseOversize(blocks); err != nil {
		return nil, "", err
	}
	whole := r.newSegment("", blocks)
	if reason := r.ordinaryContent(whole); reason != "" {
		return nil, reason, nil
	}
	role, reason := r.roleOf(whole)
	if parts := r.embedded(whole, role); len(parts) > 0 {
		return parts, fmt.Sprintf("it holds a %s as data", parts[0].Role), nil
	}
	if role == "" {
		return nil, reason, nil
	}
	whole.role = role
	var parts []part.Part
	for _, seg := range r.split(whole) {
		read, err := r.readSegment(seg, parts)
		if err != nil {
			return nil, "", err
		}
		parts = append(parts, read...)
	}
	if len(parts) == 1 && parts[0].Round == 0 && !parts[0].RoundZero {
		r.takeRound(&parts[0], r.stem())
	}
	if len(parts) > 1 && parts[0].Role != parts[len(parts)-1].Role {
		reason += fmt.Sprintf("; a %s follows at line %d", parts[len(parts)-1].Role, parts[len(parts)-1].Line)
	}
	return parts, reason, nil
}

func (r *reader) readSegment(seg *segment, earlier []part.Part) ([]part.Part, error) {
	if seg.role != part.RoleProposal {
		for _, b := range seg.root.blocks {
			b.aside = b.kind == frontKey && (r.isFiling(b) || b.field.label == "terms" || r.isStamp(b.field.classes, r.value(b)))
		}
	}
	var p part.Part
	switch seg.role {
	case part.RoleProposal:
		return r.proposals(seg, earlier)
	case part.RoleReview:
		p = r.review(seg)
	case part.RoleGrade:
		p = r.grade(seg)
	case part.RoleHandoff:
		p = r.handoff(seg)
	default:
		p = r.progress(seg)
	}
	return []part.Part{p}, nil
}

// Beside the limit on criteria, these bound the time that reading can take.
const (
	maxHeadings = part.MaxCriteria + 2000
	maxEntries  = 4 * part.MaxCriteria
)

// refuseOversize stops before the slow steps, at a file that no contract could be.
func (r *reader) refuseOversize(blocks []*block) error {
	run, headings, entries := 0, 0, 0
	for _, b := range blocks {
		if run++; b.kind != item {
			run = 0
		}
		if b.kind == heading || b.kind == prose && wholeBold(r.at(b.text)) {
			headings++
		}
		entries += max(1, len(b.rows))
		switch {
		case run > part.MaxCriteria || len(b.rows) > part.MaxCriteria+1:
			return r.tooMany(r.lines.Line(b.span.Start))
		case headings > maxHeadings:
			return r.fail(r.lines.Line(b.span.Start), fmt.Sprintf("more than the limit of %d headings", maxHeadings))
		case entries > maxEntries:
			return r.fail(r.lines.Line(b.span.Start), fmt.Sprintf("more than the limit of %d paragraphs, items and rows", maxEntries))
		}
	}
	return nil
}

func (r *reader) tooMany(line int) error {
	return r.fail(line, fmt.Sprintf("more than the limit of %d criteria", part.MaxCriteria))
}

// check refuses a contract's file that is past a limit or half merged.
func (r *reader) check(parts []part.Part) error {
	count := 0
	for _, p := range parts {
		if count += len(p.Criteria); count > part.MaxCriteria {
			return r.tooMany(p.Criteria[len(p.Criteria)-(count-part.MaxCriteria)].Line)
		}
	}
	if at := strings.Index("\n"+r.src, "\n<<<<<<< "); at >= 0 && strings.Contains(r.src[at:], "\n>>>>>>> ") {
		return r.fail(r.lines.Line(at), "a git merge conflict is unresolved here; resolve it and save the file")
	}
	return nil
}

func (r *reader) fail(line int, cause string) *part.Error {
	return &part.Error{Path: r.path, Line: line, Cause: cause}
}

const maxWarnings = 200

func (r *reader) warn(offset int, message string) {
	if len(r.warnings) < maxWarnings {
		r.warnings = append(r.warnings, part.Warning{Line: r.lines.Line(offset), Message: message})
	}
}

func (r *reader) stem() string {
	base := path.Base(r.path)
	return strings.TrimSuffix(base, path.Ext(base))
}
