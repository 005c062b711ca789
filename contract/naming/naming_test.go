package naming

import "testing"

func TestFile(t *testing.T) {
	for _, c := range []struct {
		file, work string
		sign       Sign
	}{
		{"Sprint_03-Contract.md", "sprint-3", Proposal},
		{"sprint3Review.md", "sprint-3", Reply},
		{"sprint-3-contract-review-r2.json", "sprint-3", Review},
		{"evals/sprint-3-evaluation.md", "sprint-3", Grade},
		{"sprint-3-self-check.md", "sprint-3", Builder},
		{"evidence.md", "", Builder},
		{"sprint-4-review-queue-paging.md", "sprint-4-review-queue-paging", None},
		{"email-template-contract.md", "email-template", Proposal},
		{"contract-template.md", "template", Template},
		{"oauth2-login.md", "oauth2-login", None},
	} {
		if got := File(c.file); got.Work.String() != c.work || got.Sign != c.sign {
			t.Errorf("%s: work %q and sign %d, want %q and %d", c.file, got.Work, got.Sign, c.work, c.sign)
		}
	}
}

func TestParseTitle(t *testing.T) {
	for title, want := range map[string]Title{
		"Sprint 04 Contract (Round 2)":     {Sign: Proposal, Number: "sprint-4", Round: 2},
		"Sprint 4: QA dashboard":           {Number: "sprint-4", Round: -1},
		"Sprint 4: Round 3 survey results": {Number: "sprint-4", Round: -1},
		"Evaluation — SEC-07":              {Sign: Grade, Number: "sec-7", Round: -1},
		"合同草案（第 3 轮）":                      {Sign: Proposal, Round: 3},
	} {
		got := ParseTitle(title)
		if got.Sign != want.Sign || got.Number != want.Number || got.Round != want.Round {
			t.Errorf("%s: got %+v, want %+v", title, got, want)
		}
	}
}

func FuzzTitle(f *testing.F) {
	for _, seed := range []string{"Sprint 4: QA dashboard (r2)", "第 3 轮", "2026-03-28-export", "a.1.2b"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, title string) {
		ParseTitle(title)
		File(title).Readings()
		round, found := RoundIn(title)
		if found && (round.Start > round.End || round.End > len(title)) {
			t.Errorf("the round of %q spans %d to %d", title, round.Start, round.End)
		}
	})
}
