package align

import (
	"math"
	"math/bits"
	"slices"
	"unicode/utf8"
)

const (
	// reach bounds the entries that one search looks at, which keeps the whole
	// linear however alike the texts are.
	reach = 192
	// shortlist is how many of those are compared in full.
	shortlist = 6
)

// bag is a text as a set of weighted words.
type bag struct {
	words []string
	// known holds the sorted numbers of the words that the index has.
	known  []int32
	weight float64
}

// index finds the texts that share rare words with another.
type index struct {
	numbers map[string]int32
	holders [][]int32
	weights []float64
	bags    []bag
	votes   []float64
	// sets holds, as bits, the holders of the common words asked for so far.
	sets map[int32][]uint64
}

func newIndex(texts []string) *index {
	x := &index{
		numbers: make(map[string]int32, len(texts)*2),
		bags:    make([]bag, len(texts)),
		votes:   make([]float64, len(texts)),
		sets:    map[int32][]uint64{},
	}
	for i, text := range texts {
		b := &x.bags[i]
		b.words = Words(text)
		b.known = make([]int32, 0, len(b.words))
		for _, word := range b.words {
			n, ok := x.numbers[word]
			if !ok {
				n = int32(len(x.holders))
				x.numbers[word] = n
				x.holders = append(x.holders, nil)
			}
			if h := x.holders[n]; len(h) == 0 || h[len(h)-1] != int32(i) {
				x.holders[n] = append(h, int32(i))
				b.known = append(b.known, n)
			}
		}
		slices.Sort(b.known)
	}
	// A word in one text weighs 1, and a word in every text about a third.
	x.weights = make([]float64, len(x.holders))
	scale := math.Log(float64(len(texts) + 2))
	for n, h := range x.holders {
		x.weights[n] = 1 - 0.7*math.Log(float64(len(h)))/scale
		for _, i := range h {
			x.bags[i].weight += x.weights[n]
		}
	}
	return x
}

func (x *index) bag(text string) bag {
	b := bag{words: Words(text)}
	var unknown []string
	for _, word := range b.words {
		if n, ok := x.numbers[word]; ok {
			b.known = append(b.known, n)
		} else {
			unknown = append(unknown, word)
		}
	}
	slices.Sort(b.known)
	slices.Sort(unknown)
	b.known = slices.Compact(b.known)
	for _, n := range b.known {
		b.weight += x.weights[n]
	}
	b.weight += 0.8 * float64(len(slices.Compact(unknown)))
	return b
}

