// Package checks serves the screens with what is known of a
// contract's delivered work, and runs its commands with the person's consent.
// Git, the disk and the commands are reached only in the background.
package checks

import (
	"context"
	"time"

	"parley/model"
	"parley/model/check"
	"parley/ui/screen"
)

// maxAge is how long a report is shown before it is made again. Nothing watches
// the code itself, which mostly lies outside the workspace.
const maxAge = 5 * time.Second

// Service keeps the report on one contract, and makes one report at a time.
type Service struct {
	host     screen.Host
	revision int

	key    model.Key
	report *check.Report
	err    error

	// requested is the latest request, and freshAt when it was made or answered.
	requested screen.Env
	freshAt   time.Time
	loading   bool
	// reload is set if a request came during a load.
	reload bool

	// run is the run under way, or nil.
	run *Run
}

// New returns a service with nothing loaded.
func New(host screen.Host) *Service { return &Service{host: host} }

// Revision grows whenever a report comes or a run moves to another command.
func (s *Service) Revision() int { return s.revision }

// Load checks env's contract in the background, unless that was just done.
func (s *Service) Load(env screen.Env) {
	// Two clones of a repository give a contract the same key.
	if env.Workspace != s.requested.Workspace {
		s.key = ""
		s.freshAt = time.Time{}
	}
	if !sameRevision(env.Contract, s.requested.Contract) || time.Since(s.freshAt) >= maxAge {
		s.load(env)
	}
}

func sameRevision(a, b *model.Contract) bool {
	return b != nil && a.Key == b.Key && a.Revision == b.Revision
}

func (s *Service) load(env screen.Env) {
	s.requested = env
	s.freshAt = time.Now()
	s.reload = s.loading
	if s.loading {
		return
	}
	s.loading = true
	s.host.Go(func() func() {
		report, err := check.RunWithPrevious(context.Background(), env.Workspace, env.Snapshot, env.Contract)
		return func() { s.loaded(env.Contract.Key, report, err) }
	})
}

func (s *Service) loaded(key model.Key, report *check.Report, err error) {
	s.key = key
	s.report = report
	s.err = err
	s.loading = false
	s.freshAt = time.Now()
	s.revision++
	if s.reload {
		s.load(s.requested)
	}
}

// Report returns a contract's last report, or nil if there is none.
func (s *Service) Report(key model.Key) *check.Report {
	if s.key != key {
		return nil
	}
	return s.report
}

// Err says why a contract could not be checked, or is nil.
func (s *Service) Err(key model.Key) error {
	if s.key != key {
		return nil
	}
	return s.err
}
