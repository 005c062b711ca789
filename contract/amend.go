package contract

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"parley/contract/internal/edit"
	"parley/contract/internal/text"
)

// EditOp is what an edit does to a proposal's criteria.
type EditOp string

// The edits. None renumbers another criterion.
const (
	EditReword EditOp = "reword"
	EditAdd    EditOp = "add"
	EditStrike EditOp = "strike"
)

// Edit is one change to one criterion.
type Edit struct {
	Op EditOp
	// Unit and List pick the proposal and its list, as in Part. An empty List
	// is the reader's own choice.
	Unit string
	List string
	// Index is the criterion to reword or strike. An added criterion joins the
	// end of the group that holds this one.
	Index int
	// Text is the new wording, in the form of Criterion.Text.
	Text string
	// Check, unless nil, is the new check, in the form of Criterion.Check.
	Check *string
	// Taken are ids that an added criterion must not get, such as those of
	// earlier wordings. Ids that the file still mentions need not be listed.
	Taken []string

	// ID and Source restore a criterion of an earlier version. Source is that
	// version's text from TextSpan.Start to Span.End: where it fits the file, it
	// brings back the details too. Unless another has taken the ID, an added
	// criterion gets it and stands right after Index.
	ID     string
	Source string
}

// Amend returns the file with the edit made in its own style, encoding and
// line ends. It reads the result back, and fails with an *Error if anything
// but that criterion would differ.
func Amend(path string, data []byte, opts Options, change Edit) ([]byte, error) {
	doc, err := Read(path, data, opts)
	if err != nil {
		return nil, err
	}
	change.Text = strings.Join(strings.Fields(change.Text), " ")
	a := &amender{Edit: change, doc: doc, read: func(draft string) (*Document, error) {
		return Read(path, text.EncodeLike(data, draft), opts)
	}}
	if err := a.locate(); err != nil {
		return nil, &Error{Path: path, Cause: err.Error()}
	}
	line := a.target().Line
	if err := a.run(); err != nil {
		return nil, &Error{Path: path, Line: line, Cause: fmt.Sprintf("cannot %s this criterion: %v", a.Op, err)}
	}
	return text.EncodeLike(data, a.doc.Text), nil
}

// amender makes an edit in steps. After each, doc is the file as it then reads.
type amender struct {
	Edit
	doc  *Document
	read func(draft string) (*Document, error)
	// part is the index of the proposal among the document's parts.
	part int
}

func (a *amender) criteria() []Criterion { return a.doc.Parts[a.part].WithList(a.List).Criteria }

// target is the criterion to change, or the one that an addition follows.
func (a *amender) target() Criterion { return a.criteria()[a.Index] }

// locate finds the proposal, and refuses an edit that cannot be made on it.
func (a *amender) locate() error {
	if len(a.doc.Parts) == 1 && a.Unit == "" {
		a.Unit = a.doc.Parts[0].Unit
	}
	a.part = -1
	for i, p := range a.doc.Parts {
		matches := p.Role == RoleProposal && p.Unit == a.Unit
		if matches && (len(p.Criteria) > 0 || a.part < 0) {
			a.part = i
		}
	}
	switch {
	case a.part < 0:
		return errors.New(strings.TrimSuffix("holds no proposal for "+a.Unit, " for "))
	case a.List != "" && a.doc.Parts[a.part].WithList(a.List).List != a.List:
		return fmt.Errorf("has no list named %q", a.List)
	case a.Index < 0 || a.Index >= len(a.criteria()):
		return fmt.Errorf("has no criterion %d, only %d", a.Index+1, len(a.criteria()))
	case !slices.Contains([]EditOp{EditReword, EditAdd, EditStrike}, a.Op):
		return fmt.Errorf("unknown edit %q", a.Op)
	case a.Op == EditStrike && len(a.criteria()) == 1:
		return errors.New("the only criterion cannot be struck; reword it, or drop the contract")
	case a.Op == EditStrike:
		return nil
	case a.Text == "":
		return errors.New("the new wording is empty")
	case hasControl(a.Text):
		return errors.New("the new wording holds a control character")
	case a.Check != nil && hasControl(*a.Check):
		return errors.New("the new check holds a control character")
	}
	return nil
}

func hasControl(s string) bool {
	isControl := func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }
	return !utf8.ValidString(s) || strings.ContainsFunc(s, isControl)
}

func (a *amender) run() error {
	switch a.Op {
	case EditStrike:
		return a.step(edit.Request{Op: edit.Strike})
	case EditAdd:
		if err := a.add(); err != nil {
			return err
		}
	case EditReword:
	}
	if a.Source != "" && a.step(edit.Request{Op: edit.Restore, Text: a.Source}) == nil {
		return nil
	}
	if a.Op == EditReword && a.Text != a.target().Text {
		if err := a.write(edit.Request{Op: edit.Reword, Text: a.Text}); err != nil {
			return err
		}
	}
	if a.Check != nil && *a.Check != a.target().Check {
		return a.step(edit.Request{Op: edit.Recheck, Text: *a.Check})
	}
	return nil
}

// add adds the criterion, and makes it the target.
func (a *amender) add() error {
	criteria := a.criteria()
	idTaken := a.ID != "" && slices.ContainsFunc(criteria, func(c Criterion) bool { return c.ID == a.ID })
	if idTaken {
		a.ID = ""
	}
	keepsPlace := a.Source != "" && !idTaken
	for !keepsPlace && a.Index+1 < len(criteria) && criteria[a.Index+1].Group == criteria[a.Index].Group {
		a.Index++
	}
	err := a.write(edit.Request{Op: edit.Add, Text: a.Text, ID: a.ID, Taken: a.Taken})
	a.Index++
	return err
}

// write is step for a wording. Where a label such as "Scenario:" is what makes
// a line a criterion, the wording keeps it.
func (a *amender) write(req edit.Request) error {
	err := a.step(req)
	if label, _, ok := strings.Cut(a.target().Text, ": "); err != nil && ok && !strings.Contains(label, " ") {
		req.Text = label + ": " + req.Text
		if a.step(req) == nil {
			return nil
		}
	}
	return err
}

// step takes the first draft that reads back right, else says what is wrong with the best one.
func (a *amender) step(req edit.Request) error {
	req.Index = a.Index
	drafts, inData := edit.Drafts(a.file(), req)
	var first error
	for draft := range drafts {
		after, err := a.read(draft)
		if err == nil {
			err = a.compare(after, req, inData)
		} else if cause, ok := errors.AsType[*Error](err); ok {
			err = errors.New("the file would not read: " + cause.Cause)
		}
		if err == nil {
			a.doc = after
			return nil
		}
		first = cmp.Or(first, err)
	}
	// Only a change of the check can be without any draft.
	return cmp.Or(first, errors.New("the file has no one place for its check; put the check in the wording"))
}

func (a *amender) file() edit.File {
	file := edit.File{Text: a.doc.Text, Markdown: a.doc.Format == FormatMarkdown, Shared: a.Unit != ""}
	for _, c := range a.criteria() {
		file.Items = append(file.Items, edit.Item{
			ID: c.ID, Text: c.Text, Group: c.Group, Check: c.Check, Marked: c.Mark != "", Threshold: c.Threshold,
			Span: text.Span(c.Span), TextSpan: text.Span(c.TextSpan),
		})
	}
	return file
}
