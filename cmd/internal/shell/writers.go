package shell

import (
	"slices"
	"strings"
)

// writer reads the programs whose job is to change the files that they name.
func (s *shell) writer(name string, args []string, input *string) {
	files := operands(args, "")
	switch name {
	case "rm", "rmdir", "unlink", "shred", "trash":
		s.write(files, Write{Removes: true})
	case "chmod", "chown":
		s.write(files, Write{IfThere: true})
	case "touch", "truncate":
		s.write(operands(args, "-r --reference -s --size -d -t"), Write{})
	case "tee", "sponge":
		s.write(files, Write{Text: input, Appends: hasFlag(args, 'a', "--append"), Output: *s.ranProgram})
	case "cp", "mv", "ln", "install", "rsync":
		s.copy(args, name == "mv")
	case "sed", "gsed", "perl":
		if editsInPlace(args) {
			s.write(files, Write{IfThere: true}) // The script is among them, and is no file.
		}
	case "dd":
		for _, arg := range args {
			if file, ok := strings.CutPrefix(arg, "of="); ok {
				s.write([]string{file}, Write{})
			}
		}
	case "git":
		s.git(args)
	}
}

// editsInPlace finds -i, alone or after flags that take no value: "-Mstrict" is none.
func editsInPlace(args []string) bool {
	return slices.ContainsFunc(args, func(arg string) bool {
		flags, isFlag := strings.CutPrefix(arg, "-")
		return isFlag && strings.HasPrefix(strings.TrimLeft(flags, "nrEsuzplaw0123456789"), "i") ||
			strings.HasPrefix(arg, "--in-place")
	})
}

func (s *shell) write(files []string, w Write) {
	for _, file := range files {
		w.Path = Join(s.dir, file)
		w.Unknown = isUnknown(s.dir, file)
		s.effects.Writes = append(s.effects.Writes, w)
	}
}

func (s *shell) copy(args []string, moves bool) {
	files := operands(args, "-t -m -S")
	if at := slices.Index(args, "-t"); at >= 0 && at+1 < len(args) {
		files = append(files, args[at+1])
	}
	last := len(files) - 1
	if last < 1 {
		return
	}
	var from []string
	for _, file := range files[:last] {
		from = append(from, Join(s.dir, file))
	}
	s.write(files[last:], Write{From: from})
	if moves {
		s.write(files[:last], Write{Removes: true})
	}
}

func (s *shell) git(args []string) {
	words := operands(args, "-C -c -s --source -b -B -e")
	if len(words) == 0 || hasFlag(args, 'n', "--dry-run") {
		return
	}
	if len(args) > 1 && args[0] == "-C" {
		s = s.subshell()
		s.changeDir(args[1:])
	}
	switch words[0] {
	case "rm":
		s.write(words[1:], Write{Removes: true})
	case "mv":
		s.copy(words[1:], true)
	case "checkout", "clean":
		s.write(words[1:], Write{IfThere: true})
	case "restore":
		if !hasFlag(args, 'S', "--staged") || hasFlag(args, 'W', "--worktree") {
			s.write(words[1:], Write{IfThere: true})
		}
	}
}

// operands returns the arguments that are neither flags nor the values of the
// flags in valued.
func operands(args []string, valued string) []string {
	var found []string
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case arg == "--":
			return append(found, args[i+1:]...)
		case among(arg, valued):
			i++
		case !strings.HasPrefix(arg, "-"):
			found = append(found, arg)
		}
	}
	return found
}

// hasFlag finds a flag by its long name, or by its letter in a run of short ones.
func hasFlag(args []string, letter rune, long string) bool {
	return slices.ContainsFunc(args, func(arg string) bool {
		if strings.HasPrefix(arg, "--") {
			name, _, _ := strings.Cut(arg, "=")
			return name == long
		}
		return strings.HasPrefix(arg, "-") && strings.ContainsRune(arg, letter)
	})
}
