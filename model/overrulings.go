package model

import (
	"cmp"
	"slices"
	"time"

	"parley/contract"
)

// Ruling is one place where the person decided on what the evaluator had judged.
type Ruling struct {
	Contract string    `json:"contract"`
	Time     time.Time `json:"time"`
	Round    int       `json:"round"`
	Attempt  int       `json:"attempt,omitempty"`
	// About is "criterion", "terms" or "work".
	About     string `json:"about"`
	Criterion *Cited `json:"criterion,omitempty"`
	Evaluator Voice  `json:"evaluator"`
	Person    Voice  `json:"person"`
	// Overrules is set if the person went against the evaluator.
	Overrules bool `json:"-"`
}

// Voice is a mark, verdict or decision, with its reason.
type Voice struct {
	Said string `json:"said"`
	Note string `json:"note,omitempty"`
}

// Subject names what was ruled on.
func (r Ruling) Subject() string {
	switch {
	case r.Criterion == nil:
		return r.Contract + ", the " + r.About
	case r.Criterion.ID == "":
		return r.Contract + ": " + r.Criterion.Text
	}
	return r.Contract + " " + r.Criterion.ID + ": " + r.Criterion.Text
}

// String gives the word with its reason.
func (v Voice) String() string {
	if v.Note == "" {
		return v.Said
	}
	return v.Said + ": " + v.Note
}

// Rulings lists the contract's, oldest first.
func (c *Contract) Rulings() []Ruling {
	var rulings []Ruling
	for i := range c.Decisions {
		rulings = append(rulings, c.rulingOnTerms(&c.Decisions[i])...)
	}
	for i := range c.Attempts {
		rulings = append(rulings, c.rulingsOnWork(&c.Attempts[i])...)
	}
	return InOrder(rulings)
}

// InOrder sorts rulings by their time.
func InOrder(rulings []Ruling) []Ruling {
	slices.SortStableFunc(rulings, func(a, b Ruling) int { return a.Time.Compare(b.Time) })
	return rulings
}

// Overrulings keeps the rulings that went against the evaluator.
func Overrulings(rulings []Ruling) []Ruling {
	return slices.DeleteFunc(slices.Clone(rulings), func(r Ruling) bool { return !r.Overrules })
}

// recalled is how many of the latest overrulings the evaluator is told of.
const recalled = 5

func latestOf(rulings []Ruling) []Ruling { return rulings[max(0, len(rulings)-recalled):] }

// LatestOverrulings returns the last few of all the contracts', oldest first.
func (s *Snapshot) LatestOverrulings() []Ruling {
	var all []Ruling
	for i := range s.Contracts {
		all = append(all, s.Contracts[i].Overruled...)
	}
	return latestOf(InOrder(all))
}

func (c *Contract) ruling(d *Decided, about string, evaluator Voice, overrules bool) Ruling {
	return Ruling{
		Contract: c.ID, Time: d.Time, Round: d.Round, Attempt: d.Attempt, About: about, Criterion: d.Criterion,
		Evaluator: evaluator, Person: Voice{Said: cmp.Or(string(d.Mark), string(d.Kind)), Note: d.Note},
		Overrules: overrules,
	}
}

func (c *Contract) rulingOnTerms(d *Decided) []Ruling {
	approves := d.Kind == DecideApprove
	returns := d.Kind == DecideReturn && d.Subject == SubjectTerms
	if !approves && !returns {
		return nil
	}
	review := c.reviewBefore(d)
	if review == nil || review.Verdict == "" {
		return nil
	}
	evaluator := Voice{string(review.Verdict), firstBlock(review.Criteria)}
	return []Ruling{c.ruling(d, "terms", evaluator, approves != (review.Verdict == contract.VerdictAccept))}
}

func (c *Contract) rulingsOnWork(attempt *Attempt) []Ruling {
	var rulings []Ruling
	var blocks []contract.Criterion
	for _, result := range attempt.Results {
		grade := result.Grade
		if grade == nil || grade.Mark == "" || grade.Mark == contract.MarkSkipped {
			continue
		}
		if grade.Mark != contract.MarkPass {
			blocks = append(blocks, *grade)
		}
		if human := result.Human; human != nil && !result.Stale {
			against := (grade.Mark == contract.MarkPass) != (human.Mark == contract.MarkPass)
			rulings = append(rulings, c.ruling(human, "criterion", Voice{string(grade.Mark), grade.Note}, against))
		}
	}
	// An ending that follows from an overruled mark is no second overruling.
	if ended := attempt.Ended; ended != nil && attempt.Verdict != "" && len(Overrulings(rulings)) == 0 {
		against := (attempt.Verdict == contract.VerdictPass) != (ended.Kind == DecideAccept)
		rulings = append(rulings, c.ruling(ended, "work", Voice{string(attempt.Verdict), firstBlock(blocks)}, against))
	}
	return rulings
}

// reviewBefore returns the review that stood when a decision was made, or nil.
func (c *Contract) reviewBefore(d *Decided) *contract.Part {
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
