package contract

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// reading is one case in testdata/readings, whose README gives the format.
type reading struct{ name, file, text, want string }

func readingsIn(tb testing.TB, topic string) []reading {
	tb.Helper()
	archive, err := txtar.ParseFile(filepath.Join("testdata", "readings", topic+".txtar"))
	if err != nil {
		tb.Fatal(err)
	}
	var readings []reading
	for _, f := range archive.Files {
		header, text, _ := strings.Cut(string(f.Data), "\n\n")
		file, want, ok := strings.Cut(strings.TrimPrefix(header, "file: "), "\nwant:")
		if !ok {
			tb.Fatalf("%s: %q does not open with file: and want:", topic, f.Name)
		}
		readings = append(readings, reading{f.Name, file, strings.TrimSuffix(text, "\n"), strings.TrimSpace(want)})
	}
	return readings
}

func TestReadings(t *testing.T) {
	paths, _ := filepath.Glob("testdata/readings/*.txtar")
	if len(paths) == 0 {
		t.Fatal("testdata/readings holds no cases")
	}
	for _, path := range paths {
		topic := strings.TrimSuffix(filepath.Base(path), ".txtar")
		for _, r := range readingsIn(t, topic) {
			t.Run(topic+"/"+r.name, func(t *testing.T) {
				for _, end := range []string{"\n", "\r\n"} {
					if got := sketch(mustRead(t, r.file, strings.ReplaceAll(r.text, "\n", end))); got != r.want {
						t.Fatalf("line end %q\n got %s\nwant %s", end, got, r.want)
					}
				}
			})
		}
	}
}

// sketch writes each part as "role(unit)=verdict id:text>mark; …", with ! for a conflict.
func sketch(doc *Document) string {
	var parts []string
	for _, p := range doc.Parts {
		head := string(p.Role)
		if p.Unit != "" {
			head += "(" + p.Unit + ")"
		}
		if p.Verdict != "" {
			head += "=" + string(p.Verdict)
		}
		if p.Conflict {
			head += "!"
		}
		var items []string
		for _, c := range p.Criteria {
			item := fmt.Sprintf("%s:%s>%s", c.ID, c.Text, c.Mark)
			items = append(items, strings.TrimSuffix(strings.TrimPrefix(item, ":"), ">"))
		}
		parts = append(parts, strings.TrimSpace(head+" "+strings.Join(items, "; ")))
	}
	return strings.Join(parts, " | ")
}
