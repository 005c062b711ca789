// Package store lays out versions and journals in a folder: .parley/, or the
// copy in the person's state directory. It does not look inside a journal.
package store

import (
	"bytes"
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"parley/contract"
	"parley/model"
	"parley/model/disk"
)

const (
	journalSuffix = ".jsonl"
	maxJournal    = 256 << 20
)

// attributes has reviews fold all but what the person writes. Line ends must come
// back from git as they went in, or no hash would match.
var attributes = []string{
	"journal/*.jsonl merge=union -text",
	"journal/* linguist-generated",
	"versions/* -text linguist-generated",
	"setup.log merge=union",
	"setup.* linguist-generated",
	".git* merge=union linguist-generated",
}

const ignores = "lock\n*" + disk.TempSuffix + "\n"

// Store is the folder Base inside Dir.
type Store struct {
	Dir  disk.Dir
	Base string
	// Perm is the mode of the folders that it makes.
	Perm fs.FileMode
}

// Exists reports whether the store's folder is there.
func (s Store) Exists() bool { return s.Dir.Stat(s.Base).Mode.IsDir() }

// LacksJournals reports whether the store has no folder of journals, as when git has
// taken away all but the lock.
func (s Store) LacksJournals() bool { return !s.Dir.Stat(s.JournalFolder()).Exists() }

// JournalFolder is where journals are.
func (s Store) JournalFolder() string { return s.Base + "/journal" }

// VersionFolder is where versions are.
func (s Store) VersionFolder() string { return s.Base + "/versions" }

// JournalPath names a contract's journal.
func (s Store) JournalPath(key model.Key) string {
	return s.JournalFolder() + "/" + string(key) + journalSuffix
}

func (s Store) versionPath(id model.VersionID) string { return s.VersionFolder() + "/" + string(id) }

// Prepare makes whatever is missing of the store's folders and of git's settings for them.
func (s Store) Prepare() error {
	for _, folder := range []string{s.JournalFolder(), s.VersionFolder()} {
		if s.Dir.Stat(folder).Mode.IsDir() {
			continue
		}
		if err := s.Dir.MakeFolder(folder, s.Perm); err != nil {
			return failed("make", folder, err)
		}
	}
	if name := s.Base + "/.gitignore"; !s.Dir.Stat(name).Exists() {
		if err := s.Dir.Replace(name, []byte(ignores), disk.Lazy); err != nil {
			return failed("write", name, err)
		}
	}
	if s.Dir.Stat(s.attributesPath()).Exists() {
		return nil
	}
	return s.CompleteAttributes()
}

func (s Store) attributesPath() string { return s.Base + "/.gitattributes" }

// CompleteAttributes adds the lines that git's attributes for the store lack.
func (s Store) CompleteAttributes() error {
	old, err := s.Dir.Read(s.attributesPath(), contract.MaxBytes)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return failed("read", s.attributesPath(), err)
	}
	text := string(old)
	for _, line := range attributes {
		if !strings.Contains(text, line) {
			text = strings.TrimLeft(strings.TrimRight(text, "\n")+"\n"+line+"\n", "\n")
		}
	}
	if text == string(old) {
		return nil
	}
	return failed("write", s.attributesPath(), s.Dir.Replace(s.attributesPath(), []byte(text), disk.Lazy))
}

// Error is a failure to read or write, worded for the person.
type Error struct {
	Verb, Path string
	Err        error
}

func (e *Error) Error() string {
	return fmt.Sprintf("cannot %s %s: %s", e.Verb, e.Path, disk.Cause(e.Err))
}

func (e *Error) Unwrap() error { return e.Err }

func failed(verb, name string, err error) error {
	if err == nil {
		return nil
	}
	return &Error{verb, name, err}
}

// Lock keeps other writers out, in this process and in others, until unlock is
// called or the process ends.
func (s Store) Lock(ctx context.Context, timeout time.Duration) (unlock func(), err error) {
	if err := s.Prepare(); err != nil {
		return nil, err
	}
	name := s.Base + "/lock"
	if stamp := s.Dir.Stat(name); stamp.Exists() && !stamp.Mode.IsRegular() {
		return nil, failed("lock", name, disk.ErrNotRegular)
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	lock := flock.New(s.Dir.Abs(name), flock.SetPermissions(0o666))
	if _, err := lock.TryLockContext(ctx, time.Millisecond); err != nil {
		if errors.Is(err, context.DeadlineExceeded) {
			err = fmt.Errorf("another Parley has held it for %s", timeout)
		}
		return nil, failed("lock", name, err)
	}
	return func() { disk.Release(lock) }, nil
}

// Journals returns the stamp of every journal.
func (s Store) Journals() map[model.Key]disk.Stamp {
	isJournal := func(name string) bool { return strings.HasSuffix(name, journalSuffix) }
	entries, _ := s.Dir.List(s.JournalFolder(), isJournal)
	stamps := make(map[model.Key]disk.Stamp, len(entries))
	for _, e := range entries {
		if key, ok := strings.CutSuffix(e.Name, journalSuffix); ok && key != "" && e.Stamp.Exists() {
			stamps[model.Key(key)] = e.Stamp
		}
	}
	return stamps
}

// JournalStamp returns one journal's stamp.
func (s Store) JournalStamp(key model.Key) disk.Stamp { return s.Dir.Stat(s.JournalPath(key)) }

// Journal returns a journal's bytes; one that does not exist has none.
func (s Store) Journal(key model.Key) ([]byte, error) {
	data, err := s.Dir.Read(s.JournalPath(key), maxJournal)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return data, failed("read", s.JournalPath(key), err)
}

// Append adds bytes to a journal.
func (s Store) Append(key model.Key, lines []byte, how disk.Durability) error {
	return failed("write", s.JournalPath(key), s.Dir.Append(s.JournalPath(key), lines, how))
}

// Version returns a version's bytes, checked against its name.
func (s Store) Version(id model.VersionID) ([]byte, error) {
	// The id comes from a journal, which anyone may have written.
	if raw, err := hex.DecodeString(string(id)); err != nil || len(raw) != 32 {
		return nil, fmt.Errorf("%q names no version", id)
	}
	data, err := s.Dir.Read(s.versionPath(id), contract.MaxBytes)
	if err == nil && model.VersionOf(data) != id {
		err = errors.New("its content no longer matches its name")
	}
	if err != nil {
		return nil, failed("read the stored version", s.versionPath(id), err)
	}
	return data, nil
}

// PutVersion stores a version, unless it is there and sound. A new one is written
// straight to its name, at half the cost: no event names it until it is whole.
func (s Store) PutVersion(id model.VersionID, data []byte) error {
	name := s.versionPath(id)
	err := s.Dir.Create(name, data)
	if !errors.Is(err, fs.ErrExist) {
		return failed("write", name, err)
	}
	if stored, _ := s.Dir.Read(name, contract.MaxBytes); bytes.Equal(stored, data) {
		return nil
	}
	return failed("write", name, s.Dir.Replace(name, data, disk.Lazy))
}

// SyncVersions makes these versions durable, with the folders that lead to them.
func (s Store) SyncVersions(ids []model.VersionID) error {
	names := make([]string, len(ids), len(ids)+3)
	for i, id := range ids {
		names[i] = s.versionPath(id)
	}
	return failed("sync", s.VersionFolder(), s.Dir.Sync(append(names, s.VersionFolder(), s.Base, path.Dir(s.Base))...))
}
