package align

import "slices"

// link is a possible match of an entry of the later list with one of the earlier.
type link struct {
	from, to int
	overlap
	// likeness is what the wording says for it, from 0 to 1.
	likeness float64
	order    order
	// score is what all the evidence says for it. At 0 the link is ruled out.
	score float64
}

// order says how well a link's place agrees with that of the other links.
type order int

const (
	outOfOrder order = iota
	// inOrder links lie on the best run of matches that keeps both lists' order.
	inOrder
	// inStep links also keep their distance from the match before or after them,
	// and enclosed links from both. The ends of the lists count as matches.
	inStep
	enclosed
)

// markOrder sets the order of links, which are sorted by from. The lists have
// the given lengths.
func markOrder(links []link, later, earlier int) {
	run := heaviestRun(links, earlier)
	shift := func(n int) int {
		switch {
		case n < 0:
			return 0
		case n == len(run):
			return earlier - later
		}
		return links[run[n]].to - links[run[n]].from
	}
	for n, at := range run {
		links[at].order = inOrder
		for _, neighbour := range [...]int{n - 1, n + 1} {
			if shift(neighbour) == shift(n) {
				links[at].order++
			}
		}
	}
}

// heaviestRun returns the links that rise in both lists and have the greatest
// likeness in all. It is the weighted longest increasing subsequence.
func heaviestRun(links []link, earlier int) []int {
	// A run is known by its last link, counted from 1; 0 is the empty run.
	total, previous := make([]float64, len(links)+1), make([]int, len(links)+1)
	// ends is a Fenwick tree of the heaviest run that ends before each position.
	ends := make([]int, earlier+1)
	heaviestBefore := func(position int) (best int) {
		for ; position > 0; position &= position - 1 {
			if total[ends[position]] > total[best] {
				best = ends[position]
			}
		}
		return best
	}
	for start, end := 0, 0; start < len(links); start = end {
		for ; end < len(links) && links[end].from == links[start].from; end++ {
			previous[end+1] = heaviestBefore(links[end].to)
			total[end+1] = total[previous[end+1]] + links[end].likeness
		}
		for at := start; at < end; at++ {
			for position := links[at].to + 1; position <= earlier; position += position & -position {
				if links[at].likeness > 0 && total[at+1] > total[ends[position]] {
					ends[position] = at + 1
				}
			}
		}
	}
	var run []int
	for last := heaviestBefore(earlier); last > 0; last = previous[last] {
		run = append(run, last-1)
	}
	slices.Reverse(run)
	return run
}

// minRaise is the least by which a bid raises a price. It bounds the bids for
// one entry, and the result is the best to within this much for each match.
const minRaise = 0.001

// assign picks the links, at most one for each entry of either list, that are
// worth most in all. It returns the pick for each entry of the later list, or nil.
//
// It is an auction: each entry bids for the match that is worth most to it at
// today's prices, and one that is outbid tries again. A link is worth the cube
// of its score, so that two poor matches do not break up a good one.
func assign(links []link, later, earlier int) []*link {
	options := make([][]link, later)
	for start, end := 0, 0; start < len(links); start = end {
		for end < len(links) && links[end].from == links[start].from {
			end++
		}
		options[links[start].from] = links[start:end]
	}
	picks, holders := make([]*link, later), make([]*link, earlier)
	prices := make([]float64, earlier)
	for next := range options {
		for bidder := next; bidder >= 0; {
			pick, margin := bestBuy(options[bidder], prices)
			picks[bidder] = pick
			if pick == nil {
				break
			}
			prices[pick.to] += margin + minRaise
			bidder = -1
			if outbid := holders[pick.to]; outbid != nil {
				bidder = outbid.from
			}
			holders[pick.to] = pick
		}
	}
	return picks
}

// bestBuy returns the link that is worth most beyond its price, if any is, and
// by how much it beats the next.
func bestBuy(options []link, prices []float64) (pick *link, margin float64) {
	var best, second float64
	for i := range options {
		l := &options[i]
		gain := l.score*l.score*l.score - prices[l.to]
		if gain > best {
			second = best
			best = gain
			pick = l
		} else {
			second = max(second, gain)
		}
	}
	return pick, best - second
}

// raised returns a likeness with a share of what it lacks made up by other evidence.
func raised(likeness, help float64) float64 { return likeness + help*(1-likeness) }
