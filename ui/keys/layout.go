package keys

import (
	"slices"

	"golang.org/x/text/width"
)

// Russian and Ukrainian letters and Japanese marks, and the keys that they share with the US layout.
var (
	others = []rune(`йцукенгшщзхъфывапролджэячсмитьбюЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮіІїЇєЄ` + "、。・「」ー")
	latin  = []rune(`qwertyuiop[]asdfghjkl;'zxcvbnm,.QWERTYUIOP{}ASDFGHJKL:"ZXCVBNM<>sS]}'"` + ",./[]-")
)

// Latin returns the character that the same key gives on the US layout, where that is known.
func Latin(r rune) rune {
	if at := slices.Index(others, r); at >= 0 {
		return latin[at]
	}
	if p := width.LookupRune(r); p.Kind() == width.EastAsianFullwidth {
		return p.Narrow()
	}
	return r
}
