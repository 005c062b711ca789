package contract

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"parley/contract/internal/outline"
	"parley/contract/internal/vocab"
	"parley/contract/naming"
)

// ruledOut returns why a file is no part of a contract by its path alone, if it is not.
func ruledOut(doc *Document, opts Options) string {
	name := naming.File(doc.Path)
	numbered := name.Words.Numbered()
	declares := strings.HasPrefix(doc.Text, "---") && strings.Contains(vocab.Clip(doc.Text), "\nrole:")
	folder := naming.Excluded(doc.Path, numbered)
	switch {
	case strings.HasSuffix(strings.ToLower(doc.Path), ".signoff.md"):
		return "a sign-off file is Parley's output, and is never read"
	case opts.Role == RoleContext:
		return "it is context: there to be read, and no part of the terms"
	case opts.Role != "":
		return ""
	case folder != "":
		return fmt.Sprintf("the folder %s holds instructions, templates or test data", folder)
	case declares:
		return ""
	case name.Sign == naming.Template && !numbered, !numbered && name.IsOrdinary():
		return "not a contract"
	case doc.Format != FormatMarkdown && isToolFile(doc.Path):
		return "a manifest, lock file or tool's config"
	}
	return ""
}

// toolFiles are names, without their extension, that other programs own.
var toolFiles = strings.Fields(`package package-lock npm-shrinkwrap pnpm-lock pnpm-workspace composer deno bower
	lerna nx turbo tsconfig jsconfig biome angular vercel netlify firebase renovate dependabot manifest pubspec
	environment docker-compose compose chart values kustomization openapi swagger asyncapi mkdocs codecov
	azure-pipelines action config settings launch extensions appsettings devcontainer mcp hooks plugin
	marketplace golangci gitlab-ci travis goreleaser pre-commit-config eslintrc prettierrc babelrc`)

func isToolFile(file string) bool {
	names := strings.Split(strings.TrimPrefix(strings.ToLower(path.Base(file)), "."), ".")
	folders := strings.Fields("/.github/workflows/ /.github/ISSUE_TEMPLATE/ /.circleci/ /.vscode/ /locales/ /i18n/")
	inFolder := slices.ContainsFunc(folders, func(folder string) bool { return strings.Contains("/"+file, folder) })
	kinds := []string{"schema", "config", "lock"}
	ofKind := slices.ContainsFunc(names[1:], func(kind string) bool { return slices.Contains(kinds, kind) })
	return inFolder || ofKind || slices.Contains(toolFiles, names[0])
}

var placeholder = sync.OnceValue(func() *regexp.Regexp {
	const names = `\{|[nx]{1,3}[\]}>]|number|name|title|id[\]}>]|feature[-_ \]}]|sprint[-_ ]|task[_ ]`
	return regexp.MustCompile(`(?i)(?:^|[^/])[{\[<$](?:` + names + `)|sprint (?:n|nn|xx)(?: |$)`)
})

// ordinary returns why the content is no part of a contract, if it is not: it
// instructs an agent, or is a blank template, a schema or a spare copy.
func (e *evidence) ordinary() string {
	title := e.whole.root.Label
	has := func(keys ...string) bool {
		return slices.ContainsFunc(e.whole.root.Children, func(n *outline.Node) bool {
			return n.Keyed && slices.Contains(keys, n.Label)
		})
	}
	isSchema := has("properties", "$defs") && has("$schema", "type")
	hasBlank := placeholder().MatchString(title) && !strings.Contains(title, "`")
	copied, spare := e.names.file.IsSpareCopy()
	switch {
	case e.addressesAgent():
		return "it gives instructions to an agent"
	case e.whole.isMarkdown() && has("tools", "allowed-tools", "argument-hint", "applyTo", "alwaysApply", "about"):
		return "its front matter defines an agent, a command or a template"
	case isSchema, has("openapi", "swagger", "apiVersion", "compilerOptions", "abi"):
		return "it is a schema or a tool's config"
	case hasBlank, e.names.title.Sign == naming.Template && !e.numbered():
		return "its title is that of a template"
	// A contract that is about backups says so in its title too.
	case spare && !strings.Contains(strings.ToLower(title+" "+e.whole.identity().Contract), copied):
		return "its name is that of a spare copy of a contract"
	}
	return ""
}

func (e *evidence) addressesAgent() bool {
	const opening = 24 // nodes
	addresses, seen := false, 0
	e.whole.root.Each(func(n *outline.Node) bool {
		seen++
		prose := n.IsProse() && seen < opening
		addresses = addresses || prose && e.whole.Lead(vocab.Clip(n.Words), vocab.Address).Found()
		return seen < opening
	})
	return addresses
}

// isMeantAsContract decides whether data that does not parse deserves an error.
func (s source) isMeantAsContract(content string) bool {
	name := naming.File(s.doc.Path)
	signed := func(sign naming.Sign) bool { return sign == naming.Proposal || sign == naming.Builder || sign.Judges() }
	byFolder := signed(naming.FolderSign(s.doc.Path)) && name.Words.Numbered()
	if s.given != "" || signed(name.Sign) || byFolder {
		return true
	}
	const head = 64 << 10
	for before := range strings.SplitSeq(content[:min(len(content), head)], ":") {
		key := strings.Trim(before[strings.LastIndexAny(before, "\n{,")+1:], " \t\"'-")
		if s.Is(vocab.Spaced(vocab.Clip(key)), vocab.Criteria, vocab.VerdictLabel) || key == "handoff_version" {
			return true
		}
	}
	return false
}
