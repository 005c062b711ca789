package config

import (
	"slices"
	"strings"

	"parley/contract"
)

// RowRule says which criterion a row of a grade is about. Both are named by
// their words, so the rule ends when either is reworded.
type RowRule struct {
	Contract string `yaml:"contract"`
	// Row is the row's id and text, with a space between.
	Row string `yaml:"row"`
	// Criterion is the criterion's text. If it is empty, the row is about none.
	Criterion string `yaml:"criterion"`
}

// RowName is how a RowRule names a row.
func RowName(row *contract.Criterion) string { return strings.TrimSpace(row.ID + " " + row.Text) }

// RuleForRow returns the first rule about a row of a contract's grade.
func (c Config) RuleForRow(id string, row *contract.Criterion) (RowRule, bool) {
	i := slices.IndexFunc(c.Rows, func(rule RowRule) bool { return rule.Contract == id && rule.Row == RowName(row) })
	if i < 0 {
		return RowRule{}, false
	}
	return c.Rows[i], true
}
