package cli

import (
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"parley/cmd/internal/cmdenv"
	"parley/cmd/internal/output"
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
		s := stream{env: env, ws: ws, name: cmdenv.Arg(args, 0), told: map[model.Key]*told{}}
		snap, err := ws.Refresh(cmd.Context())
		if err != nil {
			return err
		}
		if err := s.tell(snap, *past); err != nil || *once {
			return err
		}
		for snap := range ws.Watch(ctx) {
			if err := s.tell(snap, true); err != nil {
				return err
			}
		}
		return nil
	}
	return cmd
}

// stream prints what is new in each snapshot.
type stream struct {
	env  *cmdenv.Env
	ws   *workspace.Workspace
	name string
	told map[model.Key]*told
}

// told is what has been printed of one contract.
type told struct {
	revision string
	events   map[model.EventID]bool
	standing [5]string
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
	output.Standing
}

func (s *stream) tell(snap *model.Snapshot, withEvents bool) error {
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
		if err := s.tellOne(&contracts[i], withEvents); err != nil {
			return err
		}
	}
	return nil
}

func (s *stream) tellOne(summary *model.Summary, withEvents bool) error {
	was := s.told[summary.Key]
	if was == nil {
		was = &told{events: map[model.EventID]bool{}}
		s.told[summary.Key] = was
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
	standing := [...]string{string(c.State), string(c.Turn), string(c.Approval), c.GateShut, string(c.Terms)}
	if standing == was.standing {
		return nil
	}
	was.standing = standing
	return cmdenv.JSONLine(s.env.Out, stateLine{cmdenv.Schema, "state", c.ID, time.Now().UTC(), output.NewStanding(&c.Summary)})
}
