package model

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"parley/contract"
)

// Lapse says what changed under an approval. Either kind shuts the gate.
type Lapse string

// Notes means that every criterion's own words, check and scope are as signed,
// and only the text around them differs.
const (
	LapseNotes Lapse = "notes"
	LapseTerms Lapse = "terms"
)

// lapse says what changed under an approval that has lapsed.
func (s *inForce) lapse() Lapse {
	if s.sameTerms() {
		return LapseNotes // The generator has only written an addendum.
	}
	signed := s.rounds.withTerms(s.signedTerms)
	if s.signedTerms != "" && signed != nil && onlyNotesDiffer(signed, s.rounds.latest()) {
		return LapseNotes
	}
	return LapseTerms
}

// explainLapse returns the notice of a lapse, and the gate's reason.
func (s *inForce) explainLapse(c *Contract) (Notice, string) {
	n := Notice{Kind: NoticeLapsed, Path: c.Proposal}
	switch {
	case s.signedTerms == "":
		n.Message = "the approved version is missing from .parley/versions; " +
			"`git commit -a` leaves new files out, so `git add .parley` where it was approved"
		return n, n.Message
	case s.sameTerms():
		addendum := s.narrowingAddendum()
		n.Path = addendum.Path
		n.Line = addendum.Part.Line
		n.Message = "after the approval the generator added a note that may change the terms: " + excerpt(addendum.Part)
		return n, n.String()
	}
	what := "the terms"
	if c.Lapse == LapseNotes {
		what = "the text around the criteria"
	}
	n.Message = fmt.Sprintf("%s changed after round %d was approved", what, c.Signed.Round)
	return n, what + " changed after the person approved them"
}

// shownAs fingerprints a criterion for Decision.Shown.
func shownAs(c *contract.Criterion) string { return digest(c.Text)[:8] }

// notSigned returns the criteria of approved terms that the approval did not
// show as criteria, which only a better reader can bring about.
func (s *inForce) notSigned() map[Thread]bool {
	if s.approval() != ApprovalCurrent || s.signed.Kind != DecideApprove {
		return nil
	}
	shown := make(map[string]bool, len(s.signed.Shown))
	for _, fingerprint := range s.signed.Shown {
		shown[fingerprint] = true
	}
	rd := s.rounds.latest()
	unsigned := map[Thread]bool{}
	for i := range rd.criteria {
		if !shown[shownAs(&rd.criteria[i])] {
			unsigned[rd.threads[i]] = true
		}
	}
	return unsigned
}

// onlyNotesDiffer must find the notes that differ: a change that nothing shows,
// such as a status, is one of the terms.
func onlyNotesDiffer(signed, now *round) bool {
	was, is := signed.proposal.Part, now.proposal.Part
	if !slices.EqualFunc(signed.criteria, now.criteria, keepsCriterion) || boundsOf(was) != boundsOf(is) {
		return false
	}
	annotated := !slices.EqualFunc(signed.criteria, now.criteria, func(a, b contract.Criterion) bool {
		return sameWording(&a, &b)
	})
	shown := false
	for _, s := range compareSections(signed, now) {
		if s.Change != ChangeSame && bindingHeading.MatchString(s.Heading) {
			return false
		}
		shown = shown || s.Change != ChangeSame
	}
	return annotated || shown
}

// bindingHeading finds the headings under which text bounds or checks the work.
var bindingHeading = regexp.MustCompile(
	`(?i)scope|non.?goal|boundar|constraint|criteri(a|on)$|verif|definition of done`)

// boundsOf returns what a proposal says, outside its criteria, of where the work lies and how it is checked.
func boundsOf(p *contract.Part) string {
	bounds := fmt.Sprint(p.Scope.Owned, p.Scope.Forbidden)
	if plan := p.Plan; plan != nil {
		bounds += fmt.Sprint(plan.InScope, plan.OutOfScope, plan.Commands, plan.Manual)
	}
	if task := p.Task; task != nil {
		bounds += fmt.Sprint([]string{task.FilePath, task.FunctionSignature, task.TestStrategy})
	}
	return bounds
}

// keepsCriterion reports whether a criterion is as it was, but for added notes that narrow nothing.
func keepsCriterion(was, is contract.Criterion) bool {
	letOff := is.Mark == contract.MarkSkipped && was.Mark != is.Mark
	if letOff || was.Check != is.Check || !sameThreshold(&was, &is) {
		return false
	}
	suffix, kept := strings.CutPrefix(is.Text, was.Text)
	ticked := is.Mark == contract.MarkClaimed && evidenceNote.MatchString(suffix)
	if !kept || suffix != "" && !ticked {
		return false
	}
	signed := append([]string{was.Note}, was.Details...)
	notes := append([]string{is.Note}, is.Details...)
	if slices.ContainsFunc(signed, func(line string) bool { return line != "" && !slices.Contains(notes, line) }) {
		return false
	}
	added := slices.DeleteFunc(notes, func(line string) bool { return slices.Contains(signed, line) })
	return !slices.ContainsFunc(append(added, suffix), func(note string) bool {
		return narrowingWords.MatchString(note) || slices.Contains(strings.Fields(strings.ToLower(note)), "only")
	})
}

// evidenceNote is how a note that follows a ticked criterion's own words begins.
var evidenceNote = regexp.MustCompile(`^\.?\s+[—–(→✓✔✅-]`)
