package disk

import (
	"errors"
	"io/fs"
	"os"
	"testing"
	"time"
)

func folderWith(t *testing.T, files map[string]string) Dir {
	t.Helper()
	d := Dir(t.TempDir())
	for name, text := range files {
		if err := d.Replace(name, []byte(text), Lazy); err != nil {
			t.Fatal(err)
		}
	}
	return d
}

func TestRewriteGivesWayToAnotherWriter(t *testing.T) {
	d := folderWith(t, map[string]string{"a": "old"})
	err := d.Rewrite("a", []byte("old"), []byte("ours"), func() error { return d.Replace("a", []byte("theirs"), Lazy) })
	if !errors.Is(err, ErrChanged) || !d.holds("a", []byte("theirs")) || len(d.Names(".")) != 1 {
		t.Fatal(err, d.Names("."))
	}
}

func TestSwapPutsBackAWriteThatCameAfterTheCheck(t *testing.T) {
	d := folderWith(t, map[string]string{"a": "theirs", "temp": "ours", "x": "", "y": ""})
	err := d.in(func(root *os.Root) error {
		folder, _ := root.Open(".")
		defer Release(folder)
		if exchange(folder, "x", "y") != nil {
			t.Skip("this file system cannot trade two files")
		}
		return d.swapIn(root, "temp", "a", []byte("old"))
	})
	if !errors.Is(err, ErrChanged) || !d.holds("a", []byte("theirs")) {
		t.Fatal(err)
	}
}

func TestMoveNeverReplaces(t *testing.T) {
	d := folderWith(t, map[string]string{"a": "a", "b": "b"})
	err := d.Move("a", "b")
	if !errors.Is(err, fs.ErrExist) || !d.holds("a", []byte("a")) || !d.holds("b", []byte("b")) {
		t.Fatal(err)
	}
}

func TestRacy(t *testing.T) {
	second := time.Unix(1_800_000_000, 0)
	for _, test := range []struct {
		changed, taken time.Duration
		racy           bool
	}{
		{time.Millisecond, 2 * time.Millisecond, true},
		{time.Millisecond, time.Second, false},
		{time.Millisecond, 0, true},
		{0, time.Second, true}, // A file system that counts whole seconds.
		{0, 3 * time.Second, false},
		{time.Hour, 0, false},
	} {
		if got := (Stamp{Changed: second.Add(test.changed).UnixNano()}).Racy(second.Add(test.taken)); got != test.racy {
			t.Errorf("%+v: racy = %v", test, got)
		}
	}
}
