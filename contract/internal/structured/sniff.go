package structured

import (
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"parley/contract/internal/vocab"
)

const noContract = "data with no criteria, verdict or handoff"

// toolFiles are names, without their extension, that other programs own.
var toolFiles = sync.OnceValue(func() []string {
	return strings.Fields(`package package-lock npm-shrinkwrap pnpm-lock pnpm-workspace composer deno bower
		lerna nx turbo tsconfig jsconfig biome angular vercel netlify firebase renovate dependabot manifest pubspec
		environment docker-compose compose chart values kustomization openapi swagger asyncapi mkdocs codecov
		azure-pipelines action config settings launch extensions appsettings devcontainer mcp hooks plugin
		marketplace golangci gitlab-ci travis goreleaser pre-commit-config eslintrc prettierrc babelrc`)
})

// isToolFile spots by its path a file that is never a contract's.
func isToolFile(file string) bool {
	names := strings.Split(strings.TrimPrefix(strings.ToLower(path.Base(file)), "."), ".")
	for _, folder := range []string{"/.github/workflows/", "/.github/ISSUE_TEMPLATE/", "/.circleci/", "/.vscode/", "/locales/", "/i18n/"} {
		if strings.Contains("/"+file, folder) {
			return true
		}
	}
	return slices.Contains(toolFiles(), names[0]) ||
		slices.ContainsFunc(names[1:], func(kind string) bool { return kind == "schema" || kind == "config" || kind == "lock" })
}

// naming is what a file's name and folder say of its role.
type naming struct {
	own, folder vocab.Set
	// words is the name in lower case, with a space on each side of each word.
	words string
	// round is the one that the name states, or -1.
	round int
	// ordinary is set for a template, a prompt or the like.
	ordinary bool
}

var roleClasses = []vocab.Class{vocab.Proposal, vocab.Review, vocab.Grade, vocab.Reply, vocab.Handoff, vocab.Progress}

func (r *reader) readName() naming {
	base, folder := path.Base(r.path), plainWords(path.Base(path.Dir(r.path)))
	words := strings.Fields(plainWords(strings.TrimSuffix(base, path.Ext(base))))
	n := naming{round: r.roundIn(words)}
	// A long name says what the work is about, in any words. Only its ends give a role.
	const short = 3
	if strings.Count(folder, " ") < short {
		n.folder = r.words.All(folder)
	}
	words = slices.DeleteFunc(words, func(word string) bool {
		return strings.Trim(word, "0123456789") == "" || word == "round"
	})
	if len(words) > 2*short-1 && n.folder.Has(roleClasses...) {
		words = words[:short-1]
	} else if len(words) > 2*short-1 {
		words = slices.Concat(words[:short-1], words[len(words)-short:])
	}
	n.words = " " + strings.Join(words, " ") + " "
	n.own = r.words.All(n.words)
	unfilled := n.own.Has(vocab.Template) || n.has("example", "sample") || r.words.Is(folder, vocab.Template)
	guide := len(words) > 0 && r.words.Is(words[len(words)-1], vocab.Ordinary) || r.words.Is(folder, vocab.Ordinary) || n.has("schema")
	n.ordinary = unfilled || guide && vocab.Number(base) == ""
	return n
}

// roundIn finds "round 2" or "r 2" among a name's words, or returns -1.
func (r *reader) roundIn(words []string) int {
	for i := len(words) - 1; i > 0; i-- {
		if n, err := strconv.Atoi(words[i]); err == nil && n < 1000 && (words[i-1] == "r" || r.words.Is(words[i-1], vocab.RoundLabel)) {
			return n
		}
	}
	return -1
}

// says consults the folder only where the name itself gives no role.
func (n naming) says(classes ...vocab.Class) bool {
	return n.own.Has(classes...) || !n.own.Has(roleClasses...) && n.folder.Has(classes...)
}

func (n naming) has(words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(n.words, " "+word+" ") })
}

func (n naming) any() bool {
	return n.says(roleClasses...) || n.says(vocab.Spec, vocab.Work, vocab.Generator, vocab.Evaluator) || n.has("features", "evidence", "report", "result", "results", "synthesis")
}

// hasContractWords saves parsing data that cannot hold a part.
func (r *reader) hasContractWords(source string) bool {
	lower := strings.ToLower(source)
	const stems = `crit accept verdict decision assertion overall sprint handoff work_item workitem passes passed
		approved gate contract _done ofdone done_when function_signature functionsignature role subtasks`
	for stem := range strings.FieldsSeq(stems) {
		if strings.Contains(lower, stem) {
			return true
		}
	}
	return r.words.Has(source[:min(len(source), 16<<10)], vocab.Criteria, vocab.Likely, vocab.VerdictLabel)
}

// meantAsContract decides whether a text that does not parse deserves an error.
func (r *reader) meantAsContract(source string) bool {
	if r.name.ordinary && r.role == "" {
		return false
	}
	named := r.name.says(roleClasses...) || r.name.says(vocab.Spec, vocab.Work)
	if !r.block && (r.role != "" || r.name.own.Has(vocab.Proposal, vocab.Review, vocab.Grade, vocab.Handoff) || named && strings.Contains(r.name.words, " sprint ")) {
		return true
	}
	head := source[:min(len(source), 64<<10)]
	for _, before := range strings.Split(head, ":") {
		name := strings.Trim(before[strings.LastIndexAny(before, "\n{,")+1:], " \t\"'-")
		if len(name) > 40 {
			continue
		}
		k := r.keyNamed(name)
		if k.exact.Has(vocab.Criteria) || slices.Contains([]string{"handoff version", "verdict", "gate", "overall result"}, k.words) || named && (k.exact.Has(vocab.Likely, vocab.VerdictLabel) || k.is(verdictFlag)) {
			return true
		}
	}
	return false
}
