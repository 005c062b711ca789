package lint

import (
	"strings"
	"unicode"

	"parley/contract/internal/align"
)

// retells reports whether a round is another document on the same work, such as
// a spec beside its contract, and no revision. What it words differently or leaves
// out has not slipped, and which of the two came first may be a guess.
func retells(before, after *Round) bool {
	switch {
	case before.Document == nil, before.Document.Path == after.Document.Path:
		return false
	case len(before.Reviews)+len(before.Notes) > 0, before.Amended:
		// It answers what was said of the earlier terms.
		return false
	case after.Proposal.Round > before.Proposal.Round, isNextInSeries(before.Document.Path, after.Document.Path):
		return false
	}
	return before.Document.Format != after.Document.Format || !isEditedCopy(before, after)
}

// retoldSince reports whether a round lies before the last retelling.
func (p *past) retoldSince(round int) bool { return round < p.retold }

// isNextInSeries reports whether two paths differ only in a number of the file's name.
func isNextInSeries(a, b string) bool {
	folder := a[:strings.LastIndexByte(a, '/')+1]
	withoutDigits := func(path string) string {
		return strings.Join(strings.FieldsFunc(path, unicode.IsDigit), "")
	}
	return strings.HasPrefix(b, folder) && withoutDigits(a) == withoutDigits(b)
}

// isEditedCopy reports whether at least half of the criteria are kept word for word.
func isEditedCopy(before, after *Round) bool {
	texts := map[string]bool{}
	for _, c := range after.Proposal.Criteria {
		texts[align.Plain(c.Text)] = true
	}
	kept := 0
	for _, c := range before.Proposal.Criteria {
		if texts[align.Plain(c.Text)] {
			kept++
		}
	}
	return 2*kept >= len(before.Proposal.Criteria)
}
