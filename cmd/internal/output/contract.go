package output

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"parley/cmd/internal/cmdenv"
	"parley/contract"
	"parley/contract/english"
	"parley/model"
	"parley/model/agenttext"
)

// Contract is the report of `show CONTRACT`.
type Contract struct {
	Schema int `json:"schema"`
	StatusFields
	Verdict  contract.Verdict `json:"verdict"`
	Rows     []row            `json:"rows"`
	Sections []section        `json:"sections"`
	Notices  []notice         `json:"notices"`
	Addenda  []addendum       `json:"addenda,omitempty"`
	// Talk is the conversation on the whole.
	Talk  []message `json:"talk"`
	Notes []note    `json:"notes"`

	source *model.Contract
}

type row struct {
	ID     string       `json:"id"`
	Text   string       `json:"text"`
	Change model.Change `json:"change"`
	Before string       `json:"before,omitempty"`
	Group  string       `json:"group"`
	Check  string       `json:"check"`
	Review remark       `json:"review"`
	Claim  remark       `json:"claim"`
	Grade  remark       `json:"grade"`
	Human  remark       `json:"human"`
	Talk   []message    `json:"talk"`
	// Unmatched marks a reply's point that matches no criterion.
	Unmatched bool `json:"unmatched,omitempty"`
	NotSigned bool `json:"not_signed,omitempty"`

	// position counts the round's criteria from 1; it is 0 on any other row.
	position int
	source   model.Row
}

func (r row) isUnplacedPoint() bool { return r.Unmatched && len(r.source.Review) > 0 }

// remark is what one voice says of one criterion.
type remark struct {
	Mark contract.Mark `json:"mark"`
	Note string        `json:"note"`
	// Stale holds a mark of the person's from an earlier attempt, which is not Mark.
	Stale contract.Mark `json:"stale,omitempty"`
}

type section struct {
	Heading string       `json:"heading"`
	Text    string       `json:"text"`
	Change  model.Change `json:"change"`
	Before  string       `json:"before,omitempty"`
	Hidden  bool         `json:"hidden,omitempty"`
}

// NewContract reports a contract's latest round, against the round before.
func NewContract(c *model.Contract) Contract {
	return newContract(c, c.Latest().Rows, len(c.Rounds)-1)
}

func newContract(c *model.Contract, rows []model.Row, from int) Contract {
	sources := append(c.OpenAttempt().Sources(), c.Latest().Proposal)
	if reviews := c.Latest().Reviews; len(reviews) > 0 {
		sources = append(sources, &reviews[len(reviews)-1].Source)
	}
	return Contract{
		Schema:       cmdenv.Schema,
		StatusFields: NewStatusFields(&c.Summary),
		Verdict:      c.Latest().Verdict,
		Rows:         withResults(newRows(rows), c.Results()),
		Sections:     newSections(c.CompareSections(from, len(c.Rounds))),
		Notices:      newNotices(slices.Concat(c.Notices, model.ReaderWarnings(sources...))),
		Addenda:      newAddenda(*c.Latest()),
		Talk:         newTalk(c.TalkOn(0)),
		Notes:        newNotes(c),
		source:       c,
	}
}

func newSections(changes []model.SectionChange) []section {
	return each(changes, func(s model.SectionChange) section {
		return section{s.Heading, s.Text, s.Change, s.Before, s.Hidden}
	})
}

func newRows(rows []model.Row) []row {
	position := 0
	return each(rows, func(r model.Row) row {
		out := newRow(r)
		if r.Criterion != nil && r.Change != model.ChangeRemoved {
			position++
			out.position = position
		}
		return out
	})
}

func newRow(r model.Row) row {
	subject := r.Criterion
	if subject == nil {
		subject = r.Review[0]
	}
	out := row{
		ID: subject.ID, Text: subject.Text, Change: cmp.Or(r.Change, model.ChangeSame),
		Unmatched: r.Criterion == nil, NotSigned: r.NotSigned, Talk: newTalk(r.Talk), source: r,
	}
	if c := r.Criterion; c != nil {
		out.Group = c.Group
		out.Check = c.Check
	}
	if r.Before != nil {
		out.Before = r.Before.Text
	}
	for _, point := range r.Review {
		out.Review.Mark = cmp.Or(out.Review.Mark, point.Mark)
		out.Review.Note = joined("\n", out.Review.Note, point.Note)
	}
	for _, m := range out.Talk {
		if m.isPlainComment() {
			out.Human.Note = joined("\n", out.Human.Note, m.Text)
		}
	}
	return out
}

