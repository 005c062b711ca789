package verify

import (
	"bytes"
	"regexp"
	"strings"
	"sync"
)

// The caps on a command's output.
const (
	maxLive      = 1 << 20
	maxLine      = 4 << 10
	maxTail      = 4 << 10
	maxTailLines = 40
)

// output passes on a command's first lines and remembers its last bytes, in
// bounded memory.
type output struct {
	line    func(string)
	pending []byte
	last    []byte
	total   int
}

func (o *output) Write(data []byte) (int, error) {
	o.last = append(o.last, data[max(len(data)-maxTail, 0):]...)
	if extra := len(o.last) - maxTail; extra > 0 {
		o.last = o.last[:copy(o.last, o.last[extra:])]
	}
	if o.total > maxLive {
		return len(data), nil
	}
	for piece := range bytes.Lines(data) {
		o.pending = append(o.pending, piece...)
		if piece[len(piece)-1] == '\n' || len(o.pending) >= maxLine {
			o.flush()
		}
	}
	o.total += len(data)
	if o.total > maxLive {
		o.flush()
		o.line("(output past 1 MiB is not shown; the receipt keeps its end)")
	}
	return len(data), nil
}

func (o *output) flush() {
	if len(o.pending) > 0 {
		o.line(plain(string(o.pending)))
		o.pending = o.pending[:0]
	}
}

var colours = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\x1b\[[0-9;]*[mK]`) })

// plain reduces a line to what a terminal would be left showing: no colours,
// and only the last state of a progress bar. Other controls stay, to be marked.
func plain(line string) string {
	line = strings.TrimRight(line, "\r\n")
	line = line[strings.LastIndexByte(line, '\r')+1:]
	if strings.Contains(line, "\x1b") {
		line = colours().ReplaceAllString(line, "")
	}
	return strings.ToValidUTF8(line, "\uFFFD")
}

// tail is the end of some output, as a receipt keeps it.
func tail(text string) string {
	lines := strings.Split(strings.TrimRight(text[max(len(text)-maxTail, 0):], "\r\n"), "\n")
	lines = lines[max(len(lines)-maxTailLines, 0):]
	for i, line := range lines {
		lines[i] = plain(line)
	}
	return strings.Join(lines, "\n")
}
