package lint

import (
	"slices"
	"strconv"
	"strings"

	"parley/contract"
	"parley/contract/internal/lazy"
)

// shellSyntax matches text that is plainly a command, though no one marked it as such.
var shellSyntax = lazy.Regexp(`^(?:[a-z./][\w./:-]* -{1,2}[a-z]|\w+=|[^\x60]*(?:&&|\|\|| \| |\$\())`)

// commandOf returns a criterion's check if that is something to run, else "".
func commandOf(c *contract.Criterion) string {
	check := strings.TrimSpace(c.Check)
	isCode := strings.Count(check, "`") == 2 && check[0] == '`' && strings.HasSuffix(check, "`")
	switch {
	case c.Command != "":
		return c.Command
	case isCode || shellSyntax().MatchString(check):
		return strings.Trim(check, "`")
	}
	return ""
}

var longFlag = lazy.Regexp(`\B--[a-z][\w-]*`)

// laxerCheck finds a check that accepts more than it did.
func (r *rewording) laxerCheck() string {
	if r.was.Check == r.now.Check && r.was.Command == r.now.Command {
		return ""
	}
	was, now := commandOf(r.was), commandOf(r.now)
	switch {
	case was == "" || was == now:
		return ""
	case now != "":
		// A flag that the criterion itself is about is no way out.
		for _, flag := range longFlag().FindAllString(r.now.Text, -1) {
			now = strings.ReplaceAll(now, " "+flag, "")
			was = strings.ReplaceAll(was, " "+flag, "")
		}
		if how := laxerCommand(was, now); how != "" {
			return "in its check, " + how
		}
	case !strings.Contains(r.kept, was) && !strings.Contains(r.now.Check, "`"):
		return "its check " + became(was, r.now.Check)
	}
	return ""
}

var namesTests = lazy.Regexp(`test|spec|check|verify|lint|e2e|\bci\b`)

// laxerCommand says how the second command may pass where the first fails, or returns "".
func laxerCommand(was, now string) string {
	before, after := parseCommand(was), parseCommand(now)
	if escape := addedEscape(was, now); escape != "" {
		return wasAdded(escape)
	}
	if before.runsCode() && !after.runsCode() {
		return became(was, now) + ", which runs nothing"
	}
	lostSuite := slices.ContainsFunc(before, step.runsSuite) && !slices.ContainsFunc(after, step.runsSuite)
	if lostSuite && !namesTests().MatchString(now) {
		return became(was, now) + ", which runs no tests"
	}
	removed, added := before.argumentsNotIn(after), after.argumentsNotIn(before)
	equality, bound := slices.IndexFunc(removed, isEquality), slices.IndexFunc(added, isInequality)
	if equality >= 0 && bound >= 0 {
		return became(removed[equality], added[bound])
	}
	for _, step := range after {
		if at := slices.IndexFunc(before, step.sameProgram); at >= 0 {
			if how := laxerStep(before[at], step, removed, added); how != "" {
				return how
			}
		}
	}
	for _, step := range before {
		if slices.ContainsFunc(after, step.sameProgram) {
			if flag := lostStrictFlag(step, after); flag != "" {
				return wasRemoved(flag)
			}
		}
	}
	if before.swapsSubcommand(removed, added) {
		return became(was, now)
	}
	// What was only cut, with nothing in its place, checks less.
	removed = slices.DeleteFunc(removed, func(word string) bool { return !before.isDemand(word) })
	if len(removed) > 0 && len(added) == 0 {
		return wasRemoved(strings.Join(removed, " "))
	}
	return ""
}

func isEquality(word string) bool   { return oneOf(word, "=", "==", "-eq") }
func isInequality(word string) bool { return oneOf(word, "-ge", "-gt", "-le", "-lt", "-ne", "!=") }

var strictFlag = lazy.Regexp(`^(?:-race|-Werror|--(?:workspace|all[\w-]*|strict|check|locked|frozen[\w-]*|deny|` +
	`(?:cov-)?fail[\w-]*|max-warnings|exit-code))$`)

// strictLetters gives the short flag with which a program fails on a bad result.
var strictLetters = map[string]string{"curl": "f", "jq": "e", "set": "e", "bash": "e"}

