package model

import (
	"slices"
	"strings"

	"parley/contract"
	"parley/model/config"
)

// An old reply can turn up as if it were new: copied, or with a
// postscript. It must not answer terms or work that its author never saw.

// copyOf returns the earlier reply that a new file only repeats, or nil. The same
// words are a new reply if the file's name has a higher number, as in review-2.md.
func (x *reply) copyOf(earlier []*reply) *reply {
	if x.Part.Answers != "" {
		return nil
	}
	for i, first := range slices.Backward(earlier) {
		if first.Version != x.Version || first.fingerprint != x.fingerprint || first.Path == x.Path {
			continue
		}
		if addedNumber(first.Path, x.Path) > i+1 {
			return nil
		}
		return first
	}
	return nil
}

// isPostscript reports whether a reply to earlier terms or work has only grown
// by words that judge nothing. Was is its file's previous record.
func (x *reply) isPostscript(was *file, latest *round, settings config.Config) bool {
	if was.answered.round == nil || x.Part.Span.Start >= len(was.text) {
		return false
	}
	outdated := false
	switch x.Part.Role {
	case contract.RoleReview:
		// Whatever is added to a request for changes may be one more.
		outdated = was.answered.round != latest && verdictOf(x.Part) != contract.VerdictRevise
	case contract.RoleGrade:
		outdated = was.answered != stage{latest, latest.openAttempt()}
	default:
	}
	return outdated && OnlyGrew(was.text, x.Document, x.Part.Role, settings)
}

// OnlyGrew reports whether a reply is an earlier text with more words that judge nothing.
func OnlyGrew(earlier string, reply *contract.Document, role contract.Role, settings config.Config) bool {
	if !isPrefix(earlier, reply.Text) {
		return false
	}
	added := strings.TrimPrefix(reply.Text, strings.TrimRight(earlier, " \t\r\n"))
	doc, err := contract.Read(reply.Path, []byte(added), contract.Options{Role: role, Words: settings.Words})
	marked := func(c contract.Criterion) bool { return c.Mark != "" }
	judges := func(p contract.Part) bool { return p.Verdict != "" || slices.ContainsFunc(p.Criteria, marked) }
	return err == nil && !slices.ContainsFunc(doc.Parts, judges)
}

// isLightlyEdited reports whether a yes to earlier terms has only had a few words
// changed. Its author may have read the new terms, so it counts, but is flagged.
func (x *reply) isLightlyEdited(was *file, latest *round) bool {
	old, now := was.lastReply, x.Part
	if old == nil || was.wording != nil || was.answered.round == latest {
		return false
	}
	saysYes := now.Verdict == contract.VerdictAccept || now.Verdict == contract.VerdictPass
	sameAnswer := now.Verdict == old.Verdict && now.Round == old.Round && now.Answers == ""
	if !saysYes || !sameAnswer {
		return false
	}
	return !isPrefix(was.text, x.Document.Text) && mostlySame(was.text, x.Document.Text)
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
