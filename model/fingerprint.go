package model

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"parley/contract"
)

// fingerprint identifies what a part says, wherever it stands and however it is spaced.
func fingerprint(p *contract.Part) string {
	words := []string{string(p.Role), string(p.Verdict), p.Title, string(p.Answers), fmt.Sprint(p.Round, p.Scope)}
	if p.Unclear {
		words = append(words, "unclear")
	}
	for i := range p.Criteria {
		c := &p.Criteria[i]
		words = append(words, c.ID, c.Text, string(c.Mark), c.Note, c.Check)
		words = append(words, c.Details...)
		if c.Score != nil {
			words = append(words, fmt.Sprint(*c.Score))
		}
	}
	for _, s := range p.Sections {
		if text := strings.Trim(strings.Join(strings.Fields(s.Text), " "), "-*_ "); text != "" {
			words = append(words, text)
		}
	}
	for _, s := range p.Scores {
		words = append(words, s.Name, s.Value, string(s.Mark))
	}
	for _, s := range p.Steps {
		words = append(words, s.ID, s.Text, string(s.Status), s.Time.String())
	}
	if h := p.Handoff; h != nil {
		words = append(words, handoffWords(h)...)
	}
	return digest(words...)
}

func handoffWords(h *contract.Handoff) []string {
	fields := []string{h.BaseCommit, h.Requirement, h.Producer, h.Owner, h.NextGate}
	words := slices.Concat(fields, h.Assumptions, h.ResidualRisk)
	for _, e := range h.Evidence {
		words = append(words, e.Command, e.Result, stated(e.ExitStatus), fmt.Sprint(e.Omitted))
	}
	return append(words, stated(h.AppliedToBase), stated(h.AdjacentChangesCombined), stated(h.SharedSeamVerified))
}

func stated[T int | bool](value *T) string {
	if value == nil {
		return ""
	}
	return fmt.Sprint(*value)
}

func digest(words ...string) string {
	h := sha256.New()
	for _, word := range words {
		_, _ = io.WriteString(h, word) // A hash takes all that it is given.
		_, _ = h.Write([]byte{0})
	}
	return hex.EncodeToString(h.Sum(nil)[:12])
}

// isPrefix reports whether one text is only the start of another.
func isPrefix(start, whole string) bool {
	start = strings.TrimRight(start, " \t\r\n\ufffd")
	return len(start) < len(strings.TrimRight(whole, " \t\r\n")) && strings.HasPrefix(whole, start)
}

// addedNumber returns the highest number that a name has and an older one lacks, or 0.
func addedNumber(old, name string) int {
	numbers := func(s string) []string {
		return strings.FieldsFunc(s, func(c rune) bool { return c < '0' || c > '9' })
	}
	known, highest := numbers(old), 0
	for _, digits := range numbers(name) {
		if at := slices.Index(known, digits); at >= 0 {
			known = slices.Delete(known, at, at+1)
		} else if n, err := strconv.Atoi(digits); err == nil {
			highest = max(highest, n)
		}
	}
	return highest
}

// letters keeps of a text what no formatter changes.
func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsNumber(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}
