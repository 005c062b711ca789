package check

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"mvdan.cc/sh/v3/syntax"
)

// maxCommand is the longest text that a person can be asked to read and agree to.
const maxCommand = 4096

// call is the outline of a shell command.
type call struct {
	// program is the first word, or "" if that is not plain text.
	program string
	// words are the later words that are plain text, outside any quotes.
	words []string
	// compound is set for a loop, a condition, a group or the like.
	compound bool
}

func parse(text string) (call, bool) {
	if text == "" || len(text) > maxCommand || strings.ContainsRune(text, 0) {
		return call{}, false
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if err != nil || len(file.Stmts) == 0 {
		return call{}, false
	}
	first := file.Stmts[0].Cmd
	for {
		joined, ok := first.(*syntax.BinaryCmd)
		if !ok {
			break
		}
		first = joined.X.Cmd
	}
	simple, ok := first.(*syntax.CallExpr)
	if !ok || len(simple.Args) == 0 {
		return call{compound: true}, true
	}
	c := call{program: simple.Args[0].Lit()}
	for _, word := range simple.Args[1:] {
		c.words = append(c.words, word.Lit())
	}
	return c, true
}

// canBeCommand reports whether text that its file marks as a command can be one.
// A program that is not installed is then a result like any other.
func canBeCommand(text, project string) bool {
	c, ok := parse(text)
	if !ok || c.compound || c.program == "" {
		return ok
	}
	first := []rune(c.program)[0]
	return installed(c.program, project) || first < unicode.MaxASCII && !unicode.IsUpper(first)
}

// commandsIn returns the commands in a field that may as well hold prose: the
// whole of it, or else its code spans.
func commandsIn(text, project string) []string {
	if text = strings.TrimSpace(text); looksLikeCommand(text, project) {
		return []string{text}
	}
	var found []string
	pieces := strings.Split(text, "`")
	for i := 1; i < len(pieces)-1; i += 2 {
		if span := strings.TrimSpace(pieces[i]); looksLikeCommand(span, project) {
			found = append(found, span)
		}
	}
	return found
}

// looksLikeCommand reports whether text reads as a command and not as a sentence. Many
// programs are also verbs, as in "make sure that it builds".
func looksLikeCommand(text, project string) bool {
	c, ok := parse(text)
	switch {
	case !ok, c.compound:
		return ok
	case c.program == "":
		return text[0] == '$' || text[0] == '"'
	}
	shellish := strings.ContainsAny(text, "|&<>=$\"'") || c.hasFlag()
	glue := 0
	for _, word := range c.words {
		if isStopWord(word) {
			glue++
		}
	}
	if glue > 1 || glue == 1 && !shellish {
		return false
	}
	if installed(c.program, project) {
		return true
	}
	// In "run npm test -- export" the program is only the second word.
	leadIn := c.program == "run" || c.program == "rerun" || strings.HasSuffix(c.program, ":")
	if leadIn && len(c.words) > 0 || strings.Contains(text, "`") {
		return false
	}
	return (c.hasFlag() || strings.HasPrefix(c.program, "./")) && canBeCommand(text, project)
}

// isStopWord reports whether a word holds a sentence together and is rarely an argument.
func isStopWord(word string) bool {
	switch strings.ToLower(strings.TrimRight(word, ",.")) {
	case "the", "an", "that", "this", "these", "it", "its", "is", "are", "was", "be", "must", "should", "sure",
		"and", "or", "then", "with", "without", "by", "of", "on", "in", "to", "for", "from", "through",
		"after", "before", "once", "when", "against", "manually", "passes", "passed":
		return true
	}
	return false
}

var builtins = []string{
	"cd", "test", "[", "true", "false", "exit", "echo", "printf", "set", ".", ":", "command", "exec",
}

func installed(program, project string) bool {
	if slices.Contains(builtins, program) {
		return true
	}
	if strings.Contains(program, "/") {
		if !filepath.IsAbs(program) {
			program = filepath.Join(project, program)
		}
		info, err := os.Stat(program)
		return err == nil && !info.IsDir()
	}
	// On a disk that ignores case, "Make" would be found too.
	_, err := exec.LookPath(program)
	properlySpelled := program == strings.ToLower(program) || program == "R" || program == "Rscript"
	return err == nil && properlySpelled
}

// hasFlag tells an option from the dash of a sentence.
func (c call) hasFlag() bool {
	return slices.ContainsFunc(c.words, func(word string) bool { return len(word) > 1 && word[0] == '-' })
}
