package markdown

import (
	"slices"
	"sort"
	"strconv"
	"strings"

	"parley/contract/internal/outline"
	"parley/contract/internal/terms"
	"parley/contract/internal/text"
)

type digesters struct{ now, former *digester }

// digests is an outline.Digester.
func (d digesters) digests(within span, holes, units []span) []terms.Digests {
	both := func(within span, holes []span) terms.Digests {
		return terms.Digests{Now: d.now.digest(within, holes), Former: d.former.digest(within, holes)}
	}
	outside := slices.Concat(holes, units)
	// A hole within a unit would hide the rest of that unit from a search.
	outside = slices.DeleteFunc(outside, func(hole span) bool {
		return slices.Contains(holes, hole) && text.AnyHolds(units, hole.Start)
	})
	slices.SortFunc(outside, func(a, b span) int { return a.Start - b.Start })
	shared := both(within, outside)
	if len(units) == 0 {
		return []terms.Digests{shared}
	}
	all := make([]terms.Digests, len(units))
	for i, unit := range units {
		all[i] = terms.Join(shared, both(unit, holes))
	}
	return all
}

// digester hashes blocks but for stamps, ticks and spacing. Paragraphs run
// together, so that rewrapping changes nothing; every other block leaves a mark
// of its kind and depth.
type digester struct {
	stamper
	blocks []*block
	stamps map[*block]bool

	holes []span
	terms terms.Builder
	prose strings.Builder
}

func newDigester(doc *document, former bool) *digester {
	s := stamper{doc.source, former}
	return &digester{stamper: s, blocks: doc.blocks, stamps: s.findStamps(doc.blocks)}
}

func (d *digester) digest(within span, holes []span) string {
	from := func(offset int) int {
		return sort.Search(len(d.blocks), func(i int) bool { return d.blocks[i].span.Start >= offset })
	}
	d.holes = holes
	d.terms = terms.Builder{Former: d.former}
	d.add(d.blocks[from(within.Start):from(within.End)])
	d.flush()
	return d.terms.Digest()
}

func (d *digester) flush() {
	d.addText(keepCodeSpacing(d.prose.String()))
	d.prose.Reset()
}

// addText adds prose, in which a formatter may swap one marker of emphasis for the other.
func (d *digester) addText(s string) {
	if d.former || !strings.Contains(s, "_") {
		d.terms.Text(s)
		return
	}
	starred := []byte(s)
	for i, isMarker := range outline.Markers(s) {
		if isMarker && s[i] == '_' {
			starred[i] = '*'
		}
	}
	d.terms.Text(string(starred))
}

// keepCodeSpacing makes a run of spaces inside a code span count, unless a line
// was wrapped there.
func keepCodeSpacing(s string) string {
	if !strings.Contains(s, "`") || !strings.Contains(s, "  ") {
		return s
	}
	out := []byte(s)
	codes := outline.CodeSpans{Text: s}
	for i := 0; i < len(s); i++ {
		if s[i] != '`' {
			continue
		}
		for end := codes.Skip(i) - 1; i < end; i++ {
			if s[i] != ' ' {
				continue
			}
			n := outline.RunLength(s, i)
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
	for _, b := range blocks {
		switch {
		case d.stamps[b], text.AnyHolds(d.holes, b.span.Start), b.kind == rule && b.depth == 0:
		case b.kind == item:
			d.addItem(b)
		case b.kind == table:
			d.addTable(b)
		case b.kind == code, b.kind == frontKey:
			d.mark("code", b.depth)
			d.terms.Exact(d.at(b.span))
		case b.kind == quote:
			d.mark("quote", b.depth)
			for line := range d.eachLine(b.span) {
				d.prose.WriteString(strings.TrimPrefix(strings.TrimSpace(d.at(line)), ">") + "\n")
			}
			d.mark("end", 0)
		// An underlined heading is prose until its rule is written.
		case b.kind == heading && d.src[b.span.Start] == '#':
			d.mark("heading", b.level)
			d.addText(d.at(b.span))
		default:
			d.prose.WriteString(d.at(b.span) + "\n")
		}
	}
}

// oneBullet undoes a formatter's choice of bullet.
var oneBullet = strings.NewReplacer("*", "-", "+", "-")

func (d *digester) addItem(b *block) {
	d.mark("item", b.depth)
	marker := d.at(between(b.span.Start, b.text.Start))
	if box := d.at(b.box); box != "" && !d.strikes(box) {
		marker = d.at(between(b.span.Start, b.box.Start))
	}
	d.terms.Text(oneBullet.Replace(marker))

	// A tick may also open or close the words, or follow an id.
	words := strings.Trim(d.at(b.text), outline.Ticks+" ")
	if strings.Contains(words, "[") {
		id := outline.LeadingID(d.words, words)
		if _, length := outline.BoxAt(words[id.End:]); id.End > 0 && !d.strikes(words[id.End:id.End+length]) {
			words = words[:id.End] + words[id.End+length:]
		}
	}
	d.prose.WriteString(words + "\n")
	d.add(b.children)
}

func (d *digester) addTable(t *block) {
	status := d.statusColumn(t)
	for i, r := range t.rows {
		if d.isStampRow(r) {
			continue
		}
		d.mark("row", t.depth)
		for col, cell := range r.cells {
			if i == 0 || !d.isTickCell(t, col, status, cell) {
				d.prose.WriteString(d.at(cell))
			}
			d.mark("cell", col)
		}
	}
}
