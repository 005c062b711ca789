package workspace

import (
	"bytes"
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

const archiveFolder = "completed"

// Archive moves a finished contract's files to completed/ beside them, under
// dated names. Contracts that share a file, as tasks do, go together.
func (w *Workspace) Archive(key model.Key) ([]model.Move, error) {
	return w.moveFiles(key, archiver.archive)
}

// Unarchive moves them back.
func (w *Workspace) Unarchive(key model.Key) ([]model.Move, error) {
	return w.moveFiles(key, archiver.unarchive)
}

// archiver moves the files of one contract, and of all that share a file with it.
type archiver struct {
	transaction
	asked *model.Contract
	keys  []model.Key
}

func (w *Workspace) moveFiles(key model.Key, do func(archiver) ([]model.Move, error)) (moves []model.Move, err error) {
	err = w.transact(func(t transaction) error {
		c, err := t.loadContract(key, wholeFolder)
		if err != nil {
			return err
		}
		moves, err = do(archiver{transaction: t, asked: c, keys: sharingFiles(t.index, key)})
		t.dirty.unmatched = true
		return errors.Join(err, t.rescan(wholeFolder))
	})
	return moves, err
}

func (a archiver) archive() (moves []model.Move, err error) {
	for _, key := range a.keys {
		if err := archivable(&a.journals.records[key].Summary, a.asked); err != nil {
			return nil, err
		}
	}
	planned := a.planMoves()
	for _, key := range a.keys {
		if err := a.record(key, model.Archive{Moves: planned[key]}); err != nil {
			return nil, err
		}
		moves = append(moves, planned[key]...)
	}
	return a.move(moves)
}

func (a archiver) unarchive() (moves []model.Move, err error) {
	if !a.journals.records[a.asked.Key].Index.archived() {
		return nil, notAllowed("%s is not archived", a.asked.ID)
	}
	dir := a.site.dir
	planned := map[model.Key][]model.Move{}
	for _, key := range a.keys {
		for _, m := range a.journals.records[key].Index.Moves {
			if dir.Stat(m.To).Exists() && dir.Stat(m.From).Exists() {
				return nil, notAllowed("%s cannot be moved back: there is a new %s", m.To, m.From)
			}
			planned[key] = append(planned[key], model.Move{From: m.To, To: m.From})
		}
		moves = append(moves, planned[key]...)
	}
	if moves, err = a.move(moves); err != nil {
		return moves, err
	}
	for _, m := range moves {
		_ = dir.Remove(path.Dir(m.From)) // Only an empty folder goes.
	}
	for _, key := range a.keys {
		err = errors.Join(err, a.record(key, model.Archive{Moves: planned[key], Undone: true}))
	}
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

func (a archiver) record(key model.Key, archive model.Archive) error {
	return a.commit(key, model.Event{Time: a.site.now(), Actor: a.site.userName(), Archive: &archive})
}

// sharingFiles returns a contract and all that are tied to it by a file.
func sharingFiles(x *index, key model.Key) []model.Key {
	owners := map[string][]model.Key{}
	for other, r := range x.journals.records {
		for _, v := range r.Index.Held {
			at := currentPath(x.files, r, v)
			owners[at] = append(owners[at], other)
		}
	}
	keys := []model.Key{key}
	for i := 0; i < len(keys); i++ {
		r := x.journals.records[keys[i]]
		for _, v := range r.Index.Held {
			for _, other := range owners[currentPath(x.files, r, v)] {
				if !slices.Contains(keys, other) {
					keys = append(keys, other)
				}
			}
		}
	}
	return keys
}

// planMoves finds a free dated name for each contract's files and its sign-off.
func (a archiver) planMoves() map[model.Key][]model.Move {
	names := map[model.Key][]string{}
	for _, key := range a.keys {
		r := a.journals.records[key]
		for _, v := range r.Index.Held {
			names[key] = append(names[key], v.Path)
		}
		signoff := signoffPath(a.site.config(), &r.Summary)
		if data, _ := a.site.read(signoff, maxSignoff); bytes.Contains(data, []byte(markOf(key))) {
			names[key] = append(names[key], signoff)
		}
	}
	date := a.site.now().Local().Format("2006-01-02")
	for n := 1; ; n++ {
		prefix := date
		if n > 1 {
			prefix += "-" + strconv.Itoa(n)
		}
		moves, taken := map[model.Key][]model.Move{}, false
		for key, own := range names {
			for _, name := range own {
				to := path.Join(path.Dir(name), archiveFolder, prefix+"-"+path.Base(name))
				moves[key] = append(moves[key], model.Move{From: name, To: to})
				taken = taken || a.site.dir.Stat(to).Exists()
			}
		}
		if !taken {
			return moves
		}
	}
}

// move makes the moves whose file is there, and returns those.
func (a archiver) move(moves []model.Move) (made []model.Move, err error) {
	for _, m := range moves {
		if !a.site.dir.Stat(m.From).Exists() {
			continue
		}
		if err := a.site.move(m.From, m.To); err != nil {
			return made, &store.Error{Verb: "move", Path: m.From, Err: err}
		}
		made = append(made, m)
		// A file that we moved ourselves is not one to wait for.
		a.files.replace(m.From, nil)
	}
	return made, nil
}

// currentPath is the path at which a contract's file is now. An archived one
// may be back at the old, after a crash or a git reset.
func currentPath(files *fileSet, r *record, v fileVersion) string {
	for _, m := range r.Index.Moves {
		if m.From == v.Path && (files.byPath[m.To] != nil || !files.byPath[m.From].has(v.Version)) {
			return m.To
		}
	}
	return v.Path
}

// archivedPaths returns where the files of archived contracts are.
func (x *index) archivedPaths() map[string]bool {
	paths := map[string]bool{}
	for _, r := range x.journals.records {
		if r.Index.archived() {
			for _, v := range r.Index.Held {
				paths[currentPath(x.files, r, v)] = true
			}
		}
	}
	return paths
}
