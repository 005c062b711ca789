package edit

import (
	"strings"

	"parley/contract/internal/tree"
)

// data is a job on a criterion that is written in JSON or YAML.
type data struct {
	*job
	text string
	json bool
	// list holds item, the criterion, which is or holds wording, its string.
	list, item, wording *tree.Node
	// flow is set when the wording stands within brackets.
	flow bool
}

// dataAround returns nil for a criterion that is written in Markdown.
func (j *job) dataAround() *data {
	for _, block := range blocksAround(j.file, j.target.Span.Start) {
		if d := j.dataIn(tree.ParseJSON(j.file.Text, block)); d != nil {
			d.json = true
			return d
		}
		if d := j.dataIn(tree.ParseYAML(j.file.Text, block)); d != nil {
			return d
		}
	}
	return nil
}

func (j *job) dataIn(t tree.Tree, err *tree.Error) *data {
	if err != nil {
		return nil
	}
	path := t.Root.PathTo(j.target.TextSpan.Start)
	d := &data{job: j, text: j.file.Text, wording: path[len(path)-1]}
	for i := 1; i < len(path); i++ {
		d.flow = d.flow || path[i-1].Style == tree.Plain
		if d.item == nil && path[i].Whole() == j.target.Span {
			d.list = path[i-1]
			d.item = path[i]
		}
	}
	if len(path) == 1 || !d.wording.Scalar() {
		return nil
	}
	return d
}

// blocksAround lists the spans around an offset that may be JSON or YAML: the
// whole file, its front matter, or a fenced block.
func blocksAround(file File, at int) []textSpan {
	var spans []textSpan
	if !file.Markdown {
		spans = append(spans, textSpan{End: len(file.Text)})
	}
	start, offset, isData := 0, 0, false
	for line := range strings.Lines(file.Text) {
		bare := strings.ToLower(strings.TrimSpace(line))
		opensMatter := bare == "---" && offset == 0
		closesMatter := bare == "---" && start == len(line)
		fence := isFence(bare) || opensMatter || closesMatter
		if fence && offset > at {
			break
		}
		offset += len(line)
		if fence {
			start = offset
			isData = opensMatter || fencesData(file, strings.TrimLeft(bare, "`~ "), offset)
		}
	}
	if isData {
		spans = append(spans, textSpan{Start: start, End: offset})
	}
	return spans
}

func isFence(line string) bool {
	return strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")
}

// fencesData reports whether a fence with this language, ending at an offset, opens JSON or YAML.
func fencesData(file File, language string, at int) bool {
	if language != "" {
		return strings.HasPrefix(language, "json") || language == "yaml" || language == "yml"
	}
	opening := strings.TrimSpace(file.Text[at:])
	return !file.Markdown || strings.HasPrefix(opening, "{") || strings.HasPrefix(opening, "[")
}

func (d *data) drafts() []draft {
	// The string may carry an id or a checkbox before the wording.
	labelled := d.item == d.wording && d.target.TextSpan.Start > d.wording.Span.Start
	switch {
	case d.Op == Recheck:
		return d.recheck()
	case d.item == nil || labelled && d.Op == Reword:
		return d.withinString()
	case d.Op == Reword:
		return d.reword()
	case d.Op == Add:
		return d.add()
	}
	return d.strike()
}

