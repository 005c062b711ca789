// Package config parses a workspace's config.yaml and the user's own settings.
// It is pure: callers bring the bytes.
package config

import (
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
	// Criteria names, by contract id, the list that holds its criteria.
	Criteria map[string]string `yaml:"criteria"`
	Spec     string            `yaml:"spec"`
	Signoff  Signoff           `yaml:"signoff"`
	Limits   Limits            `yaml:"limits"`
	Lint     lint.Settings     `yaml:"lint"`
	Verify   Verify            `yaml:"verify"`
}

// Rule gives the files that match a glob a role, a contract or both.
type Rule struct {
	Match    string        `yaml:"match"`
	Role     contract.Role `yaml:"role,omitempty"`
	Contract string        `yaml:"contract,omitempty"`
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
}

// Default is the config of a workspace that has none.
func Default() Config {
	return Config{Limits: Limits{Rounds: 5, Attempts: 3}, Verify: Verify{Timeout: 10 * time.Minute}}
}

// Parse reads a config over the defaults. An error names the file, the line
// and the cause.
func Parse(path string, data []byte) (Config, error) {
	return Default(), nil // unbuilt
}

// ReadOptions are the reader's options for one file of the workspace.
func (c Config) ReadOptions(path string) contract.Options {
	return contract.Options{Words: c.Words} // unbuilt: the role of the first matching rule
}
