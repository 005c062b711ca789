package main

import (
	"fmt"
	"path/filepath"
	"time"

	"parley/cmd/tools/terminal"
)

// idle leaves both programs open, side by side, for the same half minute.
func (b *bench) idle() []row {
	const span = 30 * time.Second
	dir := b.seen(usual(100))
	peer, _ := b.openPeer(filepath.Join(dir, proposalName(1, 3)))
	ours := b.openParley(dir)
	defer ours.quit()
	defer peer.quit()
	ours.until(showsAll)
	time.Sleep(settling)
	used, peerUsed := ours.cpu(), peer.cpu()
	time.Sleep(span)
	used = ours.cpu() - used
	peerUsed = peer.cpu() - peerUsed
	measured := fmt.Sprintf("%.2f%% of a core; peer %.2f%%", 100*ratio(used, span), 100*ratio(peerUsed, span))
	return []row{{"idle, 100 contracts", measured}}
}

// resident opens a workspace for the first time, which costs the most, and
// then a contract in it.
func (b *bench) resident(dir string) (session, float64) {
	s := b.openParley(dir)
	s.until(showsAll)
	s.Type("\r")
	s.until(showsCriteria)
	time.Sleep(settling)
	return s, s.residentMB()
}

func (b *bench) memory() []row {
	large, atThousand := b.resident(b.generate(usual(1000)))
	large.quit()
	dir := b.generate(usual(100))
	s, atHundred := b.resident(dir)
	defer s.quit()
	s.Type("\x1b")

	// Each rewrite is a new wording, of each contract in turn. The resident size
	// rises and falls with the collector, so each stretch is judged by its peak.
	const rewrites, stretch = 10_000, 2_500
	var peaks [rewrites / stretch]float64
	for i := range rewrites {
		sprint := i%100 + 1
		text := proposal(sprint, 27, 4+i/100, fmt.Sprint("Pass ", i/100+1))
		renameInto(filepath.Join(dir, proposalName(sprint, 3)), text)
		time.Sleep(10 * time.Millisecond)
		peaks[i/stretch] = max(peaks[i/stretch], s.residentMB())
	}
	s.until(terminal.Shows(fmt.Sprint("Pass ", rewrites/100)))
	return []row{
		{"resident memory, 100 and 1,000 contracts", fmt.Sprintf("%.0f MB and %.0f MB", atHundred, atThousand)},
		{"resident memory over 10,000 rewrites", fmt.Sprintf("peak of each quarter: %.0f MB", peaks)},
	}
}
