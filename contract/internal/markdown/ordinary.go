package markdown

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"parley/contract/internal/vocab"
)

// ordinaryName returns why a file's name alone rules it out, if it does.
func (r *reader) ordinaryName() string {
	stem := strings.ToLower(r.stem())
	if strings.HasSuffix(stem, ".signoff") {
		return "a sign-off file is Parley's output, and is never read"
	}
	if r.opts.Role != "" || strings.HasPrefix(r.src, "---") && strings.Contains(clip(r.src), "\nrole:") {
		return ""
	}
	words := strings.FieldsFunc(vocab.Spaced(stem), func(c rune) bool { return strings.ContainsRune("-_. ", c) })
	if len(words) == 0 {
		return ""
	}
	first, last := words[0], words[len(words)-1]
	counted := strings.ContainsAny(stem, "0123456789")
	if r.words.Is(last, vocab.Template) && !counted || r.words.Is(first, vocab.Template) && !counted || r.words.Is(first, vocab.Ordinary) && len(words) < 3 && !counted && roleIn(r.words.All(last)) == "" ||
		r.words.Is(last, vocab.Ordinary) && (!counted || len(words) < 5) {
		return "its name is that of an ordinary document"
	}
	folder := path.Base(path.Dir(r.path))
	if r.words.Is(folder, vocab.Template) || !counted && !strings.HasPrefix(folder, ".") && r.words.Is(folder, vocab.Instructions) {
		return fmt.Sprintf("the folder %s holds instructions or templates", folder)
	}
	return ""
}

// ordinaryContent spots an agent's instructions and a blank template.
func (r *reader) ordinaryContent(whole *segment) string {
	if r.declaredRole(whole) != "" {
		return ""
	}
	var keys []string
	for _, b := range whole.blocks[:min(len(whole.blocks), 24)] {
		if b.kind == frontKey {
			keys = append(keys, b.field.label)
		}
		if m := r.words.Lead(clip(r.at(b.text)), vocab.Address); b.kind == prose && m.Found() {
			return "it gives instructions to an agent"
		}
	}
	has := func(names ...string) bool {
		return slices.ContainsFunc(keys, func(key string) bool { return slices.Contains(names, key) })
	}
	if has("tools", "allowed-tools", "argument-hint", "applyTo", "alwaysApply", "about") || has("description") && len(keys) <= 3 && !has("status", "title", "id") {
		return "its front matter defines an agent, a command or a template"
	}
	if title := whole.title; hasPlaceholder(title) {
		return "its title has a placeholder, as a template does"
	}
	if title := firstClause(whole.title); r.words.Has(title, vocab.Template) && r.words.Strangers(title) == 0 && !r.aboutOneSprint(whole) && roleIn(r.words.All(title)) != "" && !r.words.Lead(title, vocab.Template).Found() {
		return "its title calls it a template"
	}
	return ""
}

func hasPlaceholder(title string) bool {
	title = strings.ToLower(title)
	for _, open := range []string{"{", "[", "<", "$"} {
		for _, word := range []string{"{", "n}", "n]", "n>", "nn", "x]", "x}", "xx", "number", "name", "title", "feature ", "feature]", "feature}", "feature_", "feature-name", "sprint_", "sprint-id", "sprint n", "task_", "task name", "id}", "id]", "id>"} {
			if strings.Contains(title, open+word) && !strings.Contains(title, "`") && !strings.Contains(title, "/"+open) {
				return true
			}
		}
	}
	return strings.Contains(title+" ", "sprint n ") || strings.Contains(title, "sprint xx") || strings.Contains(title, "sprint nn")
}
