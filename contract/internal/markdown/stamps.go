package markdown

import (
	"slices"
	"strings"

	"parley/contract/internal/outline"
	"parley/contract/internal/terms"
	"parley/contract/internal/vocab"
	"parley/contract/naming"
)

// stamper finds the bookkeeping in a proposal: statuses, dates and the like.
type stamper struct {
	*source
	// former makes it find what format 1 did.
	former bool
}

// findStamps returns the blocks that are bookkeeping. Within an item, or as an
// item among criteria, a status may be what is promised, and is none.
func (s stamper) findStamps(blocks []*block) map[*block]bool {
	stamps := map[*block]bool{}
	overCriteria := 0 // the level of the heading over the criteria
	for i, b := range blocks {
		rest := blocks[i+1:]
		switch b.kind {
		case heading:
			title := s.title(b)
			if b.level <= overCriteria {
				overCriteria = 0
			}
			says := s.words.All(vocab.Clip(title))
			lists := says.Has(vocab.Criteria, vocab.Likely, vocab.Possible, vocab.MustNot, vocab.Scenario)
			if overCriteria == 0 && b.level > 1 && lists {
				overCriteria = b.level
			}
			stamps[b] = s.isStampField(s.fieldOf(b.text)) && endsSection(rest)
			if overCriteria == 0 && s.headsStamp(title, rest) {
				stamps[b] = endsSection(rest[1:])
				stamps[rest[0]] = true
			}
		case prose, item, frontKey:
			promised := overCriteria > 0 || len(b.children) > 0 || b.number != ""
			if b.kind != item || !promised {
				stamps[b] = stamps[b] || s.isStampBlock(b)
			}
		case quote:
			stamps[b] = s.isStampField(s.fieldOf(s.trim(between(b.span.Start+1, b.span.End))))
		default:
		}
	}
	return stamps
}

func (s *source) title(b *block) string {
	return strings.TrimRight(outline.Plain(s.at(b.text)), ":： ")
}

func endsSection(rest []*block) bool {
	return len(rest) == 0 || rest[0].kind == heading || rest[0].kind == rule
}

// headsStamp spots a heading such as "Status" over a bare value.
func (s stamper) headsStamp(title string, rest []*block) bool {
	if len(rest) == 0 || len(rest[0].children) > 0 {
		return false
	}
	worded := rest[0].kind == prose || rest[0].kind == item
	return worded && s.isStamp(s.words.Exactly(title), outline.Plain(s.at(rest[0].text)))
}

var roles = []string{"proposal", "review", "grade", "handoff", "progress"}

func (s stamper) isStampBlock(b *block) bool {
	if b.kind != frontKey {
		return !strings.ContainsAny(b.field.label, "0123456789") && s.isStampField(b.field)
	}
	// These two say where a file belongs, and not what it promises.
	switch value := strings.Trim(outline.OneLine(s.at(b.field.value)), `"'`); b.field.label {
	case "contract":
		return !strings.Contains(value, " ")
	case "role":
		return slices.Contains(roles, value)
	default:
		return s.isStamp(b.field.classes, value) || !s.former && b.field.classes.Has(vocab.TrackerLabel)
	}
}

func (s stamper) isStampField(f field) bool {
	return f.classes.Known() && s.isStamp(f.classes, outline.Plain(s.at(f.value)))
}

const punctuation = " *_`'\"()[],.-—–·:（）。\ufe0f"

// isStamp reports whether a field is a bare status, date, round or the role that signed.
func (s stamper) isStamp(label vocab.Set, value string) bool {
	hasDigits := strings.ContainsAny(value, "0123456789")
	switch {
	case label.Has(vocab.StateLabel) && s.isBareStatus(value):
		return true
	case label.Has(vocab.SignerLabel):
		return !hasDigits && s.words.Is(value, vocab.Evaluator, vocab.Generator)
	case label.Has(vocab.DateLabel, vocab.Accept):
		return hasDigits && strings.Trim(vocab.WithoutDates(value), punctuation) == ""
	}
	count := hasDigits && len(value) < 3 && strings.Trim(value, "0123456789.") == ""
	return count && label.Has(vocab.RoundLabel) && !label.Has(vocab.Quantity)
}

// isBareStatus reports whether a value is a status and no more, apart from a
// date, a round and a symbol.
func (s stamper) isBareStatus(value string) bool {
	if len(value) > 120 {
		return false
	}
	value = vocab.WithoutDates(value)
	if round, found := naming.RoundIn(value); found {
		value = value[:round.Start] + value[round.End:]
	}
	return terms.IsStatus(s.words, strings.Trim(value, punctuation), s.former)
}

// isStampRow spots bookkeeping in a table of names and values.
func (s stamper) isStampRow(r row) bool {
	return len(r.cells) == 2 && s.isStamp(s.words.Exactly(s.at(r.cells[0])), outline.Plain(s.at(r.cells[1])))
}

// statusColumn returns the column that tracks a table of criteria or tasks, or
// -1. In any other table a status may be what is promised.
func (s stamper) statusColumn(t *block) int {
	status, worded := -1, false
	for col, cell := range t.rows[0].cells {
		says := s.words.All(s.at(cell))
		promised := says.Has(vocab.Earlier, vocab.ThresholdLabel, vocab.TextLabel)
		switch {
		case says.Has(vocab.StatusLabel, vocab.VerdictLabel) && !promised:
			status = col
		case says.Has(vocab.TextLabel, vocab.NameLabel, vocab.Subtasks, vocab.Work):
			worded = true
		}
	}
	if !worded {
		return -1
	}
	return status
}

// isTickCell spots a box, or a bare status in the status column.
func (s stamper) isTickCell(t *block, col, statusColumn int, cell span) bool {
	value := outline.Plain(s.at(cell))
	if _, length := outline.BoxAt(value); length > 0 && length == len(value) {
		return !s.strikes(value)
	}
	if col != statusColumn {
		return false
	}
	bare := s.words.Is(s.at(t.rows[0].cells[col]), vocab.StateLabel) && s.isBareStatus(value)
	return bare || strings.Trim(value, outline.Ticks+"-—⏳ ") == ""
}

// strikes spots the box that lets the builder off, which is terms.
func (s stamper) strikes(box string) bool { return box == "[-]" && !s.former }
