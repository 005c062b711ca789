package contract

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"parley/contract/internal/facts"
	"parley/contract/internal/outline"
	"parley/contract/internal/vocab"
	"parley/contract/naming"
)

// units returns the sprints, stories or tasks of a proposal that are contracts
// of their own. It is empty for a proposal that is one contract.
func (s *segment) units() []*segment {
	// Most files have one sprint's heading, and need not be read twice to show it.
	if s.isMarkdown() {
		headed := s.findUnits(s.root, "task", func(*segment) bool { return true })
		if len(headed) == 1 && strings.HasPrefix(headed[0].unit, "sprint-") {
			return nil
		}
	}
	units := s.findUnits(s.root, "task", func(unit *segment) bool {
		return unit.isTask() || facts.BestRank(unit.lists()) >= facts.Likely
	})
	if len(units) == 0 {
		return nil
	}
	if !s.standApart(units) {
		return nil
	}
	s.nameApart(units)
	return units
}

// standApart tells the contracts of a plan from the parts of one contract.
func (s *segment) standApart(units []*segment) bool {
	stated := s.identity()
	name := naming.File(s.doc.Path)
	areSprints := strings.HasPrefix(units[0].unit, "sprint-")
	switch {
	case !areSprints && slices.ContainsFunc(units, (*segment).isTask):
		return true
	case s.isMarkdown() && len(units) < 2:
		return false
	case areSprints:
		return !strings.HasPrefix(stated.Number, "sprint-") || len(name.Work.Lead()) == 0
	case stated.Number != "", stated.Contract != "" && s.field("contract", "contract_id") != nil:
		return false
	case name.Sign == naming.Proposal, naming.FolderSign(s.doc.Path) == naming.Proposal:
		return false
	}
	ofSprint := s.isMarkdown() && slices.Contains(name.Words, "sprint")
	return !ofSprint && !strings.HasPrefix(units[0].unit, "requirement-")
}

// listsUnits spots a key such as "tasks", and one that wraps the whole.
func listsUnits(n *outline.Node) bool {
	named := n.Is.Has(vocab.Units) || n.Says.Has(vocab.Units) && !n.Says.Has(vocab.Aside)
	return n.IsKeyedSection() && (n.Wraps || named)
}

// findUnits finds the headings such as "Sprint 2", and the objects in lists such
// as "tasks", that qualify. A sprint is one unit, however many tasks it has.
func (s *segment) findUnits(parent *outline.Node, noun string, qualifies func(*segment) bool) []*segment {
	var units []*segment
	for place, n := range parent.Children {
		var name string
		switch {
		case n.IsRecord() && n.Kind == outline.Item && !n.Markup:
			name = s.recordName(n, noun, place+1)
		case listsUnits(n):
			units = append(units, s.findUnits(n, singular(n, noun), qualifies)...)
			continue
		case !n.IsHeading(), n.Says.Has(vocab.Criteria) && !n.Wraps && !s.Lead(n.Label, vocab.Sprint).Found():
			continue
		default:
			name = s.headingName(n, len(units)+1)
		}
		var inner []*segment
		if !strings.HasPrefix(name, "sprint-") || n.Wraps {
			inner = s.findUnits(n, noun, qualifies)
		}
		unit := s.around([]*outline.Node{n}, n.Span)
		if strings.HasPrefix(name, "sprint-") && !qualifies(unit) {
			unit = s.around(append([]*outline.Node{n}, s.featuresPlanned(n)...), n.Span)
		}
		if len(inner) == 0 && name != "" && qualifies(unit) {
			unit.unit = name
			unit.role = RoleProposal
			inner = []*segment{unit}
		}
		units = append(units, inner...)
	}
	return units
}

// featuresPlanned returns the sections that a sprint of a plan lists by their
// ids, as in "- Feature 2: Search" or "Features: F1, F3". Their criteria are its own.
func (s *segment) featuresPlanned(sprint *outline.Node) []*outline.Node {
	// Listing reads every item, and most files have no feature's heading to look up.
	listed := sync.OnceValue(func() string { return listedIDs(sprint) })
	var features []*outline.Node
	s.root.Each(func(n *outline.Node) bool {
		if !n.IsHeading() {
			return n == s.root
		}
		id := featureID(n.Label)
		isFeature := id != "" && !strings.HasPrefix(id, "sprint")
		if isFeature && strings.Contains(listed(), "-"+id+"-") {
			features = append(features, n)
			return false
		}
		return true
	})
	return features
}

