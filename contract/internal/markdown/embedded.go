package markdown

import (
	"cmp"
	"slices"
	"strings"

	"parley/contract/internal/part"
	"parley/contract/internal/structured"
	"parley/contract/internal/terms"
	"parley/contract/internal/vocab"
)

// embedded reads a contract, a reply or a handoff that the file holds as JSON or
// YAML. In a file that says as much in Markdown, such a block is an example.
func (r *reader) embedded(whole *segment, role part.Role) []part.Part {
	if r.speaksForItself(whole, role) {
		return nil
	}
	blocks := r.dataBlocks(whole)
	if parts := r.embeddedTasks(whole, blocks); len(parts) > 1 {
		return parts
	}
	for _, data := range blocks[:min(len(blocks), 8)] {
		parts, warnings := structured.ReadBlock(r.path, r.text, data.text, data.format, r.opts)
		if len(parts) == 0 && role != "" && role != part.RoleHandoff {
			// The Markdown has said what the data is.
			parts, warnings = structured.ReadBlock(r.path, r.text, data.text, data.format, part.Options{Role: role, Words: r.opts.Words})
			parts = slices.DeleteFunc(parts, func(p part.Part) bool { return len(p.Criteria) == 0 && p.Verdict == "" })
		}
		if len(parts) == 0 && (role != "" || strings.Contains(r.at(data.text), "handoff_version")) {
			r.warnings = append(r.warnings, warnings...)
		}
		if len(parts) == 0 || role == "" && parts[0].Role != part.RoleHandoff && len(whole.blocks) > 6 {
			continue
		}
		if role == part.RoleHandoff && parts[0].Role != role || role == part.RoleProposal && parts[0].Role != role && parts[0].Role != part.RoleHandoff {
			continue
		}
		r.warnings = append(r.warnings, warnings...)
		rest := slices.DeleteFunc(slices.Clone(whole.blocks), func(b *block) bool { return b.span.Start < data.text.End && data.text.Start < b.span.End })
		return r.surround(parts, r.subsegment(whole, parts[0].Role, rest))
	}
	return nil
}

// embeddedTasks reads a breakdown that has one block of data for each task. A
// block's section is that task's own; all the rest is every task's.
func (r *reader) embeddedTasks(whole *segment, blocks []dataBlock) []part.Part {
	var parts []part.Part
	own, perSection := map[*block]bool{}, map[*section]int{}
	for _, data := range blocks {
		perSection[data.section]++
	}
	for _, data := range blocks {
		if data.block == nil || len(blocks) < 2 {
			continue
		}
		read, warnings := structured.ReadBlock(r.path, r.text, data.text, data.format, r.opts)
		if len(read) != 1 || read[0].Kind != part.KindTask {
			continue
		}
		p, s := read[0], data.section
		own[data.block], p.Unit = true, cmp.Or(p.Unit, r.unitName(s, len(parts)+1))
		if !s.top() && perSection[s] == 1 {
			around := slices.DeleteFunc(append([]*block{s.head}, s.blocks...), func(b *block) bool { return own[b] })
			for _, b := range around {
				own[b] = true
			}
			inherit(&p, r.sharedTerms(around))
		}
		parts, r.warnings = append(parts, p), append(r.warnings, warnings...)
	}
	if len(parts) > 1 {
		rest := slices.DeleteFunc(slices.Clone(whole.blocks), func(b *block) bool { return own[b] })
		r.setStampsAside(rest)
		shared := r.sharedTerms(rest)
		for i := range parts {
			inherit(&parts[i], shared)
		}
	}
	return parts
}

