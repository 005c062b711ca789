package model

import (
	"cmp"
	"slices"

	"parley/contract"
)

// memory is what earlier rounds have said of each criterion.
type memory struct {
	objected map[Thread][]int
	asked    map[Thread]int
	comments map[Thread][]*Decided
}

func (c *Contract) fillRounds(notSigned map[Thread]bool) {
	m := memory{objected: map[Thread][]int{}, asked: map[Thread]int{}, comments: map[Thread][]*Decided{}}
	comments := map[int][]*Decided{}
	for i := range c.Decisions {
		if x := &c.Decisions[i]; x.Kind == DecideComment && x.Thread != 0 {
			comments[x.Round] = append(comments[x.Round], x)
		}
	}
	c.Rounds = make([]Round, len(c.rounds))
	for i, d := range c.rounds {
		w := &c.Rounds[i]
		*w = Round{Number: i + 1, Proposal: d.proposal, Amended: d.amended}
		for _, x := range d.reviews {
			w.Reviews = append(w.Reviews, x.Reply)
			w.Verdict, w.Objections = verdictOf(x.Part), objections(x.Part)
		}
		for _, x := range comments[i+1] {
			m.comments[x.Thread] = append(m.comments[x.Thread], x)
		}
		var before *round
		if i > 0 {
			before = c.rounds[i-1]
			m.noteRequests(before, d, i)
		}
		w.Points = d.points()
		w.Rows = withChanges(d.rows(w.Points), before)
		for j := range w.Rows {
			row := &w.Rows[j]
			row.ObjectedIn, row.Comments = slices.Clip(m.objected[row.Thread]), slices.Clip(m.comments[row.Thread])
			row.AskedIn, row.NotSigned = m.asked[row.Thread], i == len(c.rounds)-1 && notSigned[row.Thread]
		}
		for _, row := range w.Rows {
			if row.Thread != 0 && len(row.Review) > 0 && row.Review[0].Mark == contract.MarkObject {
				m.objected[row.Thread] = append(m.objected[row.Thread], i+1)
			}
		}
	}
}

// noteRequests finds the criteria that a round adds at the last review's request.
func (m memory) noteRequests(before, d *round, number int) {
	if len(before.reviews) == 0 {
		return
	}
	var requests []contract.Criterion
	for _, point := range before.reviews[len(before.reviews)-1].Part.Criteria {
		if point.Mark == contract.MarkNew {
			requests = append(requests, contract.Criterion{Text: cmp.Or(point.Text, point.Note)})
		}
	}
	if len(requests) == 0 {
		return
	}
	old := indexOf(before.threads)
	for i, from := range contract.Align(requests, d.criteria) {
		if _, was := old[d.threads[i]]; from >= 0 && !was {
			m.asked[d.threads[i]] = number
		}
	}
}

func indexOf(threads []Thread) map[Thread]int {
	at := make(map[Thread]int, len(threads))
	for i, thread := range threads {
		at[thread] = i
	}
	return at
}

// rows lists a round's criteria with the points on each, then the points that
// are about none.
func (d *round) rows(points []Point) []Row {
	rows := make([]Row, len(d.criteria))
	for i := range rows {
		rows[i] = Row{Thread: d.threads[i], Criterion: &d.criteria[i]}
	}
	for i := range points {
		point := &points[i]
		for n, j := range point.rows {
			rows[j].Review = append(rows[j].Review, point.beside(n))
		}
		if len(point.About) == 0 {
			rows = append(rows, Row{Review: []*contract.Criterion{point.Item}})
		}
	}
	heavier := func(a, b *contract.Criterion) int { return weight(b.Mark) - weight(a.Mark) }
	for i := range rows {
		slices.SortStableFunc(rows[i].Review, heavier)
	}
	return rows
}

func sameWording(a, b *contract.Criterion) bool {
	sameNotes := a.Note == b.Note && slices.Equal(a.Details, b.Details)
	sameTest := a.Check == b.Check && sameThreshold(a, b)
	return a.Text == b.Text && sameNotes && sameTest
}

func sameThreshold(a, b *contract.Criterion) bool {
	if a.Threshold == nil || b.Threshold == nil {
		return a.Threshold == b.Threshold
	}
	return *a.Threshold == *b.Threshold
}

// Compare returns the rows of round to, with changes measured from round from.
// Both are numbers; from may be 0, for no comparison.
func (c *Contract) Compare(from, to int) []Row {
	if to < 1 || to > len(c.Rounds) {
		return nil
	}
	rows := c.Rounds[to-1].Rows
	if from == to-1 {
		return rows
	}
	rows = slices.DeleteFunc(slices.Clone(rows), func(row Row) bool { return row.Change == ChangeRemoved })
	return withChanges(rows, c.round(from))
}

// round returns the round with a number, or nil.
func (c *Contract) round(number int) *round {
	if number < 1 || number > len(c.rounds) {
		return nil
	}
	return c.rounds[number-1]
}
