package markdown

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"parley/contract/internal/part"
	"parley/contract/internal/structured"
	"parley/contract/internal/terms"
	"parley/contract/internal/vocab"
)

// handoff reads a self-check or a build report. Whatever it says passed is
// only a claim.
func (r *reader) handoff(seg *segment) part.Part {
	p := r.begin(seg, part.RoleHandoff)
	shown := r.addResults(&p, seg)
	for i := range p.Criteria {
		c := &p.Criteria[i]
		if c.Mark == part.MarkPass {
			c.Mark = part.MarkClaimed
		} else if c.Mark != "" {
			c.Note, c.Mark = strings.TrimSpace(strings.ToUpper(string(c.Mark))+" "+c.Note), ""
		}
	}
	p.Scope = r.scope(seg.root)
	p.Handoff = r.handoffFields(seg)
	p.Sections = r.sections(seg.root, shown)
	return p
}

// handoffFields gathers the fields of a structured handoff from labelled lines
// and headed sections. A report with fewer than three is no structured handoff.
func (r *reader) handoffFields(seg *segment) *part.Handoff {
	h := &part.Handoff{Lines: map[string]int{}}
	seg.root.each(func(s *section) bool {
		if s.head != nil {
			r.setHandoffField(h, s.title, s.head, "", s.blocks)
		}
		walk(s.blocks, func(b *block) {
			if b.field.label != "" {
				r.setHandoffField(h, b.field.label, b, r.value(b), b.children)
			}
		})
		return true
	})
	if len(h.Lines) < 3 || h.BaseCommit == "" && h.Version == "" && h.NextGate == "" {
		return nil
	}
	return h
}

func (r *reader) setHandoffField(h *part.Handoff, name string, b *block, value string, body []*block) {
	if len(name) > 40 {
		return
	}
	values := func() []string {
		var all []string
		if value != "" {
			all = append(all, strings.Trim(value, "`"))
		}
		for _, b := range body {
			if b.kind == item || b.kind == prose {
				all = append(all, strings.Trim(plain(r.at(b.text)), "`"))
			}
		}
		return all
	}
	first := func() string { return append(values(), "")[0] }
	flag := func() *bool {
		j := r.words.Result(first())
		if j.Answer != vocab.Yes && j.Answer != vocab.No {
			return nil
		}
		return new(j.Answer == vocab.Yes)
	}
	top := strings.NewReplacer(" ", "_", "-", "_").Replace(strings.ToLower(name))
	switch top {
	case "handoff_version":
		h.Version = first()
	case "work_item", "scope", "integration_state", "acceptance":
	case "producer":
		h.Producer = first()
	case "base_commit":
		h.BaseCommit = first()
	case "requirement":
		h.Requirement, top = first(), "scope"
	case "owned_paths", "forbidden_paths":
		top = "scope"
	case "assumptions":
		h.Assumptions = values()
	case "residual_risk", "residual_risks":
		h.ResidualRisk, top = values(), "residual_risk"
	case "evidence", "commands_run":
		h.Evidence, top = append(h.Evidence, r.evidence(body)...), "evidence"
	case "applied_to_base":
		h.AppliedToBase, top = flag(), "integration_state"
	case "adjacent_changes_combined":
		h.AdjacentChangesCombined, top = flag(), "integration_state"
	case "shared_seam_verified":
		h.SharedSeamVerified, top = flag(), "integration_state"
	case "owner", "acceptance_owner":
		h.Owner, top = first(), "acceptance"
	case "next_gate":
		h.NextGate, top = first(), "acceptance"
	default:
		return
	}
	if h.Lines[top] == 0 {
		h.Lines[top] = r.lines.Line(b.span.Start)
		if r.isNothing(first()) {
			h.NotApplicable = append(h.NotApplicable, top)
		}
	}
}

// evidence reads items and rows that open with a command in a code span.
func (r *reader) evidence(blocks []*block) []part.Evidence {
	var all []part.Evidence
	for _, e := range r.ownEntries(&section{blocks: blocks}) {
		_, rest, _ := strings.Cut(oneLine(r.at(e.span)), "`")
		command, result, ok := strings.Cut(rest, "`")
		if !ok {
			continue
		}
		ev := part.Evidence{Command: command, Result: plain(strings.Trim(skipSeparator(result), "| ")), Line: r.lines.Line(e.span.Start)}
		status := ""
		if _, after, ok := strings.Cut(strings.ToLower(ev.Result), "exit"); ok {
			status = strings.TrimLeft(after, "sed_ codeatuwih:=`")
		} else if e.cols != nil {
			if col := slices.IndexFunc(e.cols.names, func(name string) bool { return strings.HasPrefix(strings.ToLower(name), "exit") }); col >= 0 {
				status = strings.Trim(r.cell(e, col), "`")
			}
		}
		if n, err := strconv.Atoi(status[:len(status)-len(strings.TrimLeft(status, "0123456789"))]); err == nil {
			ev.ExitStatus = &n
		}
		ev.Omitted = r.words.Result(clip(ev.Result)).Mark == part.MarkSkipped
		all = append(all, ev)
	}
	return all
}

// embedded reads a contract, a reply or a handoff that the file holds as JSON or
// YAML. In a file that says as much in Markdown, such a block is an example.
func (r *reader) embedded(whole *segment, role part.Role) []part.Part {
	if r.speaksForItself(whole, role) {
		return nil
	}
	for _, data := range r.dataBlocks(whole) {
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

// surround adds the Markdown around a block of data to the parts read from it.
func (r *reader) surround(parts []part.Part, around *segment) []part.Part {
	segs := []*segment{around}
	if around.role == part.RoleProposal {
		segs = r.split(around)
	}
	outer := r.begin(segs[0], around.role)
	sections := r.sections(segs[0].root, newShown())
	for i := range parts[:min(len(parts), maxBlocks/max(1, len(sections)))] {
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
			b.Exact(string(p.Terms) + string(r.digest(segs[0].blocks)))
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
}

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
			case len(all) >= 8 || i > 0 && r.introducesQuote(s.blocks[i-1]):
			case b.kind == code && (b.info == "json" || b.info == "" && strings.HasPrefix(words, "{")), b.kind == prose && strings.HasPrefix(words, "{") && len(whole.blocks) == 1:
				all = append(all, dataBlock{b.text, part.FormatJSON})
			case b.kind == code && (b.info == "yaml" || b.info == "yml" || b.info == "" && strings.Contains(words, "work_item:")):
				all = append(all, dataBlock{b.text, part.FormatYAML})
			case b.kind == prose && (strings.HasPrefix(words, "handoff_version:") || strings.HasPrefix(words, "work_item:")) && len(all) == 0:
				all = append(all, dataBlock{r.pasted(b.span.Start), part.FormatYAML})
			}
		}
		return true
	})
	if keys := whole.root.blocks; r.front.End > 0 && slices.ContainsFunc(keys, func(b *block) bool {
		return b.kind == frontKey && (b.field.label == "handoff_version" || b.field.classes.Has(vocab.Criteria, vocab.Likely))
	}) {
		all = append(all, dataBlock{r.trim(between(r.front.Start+3, r.front.End-4)), part.FormatYAML})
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
