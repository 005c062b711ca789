// Package config parses a workspace's config.yaml and the user's own settings.
// It is pure: callers bring the bytes.
package config

import (
	"strings"
	"time"

	"parley/contract"
	"parley/contract/lint"
)

// Config is .parley/config.yaml.
type Config struct {
	// Rules place files by glob. The first that matches wins.
	Rules  []Rule         `yaml:"rules"`
	Ignore []string       `yaml:"ignore"`
	Words  contract.Words `yaml:"words"`
	// Rows say which criterion a row of a grade is about. The first that fits wins.
	Rows []RowRule `yaml:"rows"`
	// Criteria names, by contract id, the list that holds its criteria.
	Criteria map[string]string `yaml:"criteria"`
	Spec     string            `yaml:"spec"`
	// SpecList is the heading under which the spec's features stand, if Parley is not to choose.
	SpecList string        `yaml:"spec_list"`
	Signoff  Signoff       `yaml:"signoff"`
	Limits   Limits        `yaml:"limits"`
	Lint     lint.Settings `yaml:"lint"`
	Verify   Verify        `yaml:"verify"`
}

// Signoff moves sign-off files to a folder of the workspace, or turns them off.
type Signoff struct {
	Dir string `yaml:"dir"`
	Off bool   `yaml:"off"`
}

// Limits say when a contract escalates by itself.
type Limits struct {
	Rounds   int `yaml:"rounds"`
	Attempts int `yaml:"attempts"`
}

// Verify configures checks of the work.
type Verify struct {
	Timeout time.Duration `yaml:"timeout"`
	// Target is the branch that work is merged into; empty means detect it.
	Target string `yaml:"target"`
	// Setup is the command that prepares a temporary worktree, as by installing dependencies.
	Setup string `yaml:"setup"`
}

// Default is the config of a workspace that has none.
func Default() Config {
	return Config{Limits: Limits{Rounds: 5, Attempts: 3}, Verify: Verify{Timeout: 10 * time.Minute}}
}

// Parse reads a config over the defaults. An error is a *contract.Error that
// names the file, the line and the cause.
func Parse(path string, data []byte) (Config, error) {
	c := Default()
	src, err := decode(path, data, &c)
	if err == nil {
		err = c.validate(src)
	}
	if err != nil {
		return Default(), err
	}
	return c, nil
}

// ReadOptions are the reader's options for one file of the workspace.
func (c Config) ReadOptions(path string) contract.Options {
	rule, _ := firstMatch(c.Rules, path)
	return contract.Options{Role: rule.Role, Words: c.Words}
}

// Ignored reports whether the config hides a file or folder of the workspace.
// Ignoring a folder ignores all that is in it.
func (c Config) Ignored(path string) bool {
	for _, glob := range c.Ignore {
		glob = strings.TrimSuffix(glob, "/")
		for p := path; p != ""; p = p[:max(strings.LastIndexByte(p, '/'), 0)] {
			if Matches(glob, p) {
				return true
			}
		}
	}
	return false
}
