package contract

import (
	"cmp"
	"slices"
	"strings"

	"parley/contract/internal/facts"
	"parley/contract/internal/lazy"
	"parley/contract/internal/outline"
)

// taskFieldNames are a task's fields. Only a task has the first few; any ticket has the rest.
var taskFieldNames = []string{
	"file_path", "function_signature", "test_strategy", "estimate_hours",
	"title", "description", "acceptance_criteria", "technical_notes", "dependencies",
}

const tellingTaskFields = 4

// taskFields finds a task's fields as keys, labelled lines, items or subheadings.
func (s source) taskFields(top *outline.Node) map[string]*outline.Node {
	fields := map[string]*outline.Node{}
	top.Each(func(n *outline.Node) bool {
		name := snakeCase(n)
		name = cmp.Or(map[string]string{"estimated_hours": "estimate_hours", "depends_on": "dependencies"}[name], name)
		isField := n != top && slices.Contains(taskFieldNames, name)
		if isField && fields[name] == nil {
			fields[name] = n
		}
		// A bold label heads whatever follows it, other fields too.
		labels := n.IsTitledSection() && (isField || !n.IsHeading())
		return n == top || n.Wraps || labels
	})
	return fields
}

func isTask(fields map[string]*outline.Node, title string) bool {
	telling := 0
	for _, name := range taskFieldNames[:tellingTaskFields] {
		if fields[name] != nil {
			telling++
		}
	}
	if title = strings.ToLower(title); strings.Contains(title, "[implement]") || strings.Contains(title, "[test]") {
		telling += 2
	}
	return telling >= 2 && len(fields) > 0
}

func (s *segment) isTask() bool { return isTask(s.taskFields(s.root), s.title()) }

// hasTasks reports whether the segment is a task, or a breakdown into tasks.
func (s *segment) hasTasks() bool {
	return s.isTask() || len(s.findUnits(s.root, "task", (*segment).isTask)) > 0
}

// addTask makes a proposal a task.
func (s *segment) addTask(p *Part) {
	fields := s.taskFields(s.root)
	value := func(name string) string { return fieldText(fields[name]) }
	code := func(name string) string { return cmp.Or(outline.SoleCode(value(name)), value(name)) }
	task := &Task{
		Description:       value("description"),
		FilePath:          code("file_path"),
		FunctionSignature: code("function_signature"),
		TestStrategy:      value("test_strategy"),
		TechnicalNotes:    value("technical_notes"),
		Estimate:          code("estimate_hours"),
		Lines:             map[string]int{"title": p.Line},
	}
	for name, field := range fields {
		task.Lines[name] = s.lineOf(field)
	}
	if hours := facts.Figure(task.Estimate); hours != nil {
		task.Hours = *hours
	}
	task.Dependencies = dependencies(value("dependencies"), task.Lines["dependencies"])

	if _, end := s.taskNumber(p.Title); end > 0 {
		p.Title = outline.SkipSeparator(p.Title[end:])
	}
	if title := value("title"); title != "" && s.root.Label != "" {
		p.Sections = []Section{{Heading: p.Title, Line: p.Line}}
		p.Title = title
	}
	if len(p.Scope.Owned) == 0 {
		p.Scope.Owned = listedPaths(task.FilePath, false)
	}
	p.Kind = KindTask
	p.Task = task
}

// fieldText returns a field's value with what stands under it, up to the next field.
func fieldText(field *outline.Node) string {
	if field == nil {
		return ""
	}
	var lines []string
	if field.Kind != outline.Section {
		lines = append(lines, field.Value())
	}
	for _, n := range field.Children {
		if slices.Contains(taskFieldNames, snakeCase(n)) {
			break
		}
		if n.Kind == outline.Code {
			lines = append(lines, facts.Dedent(n.Words))
		} else {
			lines = append(lines, facts.Lines(n)...)
		}
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

var dependency = lazy.Regexp(`(?i)(?:^|[\[,;\n]|\band\b)[\s"]*((?:task[ _#-]*|[a-z]{0,8}-?)\d+(?:\.\d+)*)\s*(?::|\b)`)

// dependencies reads "[task-1: model created], [task-2: …]" and a bare "Task 1".
func dependencies(words string, line int) []Dependency {
	const most = 1000
	var all []Dependency
	found := dependency().FindAllStringSubmatchIndex(words, most)
	for i, m := range found {
		end := len(words)
		if i+1 < len(found) {
			end = found[i+1][0]
		}
		note := strings.Trim(words[m[1]:end], " []()\"\n,;—–-")
		all = append(all, Dependency{Unit: unitName("task", words[m[2]:m[3]]), Note: note, Line: line})
	}
	return all
}
