package hook

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"sync"

	"parley/cmd/internal/cmdenv"
	"parley/cmd/internal/realpath"
	"parley/cmd/internal/session"
	"parley/model"
	"parley/model/git"
	"parley/model/workspace"
)

// policy answers one call in one workspace. It opens and scans the workspace
// only when a rule needs that, and then once.
type policy struct {
	env  *cmdenv.Env
	call call
	// home is the top of what the agent works on; root is the workspace. Both are resolved.
	home, root string
	// checkout is the working tree that holds the workspace.
	checkout git.Layout
	// role is model.Nobody where the pane names none.
	role    model.Party
	badRole error

	// commands are the names of all of Parley's commands.
	commands []string

	open   func() (*workspace.Workspace, error)
	guards func() []guard
	snap   *model.Snapshot
}

// newPolicy returns nil for a project that has not opted in.
func newPolicy(env *cmdenv.Env, c call) *policy {
	dir := cmp.Or(env.Dir, os.Getenv("PARLEY_DIR"))
	// An agent that changes directory is still bound by the project that it started
	// in, and one that works from elsewhere by the project that holds the file.
	starts := []string{os.Getenv(c.program.ProjectVariable), c.cwd}
	for _, path := range c.paths() {
		starts = append(starts, filepath.Dir(realpath.Resolve(path)))
	}
	for i, from := range starts {
		root := findWorkspace(dir, from)
		if root == "" {
			continue
		}
		p := &policy{env: env, call: c, root: realpath.Resolve(root)}
		p.home = realpath.Resolve(topOf(from, root, dir))
		p.checkout = git.Find(p.root)
		if foundByFile := i > 1; foundByFile {
			p.call.cwd = from
		}
		if there := git.Find(realpath.Resolve(from)); there.Linked() && there.Main() == p.checkout.Top {
			p.home = there.Top
		}
		p.role, p.badRole = cmdenv.Role()
		opts := env.Options()
		opts.From = p.call.cwd
		p.open = sync.OnceValues(func() (*workspace.Workspace, error) { return workspace.Open(root, opts) })
		p.guards = sync.OnceValue(p.findGuards)
		return p
	}
	return nil
}

// findWorkspace returns the workspace that has a .parley/, or "". Settings name
// a folder from the project's top, and the agent may be anywhere below that.
func findWorkspace(dir, from string) string {
	if from == "" {
		return ""
	}
	for above := filepath.Clean(from); ; above = filepath.Dir(above) {
		root, err := workspace.Locate(dir, above)
		if err == nil && realpath.Exists(filepath.Join(root, store)) {
			return root
		}
		if dir == "" || above == filepath.Dir(above) {
			return ""
		}
	}
}

// topOf returns the folder, at or above from, in which the workspace was found.
func topOf(from, root, dir string) string {
	for top := filepath.Clean(from); !filepath.IsAbs(dir) && top != filepath.Dir(top); top = filepath.Dir(top) {
		if realpath.Within(top, root) {
			return top
		}
	}
	return from
}

func (p *policy) scan(ctx context.Context) (*workspace.Workspace, *model.Snapshot, error) {
	ws, err := p.open()
	if err == nil && p.snap == nil {
		p.snap, err = ws.Refresh(ctx)
	}
	return ws, p.snap, err
}

// project is the git top level, else the workspace.
func (p *policy) project() string { return cmp.Or(p.checkout.Top, p.root) }

// inCheckout maps a path in the agent's own worktree, or in one that is nested in
// the project, to the same place in the workspace's. Any other worktree is not the agent's.
func (p *policy) inCheckout(path string) string {
	top := git.Find(path).Top
	if top == p.home || top == git.Find(realpath.Resolve(p.call.cwd)).Top || realpath.Within(p.project(), path) {
		return p.checkout.Here(path)
	}
	return path
}

// inProject returns a path as a scope spells it: from the top of the worktree that
// holds it. Without git, a folder of contracts is its own project, and the code
// beside it is named from where the agent works.
func (p *policy) inProject(path string) (string, bool) {
	if rel, inside := realpath.Below(p.project(), p.inCheckout(path)); inside || p.checkout.Top != "" {
		return rel, inside
	}
	return realpath.Below(p.home, path)
}

func (p *policy) actingRole() model.Party { return session.ActingRole(p.role) }

func (p *policy) sessionName() session.Name {
	return session.Name{ID: p.call.session, Role: p.actingRole()}
}

// updateSession changes the call's session, unless nothing may be written.
func (p *policy) updateSession(ctx context.Context, change func(*session.Session)) error {
	ws, err := p.open()
	if err != nil || ws.ReadOnly() {
		return err
	}
	return session.Update(ctx, ws, p.sessionName(), func(s *session.Session) error {
		change(s)
		return nil
	})
}

// contracts returns the ones that this pane works under.
func contracts(snap *model.Snapshot) ([]*model.Summary, error) {
	name := cmdenv.Named("")
	if name == "" {
		return snap.Current(), nil
	}
	found, err := snap.Find(name)
	if err != nil {
		return nil, err
	}
	return []*model.Summary{found}, nil
}

// check returns a refusal, a fault, or nil to let the call go on.
func (p *policy) check(ctx context.Context) error {
	if err := cmp.Or(p.call.unreadable, p.checkCommand(p.call.tool)); err != nil {
		return err
	}
	for _, call := range p.call.effects.Calls {
		if err := p.checkCall(call); err != nil {
			return err
		}
	}
	var code []target
	for _, write := range p.call.effects.Writes {
		written, err := p.checkWrite(ctx, write)
		if err != nil {
			return err
		}
		code = append(code, written...)
	}
	for _, e := range p.call.edits {
		t := target{edit: e, real: realpath.Resolve(e.path)}
		if err := p.checkProtected(t, false); err != nil {
			return err
		}
		if p.isScratch(t) {
			continue
		}
		negotiation, err := p.checkNegotiation(ctx, t)
		if err != nil {
			return err
		}
		if !negotiation {
			code = append(code, t)
		}
	}
	return p.checkCode(ctx, code)
}

// target is an edit, with the file that it really reaches.
type target struct {
	edit
	real string
}

// name is the target as a message shows it.
func (p *policy) name(t target) string {
	if rel, ok := realpath.Below(p.home, t.real); ok {
		return rel
	}
	return t.real
}
