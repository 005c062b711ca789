package exchange

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"parley/cmd/internal/cmdenv"
	"parley/cmd/internal/output"
	"parley/model"
	"parley/model/agenttext"
	"parley/model/sanitize"
	"parley/model/workspace"
)

// Wait is what to wait for: an agent's turn, or a state.
type Wait struct {
	// Contract may not exist yet. Empty means $PARLEY_CONTRACT, else any.
	Contract string
	// As and Until exclude each other. With neither, As is $PARLEY_ROLE.
	As, Until string
	// Timeout is 0 for none.
	Timeout time.Duration
}

// waiter is one wait in progress.
type waiter struct {
	ws   *workspace.Workspace
	name string
	goal
	// finishedBefore holds the contracts that were already finished when the wait began.
	finishedBefore map[model.Key]bool
}

// Wait blocks until the answer is yes or no, or the time is up. It hands the
// answer to tell, and only then counts the person's decisions as delivered.
func (x Exchange) Wait(ctx context.Context, wait Wait, tell func(output.Answer) error) error {
	wanted, err := newGoal(wait.As, wait.Until)
	if err != nil {
		return err
	}
	ws, err := x.Env.Open()
	if err != nil {
		return err
	}
	w := &waiter{ws: ws, name: cmdenv.Named(wait.Contract), goal: wanted}
	result, c, err := w.run(ctx, wait.Timeout)
	if err != nil {
		return err
	}
	if err := tell(w.answer(result, c)); err != nil || result == output.Pending {
		return err
	}
	rememberFetched(ws, c, w.agent)
	if !ws.ReadOnly() {
		// The agent has its answer, so failing to record that is only a warning.
		if err := ws.Delivered(c, w.agent); err != nil {
			fmt.Fprintln(x.Env.Err, "parley: the delivery was not recorded:", sanitize.Line(err.Error()))
		}
	}
	return nil
}

func (w *waiter) run(parent context.Context, timeout time.Duration) (output.Result, *model.Contract, error) {
	ctx, cancel := context.WithCancel(parent)
	defer cancel()
	if timeout > 0 {
		defer time.AfterFunc(timeout, cancel).Stop()
	}
	// The first check is outside the time limit: however short that is, nothing
	// that has already happened is missed.
	snap, err := w.ws.Refresh(parent)
	if err != nil {
		return output.Pending, nil, err
	}
	w.noteFinished(snap)
	result, c, err := w.check(snap)
	if err != nil || result != output.Pending {
		return result, c, err
	}
	defer w.ws.Listen(w.agent)()
	for snap := range w.ws.Watch(ctx) {
		if snap.Unread > 0 {
			continue
		}
		if result, c, err = w.check(snap); err != nil || result != output.Pending {
			return result, c, err
		}
	}
	return output.Pending, c, parent.Err()
}

func (w *waiter) noteFinished(snap *model.Snapshot) {
	w.finishedBefore = map[model.Key]bool{}
	for i := range snap.Contracts {
		w.finishedBefore[snap.Contracts[i].Key] = finished(&snap.Contracts[i])
	}
}

// check judges a snapshot. A snapshot is only a hint: the answer comes from the
// contract as its files are now.
func (w *waiter) check(snap *model.Snapshot) (output.Result, *model.Contract, error) {
	if w.name == "" {
		return w.checkAll(snap)
	}
	c, err := cmdenv.Derive(w.ws, snap, w.name)
	if cmdenv.IsUnknown(err) {
		return output.Pending, nil, nil
	} else if err != nil {
		return output.Pending, nil, err
	}
	return w.result(&c.Summary), c, nil
}

// checkAll prefers a yes from any contract to a no. Of the contracts that had
// finished before the wait began only the newest counts, or an agent could
// never wait for the next one.
func (w *waiter) checkAll(snap *model.Snapshot) (output.Result, *model.Contract, error) {
	live := newestFirst(snap)
	for _, want := range []output.Result{output.Yes, output.No} {
		for i, s := range live {
			w.finishedBefore[s.Key] = w.finishedBefore[s.Key] && finished(s)
			if w.result(s) != want || w.finishedBefore[s.Key] && i > 0 {
				continue
			}
			c, err := w.ws.Contract(s.Key)
			if cmdenv.IsUnknown(err) {
				continue
			} else if err != nil {
				return output.Pending, nil, err
			}
			alreadyTold := want == output.No && w.finishedBefore[s.Key] && wasTold(c, w.agent)
			if w.result(&c.Summary) == want && !alreadyTold {
				return want, c, nil
			}
		}
	}
	return output.Pending, nil, nil
}

// wasTold reports whether an agent has been told of the decision that ended a contract.
func wasTold(c *model.Contract, agent model.Party) bool {
	n := len(c.Decisions)
	return c.State != model.StateEscalated && n > 0 && slices.Contains(c.Decisions[n-1].Delivered, agent)
}

// newestFirst lists the contracts that can still ask for something. The tasks
// of one breakdown keep their order.
func newestFirst(snap *model.Snapshot) []*model.Summary {
	var live []*model.Summary
	for i := range snap.Contracts {
		if s := &snap.Contracts[i]; !s.Earlier && !s.Archived {
			live = append(live, s)
		}
	}
	position := func(s *model.Summary) int { return cmp.Or(s.Task, &model.TaskSummary{}).Position }
	slices.SortStableFunc(live, func(a, b *model.Summary) int {
		return cmp.Or(b.Proposed.Compare(a.Proposed), cmp.Compare(position(a), position(b)))
	})
	return live
}

func (w *waiter) answer(result output.Result, c *model.Contract) output.Answer {
	if result != output.Pending {
		return output.NewAnswer(result, w.ws.Root(), c, agenttext.For(c, w.agent))
	}
	message := "Pending: " + w.pendingReason(c) + " This is not a yes. Wait again, with the same arguments."
	if c != nil && c.Turn == w.agent {
		message += fmt.Sprintf("\nBut it is the %s's turn, so waiting alone will not help: "+
			"`parley wait %s --as %s` says what to do.", w.agent, c.ID, w.agent)
	}
	return output.NewAnswer(result, w.ws.Root(), c, message+"\n")
}

func (w *waiter) pendingReason(c *model.Contract) string {
	switch {
	case c != nil:
		return fmt.Sprintf("%s is %s, and it is %s.", c.ID, c.State, output.Turn(c.Turn))
	case w.name != "" && w.agent == model.Generator:
		return fmt.Sprintf("there is no contract %s yet; the generator starts one with `parley propose`.", w.name)
	case w.name != "":
		return fmt.Sprintf("there is no contract %s yet.", w.name)
	case w.until != "":
		return fmt.Sprintf("no contract is %s yet.", w.until)
	}
	return fmt.Sprintf("no contract is waiting for the %s.", w.agent)
}
