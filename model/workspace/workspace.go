// Package workspace is the disk: it scans a folder, keeps versions and
// journals, and carries out decisions. The rules are package model's.
package workspace

import (
	"context"
	"errors"
	"time"

	"parley/contract"
	"parley/model"
	"parley/model/config"
)

var errUnbuilt = errors.New("unbuilt")

// Options say how a workspace is opened.
type Options struct {
	// ReadOnly writes nothing, anywhere.
	ReadOnly bool
	// Create makes .parley/ on first seeing a contract. Without it, versions are
	// kept once .parley/ exists, and a decision or submission makes it.
	Create bool
	// Signers is the path of a list of signers; it overrides the user's setting.
	Signers string
	// Now is the clock; nil means the real one.
	Now func() time.Time
}

// Workspace is one watched folder. It is safe for concurrent use.
type Workspace struct{}

// Locate finds a command's workspace: dir if given, else $PARLEY_DIR, else by
// looking upward from cwd, else cwd.
func Locate(dir, cwd string) (string, error) { return "", errUnbuilt }

// LocateAround finds the TUI's workspace: one that encloses dir, or the single
// one below it, else dir.
func LocateAround(dir string) (string, error) { return "", errUnbuilt }

// Open reads the config and nothing else. The folder need not exist yet.
func Open(root string, opts Options) (*Workspace, error) { return nil, errUnbuilt }

// Root is the workspace's absolute path.
func (w *Workspace) Root() string { return "" }

// Project is what scope paths and checks are relative to: the git top level, else Root.
func (w *Workspace) Project() string { return "" }

// Initialized reports whether .parley/ exists.
func (w *Workspace) Initialized() bool { return false }

// Init creates .parley/ if it is missing.
func (w *Workspace) Init() error { return errUnbuilt }

// ReadOnly reports whether the workspace was opened to write nothing.
func (w *Workspace) ReadOnly() bool { return false }

// Config is the workspace's config as last read.
func (w *Workspace) Config() config.Config { return config.Default() }

// User is the person's own settings.
func (w *Workspace) User() config.User { return config.DefaultUser() }

// StateDir is this workspace's folder in the user's state directory, for what
// is personal: drafts, what was last seen, consent. It may not exist yet.
func (w *Workspace) StateDir() string { return "" }

// Refresh scans the folder, keeps what is new, and returns the outline.
func (w *Workspace) Refresh(ctx context.Context) (*model.Snapshot, error) { return nil, errUnbuilt }

// Watch sends a snapshot at once, partial ones during a long first scan, and
// one after each change. A slow receiver gets only the latest. The channel
// closes when ctx ends. Faults arrive as the snapshot's notices.
func (w *Workspace) Watch(ctx context.Context) <-chan *model.Snapshot { return nil }

// Contract derives one contract in full, hashing its files as they are now.
func (w *Workspace) Contract(key model.Key) (*model.Contract, error) { return nil, errUnbuilt }

// Decide rescans, puts the request to model.Decide, and syncs the outcome to
// disk. It returns the contract as it now stands, also beside a refusal. An
// exemption goes to model.WorkspaceKey, and returns no contract.
func (w *Workspace) Decide(key model.Key, req model.Request) (*model.Contract, error) {
	return nil, errUnbuilt
}

// Delivered records that an agent fetched the decisions in c, if any were new to it.
func (w *Workspace) Delivered(c *model.Contract, to model.Party) error { return errUnbuilt }

// Record journals a receipt.
func (w *Workspace) Record(key model.Key, receipt model.Receipt) error { return errUnbuilt }

// WriteFile puts an agent's file in place atomically, under the workspace's
// lock. Check runs under that lock first, on a fresh snapshot, and returns the
// path to write and the bytes, or a refusal.
func (w *Workspace) WriteFile(check func(*model.Snapshot) (path string, data []byte, err error)) error {
	return errUnbuilt
}

// Listen announces that an agent is waiting, until stop is called or the process ends.
func (w *Workspace) Listen(agent model.Party) (stop func()) { return func() {} }

// Version returns the bytes of a stored version.
func (w *Workspace) Version(id model.VersionID) ([]byte, error) { return nil, errUnbuilt }

// ReadFile reads any one regular file within the limits, and writes nothing.
func (w *Workspace) ReadFile(path string) (*contract.Document, error) { return nil, errUnbuilt }

// Spec returns the spec that a contract is meant to serve, or nil.
func (w *Workspace) Spec(c *model.Contract) (*contract.Document, error) { return nil, errUnbuilt }

// IsNegotiation reports whether an absolute path is one of the negotiation's
// own files as of the last scan: a contract's, a sign-off, or under .parley/.
func (w *Workspace) IsNegotiation(path string) bool { return false }

// Place writes a config rule that gives a file its role and contract.
func (w *Workspace) Place(rule config.Rule) error { return errUnbuilt }

// ChooseList writes into the config which list holds a contract's criteria.
func (w *Workspace) ChooseList(id, list string) error { return errUnbuilt }

// Archive moves a finished contract's files to completed/ beside them.
func (w *Workspace) Archive(key model.Key) ([]model.Move, error) { return nil, errUnbuilt }

// Unarchive moves them back.
func (w *Workspace) Unarchive(key model.Key) ([]model.Move, error) { return nil, errUnbuilt }

// Restore puts back the decisions that went missing from the journals, from
// the copy in the state directory, and returns how many.
func (w *Workspace) Restore() (int, error) { return 0, errUnbuilt }

// Explanation says how one file was read and grouped.
type Explanation struct {
	Path      string
	Roles     []contract.Role
	Reason    string
	Contracts []string
	Grouped   string
	Warnings  []contract.Warning
}

// Explain describes every file of the last scan.
func (w *Workspace) Explain() []Explanation { return nil }
