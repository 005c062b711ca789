package terminal

import (
	"fmt"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
)

// Build compiles one of this module's programs into dir, and returns its path.
func Build(dir, importPath string) (string, error) {
	program := filepath.Join(dir, path.Base(importPath))
	if runtime.GOOS == "windows" {
		program += ".exe"
	}
	build := exec.Command("go", "build", "-ldflags=-s -w", "-o", program, importPath)
	if out, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("build %s: %w\n%s", importPath, err, out)
	}
	return program, nil
}
