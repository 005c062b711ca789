package hook

import (
	"context"
	"os"
	"time"

	"parley/cmd/internal/exchange"
	"parley/cmd/internal/session"
	"parley/model"
	"parley/model/workspace"
)

// await blocks until there is news that is worth waking the session for, and returns
// the message. It returns "" at once if the session has a waker or needs none.
// It counts nothing as delivered: the hook does, when the agent is awake.
func (p *policy) await(ctx context.Context) (string, error) {
	ws, err := p.open()
	if err != nil || p.badRole != nil {
		return "", err
	}
	wanted := false
	err = p.updateSession(ctx, func(s *session.Session) {
		s.Wakes = true
		wanted = p.wantsWaking(s)
	})
	if err != nil || !wanted {
		return "", err
	}
	release, err := session.ClaimWaker(ws, p.sessionName())
	if release == nil {
		return "", err
	}
	defer release()
	defer ws.Listen(p.actingRole())()
	parent := os.Getppid()
	return p.watch(ctx, ws, func() bool { return os.Getppid() == parent })
}

// watch follows the workspace for as long as the session is alive.
func (p *policy) watch(ctx context.Context, ws *workspace.Workspace, alive func() bool) (string, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	snapshots := ws.Watch(ctx)
	pulse := time.NewTicker(5 * time.Second)
	defer pulse.Stop()
	looked := map[model.Key]string{}
	for alive() {
		select {
		case <-pulse.C:
		case snap, open := <-snapshots:
			if !open {
				return "", nil
			}
			if message, err := p.wakeMessage(ctx, ws, snap, looked); message != "" || err != nil {
				return message, err
			}
		}
	}
	return "", nil
}

// wakeMessage looks at each contract whose revision is not the one in looked.
func (p *policy) wakeMessage(
	ctx context.Context, ws *workspace.Workspace, snap *model.Snapshot, looked map[model.Key]string,
) (message string, err error) {
	if snap.Unread > 0 {
		return "", nil
	}
	err = session.Update(ctx, ws, p.sessionName(), func(s *session.Session) error {
		for _, summary := range followed(snap, s) {
			// Opening a pane starts no work, unless the person is waiting to be heard.
			_, known := s.Told[summary.Key]
			stood := !known && !summary.Updated.After(s.Started) && !summary.Undelivered
			if stood || looked[summary.Key] == summary.Revision {
				continue
			}
			c, err := ws.Contract(summary.Key)
			if err != nil {
				continue // It has gone since the snapshot.
			}
			looked[c.Key] = summary.Revision
			brief := exchange.Brief(ws, snap, c, p.actingRole(), s.Told[c.Key])
			if brief.Wake != "" && s.Woken[c.Key] != brief.Mark {
				s.Woken[c.Key] = brief.Mark
				message = brief.Wake
				return nil
			}
		}
		return nil
	})
	return message, err
}
