package setup

import (
	"fmt"
	"strings"
)

// block is Parley's stretch of a text file, between two marker lines.
type block struct {
	file, begin, end string
	// onTop puts a new block below the first line instead of at the end.
	onTop bool
}

func lineEnd(text string) string {
	if strings.Contains(text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}

// find returns the block's bytes, with its last line end; from is -1 without one.
func (b block) find(text string) (from, to int, err error) {
	from, first, number := -1, 0, 0
	for line := range strings.Lines(text) {
		number++
		switch marker := strings.TrimSpace(line); {
		case marker == b.begin && from < 0:
			from = to
			first = number
		case marker == b.end && from >= 0:
			return from, to + len(line), nil
		}
		to += len(line)
	}
	if from >= 0 {
		return 0, 0, fmt.Errorf("%s:%d: %q has no %q below it", b.file, first, b.begin, b.end)
	}
	return -1, -1, nil
}

func (b block) put(text, body string) (string, error) {
	from, to, err := b.find(text)
	if err != nil {
		return "", err
	}
	eol := lineEnd(text)
	whole := strings.ReplaceAll(b.begin+"\n"+strings.ReplaceAll(body, "\r\n", "\n")+b.end+"\n", "\n", eol)
	switch {
	case from >= 0:
		return text[:from] + whole + text[to:], nil
	case text == "":
		return whole, nil
	case b.onTop && strings.Contains(text, "\n"):
		first, rest, _ := strings.Cut(text, "\n")
		return first + "\n" + whole + rest, nil
	}
	return text + eol + whole, nil
}

// cut undoes put, the line end that it wrote ahead of the block included.
func (b block) cut(text string) (string, error) {
	from, to, err := b.find(text)
	if err != nil || from < 0 {
		return text, err
	}
	head, tail := text[:from], text[to:]
	shorter := strings.TrimSuffix(head, lineEnd(text))
	if !b.onTop && (tail == "" || strings.HasSuffix(shorter, "\n")) {
		head = shorter
	}
	return head + tail, nil
}
