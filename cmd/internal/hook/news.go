package hook

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"parley/cmd/internal/cmdenv"
	"parley/model"
	"parley/model/agenttext"
	"parley/model/workspace"
)

// news returns the decisions that this session has not been handed, and records
// that it has now. While no journal has changed, it scans nothing.
func (j *judge) news(ctx context.Context) (string, error) {
	ws, err := j.open()
	if err != nil || j.badRole != nil {
		return "", errors.Join(err, j.badRole)
	}
	// Without a record of what was handed over, every call would repeat it.
	if ws.ReadOnly() {
		return "", nil
	}
	s, err := openSession(ws.StateDir(), j.call.session+"\x00"+string(j.acting()))
	if s == nil {
		return "", err
	}
	defer s.close()
	journals := journalStamps(j.root)
	var texts []string
	if j.call.moment == start && j.role != model.Nobody {
		texts = append(texts, fmt.Sprintf("In this project's contracts, kept by Parley, you are the %s.", j.role))
	}
	if j.call.moment == start || !maps.Equal(journals, s.Journals) {
		found, err := j.collect(ctx, s, journals)
		if err != nil {
			return "", err
		}
		texts = append(texts, found...)
	}
	s.Journals, s.Waiting = journals, s.Waiting || j.call.waits()
	if s.Started.IsZero() {
		s.Started = time.Now()
	}
	return strings.Join(texts, "\n\n"), s.save()
}

func (j *judge) collect(ctx context.Context, s *session, journals map[model.Key]stamp) ([]string, error) {
	ws, snap, err := j.scan(ctx)
	if err != nil {
		return nil, err
	}
	// A contract that is named but not yet proposed has no news.
	own, _ := contracts(snap)
	var texts []string
	for i := range snap.Contracts {
		summary := &snap.Contracts[i]
		isOwn := slices.ContainsFunc(own, func(c *model.Summary) bool { return c.Key == summary.Key })
		greet := isOwn && j.call.moment == start
		switch {
		case greet:
		case !isOwn && (cmdenv.Named("") != "" || s.Started.IsZero()):
			continue
		case journals[summary.Key] == s.Journals[summary.Key]:
			continue
		}
		text, err := j.hand(ws, s, summary.Key, isOwn, greet)
		if err != nil {
			return nil, err
		}
		if text != "" {
			texts = append(texts, text)
		}
	}
	if !snap.ExemptUntil.Equal(s.ExemptUntil) {
		texts = append(texts, exemption(s.ExemptUntil, snap.ExemptUntil)...)
		s.ExemptUntil = snap.ExemptUntil
	}
	return texts, nil
}

// hand returns a contract's brief if its last decision is new to the session,
// or regardless as a greeting.
func (j *judge) hand(ws *workspace.Workspace, s *session, key model.Key, isOwn, greet bool) (string, error) {
	c, err := ws.Contract(key)
	if err != nil {
		return "", err
	}
	last := lastDecision(c)
	isNew := last != nil && last.ID != s.Handed[key] && (isOwn || last.Time.After(s.Started))
	if last != nil {
		s.Handed[key] = last.ID
	}
	if isNew && s.Waiting && fetched(c, last.ID, j.acting()) {
		isNew, s.Waiting = false, false
	}
	if !isNew && !greet {
		return "", nil
	}
	text := agenttext.For(c, j.acting())
	if isNew {
		text = "Parley: the person " + last.Decision.Describe() + "\n\n" + text
	}
	return strings.TrimSpace(text), ws.Delivered(c, j.acting())
}

// lastDecision returns the latest that counts, which may be an undo, or nil.
func lastDecision(c *model.Contract) *model.Event {
	for _, entry := range slices.Backward(c.History) {
		if entry.Event.Decision != nil && entry.Void == "" {
			return &entry.Event
		}
	}
	return nil
}

func fetched(c *model.Contract, id model.EventID, role model.Party) bool {
	return slices.ContainsFunc(c.Decisions, func(d model.Decided) bool { return d.ID == id && slices.Contains(d.Delivered, role) })
}

func exemption(was, until time.Time) []string {
	switch now := time.Now(); {
	case now.Before(until):
		return []string{"Parley: the person lets you edit code without a contract until " + until.Local().Format("15:04 on 2 January") + "."}
	case now.Before(was):
		return []string{"Parley: editing code needs a signed contract again."}
	}
	return nil
}
