package check

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"parley/contract"
	"parley/contract/lint"
	"parley/model"
	"parley/model/git"
	"parley/model/proof"
)

// mostCitations bounds how many paths of one attempt are looked up.
const mostCitations = 2000

// saysAbsent finds the words with which a note says that a file is not there.
var saysAbsent = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\b(no|not|never|missing|absent|removed|deleted|gone|renamed|moved|` +
		`should|would|instead)\b|n't\b|不存在|删除|存在しない|削除|없|삭제`)
})

// citations flags evidence that points at a file or a line which is not there.
func (r *run) citations(ctx context.Context) {
	attempt := r.c.OpenAttempt()
	if attempt == nil {
		return
	}
	finder, seen := proof.NewFinder(ctx, r.ws), map[proof.Citation]bool{}
	look := func(reply *model.Reply, line int, thread model.Thread, text string) {
		for _, cited := range proof.Citations(text) {
			if seen[cited] || len(seen) == mostCitations || cited.Line == 0 && saysAbsent().MatchString(text) {
				continue
			}
			seen[cited] = true
			if why := finder.Missing(cited, reply.Path); why != "" && !r.removed(cited.Path) {
				message := fmt.Sprintf("the %s cites %s, but %s", reply.Part.Role, cited, why)
				finding := lint.New(lint.CitationMissing, reply.Path, line, message)
				finding.Thread = thread
				r.Findings = append(r.Findings, finding)
			}
		}
	}
	replies := slices.Clone(attempt.Reports)
	if r.handoff != nil {
		replies = append(replies, *r.handoff)
	}
	for _, reply := range replies {
		for i, row := range reply.Part.Criteria {
			look(&reply, row.Line, firstThread(reply.Threads, i), row.Note)
		}
		for _, section := range reply.Part.Sections {
			// A handoff's fields have rules of their own.
			if reply.Part.Handoff == nil || section.Note {
				eachLine(section, func(line int, text string) { look(&reply, line, 0, text) })
			}
		}
	}
}

func firstThread(threads [][]model.Thread, row int) model.Thread {
	if row >= len(threads) || len(threads[row]) == 0 {
		return 0
	}
	return threads[row][0]
}

// eachLine visits a section's prose. Output that is quoted in a fence cites nothing.
func eachLine(section contract.Section, visit func(line int, text string)) {
	fenced := false
	for i, text := range strings.Split(section.Text, "\n") {
		if strings.HasPrefix(strings.TrimSpace(text), "```") {
			fenced = !fenced
		} else if !fenced {
			visit(section.Line+i, text)
		}
	}
}

// removed reports whether the work deleted or renamed a file.
func (r *run) removed(name string) bool {
	return slices.ContainsFunc(r.Files, func(f File) bool {
		return f.From == name || f.Path == name && f.Status == git.Deleted
	})
}
