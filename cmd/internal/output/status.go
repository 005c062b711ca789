package output

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"parley/cmd/internal/cmdenv"
	"parley/contract"
	"parley/contract/english"
	"parley/model"
	"parley/ui/format"
)

// StatusFields is one contract's status fields.
type StatusFields struct {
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
	// Context are those of the files that are only there to be read.
	Context []string `json:"context"`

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

	GradeVerdict  model.GradeVerdict `json:"grade_verdict"`
	Judged        int                `json:"judged"`
	OpenQuestions int                `json:"open_questions"`
	Attention     []string           `json:"attention"`

	gradeNote, shortTitle string
	concerns              model.Attention
}

// NewStatusFields reports where a contract stands.
func NewStatusFields(s *model.Summary) StatusFields {
	var concerns model.Attention
	if s.Waits() {
		concerns = s.Attention
	}
	return StatusFields{
		Attention: concerns.Texts(), concerns: concerns,
		ID: s.ID, Key: s.Key, Home: s.Home, Title: s.Title, shortTitle: format.Title(s), Kind: s.Kind,
		State: s.State, Turn: s.Turn, Approval: s.Approval, Lapse: s.Lapse,
		GateOpen: s.GateOpen(), GateReason: s.GateShut,
		Terms: s.Terms, Rounds: s.RoundCount, Attempts: s.AttemptCount,
		Criteria: s.Criteria, Pass: s.Pass, Fail: s.Fail, Judged: s.Judged(),
		GradeVerdict: s.GradeVerdict, gradeNote: s.GradeNote("·"),
		Errors: s.Errors, Warnings: s.Warnings, OpenQuestions: s.OpenQuestions,
		Undelivered: s.Undelivered, Earlier: s.Earlier, Archived: s.Archived,
		Files: cmdenv.List(slices.Concat(s.Files, s.Context)), Context: cmdenv.List(s.Context), Updated: s.Updated,
	}
}

// Status is the report of `status`.
type Status struct {
	Schema      int            `json:"schema"`
	Workspace   string         `json:"workspace"`
	Contracts   []StatusFields `json:"contracts"`
	Others      []otherFile    `json:"other_files"`
	Notices     []notice       `json:"notices"`
	Listening   []model.Party  `json:"listening"`
	ExemptUntil time.Time      `json:"exempt_until,omitzero"`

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
	Once      bool             `json:"-"`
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
		Schema:    cmdenv.Schema,
		Workspace: root,
		Notices:   newNotices(snap.Notices),
		Listening: cmdenv.List(snap.Listening),
		Others:    each(snap.Others, func(f model.OtherFile) otherFile { return otherFile(f) }),
		only:      only,
	}
	if snap.ExemptUntil.After(now) {
		status.ExemptUntil = snap.ExemptUntil
	}
	if only == nil {
		status.Contracts = each(snap.Contracts, func(s model.Summary) StatusFields { return NewStatusFields(&s) })
	} else {
		status.Contracts = []StatusFields{NewStatusFields(&only.Summary)}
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
