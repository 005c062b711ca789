package cli

import (
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"parley/cmd/internal/cmdenv"
	"parley/cmd/internal/output"
	"parley/contract"
	"parley/model"
	"parley/model/workspace"
)

func eventsCommand(env *cmdenv.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "events [CONTRACT]",
		Short: "Stream what happens, as JSON lines",
		Long: `Print a "state" line for each contract, then follow the workspace until
interrupted: a line for each version and decision, and a "state" line whenever
a contract's state, turn, approval, gate or terms change.`,
		Example: `  parley events | jq -c 'select(.type == "state" and .turn == "human")'`,
		Args:    cobra.MaximumNArgs(1),
	}
	past := cmd.Flags().Bool("history", false, "start with all that has already happened")
	once := cmd.Flags().Bool("once", false, "stop instead of following")
	cmd.Flags().Bool("json", true, "print JSON, as it always does")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
		defer stop()
		ws, err := env.Open()
		if err != nil {
			return err
		}
		s := stream{env: env, ws: ws, name: cmdenv.Arg(args, 0), printed: map[model.Key]*printed{}}
		snap, err := ws.Refresh(cmd.Context())
		if err != nil {
			return err
		}
		if err := s.print(snap, *past); err != nil || *once {
			return err
		}
		for snap := range ws.Watch(ctx) {
			if err := s.print(snap, true); err != nil {
				return err
			}
		}
		return nil
	}
	return cmd
}

// stream prints what is new in each snapshot.
type stream struct {
	env     *cmdenv.Env
	ws      *workspace.Workspace
	name    string
	printed map[model.Key]*printed
}

// printed is what has been printed of one contract.
type printed struct {
	revision string
	events   map[model.EventID]bool
	standing watchedFields
}

// watchedFields holds the fields whose change is worth a "state" line.
type watchedFields struct {
	state    model.State
	turn     model.Party
	approval model.Approval
	gateShut string
	terms    contract.Digest
}

type eventLine struct {
	Schema int `json:"schema"`
	output.Event
}

type stateLine struct {
	Schema   int       `json:"schema"`
	Type     string    `json:"type"`
	Contract string    `json:"contract"`
	Time     time.Time `json:"time"`
	output.StatusFields
}

func (s *stream) print(snap *model.Snapshot, withEvents bool) error {
	contracts := snap.Contracts
	if s.name != "" {
		found, err := snap.Find(s.name)
		if cmdenv.IsUnknown(err) {
			return nil
		} else if err != nil {
			return err
		}
		contracts = []model.Summary{*found}
	}
	for i := range contracts {
		if err := s.printContract(&contracts[i], withEvents); err != nil {
			return err
		}
	}
	return nil
}

func (s *stream) printContract(summary *model.Summary, withEvents bool) error {
	was := s.printed[summary.Key]
	if was == nil {
		was = &printed{events: map[model.EventID]bool{}}
		s.printed[summary.Key] = was
	} else if was.revision == summary.Revision {
		return nil
	}
	c, err := s.ws.Contract(summary.Key)
	if cmdenv.IsUnknown(err) {
		return nil
	} else if err != nil {
		return err
	}
	was.revision = summary.Revision
	for _, entry := range c.History {
		if !was.events[entry.Event.ID] && withEvents {
			if err := cmdenv.JSONLine(s.env.Out, eventLine{cmdenv.Schema, output.NewEvent(c, entry)}); err != nil {
				return err
			}
		}
		was.events[entry.Event.ID] = true
	}
	now := watchedFields{c.State, c.Turn, c.Approval, c.GateShut, c.Terms}
	if now == was.standing {
		return nil
	}
	was.standing = now
	line := stateLine{cmdenv.Schema, "state", c.ID, time.Now().UTC(), output.NewStatusFields(&c.Summary)}
	return cmdenv.JSONLine(s.env.Out, line)
}
