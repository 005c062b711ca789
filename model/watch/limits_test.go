package watch

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
)

func TestWatchesLeaveDescriptorsFree(t *testing.T) {
	was := opensEachFile
	t.Cleanup(func() { opensEachFile = was })
	opensEachFile = true
	small, large := t.TempDir(), t.TempDir()
	for i := range min(mostOpenFiles, openFileLimit()/2) * 2 / 3 {
		if err := os.WriteFile(filepath.Join(large, strconv.Itoa(i)), nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	all := func(string) bool { return true }
	first, second := New(all), New(all)
	defer second.Close()
	if _, err := first.afford([]string{large}); err != nil {
		t.Fatal(err)
	}
	watched, err := second.afford([]string{small, large})
	if !slices.Equal(watched, []string{small}) || !errors.Is(err, errTooManyFiles) {
		t.Errorf("beside another, it watches %v: %v", watched, err)
	}
	first.Close()
	if _, err := second.afford([]string{small, large}); err != nil {
		t.Errorf("alone: %v", err)
	}
}
