package align

import (
	"slices"
	"strings"

	"parley/contract/internal/part"
)

// spokenOf returns the criteria that a point in prose names or quotes.
func (a *attacher) spokenOf(i int) []int {
	item := &a.items[i]
	prose := strings.TrimSpace(item.Text + " " + item.Note)
	if prose == "" {
		return nil
	}
	if item.Mark == part.MarkNew {
		// A request is met by a criterion that says the same, not by one it mentions.
		a.needText()
		b := a.index.bag(prose)
		if best, _ := a.likeliest(i, b, nil); best.score >= 0.65 && a.index.overlap(b, best.to).ofText >= 0.6 {
			return []int{best.to}
		}
		return nil
	}
	// A point on a criterion that is gone does not pass to one that it mentions.
	if named := a.roster.named(prose); named != nil && !a.roster.resembles(item.ID) {
		a.named = append(a.named, i)
		return named
	}
	a.needText()
	var found []int
	for _, quote := range quotations(prose) {
		if k, ok := a.source(i, quote); ok {
			found = append(found, k)
		}
	}
	if found != nil {
		return found
	}
	b := a.index.bag(prose)
	for _, k := range a.index.near(b, i) {
		if entry := a.index.bags[k].words; len(entry) >= 3 && containsRun(b.words, entry) {
			found = append(found, k)
		}
	}
	return found
}

// source returns the one criterion that holds the quoted words.
func (a *attacher) source(i int, quote string) (int, bool) {
	b := a.index.bag(quote)
	if len(b.words) < 2 {
		return 0, false
	}
	holders := slices.DeleteFunc(a.index.near(b, i), func(k int) bool { return !containsRun(a.index.bags[k].words, b.words) })
	if len(holders) == 1 {
		return holders[0], true
	}
	best, second := a.likeliest(i, b, nil)
	return best.to, len(b.words) >= 4 && best.score >= 0.7 && ahead(best.score, second)
}

func containsRun(words, run []string) bool {
	for ; len(words) >= len(run); words = words[1:] {
		if slices.Equal(words[:len(run)], run) {
			return true
		}
	}
	return false
}

func quotations(prose string) []string {
	var quotes []string
	for _, marks := range [...][2]string{{`"`, `"`}, {"“", "”"}, {"「", "」"}, {"『", "』"}, {"«", "»"}, {"‘", "’"}, {" '", "'"}} {
		for rest := " " + prose; ; {
			_, opened, _ := strings.Cut(rest, marks[0])
			quote, after, closed := strings.Cut(opened, marks[1])
			if !closed {
				break
			}
			quotes, rest = append(quotes, quote), after
		}
	}
	return quotes
}
