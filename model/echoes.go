package model

import (
	"slices"
	"strconv"
	"strings"

	"parley/contract"
	"parley/model/config"
)

// An echo is an old reply that turns up as if it were new: copied, or with a
// postscript. It must not answer terms or work that its author never saw.

// copied returns the earlier reply that a new file only repeats, or nil. The
// very same words are news under a name that counts on, as in review-2.md.
func (r *replay) copied(x *reply) *reply {
	if x.Part.Answers != "" {
		return nil
	}
	heard := r.heard[x.Part.Role]
	for i, first := range slices.Backward(heard) {
		if first.Version != x.Version || first.print != x.print || first.Path == x.Path {
			continue
		}
		if addedNumber(first.Path, x.Path) > i+1 {
			return nil
		}
		return first
	}
	return nil
}

// addedNumber returns the highest number that a name has and an older one lacks, or 0.
func addedNumber(old, name string) int {
	numbers := func(s string) []string {
		return strings.FieldsFunc(s, func(c rune) bool { return c < '0' || c > '9' })
	}
	known, highest := numbers(old), 0
	for _, digits := range numbers(name) {
		if at := slices.Index(known, digits); at >= 0 {
			known = slices.Delete(known, at, at+1)
		} else if n, err := strconv.Atoi(digits); err == nil {
			highest = max(highest, n)
		}
	}
	return highest
}

// stage is what a reply can speak of: a wording, and the attempt under it if any.
type stage struct {
	round   *round
	attempt *attempt
}

// isPostscript reports whether a reply to earlier terms or work has only grown
// by words that judge nothing. Whatever is added to a request for changes may be
// one more, and is heard.
func (r *replay) isPostscript(x *reply, was *file) bool {
	newTerms := was.answered.round != r.latest()
	outdated := x.Part.Role == contract.RoleReview && newTerms && verdictOf(x.Part) != contract.VerdictRevise ||
		x.Part.Role == contract.RoleGrade && (newTerms || was.answered.attempt != r.latest().open())
	return outdated && was.answered.round != nil && x.Part.Span.Start < len(was.text) &&
		OnlyGrew(was.text, x.Document, x.Part.Role, r.in.Config)
}

// OnlyGrew reports whether a reply is an earlier text with more words that judge nothing.
func OnlyGrew(earlier string, reply *contract.Document, role contract.Role, settings config.Config) bool {
	if !continues(earlier, reply.Text) {
		return false
	}
	added := strings.TrimPrefix(reply.Text, strings.TrimRight(earlier, " \t\r\n"))
	doc, err := contract.Read(reply.Path, []byte(added), contract.Options{Role: role, Words: settings.Words})
	return err == nil && !slices.ContainsFunc(doc.Parts, func(p contract.Part) bool {
		marked := slices.ContainsFunc(p.Criteria, func(c contract.Criterion) bool { return c.Mark != "" })
		return marked || p.Verdict != "" || p.Unclear
	})
}

// isRetouched reports whether a yes to earlier terms has only had a few words
// changed. Its author may have read the new terms, so it counts, but is flagged.
func (r *replay) isRetouched(x *reply, was *file) bool {
	old, verdict := was.reply, x.Part.Verdict
	if old == nil || was.answered.round == r.latest() || x.Part.Answers != "" || continues(was.text, x.Document.Text) {
		return false
	}
	return (verdict == contract.VerdictAccept || verdict == contract.VerdictPass) && verdict == old.Verdict &&
		x.Part.Round == old.Round && was.wording == nil && mostlySame(was.text, x.Document.Text)
}

// mostlySame reports whether two texts share three words in four.
func mostlySame(a, b string) bool {
	before, after := strings.Fields(a), strings.Fields(b)
	left, shared := map[string]int{}, 0
	for _, word := range before {
		left[word]++
	}
	for _, word := range after {
		if left[word] > 0 {
			left[word]--
			shared++
		}
	}
	return 4*shared >= 3*max(len(before), len(after))
}

// hearUnlessEcho plays a part that a file did not hold before. Was is the file's
// previous record, and now its new one.
func (r *replay) hearUnlessEcho(x *reply, was, now *file) string {
	if r.isPostscript(x, was) {
		return "a postscript to an earlier " + string(x.Part.Role)
	}
	if len(was.said) == 0 && was.answered.round == nil {
		if first := r.copied(x); first != nil {
			return "a copy of " + first.Path
		}
	}
	r.heard[x.Part.Role] = append(r.heard[x.Part.Role], x)
	x.Crossed = r.isRetouched(x, was)
	if continues(was.text, x.Document.Text) {
		x.kept = len(was.text)
	}
	told := r.hear(x, now)
	now.answered, now.reply = stage{r.latest(), r.latest().open()}, x.Part
	return told
}

// isBackup reports whether a new file only keeps what the current wording's own
// file used to say. Under a name that counts on, it is a return to those terms.
func (r *replay) isBackup(source *Source) bool {
	now, old := r.latest().proposal, r.roundWith(source.Part.Terms)
	return old != nil && old.proposal.Path == now.Path && source.Path != now.Path && r.onDisk() != nil &&
		source.Part.Round <= old.proposal.Part.Round && addedNumber(now.Path, source.Path) < len(r.rounds)
}
