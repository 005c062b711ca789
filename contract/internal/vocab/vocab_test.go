package vocab

import (
	"testing"

	"parley/contract/internal/part"
)

func TestVerdict(t *testing.T) {
	v := New(part.Words{Pass: []string{"ship it"}})
	for want, texts := range map[Answer][]string{
		Yes: {
			"APPROVED", "approved ✅", "✅ **PASS** (9/9)", "Sprint 3 passes", "All 9 criteria met", "I accept", "Approved with minor notes",
			"PASS — no pending items", "Ship it!", "ＰＡＳＳ", "通过", "合格", "통과", "APROVADO", "bestanden", "Одобрено",
		},
		No: {
			"Not approved", "NOT YET APPROVED", "cannot be accepted", "I do not approve", "NEEDS_REVISION", "changes_requested", "FAIL_PLAN",
			"SPRINT FAIL", "❌ PASS", "不通过", "未批准", "不合格", "불합격", "반려", "não aprovado", "nicht bestanden", "не пройден",
		},
		Neither: {
			"Approved once C3 is fixed", "Approved, provided that the limit is stated", "APPROVED — subject to one change", "Approved with changes",
			"CONDITIONAL PASS", "PASS_WITH_RESERVATIONS", "PASS / FAIL", "[PASS|FAIL]", "approve or reject", "✅ / ❌", "PASS?", "⚠️ PASS",
			"not tested", "pending", "有条件通过", "条件付き合格", "조건부 통과", "承認待ち",
		},
		Unsaid: {"", "The list passes", "passport", "see below", "8/10"},
	} {
		for _, text := range texts {
			if got := v.Verdict(text).Answer; got != want {
				t.Errorf("%q is answer %d, want %d", text, got, want)
			}
		}
	}
}

func TestEvidenceDoesNotWeakenAResult(t *testing.T) {
	if got := New(part.Words{}).Mark("PASS — when the list is empty, if nothing failed"); got != part.MarkPass {
		t.Errorf("mark is %q", got)
	}
}

func TestNumber(t *testing.T) {
	for title, want := range map[string]string{
		"Sprint 03 Contract": "sprint-3", "sprint_010-review": "sprint-10", "Sprint 001 Patch 002": "sprint-1-patch-2", "Sprint #0": "sprint-0",
		"SEC-007: tokens": "sec-7", "スプリント2の評価": "sprint-2", "Store as UTF-8": "", "Sprint contract": "",
	} {
		if got := Number(title); got != want {
			t.Errorf("%q names %q, want %q", title, got, want)
		}
	}
}
