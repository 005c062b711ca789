package hook

import (
	"context"
	"slices"
	"strings"

	"parley/cmd/internal/exchange"
	"parley/cmd/internal/realpath"
	"parley/model"
	"parley/model/agenttext"
	"parley/model/grouping"
)

// readBack says how each of the negotiation's files that a tool has just written was read.
func (p *policy) readBack(ctx context.Context) (string, error) {
	var lines []string
	for _, path := range slices.Compact(p.call.paths()) {
		rel, readable := p.documentPath(realpath.Resolve(path))
		if !readable || !realpath.Exists(path) {
			continue
		}
		ws, snap, err := p.scan(ctx)
		if err != nil {
			return "", err
		}
		holds := func(s model.Summary) bool { return slices.Contains(s.Files, rel) }
		if i := slices.IndexFunc(snap.Contracts, holds); i >= 0 {
			c, err := ws.Contract(snap.Contracts[i].Key)
			if err != nil {
				return "", err
			}
			lines = append(append(lines, "Parley: "+agenttext.ReadBack(c, rel)), agenttext.Doubts(c, rel)...)
			// The later rounds come with a brief.
			if c.Proposal == rel && len(c.Rounds) == 1 {
				lines = append(lines, exchange.Guidance(ws, snap, &c.Summary).Advice())
			}
			continue
		}
		for _, file := range snap.Others {
			if file.Path == rel && !file.Context && grouping.RoleOfName(rel) != "" {
				lines = append(lines,
					"Parley: "+rel+" counts for no contract: "+strings.TrimPrefix(file.Reason, rel+": "))
			}
		}
	}
	return strings.TrimSpace(strings.Join(lines, "\n")), nil
}
