package structured

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"parley/contract/internal/part"
	"parley/contract/internal/tree"
	"parley/contract/internal/vocab"
)

// record is the fields that describe one contract or reply.
type record struct {
	node *tree.Node
	// fields has those of wrappers such as "contract" or "metadata" in their place.
	fields []*tree.Node
	// judging are the fields that may hold the verdict. A status under "contract"
	// or "validation" is that of something else.
	judging []*tree.Node
	// wrapped holds the classes of the wrappers' names.
	wrapped []vocab.Set
	// replies are the evaluator's answers, where a harness stores them beside the criteria.
	replies map[*tree.Node]bool
}

func (r *reader) newRecord(n *tree.Node) record {
	rec := record{node: n, fields: []*tree.Node{n}}
	if n.Kind == tree.Map {
		rec.fields = nil
		r.unwrap(&rec, n, 0, true)
	}
	return rec
}

func (r *reader) unwrap(rec *record, n *tree.Node, depth int, judging bool) {
	holdsTerms := !r.name.says(vocab.Review, vocab.Grade, vocab.Reply) &&
		slices.ContainsFunc(n.Children, func(f *tree.Node) bool { return len(f.Children) > 0 && r.rank(f) >= likelyList })
	for _, f := range n.Children {
		k := r.key(f)
		alone := len(n.Children) == 1 && depth == 0 && r.rank(f) == noList && !k.is(unitList|rowList)
		switch {
		case f.Kind != tree.Map:
		case holdsTerms && k.is(verdictWrapper) && k.all.Has(vocab.Review, vocab.Reply, vocab.Grade) && r.isAnswer(f):
			if rec.replies == nil {
				rec.replies = map[*tree.Node]bool{}
			}
			rec.replies[f] = true
		case depth < 2 && (k.is(wrapper|verdictWrapper) || alone):
			rec.wrapped = append(rec.wrapped, k.all)
			r.unwrap(rec, f, depth+1, judging && (alone || k.is(verdictWrapper)))
			continue
		}
		if rec.fields = append(rec.fields, f); judging {
			rec.judging = append(rec.judging, f)
		}
	}
}

// isAnswer tells an evaluator's answer from instructions to the evaluator.
func (r *reader) isAnswer(f *tree.Node) bool {
	return slices.ContainsFunc(r.verdicts(f.Children), func(v verdict) bool { return v.Answer == vocab.Yes || v.Answer == vocab.No })
}

// head starts a part with what says whose it is.
func (r *reader) head(rec record, role part.Role) part.Part {
	p := part.Part{Role: role, Line: r.line(rec.node.Entry), Span: rec.node.Whole()}
	if f := r.scalar(rec.fields, title); f != nil {
		f = cmp.Or(r.named(rec.fields, "title"), f)
		if f.Scalar() {
			p.Title, r.placed[f] = oneLine(f.Value), ""
		}
	}
	r.identify(&p, rec)
	for _, f := range rec.fields {
		switch k := r.key(f); {
		case k.exact.Has(vocab.RoundLabel) || k.words == "round number" || k.words == "attempt number":
			if n, err := strconv.Atoi(f.Value); err == nil && n >= 0 && p.Round == 0 {
				p.Round, p.RoundZero = n, n == 0
			}
		case k.is(stamp) && k.words != "role" && isDigest(f.Value):
			if r.setAside(f); role != part.RoleProposal {
				p.Answers = part.Digest(strings.ToLower(f.Value))
			}
		case k.exact.Has(vocab.SpecLabel) && f.Kind == tree.String && isPath(f.Value):
			p.Spec = f.Value
		}
	}
	if p.Round == 0 && !p.RoundZero {
		p.Round, p.RoundZero = max(r.name.round, 0), r.name.round == 0
	}
	return p
}

