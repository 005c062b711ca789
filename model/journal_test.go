package model_test

import (
	"bytes"
	"errors"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"parley/model"
)

// reread replaces the story's journal with the reading of its altered lines.
func reread(alter func(lines [][]byte) [][]byte) step {
	return func(s *story) {
		s.lines = bytes.Join(alter(slices.Collect(bytes.Lines(s.lines))), nil)
		s.journal = model.ParseJournal("k.jsonl", s.lines)
	}
}

func swap(line int, old, text string) step {
	return reread(func(lines [][]byte) [][]byte {
		lines[line] = bytes.Replace(lines[line], []byte(old), []byte(text), 1)
		return lines
	})
}

func shutBy(want string) step {
	return expect("whether the gate names "+want, true, func(c *model.Contract) bool {
		return strings.Contains(c.GateShut, want)
	})
}

func TestAJournalReadsBackAsWritten(t *testing.T) {
	s := newStory(t).play(signedOff, mark("C1", fail),
		decide(model.Request{Kind: model.DecideComment, Note: "<a>\n\xff\u2028"}), amend("C2", "One entry"))
	for _, lines := range [][]byte{
		s.lines, bytes.ReplaceAll(s.lines, []byte("\n"), []byte("\r\n")),
		bytes.TrimSpace(s.lines), slices.Concat(s.lines, s.lines),
	} {
		if got := model.ParseJournal("k.jsonl", lines); !reflect.DeepEqual(got, s.journal) {
			t.Errorf("read back as %+v", got)
		}
	}
}

func TestADamagedJournalApprovesNothing(t *testing.T) {
	revoked := all(signedOff, revoke, because(model.DecideComment))
	playAll(t, map[string][]step{
		"an edited line": {revoked, swap(3, "revoke", "resume"),
			is("agreed human none"), shutBy("k.jsonl:4: this line was edited")},
		"a garbled line": {revoked, swap(3, "{", "?"), is("agreed human none"),
			shutBy("k.jsonl:4: this line is no event")},
		"a newer release": {revoked, swap(4, `"format":2`, `"format":3,"more":1`), shutBy("newer release")},
		"a deleted line": {revoked, reread(func(lines [][]byte) [][]byte {
			return slices.Delete(lines, 3, 4)
		}), is("agreed human none"), shutBy("missing")},
		"it takes no new approval": {
			propose(1), agree, swap(1, "review", "revue"),
			refused(model.RefusedNotAllowed, model.Request{Kind: model.DecideApprove}),
		},
	})
}

func TestATornLastLineIsSkipped(t *testing.T) {
	newStory(t).play(
		signedOff, because(model.DecideComment),
		reread(func(lines [][]byte) [][]byte { return append(lines[:3], lines[3][:40]) }),
		is("approved generator current open"), flagged(model.NoticeJournal, true),
		func(s *story) { s.lines = append(s.lines, model.AppendPrefix(s.lines)...) }, handOff,
		reread(slices.Clone), is("delivered evaluator current open"), flagged(model.NoticeJournal, false),
	)
}

// merged plays two branches from one start, and joins their lines as git's
// union merge would, in both orders.
func merged(t *testing.T, start, ours, theirs step, then ...step) {
	t.Helper()
	for skew := range 8 { // Different times give different ids, and so both orders of the branches.
		a, b := newStory(t).play(start), newStory(t).play(start)
		b.now = b.now.Add(time.Duration(skew-4) * time.Hour)
		shared := len(a.lines)
		a.play(ours)
		b.play(theirs)
		for _, lines := range [][]byte{
			slices.Concat(a.lines, b.lines[shared:]), slices.Concat(b.lines, a.lines[shared:]),
		} {
			s := newStory(t)
			maps.Copy(s.versions, a.versions)
			maps.Copy(s.versions, b.versions)
			s.lines = lines
			s.play(reread(slices.Clone)).play(then...)
		}
	}
}

func TestOfTwoConcurrentDecisionsTheOneThatClosesTheGateWins(t *testing.T) {
	agreed := all(propose(1), agree)
	merged(t, agreed, approve, back, is("revising generator none"), approve, is("approved generator current open"))
	merged(t, agreed, approve, giveUp, is("dropped none none"))
	merged(t, agreed, approve, raise, is("escalated human none"))
	merged(t, agreed, approve, all(approve, revoke), is("agreed human none"))
	merged(t, agreed, approve, all(approve, undo), is("agreed human none"))
	merged(t, agreed, approve, because(model.DecideComment), is("approved generator current open"))
	merged(t, agreed, approve, propose(2), is("proposed evaluator lapsed"))
}

func TestOnlyVerifiedDecisionsCount(t *testing.T) {
	distrust := func(s *story) { s.trusted = func(model.Event) error { return errors.New("no signature") } }
	s := newStory(t).play(signedOff, distrust, is("agreed human none"), flagged(model.NoticeUnverified, true))
	if why := s.derive().GateShut; !strings.Contains(why, "verified") {
		t.Errorf("the gate hides its cause: %s", why)
	}
}

func TestAnExemptionLastsUntilItsTimeOrItsEnd(t *testing.T) {
	s := newStory(t)
	want := s.now.Add(time.Hour)
	s.play(decide(model.Request{Kind: model.DecideExempt, For: time.Hour}))
	if got := s.journal.ExemptUntil(nil); !got.Equal(want) {
		t.Errorf("exempt until %v, want %v", got, want)
	}
	if got := s.journal.ExemptUntil(func(model.Event) error { return errors.New("unsigned") }); !got.IsZero() {
		t.Errorf("an unverified exemption holds until %v", got)
	}
	if got := s.play(decide(model.Request{Kind: model.DecideExempt})).journal.ExemptUntil(nil); !got.IsZero() {
		t.Errorf("an ended exemption holds until %v", got)
	}
}

func FuzzParseJournal(f *testing.F) {
	s := newStory(f).play(signedOff, amend("C2", "One entry"), undo, handOff, mark("C1", fail), back)
	f.Add(s.lines)
	f.Add(s.lines[:len(s.lines)/2])
	f.Fuzz(func(t *testing.T, lines []byte) {
		s.journal = model.ParseJournal("k.jsonl", lines)
		if c := s.derive(); c.GateOpen() && !bytes.Contains(lines, []byte("approve")) {
			t.Errorf("the gate is open on %q", lines)
		}
	})
}
