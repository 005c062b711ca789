package markdown

import (
	"strings"

	"parley/contract/internal/data"
	"parley/contract/internal/outline"
	"parley/contract/internal/tree"
	"parley/contract/internal/vocab"
)

// lowerer turns each block into a node.
type lowerer struct {
	*document
	stamps map[*block]bool
}

func (l lowerer) lower() *outline.Node {
	return l.nest(l.withFrontMatter(l.lowerAll(l.blocks)))
}

func (l lowerer) lowerAll(blocks []*block) []*outline.Node {
	nodes := make([]*outline.Node, len(blocks))
	for i, b := range blocks {
		nodes[i] = l.lowerBlock(b)
		nodes[i].Loose = i > 0 && !l.adjacent(blocks[i-1].span, b.span)
	}
	return nodes
}

func (l lowerer) lowerBlock(b *block) *outline.Node {
	n := l.labelled(b.text, b.field)
	n.Span = b.span
	n.Stamp = l.stamps[b]
	switch b.kind {
	case prose:
		if isLinkDefinition(n.Words) {
			n.Kind = outline.Comment
		}
	case heading:
		n.Kind = outline.Section
		n.Level = b.level
		n.SetLabel(l.words, l.title(b))
	case item:
		n.Kind = outline.Item
		n.Number = b.number
		n.Box, _ = outline.BoxAt(l.at(b.box))
		n.Children = l.lowerAll(b.children)
	case table:
		return l.lowerTable(b)
	case code:
		n.Kind = outline.Code
		n.Language = b.language
	case quote:
		n.Kind = outline.Quote
		n.Children = l.lowerLines(b.span)
	case comment:
		n.Kind = outline.Comment
		n.Children = l.lowerLines(b.span)
	case rule:
		n.Kind = outline.Rule
	case frontKey:
		return l.lowerKey(b)
	}
	return n
}

// labelled makes a node of words that may open with a label.
func (l lowerer) labelled(words span, f field) *outline.Node {
	n := &outline.Node{Words: l.at(words), Span: words, WordsSpan: words, Markup: true}
	if f.label != "" {
		n.Label = f.label
		n.Is = f.classes
		n.Says = l.words.All(f.label)
		n.ValueAt = f.value.Start - words.Start
	}
	return n
}

func isLinkDefinition(words string) bool {
	name, _, found := strings.Cut(words, "]: ")
	return found && strings.HasPrefix(name, "[") && !strings.ContainsAny(name, "]\n")
}

// lowerLines reads each line of a quotation or a comment, as it may hold fields.
func (l lowerer) lowerLines(all span) []*outline.Node {
	const most = 40
	var nodes []*outline.Node
	for line := range l.eachLine(all) {
		words := strings.TrimLeft(strings.TrimPrefix(l.at(line), "<!--"), "> \t")
		start := line.End - len(words)
		line = l.trim(between(start, start+len(strings.TrimSuffix(strings.TrimSpace(words), "-->"))))
		if line.Start < line.End && len(nodes) < most {
			nodes = append(nodes, l.labelled(line, l.fieldOf(line)))
		}
	}
	return nodes
}

// lowerKey reads a key of front matter as one line of text. That also serves
// where the front matter is not valid YAML, as agents often write it.
func (l lowerer) lowerKey(b *block) *outline.Node {
	value := strings.Trim(l.at(b.field.value), `"'`)
	start := b.field.value.Start + strings.Index(l.at(b.field.value), value)
	n := &outline.Node{Keyed: true, Stamp: l.stamps[b], Span: b.span, Words: value}
	n.WordsSpan = between(start, start+len(value))
	n.Flag = value == "true" || value == "false"
	n.SetLabel(l.words, b.field.label)
	return n
}

