package contract

import (
	"cmp"
	"strconv"
	"strings"

	"parley/contract/internal/facts"
	"parley/contract/internal/outline"
	"parley/contract/internal/vocab"
	"parley/contract/naming"
)

// plan reads a plan's sections, or returns nil if the proposal is no plan.
func (s *segment) plan() *Plan {
	plan := &Plan{}
	var subtasks, checked, titled bool
	facts.Walk(s.root, func(p *facts.Place) bool {
		switch is := s.Exactly(naming.WithoutBrackets(p.Name())); {
		case p.Up == nil:
		case is.Has(vocab.Subtasks):
			subtasks = true
			for _, e := range s.Listed(p) {
				plan.Subtasks = append(plan.Subtasks, s.subtask(e, len(plan.Subtasks)+1))
			}
			return false
		case is.Has(vocab.Verification):
			checked = true
			s.addVerification(plan, p.Children, false)
			return false
		default:
			checked = checked || is.Has(vocab.Boundaries)
			titled = titled || s.Is(naming.FirstClause(p.Label), vocab.Task) && len(naming.Clauses(p.Label)) > 1
		}
		return true
	})
	signs := 0
	for _, sign := range []bool{subtasks, checked, titled} {
		if sign {
			signs++
		}
	}
	if signs < 2 {
		return nil
	}
	for _, b := range s.boundaries() {
		all := []string{b.words}
		if paths := listedPaths(b.words, false); len(paths) == strings.Count(b.words, ",")+1 && len(paths) > 1 {
			all = paths
		}
		if b.out {
			plan.OutOfScope = append(plan.OutOfScope, all...)
		} else {
			plan.InScope = append(plan.InScope, all...)
		}
	}
	return plan
}

func (s *segment) subtask(e facts.Entry, place int) Subtask {
	c := s.Criterion(e)
	sub := Subtask{ID: cmp.Or(c.ID, strconv.Itoa(place)), Text: c.Text, Line: s.lineOf(e.Node)}
	if id, rest := s.subtaskNumber(c.Text); id != "" {
		sub.ID = id
		sub.Text = outline.SkipSeparator(rest)
	}
	for _, arrow := range []string{"→", "->", "=>"} {
		at := strings.LastIndex(sub.Text, arrow)
		if at >= 0 && sub.Files == nil {
			sub.Files = listedPaths(sub.Text[at+len(arrow):], false)
		}
		if at >= 0 && sub.Files != nil {
			sub.Text = strings.TrimSpace(sub.Text[:at])
		}
	}
	for _, field := range e.Children {
		if field.Is.Has(vocab.Files) || field.Label == "paths" {
			sub.Files = append(sub.Files, listedPaths(strings.ReplaceAll(fieldText(field), "\n", ","), false)...)
		}
	}
	return sub
}

// subtaskNumber reads "Subtask 2" from the start of a text.
func (s source) subtaskNumber(words string) (id, rest string) {
	word := s.Lead(words, vocab.Subtasks, vocab.Task)
	from := len(words) - len(strings.TrimLeft(words[word.End:], " #"))
	if end := outline.NumberEnd(words, from); word.Found() && end > from {
		return words[from:end], words[end:]
	}
	return "", words
}

// addVerification sorts a plan's checks into commands, and what to look at by hand.
func (s *segment) addVerification(plan *Plan, nodes []*outline.Node, manual bool) {
	for _, n := range nodes {
		byHand := manual || n.Says.Has(vocab.Manual)
		words := n.Text()
		labelled := byHand && !manual || n.Is.Has(vocab.CheckLabel)
		if labelled || outline.SoleCode(n.Value()) != "" {
			words = n.Value()
		}
		inArray := !n.Markup && n.Kind == outline.Item
		bare := inArray || n.Is.Has(vocab.CommandLabel) && !strings.Contains(words, "`")
		switch {
		case facts.IsCommand(n):
			plan.Commands = append(plan.Commands, facts.Dedent(n.Words))
		case n.Stamp, words == "", n.Kind != outline.Text && n.Kind != outline.Item:
		case !byHand && outline.SoleCode(words) != "":
			plan.Commands = append(plan.Commands, outline.SoleCode(words))
		case !byHand && bare:
			plan.Commands = append(plan.Commands, strings.TrimSpace(n.Words[n.ValueAt:]))
		default:
			plan.Manual = append(plan.Manual, words)
		}
		if n.Kind == outline.Section || n.Kind == outline.Item {
			ofCommands := n.Says.Has(vocab.CommandLabel) || n.Label == "commands"
			s.addVerification(plan, n.Children, byHand || n.Keyed && !ofCommands)
		}
	}
}
