package contract

import (
	"cmp"
	"fmt"
	"slices"

	"parley/contract/internal/facts"
	"parley/contract/internal/verdict"
	"parley/contract/internal/vocab"
	"parley/contract/naming"
)

// roleReply stands for a review or a grade until the content tells which.
const roleReply Role = "reply"

// roleRule gives a role to a file that has one of the signs in its names, or
// any name if there are none, and whose content shows what the rule needs.
type roleRule struct {
	signs  []naming.Sign
	needs  func(*evidence) bool
	role   Role
	reason string
}

func signs(s ...naming.Sign) []naming.Sign { return s }

// roleRules decide every file's role. The first that fits wins. A grade needs
// the evaluator's sign: results in any other file are the builder's claims.
func roleRules() []roleRule {
	return []roleRule{
		{nil, (*evidence).hasHandoffFields, RoleHandoff, "it has a handoff's fields"},
		{nil, (*evidence).namedAfterFeature, RoleProposal, "it lists criteria for the feature that it is named after"},
		{nil, (*evidence).isChecklist, RoleProgress, "it is a checklist of tasks"},
		{signs(naming.Builder), (*evidence).reportsWork, RoleHandoff, "it is the generator's report on its own work"},
		{signs(naming.Builder), (*evidence).isBrief, "", "it is named as a handoff, but reports no work"},
		{signs(naming.Review), (*evidence).replies, RoleReview, "it is named as a review of the terms, and judges"},
		{signs(naming.Grade), (*evidence).replies, RoleGrade, "it is named as a grade, and judges"},
		{signs(naming.Reply), (*evidence).replies, roleReply, "it is named as a reply, and judges"},
		{signs(naming.Response), (*evidence).responds, RoleProposal, "it is the generator's answer to a review"},
		{signs(naming.Progress), (*evidence).tracksSubtasks, RoleProgress, "it tracks subtasks"},
		{signs(naming.Progress), (*evidence).numbered, RoleHandoff, "it is the generator's record of a sprint"},
		{signs(naming.Progress), (*evidence).unnumbered, "", "it is a progress log with no subtasks"},
		{signs(naming.Proposal), (*evidence).mayPropose, RoleProposal, "it is named as a contract, and has terms"},
		{signs(naming.Notes), (*evidence).unnumbered, "", "it is a design note or a status page"},
		{nil, (*evidence).isStampedReply, roleReply, "its fields are those of a reply"},
		{signs(naming.Report), (*evidence).reportsResults, RoleHandoff, "it reports results, and names no evaluator"},
		{nil, (*evidence).proposes, RoleProposal, "it lists criteria"},
		{nil, (*evidence).failsWork, RoleGrade, "it fails a piece of work"},
		{nil, (*evidence).reportsResults, RoleHandoff, "it reports results, and names no evaluator"},
	}
}

// role settles the role of the file's first part, and says why.
func (e *evidence) role() (Role, string) {
	if role := e.declaredRole(); role != "" {
		return role, fmt.Sprintf("it is declared to be a %s", role)
	}
	if reason := e.ordinary(); reason != "" {
		return "", reason
	}
	for _, rule := range roleRules() {
		named := rule.signs == nil || slices.ContainsFunc(rule.signs, e.signed)
		if !named || !rule.needs(e) {
			continue
		}
		if rule.role == roleReply {
			return e.whole.reviewOrGrade(), rule.reason
		}
		return rule.role, rule.reason
	}
	return "", "it has no criteria, verdict or results of a contract"
}

func (e *evidence) declaredRole() Role {
	if e.whole.given != "" {
		return e.whole.given
	}
	field := e.whole.field("role")
	if field == nil || !field.Keyed || field.Markup {
		return ""
	}
	role := Role(field.Value())
	if slices.Contains([]Role{RoleProposal, RoleReview, RoleGrade, RoleHandoff, RoleProgress}, role) {
		return role
	}
	return ""
}

// reviewOrGrade decides by the results, then by the words of the verdict.
func (s *segment) reviewOrGrade() Role {
	graded, rows := 0, 0
	if len(s.rows()) > 0 {
		for _, e := range s.rows()[0].Entries {
			c := s.Row(e)
			if c.Answer != verdict.Skipped {
				rows++
			}
			if c.Topic == verdict.Work || c.Score != nil {
				graded++
			}
		}
	}
	byRows := facts.BestRank(s.rows()) == facts.Sure && 2*graded > rows
	allGraded := graded > 0 && graded == rows
	scored := graded > 1 || allGraded || len(s.Scores(s.root)) > 0
	byVerdict := map[verdict.Topic]Role{verdict.Terms: RoleReview, verdict.Work: RoleGrade}[s.ruling().Topic]
	// A report is on the work if it rejects it, or lists what was run or changed.
	rejects := s.ruling().Answer == verdict.No && byVerdict == ""
	sawWork := s.Has(s.root.Label, vocab.Report) && (rejects || facts.Mentions(s.root, vocab.Delivered))
	switch {
	case byRows, sawWork, byVerdict == "" && scored:
		return RoleGrade
	default:
		return cmp.Or(byVerdict, RoleReview)
	}
}
