package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// withSpec is a workspace of 100 contracts, whose spec shares so many items among them.
func (b *bench) withSpec(items int) string {
	const contracts = 100
	var text strings.Builder
	text.WriteString("# Reading list\n\n## Features\n")
	plan := make([][]string, contracts)
	for i := range items {
		deed, thing, place := deeds[i%len(deeds)], things[i/len(deeds)%len(things)], places[i%len(places)]
		fmt.Fprintf(&text, "\n### F%d. %s the %s of kind%d\nThe %s shows it at once.\n", i+1, deed, thing, i, place)
		plan[i%contracts] = append(plan[i%contracts], fmt.Sprint("F", i+1))
	}
	text.WriteString("\n## Sprint plan\n")
	for i, features := range plan {
		fmt.Fprintf(&text, "- Sprint %d: %s\n", i+1, strings.Join(features, ", "))
	}
	dir := b.generate(usual(contracts))
	check(os.WriteFile(filepath.Join(dir, "spec.md"), []byte(text.String()+"\n## Non-goals\n- Card payments\n"), 0o644))
	return dir
}

func (b *bench) spec() []row {
	without, with := b.seen(usual(100)), b.see(b.withSpec(1000))
	anyFrame := func(screen string) bool { return showsProgress(screen) || showsContracts(screen) }
	open := func(dir func() string, until func(string) bool) func() time.Duration {
		return frame(func() session { return b.openParley(dir()) }, until)
	}
	t := medians(b.runs,
		open(func() string { return without }, showsAll),
		open(func() string { return with }, showsAll),
		open(func() string { return b.generate(usual(100)) }, anyFrame),
		open(func() string { return b.withSpec(1000) }, anyFrame),
	)
	few := b.costOf(b.withSpec(100), "coverage", "--read-only")
	many := b.costOf(b.withSpec(1000), "coverage", "--read-only")
	return []row{
		{"first frame, 100 contracts seen before, a spec of 1,000 items", ms(t[1]) + "; with no spec " + ms(t[0])},
		{"the same, never seen", ms(t[3]) + "; with no spec " + ms(t[2])},
		{
			"`coverage`, 100 contracts, ten times the items (100 to 1000)",
			fmt.Sprintf("%.1f times the CPU (%s)", ratio(many.time, few.time), ms(many.time)),
		},
	}
}
