package align

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"parley/contract/internal/lazy"
)

// maxNamed is the most criteria that the body of a point can be about. One that
// names more speaks of the whole.
const maxNamed = 3

// placePoint settles which criteria a point of a review speaks of.
func (r *reply) placePoint(i int) {
	item := &r.items[i]
	if item.Stance == Requests {
		if r.found[i] == nil {
			r.found[i] = r.alreadyThere(i)
		}
		return
	}
	named := r.stillNumbered(r.namedInTitle(i))
	// An approval stays with the criterion that its id or wording gave it.
	overrules := item.Stance != Approves || r.found[i] == nil || slices.Contains(named, r.found[i][0])
	switch {
	case named != nil && overrules:
		r.found[i] = named
	case r.found[i] != nil:
	case r.roster.resembles(item.ID):
		// A point on a criterion that is gone does not pass to one that it mentions.
	case item.Stance != Approves:
		// What an approving remark mentions in passing is not thereby approved.
		r.found[i] = r.spokenOf(i)
	}
}

// alreadyThere returns the criterion that says what a request asks for, if one does.
func (r *reply) alreadyThere(i int) []int {
	x := r.texts()
	b := x.bag(r.items[i].Text + " " + r.items[i].Note)
	for _, k := range x.near(b, i) {
		if l := x.link(i, b, k); l.likeness >= 0.65 && l.ofText >= 0.6 {
			return []int{k}
		}
	}
	return nil
}

// namedInTitle returns the criteria that a point's id and title name, by id or by position.
func (r *reply) namedInTitle(i int) []int {
	item := &r.items[i]
	title := item.Text
	if label, _, labelled := strings.Cut(item.Note, ":"); title == "" && labelled {
		// The note may open with a list, as in "Criteria 1, 3 and 4: fine".
		title = openingIDs(label)
	}
	cited := slices.Concat(r.cited(item)...)
	citesWording := item.Text != "" && (cited != nil || r.criteriaWith()[Plain(item.Text)] != nil)
	switch {
	case r.found[i] != nil && citesWording:
		// The title is the criterion's wording, and what that names is beside the point.
		return nil
	case cited != nil && !isBareNumber(item.ID) && r.found[i] == nil:
		return r.choose(i, cited)
	case cited == nil && r.roster.resembles(item.ID):
		return nil
	case item.Stance == Approves:
		return r.roster.named(opening().FindString(lower(cmp.Or(title, item.Note))))
	case !isBareNumber(item.ID):
		title = item.ID + " " + title
	}
	return r.roster.named(title)
}

// stillNumbered leaves out the criteria that the reply knows by other ids, as a
// review of an earlier numbering does.
func (r *reply) stillNumbered(named []int) []int {
	if named = slices.DeleteFunc(named, func(k int) bool { return r.ids.moved[k] }); len(named) == 0 {
		return nil
	}
	return named
}

// spokenOf returns the criteria that a point's prose names, quotes or is about.
func (r *reply) spokenOf(i int) []int {
	item := &r.items[i]
	prose := item.Text + "\n" + item.Note
	if named := r.roster.named(item.title()); named != nil && len(named) <= maxNamed {
		return r.stillNumbered(named)
	}
	named := r.roster.named(item.Note)
	if named == nil {
		named = r.calledByName(prose)
	}
	quoted, length := r.quoted(i, prose)
	const wholeSentence = 5
	switch {
	case length >= wholeSentence && !slices.Contains(named, quoted):
		return []int{quoted}
	case len(named) > maxNamed, len(named) > 1 && item.Stance == Unmarked && item.Text != "":
		return nil
	case named != nil:
		return r.stillNumbered(named)
	}
	if subject := r.subjectOf(i, prose); subject != nil || length == 0 {
		return subject
	}
	return []int{quoted}
}

var hyphenatedName = lazy.Regexp(`\w+(?:[-_]\w+)+`)

// calledByName returns the criteria whose whole text is a name, such as
// "A-4-Upload", that the prose uses.
func (r *reply) calledByName(prose string) []int {
	var named []int
	for _, name := range hyphenatedName().FindAllString(prose, maxRange) {
		if bearers := r.criteriaWith()[Plain(name)]; len(bearers) == 1 && !slices.Contains(named, bearers[0]) {
			named = append(named, bearers[0])
		}
	}
	return named
}

// quoted returns the criterion whose text or check the prose quotes at greatest
// length, and that length in words. A quotation that several hold counts for none.
func (r *reply) quoted(i int, prose string) (criterion, length int) {
	x := r.wordings()
	for _, quote := range quotations(prose) {
		b := x.bag(quote)
		if len(b.words) < 2 || len(b.words) <= length {
			continue
		}
		holders := slices.DeleteFunc(x.near(b, i), func(k int) bool { return !containsRun(x.bags[k].words, b.words) })
		if len(holders) == 1 {
			criterion = holders[0]
			length = len(b.words)
		}
	}
	return criterion, length
}

// subjectOf returns the criterion with which a point shares much more than with
// any other, or the few look-alikes that share it. Words of the title count twice.
func (r *reply) subjectOf(i int, prose string) []int {
	x := r.wordings()
	title, whole := x.bag(r.items[i].title()), x.bag(prose)
	group := r.roster.groupNamedIn(r.items[i].title())
	var links []link
	for _, k := range x.candidates(whole, i, slices.Concat(x.near(title, i), around(group, i))) {
		if group == nil || holds(group, k) {
			l := x.link(i, whole, k)
			// Dividing by the root of its length keeps a long criterion from drawing every point.
			l.score = (l.rare + x.overlap(title, k).rare) / math.Sqrt(x.bags[k].weight+4)
			links = append(links, l)
		}
	}
	slices.SortStableFunc(links, func(a, b link) int { return cmp.Compare(b.score, a.score) })
	// Only an objection is worth showing beside criteria that it may not be about.
	most := 1
	if r.items[i].Stance == Objects {
		most = min(maxNamed, len(r.criteria)/2)
	}
	var subjects []int
	for n, l := range links[:min(len(links), max(most, 1))] {
		if l.telling < 2 || l.score < 0.7 {
			break
		}
		subjects = append(subjects, l.to)
		if n+1 == len(links) || l.score >= 1.3*links[n+1].score {
			return subjects
		}
	}
	if group != nil && r.items[i].Stance == Objects {
		// It is about the group, and stands beside the member that it is most like.
		return []int{links[0].to}
	}
	return nil
}

func containsRun(words, run []string) bool {
	for ; len(words) >= len(run); words = words[1:] {
		if slices.Equal(words[:len(run)], run) {
			return true
		}
	}
	return false
}

var quotation = lazy.Regexp("(?s)```\\w*(.*?)```|`([^`]+)`|" +
	`"([^"]+)"|“(.+?)”|「(.+?)」|『(.+?)』|«(.+?)»|‘(.+?)’|\B'([^']+)'\B`)

// quotations returns what prose sets in quotation marks or as code. A block of
// code is given whole, and line by line.
func quotations(prose string) []string {
	const most = 64
	var quotes []string
	for _, match := range quotation().FindAllStringSubmatch(prose, most) {
		quotes = append(quotes, strings.Join(match[1:], ""))
		if block := match[1]; block != "" {
			quotes = append(quotes, strings.SplitN(block, "\n", most)...)
		}
	}
	return quotes
}
