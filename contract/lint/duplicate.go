package lint

import (
	"hash/maphash"
	"slices"
	"strconv"
	"strings"

	"parley/contract"
)

func noCriteria(s *subject) {
	// For a task, missing-field says so.
	saidAlready := s.breakdown != nil && !slices.Contains(s.settings.Off, MissingField)
	if s.proposal != nil && len(s.criteria) == 0 && !saidAlready {
		s.report(s.proposal.Line, 0, "the proposal has no criteria")
	}
}

func duplicateCriterion(s *subject) {
	first := make(map[uint64]*criterion, len(s.criteria))
	var h maphash.Hash
	restarts := idsRestart(s.criteria)
	for i := range s.criteria {
		c := &s.criteria[i]
		h.Reset()
		words := 0
		for k, t := range c.tokens {
			if !oneOf(t.text, "a", "an", "the") && (t.text != "." || k < len(c.tokens)-1) {
				hash(&h, strings.Trim(t.text, "`"))
				words++
			}
		}
		hash(&h, c.Details...)
		// A stock line such as "Tests pass" means something else in each group, as
		// does any line of groups that are lists of their own.
		if words < 6 || c.ID == "" || restarts {
			hash(&h, c.Group)
		}
		earlier := first[h.Sum64()]
		if earlier == nil {
			first[h.Sum64()] = c
			continue
		}
		checkedApart := c.Check != earlier.Check && c.Check != "" && earlier.Check != ""
		// A lone identifier is a value or a tag, which many criteria may have.
		isTag := words == 0 || words == 1 && isWordByte(c.Text[0])
		if !isTag && !checkedApart && written(c.Text) {
			s.about(c, "repeats %s", elsewhere(earlier.Criterion))
		}
	}
}

func hash(h *maphash.Hash, texts ...string) {
	for _, text := range texts {
		_, _ = h.WriteString(text)
		_ = h.WriteByte(0)
	}
}

func duplicateID(s *subject) {
	type place struct{ id, group string }
	first := make(map[place]*criterion, len(s.criteria))
	restarts, tags := idsRestart(s.criteria), idsAreTags(s.criteria)
	numbered := 0
	for i := range s.criteria {
		if id := s.criteria[i].ID; id != "" && isDigit(id[0]) {
			numbered++
		}
	}
	for i := range s.criteria {
		c := &s.criteria[i]
		key := place{id: strings.ToLower(c.ID)}
		if restarts || c.ID != "" && isDigit(c.ID[0]) {
			key.group = c.Group
		}
		switch earlier := first[key]; {
		case c.ID == "", tags:
		case 2*numbered > len(s.criteria) && !isDigit(c.ID[0]):
			// In a numbered list, this is only the first word of the criterion.
		case c.ID == "1":
			// A new list, or one whose items are all written "1.".
			clear(first)
		case earlier == nil:
			first[key] = c
		default:
			s.report(c.Line, c.thread, "the id %s is already used on line %d", c.ID, earlier.Line)
		}
	}
	if s.breakdown != nil && s.breakdown.repeated[s.task] {
		s.report(s.proposal.Line, 0, "another task is also %s", s.proposal.Unit)
	}
}

// idsAreTags reports whether what was read as ids sorts the criteria into classes:
// ranks from P0 to P3, or labels of which several are each used for a run of criteria.
func idsAreTags(criteria []criterion) bool {
	if len(criteria) == 0 {
		return false
	}
	repeated := map[string]bool{}
	for i := 1; i < len(criteria); i++ {
		if id := criteria[i].ID; id != "" && id == criteria[i-1].ID {
			repeated[id] = true
		}
	}
	ranks := !slices.ContainsFunc(criteria, func(c criterion) bool { return !oneOf(c.ID, "P0", "P1", "P2", "P3") })
	surelyRanks := ranks && (criteria[0].ID == "P0" || len(criteria) > 4)
	return len(repeated) > 1 || surelyRanks
}

// idsRestart reports whether a later group opens with the id that the first did.
func idsRestart(criteria []criterion) bool {
	for i := 1; i < len(criteria); i++ {
		if criteria[i].Group != criteria[i-1].Group && criteria[i].ID == criteria[0].ID {
			return true
		}
	}
	return false
}

// elsewhere names a criterion other than the one that a finding stands beside.
func elsewhere(c *contract.Criterion) string {
	if c.ID == "" {
		return "the criterion on line " + strconv.Itoa(c.Line)
	}
	return name(c) + " on line " + strconv.Itoa(c.Line)
}
