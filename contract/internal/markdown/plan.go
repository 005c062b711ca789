package markdown

import (
	"cmp"
	"strconv"
	"strings"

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
	if isPlan := subtasks && titled || (subtasks || titled) && (verification || boundaries); !isPlan {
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
