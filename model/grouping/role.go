package grouping

import (
	"cmp"

	"parley/contract"
	"parley/contract/naming"
)

// RoleOfName returns the role that a path alone suggests, for a file that is
// not written yet. It is empty when neither the name nor its folder has a role
// word. "Review" and "feedback" suggest a review, though the file may be a grade.
func RoleOfName(file string) contract.Role {
	return cmp.Or(roleOfSign[naming.File(file).Sign], roleOfSign[naming.FolderSign(file)])
}

var roleOfSign = map[naming.Sign]contract.Role{
	naming.Proposal: contract.RoleProposal,
	naming.Spec:     contract.RoleProposal,
	naming.Review:   contract.RoleReview,
	naming.Reply:    contract.RoleReview,
	naming.Grade:    contract.RoleGrade,
	naming.Builder:  contract.RoleHandoff,
	naming.Progress: contract.RoleProgress,
}
