// Package terms digests a proposal's terms. The readers decide what is terms;
// this package decides only which differences are mere spacing.
package terms

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"unicode/utf8"

	"parley/contract/internal/part"
)

// Builder collects terms in order. The zero value is ready to use.
type Builder struct {
	buf []byte
}

// Neither byte occurs in UTF-8, so no text can pose as a boundary.
const (
	endOfText  = 0xff
	endOfExact = 0xfe
)

// Text adds prose. Any run of spaces and line ends counts as one space, and as
// none at the edges or beside a script that is written without spaces.
func (b *Builder) Text(s string) {
	start, gap, last := len(b.buf), false, rune(0)
	for _, r := range s {
		if r == ' ' || r == '\t' || r == '\n' || r == '\r' {
			gap = true
			continue
		}
		if gap && last != 0 && !Unspaced(last) && !Unspaced(r) {
			b.buf = append(b.buf, ' ')
		}
		b.buf, gap, last = utf8.AppendRune(b.buf, r), false, r
	}
	if len(b.buf) > start {
		b.buf = append(b.buf, endOfText)
	}
}

// Exact adds text in which spacing has meaning, such as code, a key or a mark
// of structure. Only line ends and spaces before them are ignored.
func (b *Builder) Exact(s string) {
	if strings.IndexByte(s, '\r') >= 0 {
		s = strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n")
	}
	for line := range strings.Lines(s) {
		b.buf = append(append(b.buf, strings.TrimRight(line, " \t\n")...), '\n')
	}
	b.buf = append(b.buf, endOfExact)
}

// Include adds all that another builder holds.
func (b *Builder) Include(other *Builder) {
	sum := sha256.Sum256(other.buf)
	b.Exact(hex.EncodeToString(sum[:]))
}

// Digest returns the digest of what has been added so far.
func (b *Builder) Digest() part.Digest {
	sum := sha256.Sum256(b.buf)
	return part.Digest(hex.EncodeToString(sum[:]))
}

// Unspaced reports whether the rune is Chinese or Japanese, where a line may be
// wrapped between any two characters.
func Unspaced(r rune) bool {
	return r >= 0x3000 && r <= 0x30ff || r >= 0x3400 && r <= 0x9fff || r >= 0xff00 && r <= 0xffef
}
