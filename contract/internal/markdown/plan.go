package markdown

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"parley/contract/internal/part"
	"parley/contract/internal/vocab"
)

// plan reads a plan's sections, or returns nil if the proposal is no plan.
func (r *reader) plan(root *section) *part.Plan {
	plan := &part.Plan{}
	var subtasks, verification, boundaries, titled bool
	root.each(func(s *section) bool {
		switch name := withoutAsides(s.title); {
		case r.words.Is(name, vocab.Subtasks):
			subtasks = true
			for _, e := range r.listed(s) {
				plan.Subtasks = append(plan.Subtasks, r.subtask(e, len(plan.Subtasks)+1))
			}
		case r.words.Is(name, vocab.Verification):
			verification = true
			r.addVerification(plan, s)
		default:
			boundaries = boundaries || r.words.Is(name, vocab.Boundaries)
			titled = titled || r.words.Is(firstClause(name), vocab.Task) && len(clauses(name)) > 1
			return true
		}
		return false
	})
	if !(subtasks && (verification || boundaries || titled) || titled && (verification || boundaries)) {
		return nil
	}
	plan.InScope, plan.OutOfScope = r.boundaries(root)
	return plan
}

func (r *reader) subtask(e entry, place int) part.Subtask {
	c := r.criterion(e)
	sub := part.Subtask{ID: cmp.Or(c.ID, strconv.Itoa(place)), Text: c.Text, Line: c.Line}
	if id, rest := r.subtaskNumber(c.Text); id != "" {
		sub.ID, sub.Text = id, skipSeparator(rest)
	}
	for _, arrow := range []string{"→", "->", "=>"} {
		if at := strings.LastIndex(sub.Text, arrow); at >= 0 && len(pathsIn(sub.Text[at+len(arrow):])) > 0 {
			sub.Text, sub.Files = strings.TrimSpace(sub.Text[:at]), pathsIn(sub.Text[at+len(arrow):])
			break
		}
	}
	for _, detail := range c.Details {
		if name, value, ok := strings.Cut(detail, ":"); ok && r.words.Is(name, vocab.Files) {
			sub.Files = append(sub.Files, pathsIn(value)...)
		}
	}
	return sub
}

// subtaskNumber reads "Subtask 2" from the start of a text.
func (r *reader) subtaskNumber(s string) (id, rest string) {
	if word := r.words.Lead(s, vocab.Subtasks, vocab.Task); word.Found() {
		from := len(s) - len(strings.TrimLeft(s[word.End:], " #"))
		if end := numberEnd(s, from); end > from {
			return s[from:end], s[end:]
		}
	}
	return "", s
}

func (r *reader) addVerification(plan *part.Plan, top *section) {
	top.each(func(s *section) bool {
		var visit func(blocks []*block, manual bool)
		visit = func(blocks []*block, manual bool) {
			for _, b := range blocks {
				byHand := manual || r.words.Has(b.field.label, vocab.Manual)
				words := plain(r.at(b.text))
				if byHand && !manual || b.field.classes.Has(vocab.CheckLabel) || b.field.label != "" && soleCode(r.value(b)) != "" {
					words = r.value(b)
				}
				switch {
				case b.aside || words == "" || b.kind == comment || b.kind == rule || b.kind == table:
				case b.kind == code && (b.info == "" || isShell(b.info)):
					plan.Commands = append(plan.Commands, dedent(r.source(b.text)))
				case !byHand && soleCode(words) != "":
					plan.Commands = append(plan.Commands, soleCode(words))
				case !byHand && strings.EqualFold(b.field.label, "command") && !strings.Contains(words, "`"):
					plan.Commands = append(plan.Commands, strings.TrimSpace(r.at(b.field.value)))
				default:
					plan.Manual = append(plan.Manual, words)
				}
				visit(b.children, byHand)
			}
		}
		visit(s.blocks, s != top && s.classes.Has(vocab.Manual))
		return true
	})
}

