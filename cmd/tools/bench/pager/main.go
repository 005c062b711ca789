// Pager is the benchmark's peer where glow is not installed: the least that a
// program on Bubble Tea and Glamour does to show a Markdown file.
package main

import (
	"fmt"
	"os"

	"github.com/charmbracelet/bubbles/viewport"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/glamour"
)

type pager struct {
	source string
	view   viewport.Model
}

func (p pager) Init() tea.Cmd { return nil }

func (p pager) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if size, ok := msg.(tea.WindowSizeMsg); ok {
		p.view = viewport.New(size.Width, size.Height)
		p.view.SetContent(render(p.source, size.Width))
	}
	if key, ok := msg.(tea.KeyMsg); ok && key.String() == "q" {
		return p, tea.Quit
	}
	var cmd tea.Cmd
	p.view, cmd = p.view.Update(msg)
	return p, cmd
}

func (p pager) View() string { return p.view.View() }

func render(source string, width int) string {
	renderer, err := glamour.NewTermRenderer(glamour.WithStandardStyle("dark"), glamour.WithWordWrap(width))
	if err != nil {
		return err.Error()
	}
	text, err := renderer.Render(source)
	if err != nil {
		return err.Error()
	}
	return text
}

func main() {
	source, err := os.ReadFile(os.Args[len(os.Args)-1])
	if err == nil {
		_, err = tea.NewProgram(pager{source: string(source)}, tea.WithAltScreen()).Run()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