func (r *reader) identify(p *part.Part, rec record) {
	if f := r.scalar(rec.fields, sprintNumber); f != nil {
		if p.Number = cmp.Or(vocab.Number(f.Value), vocab.Number("sprint "+f.Value)); p.Number != "" && isLabel(f) {
			r.setAside(f)
		}
	}
	numbered := p.Number != ""
	p.Number = cmp.Or(p.Number, vocab.Number(p.Title))
	if f := r.scalar(rec.fields, contractID); f != nil && (isLabel(f) || p.Role != part.RoleProposal && len(f.Value) < 200) {
		p.Contract = strings.TrimSpace(f.Value)
		r.setAside(f)
		return
	}
	// Several sprints may serve one feature or milestone.
	for _, f := range rec.fields {
		k := r.key(f)
		own := p.Role == part.RoleProposal && k.words == "id"
		shared := p.Role == part.RoleProposal && !strings.HasSuffix(k.words, " id") && !own
		if numbered || shared || !isLabel(f) || !k.is(workID) && !own || isRandom(f.Value) {
			continue
		}
		if noun, _, _ := strings.Cut(k.words, " "); f.Kind != tree.Number || noun == "story" {
			p.Contract = f.Value
		} else if !own {
			p.Number = cmp.Or(p.Number, noun+"-"+f.Value)
		}
		return
	}
}

func (r *reader) setAside(n *tree.Node) { r.placed[n], r.bookkeeping[n] = "", true }

func isLabel(n *tree.Node) bool {
	return n.Scalar() && n.Kind != tree.Bool && n.Value != "" && len(n.Value) <= 100 && !strings.ContainsAny(n.Value, " \t\n")
}

func isHex(s string) bool { return strings.Trim(strings.ToLower(s), "0123456789abcdef") == "" }

func isDigest(s string) bool { return len(s) >= 6 && len(s) <= 64 && isHex(s) }

func isRandom(s string) bool { return len(s) >= 24 && isHex(strings.ReplaceAll(s, "-", "")) }

func isPath(s string) bool {
	return s != "" && !strings.ContainsAny(s, " \n") && strings.ContainsAny(strings.TrimRight(s, "."), "/.*") && !strings.EqualFold(s, "n/a")
}

func oneLine(s string) string { return strings.Join(strings.Fields(s), " ") }

var datePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\d{4}[-/]\d\d[-/]\d\d([T ]\d\d:\d\d[\d:.]* ?(Z|UTC|[+-][\d:]+)?)?|\d{10}|\d{13})$`)
})

// isBookkeeping spots what a harness writes back into a proposal. Both name and
// value must fit: "status: 404" and "deadline: 2030-01-01" are terms.
func (r *reader) isBookkeeping(f *tree.Node) bool {
	switch k := r.key(f); {
	case f.Kind == tree.Null, f.Kind == tree.String && f.Empty(), k.is(history):
		return true
	case k.exact.Has(vocab.DateLabel), strings.HasSuffix(k.words, "ed at"), strings.HasSuffix(k.words, "ed on"), strings.HasSuffix(k.words, "ed date"):
		return datePattern().MatchString(f.Value)
	case k.exact.Has(vocab.RoundLabel), k.words == "attempts", k.words == "iterations", k.words == "retry count", k.words == "negotiation rounds":
		return f.Kind == tree.Number
	case k.is(verdictFlag|refusalFlag|doneFlag) && f.Kind == tree.Bool:
		return !k.has("success", "ok", "testable")
	case k.words == "status", k.words == "state", k.words == "verdict", k.is(verdictFlag), k.exact.Has(vocab.StatusLabel) && k.words[0] >= 0x80:
		return r.isStatus(f)
	case k.words == "result":
		return f.Kind == tree.String && r.words.Is(f.Value, vocab.Pass, vocab.Fail, vocab.Skipped, vocab.Partial)
	case k.words == "role":
		return f.Value == string(part.RoleProposal)
	case k.words == "approved by", k.words == "accepted by", k.words == "reviewed by":
		return isLabel(f)
	}
	return false
}

func (r *reader) isStatus(f *tree.Node) bool {
	if f.Kind != tree.String || strings.ContainsAny(f.Value, "0123456789") {
		return false
	}
	return r.words.Is(vocab.Spaced(f.Value), vocab.Stage, vocab.Accept, vocab.Revise, vocab.Pass, vocab.Fail, vocab.Partial,
		vocab.Skipped, vocab.Tick, vocab.Cross, vocab.Completed, vocab.InProgress, vocab.Pending) ||
		slices.Contains(strings.Fields("evaluating implementing testing running cancelled canceled abandoned archived backlog new"), strings.ToLower(f.Value))
}
