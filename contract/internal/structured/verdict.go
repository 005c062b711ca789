package structured

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"parley/contract/internal/part"
	"parley/contract/internal/tree"
	"parley/contract/internal/vocab"
)

// verdict is one field's judgement, of the whole or of one criterion.
type verdict struct {
	vocab.Judgement
	node *tree.Node
	// firm is set when the field is made for verdicts, as "status" is not.
	firm bool
}

// verdicts finds every field that judges the whole.
func (r *reader) verdicts(fields []*tree.Node) []verdict {
	var out []verdict
	for _, f := range fields {
		k := r.key(f)
		if !f.Scalar() || f.Kind == tree.Number || f.Empty() || k.all.Has(vocab.Earlier) {
			continue
		}
		labelled := k.exact.Has(vocab.VerdictLabel) || strings.HasSuffix(k.words, " verdict") && r.words.Lead(k.words, vocab.Filler, vocab.Work).Found()
		firm := labelled || k.is(verdictFlag|refusalFlag)
		weak := k.exact.Has(vocab.StatusLabel) || k.has("status", "result", "outcome", "decision") && strings.Count(k.words, " ") == 1 && r.words.Lead(k.words, vocab.Filler, vocab.Work).Found()
		if !firm && !weak {
			continue
		}
		if v, ok := r.judge(f, r.words.Verdict); ok || labelled && f.Kind == tree.String && len(f.Value) < 40 {
			v.firm = firm && (ok || k.has("verdict"))
			out = append(out, v)
		}
	}
	return out
}

// results finds every field that judges one criterion.
func (r *reader) results(fields []*tree.Node) []verdict {
	var out []verdict
	for _, f := range fields {
		k := r.key(f)
		judges := k.exact.Has(vocab.VerdictLabel, vocab.StatusLabel) || k.is(verdictFlag|refusalFlag|doneFlag) && k.words != "gate" || k.words == "mark"
		if judges && f.Scalar() && f.Kind != tree.Number {
			if v, ok := r.judge(f, r.words.Result); ok {
				out = append(out, v)
			}
		}
	}
	return out
}

func (r *reader) judge(f *tree.Node, read func(string) vocab.Judgement) (verdict, bool) {
	k, value := r.key(f), f.Value[:min(len(f.Value), 2000)]
	if !strings.Contains(value, " ") {
		value = strings.ReplaceAll(vocab.Spaced(value), "_", " ")
	}
	v := verdict{Judgement: read(value), node: f}
	// "No action needed" and "Failed requests are retried" are prose, not verdicts.
	next, _ := utf8.DecodeRuneInString(strings.TrimLeft(value[min(v.End, len(value)):], " "))
	madeForIt := k.exact.Has(vocab.VerdictLabel) || k.is(verdictFlag) || k.has("status", "result", "verdict")
	if worded := strings.ContainsFunc(value[:min(v.End, len(value))], unicode.IsLetter); unicode.IsLetter(next) && worded && (v.Slight || !madeForIt) {
		return verdict{node: f}, false
	}
	if v.Slight && k.is(verdictFlag|refusalFlag) {
		// The name is the verdict, and the value says whether it holds.
		v.Slight, v.Role = false, r.words.Verdict(k.words).Role
		switch {
		case !k.is(refusalFlag):
		case v.Answer == vocab.Yes:
			v.Answer, v.Mark = vocab.No, part.MarkFail
		default:
			return verdict{}, false
		}
	}
	return v, v.Answer != vocab.Unsaid
}

// overall settles the verdict. A yes stands only if no field says otherwise.
func (r *reader) overall(p *part.Part, rec record) {
	all := r.verdicts(rec.judging)
	firm := slices.ContainsFunc(all, func(v verdict) bool { return v.firm })
	var yes, no, unclear *tree.Node
	for _, v := range all {
		switch {
		case v.Answer == vocab.No && (v.firm || !v.Slight):
			no = v.node
		case v.Answer == vocab.Yes && (v.firm && (!v.Slight || v.node.Kind == tree.Bool) || !firm && !v.Slight):
			yes = v.node
		case v.firm && v.Answer != vocab.Yes, v.Answer == vocab.Neither && (v.Mark == part.MarkPartial || !firm), v.firm && len(all) == 1:
			unclear = v.node
		}
		if isLabel(v.node) && v.Answer != vocab.Neither && v.Answer != vocab.Unsaid {
			r.placed[v.node] = ""
		}
	}
	if f := r.named(rec.fields, "conditions", "approval conditions", "conditional on"); yes != nil && !f.Empty() && !r.isNothing(r.joined(f)) {
		unclear = f
	}
	switch {
	case no != nil:
		p.Verdict = vocab.Judgement{Answer: vocab.No}.In(p.Role)
		if p.Conflict = yes != nil; p.Conflict {
			r.warn(yes.Entry, "%s says yes, but %s says no", yes.Key, no.Key)
		}
	case unclear != nil:
		delete(r.placed, unclear)
		r.warn(unclear.Entry, "%s is neither a clear yes nor a no", unclear.Key)
	case yes != nil:
		p.Verdict = vocab.Judgement{Answer: vocab.Yes}.In(p.Role)
	}
}

// overrule turns a verdict into a no, because of one of the part's items.
func (r *reader) overrule(p *part.Part, item part.Criterion, why string) {
	if p.Verdict == part.VerdictAccept || p.Verdict == part.VerdictPass {
		p.Conflict = true
		r.warnings = append(r.warnings, part.Warning{Line: item.Line, Message: "the verdict is " + string(p.Verdict) + ", but " + why})
	}
	p.Verdict = vocab.Judgement{Answer: vocab.No}.In(p.Role)
}

// worst is the mark of a row's least favourable result.
func worst(results []verdict) part.Mark {
	order := []part.Mark{part.MarkPass, "", part.MarkSkipped, part.MarkPartial, part.MarkFail}
	mark := results[0].Mark
	for _, v := range results {
		if slices.Index(order, v.Mark) > slices.Index(order, mark) {
			mark = v.Mark
		}
	}
	return mark
}