func withResults(rows []row, results []model.Result) []row {
	at := make(map[model.Thread]int, len(rows))
	for i, r := range rows {
		if r.position > 0 {
			at[r.source.Thread] = i
		}
	}
	for _, result := range results {
		i, known := at[result.Thread]
		if !known {
			subject := cmp.Or(result.Criterion, result.Grade, result.Claim, &contract.Criterion{})
			i = len(rows)
			rows = append(rows, row{
				ID: subject.ID, Text: subject.Text, Change: model.ChangeSame, Unmatched: result.Criterion == nil,
				Talk: []message{},
			})
		}
		r := &rows[i]
		r.Claim = said(result.Claim)
		r.Grade = said(result.Grade)
		switch {
		case result.Human == nil:
		case result.Stale:
			r.Human.Stale = result.Human.Mark
		default:
			r.Human = remark{Mark: result.Human.Mark, Note: joined("\n", result.Human.Note, r.Human.Note)}
		}
	}
	return rows
}

func said(item *contract.Criterion) remark {
	if item == nil {
		return remark{}
	}
	return remark{Mark: item.Mark, Note: item.Note}
}

// Print writes the report as text: all of the terms, and what was said of them.
func (c Contract) Print(w io.Writer) {
	Header(w, c.source)
	printRows(w, slices.DeleteFunc(slices.Clone(c.Rows), row.isUnplacedPoint))
	printSections(w, c.Sections)
	printAddenda(w, c.Addenda)
	if round := c.source.Latest(); len(round.Reviews) > 0 {
		printReply(w, round.Reviews[len(round.Reviews)-1].Source, round.Points)
	}
	if attempt := c.source.OpenAttempt(); attempt != nil {
		for _, report := range attempt.Reports {
			printReply(w, report.Source, nil)
		}
	}
	printNotesOf(w, c.source)
	printTalkOnWhole(w, c.source)
	printComments(w, c.source)
	if len(c.Notices) > 0 {
		fmt.Fprintln(w)
		printNotices(w, c.Notices)
	}
}

// Header says in a few lines which contract this is and where it stands.
func Header(w io.Writer, c *model.Contract) {
	cmdenv.Hang(w, "", dotted(c.ID, c.Title))
	cmdenv.Hang(w, "  state     ", dotted(string(c.State), Turn(c.Turn), c.Escalation))
	round := fmt.Sprintf("round %d", len(c.Rounds))
	if c.Latest().Proposal == nil {
		round = "no proposal"
	}
	criteria := english.Count(c.Criteria, "criterion")
	cmdenv.Hang(w, "  terms     ", dotted(round, criteria, agenttext.Short(c.Terms), c.Proposal))
	gate := "gate open"
	if !c.GateOpen() {
		gate = "gate closed: " + c.GateShut
	}
	cmdenv.Hang(w, "  approval  ", dotted(string(c.Approval), gate))
	if attempt := c.OpenAttempt(); attempt != nil {
		cmdenv.Hang(w, "  work      ", dotted(fmt.Sprint("attempt ", attempt.Number), c.GradeNote("·"), results(c)))
	}
	if c.OpenQuestions > 0 {
		cmdenv.Hang(w, "  talk      ", english.Count(c.OpenQuestions, "open question"))
	}
	if c.Errors+c.Warnings > 0 {
		cmdenv.Hang(w, "  lint      ", cmdenv.Tally(c.Findings))
	}
}

func results(c *model.Contract) string {
	partial := ""
	if c.Partial > 0 {
		partial = fmt.Sprintf("%d partial, ", c.Partial)
	}
	return fmt.Sprintf("%d pass, %d fail, %s%d open", c.Pass, c.Fail, partial, c.Criteria-c.Judged())
}

// Turn says whose turn it is, as in "the person's turn".
func Turn(party model.Party) string {
	switch party {
	case model.Human:
		return "the person's turn"
	case model.Nobody:
		return "nobody's turn"
	default:
		return "the " + string(party) + "'s turn"
	}
}

// printReply writes what a reply says of the whole, with those of its points that are about no criterion.
func printReply(w io.Writer, reply model.Source, points []model.Point) {
	fmt.Fprintln(w)
	role := string(reply.Part.Role)
	verdict := cmp.Or(strings.ToUpper(string(reply.Part.Verdict)), "no clear verdict")
	cmdenv.Hang(w, "", dotted(strings.ToUpper(role[:1])+role[1:], verdict, reply.Path))
	for _, point := range points {
		if len(point.About) == 0 && !point.IsNote() {
			cmdenv.Hang(w, "  • ", remark{Mark: point.Item.Mark, Note: point.Words}.String())
		}
	}
	for _, s := range reply.Part.Scores {
		score(s).print(w)
	}
	for _, s := range reply.Prose() {
		if text := strings.TrimSpace(s.Text); text != "" {
			cmdenv.Hang(w, "  ", joined("\n", s.Heading, text))
		}
	}
}

func printComments(w io.Writer, c *model.Contract) {
	title := "\nThe person's notes\n"
	for _, d := range c.Decisions {
		onWhole := d.Criterion == nil && !c.IsQuestionOrAnswer(d.ID)
		if d.Kind == model.DecideCarry || d.Note != "" && (onWhole || d.Kind == model.DecideAmend) {
			fmt.Fprint(w, title)
			cmdenv.Hang(w, fmt.Sprintf("  R%d ", d.Round), d.Describe())
			title = ""
		}
	}
}