func (r *reader) progress(seg *segment) part.Part {
	p := r.begin(seg, part.RoleProgress)
	shown := newShown()
	for _, e := range r.steps(seg) {
		c := r.criterion(e)
		p.Steps = append(p.Steps, r.step(e, c))
		if c.Mark = ""; p.Steps[len(p.Steps)-1].Status == part.StepCompleted {
			c.Mark = part.MarkClaimed
		}
		c.ID = p.Steps[len(p.Steps)-1].ID
		p.Criteria = append(p.Criteria, c)
		shown.addEntry(e)
	}
	p.Sections = r.sections(seg.root, shown)
	return p
}

// steps returns the entries that report on a subtask.
func (r *reader) steps(seg *segment) []entry {
	var all []entry
	seg.root.each(func(s *section) bool {
		for _, e := range r.ownEntries(s) {
			if e.head.field.classes.Has(vocab.StateLabel, vocab.DateLabel) && !e.head.field.classes.Has(vocab.Completed) {
				continue
			}
			if status, _ := r.stepStatus(e); status != "" {
				all = append(all, e)
			}
		}
		return true
	})
	return all
}

func statusIn(c vocab.Set) part.StepStatus {
	switch {
	case c.Has(vocab.InProgress):
		return part.StepInProgress
	case c.Has(vocab.Pending):
		return part.StepPending
	case c.Has(vocab.Completed):
		return part.StepCompleted
	}
	return ""
}

// stepStatus reads a status from an entry's words, its box or its heading, and
// returns the words without it.
func (r *reader) stepStatus(e entry) (part.StepStatus, string) {
	words := r.plainIn(e, r.wording(e))
	if e.cols != nil {
		for col := range e.cols.names {
			if status := statusIn(r.words.Exactly(withoutDates(r.cell(e, col)))); status != "" && col != e.cols.text {
				return status, words
			}
		}
		return "", words
	}
	for _, clause := range slices.Backward(clauses(strings.Map(bracketToDash, withoutDates(words)))) {
		clause = strings.TrimSuffix(strings.TrimRight(clause, " )0123456789"), " at")
		if status := statusIn(r.words.Exactly(clause)); status != "" && strings.TrimSpace(clause) != words {
			if at := strings.LastIndex(words, clause); at > 0 {
				return status, strings.TrimRight(words[:at], " —–-:([,")
			}
			return status, skipSeparator(strings.TrimLeft(strings.TrimPrefix(strings.TrimLeft(words, "[("), clause), "])"))
		}
	}
	switch box := r.at(e.head.box); {
	case r.ticked(e.head):
		return part.StepCompleted, words
	case box == "[~]" || box == "[-]" || box == "[/]":
		return part.StepInProgress, words
	}
	if lead := r.words.Lead(r.at(e.words), vocab.Completed, vocab.InProgress, vocab.Pending); lead.Found() && !strings.ContainsFunc(r.at(e.words)[:lead.End], isLetter) {
		return statusIn(lead.Classes), words
	}
	if status := statusIn(r.words.Exactly(withoutAsides(e.section.title))); status != "" && !r.isNothing(words) || !e.head.boxed() {
		return status, words
	}
	return part.StepPending, words
}

func (r *reader) step(e entry, c part.Criterion) part.Step {
	step := part.Step{ID: c.ID, Line: c.Line, Time: stampIn(r.at(e.span))}
	step.Status, step.Text = r.stepStatus(e)
	if id, rest := r.subtaskNumber(step.Text); id != "" {
		step.ID, step.Text = id, cmp.Or(skipSeparator(rest), step.Text)
	}
	return step
}

// stampIn returns the first date in a text, or the zero time.
func stampIn(s string) time.Time {
	if !hasYear(s) {
		return time.Time{}
	}
	stamp := strings.TrimPrefix(dateStamp().FindString(clip(s)), "on ")
	stamp = strings.NewReplacer("T", " ", "/", "-", " UTC", "", " at ", " ", ", ", " ").Replace(stamp)
	for _, layout := range []string{"2006-01-02 15:04:05Z07:00", "2006-01-02 15:04Z07:00", "2006-01-02 15:04:05", "2006-01-02 15:04", "2006-01-02"} {
		if t, err := time.Parse(layout, stamp); err == nil {
			return t
		}
	}
	return time.Time{}
}

func bracketToDash(c rune) rune {
	if strings.ContainsRune("([],", c) {
		return '—'
	}
	return c
}
