// Package terms digests a proposal's terms. The readers decide what is terms;
// this package decides only which differences are mere spacing.
package terms

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"parley/contract/internal/text"
	"parley/contract/internal/vocab"
)

// Digests identify one wording.
type Digests struct {
	Now string
	// Former is the digest that format 1 gave it. A reply may be stamped with that.
	Former string
}

// Join digests two wordings as one.
func Join(a, b Digests) Digests {
	join := func(x, y string) string {
		var both Builder
		both.Exact(x)
		both.Exact(y)
		return both.Digest()
	}
	return Digests{join(a.Now, b.Now), join(a.Former, b.Former)}
}

// Concat digests a block of data and the Markdown around it as one.
func Concat(data, around Digests) Digests {
	concat := func(x, y string) string {
		var both Builder
		both.Exact(x + y)
		return both.Digest()
	}
	return Digests{concat(data.Now, around.Now), concat(data.Former, around.Former)}
}

// Builder collects terms in order. The zero value is ready to use.
type Builder struct {
	// Former makes it digest as format 1 did.
	Former bool
	buf    []byte
}

// Neither byte occurs in UTF-8, so no text can pose as a boundary.
const (
	endOfText  = 0xff
	endOfExact = 0xfe
)

// Text adds prose. Any run of spaces and line ends counts as one space, and as
// none at the edges or beside a script that is written without spaces.
func (b *Builder) Text(s string) {
	if !b.Former {
		s = norm.NFC.String(s)
	}
	last := rune(0)
	for word := range strings.FieldsFuncSeq(s, isSpace) {
		first, _ := utf8.DecodeRuneInString(word)
		if last != 0 && !vocab.Unspaced(last) && !vocab.Unspaced(first) {
			b.buf = append(b.buf, ' ')
		}
		b.buf = append(b.buf, word...)
		last, _ = utf8.DecodeLastRuneInString(word)
	}
	if strings.TrimFunc(s, isSpace) != "" {
		b.buf = append(b.buf, endOfText)
	}
}

func isSpace(r rune) bool { return r == ' ' || r == '\t' || r == '\n' || r == '\r' }

// Exact adds text in which spacing has meaning, such as code, a key or a mark
// of structure. Only line ends and spaces before them are ignored.
func (b *Builder) Exact(s string) {
	for line := range strings.Lines(text.Unix(s)) {
		b.buf = append(append(b.buf, strings.TrimRight(line, " \t\n")...), '\n')
	}
	b.buf = append(b.buf, endOfExact)
}

// Digest returns the digest, in hex, of what has been added so far.
func (b *Builder) Digest() string {
	sum := sha256.Sum256(b.buf)
	return hex.EncodeToString(sum[:])
}

// IsStatus reports whether a word is a bare status, which is no part of the terms.
func IsStatus(words *vocab.Vocabulary, word string, former bool) bool {
	// Exactly would overlook a number, which may be a promised status code.
	if strings.ContainsAny(word, "0123456789") {
		return false
	}
	if former {
		return words.Is(word, vocab.Status)
	}
	classes := words.Exactly(vocab.Spaced(word))
	return classes.Has(vocab.Status, vocab.Tracked) && !classes.Has(vocab.Waiver)
}
