package structured

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"parley/contract/internal/part"
	"parley/contract/internal/text"
	"parley/contract/internal/tree"
	"parley/contract/internal/vocab"
)

var handoffFields = []string{
	"handoff version", "work item", "base commit", "integration state", "residual risk", "producer",
	"scope", "assumptions", "evidence", "acceptance",
}

// omittedFields name the checks that a handoff left out.
var omittedFields = []string{"omitted", "skipped", "not run", "omitted checks", "skipped checks", "checks omitted", "checks not run", "not tested"}

func (r *reader) hasHandoffFields(rec record) bool {
	const telling = 6
	signs := len(r.fieldLines(rec.fields, handoffFields[:telling]))
	versioned := r.named(rec.fields, "handoff version") != nil
	reports := r.named(rec.fields, "evidence", "integration state", "residual risk") != nil
	return versioned && (signs > 1 || reports) || signs > 1 && reports
}

func (r *reader) handoff(rec record) part.Part {
	p := r.head(rec, part.RoleHandoff)
	p.Scope = r.scope(rec.fields)
	if r.hasHandoffFields(rec) {
		p.Handoff = r.handoffRecord(rec)
	}
	if rows := r.findRows(rec); rows.judged > 0 {
		p.Criteria = r.readRows(rows, part.RoleGrade)
	}
	for i := range p.Criteria {
		if c := &p.Criteria[i]; c.Mark == part.MarkPass {
			c.Mark = part.MarkClaimed
		} else if c.Mark != "" {
			c.Mark, c.Note = "", strings.TrimSuffix(string(c.Mark)+": "+c.Note, ": ")
		}
	}
	p.Sections = append(r.sections(rec), r.asides...)
	return p
}

func (r *reader) handoffRecord(rec record) *part.Handoff {
	// A field may stand in its section or, in a flatter handoff, at the top.
	fields := slices.Clone(rec.fields)
	for _, name := range []string{"scope", "integration state", "acceptance"} {
		if f := r.named(rec.fields, name); f != nil {
			fields = append(fields, f.Children...)
		}
	}
	value := func(name string) string { return r.joined(r.named(fields, name)) }
	list := func(names ...string) []string {
		return slices.DeleteFunc(r.strings(r.named(fields, names...)), r.isNothing)
	}
	h := &part.Handoff{
		Version: value("handoff version"), Producer: value("producer"), BaseCommit: value("base commit"),
		Requirement: value("requirement"), Owner: value("owner"), NextGate: value("next gate"),
		Assumptions: list("assumptions"), ResidualRisk: list("residual risk", "residual risks"),
		AppliedToBase:           r.flag(r.named(fields, "applied to base")),
		AdjacentChangesCombined: r.flag(r.named(fields, "adjacent changes combined")),
		SharedSeamVerified:      r.flag(r.named(fields, "shared seam verified")),
		Lines:                   r.fieldLines(rec.fields, handoffFields),
	}
	for _, f := range rec.fields {
		name, said := r.key(f).words, r.strings(f)
		if slices.Contains(handoffFields, name) && (f.Kind >= tree.List && len(said) == 0 || len(said) == 1 && r.isNothing(said[0])) {
			h.NotApplicable = append(h.NotApplicable, strings.ReplaceAll(name, " ", "_"))
		} else if omitted := slices.Contains(omittedFields, name); omitted || name == "evidence" {
			h.Evidence = append(h.Evidence, r.evidence(f, omitted)...)
		}
	}
	if r.isNothing(h.BaseCommit) {
		h.BaseCommit = ""
	}
	return h
}

// isNothing spots "none" and "not applicable: docs only".
func (r *reader) isNothing(s string) bool {
	words := plainWords(s)
	for _, phrase := range []string{"not applicable", "n a", "does not apply"} {
		if words == phrase || strings.HasPrefix(words, phrase+" ") {
			return true
		}
	}
	return slices.Contains([]string{"none", "na", "nil", "nothing", "none known", "none identified"}, words)
}

func (r *reader) flag(f *tree.Node) *bool {
	if !f.Scalar() {
		return nil
	}
	j := r.words.Result(f.Value)
	if j.Answer != vocab.Yes && j.Answer != vocab.No {
		return nil
	}
	return new(j.Answer == vocab.Yes)
}

