package format

import (
	"parley/model/check"
	"parley/ui/theme"
)

// ResultSign is the style and sign of a command's result. A stale pass gets no tick.
func ResultSign(t *theme.Theme, r *check.Result) (theme.Style, string) {
	switch {
	case r == nil:
		return t.Faint, t.Sign.Open
	case r.Stale, r.NotRun:
		return t.Warn, t.Sign.Alert
	case r.Passed():
		return t.Good, t.Sign.Pass
	}
	return t.Bad, t.Sign.Fail
}

// Ending says how a command ended, such as "exit 1".
func Ending(r *check.Result) string {
	switch {
	case r == nil:
		return "not run"
	case r.Stale:
		return "stale " + r.Ending()
	}
	return r.Ending()
}

// Result is a command's ending behind its sign.
func Result(t *theme.Theme, r *check.Result) string {
	style, sign := ResultSign(t, r)
	return style.Paint(sign + " " + Ending(r))
}

// PassesNow reports whether a command passed on the code that it is about.
func PassesNow(r *check.Result) bool { return r.Fresh() && r.Passed() }
