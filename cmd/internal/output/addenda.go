package output

import (
	"fmt"
	"io"

	"parley/cmd/internal/cmdenv"
	"parley/model"
)

// addendum is something that the generator wrote beside the terms.
type addendum struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	Text string `json:"text"`
	// Unsigned is set when it came after the standing approval.
	Unsigned bool `json:"unsigned,omitempty"`
}

func newAddenda(rounds ...model.Round) []addendum {
	var addenda []addendum
	for _, round := range rounds {
		for _, r := range round.Addenda {
			addenda = append(addenda, addendum{r.Path, r.Part.Line, model.Prose(r.Part), r.Unsigned})
		}
	}
	return addenda
}

func printAddenda(w io.Writer, addenda []addendum) {
	for _, r := range addenda {
		title := "The generator adds"
		if r.Unsigned {
			title += ", after the approval"
		}
		fmt.Fprintln(w)
		cmdenv.Hang(w, "", dotted(title, cmdenv.Place(r.Path, r.Line)))
		cmdenv.Hang(w, "  ", r.Text)
	}
}
