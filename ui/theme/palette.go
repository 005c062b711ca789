package theme

import "github.com/charmbracelet/lipgloss"

// palette holds foregrounds only: the terminal's own background always shows,
// so transparency and tmux's pane colours keep working.
type palette struct {
	faint, rule, accent, good, bad, warn, code lipgloss.CompleteColor
}

func colour(hex, of256, of16 string) lipgloss.CompleteColor {
	return lipgloss.CompleteColor{TrueColor: hex, ANSI256: of256, ANSI: of16}
}

func paletteFor(dark, colourblind bool) palette {
	if dark {
		return darkPalette(colourblind)
	}
	return lightPalette(colourblind)
}

func darkPalette(colourblind bool) palette {
	p := palette{
		faint:  colour("#8b929e", "246", "8"),
		rule:   colour("#464c57", "239", "8"),
		accent: colour("#82aaff", "111", "12"),
		good:   colour("#8fd19e", "114", "10"),
		bad:    colour("#f28b8b", "210", "9"),
		warn:   colour("#e6c07b", "180", "11"),
		code:   colour("#8ccfd6", "116", "14"),
	}
	if colourblind {
		p.good = colour("#56b4e9", "74", "14")
		p.bad = colour("#f5913e", "208", "11")
		p.warn = colour("#f0e442", "227", "15")
		p.accent = colour("#dba3c8", "182", "13")
		p.code = colour("#b8c0cc", "250", "7")
	}
	return p
}

func lightPalette(colourblind bool) palette {
	p := palette{
		faint:  colour("#687080", "242", "8"),
		rule:   colour("#c3c8d0", "250", "7"),
		accent: colour("#2457c5", "26", "4"),
		good:   colour("#1a7536", "28", "2"),
		bad:    colour("#c0262d", "160", "1"),
		warn:   colour("#8f5c00", "94", "3"),
		code:   colour("#0b6e7a", "23", "6"),
	}
	if colourblind {
		p.good = colour("#0068a5", "25", "4")
		p.bad = colour("#b84a00", "130", "3")
		p.warn = colour("#6b6400", "58", "0")
		p.accent = colour("#96407a", "90", "5")
		p.code = colour("#444c58", "238", "8")
	}
	return p
}
