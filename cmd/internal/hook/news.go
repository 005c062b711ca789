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
func (p *policy) news(ctx context.Context) (string, error) {
	ws, err := p.open()
	if err != nil || p.badRole != nil {
		return "", errors.Join(err, p.badRole)
	}
	// Without a record of what was handed over, every call would repeat it.
	if ws.ReadOnly() {
		return "", nil
	}
	s, err := openSession(ws.StateDir(), p.call.session+"\x00"+string(p.effectiveRole()))
	if s == nil {
		return "", err
	}
	defer s.close()
	journals := journalStamps(p.root)
	var texts []string
	if p.call.moment == start && p.role != model.Nobody {
		texts = append(texts, fmt.Sprintf("In this project's contracts, kept by Parley, you are the %s.", p.role))
	}
	if p.call.moment == start || !maps.Equal(journals, s.Journals) {
		found, err := p.collect(ctx, s, journals)
		if err != nil {
			return "", err
		}
		texts = append(texts, found...)
	}
	s.Journals = journals
	s.Waiting = s.Waiting || p.call.waits()
	if s.Started.IsZero() {
		s.Started = time.Now()
	}
	return strings.Join(texts, "\n\n"), s.save()
}

func (p *policy) collect(ctx context.Context, s *session, journals map[model.Key]stamp) ([]string, error) {
	ws, snap, err := p.scan(ctx)
	if err != nil {
		return nil, err
	}
	// A contract that is named but not yet proposed has no news.
	own, _ := contracts(snap)
	var texts []string
	for i := range snap.Contracts {
		summary := &snap.Contracts[i]
		isOwn := slices.ContainsFunc(own, func(c *model.Summary) bool { return c.Key == summary.Key })
		greet := isOwn && p.call.moment == start
		switch {
		case greet:
		case !isOwn && (cmdenv.Named("") != "" || s.Started.IsZero()):
			continue
		case journals[summary.Key] == s.Journals[summary.Key]:
			continue
		}
		text, err := p.newsOf(ws, s, summary.Key, isOwn, greet)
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

// newsOf returns the agent's text on a contract if its last decision is new to the session,
// or regardless as a greeting.
func (p *policy) newsOf(ws *workspace.Workspace, s *session, key model.Key, isOwn, greet bool) (string, error) {
	c, err := ws.Contract(key)
	if err != nil {
		return "", err
	}
	last := lastDecision(c)
	isNew := false
	if last != nil {
		isNew = last.ID != s.Handed[key] && (isOwn || last.Time.After(s.Started))
		s.Handed[key] = last.ID
	}
	if isNew && s.Waiting && fetched(c, last.ID, p.effectiveRole()) {
		isNew = false
		s.Waiting = false
	}
	if !isNew && !greet {
		return "", nil
	}
	text := agenttext.For(c, p.effectiveRole())
	if isNew {
		text = "Parley: the person " + last.Decision.Describe() + "\n\n" + text
	}
	return strings.TrimSpace(text), ws.Delivered(c, p.effectiveRole())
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
	return slices.ContainsFunc(c.Decisions, func(d model.Decided) bool {
		return d.ID == id && slices.Contains(d.Delivered, role)
	})
}

func exemption(was, until time.Time) []string {
	switch now := time.Now(); {
	case now.Before(until):
		end := until.Local().Format("15:04 on 2 January")
		return []string{"Parley: the person lets you edit code without a contract until " + end + "."}
	case now.Before(was):
		return []string{"Parley: editing code needs a signed contract again."}
	}
	return nil
}
