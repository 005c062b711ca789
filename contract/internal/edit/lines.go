package edit

import (
	"strconv"
	"strings"

	"parley/contract/internal/lazy"
)

var (
	tick       = lazy.Regexp(`\[[xX~✓✔/-]\]|[✅☑✓✔]\x{fe0f}? *`)
	listNumber = lazy.Regexp(`^([\s>]*)(\d{1,8})([.)]\s)`)
	listMarker = lazy.Regexp(`^[\s>]*(\d{1,8}[.)]|[-*+])\s`)
	digitRun   = lazy.Regexp(`\d+`)
)

// ownsLines reports whether nothing but the criterion stands on its lines.
func (j *job) ownsLines() bool {
	text, span := j.file.Text, j.target.Span
	end := trimmedEnd(text, span)
	around := text[startOfLine(text, span.Start):span.Start] + text[end:endOfLine(text, end)]
	return j.inTableRow() || blank(around)
}

func (j *job) inTableRow() bool {
	text, span := j.file.Text, j.target.TextSpan
	start := startOfLine(text, span.Start)
	if !strings.Contains(text[start:span.Start]+text[span.End:endOfLine(text, span.End)], "|") {
		return false
	}
	// A table has a rule under its header, with only rows between.
	for start > 0 {
		end := start - len(lineEnd(text, start))
		start = startOfLine(text, end)
		line := text[start:end]
		if !strings.Contains(line, "|") {
			break
		}
		if strings.Trim(line, "|-: \t>") == "" && strings.Contains(line, "-") {
			return true
		}
	}
	return false
}

func (j *job) strikeText() []draft {
	text, span := j.file.Text, j.target.Span
	end := trimmedEnd(text, span)
	if !j.ownsLines() {
		if !blank(text[end:endOfLine(text, end)]) {
			return []draft{replace(span.Start, len(text)-len(strings.TrimLeft(text[end:], " \t")), "")}
		}
		return []draft{replace(len(strings.TrimRight(text[:span.Start], " \t")), end, "")}
	}
	return []draft{removeLines(text, span.Start, end)}
}

// removeLines takes out whole lines, and one of two blank lines that would meet.
func removeLines(text string, start, end int) draft {
	start = startOfLine(text, start)
	end = endOfLine(text, end)
	if start == 0 {
		return replace(0, min(end+len(lineEnd(text, end)), len(text)), "")
	}
	start -= len(lineEnd(text, start))
	next := min(end+len(lineEnd(text, end)), len(text))
	above := startOfLine(text, start)
	if above > 0 && blank(text[above:start]) && blank(text[next:endOfLine(text, next)]) {
		start = above - len(lineEnd(text, above))
	}
	return replace(start, end, "")
}

func (j *job) addMarkdown() []draft {
	text, span := j.file.Text, j.target.Span
	end := trimmedEnd(text, span)
	var drafts []draft
	for _, typed := range j.spellings() {
		wording := strings.Join(typed, "")
		if !j.ownsLines() {
			drafts = append(drafts, replace(end, end, " "+j.relabel(text[span.Start:j.target.TextSpan.Start])+wording))
			continue
		}
		at, eol := endOfLine(text, end), lineEnd(text, end)
		for _, item := range j.markdownItems(wording) {
			for _, gap := range j.gaps() {
				drafts = append(drafts, replace(at, at, strings.Repeat(eol, gap)+item))
			}
		}
	}
	return drafts
}

// gaps lists how many line ends may part the new item from the target, the
// list's own habit first.
func (j *job) gaps() []int {
	text := j.file.Text
	start := startOfLine(text, j.target.Span.Start)
	loose := !listMarker().MatchString(text[start:endOfLine(text, start)])
	if j.Index > 0 && j.file.Items[j.Index-1].Group == j.target.Group {
		loose = blankAbove(text, start)
	}
	if loose && !j.inTableRow() {
		return []int{2, 1}
	}
	return []int{1, 2}
}

// markdownItems lists ways to write a new item after the target's pattern.
func (j *job) markdownItems(wording string) []string {
	text, span := j.file.Text, j.target.TextSpan
	start := startOfLine(text, j.target.Span.Start)
	lead := text[start:span.Start]
	if first := text[start:endOfLine(text, start)]; len(first) < len(lead) {
		// The wording stands below the line that bears the id, which has a title of its own.
		head := first
		if i := strings.Index(first, j.target.ID); i >= 0 && j.target.ID != "" {
			head = first[:i+len(j.target.ID)]
		}
		head = j.relabel(head) + unclosed(head)
		below := lead[len(first):] + wording + text[span.End:endOfLine(text, span.End)]
		return []string{head + ": " + wording, head + below, j.relabel(first) + below}
	}
	if j.inTableRow() {
		return []string{j.newRow(lead, wording, text[span.End:endOfLine(text, span.End)])}
	}
	lead = j.relabel(lead) + j.joint(lead)
	return []string{lead + wording + unclosed(lead), lead + wording}
}

// newRow keeps the id's cell and the group's, and leaves the others empty.
func (j *job) newRow(lead, wording, tail string) string {
	cells := splitRow(lead)
	last := len(cells) - 1
	for i, cell := range cells[:last] {
		switch content := strings.Trim(cell, " \t*_`#."); {
		case content != "" && content == j.target.ID:
			cells[i] = j.relabel(cell)
		case !blank(cell) && content != j.target.Group:
			cells[i] = " "
		}
	}
	own := j.relabel(cells[last])
	cells[last] = own + wording + unclosed(own) + " "
	for _, cell := range splitRow(tail)[1:] {
		if cell != "" && strings.TrimSpace(cell) != j.target.Group {
			cell = " "
		}
		cells = append(cells, cell)
	}
	return strings.Join(cells, "|")
}

func splitRow(row string) []string {
	var cells []string
	start := 0
	for i := 0; i < len(row); i++ {
		switch row[i] {
		case '\\':
			i++
		case '`':
			i += max(codeSpan(row[i:])-1, 0)
		case '|':
			cells = append(cells, row[start:i])
			start = i + 1
		}
	}
	return append(cells, row[start:])
}

// relabel turns what stands before the target's wording into the same for a new
// criterion: the next id and list number, and no tick.
func (j *job) relabel(lead string) string {
	lead = tick().ReplaceAllStringFunc(lead, func(mark string) string {
		if mark[0] == '[' {
			return "[ ]"
		}
		return ""
	})
	old, id := j.target.ID, j.nextID()
	number := ""
	if m := listNumber().FindStringSubmatch(lead); m != nil && m[2] != old {
		n, _ := strconv.Atoi(m[2])
		number = m[1] + strconv.Itoa(n+1) + m[3]
		lead = lead[len(m[0]):]
	}
	if old != "" && strings.Contains(lead, old) {
		return number + strings.Replace(lead, old, id, 1)
	}
	// The id is spelt differently in the source, as in "AC 3" for AC3.
	if _, digits := splitID(id); digits != "" {
		if runs := digitRun().FindAllStringIndex(lead, -1); runs != nil {
			last := runs[len(runs)-1]
			lead = lead[:last[0]] + digits + lead[last[1]:]
		}
	}
	return number + lead
}
