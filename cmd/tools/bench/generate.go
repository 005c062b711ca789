package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// shape is the size of a workspace. Each round is a proposal and a review, in
// files of their own.
type shape struct{ contracts, criteria, rounds int }

func usual(contracts int) shape { return shape{contracts, 27, 3} }

var (
	deeds = strings.Fields("Saving Opening Deleting Renaming Archiving Exporting Sorting Sharing Importing " +
		"Tagging Restoring Moving")
	things = strings.Fields("entry folder tag note profile invoice report draft filter comment label bookmark")
	places = strings.Fields("sidebar header table dialog footer toolbar inbox timeline preview summary")
)

// proposal is a table of criteria. From round to round a tenth of them are
// reworded and all are renumbered, so that alignment has work to do.
func proposal(sprint, criteria, round int, title string) string {
	var b strings.Builder
	fmt.Fprintf(&b, "# Sprint %d contract: %s\n\n", sprint, title)
	b.WriteString("## Acceptance criteria\n\n| # | Criterion | How to verify |\n|---|---|---|\n")
	for row := range criteria {
		i := (row + round - 1) % criteria
		rng := rand.New(rand.NewPCG(uint64(sprint), uint64(i)))
		pick := func(words []string) string { return words[rng.IntN(len(words))] }
		text := fmt.Sprintf("%s the %s named item%d updates the %s", pick(deeds), pick(things), i, pick(places))
		if i%10 == 0 {
			text += fmt.Sprintf(" within %d ms", 20000-round)
		}
		fmt.Fprintf(&b, "| C%d | %s | `npm test -- case%d` |\n", row+1, text, i)
	}
	return b.String() + "\n## Scope\n- owned: `src/**`\n"
}

func review(sprint, criteria, round int, last bool) string {
	head := fmt.Sprintf("# Sprint %d contract review, round %d\n\n", sprint, round)
	if last {
		return head + "Verdict: APPROVED\n"
	}
	for i := 0; i < criteria; i += 10 {
		row := ((i-round+1)%criteria + criteria) % criteria
		head += fmt.Sprintf("- **C%d** OBJECT: tighten the bound from %d ms\n", row+1, 20000-round)
	}
	return head + "\nVerdict: REVISE\n"
}

func proposalName(sprint, round int) string {
	return filepath.Join("contracts", fmt.Sprintf("sprint-%d-contract-round-%d.md", sprint, round))
}

// generate writes a workspace that Parley has never seen.
func (b *bench) generate(s shape) string {
	dir := b.folder(fmt.Sprintf("%dx%dx%d", s.contracts, s.criteria, s.rounds))
	check(os.MkdirAll(filepath.Join(dir, "contracts"), 0o755))
	for sprint := 1; sprint <= s.contracts; sprint++ {
		for round := 1; round <= s.rounds; round++ {
			name := filepath.Join(dir, proposalName(sprint, round))
			check(os.WriteFile(name, []byte(proposal(sprint, s.criteria, round, "Reading list")), 0o644))
			name = filepath.Join(dir, "contracts", fmt.Sprintf("sprint-%d-review-round-%d.md", sprint, round))
			check(os.WriteFile(name, []byte(review(sprint, s.criteria, round, round == s.rounds)), 0o644))
		}
	}
	check(exec.Command("sync").Run()) // Otherwise the writes would slow whatever is timed next.
	return dir
}

// renameInto writes a file as Claude Code does.
func renameInto(path, text string) {
	check(os.WriteFile(path+".tmp.1.ab", []byte(text), 0o644))
	check(os.Rename(path+".tmp.1.ab", path))
}
