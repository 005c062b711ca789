package output

import (
	"fmt"
	"io"

	"parley/cmd/internal/cmdenv"
	"parley/model"
)

// generatorRemark is something that the generator wrote beside the terms.
type generatorRemark struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	Text string `json:"text"`
	// Unsigned is set when it came after the standing approval.
	Unsigned bool `json:"unsigned,omitempty"`
}

func newRemarks(rounds ...model.Round) []generatorRemark {
	var remarks []generatorRemark
	for _, round := range rounds {
		for _, r := range round.Remarks {
			remarks = append(remarks, generatorRemark{r.Path, r.Part.Line, model.Prose(r.Part), r.Unsigned})
		}
	}
	return remarks
}

func printRemarks(w io.Writer, remarks []generatorRemark) {
	for _, r := range remarks {
		title := "The generator adds"
		if r.Unsigned {
			title += ", after the approval"
		}
		fmt.Fprintln(w)
		cmdenv.Hang(w, "", dotted(title, cmdenv.Place(r.Path, r.Line)))
		cmdenv.Hang(w, "  ", r.Text)
	}
}
