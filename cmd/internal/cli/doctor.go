package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/fsnotify/fsnotify"
	"github.com/spf13/cobra"

	"parley/cmd/internal/agent"
	"parley/cmd/internal/cmdenv"
	"parley/cmd/internal/output"
	"parley/contract/english"
	"parley/model"
	"parley/model/config"
	"parley/model/git"
	"parley/model/workspace"
)

func doctorCommand(env *cmdenv.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Say how each file was read, and check the set-up",
		Long: `Say for each file how it was read and grouped, and why: which are in a contract,
which are context, and which could not be placed. Then check the config, the
agents' hooks, the watcher, git, the journals and whether any decision has gone
missing. A problem exits 1; a note does not.`,
		Args: cobra.NoArgs,
	}
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		report, err := examine(cmd.Context(), env)
		if err := emit(env, *asJSON, report, err); err != nil || report.Healthy {
			return err
		}
		return cmdenv.Exit(cmdenv.StatusNo)
	}
	return cmd
}

func examine(ctx context.Context, env *cmdenv.Env) (*output.Doctor, error) {
	ws, snap, err := env.Scan(ctx)
	if errors.Is(err, os.ErrNotExist) {
		return nil, err
	} else if err != nil {
		report := output.NewDoctor("", nil)
		report.Add("workspace", output.HealthProblem, err.Error())
		return report, nil
	}
	report := output.NewDoctor(ws.Root(), ws.Explain())
	for _, f := range snap.Others {
		if f.Refused {
			report.AddRefused(f)
		}
	}
	examineConfig(report, ws, snap)
	examineAgents(report, ws, snap)
	examineWatcher(report, ws)
	examineGit(ctx, report, ws)
	return report, examineRecords(report, ws, snap)
}

func examineConfig(report *output.Doctor, ws *workspace.Workspace, snap *model.Snapshot) {
	sound := true
	for _, n := range snap.Notices {
		switch {
		case n.Kind != model.NoticeWorkspace:
		case filepath.Base(n.Path) == "config.yaml":
			sound = false
			report.Add("config", output.HealthProblem, n.String())
		case n.ShutsGate:
			report.Add("workspace", output.HealthProblem, n.String())
		default:
			report.Add("workspace", output.HealthNote, n.String())
		}
	}
	if !sound {
		return
	}
	found := config.Path + ", with " + english.Count(len(ws.Config().Rules), "rule")
	if _, err := os.Stat(filepath.Join(ws.Root(), config.Path)); err != nil {
		found = "none, so the defaults hold"
	}
	report.Add("config", output.HealthOK, found)
}

func examineAgents(report *output.Doctor, ws *workspace.Workspace, snap *model.Snapshot) {
	project := os.DirFS(ws.Project())
	for _, program := range agent.Programs() {
		fromSubfolder := program.Title + " is set up, but is unguarded if it is started in a subfolder"
		switch {
		case !program.SetUpIn(project):
		case program.TopOnly:
			report.Add("agents", output.HealthNote, fromSubfolder+": it runs no hooks there")
		case program.LocalHooksFile != "" && !agent.CallsHook(project, program.LocalHooksFile):
			report.Add("agents", output.HealthNote,
				fromSubfolder+"; `parley init --agent "+string(program.Name)+"` mends that")
		default:
			report.Add("agents", output.HealthOK, program.Title+" is set up")
		}
	}
	for _, n := range snap.Notices {
		if n.Kind == model.NoticeUnguarded {
			report.Add("agents", output.HealthProblem, n.Message)
		}
	}
}

func examineWatcher(report *output.Doctor, ws *workspace.Workspace) {
	watcher, err := fsnotify.NewWatcher()
	if err == nil {
		err = errors.Join(watcher.Add(ws.Root()), watcher.Close())
	}
	if err != nil {
		note := fmt.Sprintf("the folder cannot be watched (%v), so changes are found later, by polling", err)
		report.Add("watcher", output.HealthNote, note)
		return
	}
	report.Add("watcher", output.HealthOK, "the folder can be watched, and is polled as well")
}

func examineGit(ctx context.Context, report *output.Doctor, ws *workspace.Workspace) {
	repo, err := git.Open(ctx, ws.Root())
	if err != nil {
		const loss = ", so handoffs are not checked against changes, and overwritten rounds cannot be recovered"
		report.Add("git", output.HealthNote, err.Error()+loss)
		return
	}
	report.Add("git", output.HealthOK, repo.Top())
}

func examineRecords(report *output.Doctor, ws *workspace.Workspace, snap *model.Snapshot) error {
	journals := "every line is understood"
	if !ws.Initialized() {
		journals = "none yet: versions are kept once .parley/ exists"
	}
	for _, subject := range []struct {
		name, sound string
		kinds       []model.NoticeKind
	}{
		{"journal", journals, []model.NoticeKind{model.NoticeJournal}},
		{"decisions", "none is missing or unverified", []model.NoticeKind{model.NoticeLost, model.NoticeUnverified}},
	} {
		faults, err := gatherNotices(ws, snap, subject.kinds...)
		if err != nil {
			return err
		}
		for _, fault := range faults {
			report.Add(subject.name, output.HealthProblem, fault)
		}
		if len(faults) == 0 {
			report.Add(subject.name, output.HealthOK, subject.sound)
		}
	}
	return nil
}

// gatherNotices words the notices of some kinds, on the workspace and on every contract.
func gatherNotices(ws *workspace.Workspace, snap *model.Snapshot, kinds ...model.NoticeKind) ([]string, error) {
	var lines []string
	gather := func(prefix string, notices []model.Notice) {
		for _, n := range notices {
			if slices.Contains(kinds, n.Kind) {
				lines = append(lines, prefix+n.String())
			}
		}
	}
	gather("", snap.Notices)
	for i := range snap.Contracts {
		c, err := ws.Contract(snap.Contracts[i].Key)
		if err != nil {
			return nil, err
		}
		gather(c.ID+": ", c.Notices)
	}
	return lines, nil
}
