package config

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

func (c Config) validate(src *source) error {
	for i, rule := range c.Rules {
		if err := rule.validate(src, fmt.Sprintf("rules[%d]", i)); err != nil {
			return err
		}
	}
	for i, rule := range c.Rows {
		if rule.Contract == "" || rule.Row == "" {
			return src.fail(fmt.Sprintf("rows[%d]", i), "needs a contract and a row")
		}
	}
	for i, glob := range c.Ignore {
		if err := validGlob(src, fmt.Sprintf("ignore[%d]", i), glob); err != nil {
			return err
		}
	}
	if c.Verify.Timeout <= 0 {
		return src.fail("verify.timeout", "must be above zero")
	}
	if strings.HasPrefix(c.Verify.Target, "-") {
		return src.fail("verify.target", "%q is not a branch", c.Verify.Target)
	}
	if err := c.Lint.Validate(); err != nil {
		return src.fail("lint", "%v", err)
	}
	return cmp.Or(
		inside(src, "spec", c.Spec),
		inside(src, "signoff.dir", c.Signoff.Dir),
		atLeast(src, "limits.rounds", c.Limits.Rounds, 1),
		atLeast(src, "limits.attempts", c.Limits.Attempts, 1),
	)
}

func (r Rule) validate(src *source, setting string) error {
	switch {
	case r.Match == "":
		return src.fail(setting, "needs a match")
	case r.Role != "" && !slices.Contains(roles, r.Role):
		return src.fail(setting+".role", "%q is not proposal, review, grade, handoff, progress or context", r.Role)
	case r.Role == "" && r.Contract == "":
		return src.fail(setting, "needs a role, a contract or both")
	}
	return validGlob(src, setting+".match", r.Match)
}

func validGlob(src *source, setting, glob string) error {
	if glob == "" || !doublestar.ValidatePattern(glob) {
		return src.fail(setting, "%q is not a glob", glob)
	}
	return nil
}

// inside judges a path the same way on every system, since the config is shared.
func inside(src *source, setting, p string) error {
	clean := path.Clean(strings.ReplaceAll(p, `\`, "/"))
	top, _, _ := strings.Cut(clean, "/")
	absolute := top == "" || top == "~" || strings.Contains(top, ":")
	if absolute || top == ".." {
		return src.fail(setting, "%q is outside the workspace; give a path relative to it", p)
	}
	if slices.Contains(strings.Split(strings.ToLower(clean), "/"), ".git") {
		return src.fail(setting, "%q is inside git's own folder", p)
	}
	return nil
}

func atLeast(src *source, setting string, n, least int) error {
	if n < least {
		return src.fail(setting, "must be at least %d", least)
	}
	return nil
}

func (u User) validate(src *source) error {
	for _, action := range slices.Sorted(maps.Keys(u.Keys)) {
		if slices.Contains(u.Keys[action], "") {
			return src.fail("keys."+action, "a key is empty")
		}
	}
	return nil
}
