package spec_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"parley/contract/spec"
)

func read(tb testing.TB, file, text, list string) *spec.Spec {
	tb.Helper()
	s, err := spec.Read(file, []byte(text), list)
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

// items gives each as "label @sprint", with "!" before a non-goal.
func items(s *spec.Spec) string {
	var all []string
	for _, item := range s.Items {
		text := item.Label()
		if item.Kind == spec.NonGoal {
			text = "!" + text
		}
		for _, step := range item.Planned {
			text += " @" + step
		}
		all = append(all, text)
	}
	return strings.Join(all, "; ")
}

var specs = []struct{ name, file, text, want string }{
	{"coded headings", "spec.md", `# Shop
## Personas
### P1. Ana the buyer
## Features
### Must have
#### F1. Basket
Holds goods.
#### F2: Checkout
## Architecture
### 1. Gateway
## Sprint plan
### Sprint 1: Buying
Features: F1–F2
Depends on: F9
## Out of scope
- Gift cards
`, "F1 Basket @sprint-1; F2 Checkout @sprint-1; !Gift cards"},
	{"the word and a number", "spec.md", "# Shop\n## Feature 1: Basket\n## Feature 2: Checkout (Sprint 3)\n",
		"Feature 1 Basket; Feature 2 Checkout (Sprint 3) @sprint-3"},
	{"dotted headings", "prd.md", "# Shop\n## 3. Functional requirements\n### 3.1 Basket\n### 3.2 Checkout\n" +
		"## 4. Data model\n### 4.1 Order\n", "3.1 Basket; 3.2 Checkout"},
	{"a table with a sprint column", "spec.md", "# Shop\n## Features\n| ID | Feature | Sprint |\n|---|---|---|\n" +
		"| F1 | Basket | 1 |\n| F2 | Checkout | 2, 3 |\n", "F1 Basket @sprint-1; F2 Checkout @sprint-2 @sprint-3"},
	{"coded items under groups", "requirements.md", "# Shop\n## v1 Requirements\n### Buying\n" +
		"- [x] **BUY-01**: A basket holds goods\n- [ ] **BUY-V2-01**: A basket is kept\n",
		"BUY-01 A basket holds goods; BUY-V2-01 A basket is kept"},
	{"stories under groups", "prd.md", "# Shop\n## User stories\n- **Buying:**\n  - As a buyer, I want a basket\n" +
		"  - As a buyer, I want to pay\n", "As a buyer, I want a basket; As a buyer, I want to pay"},
	{"priorities before items", "spec.md", "# Shop\n## Features\n### Buyers\n- Must: a basket\n- Low: a wish list\n",
		"a basket; a wish list"},
	{"bold lines over boxes", "project.md", "# Shop\n## Requirements\n### Active\n\n**Buying**\n- [ ] A basket\n",
		"A basket"},
	{"a series with no heading for it", "spec.md", "# Site\n## Pages\n### 1. Home\n### 2. About\n### 3. Contact\n" +
		"## Sprints\n### Sprint 1: Home & About\n", "1 Home @sprint-1; 2 About @sprint-1; 3 Contact"},
	{"only a plan", "spec.md", "# Shop\n## Plan\n### Sprint 1: Basket\n#### Testing requirements\n- Unit tests\n" +
		"### Sprint 2: Checkout\n", "Basket @sprint-1; Checkout @sprint-2"},
	{"all in one list item", "prd.md", "1. # Shop\n\n   ## Requirements\n\n   * **FR1: Basket:** holds goods\n",
		"FR1 Basket"},
	{"a key is no feature", "spec.md", "# Files\n## Features\n1. Sorting\n2. Preview\n## Plan\n### Sprint 1\n" +
		"- Rename (F2 or the menu)\n", "1 Sorting; 2 Preview"},
	{"Japanese", "spec.md", "# 店\n## コア機能一覧\n| # | 機能名 | 説明 |\n|---|---|---|\n| 1 | 商品検索 | 名前で探す |\n" +
		"## スプリント計画\n### Sprint 2: 商品検索と一覧\n## スコープ外\n- 決済連携\n", "1 商品検索 @sprint-2; !決済連携"},
	{"Portuguese", "spec.md", "# Loja\n## Funcionalidades\n- RF01 Carrinho\n## Fora do escopo\n- Cupons\n",
		"RF01 Carrinho; !Cupons"},
	{"JSON", "features.json", `{"features": [{"id": "F1", "title": "404 page", "sprint": "S2", "passes": true}],
"non_goals": ["Gift cards"]}`, "F1 404 page @sprint-2; !Gift cards"},
	{"YAML", "spec.yaml", "features:\n  - id: F1\n    name: Basket\nsprints:\n  - number: 1\n    features: [F1]\n",
		"F1 Basket @sprint-1"},
	{"a dot in the id", "prd.md", "# Shop\n## User stories\nUS.1 : A basket\n\nUS.2 : Checkout\n",
		"US.1 A basket; US.2 Checkout"},
	{"a list for each sprint", "prd.md", "# Shop\n## Features (Sprint 1)\n- Basket\n## Features (Sprint 2)\n- Tax\n",
		"Basket @sprint-1; Tax @sprint-2"},
	{"features under groups", "prd.md", "# Shop\n## Requirements\n### Buyer features\n- A basket\n- Checkout\n",
		"A basket; Checkout"},
	{"non-goals among the features", "prd.md", "# Shop\n## Features\n- Basket\n- Excluded: coupons\n" +
		"- Out of scope:\n  - Gift cards\n", "Basket; !coupons; !Gift cards"},
	{"an overview before the features", "srs.md", "# Shop\n## Non-goals\n- Coupons\n## Main features\n1. Checkout\n" +
		"2. Baskets\n## In detail\n### F1: Basket\n### F2: Checkout\n", "!Coupons; F1 Basket; F2 Checkout"},
	{"a list that is only partly given in full", "spec.md", "# Shop\n## Features\n1. Basket\n2. Tax\n## F1: Basket\n" +
		"## Non-goals\n- Coupons\n", "F1 Basket; !Coupons; 2 Tax"},
	{"a feature added after the list", "spec.md", "# Shop\n## Features\n1. Basket\n## Feature 2: Tax\n",
		"1 Basket; Feature 2 Tax"},
	{"a preface to a long plan", "spec.md", "# Shop\n## Notes\n### 1.1 Why\n### 1.2 Who\n### 1.3 How\n## Plan\n" +
		"### Sprint 1 — Basket: adding goods\n" + strings.Repeat("It holds goods.\n", 20),
		"Basket: adding goods @sprint-1"},
	{"criteria are no features", "spec.md", "# 店\n## 功能\n- 购物车\n## 功能验收\n- AC-01: 可以添加商品\n", "购物车"},
	{"criteria beside a sprint's features", "spec.md", "# 店\n## 功能\n### Sprint 1: 购物\n**功能**:\n1. 购物车\n\n" +
		"**验收标准**:\n- 可以添加商品\n", "1 购物车 @sprint-1"},
	{"nothing", "spec.md", "# Shop\n## Architecture\n- A gateway\n", ""},
}

func TestRead(t *testing.T) {
	for _, c := range specs {
		t.Run(c.name, func(t *testing.T) {
			for _, text := range []string{c.text, "\ufeff" + strings.ReplaceAll(c.text, "\n", "\r\n")} {
				if got := items(read(t, c.file, text, "")); got != c.want {
					t.Errorf("got  %s\nwant %s", got, c.want)
				}
			}
		})
	}
}

func TestThePersonChoosesTheList(t *testing.T) {
	const text = "# Shop\n## Features\n- Basket\n## Wishes\n- Gift wrap\n## Non-goals\n- Coupons\n"
	s := read(t, "spec.md", text, "wishes")
	if got := items(s); got != "Gift wrap; !Coupons" || !slices.Contains(s.Lists, "Features") {
		t.Errorf("%s, of %q", got, s.Lists)
	}
}

func TestWordingLeavesOutATrackersFields(t *testing.T) {
	wording := func(passes bool, text string) string {
		data := fmt.Sprintf(`[{"id": "F1", "title": "Basket", "description": %q, "passes": %t}]`, text, passes)
		return read(t, "features.json", data, "").Items[0].Wording()
	}
	if wording(false, "Holds goods") != wording(true, "holds  goods.") {
		t.Error("a tick or a formatter rewords the item")
	}
	if wording(false, "Holds goods") == wording(false, "Holds ten goods") {
		t.Error("new words do not")
	}
}

func TestABrokenSpecNamesItsLine(t *testing.T) {
	_, err := spec.Read("features.json", []byte("{\n\"features\": [\n}"), "")
	if err == nil || !strings.Contains(err.Error(), "features.json:3") {
		t.Errorf("error = %v", err)
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range specs {
		f.Add(c.file, c.text)
	}
	terms := proposal(f, "Sprint 1: Basket", "covers: F1", "A basket holds goods (F2)")
	f.Fuzz(func(t *testing.T, file, text string) {
		s, err := spec.Read(file, []byte(text), "")
		if err != nil {
			return
		}
		for _, item := range s.Items {
			if item.Line < 1 || item.LastLine < item.Line || s.Item(item.Key()) == nil {
				t.Errorf("%+v", item)
			}
		}
		s.Match(terms, "sprint-1")
	})
}
