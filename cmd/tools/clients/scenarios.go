package main

import (
	"regexp"
	"slices"
	"strings"

	"parley/cmd/internal/agent"
)

const (
	proposal = `# Sprint 1: Undo

## Acceptance criteria
- **C1** Undo restores the last deleted tile
- **C2** Redo deletes it again

## Scope
- owned: src/**

## Out of scope
- Undo across sessions
`
	handoff = "handoff_version: 1\nwork_item: sprint-1\nproducer: generator\nassumptions: [not applicable]\n"
	grade   = "Verdict: PASS\n\n- **C1** PASS\n- **C2** PASS\n- **NOTE** The palette flickers on a resize\n"
	refused = "may not be edited"
)

type scenario struct {
	name string
	play func(*rig)
}

func scenarios(c client) []scenario {
	all := []scenario{{"sprint", sprint}, {"subfolder", subfolder}, {"headless", headless}}
	if c.name == agent.Claude {
		all = append(all, scenario{"plan", plan})
	}
	return all
}

// stop ends the agent's turn.
var stop move

func (r *rig) submit(command, text string) move {
	return r.shell("parley " + command + " sprint-1 - <<'END'\n" + text + "END")
}

func (r *rig) build() move { return r.write(r.project+"/src/undo.txt", "undo\n") }

// sprint is one whole sprint. After the two first prompts, nothing is typed to an
// agent that can be woken, and no agent runs a wait.
func sprint(r *rig) {
	generator, evaluator := r.newPane("generator"), r.newPane("evaluator")
	r.start(evaluator, ".", r.flags)
	r.start(generator, ".", r.flags)
	r.turn(evaluator, r.prompt(evaluator, "Wait for a contract."), r.shell("parley status"), stop)

	review := r.mcp("review",
		fields{"contract": "sprint-1", "text": "Verdict: accept\n\n- **C2** OK: also after a reload\n"})
	evaluator.queue(&evaluator.agent, review.after("Undo across sessions"), stop.after("says accept"))
	r.turn(generator, r.prompt(generator, "Add undo."),
		r.build(), r.shell("echo undo > src/undo.txt").after(refused),
		r.submit("propose", proposal).after(refused), stop.after("sprint-1 is proposed"))
	r.finish(evaluator)

	r.turn(generator, r.person("AGREED", "i", "How far back?", "Enter"),
		r.shell("parley say sprint-1 C1 -m 'One step.'").after("How far back?"), stop)
	r.person("One step.", "e", " or entity", "Enter")()

	// The person comments while a subagent runs, and the parent must still hear it.
	look := r.mcp("status", fields{"contract": "sprint-1"})
	look.meanwhile = r.person("APPROVED", "C", "Mind the grid", "Enter", "")
	generator.queue(&generator.subagent, look, stop)
	evaluator.queue(&evaluator.agent,
		r.write(r.project+"/sprint-1-grade.md", "# Sprint 1 grade\n\n- **C1** PASS\n").after("or entity"),
		r.submit("grade", grade).after("C2 has no row"), stop.after("2 of 2 criteria judged"))
	r.turn(generator, r.person("approves", "a", "c", "Keep it small", "Enter"), slices.Concat(
		[]move{r.build().after("Keep it small", "or entity", "also after a reload")},
		r.delegate(subagentMark), []move{r.submit("handoff", handoff), stop},
	)...)
	r.finish(evaluator)
	r.sh("test -f src/undo.txt")
	r.hasHeard(generator, "Mind the grid")

	r.tmux("kill-window", "-t", "generator")
	r.start(generator, ".", r.flags+" "+strings.Replace(r.resume, "SESSION", r.sessionOf("generator"), 1))
	r.turn(generator, func() {
		r.person("PASSED", "A", "c", "Well done", "Enter")()
		if !r.wakesAfterResume {
			r.see("person", "ACCEPTED")
			r.prompt(generator, "Any news?")()
		}
	}, stop.after("Well done"))
	r.hasHeard(generator, "palette flickers")
	r.await("person", "the delivery to be recorded", func() bool {
		return strings.Contains(r.sh("parley status --json"), `"undelivered": false`)
	})
}

// subfolder starts an agent below the top, where it is either held back or reported.
func subfolder(r *rig) {
	generator := r.newPane("generator")
	r.start(generator, "src", r.flags)
	if program, _ := agent.Find(string(r.name)); !program.TopOnly {
		r.turn(generator, r.prompt(generator, "Add undo."), r.build(), stop.after(refused))
		return
	}
	r.turn(generator, func() {
		r.prompt(generator, "Add undo.")()
		r.see("generator", "Allow once")
		r.press("generator", "Enter")
	}, r.shell("parley wait --timeout 1s"), stop.after("hooks do not run"))
	r.see("person", "unguarded")
}

// headless checks that nothing which waits for news keeps a one-off run from ending.
func headless(r *rig) {
	generator := r.newPane("generator")
	r.start(generator, ".", r.flags) // Only here can the folder be trusted.
	r.tmux("kill-window", "-t", "generator")
	r.turn(generator, func() { r.open(generator, ".", r.headless) },
		r.submit("propose", proposal), stop.after("sprint-1 is proposed"))
	r.see("generator", "Pane is dead (status 0")
}

// plan has Claude Code's plan become the proposal, with one approval.
func plan(r *rig) {
	generator := r.newPane("generator")
	r.start(generator, ".", "--permission-mode plan")
	r.turn(generator, r.prompt(generator, "Plan undo."), stop)
	file := planFile.FindString(generator.heard())
	present := call("ExitPlanMode", fields{})
	r.turn(generator, r.prompt(generator, "Go on."), r.write(file, proposal), present,
		stop.after("is the proposal for sprint-1"))
	r.turn(generator, r.person("PROPOSED", "a", "y"), present.after("approved the terms"),
		stop.after("exited plan mode"))
}

var planFile = regexp.MustCompile(`/[\w/.-]+/plans/[\w-]+\.md`)
