package markdown

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"parley/contract/internal/part"
	"parley/contract/internal/terms"
	"parley/contract/internal/vocab"
)

// digest hashes all of the blocks but those set aside, ticks and spacing.
// Paragraphs run together, so that rewrapping changes nothing; every other
// block leaves a mark of its kind and depth.
func (r *reader) digest(blocks []*block) part.Digest {
	d := digester{r: r}
	d.add(blocks)
	d.flush()
	return d.terms.Digest()
}

type digester struct {
	r     *reader
	terms terms.Builder
	prose strings.Builder
}

func (d *digester) flush() {
	d.terms.Text(keepCodeSpacing(d.prose.String()))
	d.prose.Reset()
}

// keepCodeSpacing makes a run of spaces inside a code span count, unless a line
// was wrapped there.
func keepCodeSpacing(s string) string {
	if !strings.Contains(s, "`") || !strings.Contains(s, "  ") {
		return s
	}
	out, codes := []byte(s), codeSpans{text: s}
	for i := 0; i < len(s); i++ {
		if s[i] != '`' {
			continue
		}
		for end := codes.skip(i) - 1; i < end; i++ {
			if s[i] != ' ' {
				continue
			}
			n := runLength(s, i)
			if n > 1 && s[i-1] != '\n' && s[i+n] != '\n' {
				clear(out[i : i+n])
			}
			i += n - 1
		}
	}
	return string(out)
}

func (d *digester) mark(kind string, n int) {
	d.flush()
	d.terms.Exact(kind + strconv.Itoa(n))
}

func (d *digester) add(blocks []*block) {
	r := d.r
	for _, b := range blocks {
		if b.aside || b.kind == rule && b.depth == 0 {
			continue
		}
		switch b.kind {
		case item:
			d.mark("item", b.depth)
			// Everything before the words is the marker and the box.
			marker := r.at(between(b.span.Start, b.text.Start))
			if b.boxed() {
				marker = r.at(between(b.span.Start, b.box.Start))
			}
			if strings.ContainsAny(marker, "*+") && b.number == "" {
				marker = "-" // a formatter may swap one bullet for another
			}
			d.terms.Text(marker)
			d.words(b.text)
			d.add(b.children)
		case table:
			d.table(b)
		case code, frontKey:
			d.mark("code", b.depth)
			d.terms.Exact(r.at(b.span))
		case quote:
			d.mark("quote", b.depth)
			for line := range r.eachLine(b.span) {
				d.prose.WriteString(strings.TrimPrefix(strings.TrimSpace(r.at(line)), ">") + "\n")
			}
			d.mark("end", 0)
		case heading:
			// An underlined heading is prose until its rule is written.
			if r.src[b.span.Start] == '#' {
				d.mark("heading", b.level)
				d.terms.Text(r.at(b.span))
				continue
			}
			fallthrough
		default:
			d.prose.WriteString(r.at(b.span))
			d.prose.WriteByte('\n')
		}
	}
}

// words adds an item's text without its ticks, one of which may follow an id.
func (d *digester) words(s span) {
	s = d.r.withoutTicks(s)
	words := d.r.at(s)
	if strings.Contains(words, "[") {
		_, rest := d.r.leadingID(words)
		if rest > 0 {
			words = words[:rest] + words[rest+boxLength(words[rest:]):]
		}
	}
	d.prose.WriteString(words)
	d.prose.WriteByte('\n')
}

func (d *digester) table(t *block) {
	r := d.r
	cols := r.columnsOf(t)
	for i, row := range t.rows {
		if r.isStampRow(row) {
			continue
		}
		d.mark("row", t.depth)
		for col, cell := range row.cells {
			if i == 0 || !r.isTickCell(&cols, col, plain(r.at(cell))) {
				d.prose.WriteString(r.at(cell))
			}
			d.mark("cell", col)
		}
	}
}

// isTickCell spots a box, or a bare status in the status column of a table of
// criteria. In any other table such a word may be what is promised.
func (r *reader) isTickCell(cols *columns, col int, value string) bool {
	if value != "" && boxLength(value) == len(value) {
		return true
	}
	if col != cols.result || cols.text < 0 || !cols.classes[cols.text].Has(vocab.TextLabel, vocab.Subtasks, vocab.Work) {
		return false
	}
	if strings.Trim(value, ticks+"-—⏳ ") == "" {
		return true
	}
	return r.words.Is(cols.names[col], vocab.StateLabel) && r.bareStatus(value)
}

func (r *reader) isStampRow(row row) bool {
	return len(row.cells) == 2 && r.isStamp(r.words.Exactly(r.at(row.cells[0])), plain(r.at(row.cells[1])))
}

