package model

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"parley/contract"
)

// mostRemarkedOn is how many criteria a point with no mark can be about. One
// that names more is a remark on the whole.
const mostRemarkedOn = 3

// Point is one thing that a review says, with the criteria that it is about.
type Point struct {
	Item *contract.Criterion
	// About is empty when the point stands with the remarks on the whole.
	About []*contract.Criterion
	// Names cites those criteria: by id, else by position, as in "#2".
	Names []string
	// Words are its title and its note, less what only repeats the criterion.
	Words string

	// rows are the positions of About in the round.
	rows []int
}

// Blocks reports whether the point asks for a change.
func (p *Point) Blocks() bool {
	return p.Item.Mark == contract.MarkObject || p.Item.Mark == contract.MarkNew
}

// IsNote reports whether the point is about no criterion, and asks for no change.
func (p *Point) IsNote() bool { return len(p.About) == 0 && p.Item.Mark == "" }

// points lines up the standing review with the round's criteria, in the review's order.
func (rd *round) points() []Point {
	if len(rd.reviews) == 0 {
		return nil
	}
	review := rd.standingReview()
	at := indexOf(rd.threads)
	points := make([]Point, len(review.Threads))
	for i, threads := range review.Threads {
		p := &points[i]
		p.Item = &review.Part.Criteria[i]
		if p.Item.Mark == "" && len(threads) > mostRemarkedOn {
			threads = nil
		}
		for _, thread := range threads {
			if j, present := at[thread]; present {
				p.rows = append(p.rows, j)
				p.About = append(p.About, &rd.criteria[j])
				p.Names = append(p.Names, cmp.Or(rd.criteria[j].ID, fmt.Sprint("#", j+1)))
			}
		}
		p.Words = p.words()
	}
	return points
}

func (p *Point) words() string {
	title := p.Item.Text
	if len(p.About) == 0 {
		title = strings.TrimSpace(p.Item.ID + " " + title)
	} else if onlyRepeats(p.Item, p.About[0]) {
		title = ""
	}
	lines := append([]string{titled(title, p.Item.Note)}, p.Item.Details...)
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

// titled joins a title and its note, unless one holds the other.
func titled(title, note string) string {
	switch {
	case strings.Contains(note, title):
		return note
	case strings.Contains(title, note):
		return title
	}
	return strings.TrimRight(title, ".:") + ": " + note
}

// onlyRepeats reports whether a point's title says no more than its criterion.
// Beside a tick, a loose paraphrase says no more either.
func onlyRepeats(point, criterion *contract.Criterion) bool {
	if strings.Contains(criterion.Text, point.Text) {
		return true
	}
	words := func(text string) []string {
		return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
			return !unicode.IsLetter(r) && !unicode.IsDigit(r)
		})
	}
	known := words(criterion.ID + " " + criterion.Text)
	title := words(point.Text)
	fresh := slices.DeleteFunc(slices.Clone(title), func(word string) bool { return slices.Contains(known, word) })
	return len(fresh) == 0 || point.Mark == contract.MarkOK && 3*len(fresh) <= len(title)
}

// beside returns the point as it stands beside the nth of its criteria. The
// words go with the first; the others have the mark, and say where the words are.
func (p *Point) beside(n int) *contract.Criterion {
	shown := *p.Item
	shown.Details = nil
	switch {
	case n > 0 && shown.Mark == contract.MarkOK:
		shown.Note = ""
	case n > 0:
		shown.Note = "see " + p.Names[0]
	default:
		shown.Note = p.Words
	}
	return &shown
}