// surround adds the Markdown around a block of data to the parts read from it.
func (r *reader) surround(parts []part.Part, around *segment) []part.Part {
	segs := []*segment{around}
	if around.role == part.RoleProposal {
		segs = r.split(around)
	}
	outer := r.begin(segs[0], around.role)
	sections := r.sections(segs[0].root, newShown())
	if len(parts)*len(sections) > maxBlocks {
		return nil
	}
	outerTerms := r.digest(segs[0].blocks)
	for i := range parts {
		p := &parts[i]
		if p.Title == "" {
			p.Title = outer.Title
		} else if outer.Title != "" {
			p.Sections = append(p.Sections, part.Section{Heading: outer.Title, Line: outer.Line})
		}
		p.Contract, p.Number = cmp.Or(p.Contract, outer.Contract), cmp.Or(p.Number, outer.Number)
		p.Answers, p.Round = cmp.Or(p.Answers, outer.Answers), cmp.Or(p.Round, outer.Round)
		p.Sections = append(p.Sections, sections...)
		if p.Terms != "" {
			var b terms.Builder
			b.Exact(string(p.Terms) + string(outerTerms))
			p.Terms = b.Digest()
		}
	}
	for _, seg := range segs[1:] {
		if more, err := r.readSegment(seg, parts); err == nil {
			parts = append(parts, more...)
		}
	}
	return parts
}

func (r *reader) speaksForItself(whole *segment, role part.Role) bool {
	switch role {
	case part.RoleProposal:
		return len(r.candidates(whole)) > 0 && r.candidates(whole)[0].rank >= rankPossible && !r.hasHandoffKey(whole) || len(r.taskSections(whole.root)) > 0
	case part.RoleReview, part.RoleGrade:
		return r.verdict(whole).Answer != vocab.Unsaid || len(r.resultLists(whole)) > 0
	default:
		return role == part.RoleProgress
	}
}

func (r *reader) hasHandoffKey(whole *segment) bool {
	return strings.Contains(r.src, "handoff_version:") && !r.words.Has(whole.title+" "+r.stem(), vocab.Proposal, vocab.Spec, vocab.Sprint) && r.declaredRole(whole) == ""
}

type dataBlock struct {
	text   span
	format part.Format
	// block and section say where fenced data stands.
	block   *block
	section *section
}

const maxDataBlocks = 200

// dataBlocks finds fenced data that is no example, front matter, and a handoff
// pasted without a fence.
func (r *reader) dataBlocks(whole *segment) []dataBlock {
	var all []dataBlock
	whole.root.each(func(s *section) bool {
		if !s.top() && s.classes.Has(vocab.Earlier) {
			return false
		}
		for i, b := range s.blocks {
			words := strings.TrimSpace(r.at(b.text))
			switch {
			case len(all) >= maxDataBlocks || i > 0 && r.introducesQuote(s.blocks[i-1]):
			case b.kind == code && (b.info == "json" || b.info == "" && strings.HasPrefix(words, "{")), b.kind == prose && strings.HasPrefix(words, "{") && len(whole.blocks) == 1:
				all = append(all, dataBlock{b.text, part.FormatJSON, b, s})
			case b.kind == code && (b.info == "yaml" || b.info == "yml" || b.info == "" && strings.Contains(words, "work_item:")):
				all = append(all, dataBlock{b.text, part.FormatYAML, b, s})
			case b.kind == prose && (strings.HasPrefix(words, "handoff_version:") || strings.HasPrefix(words, "work_item:")) && len(all) == 0:
				all = append(all, dataBlock{text: r.pasted(b.span.Start), format: part.FormatYAML})
			}
		}
		return true
	})
	if keys := whole.root.blocks; r.front.End > 0 && slices.ContainsFunc(keys, func(b *block) bool {
		return b.kind == frontKey && (b.field.label == "handoff_version" || b.field.classes.Has(vocab.Criteria, vocab.Likely))
	}) {
		all = append(all, dataBlock{text: r.trim(between(r.front.Start+3, r.front.End-4)), format: part.FormatYAML})
	}
	return all
}

// pasted returns the run of lines, from an offset, that look like YAML.
func (r *reader) pasted(from int) span {
	run := between(from, from)
	for line := range r.eachLine(between(from, len(r.src))) {
		words := r.at(line)
		key, _, isKey := strings.Cut(words, ":")
		switch {
		case strings.TrimSpace(words) == "":
		case words[0] == ' ' || strings.HasPrefix(words, "- ") || isKey && !strings.Contains(key, " ") && startsLower(key):
			run.End = r.trim(line).End
		default:
			return run
		}
	}
	return run
}
