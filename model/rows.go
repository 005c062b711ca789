package model

import (
	"cmp"
	"slices"

	"parley/contract"
)

// rowHistory is what earlier rounds have said of each criterion.
type rowHistory struct {
	objected map[Thread][]int
	asked    map[Thread]int
	talk     map[Thread][]*Message
}

func (c *Contract) fillRounds(notSigned map[Thread]bool) {
	m := rowHistory{objected: map[Thread][]int{}, asked: map[Thread]int{}, talk: map[Thread][]*Message{}}
	saidIn := map[int][]*Message{}
	for _, x := range c.Talk {
		if x.Thread != 0 {
			saidIn[x.Round] = append(saidIn[x.Round], x)
		}
	}
	c.Rounds = make([]Round, len(c.rounds))
	for i, rd := range c.rounds {
		w := &c.Rounds[i]
		*w = Round{Number: i + 1, Proposal: rd.proposal, Amended: rd.amended}
		for _, x := range rd.reviews {
			w.Reviews = append(w.Reviews, x.Reply)
		}
		if review := rd.standingReview(); review != nil {
			w.Verdict = verdictOf(review.Part)
			w.Objections = objections(review.Part)
		}
		for _, x := range saidIn[i+1] {
			m.talk[x.Thread] = append(m.talk[x.Thread], x)
		}
		var before *round
		if i > 0 {
			before = c.rounds[i-1]
			m.noteRequests(before, rd, i)
		}
		w.Points = rd.points()
		w.Rows = withChanges(rd.rows(w.Points), before)
		for j := range w.Rows {
			row := &w.Rows[j]
			row.ObjectedIn = slices.Clip(m.objected[row.Thread])
			row.Talk = slices.Clip(m.talk[row.Thread])
			row.AskedIn = m.asked[row.Thread]
			row.NotSigned = i == len(c.rounds)-1 && notSigned[row.Thread]
		}
		for _, row := range w.Rows {
			if row.Thread != 0 && len(row.Review) > 0 && row.Review[0].Mark == contract.MarkObject {
				m.objected[row.Thread] = append(m.objected[row.Thread], i+1)
			}
		}
	}
}

// noteRequests finds the criteria that a round adds at the last review's request.
func (m rowHistory) noteRequests(before, rd *round, number int) {
	if len(before.reviews) == 0 {
		return
	}
	var requests []contract.Criterion
	for _, point := range before.standingReview().Part.Criteria {
		if point.Mark == contract.MarkNew {
			requests = append(requests, contract.Criterion{Text: cmp.Or(point.Text, point.Note)})
		}
	}
	if len(requests) == 0 {
		return
	}
	old := indexOf(before.threads)
	for i, from := range contract.Align(requests, rd.criteria) {
		if _, was := old[rd.threads[i]]; from >= 0 && !was {
			m.asked[rd.threads[i]] = number
		}
	}
}

// rows lists a round's criteria with the points on each, then the points that
// are about none.
func (rd *round) rows(points []Point) []Row {
	rows := make([]Row, len(rd.criteria))
	for i := range rows {
		rows[i] = Row{Thread: rd.threads[i], Criterion: &rd.criteria[i]}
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
