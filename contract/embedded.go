package contract

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"parley/contract/internal/data"
	"parley/contract/internal/facts"
	"parley/contract/internal/outline"
	"parley/contract/internal/terms"
	"parley/contract/internal/text"
	"parley/contract/internal/vocab"
)

// dataBlock is JSON or YAML within Markdown.
type dataBlock struct {
	// span is the data, and outer the data with its fence.
	span, outer text.Span
	format      Format
	under       *facts.Place
}

// embedded reads a contract, a reply or a handoff that Markdown holds as data.
// In a file that says as much in Markdown, such a block is an example.
func (s source) embedded(e *evidence, role Role) []Part {
	if !s.isMarkdown() || e.speaksForItself(role) {
		return nil
	}
	const mostTried = 8
	blocks := s.dataBlocks(e.whole.root)
	if tasks := s.embeddedTasks(e.whole, blocks); len(tasks) > 1 {
		return tasks
	}
	for _, block := range blocks[:min(len(blocks), mostTried)] {
		parts, warnings := s.readBlock(block, role)
		if len(parts) == 0 && role != "" {
			*s.warnings = append(*s.warnings, warnings...)
		}
		if len(parts) == 0 {
			continue
		}
		// Amid much prose, only a handoff is more than an example.
		amidProse := role == "" && 2*(block.outer.End-block.outer.Start) < len(s.doc.Text)-400
		ofSameRole := role == "" || parts[0].Role == role
		if parts[0].Handoff != nil || ofSameRole && !amidProse {
			*s.warnings = append(*s.warnings, warnings...)
			return s.surround(parts, e.whole, block)
		}
	}
	return nil
}

func (e *evidence) speaksForItself(role Role) bool {
	switch role {
	case RoleProposal:
		return e.listRank() >= facts.Possible
	case RoleReview, RoleGrade:
		return e.whole.ruling().Said() || len(e.whole.rows()) > 0
	case "":
		return e.ordinary() != ""
	default:
		return role == RoleProgress
	}
}

// dataBlocks finds fenced data that is no example, and a handoff pasted without a fence.
func (s source) dataBlocks(root *outline.Node) []dataBlock {
	const most = 200
	var blocks []dataBlock
	facts.Walk(root, func(p *facts.Place) bool {
		for i, n := range p.Children {
			if len(blocks) == most || i > 0 && s.IntroducesQuote(p.Children[i-1]) {
				continue
			}
			block := dataBlock{span: n.WordsSpan, outer: n.Span, format: dataFormat(n, root), under: p}
			if len(blocks) == 0 && opensPastedHandoff(n) {
				block.format = FormatYAML
				block.span = s.pasted(n.Span.Start)
				block.outer = block.span
			}
			if block.format != "" {
				blocks = append(blocks, block)
			}
		}
		return p.Top() || !p.Says.Has(vocab.Earlier)
	})
	return slices.DeleteFunc(blocks, func(b dataBlock) bool { return b.under.Within(vocab.Earlier) })
}

// dataFormat returns the format of the data that a node holds, or "".
func dataFormat(n, root *outline.Node) Format {
	fenced := n.Kind == outline.Code
	unnamed := fenced && n.Language == ""
	alone := n.IsProse() && len(root.Children) == 1
	switch {
	case n.Language == "json", (unnamed || alone) && strings.HasPrefix(strings.TrimSpace(n.Words), "{"):
		return FormatJSON
	case n.Language == "yaml", n.Language == "yml", fenced && strings.Contains(n.Words, "work_item:"):
		return FormatYAML
	}
	return ""
}

func opensPastedHandoff(n *outline.Node) bool {
	return n.IsProse() && (n.Label == "handoff_version" || n.Label == "work_item")
}

// pasted returns the run of lines, from an offset, that look like YAML.
func (s source) pasted(from int) text.Span {
	run := text.Span{Start: from, End: from}
	at := from
	for line := range strings.Lines(s.doc.Text[from:]) {
		key, _, hasColon := strings.Cut(line, ":")
		isKey := hasColon && key == strings.ToLower(key) && !strings.Contains(key, " ")
		words := strings.TrimRight(line, " \t\r\n")
		switch {
		case words == "":
		case isKey, strings.HasPrefix(line, " "), strings.HasPrefix(line, "- "):
			run.End = at + len(words)
		default:
			return run
		}
		at += len(line)
	}
	return run
}

