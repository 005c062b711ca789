package markdown

import (
	"slices"
	"strconv"
	"strings"

	"parley/contract/internal/part"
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
			if at := strings.IndexAny(after, "0123456789"); at >= 0 && at <= len("ed with status ") {
				status = after[at:]
			}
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
