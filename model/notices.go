package model

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"parley/contract"
)

// String gives the notice with its file and line.
func (n Notice) String() string {
	switch {
	case n.Path == "":
		return n.Message
	case n.Line == 0:
		return n.Path + ": " + n.Message
	}
	return fmt.Sprintf("%s:%d: %s", n.Path, n.Line, n.Message)
}

// standingNotices reports what is unclear or amiss now.
func (r *replay) standingNotices(c *Contract) []Notice {
	d := r.latest()
	if c.Approval == ApprovalLapsed {
		var n Notice
		n, c.whyLapsed = r.explainLapse(c)
		r.notices = append(r.notices, n)
	}
	r.noticeUnreadable(c)
	if n := len(d.reviews); n > 0 {
		r.noticeReply(d.reviews[n-1], verdictOf(d.reviews[n-1].Part) == "")
	}
	r.noticeLeftBehind()
	r.noticeResent(c)
	if a := d.open(); a != nil {
		silent := c.GradeVerdict == "" && !slices.ContainsFunc(c.Results(), func(x Result) bool { return x.Mark != "" })
		for _, p := range a.reports {
			r.noticeReply(p.latest, silent || p.stated == GradeUnclear)
		}
	}
	for _, x := range r.unbound {
		if r.stillSaid(x) {
			r.notice(NoticeUnclear, x.Path, x.Part.Line, "this "+string(x.Part.Role)+" answers terms that Parley has not seen, so it does not count")
		}
	}
	for _, x := range r.unsigned {
		if r.stillSaid(x) && c.Approval == ApprovalCurrent {
			r.notice(NoticeUnclear, x.Path, x.Part.Line, "the generator wrote this after the approval; it is no part of the approved terms: "+excerpt(x.Part))
		}
	}
	for _, path := range r.afterClose {
		r.notice(NoticeAfterClose, path, 0, "changed after the contract was "+string(c.State))
	}
	if n := len(r.notSigned()); n > 0 {
		r.notice(NoticeNotSigned, c.Proposal, 0, fmt.Sprintf("%d of the criteria were not listed as such when the terms were approved", n))
	}
	r.noticeOverwritten(c)
	r.noticeVoid()
	return r.notices
}

// stillSaid reports whether a reply is in its file now.
func (r *replay) stillSaid(x *reply) bool {
	f := r.files[x.Path]
	return f != nil && f.present && f.said[x.print] > 0
}

// noticeLeftBehind explains why the newest review does not count, when it could
// have been meant for the current terms.
func (r *replay) noticeLeftBehind() {
	reviews := r.heard[contract.RoleReview]
	if len(reviews) == 0 || r.latest().answered() || r.latest().decided {
		return
	}
	if x := reviews[len(reviews)-1]; x.Crossed && x.look >= r.latest().look {
		r.notice(NoticeCrossed, x.Path, x.Part.Line, "the terms were changed during the round that this review names, so it does not count for the latest wording")
	}
}

// noticeResent explains why a review of earlier terms does not count when it is
// saved again, word for word, after the terms changed.
func (r *replay) noticeResent(c *Contract) {
	d := r.latest()
	reviews := r.heard[contract.RoleReview]
	waiting := d.proposal != nil && !d.answered() && !d.decided
	if !waiting || len(reviews) == 0 || r.in.Written == nil {
		return
	}
	last := reviews[len(reviews)-1]
	proposed := r.in.Written(d.proposal.Path)
	if !last.Time.Before(d.opened) || proposed.Sub(d.proposal.Time) > time.Second {
		return // It is no older than the terms, or a checkout gave both new times.
	}
	for _, path := range c.Files {
		if r.files[path].said[last.print] > 0 && r.in.Written(path).After(proposed) {
			r.notice(NoticeCrossed, path, 0, fmt.Sprintf("this repeats the review of earlier terms word for word, "+
				"so it does not count for round %d; the evaluator must write a new one, or send it with `parley review`",
				len(r.rounds)))
		}
	}
}

