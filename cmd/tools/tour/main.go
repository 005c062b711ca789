// Tour plays the demo on a terminal, and can draw the README's pictures from it:
//
//	go run ./cmd/tools/tour -pictures docs -- go run ./cmd/parley demo
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/charmbracelet/x/vt"

	"parley/cmd/tools/terminal"
	"parley/cmd/tools/tour/steps"
)

func main() {
	pictures := flag.String("pictures", "", "the folder for demo-dark.svg and demo-light.svg")
	flag.Parse()
	var err error
	switch {
	case flag.NArg() == 0:
		err = errors.New("usage: tour [-pictures DIR] -- COMMAND THAT STARTS THE DEMO")
	case *pictures == "":
		_, err = film(Dark)
	default:
		err = errors.Join(
			draw(filepath.Join(*pictures, "demo-dark.svg"), Dark),
			draw(filepath.Join(*pictures, "demo-light.svg"), Light),
		)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func draw(path string, palette Palette) error {
	frames, err := film(palette)
	if err != nil {
		return err
	}
	return os.WriteFile(path, []byte(Picture(palette, frames...)), 0o644)
}

// film plays the tour and returns its screens. The one that stands for the
// product also comes first, for viewers that do not animate.
func film(palette Palette) ([]Frame, error) {
	home, err := os.MkdirTemp("", "parley-tour-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(home) }()
	cmd := exec.Command(flag.Arg(0), append(flag.Args()[1:], "--pace", "400ms")...)
	cmd.Env = terminal.Environ(home)
	if cache, err := exec.Command("go", "env", "GOCACHE").Output(); err == nil {
		cmd.Env = append(cmd.Env, "GOCACHE="+strings.TrimSpace(string(cache))) // It would move with the home.
	}
	term, err := terminal.Start(cmd, terminal.Options{Width: 96, Height: 28, Light: palette == Light})
	if err != nil {
		return nil, err
	}
	defer term.Close()
	if err := term.Await(10*time.Minute, terminal.Shows("Scripted")); err != nil { // The command may compile first.
		return nil, err
	}
	var frames []Frame
	err = steps.Play(term, func(s steps.Step) {
		time.Sleep(200 * time.Millisecond) // The rest of the frame, and what loads behind it.
		term.Inspect(func(e *vt.Emulator) {
			frame := Capture(e, palette)
			frame.Hold = s.Hold
			frames = append(frames, frame)
			if s.Still {
				frames = append([]Frame{frame}, frames...)
			}
		})
	})
	return frames, err
}
