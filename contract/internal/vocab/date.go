package vocab

import (
	"regexp"
	"strings"
	"sync"
	"time"
)

var dateStamp = sync.OnceValue(func() *regexp.Regexp {
	const (
		month   = `(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?`
		numeric = `\d{4}[-/.年]\d\d?[-/.月]\d\d?日?|\d\d?[/.]\d\d?[/.]\d{4}`
		worded  = month + ` \d\d?,? \d{4}|\d\d? ` + month + ` \d{4}`
		zone    = `(?: ?(?:Z|[+-]\d\d:?\d\d|[ap]m|UTC|GMT|[A-Z]{1,2}[SDE]T)\b)?`
		clock   = `(?:[T, ]+(?:at )?\d\d?:\d\d(?::\d\d(?:\.\d+)?)?` + zone + `)?`
	)
	return regexp.MustCompile(`(?i)(?:\bon )?(?:` + numeric + `|` + worded + `)` + clock)
})

// WithoutDates drops the dates and times from a short text.
func WithoutDates(s string) string {
	// The pattern is slow, and most text holds no year of this century.
	if len(s) > 120 || !strings.Contains(s, "20") {
		return s
	}
	return dateStamp().ReplaceAllString(s, "")
}

// DateIn returns the first date in a text, as UTC where it has no zone, or the zero time.
func DateIn(s string) time.Time {
	if !strings.Contains(s, "20") {
		return time.Time{}
	}
	stamp := strings.TrimPrefix(dateStamp().FindString(Clip(s)), "on ")
	stamp = strings.NewReplacer("T", " ", "/", "-", " UTC", "", " at ", " ", ", ", " ").Replace(stamp)
	for _, clock := range []string{" 15:04:05Z07:00", " 15:04Z07:00", " 15:04:05", " 15:04", ""} {
		if t, err := time.Parse(time.DateOnly+clock, stamp); err == nil {
			return t
		}
	}
	return time.Time{}
}
