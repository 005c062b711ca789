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
	// Full tells everything, and not only what is new.
	Full bool
}

// waiter is one wait in progress.
type waiter struct {
	ws   *workspace.Workspace
	name string
	goal
	listener listener
	full     bool
	// snap is the latest snapshot.
	snap *model.Snapshot
	// asked is set once the person's question or answer has ended the wait.
	asked bool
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
	w := &waiter{
		ws: ws, name: cmdenv.Named(wait.Contract), goal: wanted, listener: newListener(ws, wanted.agent),
		full: wait.Full,
	}
	warning := noteUnguarded(ws)
	result, c, err := w.run(ctx, wait.Timeout)
	if err != nil {
		return err
	}
	if result == output.Pending && !w.asked {
		return tell(output.NewAnswer(result, ws.Root(), c, w.pending(c), warning))
	}
	brief := w.brief(c, w.full)
	if err := tell(output.NewAnswer(result, ws.Root(), c, brief.Text, warning)); err != nil {
		return err
	}
	RememberFetched(ws, c, w.agent)
	// The agent has its answer, so failing to record that is only a warning.
	if err := w.listener.heard(c, brief); err != nil {
		fmt.Fprintln(x.Env.Err, "parley: the delivery was not recorded:", sanitize.Line(err.Error()))
	}
	return nil
}

func (w *waiter) brief(c *model.Contract, full bool) agenttext.Brief {
	if full {
		return Brief(w.ws, w.snap, c, w.agent, agenttext.Told{})
	}
	return Brief(w.ws, w.snap, c, w.agent, w.listener.told(c.Key))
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
	if err != nil || result != output.Pending || w.asked {
		return result, c, err
	}
	defer w.ws.Listen(w.agent)()
	for snap := range w.ws.Watch(ctx) {
		if snap.Unread > 0 {
			continue
		}
		if result, c, err = w.check(snap); err != nil || result != output.Pending || w.asked {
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
	w.snap = snap
	if w.name == "" {
		return w.checkAll(snap)
	}
	c, err := cmdenv.Derive(w.ws, snap, w.name)
	if cmdenv.IsUnknown(err) {
		return output.Pending, nil, nil
	} else if err != nil {
		return output.Pending, nil, err
	}
	return w.judge(c), c, nil
}

// judge also ends a wait for a question or an answer of the person's. A wait for a
// state then ends as pending, since a yes would say that the state was reached.
func (w *waiter) judge(c *model.Contract) output.Result {
	result := w.result(&c.Summary)
	over := result == output.No && c.OpenQuestions == 0
	w.asked = c.Asked && !over && w.brief(c, false).Addressed
	if w.asked && w.until == "" {
		return output.Yes
	}
	return result
}

// checkAll prefers a yes from any contract to a no. Of the contracts that had
// finished before the wait began only the newest counts, or an agent could
// never wait for the next one.
func (w *waiter) checkAll(snap *model.Snapshot) (output.Result, *model.Contract, error) {
	live := newestFirst(snap)
	for _, s := range live {
		if !s.Asked || finished(s) && s.OpenQuestions == 0 {
			continue
		}
		if c, err := w.ws.Contract(s.Key); err == nil {
			if result := w.judge(c); w.asked {
				return result, c, nil
			}
		}
	}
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

func (w *waiter) pending(c *model.Contract) string {
	again := "Wait again, with the same arguments."
	if w.listener.hooked != nil && w.listener.hooked.Wakes {
		again = "End your turn: Parley wakes you when there is news."
	}
	message := "Pending: " + w.pendingReason(c) + " This is not a yes. " + again
	switch {
	case c == nil && w.agent == model.Generator:
		return message + "\n" + Guidance(w.ws, w.snap, nil).Advice()
	case c == nil:
	case c.Turn == w.agent:
		message += fmt.Sprintf("\nBut it is the %s's turn, so waiting alone will not help: "+
			"`parley wait %s --as %s` says what to do.", w.agent, c.ID, w.agent)
	case slices.ContainsFunc(c.Talk, func(m *model.Message) bool { return m.Open && m.To == w.agent }):
		message += "\nBut first " + agenttext.Next(c, w.agent) + " `parley show " + c.ID + "` has the question."
	}
	return message + "\n"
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
