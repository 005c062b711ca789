package demo

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"parley/cmd/internal/cmdenv"
	"parley/model/disk"
)

// files holds the project as the demo finds it (start), and what the agents
// bring to it (props).
//
//go:embed start props
var files embed.FS

// marker tells a demo's folder from one that must be left alone.
const marker = ".parley-demo"

// project is the made-up repository that the agents work in.
type project struct{ dir string }

func embedded(name string) string {
	data, err := files.ReadFile(name)
	if err != nil {
		panic(err) // The names are constants, and the tests play every scene.
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func (p project) prepare() error {
	if p.has(marker) {
		return nil
	}
	if entries, _ := os.ReadDir(p.dir); len(entries) > 0 {
		return cmdenv.Usage("%s is not empty; the demo needs a folder of its own", p.dir)
	}
	err := fs.WalkDir(files, "start", func(name string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		return p.write(strings.TrimPrefix(name, "start/"), embedded(name))
	})
	if err == nil {
		err = p.write(marker, "")
	}
	if err == nil {
		_, err = p.git("init", "--quiet")
	}
	if err == nil {
		err = p.commit("Start the shelf", ".")
	}
	return err
}

func (p project) path(name string) string { return filepath.Join(p.dir, filepath.FromSlash(name)) }

func (p project) has(name string) bool {
	_, err := os.Stat(p.path(name))
	return err == nil
}

// write puts a file in place by renaming, as agents do.
func (p project) write(name, text string) error {
	return disk.WriteFile(p.path(name), []byte(text), 0o755)
}

func (p project) commit(message string, paths ...string) error {
	if _, err := p.git(append([]string{"add", "--force", "--"}, paths...)...); err != nil {
		return err
	}
	_, err := p.git("commit", "--quiet", "--allow-empty", "--message", message)
	return err
}

// git runs git without the person's own identity, hooks and settings.
// Without git the demo still runs, without its git checks.
func (p project) git(args ...string) (string, error) {
	settings := []string{
		"-c", "user.name=Scripted generator",
		"-c", "user.email=generator@example.com",
		"-c", "init.defaultBranch=main",
	}
	cmd := exec.Command("git", append(settings, args...)...)
	cmd.Dir = p.dir
	for _, entry := range os.Environ() {
		if !strings.HasPrefix(entry, "GIT_") {
			cmd.Env = append(cmd.Env, entry)
		}
	}
	cmd.Env = append(cmd.Env, "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	out, err := cmd.CombinedOutput()
	if err != nil && !errors.Is(err, exec.ErrNotFound) {
		return "", fmt.Errorf("git %s: %w: %s", args[0], err, out)
	}
	return strings.TrimSpace(string(out)), nil
}