// withinString edits one of several criteria that share a string.
func (d *data) withinString() []draft {
	span, words := d.target.Span, d.target.TextSpan
	sources := d.wording.Sources(d.text)
	index := func(offset int) int {
		for i, s := range sources {
			if s.End > offset && s.End > s.Start {
				return i
			}
		}
		return len(sources)
	}
	value := d.wording.Value
	valueEnd := len(strings.TrimRight(value[:index(span.End)], " \t\r\n"))
	valueStart := index(span.Start)
	before := strings.TrimRight(value[:valueStart], " \t\r\n")
	var inPlace draft
	switch d.Op {
	case Reword:
		inPlace = replace(words.Start, words.End, d.escape(d.Text, d.wording.Style))
		value = value[:index(words.Start)] + d.Text + value[valueEnd:]
	case Add:
		gap, sourceGap := " ", " "
		if before != "" {
			gap = value[len(before):valueStart]
			sourceGap = d.text[sources[len(before)-1].End:span.Start]
		}
		item := d.relabel(value[valueStart:index(words.Start)]) + d.Text
		inPlace = replace(span.End, span.End, sourceGap+d.escape(item, d.wording.Style))
		value = value[:valueEnd] + gap + item + value[valueEnd:]
	default:
		if next := index(span.End); next < len(sources) {
			inPlace = replace(span.Start, sources[next].Start, "")
			value = value[:valueStart] + value[next:]
		} else if before != "" {
			inPlace = replace(sources[len(before)-1].End, span.End, "")
			value = before
		}
	}
	return []draft{inPlace, replace(d.wording.Span.Start, d.wording.Span.End, d.quote(value, tree.DoubleQuoted))}
}

func (d *data) reword() []draft {
	span := d.target.TextSpan
	if span != d.wording.Span {
		return d.rewordSteps()
	}
	var drafts []draft
	quotedLine := d.wording.Style != tree.Plain && !strings.Contains(d.text[span.Start:span.End], "\n")
	if quotedLine && strings.TrimSpace(d.wording.Value) == d.target.Text {
		drafts = append(drafts, d.rewordMiddle())
	}
	for _, source := range d.scalars(d.Text, d.wording) {
		drafts = append(drafts, replace(span.Start, span.End, source))
	}
	return drafts
}

// rewordMiddle leaves the escapes of an unchanged start and end as they are.
func (d *data) rewordMiddle() draft {
	before, after := strings.SplitAfter(d.wording.Value, " "), strings.SplitAfter(d.Text, " ")
	from, to := 0, len(d.wording.Value)
	for len(before) > 1 && len(after) > 1 && before[0] == after[0] {
		from += len(before[0])
		before = before[1:]
		after = after[1:]
	}
	for len(before) > 1 && len(after) > 1 && before[len(before)-1] == after[len(after)-1] {
		to -= len(before[len(before)-1])
		before = before[:len(before)-1]
		after = after[:len(after)-1]
	}
	sources := d.wording.Sources(d.text)
	end := d.wording.Span.End - 1
	if to < len(sources) {
		end = sources[to].Start
	}
	return replace(sources[from].Start, end, d.escape(strings.Join(after, ""), d.wording.Style))
}

// rewordSteps changes a wording that is spread over fields, such as given, when and then.
func (d *data) rewordSteps() []draft {
	span := d.target.TextSpan
	var steps []*tree.Node
	for _, field := range d.item.Children {
		if field.Entry >= span.Start && field.Span.End <= span.End {
			steps = append(steps, field)
		}
	}
	var drafts []draft
	if values := splitSteps(d.Text, steps); values != nil {
		var each draft
		for i, step := range steps {
			if values[i] != step.Value {
				each = append(each, splice{step.Span, d.scalars(values[i], step)[0]})
			}
		}
		drafts = append(drafts, each)
	}
	source := d.scalars(d.Text, d.wording)[0]
	if span == d.item.Span {
		drafts = append(drafts, replace(span.Start, span.End, source))
	}
	return append(drafts, replace(span.Start, span.End, d.key("description")+source))
}

// splitSteps reads "Given a, when b, then c" as a value for each of those fields.
func splitSteps(text string, steps []*tree.Node) []string {
	var values []string
	for i, step := range steps {
		head := strings.ToLower(step.Key) + " "
		if len(text) < len(head) || !strings.EqualFold(text[:len(head)], head) {
			return nil
		}
		value := text[len(head):]
		if i+1 < len(steps) {
			end := strings.Index(value, ", "+strings.ToLower(steps[i+1].Key)+" ")
			if end < 0 {
				return nil
			}
			text = value[end+len(", "):]
			value = value[:end]
		}
		values = append(values, value)
	}
	return values
}
