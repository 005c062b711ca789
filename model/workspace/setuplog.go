package workspace

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"parley/model"
	"parley/model/disk"
	"parley/model/workspace/internal/scan"
)

// setupLogPath has a line for each edit that `parley init` made to a file of the
// project: the hash before, the hash after, and the path from the top level.
const setupLogPath = scan.Marker + "/setup.log"

// SetupLog is what `parley init` has done to the project's files, by path.
type SetupLog map[string][]setupEdit

type setupEdit struct{ before, after model.VersionID }

// textID hashes a text without the line ends that git converts. No file hashes like an empty one.
func textID(text []byte) model.VersionID {
	return model.VersionOf(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")))
}

// LogSetup records an edit by `parley init`, so that it is not taken for an agent's work.
func (w *Workspace) LogSetup(path string, before, after []byte) error {
	if w.ReadOnly() {
		return ErrReadOnly
	}
	line := fmt.Appendln(nil, textID(before), textID(after), path)
	if err := w.site.dir.Append(setupLogPath, line, disk.Lazy); err != nil {
		return fmt.Errorf("cannot write %s: %s", setupLogPath, disk.Cause(err))
	}
	return nil
}

// SetupLog reads the log. One that cannot be read excuses no change.
func (w *Workspace) SetupLog() SetupLog {
	data, _ := w.site.dir.Read(setupLogPath, maxSettings)
	log := SetupLog{}
	for line := range strings.Lines(string(data)) {
		if fields := strings.SplitN(strings.TrimRight(line, "\r\n"), " ", 3); len(fields) == 3 {
			log[fields[2]] = append(log[fields[2]], setupEdit{model.VersionID(fields[0]), model.VersionID(fields[1])})
		}
	}
	return log
}

// Explains reports whether init's edits alone lead from one text of a file to another.
func (l SetupLog) Explains(path string, before, after []byte) bool {
	reached := []model.VersionID{textID(before)}
	for _, edit := range l[path] {
		if slices.Contains(reached, edit.before) {
			reached = append(reached, edit.after)
		}
	}
	return slices.Contains(reached[1:], textID(after))
}
