package report

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"parley/contract"
	"parley/model"
	"parley/model/check"
)

// story is one report being told.
type story struct {
	out     renderer
	c       *model.Contract
	checked *check.Report
}

func writeStory(out renderer, c *model.Contract, checked *check.Report) {
	s := story{out, c, checked}
	s.opening()
	s.terms()
	s.spec()
	s.notesAndTalk()
	s.rounds()
	s.decisions()
	s.evidence()
}

func (s story) table(head []string, rows [][]line) {
	if len(rows) > 0 {
		s.out.table(dropEmptyColumns(head, rows))
	}
}

func (s story) section(title string, items []line) {
	if len(items) > 0 {
		s.out.heading(3, title)
		s.out.list(items)
	}
}

func stamp(t time.Time) string { return t.UTC().Format("2006-01-02 15:04 UTC") }

var (
	stateTones = map[model.State]tone{
		model.StateAccepted: good, model.StatePassed: good, model.StateFailed: bad, model.StateEscalated: bad,
	}
	approvalTones = map[model.Approval]tone{
		model.ApprovalCurrent: good, model.ApprovalLapsed: bad, model.ApprovalNone: warn,
	}
)

func (s story) opening() {
	c := s.c
	subtitle := []line{say(code, c.ID)}
	if c.Terms != "" {
		subtitle = append(subtitle, spaced(say(plain, "terms"), say(code, string(c.Terms[:min(len(c.Terms), 12)]))))
	}
	if !c.Updated.IsZero() {
		subtitle = append(subtitle, say(plain, "last changed "+stamp(c.Updated)))
	}
	s.out.title(cmp.Or(c.Title, c.ID), join(span{plain, " · "}, subtitle...))
	criteria := fmt.Sprintf("%d, not graded", c.Criteria)
	if c.OpenAttempt() != nil {
		criteria = cmp.Or(c.GradeNote("·"), fmt.Sprintf("%d of %d passed", c.Pass, c.Criteria))
	}
	attempts := "none yet"
	if len(c.Attempts) > 0 {
		attempts = fmt.Sprint(len(c.Attempts))
	}
	s.out.facts([]string{"State", "Approval", "Criteria", "Rounds", "Attempts"}, []line{
		say(stateTones[c.State], string(c.State)),
		say(approvalTones[c.Approval], string(c.Approval)),
		say(plain, criteria),
		say(plain, fmt.Sprint(len(c.Rounds))),
		say(plain, attempts),
	})
	var notices []line
	for _, n := range c.Notices {
		notices = append(notices, dashed(say(warn, string(n.Kind)), prose(plain, n.Message)))
	}
	if len(notices) > 0 {
		s.out.list(notices)
	}
}

func markOf(mark contract.Mark) line {
	switch mark {
	case contract.MarkPass:
		return say(good, "✓ pass")
	case contract.MarkFail:
		return say(bad, "✗ fail")
	case contract.MarkPartial:
		return say(bad, "◐ partial")
	case "":
		return say(warn, "unclear")
	default:
		return say(warn, string(mark))
	}
}

func (s story) terms() {
	s.out.heading(2, "The terms")
	s.results()
	if proposal := s.c.Latest().Proposal; proposal != nil {
		s.otherTerms(proposal.Part)
	}
}

func (s story) results() {
	ran := map[model.Thread]line{}
	for _, command := range s.checked.Commands {
		for _, thread := range command.Threads {
			ran[thread] = outcome(command.Here)
		}
	}
	var rows [][]line
	for _, r := range s.c.Results() {
		rows = append(rows, s.resultRow(r, ran[r.Thread]))
	}
	if len(rows) == 0 {
		s.out.paragraph(say(faint, "The terms have no criteria."))
	}
	s.table([]string{"Id", "Criterion", "Generator", "Evaluator", "Check", "Person"}, rows)
}

// resultRow is a criterion with what each voice says of it. Ran is how its check ended.
func (s story) resultRow(r model.Result, ran line) []line {
	var id, subject, generator, evaluator, person line
	if r.Criterion != nil {
		id = say(strong, r.Criterion.ID)
		subject = criterion(r.Criterion)
	} else if r.Grade != nil {
		subject = stacked(prose(plain, cmp.Or(r.Grade.Text, r.Grade.ID)), say(warn, "graded, but not in the terms"))
	}
	if r.Claim != nil && r.Claim.Mark == contract.MarkClaimed {
		generator = say(faint, "claimed")
	}
	if r.Grade != nil {
		evaluator = stacked(markOf(r.Grade.Mark), prose(faint, r.Grade.Note))
	}
	if r.Human != nil {
		mark := markOf(r.Human.Mark)
		if r.Stale || model.Outdated(r.Human.Tree, s.checked.Tree) {
			mark = say(warn, "stale "+string(r.Human.Mark))
		}
		person = stacked(mark, prose(faint, r.Human.Note))
	}
	return []line{id, subject, generator, evaluator, ran, person}
}

func criterion(k *contract.Criterion) line {
	lines := []line{prose(plain, k.Text)}
	if k.Command != "" {
		lines = append(lines, say(code, k.Command))
	} else {
		lines = append(lines, prose(faint, k.Check))
	}
	for _, detail := range k.Details {
		lines = append(lines, prose(faint, detail))
	}
	return stacked(lines...)
}

func (s story) otherTerms(part *contract.Part) {
	var short []line
	for i, patterns := range [][]string{part.Scope.Owned, part.Scope.Forbidden} {
		l := say(strong, [...]string{"Owned", "Forbidden"}[i])
		for _, pattern := range patterns {
			l = spaced(l, say(code, pattern))
		}
		if len(patterns) > 0 {
			short = append(short, l)
		}
	}
	var long []model.SectionChange
	for _, section := range s.c.CompareSections(0, len(s.c.Rounds)) {
		if text := strings.TrimSpace(section.Text); strings.Contains(text, "\n") || section.Hidden {
			long = append(long, section)
		} else if text != "" {
			short = append(short, spaced(say(strong, section.Heading), prose(plain, text)))
		}
	}
	if len(short) > 0 {
		s.out.list(short)
	}
	for _, section := range long {
		summary := say(plain, cmp.Or(section.Heading, "Other terms"))
		if section.Hidden {
			summary = spaced(summary, say(warn, "hidden when rendered"))
		}
		s.out.folded(summary, strings.Trim(section.Text, "\n"))
	}
}

func (s story) decisions() {
	s.out.heading(2, "Who decided what")
	var rows [][]line
	for _, entry := range s.c.History {
		d := entry.Event.Decision
		if d == nil {
			continue
		}
		what, where := prose(plain, d.Describe()), fmt.Sprintf("round %d", entry.Round)
		if entry.Void != "" {
			what = stacked(say(removed, d.Describe()), say(faint, entry.Void))
		}
		if entry.Attempt > 0 {
			where = fmt.Sprintf("attempt %d", entry.Attempt)
		}
		when := stacked(say(plain, stamp(entry.Event.Time)), say(faint, where))
		rows = append(rows, []line{when, say(plain, entry.Event.Actor), what})
	}
	if len(rows) == 0 {
		s.out.paragraph(say(faint, "No person has decided anything."))
	}
	s.table([]string{"When", "Who", "Decision"}, rows)
}
