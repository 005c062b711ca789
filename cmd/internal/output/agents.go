package output

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"parley/cmd/internal/cmdenv"
	"parley/contract"
	"parley/contract/english"
	"parley/contract/lint"
	"parley/model"
	"parley/model/agenttext"
	"parley/model/sanitize"
)

// Result is how a wait ended.
type Result string

// The results.
const (
	Yes     Result = "yes"
	No      Result = "no"
	Pending Result = "pending"
)

// Answer is the report of `wait`.
type Answer struct {
	Schema    int    `json:"schema"`
	Result    Result `json:"result"`
	Workspace string `json:"workspace"`
	// StatusFields is nil while there is no contract to speak of.
	*StatusFields
	Message string `json:"message"`
	// Unguarded warns an agent whose hooks do not run.
	Unguarded string `json:"unguarded,omitempty"`
}

// NewAnswer reports the end of a wait. The contract may be nil.
func NewAnswer(result Result, root string, c *model.Contract, message, unguarded string) Answer {
	answer := Answer{Schema: cmdenv.Schema, Result: result, Workspace: root, Message: message, Unguarded: unguarded}
	if c != nil {
		answer.StatusFields = new(NewStatusFields(&c.Summary))
	}
	return answer
}

// Print writes the report as text. It is not wrapped, since agents copy commands from it.
func (a Answer) Print(w io.Writer) {
	if a.Result != Pending {
		fmt.Fprintln(w, "Workspace", sanitize.Line(a.Workspace))
	}
	printUnguarded(w, a.Unguarded)
	fmt.Fprint(w, sanitize.Text(a.Message))
}

func printUnguarded(w io.Writer, warning string) {
	if warning != "" {
		cmdenv.Hang(w, "! ", warning)
	}
}

// Submitted is the report of `propose`, `review`, `grade` and `handoff`.
type Submitted struct {
	Schema int           `json:"schema"`
	Role   contract.Role `json:"role"`
	Path   string        `json:"path"`
	// Contracts has more than one entry for a file of several tasks.
	Contracts []StatusFields `json:"contracts"`
	Warnings  []warning      `json:"warnings"`
	Notices   []notice       `json:"notices"`
	Findings  []lint.Finding `json:"findings"`
	// Draft is the file that was sent, if Parley also sees it in the workspace.
	Draft string `json:"draft,omitempty"`
	// ReadBack says how the file was read.
	ReadBack string    `json:"read_back"`
	Carried  []Carried `json:"carried,omitempty"`
	Guidance
	Unguarded string `json:"unguarded,omitempty"`
	Next      string `json:"next"`
}

// NewSubmitted reports a file that was taken, and the contracts that now hold it.
func NewSubmitted(
	role contract.Role, path string, holders []*model.Contract, unclear []contract.Warning, next string,
) Submitted {
	receipt := Submitted{
		Schema: cmdenv.Schema, Role: role, Path: path, Next: next, Notices: []notice{}, Findings: []lint.Finding{},
		Contracts: each(holders, func(c *model.Contract) StatusFields { return NewStatusFields(&c.Summary) }),
		Warnings:  newWarnings(unclear),
	}
	for _, c := range holders {
		for _, n := range newNotices(c.Notices) {
			if n.Kind == model.NoticeLapsed || n.Kind == model.NoticeOverwritten || n.Kind == model.NoticeConflict {
				receipt.Notices = append(receipt.Notices, n)
			}
		}
		for _, f := range c.Findings {
			if f.Path == path && !slices.Contains(receipt.Findings, f) {
				receipt.Findings = append(receipt.Findings, f)
			}
		}
	}
	return receipt
}

// Print writes the report as text.
func (r Submitted) Print(w io.Writer) {
	fmt.Fprintf(w, "The %s is in %s.\n", r.Role, sanitize.Line(r.Path))
	for _, c := range r.Contracts {
		cmdenv.Hang(w, "", fmt.Sprintf("%s is %s: round %d, %s, terms %s.", c.ID, c.State, c.Rounds,
			english.Count(c.Criteria, "criterion"), agenttext.Short(c.Terms)))
	}
	if r.Role != contract.RoleProposal {
		fmt.Fprintln(w, r.ReadBack)
	}
	for _, unclear := range r.Warnings {
		cmdenv.Hang(w, "! ", cmdenv.Place("the text sent", unclear.Line)+": "+unclear.Message)
	}
	printNotices(w, r.Notices)
	if r.Draft != "" {
		cmdenv.Hang(w, "! ", r.Draft+" is in the workspace, where Parley reads it too. "+
			"Delete it, and send drafts from elsewhere or on stdin.")
	}
	cmdenv.PrintFindings(w, r.Findings)
	printCarried(w, "The person carried these forward. Take them up, or say why not:", r.Carried)
	fmt.Fprint(w, r.Advice())
	printUnguarded(w, r.Unguarded)
	fmt.Fprintln(w, "Next:", sanitize.Line(r.Next))
}

// Gate is the report of `gate`.
type Gate struct {
	Schema int    `json:"schema"`
	For    string `json:"for"`
	Open   bool   `json:"open"`
	// Reason sums up the answer.
	Reason string `json:"reason"`
	// Exempt is set when an exemption, and no approval, let a commit pass.
	Exempt    bool            `json:"exempt"`
	Contracts []GatedContract `json:"contracts"`
}

// GatedContract is one contract at the gate.
type GatedContract struct {
	StatusFields
	Open bool `json:"open"`
	// Reasons say what is missing or, if the gate is open, what opened it.
	Reasons []string `json:"reasons"`
}

// NewGate is open if there are contracts, and each of them is.
func NewGate(purpose string, judged []GatedContract) Gate {
	gate := Gate{Schema: cmdenv.Schema, For: purpose, Open: len(judged) > 0, Contracts: cmdenv.List(judged)}
	var lines []string
	for _, j := range judged {
		word := "open"
		if !j.Open {
			word = "closed"
			gate.Open = false
		}
		lines = append(lines, sanitize.Line(fmt.Sprintf("%s: gate %s: %s", j.ID, word, strings.Join(j.Reasons, "; "))))
	}
	gate.Reason = strings.Join(lines, "\n")
	return gate
}

// NewPass lets a commit through for a reason that is no contract's.
func NewPass(purpose, reason string, exempt bool) Gate {
	return Gate{
		Schema: cmdenv.Schema, For: purpose, Open: true, Reason: reason, Exempt: exempt, Contracts: []GatedContract{},
	}
}

// Print writes the report as text.
func (g Gate) Print(w io.Writer) { cmdenv.Hang(w, "", g.Reason) }
