package theme

import (
	"parley/contract"
	"parley/model"
)

// Signs are the characters that Parley draws with. Each is one cell wide.
type Signs struct {
	Pass, Fail, Partial, Skipped, Open, Alert string
	// Cursor is the bar beside the selected row; Waiting marks the person's turn.
	Cursor, Waiting, Comment   string
	Dot, More, Arrow, Up, Down string
	// Break stands for a line break in text that is drawn on one line.
	Break                string
	Across, Upright, Tee string
	Filled, Begun, Empty string
	// Corners are top left, top right, bottom left, bottom right.
	Corners [4]string
}

func unicodeSigns() Signs {
	return Signs{
		Pass: "✓", Fail: "✗", Partial: "◐", Skipped: "–", Open: "○", Alert: "!",
		Cursor: "▌", Waiting: "●", Comment: "»",
		Dot: "·", More: "…", Arrow: "→", Up: "↑", Down: "↓", Break: "↵",
		Across: "─", Upright: "│", Filled: "━", Begun: "╍", Empty: "─", Tee: "┬",
		Corners: [4]string{"╭", "╮", "╰", "╯"},
	}
}

func asciiSigns() Signs {
	return Signs{
		Pass: "v", Fail: "x", Partial: "/", Skipped: "-", Open: "o", Alert: "!",
		Cursor: ">", Waiting: "*", Comment: "\"",
		Dot: "-", More: "~", Arrow: ">", Up: "^", Down: "v", Break: "$",
		Across: "-", Upright: "|", Filled: "#", Begun: "=", Empty: ".", Tee: "+",
		Corners: [4]string{"+", "+", "+", "+"},
	}
}

// Mark returns the style and sign of a mark.
func (t *Theme) Mark(mark contract.Mark) (Style, string) {
	switch mark {
	case contract.MarkPass, contract.MarkOK:
		return t.Good, t.Sign.Pass
	case contract.MarkFail, contract.MarkObject:
		return t.Bad, t.Sign.Fail
	case contract.MarkPartial:
		return t.Warn, t.Sign.Partial
	case contract.MarkNew:
		return t.Warn, "+"
	case contract.MarkSkipped:
		return t.Faint, t.Sign.Skipped
	case contract.MarkClaimed:
		return t.Faint, t.Sign.Pass
	default:
		return t.Faint, t.Sign.Open
	}
}

// Verdict returns the style and sign of a verdict.
func (t *Theme) Verdict(verdict contract.Verdict) (Style, string) {
	switch verdict {
	case contract.VerdictAccept, contract.VerdictPass:
		return t.Good, t.Sign.Pass
	case contract.VerdictRevise, contract.VerdictFail:
		return t.Bad, t.Sign.Fail
	default:
		return t.Faint, t.Sign.Open
	}
}

// State returns the style of a state's name.
func (t *Theme) State(state model.State) Style {
	switch state {
	case model.StateAgreed, model.StateApproved, model.StatePassed, model.StateAccepted:
		return t.Good
	case model.StateFailed, model.StateEscalated:
		return t.Bad
	case model.StateRevising:
		return t.Warn
	case model.StateDropped:
		return t.Faint
	default:
		return ""
	}
}
