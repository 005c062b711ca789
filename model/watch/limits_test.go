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
	for i := range mostOpenFiles {
		if err := os.WriteFile(filepath.Join(large, strconv.Itoa(i)), nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	watched, err := affordable([]string{small, large})
	if !slices.Equal(watched, []string{small}) || !errors.Is(err, errTooManyFiles) {
		t.Errorf("it watches %v: %v", watched, err)
	}
}
