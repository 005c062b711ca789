package facts

import (
	"slices"
	"strconv"
	"strings"

	"parley/contract/internal/outline"
	"parley/contract/internal/verdict"
	"parley/contract/internal/vocab"
	"parley/contract/naming"
)

// use is what a column holds.
type use uint8

const (
	otherColumn use = iota
	idColumn
	textColumn
	resultColumn
	scoreColumn
	thresholdColumn
	checkColumn
	commandColumn
	noteColumn
	groupColumn
	stepColumn
)

// column is one field of sibling records, with its first values.
type column struct {
	*outline.Node
	use    use
	values []string
	// textRank says how well it serves as the wording; 0 is not at all.
	textRank int
}

// columns says what each field of a table's rows, or of a list's objects, holds.
type columns struct {
	order []*column
	byKey map[string]*column
	// worded is set when a column is named as the criteria's wording.
	worded bool
}

// columnKey tells a table's columns apart by place, since their names may be empty.
func columnKey(field *outline.Node, place int) string {
	if field.Markup {
		return strconv.Itoa(place)
	}
	return field.Label
}

// columnsOf works out the columns of the records among the nodes. It is nil if there are none.
func (r Reader) columnsOf(nodes []*outline.Node) *columns {
	const sample = 40
	var c *columns
	for _, n := range nodes {
		if n.Kind != outline.Item || !n.IsRecord() {
			continue
		}
		if c == nil {
			c = &columns{byKey: map[string]*column{}}
		}
		for place, field := range n.Children {
			key := columnKey(field, place)
			if c.byKey[key] == nil {
				c.byKey[key] = &column{Node: field}
				c.order = append(c.order, c.byKey[key])
			}
			if col := c.byKey[key]; len(col.values) < sample {
				col.values = append(col.values, field.Value())
			}
		}
	}
	if c != nil {
		r.assignUses(c)
	}
	return c
}

func (r Reader) assignUses(c *columns) {
	c.claim(idColumn, func(col *column) bool { return col.Is.Has(vocab.IDLabel) && !col.Markup })
	c.claim(idColumn, func(col *column) bool {
		rates := col.Says.Has(vocab.ScoreLabel, vocab.ThresholdLabel) || col.Is.Has(vocab.Required)
		leads := col == c.order[0] && col.Markup || col.Is.Has(vocab.IDLabel)
		mayBeID := len(c.order) > 1 && leads && !rates
		return mayBeID && col.most(r.isID)
	})
	r.claimResults(c)
	c.claim(scoreColumn, func(col *column) bool { return col.Says.Has(vocab.ScoreLabel) && col.most(isFigure) })
	c.claim(thresholdColumn, func(col *column) bool { return col.Says.Has(vocab.ThresholdLabel) })
	// Without an id, a short name is the key by which a grade cites a criterion.
	c.claim(idColumn, func(col *column) bool {
		named := !col.Markup && slices.Contains([]string{"name", "criterion", "criteria"}, strings.ToLower(col.Label))
		scored := c.has(scoreColumn) || c.has(thresholdColumn)
		return named && col.most(func(name string) bool { return isKey(name, scored) })
	})
	r.claimText(c)
	for _, col := range c.order {
		switch {
		case col.use != otherColumn:
		case col.Is.Has(vocab.CommandLabel) && !col.Markup:
			col.use = commandColumn
		case col.Is.Has(vocab.GroupLabel) && !col.Markup:
			col.use = groupColumn
		case col.Says.Has(vocab.NoteLabel) && (c.has(resultColumn) || !col.Is.Has(vocab.CheckLabel)):
			col.use = noteColumn
		case col.Is.Has(vocab.CheckLabel), col.Markup && col.Says.Has(vocab.CheckLabel):
			col.use = checkColumn
		}
	}
	if result := slices.Index(c.order, c.first(resultColumn)); result >= 0 && c.order[0].Markup {
		c.claim(noteColumn, func(col *column) bool { return slices.Index(c.order, col) > result })
	}
}

func isKey(name string, scored bool) bool {
	const longest, mostSpaces = 60, 5
	ascii := name != "" && name[0] < 0x80 && len(name) < longest
	spaces := strings.Count(name, " ")
	short := spaces == 0 || scored && spaces <= mostSpaces
	return ascii && short
}

// claimResults takes every column of results, since any of them may hold a FAIL.
// Of a series of rounds, or a result and its retest, only the last counts.
func (r Reader) claimResults(c *columns) {
	var named, worded, slight, later []*column
	for i, col := range c.order {
		expected := col.Says.Has(vocab.Earlier, vocab.ThresholdLabel, vocab.Required, vocab.Generator, vocab.Handoff)
		if col.use != otherColumn || expected || col.Kind == outline.Section {
			continue
		}
		marked := col.most(func(cell string) bool { return r.cellMark(cell).Said() })
		flag := col.Flag && col.Is.Has(vocab.YesFlag, vocab.NoFlag, vocab.DoneFlag)
		wording := col.Says.Has(vocab.TextLabel, vocab.NameLabel, vocab.NoteLabel) || i == 0 && len(c.order) > 1
		labelled := marked && col.Says.Has(vocab.StatusLabel, vocab.VerdictLabel)
		_, ofRound := naming.RoundIn(col.Label)
		switch {
		case marked && (ofRound || col.Says.Has(vocab.Recheck)):
			later = []*column{col}
		case flag, labelled, col.Is.Has(vocab.StateLabel, vocab.VerdictLabel):
			named = append(named, col)
		case marked && !wording && col.most(func(cell string) bool { return r.cellMark(cell).Topic == verdict.Work }):
			worded = append(worded, col)
		case marked && col.Markup && i > 0, i > 0 && col.Is.Has(vocab.StatusLabel) && !col.Is.Has(vocab.NoteLabel):
			slight = append(slight, col)
		}
	}
	results := slices.Concat(named, worded)
	switch {
	case later != nil:
		results = later
	case results == nil && slight != nil:
		results = slight[len(slight)-1:]
	}
	for _, col := range results {
		col.use = resultColumn
	}
}

