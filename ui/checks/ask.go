package checks

import (
	"context"
	"strings"

	"parley/contract/english"
	"parley/model"
	"parley/model/git"
	"parley/model/sanitize"
	"parley/model/verify"
	"parley/ui/cells"
	"parley/ui/dialog"
	"parley/ui/keys"
	"parley/ui/screen"
	"parley/ui/theme"
)

// Verify runs commands of env's contract, asking first if any is new to the person.
func (s *Service) Verify(env screen.Env, req verify.Request) {
	s.host.Go(func() func() {
		plan, err := verify.Prepare(context.Background(), env.Workspace, env.Contract, req)
		switch {
		case err != nil:
			return func() { s.host.Refuse("Not run: " + err.Error() + ".") }
		case plan.Agreed():
			return func() { s.startIfIdle(env, plan, false) }
		}
		return func() { s.askConsent(env, plan) }
	})
}

// VerifyOne is Verify for a single command.
func (s *Service) VerifyOne(env screen.Env, command string) {
	s.Verify(env, verify.Request{Only: []string{strings.TrimSpace(command)}})
}

// refusesSecondRun tells the person if a run is under way, and reports whether one is.
func (s *Service) refusesSecondRun(env screen.Env) bool {
	if s.run != nil {
		s.host.Refuse("Checks are running already; " + env.Keys.Key(keys.Cancel) + " stops them.")
	}
	return s.run != nil
}

func (s *Service) startIfIdle(env screen.Env, plan *verify.Plan, consented bool) {
	if !s.refusesSecondRun(env) {
		s.start(env.Contract.Key, plan, consented)
	}
}

func (s *Service) askConsent(env screen.Env, plan *verify.Plan) {
	if s.refusesSecondRun(env) {
		return
	}
	s.host.Open(&dialog.Confirm{
		Title:   "Run " + english.Count(len(plan.Steps), "command") + "?",
		Body:    dialog.Short(func(width int) []string { return drawPlan(env.Theme, plan, width) }),
		ReadAll: true,
		Answers: []dialog.Answer{{Key: "y", Verb: "run", Then: func() { s.startIfIdle(env, plan, true) }}},
	})
}

// drawPlan shows each command to the last space, with its line breaks as marks.
func drawPlan(t *theme.Theme, plan *verify.Plan, width int) []string {
	var lines []string
	for _, step := range plan.Steps {
		lead := t.Faint.Paint("$ ")
		for _, line := range cells.Verbatim(t.Code, sanitize.Line(step.Text), width-2) {
			lines = append(lines, lead+line)
			lead = "  "
		}
		about := t.Faint
		if !step.Agreed {
			about = t.Warn
		}
		lines = append(lines, cells.Hang("  ", about.Paint(sanitize.Line(step.About())), width)...)
	}
	return append(append(lines, ""), cells.Wrap(sanitize.Line(plan.Warning()), width)...)
}

// Combine asks for other branches, and runs the commands on the work merged with them.
func (s *Service) Combine(env screen.Env) {
	s.host.Go(func() func() {
		ctx := context.Background()
		repo, err := git.Open(ctx, env.Workspace.Project())
		if err != nil {
			return func() { s.host.Refuse("Not run: a combined run needs git: " + err.Error() + ".") }
		}
		// With no list, the person can still type a name.
		branches, _ := repo.Branches(ctx)
		return func() { s.chooseBranch(env, branches) }
	})
}

func (s *Service) chooseBranch(env screen.Env, branches []string) {
	const title = "Combine the work with"
	combine := func(names string) {
		s.Verify(env, verify.Request{Mode: model.RunCombined, With: strings.Fields(names)})
	}
	prompt := func() {
		const placeholder = "branches or commits, with spaces between"
		s.host.Open(&dialog.Prompt{Title: title, Placeholder: placeholder, OneLine: true, Submit: combine})
	}
	if len(branches) == 0 {
		prompt()
		return
	}
	var choices []dialog.Choice
	for _, name := range branches {
		choices = append(choices, dialog.Choice{Label: name, Pick: func() { combine(name) }})
	}
	choices = append(choices, dialog.Choice{Label: "Another commit, or several", Pick: prompt})
	s.host.Open(dialog.NewMenu(title, choices))
}
