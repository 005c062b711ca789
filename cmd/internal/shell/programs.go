package shell

import (
	"slices"
	"strings"
)

// textTools only pass on text that they are given, or that a file holds.
const textTools = "echo printf cat tee sponge sed gsed awk gawk perl head tail grep sort uniq tr cut base64 true :"

// run reads one simple command, and returns its output if that is spelled out.
func (s *shell) run(words []string, input *string) (output *string) {
	for len(words) > 0 {
		name, args := programName(words[0]), words[1:]
		if w, ok := wrapperOf(name); ok {
			s = s.subshell()
			s.atTerminal = s.atTerminal || w.terminal
			*s.ranProgram = *s.ranProgram || w.subcommand != ""
			words = s.unwrap(w, args, input)
			continue
		}
		*s.ranProgram = *s.ranProgram || !among(name, textTools)
		switch name {
		case "parley":
			s.effects.Calls = append(s.effects.Calls, Call{Args: args, AtTerminal: s.atTerminal})
		case "cd", "pushd":
			s.changeDir(operands(args, ""))
		case "echo", "printf":
			return new(strings.ReplaceAll(strings.Join(printed(name, args), " "), `\n`, "\n") + "\n")
		case "cat":
			if len(args) == 0 {
				return input
			}
		case "eval":
			s.script(strings.Join(args, " "))
		case "sh", "bash", "zsh", "dash", "ksh", "fish", "su", "pwsh", "powershell":
			s.subshell().interpreter(args, input)
		case "script", "tmux", "screen", "expect":
			sub := s.subshell()
			sub.atTerminal = true
			sub.terminal(name, args, input)
		case "apply_patch", "applypatch":
			s.patch(args, input)
		case "find":
			s.find(args)
		default:
			s.writer(name, args, input)
		}
		break
	}
	return nil
}

