package output

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"parley/cmd/internal/cmdenv"
	"parley/contract"
	"parley/contract/english"
	"parley/model"
	"parley/model/sanitize"
)

// Standing is one contract's status fields.
type Standing struct {
	ID       string          `json:"id"`
	Title    string          `json:"title"`
	State    model.State     `json:"state"`
	Turn     model.Party     `json:"turn"`
	Approval model.Approval  `json:"approval"`
	Rounds   int             `json:"rounds"`
	Terms    contract.Digest `json:"terms"`
	Criteria int             `json:"criteria"`
	Pass     int             `json:"pass"`
	Fail     int             `json:"fail"`
	Files    []string        `json:"files"`

	Key         model.Key     `json:"key"`
	Home        string        `json:"home"`
	Kind        contract.Kind `json:"kind"`
	Attempts    int           `json:"attempts"`
	Lapse       model.Lapse   `json:"lapse"`
	GateOpen    bool          `json:"gate_open"`
	GateReason  string        `json:"gate_reason"`
	Errors      int           `json:"lint_errors"`
	Warnings    int           `json:"lint_warnings"`
	Undelivered bool          `json:"undelivered"`
	Earlier     bool          `json:"earlier"`
	Archived    bool          `json:"archived"`
	Updated     time.Time     `json:"updated"`

	GradeVerdict model.GradeVerdict `json:"grade_verdict"`
	Judged       int                `json:"judged"`

	gradeNote string
}

// NewStanding reports where a contract stands.
func NewStanding(s *model.Summary) Standing {
	return Standing{
		ID: s.ID, Title: s.Title, State: s.State, Turn: s.Turn, Approval: s.Approval, Rounds: s.RoundCount,
		Terms: s.Terms, Criteria: s.Criteria, Pass: s.Pass, Fail: s.Fail, Files: cmdenv.List(s.Files),
		Key: s.Key, Home: s.Home, Kind: s.Kind, Attempts: s.AttemptCount, GateOpen: s.GateOpen(), GateReason: s.GateShut,
		Errors: s.Errors, Warnings: s.Warnings, Undelivered: s.Undelivered, Earlier: s.Earlier, Archived: s.Archived,
		Updated: s.Updated, Lapse: s.Lapse, GradeVerdict: s.GradeVerdict, Judged: s.Judged(), gradeNote: s.GradeNote("·"),
	}
}

// Status is the report of `status`.
type Status struct {
	Schema      int           `json:"schema"`
	Workspace   string        `json:"workspace"`
	Contracts   []Standing    `json:"contracts"`
	Others      []otherFile   `json:"other_files"`
	Notices     []notice      `json:"notices"`
	Listening   []model.Party `json:"listening"`
	ExemptUntil time.Time     `json:"exempt_until,omitzero"`

	// only is set when the report is about one contract.
	only *model.Contract
}

type otherFile struct {
	Path    string `json:"path"`
	Reason  string `json:"reason"`
	Refused bool   `json:"refused"`
	Context bool   `json:"context"`
	Link    bool   `json:"link"`
}

type notice struct {
	Kind      model.NoticeKind `json:"kind"`
	Path      string           `json:"path"`
	Line      int              `json:"line"`
	Message   string           `json:"message"`
	ShutsGate bool             `json:"shuts_gate"`
}

func newNotices(notices []model.Notice) []notice {
	return each(notices, func(n model.Notice) notice { return notice(n) })
}

func printNotices(w io.Writer, notices []notice) {
	for _, n := range notices {
		cmdenv.Hang(w, "! ", model.Notice(n).String())
	}
}

// NewStatus reports on a whole workspace or, if only is not nil, on that contract.
func NewStatus(root string, snap *model.Snapshot, only *model.Contract, now time.Time) Status {
	status := Status{
		Schema: cmdenv.Schema, Workspace: root, Notices: newNotices(snap.Notices), Listening: cmdenv.List(snap.Listening),
		Others: each(snap.Others, func(f model.OtherFile) otherFile { return otherFile(f) }), only: only,
	}
	if snap.ExemptUntil.After(now) {
		status.ExemptUntil = snap.ExemptUntil
	}
	if only == nil {
		status.Contracts = each(snap.Contracts, func(s model.Summary) Standing { return NewStanding(&s) })
	} else {
		status.Contracts = []Standing{NewStanding(&only.Summary)}
		status.Notices = append(status.Notices, newNotices(only.Notices)...)
	}
	return status
}