// readBlock reads data in the role that the Markdown around it has, else in its own.
func (s source) readBlock(block dataBlock, role Role) ([]Part, []outline.Warning) {
	file, err := data.Read(s.doc.Text, block.span, parserOf(block.format), s.Vocabulary)
	if err != nil && strings.Contains(s.written(block.span), "handoff_version:") {
		file.Root = s.flatKeys(block.span)
	} else if err != nil {
		return nil, []outline.Warning{{Offset: err.Offset, Message: err.Cause}}
	}
	if len(file.Root.Children) == 0 {
		return nil, nil
	}
	doc := *s.doc
	doc.Format = block.format
	s.doc = &doc
	s.digester = file.Terms
	s.warnings = &file.Warnings
	e := s.gatherEvidence(s.newSegment(file.Root, nil))
	switch {
	case e.hasHandoffFields():
		role = RoleHandoff
	case role == "" && e.listRank() == facts.Sure && !e.judgesTerms():
		role = RoleProposal
	}
	parts := slices.DeleteFunc(s.parts(e, role), func(p Part) bool {
		return len(p.Criteria) == 0 && p.Verdict == "" && p.Handoff == nil
	})
	return parts, file.Warnings
}

// flatKeys reads YAML that has lost its indentation, a line at a time.
func (s source) flatKeys(span text.Span) *outline.Node {
	root := &outline.Node{Kind: outline.Section, Span: span}
	at := span.Start
	for line := range strings.Lines(s.doc.Text[span.Start:span.End]) {
		key, value, _ := strings.Cut(strings.TrimSpace(line), ":")
		n := &outline.Node{Keyed: true, Words: strings.Trim(value, ` "'`)}
		n.Span = text.Span{Start: at, End: at + len(line)}
		n.SetLabel(s.Vocabulary, key)
		root.Children = append(root.Children, n)
		at += len(line)
	}
	return root
}

// surround adds the Markdown around a block of data to the parts read from it.
func (s source) surround(parts []Part, whole *segment, block dataBlock) []Part {
	around := whole.without([]text.Span{block.outer})
	around.role = parts[0].Role
	segments := []*segment{around}
	if around.role == RoleProposal {
		segments = around.splitProposal()
		around = segments[0]
	}
	holes := append(slices.Clone(around.holes), block.outer)
	slices.SortFunc(holes, func(a, b text.Span) int { return a.Start - b.Start })
	outer, sections := around.begin(around.role), condense(around.sections(newShown()))
	outerTerms := s.digester(around.root.Span, holes, nil)[0]
	for i := range parts {
		p := &parts[i]
		if p.Title != "" && outer.Title != "" {
			p.Sections = append(p.Sections, Section{Heading: outer.Title, Line: outer.Line})
		}
		p.Title = cmp.Or(p.Title, outer.Title)
		p.Contract = cmp.Or(p.Contract, outer.Contract)
		p.Number = cmp.Or(p.Number, outer.Number)
		p.Answers = cmp.Or(p.Answers, outer.Answers)
		p.Round = cmp.Or(p.Round, outer.Round)
		p.Sections = append(p.Sections, sections...)
		if p.Terms != "" {
			p.setTerms(terms.Concat(p.digests(), outerTerms))
		}
	}
	return s.readSegments(segments[1:], parts)
}

// embeddedTasks reads a breakdown that has one block of data for each task. A
// block's section is that task's own; all the rest is every task's.
func (s source) embeddedTasks(whole *segment, blocks []dataBlock) []Part {
	var (
		parts []Part
		own   []text.Span
	)
	perSection := map[*facts.Place]int{}
	for _, block := range blocks {
		perSection[block.under]++
	}
	for _, block := range blocks {
		read, _ := s.readBlock(block, RoleProposal)
		if len(blocks) < 2 || len(read) != 1 || read[0].Kind != KindTask {
			continue
		}
		p := read[0]
		p.Unit = cmp.Or(whole.headingName(block.under.Node, 0), "task-"+strconv.Itoa(len(parts)+1))
		span := block.outer
		if !block.under.Top() && perSection[block.under] == 1 {
			span = block.under.Span
			p.inheritFrom(whole.cut(span), []text.Span{block.outer})
		}
		parts = append(parts, p)
		own = append(own, span)
	}
	for i := range parts {
		parts[i].inheritFrom(whole, own)
	}
	return parts
}

// inheritFrom makes a segment's terms, but for some holes, a part's own as well.
func (p *Part) inheritFrom(from *segment, holes []text.Span) {
	rest := from.without(holes)
	rest.role = RoleProposal
	p.setTerms(terms.Join(from.digester(from.root.Span, holes, nil)[0], p.digests()))
	p.inherit(rest.titledSections(), rest.scope())
}
