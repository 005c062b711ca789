package spec

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"parley/contract/internal/align"
	"parley/contract/internal/facts"
	"parley/contract/internal/outline"
	"parley/contract/internal/vocab"
	"parley/contract/natural"
)

// sprint is one entry of the spec's plan.
type sprint struct {
	// step is as a contract would be named, such as "sprint-2".
	step, title string
	node        *outline.Node
}

var stepKinds = map[string]string{
	"phase": "phase", "phases": "phase", "fase": "phase", "fases": "phase", "阶段": "phase", "フェーズ": "phase",
	"단계": "phase", "этап": "phase", "milestone": "milestone", "milestones": "milestone",
	"iteration": "iteration", "iterations": "iteration",
}

// kindOfStep says what a plan's heading or column counts.
func (r *reader) kindOfStep(name string) string {
	word := r.Find(name, vocab.SprintPlan)
	if kind, known := stepKinds[strings.ToLower(name[word.Start:word.End])]; known {
		return kind
	}
	return "sprint"
}

// stepIn reads the "Sprint 2" that opens a text. Given a kind, a bare "2" or "S2" will do.
func (r *reader) stepIn(text, kind string) string {
	text = strings.TrimLeftFunc(text, isDecoration)
	if l := readLabel(r.Vocabulary, text); l.id != "" && r.Lead(l.rest, vocab.SprintPlan).Found() && kind == "" {
		text = l.rest
	}
	at := strings.IndexAny(text, "0123456789")
	if at < 0 {
		return ""
	}
	switch before := strings.Trim(text[:at], " -_#"); {
	case r.Is(before, vocab.SprintPlan):
		kind = r.kindOfStep(before)
	case kind == "" || before != "" && before != "S":
		return ""
	}
	return kind + "-" + plainNumber(numberPattern().FindStringSubmatch(text[at:])[1])
}

func plainNumber(number string) string {
	return strings.TrimLeft(number[:len(number)-1], "0") + number[len(number)-1:]
}

// stepOfEntry reads a row or an item of the plan.
func (r *reader) stepOfEntry(n *outline.Node, at place) (step, title string) {
	switch {
	case at.sprint != "" || at.listing:
		return "", ""
	case !n.IsRecord():
		if step = r.stepIn(n.Text(), ""); step == "" && at.plan != "" && n.Number != "" {
			step = r.stepIn(n.Number, at.plan)
		}
		return step, n.Text()
	}
	for i, cell := range n.Children {
		kind := at.plan
		if r.Has(cell.Name(), vocab.SprintPlan) {
			kind = r.kindOfStep(cell.Name())
		} else if i > 0 && !cell.Is.Has(vocab.IDLabel) {
			continue
		}
		if step = r.stepIn(cell.Value(), kind); step != "" {
			return step, facts.TitleOf(n)
		}
	}
	return "", ""
}

// ownSteps reads the sprints that a feature gives itself, in a field or a column.
func (r *reader) ownSteps(n *outline.Node) []string {
	var steps []string
	for _, field := range n.Children {
		if field.IsField() && r.Has(field.Name(), vocab.SprintPlan) {
			for _, word := range splitAt(field.Value(), ",、/") {
				if step := r.stepIn(word, r.kindOfStep(field.Name())); step != "" {
					steps = append(steps, step)
				}
			}
		}
	}
	if step := r.stepInBrackets(n.Name() + n.Text()); step != "" {
		steps = append(steps, step)
	}
	return steps
}

// stepInBrackets reads the end of "Checkout (Sprint 3)".
func (r *reader) stepInBrackets(name string) string {
	if at := strings.LastIndexAny(name, "([（"); at >= 0 {
		return r.stepIn(name[at:], "")
	}
	return ""
}

// takeFromPlan makes the plan's entries the items of a spec that lists no features.
func (r *reader) takeFromPlan() {
	for _, s := range r.sprints {
		before := len(r.spec.Items)
		at := place{listing: true, sprint: s.step}
		for _, n := range s.node.Children {
			if n.Kind == outline.Section && r.Has(n.Name(), vocab.Features) && !r.Has(n.Name(), vocab.Setting) {
				r.visit(n, at)
			}
		}
		if len(r.spec.Items) == before {
			_, name := splitName(s.title, "")
			item := r.itemAt(s.node)
			item.Text = cmp.Or(name, s.title)
			item.Body = bodyOf(s.node.Children)
			r.add(item, at)
		}
	}
}

// applyPlan gives each sprint the items that it names by id. A sprint that names none
// gets those whose names it has more exactly than any other sprint does.
func (r *reader) applyPlan() {
	s := r.spec
	names := newNameSearch(s.Items)
	for _, sprint := range r.sprints {
		s.plans[sprint.step] += " " + sprint.title
		var byID []int
		lines := r.builds(sprint.node)
		for _, line := range lines {
			maps.Copy(s.asked, align.WordSet(line))
			byID = append(byID, s.cited(line)...)
			if label, value, _ := strings.Cut(line, ":"); r.Has(label, vocab.Features) {
				byID = append(byID, s.listed(value)...)
			}
		}
		for _, i := range byID {
			s.Items[i].Planned = append(s.Items[i].Planned, sprint.step)
		}
		if len(byID) == 0 {
			names.offer(sprint, lines)
		}
	}
	for i := range s.Items {
		item := &s.Items[i]
		if item.Kind == NonGoal {
			item.Planned = nil
		} else if len(item.Planned) == 0 {
			item.Planned = names.best(i)
			item.planGuessed = names.likeness[i] < 1
		}
		slices.SortFunc(item.Planned, natural.Compare)
		item.Planned = slices.Compact(item.Planned)
	}
}

// builds returns the lines of a plan's entry, but for what it depends on, puts off or is tested by.
func (r *reader) builds(entry *outline.Node) []string {
	var lines []string
	entry.Each(func(n *outline.Node) bool {
		aside := r.Has(n.Name(), vocab.Deferral, vocab.Setting) || n.Says.Has(vocab.Criteria, vocab.Likely)
		if aside && n != entry {
			return false
		}
		line := n.Text()
		if n.Keyed || n.Kind == outline.Section {
			line = n.Name() + ": " + n.Value()
		}
		for _, clause := range clauses(line) {
			if !r.Has(clause, vocab.Deferral) {
				lines = append(lines, clause)
			}
		}
		return true
	})
	return lines
}

// clauses parts a line at the ends of its sentences.
func clauses(line string) []string {
	for _, stop := range []string{". ", "; ", "。", "；"} {
		line = strings.ReplaceAll(line, stop, "\n")
	}
	return strings.Split(line, "\n")
}

// splitAt parts a text at any of some characters.
func splitAt(text, separators string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(separators, r) })
}
