package check_test

import (
	"testing"
)

func TestEvidenceThatPointsAtNothing(t *testing.T) {
	p := built(t)
	p.Grade("PASS: src/export.txt:1", "PASS: src/export.txt:9", "PASS: see src/empty.txt")
	p.Finds("citation-missing: src/export.txt has no line 9", "citation-missing: src/empty.txt, but there is no")
}

func TestANoteMaySayThatAFileIsAbsent(t *testing.T) {
	p := built(t)
	p.Grade("PASS", "PASS", "FAIL: there is no src/empty.txt")
	p.Finds()
}