// Print writes the report as text.
func (s Status) Print(w io.Writer) {
	switch {
	case s.only != nil:
		Header(w, s.only)
		cmdenv.Hang(w, "  files     ", strings.Join(s.only.Files, ", "))
	case len(s.Contracts) == 0:
		cmdenv.Hang(w, "", "No contracts in "+s.Workspace+" yet.")
		fmt.Fprintln(w, "`parley new` prints a proposal to start from; `parley demo` shows the idea.")
	default:
		printBoard(w, s.Contracts)
	}
	if len(s.Notices) > 0 || !s.ExemptUntil.IsZero() {
		fmt.Fprintln(w)
	}
	printNotices(w, s.Notices)
	if !s.ExemptUntil.IsZero() {
		cmdenv.Hang(w, "! ", Exemption(s.ExemptUntil))
	}
	if s.only == nil && len(s.Others) > 0 {
		fmt.Fprintln(w)
		s.printOthers(w)
	}
}

// Exemption says that the protocol is set aside, and what that is not.
func Exemption(until time.Time) string {
	return "The person has exempted work from the protocol until " + Clock(until) + ". That approves no contract."
}

func (s Status) printOthers(w io.Writer) {
	context := 0
	for _, f := range s.Others {
		switch {
		case f.Refused || f.Link:
			cmdenv.Hang(w, "! ", refusal(f.Path, f.Reason))
		case f.Context:
			context++
		}
	}
	verb := "are"
	if len(s.Others) == 1 {
		verb = "is"
	}
	line := english.Count(len(s.Others), "file") + " " + verb + " in no contract"
	if context > 0 {
		line += fmt.Sprintf(" (%d as context)", context)
	}
	fmt.Fprintln(w, line+"; `parley doctor` says why.")
}

func refusal(path, reason string) string {
	if strings.HasPrefix(reason, path) {
		return reason
	}
	return path + ": " + reason
}

// printBoard lists contracts, those that wait for the person first.
func printBoard(w io.Writer, contracts []Standing) {
	contracts = slices.Clone(contracts)
	slices.SortStableFunc(contracts, func(a, b Standing) int { return cmp.Compare(a.urgency(), b.urgency()) })
	uses := map[string]int{}
	for _, c := range contracts {
		uses[c.ID]++
		uses[c.Home+"/"+c.ID]++
	}
	rows := [][]string{{"CONTRACT", "STATE", "TURN", "APPROVAL", "ROUND", "PASSED", "TITLE"}}
	for _, c := range contracts {
		name := c.ID
		if uses[name] > 1 {
			name = c.Home + "/" + c.ID
			if uses[name] > 1 || c.Home == "" {
				name = string(c.Key)
			}
		}
		rows = append(rows, []string{name, string(c.State), c.turn(), string(c.Approval), c.round(), c.tally(), c.Title})
	}
	printTable(w, rows)
}

func (s Standing) urgency() int {
	switch {
	case s.Earlier || s.Archived:
		return 3
	case s.Turn == model.Nobody:
		return 2
	case s.Turn == model.Human:
		return 0
	}
	return 1
}

func (s Standing) turn() string {
	switch {
	case s.Archived:
		return "(archived)"
	case s.Earlier:
		return "(earlier)"
	}
	return string(s.Turn)
}

func (s Standing) round() string {
	if s.Rounds == 0 {
		return "-"
	}
	return fmt.Sprint(s.Rounds)
}

func (s Standing) tally() string {
	if s.gradeNote != "" {
		return s.gradeNote
	}
	if s.Attempts == 0 && s.Pass == 0 {
		return fmt.Sprintf("-/%d", s.Criteria)
	}
	return fmt.Sprintf("%d/%d", s.Pass, s.Criteria)
}

// printTable aligns columns and cuts the last one to the width. A name in the
// first is there to be copied, so a long one is not cut but gets a line of its own.
func printTable(w io.Writer, rows [][]string) {
	const otherColumns = 50
	limit, last := cmdenv.Width(w), len(rows[0])-1
	longest := max(limit-otherColumns, len(rows[0][0]))
	widths := make([]int, last)
	for _, row := range rows {
		for i := range row {
			row[i] = sanitize.Line(row[i])
			if width := ansi.StringWidth(row[i]); i < last && (i > 0 || width <= longest) {
				widths[i] = max(widths[i], width)
			}
		}
	}
	for _, row := range rows {
		if ansi.StringWidth(row[0]) > longest {
			fmt.Fprintln(w, row[0])
			row[0] = ""
		}
		line := ""
		for i, width := range widths {
			line += pad(row[i], width+2)
		}
		if room := limit - ansi.StringWidth(line); room >= len(rows[0][last]) {
			line += ansi.Truncate(row[last], room, "…")
		}
		fmt.Fprintln(w, strings.TrimRight(line, " "))
	}
}
