package workspace

import (
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"
	"runtime"

	"parley/model/disk"
)

// UserDirs returns Parley's folders for the person's settings, state and
// cache. The XDG variables are honoured on every system.
func UserDirs() (config, state, cache string) {
	return userDir("XDG_CONFIG_HOME", "AppData", ".config"),
		userDir("XDG_STATE_HOME", "LocalAppData", ".local/state"),
		userDir("XDG_CACHE_HOME", "LocalAppData", ".cache")
}

// UserConfigPath is the file that holds the person's own settings.
func UserConfigPath() string {
	config, _, _ := UserDirs()
	return filepath.Join(config, "config.yaml")
}

func userDir(variable, onWindows, inHome string) string {
	base := os.Getenv(variable)
	if !filepath.IsAbs(base) && runtime.GOOS == "windows" {
		base = os.Getenv(onWindows)
	}
	if !filepath.IsAbs(base) {
		home, err := os.UserHomeDir()
		if err != nil {
			home = filepath.Join(os.TempDir(), "parley-"+slug(loginName()))
		}
		base = filepath.Join(home, inHome)
	}
	return filepath.Join(base, "parley")
}

// personalDir is one workspace's folder under one of the UserDirs.
func personalDir(base, root string) disk.Dir {
	return disk.Dir(filepath.Join(base, "workspaces", slug(filepath.Base(root))+"-"+fingerprint(root, 8)))
}

// fingerprint is the first bytes of a text's hash, in hex.
func fingerprint(text string, bytes int) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:bytes])
}