// candidates returns the texts near b, the one at the expected position and the
// others given, each once.
func (x *index) candidates(b bag, expected int, others []int) []int {
	all := append(x.near(b, expected), others...)
	if expected < len(x.bags) {
		all = append(all, expected)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// around returns the few of the sorted positions that are nearest to one.
func around(positions []int, expected int) []int {
	at, _ := slices.BinarySearch(positions, expected)
	return positions[max(at-shortlist, 0):min(at+shortlist, len(positions))]
}

// link compares b, the text at position from of its list, with one of the index's.
func (x *index) link(from int, b bag, to int) link {
	o := x.overlap(b, to)
	return link{from: from, to: to, overlap: o, likeness: o.asLikeness()}
}

// near returns the texts most likely to be like b. Where a word is too common
// to follow everywhere, it is followed around the position expected.
func (x *index) near(b bag, expected int) []int {
	rarest := slices.Clone(b.known)
	slices.SortStableFunc(rarest, func(m, n int32) int { return len(x.holders[m]) - len(x.holders[n]) })
	var voted []int32
	left := reach
	if len(rarest) > 0 && len(x.holders[rarest[0]]) > reach/4 {
		voted = x.holdingMost(rarest)
		for _, i := range voted {
			x.votes[i] = b.weight
		}
	}
	for _, n := range rarest {
		h := x.holders[n]
		if len(h) > left && left < reach {
			// Rarer words have spoken, and a part of this one's holders would add only noise.
			break
		}
		if len(h) > left {
			at, _ := slices.BinarySearch(h, int32(expected))
			from := min(max(at-left/2, 0), len(h)-left)
			h = h[from : from+left]
		}
		for _, i := range h {
			if x.votes[i] == 0 {
				voted = append(voted, i)
			}
			x.votes[i] += x.weights[n]
		}
		if left -= len(h); left == 0 {
			break
		}
	}
	return x.leaders(b, voted, expected)
}

// holdingMost returns a few texts that hold as many of the words as can be held
// together. It tells apart texts that are only combinations of common words.
func (x *index) holdingMost(words []int32) []int32 {
	held, both := slices.Clone(x.set(words[0])), make([]uint64, len(x.bags)/64+1)
	for _, n := range words[1:min(len(words), 32)] {
		var some uint64
		for k, set := range x.set(n) {
			both[k] = held[k] & set
			some |= both[k]
		}
		if some != 0 {
			copy(held, both)
		}
	}
	var texts []int32
	for k, set := range held {
		for ; set != 0 && len(texts) < reach/4; set &= set - 1 {
			texts = append(texts, int32(64*k+bits.TrailingZeros64(set)))
		}
	}
	return texts
}

func (x *index) set(word int32) []uint64 {
	if x.sets[word] == nil {
		set := make([]uint64, len(x.bags)/64+1)
		for _, i := range x.holders[word] {
			set[i/64] |= 1 << (i % 64)
		}
		x.sets[word] = set
	}
	return x.sets[word]
}

// leaders returns the shortlist, and clears the votes.
func (x *index) leaders(b bag, voted []int32, expected int) []int {
	best := make([]int, 0, shortlist+1)
	for _, v := range voted {
		i := int(v)
		x.votes[i] = x.votes[i]/(3*b.weight+x.bags[i].weight) - 1e-9*math.Abs(float64(i-expected))
		at := len(best)
		for at > 0 && x.votes[best[at-1]] < x.votes[i] {
			at--
		}
		if at < shortlist {
			best = slices.Insert(best, at, i)
			best = best[:min(len(best), shortlist)]
		}
	}
	for _, i := range voted {
		x.votes[i] = 0
	}
	return best
}

// overlap is what a text shares with one of the index's.
type overlap struct {
	// words counts those shared, and telling those of them that few entries have.
	words, telling int
	// ofText and ofEntry are the shares of each side's weight.
	ofText, ofEntry float64
	// rare adds up the shared words, each divided by the number of entries that have it.
	rare float64
}

func (x *index) overlap(b bag, i int) overlap {
	var o overlap
	shared := 0.0
	for p, q := b.known, x.bags[i].known; len(p) > 0 && len(q) > 0; {
		switch {
		case p[0] < q[0]:
			p = p[1:]
		case p[0] > q[0]:
			q = q[1:]
		default:
			o.words++
			if len(x.holders[p[0]]) <= max(2, len(x.bags)/4) {
				o.telling++
			}
			shared += x.weights[p[0]]
			o.rare += 1 / float64(len(x.holders[p[0]]))
			p = p[1:]
			q = q[1:]
		}
	}
	if o.words > 0 {
		o.ofText = shared / b.weight
		o.ofEntry = shared / x.bags[i].weight
	}
	return o
}

// asLikeness runs from 0 to 1. It is high too where one text is a shortening of
// the other, unless the two share just one word.
func (o overlap) asLikeness() float64 {
	if o.words == 0 {
		return 0
	}
	both := 2 * o.ofText * o.ofEntry / (o.ofText + o.ofEntry)
	if o.words == 1 {
		return both
	}
	trust := min(0.2*float64(o.words), 0.7)
	return (1-trust)*both + trust*max(o.ofText, o.ofEntry)
}

// dense reports whether most of the text is in a script without spaces.
func (b bag) dense() bool {
	n := 0
	for _, word := range b.words {
		if r, _ := utf8.DecodeRuneInString(word); unspaced(r) {
			n++
		}
	}
	return 2*n > len(b.words)
}
