package align

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"parley/contract/internal/lazy"
)

const (
	idPattern     = `\b[a-z]{1,8}(?:-[a-z]{1,8})?[-_]?\d+(?:[.-]\d+)*[a-z]?\b`
	rangePattern  = idPattern + `\s*(?:[-–~]|\.\.|to|through)\s*` + idPattern
	idListPattern = idPattern + `(?:/\d+\b)*`
	// numbersPattern matches "criteria 1, 3 and 4".
	numbersPattern = `(?:\bcriteri(?:on|a|o)|\bchecks?|\b[as]c|标准|基準|기준)\s*#?\d+(?:[.-]\d+)?\b` +
		`(?:\s*(?:, and|[,/&–~、]|and|to|through)\s*#?\d+(?:[.-]\d+)?\b)*`
	mentionPattern = rangePattern + `|` + numbersPattern + `|` + idListPattern
	listNoun       = `(?:criterion|dod|bullet|acceptance criterion)`
)

var ordinals = []string{"first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"}

var (
	mention = lazy.Regexp(mentionPattern)
	opening = lazy.Regexp(`^(?:` + mentionPattern + `)(?:\s*(?:, and|[,/&、]|and)\s*(?:` + mentionPattern + `))*`)
	// position matches "DoD #2", "the second criterion", "第2条" and the like.
	position = lazy.Regexp(`\b` + listNoun + `(?: item)?\s*[-#]?\s*(\d+)\b|` +
		`\b(\d+(?:st|nd|rd|th)|last|` + strings.Join(ordinals, "|") + `) ` + listNoun + `|` +
		`第\s*(\d+)\s*[条项個个]|(\d+)\s*(?:番目|つ目|번째)`)
	// numberedWord matches what may be a group's label, such as "Workstream 1", "WS1" or "Feature B".
	numberedWord = lazy.Regexp(`\b([a-z]+)(?:[ -]?\d+| [a-z])\b`)
	// idInGroup matches ids that count within something else, as in "F3-C1/C2" and "Feature 3 C7".
	idInGroup = lazy.Regexp(`\b([a-z]+) ?\d+[ -]c\d+(?:/c?\d+)*\b`)
	// placeInGroup matches the "#2" that may follow a group's label.
	placeInGroup = lazy.Regexp(`^[\s,:/-]*(?:#|item|check|test|ac|d)\s*[-#]?(\d+)\b`)
)

// openingIDs returns the ids with which a text opens, if they are several or a
// range. Prose that opens with one id is left to be weighed with its wording.
func openingIDs(text string) string {
	if !strings.ContainsFunc(text[:min(len(text), 16)], digit) {
		return ""
	}
	if ids := opening().FindString(lower(text)); len(parseLabels(ids)) > 1 {
		return ids
	}
	return ""
}

// named returns the criteria that prose names beyond doubt, by position or by id.
func (r *roster) named(prose string) []int {
	prose = lower(prose)
	var named []int
	for rest := prose; len(named) <= maxNamed; {
		group, end := r.groupLabelledIn(rest)
		if group == nil {
			break
		}
		rest = rest[end:]
		own := rest
		if next, end := r.groupLabelledIn(rest); next != nil {
			own = rest[:end]
		}
		named = append(named, positionsIn(own, group, placeInGroup(), position())...)
	}
	if named != nil {
		return named
	}
	if r.unlabelled {
		prose = withoutIDsInGroups(prose)
	}
	for _, ids := range mention().FindAllString(prose, maxRange) {
		if strings.HasPrefix(ids, "criteria") {
			ids = strings.ReplaceAll(ids, "-", "–")
		}
		cited := r.cited(ids)
		if cited == nil {
			cited = r.cited(strings.ReplaceAll(ids, " to ", ","))
		}
		for _, namesakes := range cited {
			if len(namesakes) == 1 || r.inMainList(namesakes) {
				named = append(named, namesakes[0])
			}
		}
	}
	if named == nil && len(r.groupsByNumber) <= 1 {
		named = positionsIn(prose, r.all, position())
	}
	slices.Sort(named)
	return slices.Compact(named)
}

// withoutIDsInGroups takes out the ids that count within a part of the contract,
// and so give no place in the whole list. A sprint or a round is no such part.
func withoutIDsInGroups(prose string) string {
	return idInGroup().ReplaceAllStringFunc(prose, func(id string) string {
		word := idInGroup().FindStringSubmatch(id)[1]
		if abbreviates(word, "sprint") || abbreviates(word, "round") {
			return id
		}
		return " "
	})
}

// positionsIn returns the members of a list whose positions the prose gives.
func positionsIn(prose string, members []int, patterns ...*regexp.Regexp) []int {
	var named []int
	for _, p := range patterns {
		for _, match := range p.FindAllStringSubmatch(prose, maxNamed) {
			word := strings.Join(match[1:], "")
			nth, err := strconv.Atoi(strings.TrimRight(word, "stndrh"))
			if word == "last" {
				nth = len(members)
			} else if err != nil {
				nth = slices.Index(ordinals, word) + 1
			}
			if 1 <= nth && nth <= len(members) {
				named = append(named, members[nth-1])
			}
		}
	}
	return named
}

// groupNamedIn returns the criteria of the numbered group that prose names, or nil.
func (r *roster) groupNamedIn(prose string) []int {
	members, _ := r.groupLabelledIn(lower(prose))
	return members
}

// groupLabelledIn is groupNamedIn for prose in lower case. It also returns where the label ends.
func (r *roster) groupLabelledIn(prose string) (members []int, end int) {
	if len(r.groupsByNumber) == 0 {
		return nil, 0
	}
	for _, at := range numberedWord().FindAllStringSubmatchIndex(prose, maxRange) {
		word, number := prose[at[2]:at[3]], strings.TrimLeft(prose[at[3]:at[1]], " -")
		for _, g := range r.groupsByNumber[number] {
			// A letter, unlike a number, follows many words by chance.
			shortened := digit(rune(number[0])) && (abbreviates(word, g.word) || abbreviates(g.word, word))
			if shortened || word == g.word {
				return g.members, at[1]
			}
		}
	}
	return nil, 0
}

// abbreviates reports whether short is the word, or is made of its first letter
// and some later ones, as "ws" of "workstream".
func abbreviates(short, word string) bool {
	if short[0] != word[0] {
		return false
	}
	for _, letter := range short {
		_, rest, found := strings.Cut(word, string(letter))
		if !found {
			return false
		}
		word = rest
	}
	return true
}
