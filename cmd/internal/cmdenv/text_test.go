package cmdenv

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"parley/model/sanitize"
)

func TestHangFitsAndLosesNothing(t *testing.T) {
	for _, text := range []string{
		strings.Repeat("sprint-3 --terms ", 20), strings.Repeat("矩形工具填满区域", 20) + " and on",
		"a " + strings.Repeat("x", 200) + " b",
	} {
		var out strings.Builder
		Hang(&out, "  C1  ", text)
		for line := range strings.SplitSeq(out.String(), "\n") {
			if ansi.StringWidth(line) > 80 || strings.HasSuffix(line, "-") {
				t.Errorf("badly wrapped: %q", line)
			}
		}
		got, want := strings.Join(strings.Fields(out.String()), ""), "C1"+strings.ReplaceAll(text, " ", "")
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestJSONEscapesWhatATerminalWouldObey(t *testing.T) {
	const text = "<é\x1b\x7f\u009b\u202e\U000e0041矩>"
	var out strings.Builder
	var back string
	if err := JSONLine(&out, text); err != nil || json.Unmarshal([]byte(out.String()), &back) != nil || back != text {
		t.Fatalf("%q reads back as %q (%v)", &out, back, err)
	}
	if sanitize.Text(out.String()) != out.String() || !strings.Contains(out.String(), "矩>") {
		t.Errorf("got %q", &out)
	}
}
