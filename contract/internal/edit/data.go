package edit

import (
	"strings"

	"parley/contract/internal/part"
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
	for _, span := range blocksAround(j.doc, j.target.Span.Start) {
		for _, format := range []part.Format{part.FormatJSON, part.FormatYAML} {
			parse := tree.ParseYAML
			if format == part.FormatJSON {
				parse = tree.ParseJSON
			}
			t, err := parse(j.doc.Text, span)
			if err != nil {
				continue
			}
			if d := j.dataIn(t.Root); d != nil {
				d.json = format == part.FormatJSON
				return d
			}
		}
	}
	return nil
}

func (j *job) dataIn(root *tree.Node) *data {
	path := root.PathTo(j.target.TextSpan.Start)
	d := &data{job: j, text: j.doc.Text, wording: path[len(path)-1]}
	for i := 1; i < len(path); i++ {
		d.flow = d.flow || path[i-1].Style == tree.Plain
		if d.item == nil && path[i].Whole() == j.target.Span {
			d.list, d.item = path[i-1], path[i]
		}
	}
	if len(path) == 1 || !d.wording.Scalar() {
		return nil
	}
	return d
}

// blocksAround lists the spans around an offset that may be JSON or YAML.
func blocksAround(doc *part.Document, at int) []part.Span {
	var spans []part.Span
	if doc.Format != part.FormatMarkdown {
		spans = append(spans, part.Span{End: len(doc.Text)})
	}
	start, offset, isData := 0, 0, false
	for line := range strings.Lines(doc.Text) {
		bare := strings.ToLower(strings.TrimSpace(line))
		fence := strings.HasPrefix(bare, "```") || strings.HasPrefix(bare, "~~~") || bare == "---" && (offset == 0 || start == len(line))
		if fence && offset > at {
			break
		}
		if offset += len(line); fence {
			info := strings.TrimLeft(bare, "`~ ")
			opening := strings.TrimSpace(doc.Text[offset:])
			start, isData = offset, strings.HasPrefix(info, "json") || info == "yaml" || info == "yml" || bare == "---" && offset == len(line) ||
				info == "" && (doc.Format != part.FormatMarkdown || strings.HasPrefix(opening, "{") || strings.HasPrefix(opening, "["))
		}
	}
	if isData {
		spans = append(spans, part.Span{Start: start, End: offset})
	}
	return spans
}

func (d *data) drafts() []draft {
	switch {
	case d.item == nil || d.item == d.wording && d.target.TextSpan != d.wording.Span && d.Op == Reword && d.target.TextSpan.Start > d.wording.Span.Start:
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
			gap, sourceGap = value[len(before):valueStart], d.text[sources[len(before)-1].End:span.Start]
		}
		item := d.relabel(value[valueStart:index(words.Start)]) + d.Text
		inPlace = replace(span.End, span.End, sourceGap+d.escape(item, d.wording.Style))
		value = value[:valueEnd] + gap + item + value[valueEnd:]
	case Strike:
		if next := index(span.End); next < len(sources) {
			inPlace, value = replace(span.Start, sources[next].Start, ""), value[:valueStart]+value[next:]
		} else if before != "" {
			inPlace, value = replace(sources[len(before)-1].End, span.End, ""), before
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
	if strings.TrimSpace(d.wording.Value) == d.target.Text && d.wording.Style != tree.Plain && !strings.Contains(d.text[span.Start:span.End], "\n") {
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
		from, before, after = from+len(before[0]), before[1:], after[1:]
	}
	for len(before) > 1 && len(after) > 1 && before[len(before)-1] == after[len(after)-1] {
		to, before, after = to-len(before[len(before)-1]), before[:len(before)-1], after[:len(after)-1]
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
			value, text = value[:end], value[end+len(", "):]
		}
		values = append(values, value)
	}
	return values
}
