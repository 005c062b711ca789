package vocab

import (
	"path"
	"regexp"
	"strings"
	"sync"
)

// Name returns the classes of the words in a file's own name, and of those in
// the name of its folder.
func (v *Vocabulary) Name(file string) (own, folder Set) {
	base := path.Base(file)
	return v.All(Spaced(strings.TrimSuffix(base, path.Ext(base)))), v.All(Spaced(path.Base(path.Dir(file))))
}

// Spaced parts the words of a name such as "overallResult" or "sprint3review".
func Spaced(name string) string {
	var out strings.Builder
	for i := range len(name) {
		if i > 0 {
			a, b := name[i-1], name[i]
			if isLower(a) && b >= 'A' && b <= 'Z' || isDigit(a) != isDigit(b) && a < 0x80 && b < 0x80 {
				out.WriteByte(' ')
			}
		}
		out.WriteByte(name[i])
	}
	return out.String()
}

func isLower(b byte) bool { return b >= 'a' && b <= 'z' }

var (
	sprintNumber = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)(?:\bsprint|スプリント|스프린트|冲刺|迭代|спринт)[ _#:-]*(\d+(?:\.\d+)*[a-z]?)(?:[ _-]patch[ _-](\d+))?(?:[^a-z0-9]|$)`)
	})
	ticketNumber = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\b([A-Z]{2,10})-(\d+(?:\.\d+)*)\b`)
	})
)

// notTickets look like a ticket's prefix, but name a standard or a criterion.
const notTickets = " utf sha iso rfc aes gpt cve ac fr sc nfr es http tls wcag "

// Number returns the sprint or ticket that a title or field names, in lower
// case without leading zeros, such as "sprint-3" or "sec-7". It may be empty.
func Number(s string) string {
	if s = s[:min(len(s), 300)]; !strings.ContainsAny(s, "0123456789") {
		return ""
	}
	if m := sprintNumber().FindStringSubmatch(s); m != nil {
		number := "sprint-" + strings.ToLower(trimZeros(m[1]))
		if m[2] != "" {
			number += "-patch-" + trimZeros(m[2])
		}
		return number
	}
	if m := ticketNumber().FindStringSubmatch(s); m != nil {
		if prefix := strings.ToLower(m[1]); !strings.Contains(notTickets, " "+prefix+" ") {
			return prefix + "-" + trimZeros(m[2])
		}
	}
	return ""
}

func trimZeros(n string) string {
	for len(n) > 1 && n[0] == '0' && isDigit(n[1]) {
		n = n[1:]
	}
	return n
}
