// Package align follows a criterion from one wording to the next, and into the
// reviews and grades that speak of it. It compares text and labels only, and
// reads no file.
package align

import "strings"

// Item is a criterion, or what a reply says of one. In a reply, ID and Text are
// what it cites of the criterion, and Note is what it says.
type Item struct {
	ID, Text, Group, Check, Note string
	Details                      []string
	Stance                       Stance
}

// Stance is as much of an item's mark as matching needs.
type Stance int

// Objects, Approves and Requests belong to reviews; the rest to grades and handoffs.
const (
	Unmarked Stance = iota
	Objects
	Approves
	Requests
	Passes
	DoesNotPass
)

// wording returns all that a criterion says: its text, check and details.
func (c *Item) wording() string {
	if c.Check == "" && len(c.Details) == 0 {
		return c.Text
	}
	return c.Text + "\n" + c.Check + "\n" + strings.Join(c.Details, "\n")
}

// title returns what heads a point: the wording that it cites, else the first line of a longer note.
func (c *Item) title() string {
	if first, _, more := strings.Cut(c.Note, "\n"); c.Text == "" && more {
		return first
	}
	return c.Text
}

// namedText is a criterion's text, after its id if that is made of words.
func (c *Item) namedText() string {
	if isName(c.ID) {
		return c.ID + " " + c.Text
	}
	return c.Text
}

func givesResult(c Item) bool { return c.Stance == Passes || c.Stance == DoesNotPass }
