package document

import (
	"fmt"
	"path/filepath"
	"strings"

	"parley/model"
	"parley/model/sanitize"
	"parley/ui/cells"
	"parley/ui/dialog"
	"parley/ui/screen"
)

// Read shows a file of the workspace that is in no contract, in a dialog with
// these answers. Width is what the dialog has for its text.
func Read(env screen.Env, file string, width int, answers ...dialog.Answer) {
	env.Host.Go(func() func() {
		doc, err := env.Workspace.ReadFile(filepath.Join(env.Workspace.Root(), file))
		if err != nil {
			return func() { env.Host.Refuse(err.Error()) }
		}
		lines := render(doc, env.Theme, width)
		body := func(width int) []cells.Block {
			blocks := make([]cells.Block, len(lines))
			for i := range lines {
				// The terminal may have become narrower since.
				blocks[i] = func() []string { return wrapLines(lines[i:i+1], width) }
			}
			return blocks
		}
		return func() {
			env.Host.Open(&dialog.Confirm{Title: sanitize.Line(file), Body: body, Answers: answers})
		}
	})
}

// ReadSpec shows some lines of a spec, as they are written.
func ReadSpec(env screen.Env, file model.SpecFile, first, last int) {
	env.Host.Go(func() func() {
		doc, err := env.Workspace.SpecDocument(file)
		if err != nil {
			return func() { env.Host.Refuse(err.Error()) }
		}
		lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(doc.Text), "\n")
		text := sanitize.Text(strings.Join(lines[min(first-1, len(lines)):min(last, len(lines))], "\n"))
		excerpt := &dialog.Confirm{
			Title: fmt.Sprintf("%s:%d", sanitize.Line(file.Path), first),
			Body:  dialog.Short(func(width int) []string { return cells.Wrap(strings.TrimSpace(text), width) }),
		}
		return func() { env.Host.Open(excerpt) }
	})
}
