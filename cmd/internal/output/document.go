// Package output turns readings and contracts into the reports that commands
// and MCP tools give, as JSON and as text. It decides nothing and reads no file.
package output

import (
	"fmt"
	"io"
	"strings"

	"parley/cmd/internal/cmdenv"
	"parley/contract"
	"parley/model/sanitize"
)

// File is the report of `show FILE`.
type File struct {
	Schema   int             `json:"schema"`
	Path     string          `json:"path"`
	Format   contract.Format `json:"format"`
	Reason   string          `json:"reason"`
	Warnings []warning       `json:"warnings"`
	Parts    []part          `json:"parts"`
}

type warning struct {
	Line    int    `json:"line"`
	Message string `json:"message"`
}

type part struct {
	Role     contract.Role    `json:"role"`
	Kind     contract.Kind    `json:"kind"`
	Title    string           `json:"title"`
	Verdict  contract.Verdict `json:"verdict"`
	Conflict bool             `json:"conflict,omitempty"`
	Unclear  bool             `json:"unclear,omitempty"`
	Line     int              `json:"line"`
	Contract string           `json:"contract,omitempty"`
	Unit     string           `json:"unit,omitempty"`
	Round    int              `json:"round,omitempty"`
	Terms    contract.Digest  `json:"terms,omitempty"`
	Answers  contract.Digest  `json:"answers,omitempty"`
	Criteria []criterion      `json:"criteria"`
	Scores   []score          `json:"scores"`
}

type criterion struct {
	ID    string        `json:"id"`
	Text  string        `json:"text"`
	Group string        `json:"group"`
	Check string        `json:"check"`
	Mark  contract.Mark `json:"mark"`
	Note  string        `json:"note"`
	Line  int           `json:"line"`
}

type score struct {
	Name      string        `json:"name"`
	Value     string        `json:"value"`
	Threshold string        `json:"threshold"`
	Mark      contract.Mark `json:"mark"`
	Line      int           `json:"line"`
}

// NewFile reports how one file reads.
func NewFile(doc *contract.Document) File {
	return File{
		Schema: cmdenv.Schema, Path: doc.Path, Format: doc.Format, Reason: doc.Reason,
		Warnings: newWarnings(doc.Warnings),
		Parts:    each(doc.Parts, newPart),
	}
}

// NewUnreadable reports a file that was refused.
func NewUnreadable(err *contract.Error) File {
	warnings := []contract.Warning{{Line: err.Line, Message: err.Cause}}
	return NewFile(&contract.Document{Path: err.Path, Reason: err.Cause, Warnings: warnings})
}

func newPart(p contract.Part) part {
	return part{
		Role: p.Role, Kind: p.Kind, Title: p.Title, Line: p.Line,
		Verdict: p.Verdict, Conflict: p.Conflict, Unclear: p.Unclear,
		Contract: p.Contract, Unit: p.Unit, Round: p.Round, Terms: p.Terms, Answers: p.Answers,
		Criteria: each(p.Criteria, func(c contract.Criterion) criterion {
			return criterion{c.ID, c.Text, c.Group, c.Check, c.Mark, c.Note, c.Line}
		}),
		Scores: each(p.Scores, func(s contract.Score) score { return score(s) }),
	}
}

// each maps a list, and never returns nil: JSON's arrays are never null.
func each[From, To any](items []From, convert func(From) To) []To {
	out := make([]To, len(items))
	for i, item := range items {
		out[i] = convert(item)
	}
	return out
}

// Print writes the report as text.
func (f File) Print(w io.Writer) {
	fmt.Fprintln(w, sanitize.Line(f.Path))
	if f.Reason != "" {
		cmdenv.Hang(w, "  ", f.Reason)
	}
	for _, p := range f.Parts {
		fmt.Fprintln(w)
		p.print(w)
	}
	if len(f.Warnings) > 0 {
		fmt.Fprintln(w)
	}
	for _, unclear := range f.Warnings {
		cmdenv.Hang(w, "! ", cmdenv.Place(f.Path, unclear.Line)+": "+unclear.Message)
	}
}

func (p part) print(w io.Writer) {
	verdict := strings.ToUpper(string(p.Verdict))
	if p.Conflict {
		verdict += " (it says yes above a no)"
	} else if p.Unclear {
		verdict = "verdict unclear"
	}
	cmdenv.Hang(w, "", dotted(string(p.Role), string(p.Kind), p.Title, verdict, fmt.Sprintf("line %d", p.Line)))
	group := ""
	for _, c := range p.Criteria {
		if c.Group != group && c.Group != "" {
			cmdenv.Hang(w, "  ", c.Group)
		}
		group = c.Group
		lead := "    " + pad(label(c.ID), 4) + " "
		cmdenv.Hang(w, lead, joined(" ", strings.ToUpper(string(c.Mark)), joined(": ", c.Text, c.Note)))
		if c.Check != "" {
			cmdenv.Hang(w, blank(lead)+"check: ", c.Check)
		}
	}
	for _, s := range p.Scores {
		s.print(w)
	}
}

func (s score) print(w io.Writer) {
	if s.Threshold != "" {
		s.Threshold = "(needs " + s.Threshold + ")"
	}
	cmdenv.Hang(w, "  score ", joined(" ", s.Name+":", s.Value, s.Threshold, strings.ToUpper(string(s.Mark))))
}

func newWarnings(warnings []contract.Warning) []warning {
	return each(warnings, func(w contract.Warning) warning { return warning(w) })
}