// strictFlags returns the flags without which the step would pass more often.
func (s step) strictFlags() []string {
	var flags []string
	for _, word := range s {
		name, _, _ := strings.Cut(word, "=")
		isShort := strings.HasPrefix(word, "-") && !strings.HasPrefix(word, "--")
		letter := strictLetters[s[0]]
		hasLetter := isShort && strings.Contains(word, letter)
		switch {
		case letter != "" && (hasLetter || name == "--fail"):
			flags = append(flags, "-"+letter)
		case strictFlag().MatchString(name):
			flags = append(flags, name)
		}
	}
	return flags
}

// lostStrictFlag returns a strict flag of a step that no run of its program has now.
func lostStrictFlag(was step, now command) string {
	for _, flag := range was.strictFlags() {
		keeps := func(s step) bool { return s.sameProgram(was) && slices.Contains(s.strictFlags(), flag) }
		// A step that asks for the status code judges it itself.
		if !slices.ContainsFunc(now, keeps) && !slices.Contains(slices.Concat(now...), "-w") {
			return flag
		}
	}
	return ""
}

var (
	// escape matches what lets a command succeed whatever it finds. An "||" that
	// leads to a failure is told apart by failsAfterOr.
	escape = lazy.Regexp(`\|\|[^|&;\n]*|[;\n]\s*(?:exit 0|true)\s*$|;\s*echo\b[^|&;\n$]*$|` +
		`\bset \+e\b|\s-o\s[^\]]*\]|` +
		`\bgrep -\w*v\w*\b[^|;&]*|` +
		`\s--?(?i:passWithNoTests|no-verify|no-strict|exit-zero|dry-run|collect-only|help|version|list|short|` +
		`insecure|if-present|lf|last-failed|only\w*|[\w.]*skip[\w-]*|ignore[\w-]*|exclude[\w-]*|deselect|` +
		`allow-[\w-]+|disable[\w-]*|\w+IgnorePatterns|retries|reruns|warn-only|no-error[\w-]*|` +
		`[\w-]*exit-code[ =]0|(?:strict|fail|check)[\w-]*=(?:false|off|0))\b`)
	failsAfterOr = lazy.Regexp(`^\|\|\s*(?:[{(!]|false|fail|die|exit [1-9$]|return [1-9]|echo\b.*(?i:fail|error))`)
)

func addedEscape(was, now string) string {
	escapes := func(command string) []string {
		// The "||" of a script in quotes belongs to another language.
		found := escape().FindAllString(quotedScript().ReplaceAllString(command, "…"), -1)
		return slices.DeleteFunc(found, failsAfterOr().MatchString)
	}
	before, after := escapes(was), escapes(withoutNewSteps(was, now))
	if len(after) <= len(before) {
		return ""
	}
	at := slices.IndexFunc(after, func(e string) bool { return !slices.Contains(before, e) })
	return strings.TrimSpace(after[max(at, 0)])
}

// withoutNewSteps leaves out what "&&" chains to the old steps. However lax such a step
// is, the whole can only fail more often.
func withoutNewSteps(was, now string) string {
	opening := func(step string) string {
		words := strings.Fields(step)
		return strings.Join(words[:min(len(words), 2)], " ")
	}
	steps := strings.Split(now, "&&")
	old := slices.DeleteFunc(slices.Clone(steps), func(step string) bool {
		return !strings.Contains(was, opening(step))
	})
	if len(old) <= strings.Count(was, "&&") || strings.ContainsAny(now, "|;\n") {
		return now
	}
	return strings.Join(old, "&&")
}

var quotedScript = lazy.Regexp(`(?s)(?:node -e|python3? -c)\s+(?:".*"|'.*')|(?:jq(?: -\w+)*|awk)\s+'[^']*'`)

// laxerStep compares two runs of one program. Removed and added are the words
// that only one of the whole commands has.
func laxerStep(was, now step, removed, added []string) string {
	for i, word := range now {
		if i == 0 || !slices.Contains(added, word) {
			continue
		}
		isTarget := isPath(word) || !strings.HasPrefix(word, "-") && oneOf(now[i-1], "--", "test", now[0])
		firstFilter := isFilter(word) && !slices.ContainsFunc(was, isFilter)
		firstTarget := isTarget && len(removed) == 0 && len(was.paths()) == 0
		if was.runsSuite() && (firstFilter || firstTarget) {
			return wasAdded(strings.Join(now[i:], " "))
		}
		for k, old := range was {
			if k == 0 || !slices.Contains(removed, old) {
				continue
			}
			if easier(was[k-1], old, now[i-1], word) || was.searches() && matchesMore(old, word) {
				return became(old, word)
			}
		}
	}
	if len(removed) == 0 && namesTests().MatchString(strings.Join(was, " ")) {
		return unknownOption(now, added)
	}
	return ""
}

