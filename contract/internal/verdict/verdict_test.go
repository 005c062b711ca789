package verdict

import (
	"testing"

	"parley/contract/internal/vocab"
)

var grammar = Grammar{vocab.New(map[vocab.Class][]string{vocab.Pass: {"all aboard"}})}

func TestVerdict(t *testing.T) {
	for want, texts := range map[Answer][]string{
		Yes: {
			"APPROVED", "approved ✅", "✅ PASS (9/9)", "Sprint 3 passes", "All 9 criteria met", "I accept",
			"Approved with minor notes", "PASS — no pending items", "All aboard!", "ＰＡＳＳ", "通过", "合格", "통과",
			"APROVADO", "bestanden", "Одобрено", "APPROVED FOR MERGE", "Approved on 2 March 2026",
			"Accept (3/3 criteria are testable)", "APPROVED — ready to build", "Proceed to implementation",
			"APPROVED (with passing remarks, no blockers)", "Approved. Both earlier points are fixed.",
			"合格（全 7 項目）", "PASS — 0 FAIL",
		},
		No: {
			"Not approved", "NOT YET APPROVED", "cannot be accepted", "I do not approve", "NEEDS_REVISION",
			"changes_requested", "FAIL_PLAN", "SPRINT FAIL", "❌ PASS", "不通过", "未批准", "不合格", "불합격", "반려",
			"não aprovado", "nicht bestanden", "не пройден", "gaps_found", "~~APPROVED~~ REVISE",
		},
		Partial: {
			"Approved once C3 is fixed", "Approved, provided that the limit is stated", "Approved with changes",
			"APPROVED — subject to one change", "CONDITIONAL PASS", "PASS_WITH_RESERVATIONS", "⚠️ PASS",
			"Approved in part", "Approved: only C1", "APPROVED — blocker: C3 has no test", "PASS (not tested)",
			"有条件通过", "条件付き合格", "조건부 통과", "通过，但需要补测试", "Aprovado, desde que o limite conste",
		},
		Unclear: {
			"PASS / FAIL", "[PASS|FAIL]", "approve or reject", "✅ / ❌", "PASS?", "Proceed to round 2",
			"Proceed to review", "ACCEPT → REVISE", "ACCEPT (withdrawn)", "Approved for discussion", "Approved for C1",
			"PASS. On a second run: FAIL",
		},
		Skipped: {"not tested", "pending", "承認待ち", "BLOCKED"},
		Unsaid:  {"", "The list passes", "passport", "see below", "8/10"},
	} {
		for _, text := range texts {
			if got := grammar.Verdict(text); got.Answer != want || got.Noted {
				t.Errorf("%q is %+v, want answer %d", text, got, want)
			}
		}
	}
}

func TestANoteThatIsNotKnownToAgreeIsMarked(t *testing.T) {
	for _, text := range []string{
		"APPROVED — C3 has no test", "Approved. The limit goes up first.", "Approved. All is clear. Drop the export.",
		"APPROVED (C1 is fine, the rest is to come)",
	} {
		if got := grammar.Verdict(text); got.Answer == Yes && !got.Noted {
			t.Errorf("%q is a plain yes", text)
		}
	}
}

func TestResult(t *testing.T) {
	for want, texts := range map[Answer][]string{
		Yes: {
			"PASS — when the list is empty, if nothing failed", "PASS: 12 tests, 0 failed", "PASS (140 ms)",
			"PASS: a bad query fails with a clear message", "✅ No errors show", "PASS: FAIL=0",
			"PASS via the unit test",
			"PASS: prints `FAIL` for a bad file", "PASS: was FAIL, now fixed", "✓ VERIFIED",
		},
		Partial: {
			"PASS (not tested, assumed)", "PASS on Chrome, FAIL on Safari", "PASS (run 1), FAIL (run 2)", "PASS → FAIL",
			"PASS: 250 ms. Wait, that was cached. Correction: FAIL.", "PASS (with a caveat)", "MET for files only",
			"PASS*",
			"PASS — ⚠ only in Safari", "✅ looks right, not tested", "合格（未検証）", "PASS — but slow",
		},
	} {
		for _, text := range texts {
			if got := grammar.Result(text).Answer; got != want {
				t.Errorf("%q is answer %d, want %d", text, got, want)
			}
		}
	}
}

func FuzzGrammar(f *testing.F) {
	f.Add("✅ PASS (9/9) — no blockers. FAIL=0")
	f.Add("~~合格~~ not yet approved / ❌")
	f.Fuzz(func(t *testing.T, text string) {
		for _, j := range []Judgement{grammar.Verdict(text), grammar.Result(text)} {
			if j.End > len(text) || j.Said() && j.End == 0 {
				t.Errorf("%q is %+v", text, j)
			}
		}
	})
}
