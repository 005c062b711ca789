package terminal_test

import (
	"bytes"
	"runtime"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"parley/model/config"
	"parley/ui/terminal"
)

func with(out *bytes.Buffer, name, value string) terminal.Terminal {
	return terminal.Terminal{Out: out, Getenv: func(asked string) string {
		return map[string]string{name: value}[asked]
	}}
}

func TestEachTerminalGetsItsOwnNotification(t *testing.T) {
	both := config.Notify{Bell: true, Desktop: true}
	for _, c := range []struct {
		name, value string
		wanted      config.Notify
		want        string
	}{
		{"TERM_PROGRAM", "iTerm.app", both, "\x1b]9;Parley: a,␇\a\a"},
		{"TERM", "xterm-kitty", both, "\x1b]99;;Parley: a,␇\a\a"},
		{"TMUX", "socket", both, "\x1bPtmux;\x1b\x1b]777;notify;Parley;a,␇\a\x1b\\\a"},
		{"", "", config.Notify{Bell: true}, "\a"},
		{"", "", config.Notify{}, ""},
	} {
		var out bytes.Buffer
		if with(&out, c.name, c.value).Notify(c.wanted, "a;\a"); out.String() != c.want {
			t.Errorf("with %s=%s: sent %q, want %q", c.name, c.value, out.String(), c.want)
		}
	}
}

func TestKeysThatOnlyStartLikeAnAnswerAreKeys(t *testing.T) {
	var answer terminal.Answer
	answer.Take(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{']'}, Alt: true})
	for _, key := range "j1a" {
		if taken, _, _ := answer.Take(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{key}}); taken {
			t.Errorf("%c was swallowed", key)
		}
	}
}

func TestTheEditorMayHaveArgumentsAndMayFail(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the editor here is a piece of sh")
	}
	editor := with(nil, "EDITOR", "echo 'two words' >>").Editor("first")
	if err := editor.Run(); err != nil || editor.Text != "first\ntwo words" {
		t.Errorf("got %q, %v", editor.Text, err)
	}
	editor = with(nil, "VISUAL", "false").Editor("kept")
	if err := editor.Run(); err == nil || !strings.Contains(err.Error(), "(false)") || editor.Text != "kept" {
		t.Errorf("got %q, %v", editor.Text, err)
	}
}
