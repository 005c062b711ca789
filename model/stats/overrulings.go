package stats

import (
	"cmp"
	"time"

	"parley/contract"
	"parley/model"
)

// Overruling is one place where the person went against the evaluator, with
// what is needed to tune the evaluator's prompt.
type Overruling struct {
	Contract string    `json:"contract"`
	Time     time.Time `json:"time"`
	Round    int       `json:"round"`
	Attempt  int       `json:"attempt,omitempty"`
	// About is "criterion", "terms" or "work".
	About     string       `json:"about"`
	Criterion *model.Cited `json:"criterion,omitempty"`
	Evaluator Voice        `json:"evaluator"`
	Person    Voice        `json:"person"`
}

// Voice is a mark, verdict or decision, with its reason.
type Voice struct {
	Said string `json:"said"`
	Note string `json:"note,omitempty"`
}

func (s *Stats) weigh(c *model.Contract, d *model.Decided, about string, evaluator Voice, against bool) {
	s.Overruled.add(against)
	if against {
		s.Overrulings = append(s.Overrulings, Overruling{
			Contract: c.ID, Time: d.Time, Round: d.Round, Attempt: d.Attempt, About: about, Criterion: d.Criterion,
			Evaluator: evaluator, Person: Voice{Said: cmp.Or(string(d.Mark), string(d.Kind)), Note: d.Note},
		})
	}
}

func (s *Stats) addOverrulings(c *model.Contract) {
	for i := range c.Decisions {
		s.weighTerms(c, &c.Decisions[i])
	}
	for i := range c.Attempts {
		s.weighWork(c, &c.Attempts[i])
	}
}

func (s *Stats) weighTerms(c *model.Contract, d *model.Decided) {
	approves := d.Kind == model.DecideApprove
	returns := d.Kind == model.DecideReturn && d.Subject == model.SubjectTerms
	review := reviewBefore(c, d)
	if review == nil || review.Verdict == "" {
		return
	}
	if approves || returns {
		evaluator := Voice{string(review.Verdict), firstBlock(review.Criteria)}
		s.weigh(c, d, "terms", evaluator, approves != (review.Verdict == contract.VerdictAccept))
	}
}

func (s *Stats) weighWork(c *model.Contract, attempt *model.Attempt) {
	overruledBefore := s.Overruled.Count
	var grades []contract.Criterion
	for _, result := range attempt.Results {
		grade := result.Grade
		if grade == nil || grade.Mark == "" || grade.Mark == contract.MarkSkipped {
			continue
		}
		grades = append(grades, *grade)
		if human := result.Human; human != nil && !result.Stale {
			against := (grade.Mark == contract.MarkPass) != (human.Mark == contract.MarkPass)
			s.weigh(c, human, "criterion", Voice{string(grade.Mark), grade.Note}, against)
		}
	}
	// An ending that follows from an overruled mark is no second overruling.
	if ended := attempt.Ended; ended != nil && attempt.Verdict != "" && s.Overruled.Count == overruledBefore {
		against := (attempt.Verdict == contract.VerdictPass) != (ended.Kind == model.DecideAccept)
		s.weigh(c, ended, "work", Voice{string(attempt.Verdict), firstBlock(grades)}, against)
	}
}

// reviewBefore returns the review that stood when a decision was made, or nil.
func reviewBefore(c *model.Contract, d *model.Decided) *contract.Part {
	if d.Round < 1 || d.Round > len(c.Rounds) {
		return nil
	}
	var standing *contract.Part
	for _, review := range c.Rounds[d.Round-1].Reviews {
		if !review.Time.After(d.Time) {
			standing = review.Part
		}
	}
	return standing
}

// firstBlock returns the first reason given against a criterion.
func firstBlock(items []contract.Criterion) string {
	for _, item := range items {
		if item.Mark == contract.MarkObject || item.Mark == contract.MarkFail || item.Mark == contract.MarkPartial {
			return cmp.Or(item.Note, item.Text)
		}
	}
	return ""
}
