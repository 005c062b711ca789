package data

import (
	"strings"
	"sync"
	"unicode"

	"parley/contract/internal/vocab"
)

// sense is what a key means to a digest. These names are no part of package
// vocab, because changing them changes digests that replies are stamped with.
type sense uint16

const (
	wrapperKey  sense = 1 << iota // holds the fields of the whole
	replyKey                      // does so too, unless it holds an evaluator's answer
	unitsKey                      // lists sprints, stories or tasks
	contractKey                   // says which contract a file is
	sprintKey
	titleKey
	wordingKey // holds prose, in which spacing has no meaning
	historyKey // is written back by a harness
	tickKey    // is bookkeeping if it is true or false
	statusKey  // is bookkeeping if it holds a bare status
)

var senses = sync.OnceValue(func() map[string]sense {
	const verdicts = `passed|pass|approved|accepted|agreed|overall pass|overall passed|pass all|all passed|all pass|
		sprint passed|is approved|is passed|contract approved|contract accepted|evaluator approved|all criteria met|
		all criteria passed|gate|gate status|gate decision|qa verdict|qa status|qa result|aprovado|passou`
	table := map[string]sense{}
	for meaning, names := range map[sense]string{
		wrapperKey: `contract|sprint contract|task contract|proposal|contract proposal|sprint|spec|plan|task|story|
			feature|handoff|metadata|meta|data|prd|validation|verification|<<`,
		replyKey: `review|contract review|evaluation|eval|eval result|evaluation result|qa|qa report|grade|report|
			result|verdict|overall|summary|gate|decision`,
		unitsKey: `|tasks|stories|user stories|features|sprints|phases|milestones|epics|items|work items|tickets|
			issues|contracts|backlog|feature list|requirements|breakdown|task breakdown`,
		contractKey: "contract|contract id|work item|work item id|sprint contract|sprint contract id",
		sprintKey:   "sprint|sprint number|sprint num|sprint no|sprint id|sprint index",
		titleKey: `title|name|sprint name|sprint title|story title|task title|task name|feature name|
			título|titulo|nome|标题|タイトル|제목`,
		wordingKey: `criterion|criteria|criterion text|description|desc|text|statement|behavior|behaviour|assertion|
			requirement|condition|outcome|expectation|claim|content|scenario|what`,
		historyKey: `iteration history|status history|attempt history|negotiation history|review history|eval history|
			evaluation history|revision history|last eval id|last eval|evaluator feedback|last feedback|last error`,
		tickKey: verdicts + `|failed|rejected|needs revision|revision required|revision needed|requires revision|
			changes requested|needs changes|needs rework|passes|done|completed|complete|implemented|verified|met|
			satisfied|checked|tested|validated`,
		statusKey: verdicts + "|status|state|verdict",
	} {
		for name := range strings.SplitSeq(names, "|") {
			table[strings.TrimSpace(name)] |= meaning
		}
	}
	return table
})

// key is a field's name, understood.
type key struct {
	// words is the name in lower case with spaces, whatever its convention.
	words    string
	sense    sense
	is, says vocab.Set
}

func (k *key) means(s sense) bool { return k.sense&s != 0 }

func (f *file) key(name string) *key {
	if k := f.keys[name]; k != nil {
		return k
	}
	parts := strings.FieldsFunc(strings.ToLower(vocab.Spaced(vocab.Clip(name))), func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark)
	})
	k := &key{words: strings.Join(parts, " ")}
	if k.words == "" {
		k.words = name
	}
	k.sense = senses()[k.words]
	k.says = f.words.All(k.words)
	// "criterion_1" is one criterion, not the field of that name.
	if !strings.ContainsAny(k.words, "0123456789") {
		k.is = f.words.Exactly(k.words)
	}
	f.keys[name] = k
	return k
}