// withFrontMatter gives the keys of front matter their lists and objects.
func (l lowerer) withFrontMatter(nodes []*outline.Node) []*outline.Node {
	for i, n := range nodes {
		nested := strings.Contains(n.Words, "\n") || strings.IndexAny(n.Words, "[{-") == 0
		if !l.front.Holds(n.Span.Start) || !nested {
			continue
		}
		file, err := data.Read(l.src, n.Span, tree.ParseYAML, l.words)
		if err == nil && len(file.Root.Children) > 0 {
			nodes[i] = file.Root.Children[0]
			nodes[i].Stamp = n.Stamp
			nodes[i].Span = n.Span
		}
		if err != nil && n.Is.Has(vocab.Criteria, vocab.Likely) {
			l.warnings = append(l.warnings, outline.Warning{Offset: err.Offset, Message: err.Cause})
		}
	}
	return nodes
}

// lowerTable makes each row an object. A row with one filled cell heads a group.
func (l lowerer) lowerTable(t *block) *outline.Node {
	header := t.rows[0]
	n := &outline.Node{
		Kind: outline.Table, Span: t.span, Words: l.at(header.span), WordsSpan: header.span, Markup: true,
	}
	if l.holdsFields(t) {
		n.Children = l.lowerFields(t)
		return n
	}
	columns := make([]outline.Node, len(header.cells))
	for col, cell := range header.cells {
		columns[col].SetLabel(l.words, outline.Plain(l.at(cell)))
	}
	stamps := stamper{source: l.source}
	status := stamps.statusColumn(t)
	parent := n
	for _, r := range t.rows[1:] {
		if first := l.at(r.cells[0]); l.headsGroup(r) {
			parent = &outline.Node{Kind: outline.Section, Level: outline.LabelLevel, Span: r.span}
			parent.SetLabel(l.words, outline.Plain(first))
			n.Children = append(n.Children, parent)
			continue
		}
		record := &outline.Node{Kind: outline.Item, Span: r.span, Markup: true}
		for col, cell := range r.cells {
			record.Children = append(record.Children, l.lowerCell(columns[col], cell))
			record.Children[col].Stamp = stamps.isTickCell(t, col, status, cell)
		}
		parent.Children = append(parent.Children, record)
		parent.Span.End = max(parent.Span.End, r.span.End)
	}
	return n
}

func (l lowerer) lowerCell(column outline.Node, cell span) *outline.Node {
	column.Keyed = true
	column.Markup = true
	column.Words = l.at(cell)
	column.Span = cell
	column.WordsSpan = cell
	return &column
}

func (l lowerer) headsGroup(r row) bool {
	first := l.at(r.cells[0])
	alone := len(r.cells) > 1 && strings.Trim(l.at(between(r.cells[0].End, r.span.End)), "| \t") == ""
	return alone && outline.IsBold(first) && !outline.LooksLikeID(outline.Plain(first))
}

// holdsFields spots a table of names and values, such as "| Verdict | PASS |".
func (l lowerer) holdsFields(t *block) bool {
	header := t.rows[0].cells
	if len(header) != 2 {
		return false
	}
	labels := []vocab.Class{vocab.VerdictLabel, vocab.StateLabel, vocab.DateLabel, vocab.CheckLabel, vocab.SprintLabel}
	isField := func(r row) bool { return l.words.Is(l.at(r.cells[0]), labels...) }
	fields := 0
	for _, r := range t.rows[1:] {
		if isField(r) || l.words.Is(l.at(r.cells[0]), vocab.StatusLabel) && !l.words.Is(l.at(r.cells[0]), vocab.Pass) {
			fields++
		}
	}
	results := l.words.Has(l.at(header[1]), vocab.StatusLabel, vocab.VerdictLabel)
	return fields > 0 && !results
}

func (l lowerer) lowerFields(t *block) []*outline.Node {
	var fields []*outline.Node
	for _, r := range t.rows[1:] {
		var name outline.Node
		name.SetLabel(l.words, strings.TrimRight(outline.Plain(l.at(r.cells[0])), ":："))
		field := l.lowerCell(name, r.cells[1])
		field.Span = r.span
		fields = append(fields, field)
	}
	return fields
}
