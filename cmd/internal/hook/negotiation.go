package hook

import (
	"cmp"
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"parley/cmd/internal/realpath"
	"parley/contract"
	"parley/model"
	"parley/model/grouping"
	"parley/model/workspace"
)

// checkNegotiation reports whether a file is the negotiation's own, which needs
// no approval, and refuses a change to what the other role said in it.
func (p *policy) checkNegotiation(ctx context.Context, t target) (bool, error) {
	rel, readable := p.documentPath(t.real)
	if !readable {
		return false, nil
	}
	markdown := hasExtension(rel, ".md", ".markdown")
	ws, _, err := p.scan(ctx)
	if err != nil {
		return false, err
	}
	c, dir := readChange(ws, rel, t), path.Dir(rel)
	// The workspace may be the whole repository, so no folder makes a file the
	// negotiation's by itself, unless it is a place for Markdown notes on contracts.
	namedAsOne := c.named != "" && (!c.exists || p.contractFilesIn(dir) > 0)
	switch {
	case ws.IsNegotiation(filepath.Join(ws.Root(), rel)):
	case strings.HasPrefix(rel, ".git/") || strings.HasPrefix(rel, ".github/"):
		return false, nil
	case !c.exists && len(c.after) > 0:
	case markdown && (namedAsOne || p.isContractsFolder(dir)):
	default:
		return false, nil
	}
	if p.role == model.Nobody {
		return true, p.badRole
	}
	// Away from the contracts, a name such as review.md says nothing by itself.
	if p.contractFilesIn(dir) == 0 {
		c.named = ""
	}
	if role := c.otherRolesPart(p.role); role != "" {
		return true, refuse("this would change the %s's %s in %s, and you are the %s. Say your part with %s.",
			speaker(role), role, p.name(t), p.role, ownCommands(p.role))
	}
	return true, nil
}

// documentPath returns a file's path in the workspace, if it is there and in a format that Parley reads.
func (p *policy) documentPath(file string) (string, bool) {
	rel, inside := realpath.Below(p.root, p.inCheckout(file))
	return rel, inside && hasExtension(rel, ".md", ".markdown", ".json", ".yaml", ".yml")
}

func hasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(name)))
}

func (p *policy) contractFilesIn(dir string) (n int) {
	for _, c := range p.snap.Contracts {
		for _, file := range c.Files {
			if path.Dir(file) == dir {
				n++
			}
		}
	}
	return n
}

// isContractsFolder reports whether a folder of the workspace is set aside for
// contracts: it is not the project's top, and it is the workspace itself, is
// named so, or holds more of the negotiation's documents than others.
func (p *policy) isContractsFolder(dir string) bool {
	if dir == "." {
		return !realpath.Within(p.root, p.home) && !realpath.Exists(filepath.Join(p.root, ".git"))
	}
	others := 0
	for _, file := range p.snap.Others {
		if path.Dir(file.Path) == dir && !strings.HasSuffix(file.Path, signoffSuffix) {
			others++
		}
	}
	return p.contractFilesIn(dir) > others || path.Base(dir) == "contracts"
}

// change is what a file says before and after an edit.
type change struct {
	exists bool
	// known is set when the call says what the file will hold.
	known         bool
	before, after []statement
	// named is the role that the config or the file's name suggests.
	named contract.Role
}

// statement is one part, reduced to what must stay the same for it to stand.
type statement struct {
	role contract.Role
	text string
}

func readChange(ws *workspace.Workspace, rel string, t target) change {
	opts := ws.Config().ReadOptions(rel)
	read := func(text string) []statement {
		doc, err := contract.Read(rel, []byte(text), opts)
		if err != nil {
			return nil
		}
		var statements []statement
		for _, p := range doc.Parts {
			text := string(p.Terms)
			if p.Role != contract.RoleProposal {
				text = string(p.Verdict) + strings.TrimSpace(doc.Text[p.Span.Start:p.Span.End])
			}
			statements = append(statements, statement{p.Role, text})
		}
		return statements
	}
	now, _ := readText(t.real)
	c := change{exists: realpath.Exists(t.real), before: read(now), named: cmp.Or(opts.Role, grouping.RoleOfName(rel))}
	if text, known := t.apply(now); known {
		c.known = true
		c.after = read(text)
	}
	return c
}

// otherRolesPart returns the other role's part that the change would touch, or "".
// One file may hold both voices, as when a review is appended to a proposal.
func (c change) otherRolesPart(role model.Party) contract.Role {
	theirs := func(s statement) bool { return speaker(s.role) != role && speaker(s.role) != model.Nobody }
	shared := slices.ContainsFunc(c.before, func(s statement) bool { return speaker(s.role) == role })
	if len(c.before)+len(c.after) == 0 && theirs(statement{role: c.named}) {
		return c.named
	}
	for _, s := range c.after {
		if theirs(s) && !slices.Contains(c.before, s) {
			return s.role
		}
	}
	// A generator that rewrites its own file may drop the replies to the old wording.
	if shared && (role == model.Generator || !c.known) {
		return ""
	}
	for _, s := range c.before {
		if theirs(s) && !slices.Contains(c.after, s) {
			return s.role
		}
	}
	return ""
}

// speaker returns who speaks in a role; either may report progress.
func speaker(role contract.Role) model.Party {
	switch role {
	case contract.RoleProposal, contract.RoleHandoff:
		return model.Generator
	case contract.RoleReview, contract.RoleGrade:
		return model.Evaluator
	default:
		return model.Nobody
	}
}

func ownCommands(role model.Party) string {
	if role == model.Evaluator {
		return "`parley review` or `parley grade`"
	}
	return "`parley propose` or `parley handoff`"
}

// readText reads a regular file that is small enough to be a contract's.
func readText(path string) (string, bool) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > contract.MaxBytes {
		return "", false
	}
	data, err := os.ReadFile(path)
	return string(data), err == nil
}
