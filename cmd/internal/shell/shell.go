// Package shell says what a shell command plainly does: which Parley commands
// it calls and which files it writes. It runs nothing and opens no file.
//
// It follows what an agent writes in good faith or in haste. It does not look
// into script files or other languages, and is not a sandbox.
package shell

import (
	"maps"
	"path/filepath"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

const (
	// maxParsed is the longest command that Linux passes to a shell. One longer
	// could nest deeply enough to overflow the parser, and is read word by word.
	maxParsed = 128 << 10
	// maxDepth is how many shells within shells are followed.
	maxDepth = 8
)

// Effects is what a command does.
type Effects struct {
	Calls   []Call
	Writes  []Write
	Patches []Patch
}

// Call is one run of the parley program.
type Call struct {
	Args []string
	// AtTerminal is set when the command gives Parley a terminal of its own.
	AtTerminal bool
}

// Write is a file that the command changes. Its path may hold wildcards.
type Write struct {
	Path string
	// Removes is set when the path goes away, with all that is below it.
	Removes bool
	// From holds what is copied or moved to Path, which may be a folder.
	From []string
	// Text is what is written, if the command spells it out.
	Text    *string
	Appends bool
	// Output is set when what is written is the output of a program, such as a test run.
	Output bool
	// IfThere is set when the word may be no path at all, such as a branch's name.
	IfThere bool
	// Unknown is set when only running the command would tell where the path starts.
	Unknown bool
}

// IsUncertain reports whether only running the command would give all of a path.
func IsUncertain(path string) bool { return strings.Contains(path, unknown) }

// Patch is a call of Codex's apply_patch through the shell.
type Patch struct{ Dir, Text string }

// Read returns the effects of a command that starts in dir. Getenv looks up the
// variables that the command does not set itself.
func Read(command, dir string, getenv func(string) string) Effects {
	var effects Effects
	s := &shell{
		effects: &effects, dir: dir, getenv: getenv, vars: map[string]string{},
		budget: new(maxParsed * 4), ranProgram: new(false),
	}
	s.script(command)
	return effects
}

// shell is the state of one shell or subshell.
type shell struct {
	effects    *Effects
	getenv     func(string) string
	vars       map[string]string
	dir        string
	depth      int
	atTerminal bool
	// budget is how many bytes all subshells together may still parse or expand.
	budget *int
	// ranProgram is set once the pipeline has run anything that does more than pass text on.
	ranProgram *bool
}

func (s *shell) subshell() *shell {
	sub := *s
	sub.vars = maps.Clone(s.vars)
	return &sub
}

func (s *shell) script(text string) {
	if s.depth > maxDepth || s.depth > 0 && !s.spend(len(text)) {
		return
	}
	s.depth++
	defer func() { s.depth-- }()
	if len(text) <= maxParsed {
		for _, language := range []syntax.LangVariant{syntax.LangBash, syntax.LangZsh} {
			if file, err := syntax.NewParser(syntax.Variant(language)).Parse(strings.NewReader(text), ""); err == nil {
				s.walk(file)
				return
			}
		}
	}
	s.wordByWord(text)
}

func (s *shell) spend(bytes int) bool {
	*s.budget -= bytes
	return *s.budget >= 0
}

// wordByWord reads what does not parse. A shell runs the lines ahead of a
// syntax error, and PowerShell is not a POSIX shell at all.
func (s *shell) wordByWord(text string) {
	endsCommand := func(r rune) bool { return strings.ContainsRune("\n;|&(){}`", r) }
	for command := range strings.FieldsFuncSeq(text, endsCommand) {
		words := strings.Fields(strings.NewReplacer(`"`, "", `'`, "").Replace(command))
		s.run(words, nil)
	}
}

// walk reads each statement below node, in order.
func (s *shell) walk(node syntax.Node) {
	syntax.Walk(node, func(child syntax.Node) bool {
		if child == node {
			return true
		}
		switch child := child.(type) {
		case *syntax.Stmt:
			*s.ranProgram = false
			s.statement(child, nil)
			return false
		case *syntax.CmdSubst:
			s.subshell().walk(child)
			return false
		}
		return true
	})
}

// statement reads one statement, given its input, and returns its output.
// Either is nil where the command does not spell it out.
func (s *shell) statement(stmt *syntax.Stmt, input *string) (output *string) {
	for _, r := range stmt.Redirs {
		s.walk(r)
		switch {
		case r.Hdoc != nil:
			input = new(s.document(r))
		case r.Op == syntax.WordHdoc:
			input = new(s.word(r.Word) + "\n")
		}
	}
	dir := s.dir
	switch cmd := stmt.Cmd.(type) {
	case nil:
	case *syntax.CallExpr:
		piped := *s.ranProgram
		s.walk(cmd)
		*s.ranProgram = piped
		s.assign(cmd.Assigns)
		output = s.run(s.words(cmd.Args), input)
	case *syntax.DeclClause:
		s.walk(cmd)
		s.assign(cmd.Args)
	case *syntax.Subshell:
		s.subshell().walk(cmd)
	case *syntax.ForClause:
		s.loop(cmd)
	case *syntax.BinaryCmd:
		output = s.statement(cmd.X, input)
		if cmd.Op != syntax.Pipe && cmd.Op != syntax.PipeAll {
			output = nil
			*s.ranProgram = false
		}
		output = s.statement(cmd.Y, output)
	default:
		s.walk(cmd)
	}
	for _, r := range stmt.Redirs {
		s.redirect(r, dir, output)
	}
	return output
}

func (s *shell) redirect(r *syntax.Redirect, dir string, text *string) {
	op := r.Op.String()
	if !strings.Contains(op, ">") || r.Word == nil {
		return
	}
	target := s.word(r.Word)
	if r.Op == syntax.DplOut && strings.Trim(target, "0123456789-") == "" {
		return
	}
	if r.N != nil && r.N.Value != "1" {
		text = nil
	}
	s.effects.Writes = append(s.effects.Writes, Write{
		Path: Join(dir, target), Text: text, Appends: strings.Contains(op, ">>"),
		Output: *s.ranProgram, Unknown: isUnknown(dir, target),
	})
}

func isUnknown(dir, path string) bool {
	return strings.HasPrefix(path, unknown) || !filepath.IsAbs(path) && IsUncertain(dir)
}

// loop reads the body once for each word of the list, while the budget lasts.
func (s *shell) loop(loop *syntax.ForClause) {
	list, listed := loop.Loop.(*syntax.WordIter)
	if !listed || len(list.Items) == 0 {
		s.walk(loop)
		return
	}
	s.walk(list)
	body := &syntax.Block{Stmts: loop.Do}
	length := int(loop.End().Offset() - loop.Pos().Offset())
	words := s.words(list.Items)
	if len(words) == 0 {
		words = []string{unknown}
	}
	for i, word := range words {
		if i > 0 && !s.spend(length) {
			return
		}
		s.vars[list.Name.Value] = word
		s.walk(body)
	}
}

func (s *shell) assign(assigns []*syntax.Assign) {
	const maxVariables = 256 // Each subshell copies them.
	for _, a := range assigns {
		if a.Name != nil && a.Value != nil && len(s.vars) < maxVariables {
			s.vars[a.Name.Value] = s.word(a.Value)
		}
	}
}

// Join puts a relative path below dir. Unlike filepath.Join it leaves ".."
// alone, whose meaning depends on the links before it.
func Join(dir, path string) string {
	if filepath.IsAbs(path) || strings.HasPrefix(path, "/") {
		return path
	}
	return dir + string(filepath.Separator) + path
}