func (r *replay) noticeUnreadable(c *Contract) {
	for _, path := range c.Files {
		if f := r.files[path]; f.err != nil {
			r.notices = append(r.notices, Notice{Kind: NoticeMissing, Path: path, Message: "its latest version cannot be read", ShutsGate: true})
		}
	}
	if c.Proposal != "" && !c.onDisk && !r.reused {
		r.notice(NoticeMissing, c.Proposal, 0, "the proposal is no longer on disk; this is its last wording")
	}
}

func (r *replay) noticeReply(x *reply, unclear bool) {
	p := x.Part
	role := string(p.Role)
	switch {
	case p.Role == contract.RoleReview && (p.Conflict || p.Verdict != verdictOf(p) && p.Verdict != ""):
		r.notice(NoticeConflict, x.Path, p.Line, "the review accepts above a blocking objection, and counts as revise")
	case p.Conflict:
		r.notice(NoticeConflict, x.Path, p.Line, "the grade says PASS above a failed row, and counts as failed")
	case p.Unclear:
		r.notice(NoticeUnclear, x.Path, p.Line, "the "+role+"'s verdict is not a plain yes, so it does not count as one")
	case unclear:
		r.notice(NoticeUnclear, x.Path, p.Line, "the "+role+" gives no clear verdict")
	}
	if x.Crossed {
		r.notice(NoticeCrossed, x.Path, p.Line, "this "+role+" may have been written before the terms last changed")
	}
}

// noticeOverwritten reports the amendments that an agent has undone since the
// person last approved.
func (r *replay) noticeOverwritten(c *Contract) {
	d := r.latest()
	done := map[Thread]bool{}
	for _, x := range slices.Backward(r.decisions) {
		if x.Kind == DecideApprove && x.Round == len(r.rounds) {
			return
		}
		if x.Kind != DecideAmend || x.Amendment == nil || x.Thread == 0 || done[x.Thread] {
			continue
		}
		done[x.Thread] = true
		written := r.rounds[x.Round-1]
		if !slices.ContainsFunc(r.rounds[x.Round:], func(later *round) bool { return !later.amended }) {
			continue
		}
		was, now := written.criterion(x.Thread), d.criterion(x.Thread)
		if (was == nil) != (now == nil) || was != nil && was.Text != now.Text {
			r.notice(NoticeOverwritten, c.Proposal, 0, "an agent overwrote an amendment: the person had "+x.deed())
		}
	}
}

func (d *round) criterion(thread Thread) *contract.Criterion {
	if i := slices.Index(d.threads, thread); i >= 0 {
		return &d.criteria[i]
	}
	return nil
}

// noticeVoid reports the decisions that did not take effect, until a later one does.
func (r *replay) noticeVoid() {
	for _, e := range slices.Backward(r.history) {
		switch {
		case e.Event.Decision == nil:
		case e.Void == voidUnapplied:
			r.notice(NoticeUnapplied, e.Event.Decision.Path, 0, "an amendment never reached the file: "+e.Text)
		case strings.HasPrefix(e.Void, voidUnverified):
			r.notice(NoticeUnverified, "", 0, fmt.Sprintf("%q does not count, being %s", e.Text, e.Void))
		case e.Void == voidOverruled:
			r.notice(NoticeConflict, "", 0, fmt.Sprintf("%q was %s", e.Text, e.Void))
		default:
			return
		}
	}
}

// shownAs fingerprints a criterion for Decision.Shown.
func shownAs(c *contract.Criterion) string { return digest(c.Text)[:8] }

// notSigned returns the criteria of approved terms that the approval did not
// show as criteria, which only a better reader can bring about.
func (r *replay) notSigned() map[Thread]bool {
	d := r.latest()
	if r.approval() != ApprovalCurrent || r.signed.Kind != DecideApprove {
		return nil
	}
	shown := make(map[string]bool, len(r.signed.Shown))
	for _, print := range r.signed.Shown {
		shown[print] = true
	}
	unsigned := map[Thread]bool{}
	for i := range d.criteria {
		if !shown[shownAs(&d.criteria[i])] {
			unsigned[d.threads[i]] = true
		}
	}
	return unsigned
}
