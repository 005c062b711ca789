package workspace

import "testing"

// LimitFiles lowers the limit on a workspace's files for the length of a test.
func LimitFiles(tb testing.TB, limit int) {
	tb.Helper()
	usual := maxFiles
	maxFiles = limit
	tb.Cleanup(func() { maxFiles = usual })
}
