package model_test

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"parley/model"
)

const day = 24 * time.Hour

// arrives writes a file whose time lies some way back.
func arrives(path, text string, age time.Duration, found bool) step {
	return func(s *story) {
		version := model.VersionOf([]byte(text))
		s.versions[version] = []byte(text)
		s.append(model.Event{Seen: &model.Seen{Path: path, Version: version, Modified: s.now.Add(-age), Found: found}})
	}
}

func earlier(want bool) step {
	return expect("earlier", want, func(c *model.Contract) bool { return c.Earlier })
}

func TestWhatIsHistoryByItself(t *testing.T) {
	terms := func(age time.Duration) step { return arrives(proposalFile, wording(1), age, true) }
	review := func(text string, age time.Duration) step { return arrives("sprint-1-review.md", text, age, true) }
	playAll(t, map[string][]step{
		"passed work":         {terms(day), arrives(evalFile, graded("ppp"), day, true), earlier(true)},
		"fresh agreement":     {terms(day), review(accepting, day), earlier(false)},
		"forgotten agreement": {terms(250 * day), review(accepting, 250*day), earlier(true)},
		"an agent's old turn": {terms(250 * day), review(objecting, 250*day), earlier(false)},
		"a change brings it back": {
			terms(250 * day), review(accepting, 250*day), write(proposalFile, wording(1)+"\n"), earlier(false),
		},
		"so does a decision": {terms(250 * day),
			review(accepting, 250*day), because(model.DecideComment), earlier(false)},
		"but not an old file that joins": {terms(day), arrives(evalFile, graded("ppp"), day, false), earlier(true)},
	})
}

func TestOvertaken(t *testing.T) {
	now := time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC)
	// A word is an id, then + if it was built, ! if it was touched since, and ~ if it is old.
	for board, want := range map[string]string{
		"sprint-1 sprint-2+ sprint-10+ sprint-11":   "sprint-1 sprint-2",
		"sprint-1 sprint-2 sprint-3":                "",
		"sprint-1! sprint-2+!":                      "",
		"sprint-1 sprint-2+!":                       "sprint-1",
		"bug-1 sprint-2+ import":                    "",
		"story-1.9-map story-1.10-zoom+ story-2.1":  "story-1.9-map",
		"sprint-3a sprint-3b+":                      "",
		"old/sprint-1 new/sprint-2+":                "",
		"import+~ export+ planned~ sprint-4~ tags+": "import",
	} {
		var contracts []*model.Summary
		for word := range strings.FieldsSeq(board) {
			name := strings.TrimRight(word, "+!~")
			c := &model.Summary{Key: model.Key(name), ID: name, Updated: now}
			if home, id, nested := strings.Cut(name, "/"); nested {
				c.Home, c.ID = home, id
			}
			c.FirstSight = model.FirstSight{Built: strings.Contains(word, "+"), Untouched: !strings.Contains(word, "!")}
			if strings.Contains(word, "~") {
				c.Updated = now.Add(-90 * day)
			}
			contracts = append(contracts, c)
		}
		var got []string
		for _, key := range slices.Sorted(maps.Keys(model.Overtaken(contracts))) {
			got = append(got, string(key))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("of %s, %v are overtaken, want %q", board, got, want)
		}
	}
}
