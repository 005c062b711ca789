package spec

import (
	"cmp"
	"slices"
	"strings"

	"parley/contract"
	"parley/contract/internal/facts"
	"parley/contract/internal/outline"
	"parley/contract/internal/text"
	"parley/contract/scope"
)

// Standard is a demand that the person makes of every contract. It is no part of any terms.
type Standard struct {
	Text string `json:"text"`
	// Check is a command, or "".
	Check string `json:"check,omitempty"`
	// Paths, if any, limit it to the contracts that may touch them.
	Paths []string `json:"paths,omitempty"`
	Line  int      `json:"line"`

	lastLine int
}

// ReadStandards reads a Markdown list, whose items may have `check:` and `paths:` under them.
// The error is a *contract.Error.
func ReadStandards(file string, content []byte) ([]Standard, error) {
	root, lines, err := lower(file, content)
	if err != nil {
		return nil, err
	}
	var standards []Standard
	root.Each(func(n *outline.Node) bool {
		if n.Kind == outline.Item && n.Text() != "" {
			standards = append(standards, readStandard(n, lines))
		}
		return n.Kind != outline.Item
	})
	return standards, nil
}

func readStandard(n *outline.Node, lines text.Lines) Standard {
	s := Standard{Text: n.Text()}
	s.Line, s.lastLine = linesOf(n, lines)
	for _, child := range n.Children {
		// A command is taken as it is written, emphasis marks and all.
		value := strings.TrimSpace(child.Words[child.ValueAt:])
		switch strings.ToLower(child.Label) {
		case "check":
			s.Check = cmp.Or(outline.SoleCode(value), value)
		case "paths", "path":
			s.Paths = append(s.Paths, splitPaths(value)...)
		default:
			s.Text = strings.Join(append([]string{s.Text}, facts.Lines(child)...), " ")
		}
	}
	return s
}

func splitPaths(list string) []string { return splitAt(list, ",` ") }

// String gives a standard as the person types it: the demand, then lines for its check and paths.
func (s Standard) String() string {
	typed := s.Text
	if s.Check != "" {
		typed += "\ncheck: " + s.Check
	}
	if len(s.Paths) > 0 {
		typed += "\npaths: " + strings.Join(s.Paths, ", ")
	}
	return typed
}

// TypedStandard reads what String writes.
func TypedStandard(typed string) Standard {
	var s Standard
	for line := range strings.Lines(typed) {
		line = strings.TrimSpace(line)
		if check, found := strings.CutPrefix(line, "check:"); found {
			s.Check = strings.TrimSpace(check)
		} else if paths, found := strings.CutPrefix(line, "paths:"); found {
			s.Paths = splitPaths(paths)
		} else {
			s.Text = strings.TrimSpace(s.Text + " " + line)
		}
	}
	return s
}

// StandardsFile is where a workspace keeps them.
const StandardsFile = ".parley/standards.md"

// ReplaceStandard returns the file with an item in place of a standard. With old nil
// the item is added, and with an empty item the standard is removed. All else stays as it is.
func ReplaceStandard(content []byte, old *Standard, item string) ([]byte, error) {
	standards, err := ReadStandards(StandardsFile, content)
	if err != nil {
		return nil, err
	}
	source, _ := text.Decode(StandardsFile, content) // It has just been read.
	lines := slices.Collect(strings.Lines(text.Unix(source)))
	if n := len(lines); n > 0 && !strings.HasSuffix(lines[n-1], "\n") {
		lines[n-1] += "\n"
	}
	from, to := len(lines), len(lines)
	if old != nil {
		at := slices.IndexFunc(standards, func(s Standard) bool { return s.Markdown() == old.Markdown() })
		if at < 0 {
			return nil, &contract.Error{Path: StandardsFile, Line: old.Line, Cause: "that standard changed meanwhile"}
		}
		from = standards[at].Line - 1
		to = min(standards[at].lastLine, to)
	}
	edited := strings.Join(slices.Replace(lines, from, to, item), "")
	if strings.Contains(source, "\r\n") {
		edited = strings.ReplaceAll(edited, "\n", "\r\n")
	}
	return []byte(edited), nil
}

// Markdown writes a standard as an item of the list.
func (s Standard) Markdown() string {
	item := "- " + strings.Join(strings.Fields(s.Text), " ") + "\n"
	if s.Check != "" {
		fence := "`"
		for strings.Contains(s.Check, fence) {
			fence += "`"
		}
		pad := strings.Repeat(" ", min(len(fence)-1, 1))
		item += "  - check: " + fence + pad + s.Check + pad + fence + "\n"
	}
	if len(s.Paths) > 0 {
		item += "  - paths: `" + strings.Join(s.Paths, "`, `") + "`\n"
	}
	return item
}

// Applying keeps the standards that concern a contract with this scope.
func Applying(standards []Standard, terms contract.Scope) []Standard {
	return slices.DeleteFunc(slices.Clone(standards), func(s Standard) bool { return !s.appliesTo(terms) })
}

// appliesTo reports whether a contract with this scope may touch the standard's paths.
func (s Standard) appliesTo(terms contract.Scope) bool {
	if len(s.Paths) == 0 || len(terms.Owned) == 0 {
		return true
	}
	_, _, overlaps := scope.Overlap(contract.Scope{Owned: s.Paths}, terms)
	return overlaps
}
