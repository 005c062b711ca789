package markdown

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"parley/contract/internal/part"
	"parley/contract/internal/vocab"
)

// taskField returns the task field that a label names, in snake case.
func taskField(label string) string {
	if len(label) > 24 {
		return ""
	}
	switch name := strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(label, " ", "_"), "\\", "")); name {
	case "title", "description", "file_path", "function_signature", "acceptance_criteria",
		"test_strategy", "technical_notes", "estimate_hours", "dependencies":
		return name
	case "estimated_hours":
		return "estimate_hours"
	}
	return ""
}

// fieldValue is a task's field: the words after its label and the blocks below.
type fieldValue struct {
	label *block
	words span
	body  []*block
}

// taskFields finds fields as labelled lines, as items or as subheadings.
func (r *reader) taskFields(blocks []*block) map[string]*fieldValue {
	fields := map[string]*fieldValue{}
	var open *fieldValue
	for _, b := range blocks {
		name, value := taskField(b.field.label), b.field.value
		if name == "" && (b.kind == heading || b.kind == prose && wholeBold(r.at(b.text))) {
			name, value, open = taskField(r.title(b)), between(b.span.End, 0), nil
		}
		switch {
		case name != "" && fields[name] == nil:
			open = &fieldValue{label: b, words: value, body: slices.Clip(b.children)}
			fields[name] = open
		case open != nil && b.kind != rule && !b.aside && (b.kind != prose || b.field.label == "" || r.src[b.span.Start] != '*'):
			open.body = append(open.body, b)
		default:
			open = nil
		}
	}
	return fields
}

// isTask needs fields that only a task has, since any ticket has a description.
func isTask(fields map[string]*fieldValue, title string) bool {
	own := 0
	for _, name := range []string{"file_path", "function_signature", "test_strategy", "estimate_hours"} {
		if fields[name] != nil {
			own++
		}
	}
	title = strings.ToLower(title)
	if strings.Contains(title, "[implement]") || strings.Contains(title, "[test]") {
		own += 2
	}
	return own >= 2 && len(fields) >= 1 && own+len(fields) >= 3
}

func (r *reader) taskSections(root *section) []*section {
	var found []*section
	root.each(func(s *section) bool {
		if s.head == nil || s.level >= labelLevel || taskField(s.title) != "" {
			return s.head == nil
		}
		blocks := slices.Clip(s.blocks)
		for _, child := range s.children {
			if child.level >= labelLevel || taskField(child.title) != "" {
				blocks = append(append(blocks, child.head), child.body()...)
			}
		}
		if isTask(r.taskFields(blocks), s.title) {
			found = append(found, s)
			return false
		}
		return true
	})
	return found
}

// task reads a segment that has a task's fields.
func (r *reader) task(seg *segment, fields map[string]*fieldValue) part.Part {
	p := r.begin(seg, part.RoleProposal)
	task := &part.Task{Lines: map[string]int{"title": p.Line}}
	p.Kind, p.Task = part.KindTask, task
	for name, f := range fields {
		task.Lines[name] = r.lines.Line(f.label.span.Start)
	}
	if _, end := r.taskNumber(p.Title); end > 0 {
		p.Title = skipSeparator(p.Title[end:])
	}
	shown := newShown()
	if title := r.fieldText(fields["title"]); title != "" {
		p.Sections = []part.Section{{Heading: p.Title, Line: p.Line}}
		p.Title = title
	}
	code := func(name string) string {
		return cmp.Or(soleCode(r.fieldText(fields[name])), r.fieldText(fields[name]))
	}
	task.Description, task.FilePath, task.FunctionSignature = r.fieldText(fields["description"]), code("file_path"), code("function_signature")
	task.TestStrategy, task.TechnicalNotes, task.Estimate = r.fieldText(fields["test_strategy"]), r.fieldText(fields["technical_notes"]), code("estimate_hours")
	if hours := number(task.Estimate); hours != nil {
		task.Hours = *hours
	}
	task.Dependencies = r.dependencies(r.fieldText(fields["dependencies"]), task.Lines["dependencies"])
	if f := fields["acceptance_criteria"]; f != nil {
		p.List, p.Criteria = "acceptance_criteria", r.inlineCriteria(f.words)
		shown.addHeadings(r.title(f.label))
		for _, e := range r.ownEntries(&section{blocks: f.body}) {
			p.Criteria = append(p.Criteria, r.criterion(e))
			shown.addEntry(e)
		}
		shown.blocks[f.label] = f.label.kind != heading && f.words.Start < f.words.End && len(f.label.children) == 0
	}
	p.Scope = r.scope(seg.root)
	if len(p.Scope.Owned) == 0 {
		p.Scope.Owned = pathsIn(task.FilePath)
	}
	p.Sections = append(p.Sections, r.sections(seg.root, shown)...)
	p.Terms = r.digest(seg.blocks)
	return p
}

