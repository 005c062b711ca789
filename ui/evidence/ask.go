package evidence

import (
	"context"
	"fmt"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"parley/contract"
	"parley/contract/english"
	"parley/model"
	"parley/model/git"
	"parley/model/sanitize"
	"parley/model/verify"
	"parley/ui/cells"
	"parley/ui/keys"
	"parley/ui/screen"
	"parley/ui/theme"
)

// planned is a run that is ready, or why there is none.
type planned struct {
	env  screen.Env
	plan *verify.Plan
	err  error
	// agreed is set when the person has already agreed to every command, and
	// confirmed when they have just done so.
	agreed, confirmed bool
}

type branches struct {
	env   screen.Env
	names []string
}

func trouble(text string) tea.Cmd { return screen.Send(screen.Say{Text: text, Trouble: true}) }

// VerifyCriterion runs one criterion's command, asking first if it is new.
func (s *Screen) VerifyCriterion(env screen.Env, criterion *contract.Criterion) tea.Cmd {
	if criterion == nil || criterion.Command == "" {
		return trouble("This criterion has no command to run; a check in prose is never run.")
	}
	return prepare(env, verify.Request{Only: []string{strings.TrimSpace(criterion.Command)}})
}

func prepare(env screen.Env, req verify.Request) tea.Cmd {
	return func() tea.Msg {
		plan, err := verify.Prepare(context.Background(), env.Workspace, env.Contract, req)
		return planned{env: env, plan: plan, err: err, agreed: err == nil && plan.Agreed()}
	}
}

// askWhich runs every command, or offers the one under the cursor.
func (s *Screen) askWhich() tea.Cmd {
	env, one, checked := s.env, s.selected().command, s.checked(s.shown)
	all := prepare(env, verify.Request{})
	if one == nil || len(checked.Commands) == 1 || s.running() {
		return all
	}
	return screen.Send(screen.Choose{Title: "Run which checks?", Choices: []screen.Choice{
		{Label: fmt.Sprintf("All %d, cheapest first", len(checked.Commands)), Pick: func() tea.Cmd { return all }},
		{Label: "Only " + sanitize.Line(one.Text), Pick: func() tea.Cmd { return prepare(env, verify.Request{Only: []string{one.Text}}) }},
	}})
}

func (s *Screen) askBaseline() tea.Cmd {
	return prepare(s.env, verify.Request{Mode: model.RunBaseline})
}

func (s *Screen) askBranch() tea.Cmd {
	env := s.env
	return func() tea.Msg {
		ctx := context.Background()
		repo, err := git.Open(ctx, env.Workspace.Project())
		if err != nil {
			return planned{err: fmt.Errorf("a combined run needs git: %w", err)}
		}
		// With no list, the person can still type a name.
		names, _ := repo.Branches(ctx)
		return branches{env, names}
	}
}

func (s *Screen) chooseBranch(msg branches) tea.Cmd {
	combine := func(names string) tea.Cmd {
		return prepare(msg.env, verify.Request{Mode: model.RunCombined, With: strings.Fields(names)})
	}
	const title = "Combine the work with"
	typed := screen.Send(screen.Prompt{Title: title, Placeholder: "branches or commits, with spaces between", Submit: combine})
	if len(msg.names) == 0 {
		return typed
	}
	var choices []screen.Choice
	for _, name := range msg.names {
		choices = append(choices, screen.Choice{Label: sanitize.Line(name), Pick: func() tea.Cmd { return combine(name) }})
	}
	choices = append(choices, screen.Choice{Label: "Another commit, or several", Pick: func() tea.Cmd { return typed }})
	return screen.Send(screen.Choose{Title: title, Choices: choices})
}

func (s *Screen) takePlan(msg planned) tea.Cmd {
	switch {
	case msg.err != nil:
		return trouble("Not run: " + msg.err.Error() + ".")
	case s.running():
		return trouble("Checks are running already; " + msg.env.Keys.Key(keys.Cancel) + " stops them.")
	case msg.agreed || msg.confirmed:
		return s.start(msg)
	}
	msg.confirmed = true
	return screen.Send(screen.Confirm{
		Title: "Run " + english.Count(len(msg.plan.Steps), "command") + "?",
		Body:  func(width int) []string { return consent(msg.env.Theme, msg.plan, width) },
		Verb:  "run", Yes: screen.Send(msg),
	})
}

// consent shows each command to the last space, with its line breaks as marks.
func consent(t *theme.Theme, plan *verify.Plan, width int) []string {
	var lines []string
	for _, step := range plan.Steps {
		lead := t.Faint.Paint("$ ")
		for _, line := range verbatim(t.Code, sanitize.Line(step.Text), width-2) {
			lines, lead = append(lines, lead+line), "  "
		}
		about := t.Faint
		if !step.Agreed {
			about = t.Warn
		}
		lines = append(lines, cells.Hang("  ", about.Paint(sanitize.Line(step.About())), width)...)
	}
	return append(append(lines, ""), cells.Wrap(sanitize.Line(plan.Warning()), width)...)
}
