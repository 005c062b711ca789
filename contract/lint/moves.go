package lint

import (
	"slices"

	"parley/contract"
	"parley/contract/internal/align"
)

// maxHeirs bounds the criteria that are searched for the words that one has lost.
const maxHeirs = 200

// heirsOf returns the other criteria, new or reworded since, that hold what c has
// lost of an earlier wording, as when it was split.
func (s *subject) heirsOf(was wording, c *criterion) []*contract.Criterion {
	old := align.WordSet(wholeText(was.Criterion))
	lost := old.Without(align.WordSet(wholeText(c.Criterion)))
	if len(lost) == 0 {
		return nil
	}
	var heirs []*contract.Criterion
	for _, other := range s.past.changed() {
		if other.thread == c.thread || other.last().round <= was.round {
			continue
		}
		held := lost.Common(other.newWords)
		holdsMost := held >= 2 && 2*held > len(lost)
		isPiece := held >= 1 && 2*old.Common(other.newWords) > len(other.newWords)
		if holdsMost || isPiece {
			heirs = append(heirs, other.now)
		}
	}
	return heirs
}

// absorbedBy returns the last wordings of the criteria that an agent merged into this one.
func (p *past) absorbedBy(t *trail) []wording {
	var wordings []wording
	for _, thread := range t.absorbed {
		guest := p.trail(thread)
		amendedSince := t.amendment() >= 0 && t.wordings[t.amendment()].round > guest.seen
		if guest.merged && !amendedSince {
			wordings = append(wordings, *guest.last())
		}
	}
	return wordings
}

// changed is a criterion with the words that it did not have in the first round.
type changed struct {
	*trail
	newWords align.Set
}

func (p *past) listChanged(latest int) []changed {
	var list []changed
	for i := range p.trails {
		t := &p.trails[i]
		if t.seen < latest || t.last().round == 0 || len(list) == maxHeirs {
			continue
		}
		words := align.WordSet(wholeText(t.now))
		if first := t.wordings[0]; first.round == 0 {
			words = words.Without(align.WordSet(wholeText(first.Criterion)))
		}
		list = append(list, changed{t, words})
	}
	return list
}

// noteMerges finds the criteria that a round merged into others.
func (p *past) noteMerges(before, after *Round) {
	if before.Proposal == nil || slices.Equal(before.Threads, after.Threads) {
		return
	}
	position := make(map[Thread]int, len(before.Threads))
	for i, thread := range before.Threads {
		position[thread] = i + 1
	}
	origin := make([]int, len(after.Threads))
	for i, thread := range after.Threads {
		origin[i] = position[thread] - 1
	}
	into, _ := contract.MergesAndSplits(before.Proposal.Criteria, after.Proposal.Criteria, origin)
	for i, at := range into {
		if at >= 0 {
			host := p.trail(after.Threads[at])
			host.absorbed = append(host.absorbed, before.Threads[i])
			p.trail(before.Threads[i]).merged = true
		}
	}
}
