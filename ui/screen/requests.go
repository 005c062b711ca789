package screen

import tea "github.com/charmbracelet/bubbletea"

// Send returns a command that hands a message to the root.
func Send(msg tea.Msg) tea.Cmd { return func() tea.Msg { return msg } }

// Say shows a message above the hints until the next key. The root makes the
// text safe to print.
type Say struct {
	Text string
	// Trouble is set when something was refused or failed.
	Trouble bool
}

// Refuse returns a command that says why a key did nothing.
func Refuse(why string) tea.Cmd { return Send(Say{Text: why, Trouble: true}) }

// Copy puts text on the clipboard; What names it in the message that follows.
type Copy struct{ What, Text string }

// Confirm opens a dialog that scrolls, and runs Yes on y once all of it has been in view.
type Confirm struct {
	Title string
	// Body returns safe lines, wrapped to a width.
	Body func(width int) []string
	// Verb is the word beside y, such as "run". With none, the dialog only shows.
	Verb string
	Yes  tea.Cmd
}

// Prompt opens a dialog that asks for some text, which may not be empty.
type Prompt struct {
	Title, Placeholder, Text string
	Submit                   func(text string) tea.Cmd
}

// Choose opens a menu.
type Choose struct {
	Title   string
	Choices []Choice
}

// Choice is one line of a menu.
type Choice struct {
	Label string
	// Aside stands at the right, such as a key.
	Aside string
	// Disabled says why it cannot be chosen, or is empty.
	Disabled string
	// Pick runs at once, in Update.
	Pick func() tea.Cmd
}