// claimText ranks the columns that may hold the wording.
func (r Reader) claimText(c *columns) {
	pastResult := false
	for i, col := range c.order {
		pastResult = pastResult || col.use == resultColumn
		nested := col.Kind == outline.Section && !col.Is.Has(vocab.Step)
		if col.use != otherColumn || col.Flag || nested {
			continue
		}
		wordy := !col.Markup || !col.most(r.isTag)
		switch checks := col.Says.Has(vocab.CheckLabel) && i > 1; {
		case col.Is.Has(vocab.Step):
			col.use = stepColumn
		case col.Says.Has(vocab.Criteria, vocab.Likely, vocab.Cite) && wordy && !checks:
			col.textRank = 5
		case col.Is.Has(vocab.TextLabel) && wordy:
			col.textRank = 4
		case col.Is.Has(vocab.NameLabel) && wordy && !checks:
			col.textRank = 3
		case !col.Markup || col.Says.Has(vocab.NoteLabel) && c.has(idColumn):
		case wordy && (!pastResult || !c.has(idColumn)):
			col.textRank = 2
		case !c.has(resultColumn) || !c.has(idColumn):
			col.textRank = 1
		}
	}
	best := slices.MaxFunc(c.order, func(a, b *column) int { return a.textRank - b.textRank })
	if best.textRank > 0 {
		best.use = textColumn
		c.worded = best.textRank >= 4
	}
}

// claim gives a use to the first free column that fits, unless one has it.
func (c *columns) claim(u use, fits func(*column) bool) {
	for _, col := range c.order {
		if !c.has(u) && col.use == otherColumn && fits(col) {
			col.use = u
		}
	}
}

// first returns the first column with a use, or nil.
func (c *columns) first(u use) *column {
	if at := slices.IndexFunc(c.order, func(col *column) bool { return col.use == u }); at >= 0 {
		return c.order[at]
	}
	return nil
}

func (c *columns) has(u use) bool { return c.first(u) != nil }

// namesCriteria reports whether the column of the wording, or of the id, is called "criterion" or the like.
func (c *columns) namesCriteria() bool {
	return slices.ContainsFunc(c.order, func(col *column) bool {
		return (col.use == textColumn || col.use == idColumn) && col.Says.Has(vocab.Criteria, vocab.Likely, vocab.Cite)
	})
}

// asksOwnQuestion spots a column of yes and no under a name such as "can be bypassed", where either may be the fault.
func (c *columns) asksOwnQuestion() bool {
	col := c.first(resultColumn)
	if col == nil || col.Label == "" {
		return false
	}
	judges := col.Says.Has(vocab.StatusLabel, vocab.VerdictLabel) || col.Says.Has(approving...) || col.Flag
	return !judges && !col.most(verdict.IsSymbol)
}

func (c *columns) of(field *outline.Node, place int) *column { return c.byKey[columnKey(field, place)] }

// field returns a record's filled field with a use, or nil.
func (c *columns) field(record *outline.Node, u use) *outline.Node {
	for place, field := range record.Children {
		if c.of(field, place).use == u && field.Words != "" {
			return field
		}
	}
	return nil
}

// wording returns the field with a record's wording. An object that lacks the
// usual one has its next best.
func (c *columns) wording(record *outline.Node) *outline.Node {
	var best *outline.Node
	rank := 0
	for place, field := range record.Children {
		col := c.of(field, place)
		usable := col.use == textColumn || !field.Markup && field.Words != ""
		if usable && col.textRank > rank {
			best = field
			rank = col.textRank
		}
	}
	return best
}

// most reports whether half or more of a column's first values pass the test.
func (col *column) most(test func(string) bool) bool {
	passed := 0
	for i, value := range col.values {
		if test(value) {
			passed++
		}
		left := len(col.values) - i - 1
		if enough := 2*passed >= len(col.values); enough || 2*(passed+left) < len(col.values) {
			return enough
		}
	}
	return false
}

func isFigure(s string) bool { return Figure(s) != nil }

func (r Reader) isID(cell string) bool {
	id := outline.LeadingID(r.Vocabulary, cell)
	alone := id.Name != "" && strings.Trim(cell[id.End:], "*_` .") == ""
	return alone || outline.LooksLikeID(strings.Trim(cell, "`#. "))
}

// isTag spots a cell too slight to be a criterion, such as "P0" or "yes".
func (r Reader) isTag(cell string) bool {
	return len(cell) < 4 || r.isID(cell) || r.Is(cell, vocab.Required, vocab.Suggest)
}