func (r *reader) evidence(n *tree.Node, omitted bool) []part.Evidence {
	run := cmp.Or(r.scalar(n.Children, command), r.named(n.Children, "check", "name"))
	left := r.named(n.Children, omittedFields...)
	var out []part.Evidence
	switch {
	case n.Empty(), n.Scalar() && r.isNothing(n.Value):
	case n.Scalar() && omitted:
		what, why, _ := strings.Cut(n.Value, ": ")
		out = append(out, part.Evidence{Command: what, Result: why, Omitted: true, Line: r.line(n.Entry)})
	case n.Scalar():
		out = append(out, part.Evidence{Result: n.Value, Line: r.line(n.Entry)})
	case n.Kind == tree.Map && (run != nil || left.Scalar() && n.Key == "" || r.named(n.Children, "result") != nil):
		out = append(out, r.check(n, run, left, omitted))
	default:
		for _, child := range n.Children {
			section := slices.Contains(omittedFields, r.key(child).words)
			if n.Kind == tree.Map && child.Scalar() && !section {
				out = append(out, part.Evidence{Command: child.Key, Result: child.Value, Omitted: omitted, Line: r.line(child.Entry)})
			} else {
				out = append(out, r.evidence(child, omitted || section)...)
			}
		}
	}
	return out
}

// check reads one piece of evidence. left is its field that says it was left out.
func (r *reader) check(n, run, left *tree.Node, omitted bool) part.Evidence {
	e := part.Evidence{Command: r.joined(run), Omitted: omitted, Line: r.line(n.Entry)}
	e.Result = r.joined(r.named(n.Children, "reason", "why", "result", "output", "summary"))
	exit := r.joined(r.named(n.Children, "exit status", "exit code", "exit", "status"))
	if status, err := strconv.Atoi(exit); err == nil {
		e.ExitStatus = &status
	}
	switch {
	case left.Scalar() && left.Kind == tree.Bool:
		e.Omitted = e.Omitted || left.Value == "true"
	case left.Scalar() && left.Kind == tree.String && run == nil:
		e.Omitted, e.Command = true, left.Value
	case left.Scalar() && left.Kind == tree.String:
		e.Omitted, e.Result = true, cmp.Or(e.Result, left.Value)
	case e.ExitStatus == nil:
		said := cmp.Or(exit, e.Result)
		e.Omitted = e.Omitted || r.words.Mark(said) == part.MarkSkipped || strings.HasPrefix(plainWords(said), "omitted")
	}
	return e
}

// flattenedHandoff reads a handoff whose indentation was lost in pasting. What
// belonged under what is then a guess, so only its one-line fields are taken.
func (r *reader) flattenedHandoff() (part.Part, bool) {
	source := r.source(r.span)
	if !strings.Contains(source, "handoff_version") && !strings.Contains(source, "work_item") {
		return part.Part{}, false
	}
	nested := map[string]string{
		"requirement": "scope", "owned_paths": "scope", "forbidden_paths": "scope", "exit_status": "evidence",
		"applied_to_base": "integration_state", "shared_seam_verified": "integration_state", "next_gate": "acceptance",
	}
	h, values, lost := &part.Handoff{Lines: map[string]int{}}, map[string]string{}, -1
	at, margin := r.span.Start, -1
	for line := range strings.Lines(source) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), ":")
		indent := len(line) - len(strings.TrimLeft(line, " \t"))
		if slices.Contains(handoffFields, strings.ReplaceAll(name, "_", " ")) && (margin < 0 || indent == margin) {
			margin, values[name], h.Lines[name] = indent, strings.Trim(value, " \"'"), r.line(at)
		} else if parent := nested[name]; lost < 0 && indent == margin && h.Lines[parent] > 0 && values[parent] == "" {
			lost = at
		}
		at += len(line)
	}
	if lost < 0 {
		return part.Part{}, false
	}
	r.warn(lost, "the handoff has lost its indentation, so its scope, evidence and other nested fields were not read; paste it again inside a code fence")
	h.Version, h.Producer, h.BaseCommit = values["handoff_version"], values["producer"], values["base_commit"]
	line := r.line(r.span.Start)
	return part.Part{
		Role: part.RoleHandoff, Contract: values["work_item"], Line: line, Span: r.span, Handoff: h,
		Sections: []part.Section{{Heading: "handoff", Text: strings.TrimSpace(text.Unix(source)), Line: line}},
	}, true
}
