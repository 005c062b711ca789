package cmdenv

import (
	"fmt"
	"io"
	"os"
	"strings"

	"parley/model/sanitize"
)

// AtTerminal reports whether stdin and stdout are the controlling terminal.
func (e *Env) AtTerminal() bool {
	in, _ := e.In.(*os.File)
	out, _ := e.Out.(*os.File)
	if in == nil || out == nil {
		return false
	}
	return controls(in) && controls(out)
}

// RequirePerson refuses unless a person can be asked. Agents may read these
// refusals, so they say what an agent should do and not how to get round them.
func (e *Env) RequirePerson() error {
	const advice = "an agent waits for the decision with `parley wait`"
	if os.Getenv("PARLEY_ROLE") != "" {
		return No("this is the person's to decide, and this shell is an agent's; " + advice)
	}
	if !e.AtTerminal() {
		return No("this is the person's to decide, at their own terminal; " + advice)
	}
	return nil
}

// Confirm asks the person a question that takes yes or no, and returns nil
// only on a yes.
func (e *Env) Confirm(question string) error {
	yes, err := e.Agree(question)
	if err == nil && !yes {
		return No("not confirmed; nothing was done")
	}
	return err
}

// Agree is Confirm for a question to which no is an answer like any other.
func (e *Env) Agree(question string) (bool, error) {
	answer, err := e.Ask(question + " [y/N]")
	return strings.EqualFold(answer, "y") || strings.EqualFold(answer, "yes"), err
}

// Ask reads one line from the person. Lines typed before the question appeared
// do not answer it.
func (e *Env) Ask(question string) (string, error) {
	if err := e.RequirePerson(); err != nil {
		return "", err
	}
	if in, ok := e.In.(*os.File); ok {
		discardTyped(in)
	}
	const roomForAnswer = 4
	fmt.Fprint(e.Out, Wrap(sanitize.Line(question), Width(e.Out)-roomForAnswer), " ")
	line, err := readLine(e.In)
	if err != nil {
		fmt.Fprintln(e.Out)
		return "", No("no answer; nothing was done")
	}
	return strings.TrimSpace(line), nil
}

// readLine takes no byte past the line's end, which a buffered reader would.
func readLine(in io.Reader) (string, error) {
	var line []byte
	next := make([]byte, 1)
	for {
		if _, err := io.ReadFull(in, next); err != nil {
			return "", err
		}
		if next[0] == '\n' {
			return string(line), nil
		}
		line = append(line, next[0])
	}
}