// harmlessFlag matches the options that change how a run reports or how fast it goes, or that ask for more.
var harmlessFlag = lazy.Regexp(`^-[CDWjnop]$|(?i:verbos|quiet|silent|colou?r|report|format|output|junit|json|log|cov|` +
	`cache|count|parallel|worker|thread|job|config|env|dir|root|timeout|watch|warn|bail|maxfail|strict|feature|all)`)

// unknownOption finds an option with a value that a run of tests has gained. That is how
// most tools choose or leave out tests, so it is flagged unless it is known to do neither.
func unknownOption(now step, added []string) string {
	for i, flag := range now {
		name, _, joined := strings.Cut(flag, "=")
		isNew := strings.HasPrefix(flag, "-") && slices.Contains(added, flag)
		if !isNew || harmlessFlag().MatchString(name) || strictFlag().MatchString(name) {
			continue
		}
		if joined {
			return wasAdded(flag)
		}
		if i+1 < len(now) && slices.Contains(added, now[i+1]) && !strings.HasPrefix(now[i+1], "-") {
			return wasAdded(flag + " " + now[i+1])
		}
	}
	return ""
}

var severities = []string{"style", "info", "low", "warn", "warning", "moderate", "medium", "high", "error", "critical"}

// easier reports whether an argument is an easier one than the old. Each comes with the word before it.
func easier(oldFlag, old, flag, word string) bool {
	// A setting may be one word, as in "--fail-under=85".
	if name, value, ok := strings.Cut(old, "="); ok && strings.HasPrefix(word, name+"=") {
		return easier(name, value, name, word[len(name)+1:])
	}
	was, wasErr := strconv.ParseFloat(old, 64)
	now, nowErr := strconv.ParseFloat(word, 64)
	switch {
	case wasErr == nil && nowErr == nil && flag == oldFlag:
		return easierNumber(flag, was, now)
	case flag == oldFlag && slices.Contains(severities, old):
		// A check that fails only on graver faults passes more.
		return !strings.Contains(flag, "log") && slices.Index(severities, word) > slices.Index(severities, old)
	case flag == oldFlag && strings.Count(word, "|") > strings.Count(old, "|"):
		// A pattern has more alternatives, unless this is a script.
		return !strings.Contains(word, ";") && !strings.Contains(word, "||")
	}
	// A folder gave way to one within it, or a script such as "test" to "test:unit".
	if strings.HasPrefix(word, old+"/") || strings.HasPrefix(word, old+":") {
		return true
	}
	return isPath(old) && isPath(word) && narrowerPath(old, word)
}

// matchesMore reports whether a pattern is a part of the old one, or has more alternatives.
func matchesMore(old, pattern string) bool {
	if strings.HasPrefix(old, "-") || strings.HasPrefix(pattern, "-") {
		return false
	}
	isPart := strings.Contains(old, pattern) && !strings.ContainsAny(old, "|/")
	return isPart || strings.Count(pattern, "|") > strings.Count(old, "|")
}

var upperLimit = lazy.Regexp(`^-l[te]$|(?i:max|timeout|tolerance|budget|limit)`)

func easierNumber(flag string, was, now float64) bool {
	switch {
	case upperLimit().MatchString(flag):
		return now > was
	case oneOf(flag, "-p", "--port", "PORT"):
		return false
	}
	return now < was
}

// narrowerPath reports whether the second pattern matches a part of what the first does.
func narrowerPath(was, now string) bool {
	if covers(now, was) {
		return false
	}
	fixed, _, isGlob := strings.Cut(was, "*")
	rest, sameStart := strings.CutPrefix(now, fixed)
	tighterGlob := isGlob && sameStart && !strings.Contains(rest, "**")
	return tighterGlob || covers(was, now)
}