func programName(word string) string {
	name := strings.ToLower(word[strings.LastIndexAny(word, `/\`)+1:])
	name, _, _ = strings.Cut(name, "@") // go run names a version so.
	return strings.TrimSuffix(name, ".exe")
}

// printed leaves out echo's flags, and a format that only passes its arguments on.
func printed(name string, args []string) []string {
	notPrinted := "-"
	if name == "printf" {
		notPrinted = "%"
	}
	if len(args) > 1 && strings.HasPrefix(args[0], notPrinted) {
		return args[1:]
	}
	return args
}

func (s *shell) changeDir(to []string) {
	const maxPath = 4096
	if len(to) == 0 {
		s.dir = s.variable("HOME")
	} else if dir := Join(s.dir, to[0]); len(dir) < maxPath {
		s.dir = dir
	}
}

// wrapper is a program that runs the rest of its arguments as a command.
type wrapper struct {
	// valued lists the flags that take the next word, between spaces.
	valued string
	// skips counts its own operands.
	skips int
	// chdir lists the flags that name a folder to run in.
	chdir string
	// split lists the flags that give the command as one word.
	split string
	// subcommand, if set, is the only one that runs something.
	subcommand string
	// queries lists the flags with which nothing runs.
	queries string
	// inputToArgs is set if its input becomes the command's arguments.
	inputToArgs bool
	// viaShell is set if it hands the command to a shell.
	viaShell bool
	// terminal is set if it gives the command a terminal.
	terminal bool
}

func wrapperOf(name string) (wrapper, bool) {
	switch name {
	case "env":
		const chdir, split = "-C --chdir", "-S --split-string"
		return wrapper{valued: "-u --unset " + chdir + " " + split, chdir: chdir, split: split}, true
	case "command":
		return wrapper{queries: "-v -V"}, true
	case "nohup", "setsid", "builtin", "busybox", "noglob", "caffeinate":
		return wrapper{}, true
	case "exec", "time", "nice", "ionice", "stdbuf":
		return wrapper{valued: "-a -f -n -c -i -o -e"}, true
	case "sudo", "doas":
		return wrapper{valued: "-u --user -g --group -C -D -p", chdir: "-D"}, true
	case "timeout", "gtimeout":
		return wrapper{valued: "-s --signal -k --kill-after", skips: 1}, true
	case "flock":
		return wrapper{valued: "-w -E -c", split: "-c", skips: 1}, true
	case "xargs":
		return wrapper{valued: "-I -n -P -L -d -E -s -a", inputToArgs: true}, true
	case "watch":
		return wrapper{valued: "-n --interval", viaShell: true}, true
	case "unbuffer", "winpty", "faketty":
		return wrapper{terminal: true}, true
	case "go":
		return wrapper{valued: "-C -tags -ldflags", subcommand: "run"}, true
	}
	return wrapper{}, false
}

// unwrap returns the command that a wrapper runs.
func (s *shell) unwrap(w wrapper, args []string, input *string) []string {
	for ; len(args) > 0; args = args[1:] {
		arg := args[0]
		switch {
		case among(arg, w.queries):
			return nil
		case among(arg, w.valued) && len(args) > 1:
			args = args[1:]
			if among(arg, w.split) {
				s.script(strings.Join(args, " "))
				return nil
			}
			if among(arg, w.chdir) {
				s.changeDir(args)
			}
		case strings.HasPrefix(arg, "-") || strings.Contains(arg, "="):
		case w.subcommand != "":
			if arg != w.subcommand {
				return nil
			}
			w.subcommand = ""
		case w.skips > 0:
			w.skips--
		case w.viaShell:
			s.script(strings.Join(args, " "))
			return nil
		case w.inputToArgs && input != nil && s.spend(len(*input)):
			return slices.Concat(args, strings.Fields(*input))
		default:
			return args
		}
	}
	return nil
}

func among(word, list string) bool {
	return slices.Contains(strings.Fields(list), word)
}

// commandFlag returns the command given with -c, which may end a run of flags.
func commandFlag(args []string) (string, bool) {
	for i, arg := range args {
		if command, ok := strings.CutPrefix(arg, "--command="); ok {
			return command, true
		}
		if hasFlag(args[i:i+1], 'c', "--command") || arg == "-Command" {
			if rest := operands(args[i+1:], "-o"); len(rest) > 0 {
				return rest[0], true
			}
		}
	}
	return "", false
}

func (s *shell) interpreter(args []string, input *string) {
	if command, ok := commandFlag(args); ok {
		s.script(command)
	} else if input != nil && (len(operands(args, "-o")) == 0 || hasFlag(args, 's', "")) {
		s.script(*input)
	}
}

// terminal reads the programs that give a command a terminal, or type into one.
func (s *shell) terminal(name string, args []string, input *string) {
	switch name {
	case "script":
		if command, ok := commandFlag(args); ok {
			s.script(command)
		} else if rest := operands(args, ""); len(rest) > 1 {
			s.run(args[slices.Index(args, rest[1]):], nil) // BSD's takes a file, then the command.
		} else if input != nil {
			s.script(*input)
		}
	case "expect":
		if input != nil {
			args = []string{*input}
		}
		for _, spawned := range strings.Split(strings.Join(args, "\n"), "spawn ")[1:] {
			s.wordByWord(spawned)
		}
	default:
		rest := operands(args, "-t -s -n -c -e -L -S -f -F -l -p -x -y")
		if len(rest) > 0 && (name == "tmux" || rest[0] == "stuff") {
			rest = rest[1:]
		}
		s.script(strings.Join(slices.DeleteFunc(rest, func(key string) bool { return among(key, "Enter C-m") }), " "))
	}
}

func (s *shell) patch(args []string, input *string) {
	if len(args) > 0 {
		input = &args[0]
	}
	if input != nil {
		s.effects.Patches = append(s.effects.Patches, Patch{Dir: s.dir, Text: *input})
	}
}

// find reads -exec and -delete as if they met only the starting points. A test
// such as -name picks among what is below those, so they are not removed whole.
func (s *shell) find(args []string) {
	tests := slices.IndexFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "-") })
	if tests < 0 {
		return
	}
	if slices.Contains(args, "-delete") {
		s.write(args[:tests], Write{})
	}
	at := slices.IndexFunc(args, func(arg string) bool { return among(arg, "-exec -execdir") })
	if at < 0 || s.depth > maxDepth {
		return
	}
	var command []string
	for _, arg := range args[at+1:] {
		if arg == ";" || arg == "+" {
			break
		}
		if arg == "{}" && tests > 0 {
			arg = Join(args[0], unknown)
		}
		command = append(command, arg)
	}
	sub := s.subshell()
	sub.depth++
	sub.run(command, nil)
}
