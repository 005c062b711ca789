package hook

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"parley/cmd/internal/cmdenv"
	"parley/cmd/internal/exchange"
	"parley/cmd/internal/session"
	"parley/model"
	"parley/model/agenttext"
	"parley/model/workspace"
)

// mostBriefs keeps a breakdown's many tasks from flooding one reply. The rest follow.
const mostBriefs = 3

// tell notes a call in its session, and returns the read-back of a file just written
// and, if asked, the news.
func (p *policy) tell(ctx context.Context, withNews bool) (r reply, err error) {
	ws, err := p.open()
	if err != nil || p.badRole != nil {
		return r, errors.Join(err, p.badRole)
	}
	// Without a record of what was handed over, every call would repeat it.
	if ws.ReadOnly() || p.call.deaf {
		return r, nil
	}
	if p.call.moment == after {
		if r.context, err = p.readBack(ctx); err != nil {
			return r, err
		}
	}
	return r, session.Update(ctx, ws, p.sessionName(), func(s *session.Session) error {
		bySubagent := p.track(s, r.context != "")
		if err := p.notePane(ws, bySubagent); err != nil || bySubagent || !withNews {
			return err
		}
		if r.background = p.backgroundWaker(ws, s, r.context); r.background != "" {
			r.context = ""
			return nil
		}
		seen := p.call.response.Raw
		if p.call.moment == after && p.call.runs("wake") {
			seen = s.Displaced
			r.context = s.Displaced
			s.Displaced = ""
		}
		news, err := p.news(ctx, s, seen)
		r.context = paragraphs(r.context, p.greeting(s), news)
		return err
	})
}

// track follows a session's course, and reports whether the call is a subagent's.
// A subagent is told nothing, since its parent would never hear it.
func (p *policy) track(s *session.Session, wroteContractFile bool) (bySubagent bool) {
	c := p.call
	switch {
	case c.bySubagent:
	case c.moment == start && c.source != "resume":
		s.Started = time.Now()
		s.Journals = nil
		s.Greeted = false
		clear(s.Told)
		clear(s.Woken)
	case c.moment == start, c.moment == prompt:
		s.Subagents = 0
	case c.kind == delegates && c.moment == before:
		s.Subagents++
	case c.kind == delegates:
		s.Subagents = max(s.Subagents-1, 0)
	}
	s.Engaged = s.Engaged || wroteContractFile || c.runs("propose", "handoff", "say", "wait")
	return c.bySubagent || s.Subagents > 0
}

// notePane tells the commands that follow which session runs them.
func (p *policy) notePane(ws *workspace.Workspace, bySubagent bool) error {
	const stale = time.Minute
	pane, now := session.ReadPane(ws, p.role), time.Now()
	waits := p.call.moment == before && p.call.runs("wait")
	if pane.Session == p.call.session && now.Sub(pane.Seen) < stale && !waits {
		return nil
	}
	pane.Agent = p.call.program.Name
	pane.Seen = now
	if !bySubagent {
		pane.Session = p.call.session
	}
	if waits {
		pane.Waited = now
		pane.BySubagent = bySubagent
	}
	return pane.Save(ws, p.role)
}

// arrives reports whether what the hook says now is sure to reach the model, and soon.
// At a start the agent may sit idle, or its program may drop the text.
func (c call) arrives() bool {
	return c.moment != start || c.program.TellsAtStart && c.source == "compact"
}

func (p *policy) greeting(s *session.Session) string {
	if s.Greeted || p.role == model.Nobody || p.call.moment != start && p.call.moment != prompt {
		return ""
	}
	s.Greeted = p.call.arrives() || p.call.program.TellsAtStart
	return fmt.Sprintf("In this project's contracts, kept by Parley, you are the %s.", p.role)
}

// news returns what the session has not been told, and records that it has now. Seen is
// text that the model has, where a wait may have told it. While no journal has changed,
// it scans nothing.
func (p *policy) news(ctx context.Context, s *session.Session, seen string) (string, error) {
	journals := journalStamps(p.root)
	if s.Journals != nil && maps.Equal(journals, s.Journals) && !strings.Contains(seen, agenttext.MarkOpening) {
		return "", nil
	}
	ws, snap, err := p.scan(ctx)
	if err != nil {
		return "", err
	}
	var texts []string
	allTold := true
	for _, summary := range followed(snap, s) {
		_, known := s.Told[summary.Key]
		if known && journals[summary.Key] == s.Journals[summary.Key] && seen == "" {
			continue
		}
		if len(texts) == mostBriefs {
			allTold = false
			break
		}
		c, err := ws.Contract(summary.Key)
		if err != nil {
			return "", err
		}
		brief := exchange.Brief(ws, snap, c, p.actingRole(), s.Told[c.Key])
		greets := p.call.moment == start && !known
		switch fetched := strings.Contains(seen, brief.Mark); {
		case !fetched && !brief.News && !greets:
			continue
		case !fetched:
			texts = append(texts, "Parley has news.\n"+brief.Text)
		}
		// A greeting that holds no awaited decision need not be said twice.
		plainGreeting := greets && p.call.program.TellsAtStart && p.call.source != "resume" && !c.Undelivered
		if !p.call.arrives() && !plainGreeting {
			allTold = false
			continue
		}
		s.Told[c.Key] = brief.Told
		exchange.RememberFetched(ws, c, p.actingRole())
		if err := ws.Delivered(c, p.actingRole()); err != nil {
			return "", err
		}
	}
	texts = append(texts, exemption(s.ExemptUntil, snap.ExemptUntil))
	if allTold && p.call.arrives() {
		s.Journals = journals
		s.ExemptUntil = snap.ExemptUntil
	}
	return paragraphs(texts...), nil
}

// followed lists the contracts whose news a session gets: those that its pane works under
// and, unless the pane names one, any that it knows or that has moved since it started.
func followed(snap *model.Snapshot, s *session.Session) []*model.Summary {
	// A contract that is named but not yet proposed has no news.
	list, _ := contracts(snap)
	for i := range snap.Contracts {
		c := &snap.Contracts[i]
		_, known := s.Told[c.Key]
		isListed := func(other *model.Summary) bool { return other.Key == c.Key }
		if cmdenv.Named("") == "" && (known || c.Updated.After(s.Started)) && !slices.ContainsFunc(list, isListed) {
			list = append(list, c)
		}
	}
	return list
}

func exemption(was, until time.Time) string {
	switch now := time.Now(); {
	case until.Equal(was):
	case now.Before(until):
		return "Parley: the person lets you edit code without a contract until " +
			until.Local().Format("15:04 on 2 January") + "."
	case now.Before(was):
		return "Parley: editing code needs a signed contract again."
	}
	return ""
}

// journalStamps is a cheap sign of news: every decision lengthens a journal.
func journalStamps(root string) map[model.Key]session.Stamp {
	entries, _ := os.ReadDir(filepath.Join(root, store, "journal"))
	stamps := make(map[model.Key]session.Stamp, len(entries))
	for _, entry := range entries {
		key, isJournal := strings.CutSuffix(entry.Name(), ".jsonl")
		if info, err := entry.Info(); err == nil && isJournal {
			stamps[model.Key(key)] = session.Stamp{info.Size(), info.ModTime().UnixNano()}
		}
	}
	return stamps
}
