package verify

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"parley/model/workspace"
)

// ErrNoConsent is the answer to running a plan that the person has not agreed to.
var ErrNoConsent = errors.New("the person has not agreed to run these commands")

// consentFile lies in the person's state directory: in the workspace, a clone
// or an agent could bring consent along with the command.
func consentFile(ws *workspace.Workspace, command string) string {
	return filepath.Join(ws.StateDir(), "consent", fmt.Sprintf("%x", sha256.Sum256([]byte(command))))
}

func agreed(ws *workspace.Workspace, command string) bool {
	if ws.StateDir() == "" {
		return false
	}
	text, err := os.ReadFile(consentFile(ws, command))
	return err == nil && string(text) == command
}

// Agreed reports whether the person has agreed to every command of the plan.
func (p *Plan) Agreed() bool {
	return !slices.ContainsFunc(p.Steps, func(s Step) bool { return !agreed(p.ws, s.Text) })
}

// Agree records that the person has seen the plan's commands and said yes.
func (p *Plan) Agree() error {
	if p.ws.StateDir() == "" {
		return errors.New("there is no state directory to keep consent in; set XDG_STATE_HOME")
	}
	for _, step := range p.Steps {
		file := consentFile(p.ws, step.Text)
		err := os.MkdirAll(filepath.Dir(file), 0o700)
		if err == nil {
			err = os.WriteFile(file, []byte(step.Text), 0o600)
		}
		if err != nil {
			return fmt.Errorf("keeping consent: %w", err)
		}
	}
	return nil
}
