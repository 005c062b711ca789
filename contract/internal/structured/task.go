package structured

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"parley/contract/internal/part"
	"parley/contract/internal/tree"
	"parley/contract/internal/vocab"
)

var taskFields = []string{
	"file path", "function signature", "test strategy", "technical notes", "estimate hours",
	"title", "description", "acceptance criteria", "dependencies",
}

func (r *reader) isTask(rec record) bool {
	const telling = 5
	signs := 0
	for _, f := range rec.fields {
		k := r.key(f)
		if slices.Contains(taskFields[:telling], k.words) {
			signs++
		}
		if lower := strings.ToLower(f.Value); k.words == "title" && (strings.Contains(lower, "[implement]") || strings.Contains(lower, "[test]")) {
			signs++
		}
	}
	return signs >= 3 || signs == 2 && r.named(rec.fields, "acceptance criteria") != nil
}

func (r *reader) task(rec record) *part.Task {
	value := func(names ...string) string { return r.joined(r.named(rec.fields, names...)) }
	t := &part.Task{
		Description: value("description"), FilePath: value("file path"), FunctionSignature: value("function signature"),
		TestStrategy: value("test strategy"), TechnicalNotes: value("technical notes"),
		Estimate: value("estimate hours", "estimated hours"), Lines: r.fieldLines(rec.fields, taskFields),
	}
	if hours := number(&tree.Node{Kind: tree.String, Value: strings.TrimRight(t.Estimate, " hoursHOURS")}); hours != nil {
		t.Hours = *hours
	}
	if f := r.named(rec.fields, "dependencies", "depends on"); f != nil {
		t.Dependencies = r.dependencies(f)
	}
	return t
}

// fieldLines gives the line of each of the named fields, in snake case.
func (r *reader) fieldLines(fields []*tree.Node, names []string) map[string]int {
	lines := map[string]int{}
	for _, name := range names {
		if f := r.named(fields, name); f != nil {
			lines[strings.ReplaceAll(name, " ", "_")] = r.line(f.Entry)
		}
	}
	return lines
}

var dependency = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?:^|[\[,;\n])\s*(task[ _#-]*\d+(?:\.\d+)*|[a-z]{0,8}-?\d+(?:\.\d+)*)\s*(?::|\b)`)
})

func (r *reader) dependencies(f *tree.Node) []part.Dependency {
	var out []part.Dependency
	if f.Kind == tree.List {
		for _, item := range f.Children {
			out = append(out, r.dependencies(item)...)
		}
		return out
	}
	s := r.joined(f)
	found := dependency().FindAllStringSubmatchIndex(s, -1)
	for i, m := range found {
		end := len(s)
		if i+1 < len(found) {
			end = found[i+1][0]
		}
		out = append(out, part.Dependency{Unit: unitName("task", s[m[2]:m[3]]), Note: strings.Trim(s[m[1]:end], " []\n,;"), Line: r.line(f.Span.Start)})
	}
	return out
}

func (r *reader) isPlan(rec record) bool {
	return r.named(rec.fields, "subtasks") != nil && r.named(rec.fields, "boundaries") != nil
}

func (r *reader) plan(rec record) *part.Plan {
	plan := &part.Plan{}
	for i, n := range r.named(rec.fields, "subtasks").Children {
		sub := part.Subtask{ID: strconv.Itoa(i + 1), Text: oneLine(n.Value), Line: r.line(n.Entry)}
		if f := r.scalar(n.Children, itemID); f != nil {
			sub.ID = f.Value
		}
		if f := r.scalar(n.Children, itemText|itemName); f != nil {
			sub.Text = oneLine(f.Value)
		}
		sub.Files = r.strings(r.named(n.Children, "files", "file", "paths"))
		r.setAsideBookkeeping(record{node: n, fields: n.Children})
		plan.Subtasks = append(plan.Subtasks, sub)
	}
	plan.Commands = r.strings(r.named(rec.fields, "command", "commands", "run"))
	plan.Manual = r.strings(r.named(rec.fields, "manual", "manual check", "manual checks"))
	in, out := r.boundaries(rec.fields)
	for _, f := range in {
		plan.InScope = append(plan.InScope, r.strings(f)...)
	}
	for _, f := range out {
		plan.OutOfScope = append(plan.OutOfScope, r.strings(f)...)
	}
	return plan
}

// boundaries finds the fields that say what is in and out of scope.
func (r *reader) boundaries(fields []*tree.Node) (in, out []*tree.Node) {
	sort := func(f *tree.Node, inScope bool) {
		switch k := r.key(f); {
		case k.exact.Has(vocab.Owned), inScope && k.has("in", "include", "included", "allow"):
			in = append(in, f)
		case k.exact.Has(vocab.Forbidden), inScope && k.has("out", "exclude", "deny"):
			out = append(out, f)
		}
	}
	for _, f := range fields {
		sort(f, false)
		if f.Kind == tree.Map && r.key(f).exact.Has(vocab.Scope) {
			for _, inner := range f.Children {
				sort(inner, true)
			}
		}
	}
	return in, out
}

// scope gathers the paths that work may and may not touch, and leaves prose out.
func (r *reader) scope(fields []*tree.Node) part.Scope {
	paths := func(lists []*tree.Node) (out []string) {
		for _, f := range lists {
			named := r.key(f).has("paths", "files")
			for _, s := range r.strings(f) {
				// A field made for paths may hold "Makefile", or a name with spaces.
				if s = strings.Trim(s, "`"); isPath(s) || named && !r.isNothing(s) && (!strings.Contains(s, " ") || strings.Contains(s, "/")) {
					out = append(out, s)
				}
			}
		}
		return out
	}
	in, out := r.boundaries(fields)
	return part.Scope{Owned: paths(in), Forbidden: paths(out)}
}

// tracksSubtasks tells a progress file from a harness's state of that name.
func (r *reader) tracksSubtasks(rec record) bool {
	if r.block || !r.name.own.Has(vocab.Progress) || r.name.own.Has(vocab.Proposal, vocab.Review, vocab.Grade, vocab.Reply, vocab.Handoff) {
		return false
	}
	list := r.named(rec.fields, "subtasks", "sub tasks", "steps", "tasks")
	return list != nil && list.Kind == tree.List && slices.ContainsFunc(list.Children, func(n *tree.Node) bool {
		status := r.named(n.Children, "status", "state")
		return status != nil && r.words.Is(vocab.Spaced(status.Value), vocab.Completed, vocab.InProgress, vocab.Pending)
	})
}

// progress reads the subtasks of a progress file.
func (r *reader) progress(rec record) part.Part {
	p := r.head(rec, part.RoleProgress)
	for _, f := range rec.fields {
		if f.Kind != tree.List {
			continue
		}
		for _, n := range f.Children {
			step := part.Step{Text: oneLine(n.Value), Status: part.StepPending, Line: r.line(n.Entry)}
			step.ID = r.joined(r.scalar(n.Children, itemID))
			step.Text = cmp.Or(step.Text, r.joined(r.scalar(n.Children, itemText|itemName)))
			switch status := vocab.Spaced(cmp.Or(r.joined(r.named(n.Children, "status", "state")), f.Key)); {
			case r.words.Is(status, vocab.Completed):
				step.Status = part.StepCompleted
			case r.words.Is(status, vocab.InProgress):
				step.Status = part.StepInProgress
			case !r.words.Is(status, vocab.Pending):
				continue
			}
			p.Steps = append(p.Steps, step)
		}
	}
	p.Sections = append(r.sections(rec), r.asides...)
	return p
}
