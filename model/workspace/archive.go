package workspace

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"

	"parley/model"
	"parley/model/workspace/internal/store"
)

// An archived contract's journal goes on naming its files by their old paths:
// their dated names would be read, and grouped, differently.

const shelfFolder = "completed"

// Archive moves a finished contract's files to completed/ beside them, under
// dated names. Contracts that share a file, as tasks do, go together.
func (w *Workspace) Archive(key model.Key) ([]model.Move, error) {
	return w.shelve(key, func(l *look, c *model.Contract) (moves []model.Move, err error) {
		keys := w.sharers(key)
		for _, other := range keys {
			if err := archivable(&w.Records[other].Summary, c); err != nil {
				return nil, err
			}
		}
		own := w.planMoves(keys)
		for _, other := range keys {
			if err := w.commit(l, other, w.archiveEvent(own[other], false)); err != nil {
				return nil, err
			}
			moves = append(moves, own[other]...)
		}
		return w.move(moves)
	})
}

// Unarchive moves them back.
func (w *Workspace) Unarchive(key model.Key) ([]model.Move, error) {
	return w.shelve(key, func(l *look, c *model.Contract) (moves []model.Move, err error) {
		if w.Records[key].Gist.Shelved == nil {
			return nil, notAllowed("%s is not archived", c.ID)
		}
		keys, own := w.sharers(key), map[model.Key][]model.Move{}
		for _, other := range keys {
			for _, m := range w.Records[other].Gist.Shelved {
				if w.dir.Stat(m.To).Exists() && w.dir.Stat(m.From).Exists() {
					return nil, notAllowed("%s cannot be moved back: there is a new %s", m.To, m.From)
				}
				own[other] = append(own[other], model.Move{From: m.To, To: m.From})
			}
			moves = append(moves, own[other]...)
		}
		if moves, err = w.move(moves); err != nil {
			return moves, err
		}
		for _, m := range moves {
			_ = w.dir.Remove(path.Dir(m.From)) // Only an empty folder goes.
		}
		for _, other := range keys {
			err = errors.Join(err, w.commit(l, other, w.archiveEvent(own[other], true)))
		}
		return moves, err
	})
}

func (w *Workspace) shelve(key model.Key, do func(*look, *model.Contract) ([]model.Move, error)) (moves []model.Move, err error) {
	err = w.exclusively(func() error {
		l := &look{ctx: context.Background(), everything: true, judged: key}
		c, err := w.judge(l)
		if err != nil {
			return err
		}
		moves, err = do(l, c)
		w.unmatched = true
		return errors.Join(err, w.look(&look{ctx: l.ctx}))
	})
	return moves, err
}

func notAllowed(format string, args ...any) error {
	return &model.RefusedError{Cause: model.RefusedNotAllowed, Message: fmt.Sprintf(format, args...)}
}

func archivable(s *model.Summary, asked *model.Contract) error {
	finished := s.State == model.StateAccepted || s.State == model.StateDropped || s.Earlier
	switch {
	case s.Archived:
		return notAllowed("%s is archived already", s.ID)
	case len(s.Files) == 0:
		return notAllowed("%s has no files left to archive", s.ID)
	case !finished && s.Key != asked.Key:
		return notAllowed("%s shares a file with %s, which is still %s", asked.ID, s.ID, s.State)
	case !finished:
		return notAllowed("%s is %s; accept or drop it before archiving it", s.ID, s.State)
	}
	return nil
}

func (w *Workspace) archiveEvent(moves []model.Move, undone bool) model.Event {
	return model.Event{Time: w.now(), Actor: userName(), Archive: &model.Archive{Moves: moves, Undone: undone}}
}

// sharers returns a contract and all that are tied to it by a file.
func (w *Workspace) sharers(key model.Key) []model.Key {
	owners := map[string][]model.Key{}
	for other, r := range w.Records {
		for _, h := range r.Gist.Held {
			at := w.whereabouts(r, h)
			owners[at] = append(owners[at], other)
		}
	}
	keys := []model.Key{key}
	for i := 0; i < len(keys); i++ {
		r := w.Records[keys[i]]
		for _, h := range r.Gist.Held {
			for _, other := range owners[w.whereabouts(r, h)] {
				if !slices.Contains(keys, other) {
					keys = append(keys, other)
				}
			}
		}
	}
	return keys
}

// planMoves finds a free dated name for each contract's files and its sign-off.
func (w *Workspace) planMoves(keys []model.Key) map[model.Key][]model.Move {
	names := map[model.Key][]string{}
	for _, key := range keys {
		r := w.Records[key]
		for _, h := range r.Gist.Held {
			names[key] = append(names[key], h.Path)
		}
		signoff := w.SignoffPath(&r.Summary)
		if data, _ := w.dir.Read(signoff, maxSignoff); bytes.Contains(data, []byte(markOf(key))) {
			names[key] = append(names[key], signoff)
		}
	}
	date := w.now().Local().Format("2006-01-02")
	for n, prefix := 2, date; ; n, prefix = n+1, date+"-"+strconv.Itoa(n) {
		moves, taken := map[model.Key][]model.Move{}, false
		for key, own := range names {
			for _, name := range own {
				to := path.Join(path.Dir(name), shelfFolder, prefix+"-"+path.Base(name))
				moves[key], taken = append(moves[key], model.Move{From: name, To: to}), taken || w.dir.Stat(to).Exists()
			}
		}
		if !taken {
			return moves
		}
	}
}

// move makes the moves whose file is there, and returns those.
func (w *Workspace) move(moves []model.Move) (made []model.Move, err error) {
	for _, m := range moves {
		if !w.dir.Stat(m.From).Exists() {
			continue
		}
		if err := w.dir.Move(m.From, m.To); err != nil {
			return made, &store.Error{Verb: "move", Path: m.From, Err: err}
		}
		made = append(made, m)
		// A file that we moved ourselves is not one to wait for.
		w.replaceFile(m.From, w.Files[m.From], nil)
	}
	return made, nil
}

// whereabouts is the path at which a contract's file is now. An archived one
// may be back at the old, after a crash or a git reset.
func (w *Workspace) whereabouts(r *record, h holding) string {
	for _, m := range r.Gist.Shelved {
		if f := w.Files[m.From]; m.From == h.Path && (w.Files[m.To] != nil || f == nil || f.Version != h.Version) {
			return m.To
		}
	}
	return h.Path
}

// shelved returns the paths of archived contracts' files.
func (w *Workspace) shelved() map[string]bool {
	paths := map[string]bool{}
	for _, r := range w.Records {
		for _, h := range r.Gist.Held {
			if r.Gist.Shelved != nil {
				paths[w.whereabouts(r, h)] = true
			}
		}
	}
	return paths
}

func (w *Workspace) shelfTroubles(r *record) (troubles []model.Notice) {
	for _, h := range r.Gist.Held {
		at := w.whereabouts(r, h)
		if f := w.Files[at]; f == nil || f.Version != h.Version {
			troubles = append(troubles, model.Notice{
				Kind: model.NoticeAfterClose, Path: at, ShutsGate: w.proposalIn(h) != nil,
				Message: "it was changed or removed after it was archived",
			})
		}
	}
	return troubles
}
