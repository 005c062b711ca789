package structured

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"parley/contract/internal/part"
	"parley/contract/internal/tree"
)

var (
	inlineNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:^|\s)(\(?(\d{1,4})[.)])\s`) })
	lineBullet   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^([-*•] )`) })
	// itemLead is the bullet, checkbox and id with which a criterion's string may open.
	itemLead = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\s*(?:[-*•] +)?(?:\[([ xX])\] +)?(?:\(?(\d{1,4})[.)]\s+|\[?([A-Z][A-Z0-9]{0,7}(?:-[A-Z]{1,8})*[-_]?\d+(?:[-.]\d+)*[a-z]?)(?:\]:?|[:.)]| [-–—])\s+)?`)
	})
)

// splitInline finds where each criterion of a numbered or bulleted string starts.
func splitInline(s string) []int {
	var starts []int
	found := inlineNumber().FindAllStringSubmatchIndex(s, part.MaxCriteria+1)
	numbers := make([]int, len(found))
	for i, m := range found {
		numbers[i], _ = strconv.Atoi(s[m[4]:m[5]])
	}
	last, ownLines := 0, false
	for i, m := range found {
		before := strings.TrimRight(s[:m[2]], " \t")
		opensLine := before == "" || strings.HasSuffix(before, "\n")
		if opensLine && numbers[i] > last || !ownLines && continues(last, numbers[i:]) {
			ownLines = ownLines || opensLine && len(starts) > 0
			starts, last = append(starts, m[2]), numbers[i]
		}
	}
	bullets := lineBullet().FindAllStringIndex(s, part.MaxCriteria+1)
	if len(bullets) > 0 && (len(starts) == 0 || bullets[0][0] < starts[0]) {
		starts = nil
		for _, m := range bullets {
			starts = append(starts, m[0])
		}
	}
	if len(starts) == 1 && strings.TrimSpace(s[:starts[0]]) != "" && !strings.Contains(s[:starts[0]], "\n") {
		return nil
	}
	return starts
}

// continues reports whether the first of the numbers is the marker after last,
// and not a figure in a sentence. Struck criteria leave small gaps.
func continues(last int, numbers []int) bool {
	const widestGap, lookAhead = 4, 8
	n := numbers[0]
	if n <= last || n > last+widestGap || last == 0 && n > 1 {
		return false
	}
	return n == last+1 || !slices.ContainsFunc(numbers[1:min(len(numbers), lookAhead)], func(later int) bool { return later > last && later <= n })
}

// inlineItems reads the criteria that share one string.
func (r *reader) inlineItems(f *tree.Node, group string) []part.Criterion {
	starts := splitInline(f.Value)
	if len(starts) == 0 {
		r.placed[f] = ""
		r.criteria++
		return []part.Criterion{{Text: oneLine(f.Value), Group: group, Line: r.line(f.Span.Start), Span: f.Span, TextSpan: f.Span}}
	}
	r.placed[f] = strings.TrimSpace(f.Value[:starts[0]])
	r.criteria += len(starts)
	sources := f.Sources(r.text)
	out := make([]part.Criterion, len(starts))
	for i, start := range starts {
		end := len(f.Value)
		if i+1 < len(starts) {
			end = starts[i+1]
		}
		end = start + len(strings.TrimRight(f.Value[start:end], " \t\r\n"))
		c := &out[i]
		from := min(start+readLead(c, f.Value[start:end]), end-1)
		c.Group, c.Line = group, r.line(sources[start].Start)
		c.Span = part.Span{Start: sources[start].Start, End: sources[end-1].End}
		c.TextSpan = part.Span{Start: sources[from].Start, End: c.Span.End}
	}
	return out
}

// fillFromString reads a criterion that is one string.
func (r *reader) fillFromString(c *part.Criterion, n *tree.Node) {
	c.TextSpan = n.Span
	value := strings.TrimRight(n.Value, " \t\r\n")
	if from := readLead(c, value); strings.TrimSpace(value[:from]) != "" {
		sources := n.Sources(r.text)
		c.TextSpan = part.Span{Start: sources[from].Start, End: sources[len(value)-1].End}
	}
}

// readLead sets a criterion's id, tick and wording, and returns where the wording starts.
func readLead(c *part.Criterion, s string) int {
	m := itemLead().FindStringSubmatch(s[:min(len(s), 80)])
	if len(m[0]) == len(s) {
		m = make([]string, len(m))
	}
	if c.ID, c.Text = m[2]+m[3], oneLine(s[len(m[0]):]); strings.EqualFold(m[1], "x") {
		c.Mark = part.MarkClaimed
	}
	return len(m[0])
}
