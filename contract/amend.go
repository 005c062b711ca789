package contract

import (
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
	// Taken are ids that an added criterion must not get, such as those of
	// earlier wordings. Ids that the file still mentions need not be listed.
	Taken []string
}

// Amend returns the file with the edit made in its own style, encoding and
// line ends. It reads the result back, and fails with an *Error if anything
// but that criterion would differ.
func Amend(path string, data []byte, opts Options, change Edit) ([]byte, error) {
	doc, err := Read(path, data, opts)
	if err != nil {
		return nil, err
	}
	request := edit.Request{
		Op: edit.Op(change.Op), Unit: change.Unit, List: change.List,
		Index: change.Index, Text: change.Text, Taken: change.Taken,
	}
	edited, err := edit.Apply(doc, request, func(draft string) (*Document, error) {
		return Read(path, text.EncodeLike(data, draft), opts)
	})
	if err != nil {
		return nil, err
	}
	return text.EncodeLike(data, edited), nil
}
