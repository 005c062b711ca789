package grouping

import (
	"path"
	"slices"

	"parley/contract"
)

// RoleOfName returns the role that a path alone suggests, for a file that is
// not written yet. It is empty when neither the name nor its folder has a role
// word. "Review" and "feedback" suggest a review, though the file may be a grade.
func RoleOfName(file string) contract.Role {
	if role := roleOf(parseName(file, roleWord).full); role != "" {
		return role
	}
	return roleOf(split(path.Base(path.Dir(file))))
}

func roleOf(w words) contract.Role {
	has := func(wanted ...string) bool {
		return slices.ContainsFunc(w, func(word string) bool { return slices.Contains(wanted, word) })
	}
	terms := has("contract", "contracts", "proposal", "proposals", "plan")
	graded := has("eval", "evals", "evaluation", "evaluations", "qa", "grade", "grades", "verdict", "retest")
	switch {
	case has("handoff", "handoffs", "handover", "self", "selfcheck"):
		return contract.RoleHandoff
	case len(w) > 0 && is(w[len(w)-1], proposalWord) && has("contract", "proposal") && !has("accepted", "approved"):
		return contract.RoleProposal
	case graded && !terms:
		return contract.RoleGrade
	case graded, has("review", "reviews", "feedback", "critique"), terms && has("accepted", "approved", "approval"):
		return contract.RoleReview
	case has("progress"):
		return contract.RoleProgress
	case terms:
		return contract.RoleProposal
	}
	return ""
}
