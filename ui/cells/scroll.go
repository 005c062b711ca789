package cells

import "parley/ui/keys"

// Block draws some lines, and at least one.
type Block func() []string

// Drawn is the block of lines that are already drawn.
func Drawn(lines ...string) Block { return func() []string { return lines } }

// fewBlocks is how many blocks are worth drawing only to count their lines.
const fewBlocks = 64

// Scroll is a pager for text too long to draw at once: a block is drawn when it
// comes into view. The zero value is empty.
type Scroll struct {
	blocks []Block
	drawn  [][]string
	height int
	position
}

// Set gives the scroll its blocks, and keeps its place among them.
func (s *Scroll) Set(blocks []Block) {
	s.blocks = blocks
	s.drawn = make([][]string, len(blocks))
	s.position = position{top: max(min(s.top, len(blocks)-1), 0)}
}

func (s *Scroll) lines(i int) []string {
	if s.drawn[i] == nil {
		s.drawn[i] = s.blocks[i]()
	}
	return s.drawn[i]
}

// Move carries out a movement, if the action is one.
func (s *Scroll) Move(action keys.Action) {
	switch action {
	case keys.Down:
		s.by(1)
	case keys.Up:
		s.by(-1)
	case keys.PageDown:
		s.by(max(s.height/2, 1))
	case keys.PageUp:
		s.by(-max(s.height/2, 1))
	case keys.Top:
		s.position = position{}
	case keys.Bottom:
		s.position = position{top: len(s.blocks)}
	default:
	}
}

// by moves the view, which may run past the end until it is next drawn.
func (s *Scroll) by(lines int) {
	s.skip += lines
	for s.skip < 0 && s.top > 0 {
		s.top--
		s.skip += len(s.lines(s.top))
	}
	s.skip = max(s.skip, 0)
	for s.top < len(s.blocks) && s.skip >= len(s.lines(s.top)) {
		s.skip -= len(s.lines(s.top))
		s.top++
	}
	if s.top == len(s.blocks) {
		s.skip = 0
	}
}

// View returns the lines that fit a height.
func (s *Scroll) View(height int) []string {
	s.height = max(height, 1)
	view := s.window()
	if short := s.height - len(view); short > 0 {
		s.by(-short)
		view = s.window()
	}
	return view
}

func (s *Scroll) window() []string {
	var view []string
	skip := s.skip
	for i := s.top; i < len(s.blocks) && len(view) < s.height; i++ {
		lines := s.lines(i)[skip:]
		skip = 0
		view = append(view, lines[:min(len(lines), s.height-len(view))]...)
	}
	return view
}

// Below counts the lines under the last view. Unless it is exact, there are at least as many.
func (s *Scroll) Below() (count int, exact bool) {
	exact = len(s.blocks)-s.top <= fewBlocks+s.height
	for i := s.top; i < len(s.blocks); i++ {
		if exact {
			s.lines(i)
		}
		count += max(len(s.drawn[i]), 1)
	}
	return max(count-s.skip-s.height, 0), exact
}