// listedIDs returns the ids that a sprint lists, as in "-f1-feature-2-".
func listedIDs(sprint *outline.Node) string {
	var listed strings.Builder
	sprint.Each(func(n *outline.Node) bool {
		switch {
		case n.Says.Has(vocab.Aside):
			return false
		case n.Says.Has(vocab.Units):
			listed.WriteString(" " + n.Value() + " ")
		case n.Kind == outline.Item:
			listed.WriteString(" " + featureID(n.Text()) + " ")
		}
		return true
	})
	return "-" + naming.Split(listed.String()).String() + "-"
}

// featureID returns the "feature-2" or "f2" that opens a text, or "".
func featureID(words string) string {
	w := naming.Split(naming.FirstClause(vocab.Clip(words)))
	if len(w) > 0 && outline.LooksLikeID(w[0]) {
		return w[0]
	}
	if lead := w[:min(len(w), 2)].Lead(); len(lead) == 2 {
		return lead.String()
	}
	return ""
}

func singular(list *outline.Node, outer string) string {
	key := snakeCase(list)
	switch last := key[strings.LastIndexByte(key, '_')+1:]; {
	case list.Wraps:
		return outer
	case last == "stories":
		return "story"
	case last == "breakdown", last == "backlog":
		return "task"
	case last == "list":
		return "feature"
	default:
		return strings.TrimSuffix(last, "s")
	}
}

// headingName reads "Task 3" or "Sprint 2" from the start of a heading. A task
// without a number is named by its place.
func (s *segment) headingName(head *outline.Node, place int) string {
	if s.Lead(head.Label, vocab.Sprint).Found() {
		return naming.Number(head.Label)
	}
	if name, _ := s.taskNumber(head.Label); name != "" {
		return name
	}
	if head.Wraps || !isTask(s.taskFields(head), head.Label) {
		return ""
	}
	if id := outline.LeadingID(s.Vocabulary, head.Label); id.Name != "" {
		return "task-" + strings.ToLower(strings.TrimLeft(id.Name, "T-0"))
	}
	return "task-" + strconv.Itoa(place)
}

// taskNumber reads "Task 3" or "task-03" and returns the offset after it.
func (s source) taskNumber(words string) (string, int) {
	word := s.Lead(words, vocab.Task)
	from := len(words) - len(strings.TrimLeft(words[word.End:], " #-_"))
	end := outline.NumberEnd(words, from)
	if !word.Found() || end == from {
		return "", 0
	}
	return unitName("task", words[from:end]), end
}

// recordName names an object by its id, else by a number in its title, else by its place.
func (s *segment) recordName(record *outline.Node, noun string, place int) string {
	fields := s.around([]*outline.Node{record}, record.Span)
	keys := []string{
		"id", noun + "_id", noun + "_number", noun, "number", "sprint_number", "sprint", "task_id", "story_id", "key",
	}
	for _, key := range keys {
		field := fields.field(key)
		if field == nil || field.Value() == "" || !isLabel(field.Value()) {
			continue
		}
		if field.Is.Has(vocab.SprintLabel) {
			noun = "sprint"
		}
		return unitName(noun, field.Value())
	}
	lead := naming.Split(naming.FirstClause(fields.title())).Lead()
	if len(lead) == 2 && lead.Counts() && record.Number == "" {
		return unitName(noun, lead[1])
	}
	return unitName(noun, cmp.Or(record.Number, strconv.Itoa(place)))
}

// unitName spells 3, "03" and "Task_3" all as "task-3".
func unitName(noun, id string) string {
	words := naming.Split(id)
	if len(words) == 0 || strings.IndexAny(words[0], "0123456789") == 0 {
		words = slices.Insert(words, 0, noun)
	}
	return words.String()
}

// nameApart numbers the units that share a name.
func (s *segment) nameApart(units []*segment) {
	seen := map[string]int{}
	for _, unit := range units {
		seen[unit.unit]++
		if count := seen[unit.unit]; count > 1 {
			s.warn(unit.root, "an earlier task has this number too")
			unit.unit = fmt.Sprintf("%s-%d", unit.unit, count)
		}
	}
}