var dateStamp = sync.OnceValue(func() *regexp.Regexp {
	const (
		month = `(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?`
		day   = `\d{4}[-/.年]\d\d?[-/.月]\d\d?日?|\d\d?[/.]\d\d?[/.]\d{4}|` + month + ` \d\d?,? \d{4}|\d\d? ` + month + ` \d{4}`
		clock = `(?:[T, ]+(?:at )?\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?(?:Z|[+-]\d\d:?\d\d|[ap]m|UTC|GMT|[A-Z]{1,2}[SDE]T)\b)?)?`
	)
	return regexp.MustCompile(`(?i)(?:\bon )?(?:` + day + `)` + clock)
})

const stampPunctuation = " *_`'\"()[],.-—–·:（）。\ufe0f"

func withoutDates(s string) string {
	// The pattern is slow, and most text holds no year of this century.
	if len(s) > 120 || !hasYear(s) {
		return s
	}
	return dateStamp().ReplaceAllString(s, "")
}

func hasYear(s string) bool {
	for i := 0; i+4 <= len(s); i++ {
		if s[i:i+2] == "20" && isDigit(s[i+2]) && isDigit(s[i+3]) {
			return true
		}
	}
	return false
}

// bareStatus reports whether a value is a status word and no more, apart from
// a date, a round and a symbol.
func (r *reader) bareStatus(value string) bool {
	if len(value) > 120 {
		return false
	}
	value = withoutDates(value)
	if _, at := r.statedRound(value); at.End > 0 {
		value = value[:at.Start] + value[at.End:]
	}
	value = strings.Trim(value, stampPunctuation)
	// Exactly would overlook a number, which may be a promised status code.
	return !strings.ContainsAny(value, "0123456789") && r.words.Is(value, vocab.Accept, vocab.Revise, vocab.Pass, vocab.Fail,
		vocab.Partial, vocab.Skipped, vocab.Tick, vocab.Stage, vocab.Completed, vocab.InProgress, vocab.Pending)
}

// isStamp reports whether a field is bookkeeping: a bare status, date, round or
// the role that signed.
func (r *reader) isStamp(label vocab.Set, value string) bool {
	switch {
	case label.Has(vocab.StateLabel) && r.bareStatus(value):
		return true
	case label.Has(vocab.SignerLabel):
		return r.words.Is(value, vocab.Evaluator, vocab.Generator) && !strings.ContainsAny(value, "0123456789")
	case label.Has(vocab.DateLabel, vocab.Accept) && value != "":
		return strings.Trim(withoutDates(value), stampPunctuation) == "" && strings.ContainsAny(value, "0123456789")
	}
	return label.Has(vocab.RoundLabel) && !label.Has(vocab.Quantity) && len(value) < 3 && isNumber(value)
}

// setStampsAside marks a proposal's status and date lines. Within an item, or
// as an item among criteria, such a line may be what is promised, and stays.
func (r *reader) setStampsAside(blocks []*block) {
	inCriteria := 0 // the level of the heading over the criteria
	for i, b := range blocks {
		switch b.kind {
		case heading:
			if b.level <= inCriteria {
				inCriteria = 0
			}
			title := r.title(b)
			if inCriteria == 0 && b.level > 1 && r.words.Has(clip(title), vocab.Criteria, vocab.Likely, vocab.Possible, vocab.MustNot, vocab.Scenario) {
				inCriteria = b.level
			}
			if f := r.fieldOf(b.text); f.label != "" && r.isStamp(f.classes, plain(r.at(f.value))) && endsSection(blocks[i+1:]) {
				b.aside = true
			}
			if rest := blocks[i+1:]; inCriteria == 0 && r.headsStamp(title, rest) {
				b.aside, rest[0].aside = endsSection(rest[1:]), true
			}
		case prose, frontKey, item:
			b.aside = b.aside || r.isFiling(b)
			listed := b.kind == item && (inCriteria > 0 || len(b.children) > 0 || b.number != "")
			if !listed && b.field.label != "" && !strings.ContainsAny(b.field.label, "0123456789") && r.isStamp(b.field.classes, r.value(b)) {
				b.aside = true
			}
		case quote:
			if f := r.fieldOf(r.trim(between(b.span.Start+1, b.span.End))); f.label != "" && r.isStamp(f.classes, plain(r.at(f.value))) {
				b.aside = true
			}
		default:
		}
	}
}

// headsStamp spots a heading such as "Status" over a bare value.
func (r *reader) headsStamp(title string, rest []*block) bool {
	return len(rest) > 0 && (rest[0].kind == prose || rest[0].kind == item) && len(rest[0].children) == 0 &&
		r.isStamp(r.words.Exactly(title), plain(r.at(rest[0].text)))
}

func endsSection(rest []*block) bool {
	return len(rest) == 0 || rest[0].kind == heading || rest[0].kind == rule
}

// isFiling spots the front matter that says where a file belongs, and not what
// it promises.
func (r *reader) isFiling(b *block) bool {
	if b.kind != frontKey {
		return false
	}
	value := r.value(b)
	return b.field.label == "contract" && !strings.Contains(value, " ") || b.field.label == "role" && isRole(part.Role(value))
}
