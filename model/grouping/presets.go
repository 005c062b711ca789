package grouping

import (
	"path"
	"slices"
	"strings"
	"sync"

	"parley/contract"
	"parley/contract/naming"
	"parley/model/config"
)

// preset is a widely used tool's published layout, as rules of the config.
type preset struct {
	tool string
	// marks are globs that must each match a file of a folder for it to be one of the tool's.
	marks []string
	// rules place the files under that folder. Their globs start at it, and their
	// contract "." is the folder's own. A rule with no role leaves the file its own.
	rules []config.Rule
}

const ownFolder = "."

var presets = sync.OnceValue(func() []preset {
	rule := func(match string, role contract.Role) config.Rule {
		return config.Rule{Match: "/" + match, Role: role, Contract: ownFolder}
	}
	context := rule("**", contract.RoleContext)
	return []preset{
		{"spec-kit", []string{"spec.md", "{research,quickstart,data-model}.md"}, []config.Rule{
			rule("spec.md", contract.RoleProposal), rule("tasks.md", contract.RoleProgress),
			rule("{plan,research,quickstart,data-model}.md", contract.RoleContext),
			rule("{contracts,checklists}/**", contract.RoleContext),
		}},
		{"OpenSpec", []string{"proposal.md", "{tasks.md,design.md}"}, []config.Rule{
			rule("specs/**/spec.md", contract.RoleProposal), rule("proposal.md", contract.RoleProposal),
			rule("tasks.md", contract.RoleProgress), rule("design.md", contract.RoleContext),
		}},
		{"Kiro", []string{"requirements.md", "design.md"}, []config.Rule{
			rule("requirements.md", ""),
			rule("tasks.md", contract.RoleProgress), rule("design.md", contract.RoleContext),
		}},
		{"GSD", []string{"[0-9]*-{PLAN,VERIFICATION}.md"}, []config.Rule{
			rule("*-PLAN.md", ""), rule("*-VERIFICATION.md", contract.RoleGrade),
			rule("*-SUMMARY.md", contract.RoleHandoff), context,
		}},
		{"GSD", []string{"{PROJECT,STATE}.md", "ROADMAP.md"}, []config.Rule{
			{Match: "/{*.md,milestones/*.md}", Role: contract.RoleContext},
			{Match: "/{quick,research,codebase,todos,debug}/**", Role: contract.RoleContext},
		}},
		{"BMAD", nil, []config.Rule{
			{Match: "**/{.bmad*,_bmad,bmad-core,.specify}/**", Role: contract.RoleContext},
			{Match: "**/qa/assessments/*", Role: contract.RoleContext},
		}},
	}
})

// placement is where a preset puts a file. The label is empty for a file of no one contract.
type placement struct {
	tool  string
	home  string
	label words
}

// marksOf lists the globs by which a file may show a tool's layout. A preset with no marks shows by its rules.
func marksOf(file string) []string {
	var marks []string
	for _, p := range presets() {
		for _, rule := range p.rules {
			if p.marks == nil && config.Matches(rule.Match, file) {
				marks = append(marks, rule.Match)
			}
		}
		for _, mark := range p.marks {
			if config.Matches(mark, file) {
				marks = append(marks, mark)
			}
		}
	}
	return marks
}

// applyPresets gives their roles and contracts to the files that lie in a tool's layout.
func applyPresets(items []*item) {
	byDir := map[string][]string{}
	for _, it := range items {
		if it.marks != nil {
			byDir[path.Dir(it.path)] = append(byDir[path.Dir(it.path)], it.marks...)
		}
	}
	if len(byDir) == 0 {
		return
	}
	for _, p := range presets() {
		marked := map[string]bool{}
		for dir, marks := range byDir {
			marked[dir] = p.marks != nil && p.isMarked(marks)
		}
		marked["."] = marked["."] || p.marks == nil
		for _, it := range items {
			p.place(it, marked)
		}
	}
	settlePieces(items)
}

func (p preset) isMarked(found []string) bool {
	return !slices.ContainsFunc(p.marks, func(mark string) bool { return !slices.Contains(found, mark) })
}

// place applies the preset from the nearest folder above a file that has its marks.
func (p preset) place(it *item, marked map[string]bool) {
	dir := path.Dir(it.path)
	for !marked[dir] && dir != "." {
		dir = path.Dir(dir)
	}
	if !marked[dir] || it.fixed {
		return
	}
	rule, found := config.Match(p.rules, strings.TrimPrefix(it.path, dir+"/"))
	if !found || rule.Role == "" && it.role == "" {
		return
	}
	// Parley names the files that it writes after their contract, as the tools do not.
	if rule.Role == contract.RoleContext && !it.isContext() && it.isNamedAfter(dir) {
		return
	}
	it.preset = &placement{tool: p.tool}
	if rule.Role != "" && it.Unit == "" || rule.Role == contract.RoleContext {
		it.role = rule.Role
	}
	if rule.Contract == ownFolder && dir != "." {
		it.preset.home = homeOf(dir)
		it.preset.label = labelOf(dir)
	}
}

// isNamedAfter reports whether a file's name or contract field is the label of a folder.
func (it *item) isNamedAfter(dir string) bool {
	label := labelOf(dir).Key()
	return dir != "." && (it.declared.Key() == label || it.name.Work.Key() == label)
}

func labelOf(dir string) words { return census{}.shorten("", naming.Split(path.Base(dir))) }

// settlePieces leaves one proposal to a tool's contract that is written in
// several files, and makes context of the others.
func settlePieces(items []*item) {
	pieces := map[place][]*item{}
	graded := map[place]bool{}
	for _, it := range items {
		if it.preset == nil || len(it.preset.label) == 0 {
			continue
		}
		at := place{it.preset.home, it.preset.label.Key()}
		graded[at] = graded[at] || it.role == contract.RoleGrade
		if it.proposes() {
			pieces[at] = append(pieces[at], it)
		}
	}
	for at, all := range pieces {
		chosen := widestPiece(all)
		// A grade of the whole lists the criteria of all the pieces.
		if len(all) > 1 && graded[at] {
			chosen = nil
		}
		for _, it := range all {
			if it != chosen {
				it.role = contract.RoleContext
			}
		}
	}
}

// widestPiece is the one that says most of the whole: the only spec under a
// proposal, else the first file at the top.
func widestPiece(all []*item) *item {
	depth := func(it *item) int { return strings.Count(it.path, "/") }
	top := slices.MinFunc(all, func(a, b *item) int { return depth(a) - depth(b) })
	if below := where(all, func(it *item) bool { return depth(it) > depth(top) }); len(below) == 1 {
		return below[0]
	}
	return top
}
