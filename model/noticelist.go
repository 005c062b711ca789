package model

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"parley/contract"
)

// noticeList gathers what is unclear or amiss in a contract as it now stands.
type noticeList []Notice

func (l *noticeList) add(kind NoticeKind, path, message string) {
	*l = append(*l, Notice{Kind: kind, Path: path, Message: message})
}

// at adds a notice about a reply.
func (l *noticeList) at(x *reply, kind NoticeKind, message string) {
	*l = append(*l, Notice{Kind: kind, Path: x.Path, Line: x.Part.Line, Message: message})
}

func (r *replay) standingNotices(c *Contract) noticeList {
	var l noticeList
	if c.Approval == ApprovalLapsed {
		l = append(l, c.lapseNotice)
	}
	r.noticeFiles(&l, c)
	r.noticeReviews(&l, c)
	l.grades(c)
	for _, x := range r.unbound {
		if r.files.stillHolds(x) {
			l.at(x, NoticeUnclear,
				"this "+string(x.Part.Role)+" answers terms that Parley has not seen, so it does not count")
		}
	}
	for _, x := range r.ledger.unsigned {
		if r.files.stillHolds(x) && c.Approval == ApprovalCurrent {
			l.at(x, NoticeUnclear,
				"the generator wrote this after the approval; it is no part of the approved terms: "+excerpt(x.Part))
		}
	}
	for _, path := range r.ledger.afterClose {
		l.add(NoticeAfterClose, path, "changed after the contract was "+string(c.State))
	}
	if n := len(r.ledger.notSigned()); n > 0 {
		l.add(NoticeNotSigned, c.Proposal,
			fmt.Sprintf("%d of the criteria were not listed as such when the terms were approved", n))
	}
	l.overwrittenAmendments(c)
	l.voidDecisions(c)
	return l
}

func (r *replay) noticeFiles(l *noticeList, c *Contract) {
	for _, path := range c.Files {
		if r.files[path].err != nil {
			const message = "its latest version cannot be read"
			*l = append(*l, Notice{Kind: NoticeMissing, Path: path, Message: message, ShutsGate: true})
		}
	}
	if c.Proposal != "" && !c.onDisk && !r.reused {
		l.add(NoticeMissing, c.Proposal, "the proposal is no longer on disk; this is its last wording")
	}
}

// noticeReviews reports on the standing review or, if there is none, says why
// the newest review does not count.
func (r *replay) noticeReviews(l *noticeList, c *Contract) {
	rd := c.latest()
	if review := rd.standingReview(); review != nil {
		l.reply(review, verdictOf(review.Part) == "")
	}
	reviews := r.replies[contract.RoleReview]
	if len(reviews) == 0 || !rd.notActedOn() {
		return
	}
	newest := reviews[len(reviews)-1]
	if newest.Crossed && newest.scan >= rd.scan {
		l.at(newest, NoticeCrossed, "the terms were changed during the round that this review names, "+
			"so it does not count for the latest wording")
	}
	for _, path := range c.Files {
		if r.isResent(newest, path) {
			l.add(NoticeCrossed, path, "this repeats the review of earlier terms word for word, so it does not count "+
				"for the latest; the evaluator must write a new one, or send it with `parley review`")
		}
	}
}

// isResent reports whether a file holds a review of earlier terms, and was saved after they changed.
func (r *replay) isResent(review *reply, path string) bool {
	rd := r.rounds.latest()
	if r.in.Written == nil || rd.proposal == nil || !review.Time.Before(rd.opened) {
		return false
	}
	if r.files.onDisk(rd) == nil {
		return false // The time of its file may now be another contract's.
	}
	proposed := r.in.Written(rd.proposal.Path)
	checkedOut := proposed.Sub(rd.proposal.Time) > time.Second // A checkout gives both files new times.
	return !checkedOut && r.files[path].replies[review.fingerprint] > 0 && r.in.Written(path).After(proposed)
}

func (l *noticeList) grades(c *Contract) {
	a := c.latest().openAttempt()
	if a == nil {
		return
	}
	silent := c.GradeVerdict == "" && !slices.ContainsFunc(c.Results(), func(x Result) bool { return x.Mark != "" })
	for _, p := range a.reports {
		l.reply(p.latest, silent || p.stated == GradeUnclear)
	}
	failing := slices.IndexFunc(a.reports, (*report).saysNo)
	disagree := failing >= 0 && slices.ContainsFunc(a.reports, func(p *report) bool { return !p.saysNo() })
	if disagree && c.State == StateFailed {
		l.at(a.reports[failing].latest, NoticeConflict, "this FAIL stands over the other reports on the same build, "+
			"until this file changes, the work is handed off again or a grade states the next round")
	}
}

func (l *noticeList) reply(x *reply, unclear bool) {
	p := x.Part
	role := string(p.Role)
	overridden := p.Verdict != "" && p.Verdict != verdictOf(p)
	switch {
	case p.Role == contract.RoleReview && (p.Conflict || overridden):
		l.at(x, NoticeConflict, "the review accepts above a blocking objection, and counts as revise")
	case p.Conflict:
		l.at(x, NoticeConflict, "the grade says PASS above a failed row, and counts as failed")
	case p.Unclear:
		l.at(x, NoticeUnclear, "the "+role+"'s verdict is not a plain yes, so it does not count as one")
	case unclear:
		l.at(x, NoticeUnclear, "the "+role+" gives no clear verdict")
	}
	if x.Crossed {
		l.at(x, NoticeCrossed, "this "+role+" may have been written before the terms last changed")
	}
}

// overwrittenAmendments reports those that an agent has undone since the person last approved.
func (l *noticeList) overwrittenAmendments(c *Contract) {
	done := map[Thread]bool{0: true}
	for i := range slices.Backward(c.Decisions) {
		d := &c.Decisions[i]
		if d.Kind == DecideApprove && d.Round == len(c.rounds) {
			return
		}
		if d.Kind != DecideAmend || d.Amendment == nil || done[d.Thread] {
			continue
		}
		done[d.Thread] = true
		agentWrote := slices.ContainsFunc(c.rounds[d.Round:], func(later *round) bool { return !later.amended })
		was, now := c.round(d.Round).criterion(d.Thread), c.latest().criterion(d.Thread)
		checkLost := d.Amendment.Check != nil && now != nil && now.Check != *d.Amendment.Check
		if agentWrote && (textOf(was) != textOf(now) || checkLost) {
			l.add(NoticeOverwritten, c.Proposal, "an agent overwrote an amendment: the person had "+d.action())
		}
	}
}

func textOf(c *contract.Criterion) string {
	if c == nil {
		return ""
	}
	return c.Text
}

// voidDecisions reports those that did not take effect, until a later one does.
func (l *noticeList) voidDecisions(c *Contract) {
	for _, e := range slices.Backward(c.History) {
		switch {
		case e.Event.Decision == nil:
		case e.Void == voidUnapplied:
			l.add(NoticeUnapplied, e.Event.Decision.Path, "an amendment never reached the file: "+e.Text)
		case strings.HasPrefix(e.Void, voidUnverified):
			l.add(NoticeUnverified, "", fmt.Sprintf("%q does not count, being %s", e.Text, e.Void))
		case e.Void == voidOverruled:
			l.add(NoticeConflict, "", fmt.Sprintf("%q was %s", e.Text, e.Void))
		default:
			return
		}
	}
}