func (r *reader) fieldText(f *fieldValue) string {
	if f == nil {
		return ""
	}
	lines := []string{plain(r.at(f.words))}
	for _, b := range f.body {
		switch b.kind {
		case code:
			lines = append(lines, dedent(r.source(b.text)))
		case prose:
			lines = append(lines, plain(r.at(b.span)))
		default:
			lines = append(lines, r.source(b.span))
		}
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

// inlineCriteria splits "1. first 2. second". Only a rising number starts a
// criterion, so that "version 2. " inside the fifth does not.
func (r *reader) inlineCriteria(s span) []part.Criterion {
	var all []part.Criterion
	add := func(id string, whole span, from int) {
		words := r.trim(between(from, whole.End))
		words.End = words.Start + len(strings.TrimRight(r.at(words), ";, "))
		if words.Start < words.End {
			all = append(all, part.Criterion{ID: id, Text: plain(r.at(words)), Line: r.lines.Line(whole.Start), Span: between(whole.Start, words.End), TextSpan: words})
		}
	}
	id, from := "", s.Start
	for n := 0; len(all) <= part.MaxCriteria; {
		next, at, end := r.nextNumber(between(from, s.End), n)
		if at < 0 || n == 0 && at > s.Start {
			break
		}
		add(id, between(s.Start, at), from)
		n, id, s.Start, from = next, strconv.Itoa(next), at, end
	}
	add(id, s, from)
	return all
}

// nextNumber finds the first marker such as "3. " that may follow the last one.
// A few numbers may be missing, where criteria were struck.
func (r *reader) nextNumber(s span, last int) (n, start, end int) {
	codes := codeSpans{text: r.at(s)}
	for i := s.Start; i < s.End; i++ {
		if r.src[i] == '`' {
			i = s.Start + codes.skip(i-s.Start) - 1
			continue
		}
		if i > s.Start && !strings.ContainsAny(r.src[i-1:i], " \n;") {
			continue
		}
		digits := strings.TrimPrefix(r.src[i:min(s.End, i+9)], "(")
		rest := strings.TrimLeft(digits, "0123456789")
		n, _ = strconv.Atoi(digits[:len(digits)-len(rest)])
		if n > last && (n <= last+4 || last == 0) && len(rest) > 1 && strings.ContainsAny(rest[:1], ".)") && strings.ContainsAny(rest[1:2], " \n") {
			return n, i, min(s.End, i+9) - len(rest) + 1
		}
	}
	return 0, -1, -1
}

// dependencies reads "[task-1: model created], [task-2: …]" and bare "Task 1".
func (r *reader) dependencies(words string, line int) []part.Dependency {
	var all []part.Dependency
	for words != "" && len(all) < 1000 {
		word := r.words.Find(words, vocab.Task)
		if !word.Found() {
			break
		}
		unit, n := r.taskNumber(words[word.Start:])
		if words = words[max(word.End, word.Start+n):]; unit == "" {
			continue
		}
		note := ""
		if rest := skipSeparator(words); rest != strings.TrimLeft(words, " \n") || strings.HasPrefix(rest, "(") {
			end := strings.IndexAny(rest+"\n", "]\n")
			if next := r.words.Find(rest[:end], vocab.Task); next.Found() && strings.HasSuffix(strings.TrimRight(rest[:next.Start], " \""), ",") {
				end = next.Start
			}
			note, words = strings.Trim(rest[:end], `()", `), rest[end:]
		}
		all = append(all, part.Dependency{Unit: unit, Note: note, Line: line})
	}
	return all
}
