package lint

import (
	"fmt"
	"slices"
	"strings"

	"parley/contract"
)

// Gate is a breakdown's score on the quality gate.
type Gate struct {
	Items     []GateItem `json:"items"`
	Score     int        `json:"score"`
	Threshold int        `json:"threshold"`
}

// Passed reports whether the score reaches the threshold.
func (g *Gate) Passed() bool { return g.Score >= g.Threshold }

// GateItem is one line of the checklist.
type GateItem struct {
	// Name is what the config calls it, and Label what a person reads.
	Name  string `json:"name"`
	Label string `json:"label"`
	Met   bool   `json:"met"`
	// Detail says what falls short, where the label does not.
	Detail string `json:"detail,omitempty"`
}

// design is what the items of the checklist look at.
type design struct {
	outline
	*breakdown
}

type gateRow struct {
	name, label string
	test        func(design) (met bool, detail string)
}

func gateTable() []gateRow {
	return []gateRow{
		{"architecture-diagram", "an architecture diagram", diagram(
			[]string{"architecture", "component diagram", "架构", "アーキテクチャ", "構成図", "아키텍처"},
			"c4co", "architecture-beta")},
		{"data-flow-diagram", "a data-flow diagram", diagram(
			[]string{"data flow", "dataflow", "数据流", "データフロー", "데이터 흐름"},
			"sequencediagram")},
		{"state-machine-diagram", "a state-machine diagram", diagram(
			[]string{"state machine", "state diagram", "state transition", "状态机", "状態遷移", "상태 머신"},
			"statediagram")},
		{"edge-cases", "five or more edge cases", listed(5, "edge case", "corner case", "边界情况", "エッジケース", "엣지 케이스")},
		{"risks", "three or more risks", listed(3, "risk", "风险", "リスク", "위험", "리스크")},
		{"critical-path", "a stated critical path", criticalPath},
		{"paired-tasks", "every implement task paired", everyTask(isPaired)},
		{"file-path", "a file_path on every task", everyTask(hasFilePath)},
		{"function-signature", "a function_signature on every task", everyTask(hasSignature)},
		{"acceptance-criteria", "acceptance_criteria on every task", everyTask(hasCriteria)},
		{"test-strategy", "a test_strategy on every task", everyTask(hasTestStrategy)},
	}
}

// placedTask is a task with what its breakdown knows of it.
type placedTask struct {
	*contract.Part
	hasPartner bool
}

func isPaired(t placedTask) bool {
	return TypeOf(t.Title) != TaskImplement || t.hasPartner || exempt(t.Part)
}
func hasFilePath(t placedTask) bool     { return written(t.Task.FilePath) }
func hasSignature(t placedTask) bool    { return written(t.Task.FunctionSignature) || exempt(t.Part) }
func hasCriteria(t placedTask) bool     { return len(t.Criteria) > 0 }
func hasTestStrategy(t placedTask) bool { return written(t.Task.TestStrategy) }

// gateItems returns the names of the checklist's items.
func gateItems() []string {
	var names []string
	for _, row := range gateTable() {
		names = append(names, row.name)
	}
	return names
}

func (q QualityGate) items() []string {
	if len(q.Items) == 0 {
		return gateItems()
	}
	return slices.DeleteFunc(gateItems(), func(name string) bool { return !slices.Contains(q.Items, name) })
}

// Checklist scores a breakdown on the quality gate. It returns nil unless the
// document holds two or more nine-field tasks.
func Checklist(doc *contract.Document, settings Settings) *Gate {
	if doc == nil {
		return nil
	}
	b := breakdownOf(doc)
	if len(b.parts) < 2 {
		return nil
	}
	b.scored.Do(func() {
		d := design{outlineOf(doc), b}
		for _, row := range gateTable() {
			met, detail := row.test(d)
			b.items = append(b.items, GateItem{row.name, row.label, met, detail})
		}
	})
	chosen := settings.QualityGate.items()
	g := &Gate{Threshold: min(settings.QualityGate.Threshold, len(chosen))}
	if g.Threshold <= 0 {
		g.Threshold = (8*len(chosen) + 10) / 11
	}
	for _, item := range b.items {
		if slices.Contains(chosen, item.Name) {
			g.Items = append(g.Items, item)
			if item.Met {
				g.Score++
			}
		}
	}
	return g
}

func qualityGate(s *subject) {
	if s.breakdown == nil || s.gated {
		return
	}
	s.gated = true
	g := Checklist(s.doc, s.settings)
	if g == nil || g.Passed() || !knownLanguage(s.doc.Parts[s.breakdown.parts[0]].Task.Description) {
		return
	}
	var lacks []string
	for _, item := range g.Items {
		if !item.Met {
			lacks = append(lacks, item.Label)
		}
	}
	s.report(1, 0, "the breakdown meets %d of %d items and needs %d; it lacks %s",
		g.Score, len(g.Items), g.Threshold, strings.Join(lacks, ", "))
}

// knownLanguage reports whether the checklist has words for the text's language.
func knownLanguage(text string) bool {
	return scan(text).english() || strings.ContainsFunc(text, func(r rune) bool { return 0x3040 <= r && r <= 0xd7af })
}

// diagram looks for a drawing under one of the labels, or for a Mermaid diagram
// whose type says what it is.
func diagram(labels []string, types ...string) func(design) (bool, string) {
	return func(d design) (bool, string) {
		for _, body := range d.under(labels) {
			if slices.ContainsFunc(body, drawn) {
				return true, ""
			}
		}
		return slices.ContainsFunc(types, d.opensWith), ""
	}
}

func drawn(line string) bool {
	signs := []string{"->", "<-", "+--", "==>", "![", ".png", ".svg", "```mermaid", "@startuml"}
	return strings.ContainsAny(line, "→←↔↓▶▼─│┌") ||
		slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(line, sign) })
}

func listed(least int, labels ...string) func(design) (bool, string) {
	return func(d design) (bool, string) {
		n := 0
		for _, body := range d.under(labels) {
			n += d.count(body)
		}
		if n >= least {
			return true, ""
		}
		return false, fmt.Sprintf("found %d", n)
	}
}

func criticalPath(d design) (bool, string) {
	labels := []string{"critical path", "关键路径", "クリティカルパス", "크리티컬 패스"}
	for _, body := range d.under(labels) {
		if slices.ContainsFunc(body, func(line string) bool { return written(strings.Trim(line, " \t-*[]\",")) }) {
			return true, ""
		}
	}
	return slices.ContainsFunc(d.lines, func(line string) bool {
		return strings.Contains(line, "critical path is ") || strings.Contains(line, "critical path runs ")
	}), ""
}

func everyTask(test func(placedTask) bool) func(design) (bool, string) {
	return func(d design) (bool, string) {
		const most = 5
		var short []string
		for i, at := range d.parts {
			if !test(placedTask{&d.doc.Parts[at], d.partner[i] >= 0}) {
				short = append(short, d.refs[i].Unit)
			}
		}
		if len(short) > most {
			short = append(short[:most], fmt.Sprintf("%d more", len(short)-most))
		}
		if len(short) == 0 {
			return true, ""
		}
		return false, "not " + strings.Join(short, ", ")
	}
}
