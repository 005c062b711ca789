package scan

import (
	"path"
	"slices"
	"strings"

	"parley/model/disk"
)

// Marker is the folder that makes a workspace.
const Marker = ".parley"

// SignoffSuffix ends the name of a sign-off file, which is output only.
const SignoffSuffix = ".signoff.md"

// Wanted reports whether a file of this name could be part of a contract.
func Wanted(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".md", ".markdown", ".json", ".yaml", ".yml":
	default:
		return false
	}
	switch name {
	case "package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "packages.lock.json":
		return false
	}
	return !temporary(name) && !IsSignoff(name)
}

// IsSignoff reports whether a name or path is that of a sign-off file.
func IsSignoff(name string) bool {
	return strings.EqualFold(name[max(0, len(name)-len(SignoffSuffix)):], SignoffSuffix)
}

// temporary knows the names that editors and agents write before they rename.
func temporary(name string) bool {
	for _, prefix := range [...]string{".#", "._", ".~", "~$", ".tmp"} {
		if strings.HasPrefix(name, prefix) {
			return true
		}
	}
	return strings.Contains(name, ".tmp.")
}

// NeverEntered names the folders that hold no one's own writing, wherever they are.
func NeverEntered(name string) bool {
	switch name {
	case Marker, ".git", ".hg", ".svn", ".jj",
		"node_modules", "bower_components", "site-packages", "__pycache__", "Pods", "DerivedData",
		".venv", ".tox", ".mypy_cache", ".pytest_cache", ".ruff_cache", ".cache", ".terraform",
		".gradle", ".m2", ".cargo", ".rustup", ".npm", ".yarn", ".pnpm-store", ".dart_tool",
		".next", ".nuxt", ".svelte-kit", ".turbo", ".angular", ".parcel-cache", ".idea", ".Trash":
		return true
	}
	return false
}

// outputName names the folders that hold a build's output or dependencies when
// they stand beside a manifest. Elsewhere "build" may well be a harness's phase.
func outputName(name string) bool {
	switch name {
	case "build", "_build", "dist", "out", "target", "vendor", "deps", "coverage", "bin", "obj":
		return true
	}
	return false
}

// manifests are the files that make their folder a package.
var manifests = []string{
	"package.json", "go.mod", "Cargo.toml", "pyproject.toml", "setup.py", "pom.xml", "build.gradle",
	"build.gradle.kts", "CMakeLists.txt", "Makefile", "composer.json", "Gemfile", "mix.exs", "pubspec.yaml",
}

func manifest(e disk.Entry) bool {
	return slices.Contains(manifests, e.Name) || strings.HasSuffix(e.Name, ".csproj")
}

// IsPackage reports whether a folder has a manifest. It does not list the folder, which may be large.
func IsPackage(dir disk.Dir) bool {
	return slices.ContainsFunc(manifests, func(name string) bool { return dir.Stat(name).Exists() })
}

// foreign reports whether a subfolder's entries show it to be another
// workspace, a linked worktree or submodule, a cache or a virtual environment.
func foreign(entries []disk.Entry) bool {
	return slices.ContainsFunc(entries, func(e disk.Entry) bool {
		switch e.Name {
		case Marker, "CACHEDIR.TAG", "pyvenv.cfg":
			return true
		}
		return e.Name == ".git" && !e.Stamp.Mode.IsDir()
	})
}
