// Package edit changes one criterion in a proposal's text. It drafts the change
// in the file's own style, most faithful first, and keeps the first draft that
// reads back as exactly that change. It is pure, and is handed its reader.
package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"parley/contract/internal/part"
)

// Op is what an edit does.
type Op string

// The edits.
const (
	Reword Op = "reword"
	Add    Op = "add"
	Strike Op = "strike"
)

// Request is one change to one criterion.
type Request struct {
	Op         Op
	Unit, List string
	Index      int
	Text       string
	// Taken are ids that an added criterion must not get.
	Taken []string
}

// job is a request resolved against a reading.
type job struct {
	Request
	doc *part.Document
	// at is the index of the proposal among the document's parts.
	at       int
	criteria []part.Criterion
	// target is the criterion to change, or the one that an addition follows.
	target part.Criterion
	// inData is set when the criterion is written in JSON or YAML.
	inData bool
}

// splice replaces a span of the text.
type splice struct {
	part.Span
	text string
}

// draft is one way to make an edit: splices in order, which do not overlap.
type draft []splice

func replace(start, end int, text string) draft {
	return draft{{part.Span{Start: start, End: end}, text}}
}

func (d draft) apply(text string) string {
	var out strings.Builder
	done := 0
	for _, s := range d {
		out.WriteString(text[done:max(s.Start, done)])
		out.WriteString(s.text)
		done = max(s.End, done)
	}
	return out.String() + text[done:]
}

// Apply returns the document's text with the edit made. The error is a *part.Error.
func Apply(doc *part.Document, request Request, read func(text string) (*part.Document, error)) (string, error) {
	j, err := newJob(doc, request)
	if err != nil {
		return "", &part.Error{Path: doc.Path, Cause: err.Error()}
	}
	if j.Op == Reword && j.Text == j.target.Text {
		return doc.Text, nil
	}
	text, err := j.try(read)
	// Where a label such as "Scenario:" is what makes a line a criterion, it stays.
	if label, _, ok := strings.Cut(j.target.Text, ": "); err != nil && ok && j.Op != Strike && !strings.Contains(label, " ") {
		j.Text = label + ": " + j.Text
		if labelled, err := j.try(read); err == nil {
			return labelled, nil
		}
	}
	if err != nil {
		return "", &part.Error{Path: doc.Path, Line: j.target.Line, Cause: fmt.Sprintf("cannot %s this criterion: %v", j.Op, err)}
	}
	return text, nil
}

// try returns the first draft that reads back right, else what is wrong with the best one.
func (j *job) try(read func(text string) (*part.Document, error)) (string, error) {
	var first error
	tried := map[string]bool{}
	for _, d := range j.drafts() {
		text := d.apply(j.doc.Text)
		if tried[text] {
			continue
		}
		tried[text] = true
		after, err := read(text)
		if err == nil {
			err = j.check(after)
		} else if cause, ok := errors.AsType[*part.Error](err); ok {
			err = errors.New("the file would not read: " + cause.Cause)
		}
		if err == nil {
			return text, nil
		}
		first = cmp.Or(first, err)
	}
	return "", first
}

func newJob(doc *part.Document, request Request) (*job, error) {
	j := &job{Request: request, doc: doc, at: -1}
	if len(doc.Parts) == 1 && j.Unit == "" {
		j.Unit = doc.Parts[0].Unit
	}
	for i, p := range doc.Parts {
		if p.Role == part.RoleProposal && p.Unit == j.Unit && (len(p.Criteria) > 0 || j.at < 0) {
			j.at = i
		}
	}
	if j.at < 0 {
		return nil, errors.New(strings.TrimSuffix("holds no proposal for "+j.Unit, " for "))
	}
	proposal := doc.Parts[j.at].WithList(j.List)
	if j.List != "" && proposal.List != j.List {
		return nil, fmt.Errorf("has no list named %q", j.List)
	}
	if j.criteria = proposal.Criteria; j.Index < 0 || j.Index >= len(j.criteria) {
		return nil, fmt.Errorf("has no criterion %d, only %d", j.Index+1, len(j.criteria))
	}
	j.Text = strings.Join(strings.Fields(j.Text), " ")
	switch {
	case !slices.Contains([]Op{Reword, Add, Strike}, j.Op):
		return nil, fmt.Errorf("unknown edit %q", j.Op)
	case j.Op == Strike && len(j.criteria) == 1:
		return nil, errors.New("the only criterion cannot be struck; reword it, or drop the contract")
	case j.Op != Strike && j.Text == "":
		return nil, errors.New("the new wording is empty")
	case j.Op != Strike && (!utf8.ValidString(j.Text) || strings.ContainsFunc(j.Text, unicode.IsControl)):
		return nil, errors.New("the new wording holds a control character")
	}
	for j.Op == Add && j.Index+1 < len(j.criteria) && j.criteria[j.Index+1].Group == j.criteria[j.Index].Group {
		j.Index++
	}
	j.target = j.criteria[j.Index]
	return j, nil
}

func (j *job) drafts() []draft {
	if d := j.dataAround(); d != nil {
		j.inData = true
		return d.drafts()
	}
	switch j.Op {
	case Reword:
		return j.rewordMarkdown()
	case Add:
		return j.addMarkdown()
	default:
		return j.strikeText()
	}
}

// lineEnd is the line end in use around an offset.
func lineEnd(text string, at int) string {
	i := strings.LastIndexAny(text[:at], "\r\n")
	if i < 0 {
		i = strings.IndexAny(text, "\r\n")
	}
	switch {
	case i < 0:
		return "\n"
	case strings.HasPrefix(text[i:], "\r\n"), i > 0 && text[i-1:i+1] == "\r\n":
		return "\r\n"
	}
	return text[i : i+1]
}

func startOfLine(text string, at int) int { return strings.LastIndexAny(text[:at], "\r\n") + 1 }

func endOfLine(text string, at int) int {
	if i := strings.IndexAny(text[at:], "\r\n"); i >= 0 {
		return at + i
	}
	return len(text)
}

// trimmedEnd is the end of a span without its closing blank space.
func trimmedEnd(text string, span part.Span) int {
	return span.Start + len(strings.TrimRight(text[span.Start:span.End], " \t\r\n"))
}

func blank(s string) bool { return strings.Trim(s, " \t\r\n>") == "" }
