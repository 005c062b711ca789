package grouping

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"parley/contract"
	"parley/model/config"
)

// parse reads "ID ROLE PATH [field=value…]" lines. ID is "home:id", "id", or "-" for context.
func parse(layout string) (files []File, want map[string]string) {
	roles := map[string]contract.Role{"P": "proposal", "R": "review", "G": "grade", "H": "handoff", "S": "progress"}
	want = map[string]string{}
	for line := range strings.Lines(strings.TrimSpace(layout)) {
		f := strings.Fields(line)
		head := Head{Role: roles[f[1]]}
		for _, field := range f[3:] {
			key, value, _ := strings.Cut(field, "=")
			*map[string]*string{
				"title": &head.Title, "contract": &head.Contract, "number": &head.Number,
				"unit": &head.Unit, "kind": (*string)(&head.Kind),
			}[key] = value
		}
		if f[0] != "-" {
			want[f[2]+"#"+head.Unit] = f[0]
		}
		if n := len(files) - 1; n >= 0 && files[n].Path == f[2] {
			files[n].Heads = append(files[n].Heads, head)
		} else {
			files = append(files, File{Path: f[2], Heads: []Head{head}})
		}
	}
	return files, want
}

var layouts = map[string]string{
	"role as suffix": `
		sprint-3 P contracts/sprint-03-contract.md
		sprint-3 R reviews/Sprint_03_Review.md
		sprint-3 R sprint3Review.md
		sprint-3 G qa/sprint-03-qa-report.md
		sprint-3 H qa/sprint-03-self-check.md
		sprint-3 H qa/sprint-03-fix-log.md
		sprint-3 G feedback/sprint-3-round-1.json
		sprint-3 G evals/sprint-03-r2.md
		sprint-3 R sprint-3-security-review-2.md
		sprint-3 P sprint-3-contract-v2.md
		sprint-30 P sprint-30.md
		sprint-30 G eval-sprint-30.md
		sprint-4 G sprint-4-eval.md`,
	"bare numbers": `
		sprint-1 P sprints/01-proposal.md
		sprint-1 R sprints/01-contract-review.md
		sprint-2 P contract-2.md
		sprint-2 G eval-2.md`,
	"patches": `
		sprint-1 P sprints/sprint-001.md
		sprint-1-patch-1 P sprints/sprint-001-patch-001.md
		sprint-1-patch-1 G feedback/sprint-001-patch-001.md
		sprint-1-patch-2 G feedback/sprint-001-patch-002.md number=sprint-1`,
	"folders": `
		sprint-2 P sprints/sprint-02/contract.json
		sprint-2 P sprints/sprint-02/contract-proposal.json number=sprint-2
		sprint-2 G feedback/sprint-2.md
		sprint-3 P sprints/sprint-03/contract.json
		sprint-3 R sprints/sprint-03/review-2.md
		sprint-4 G sprints/sprint-04/eval-2.md
		bug-14 P bug-14-slow-start-with-many-plugins/plan.md
		bug-14 G bug-14-slow-start-with-many-plugins/impl-eval.md
		- R login/review.md`,
	"fixed names": `
		sec-8 P SPRINT_CONTRACT.md number=sec-8
		sec-8 H SPRINT_RESULT.md
		sec-8 G qa-round-1.md
		sec-8 G nodes/test/run_1/results.md
		sec-7 G SPRINT_EVAL.md number=sec-7
		sprint-2 P SPRINT-CONTRACT-2.md`,
	"numbers restart": `
		a:sprint-1 P a/sprint-1-contract.md
		a:sprint-1 R a/reviews/sprint-1.md
		b:sprint-1 P b/sprint-1-contract.md
		c:sprint-1 R c/sprint-1-review.md
		phase-02:sprint-2 G phase-02/sprint-2-eval.md
		2030-01-02-login P 2030-01-02-login.md
		2030-01-02-login G evals/2030-01-02-login-r1-t2.md
		- G archive/sprint-2-eval.md
		docs:sprint-2 P docs/sprints/sprint-2.md
		docs:sprint-2 G .harness/feedback/sprint-2.md`,
	"role words in the work's name": `
		user-feedback P user-feedback-contract.md
		user-feedback R user-feedback-review-1.md
		user-report P user-report-contract.md
		login R login-review.md`,
	"attempt after sprint": `
		cache-1 P contracts/cache-1.json
		cache-1 G eval-results/eval-cache-1-2.json
		cache-2 P contracts/cache-2.json
		cache-2 H handoffs/gen-report-x.json contract=cache-2`,
	"tasks": `
		task-1 P tasks.md unit=task-1
		task-2 P tasks.md unit=task-2
		task-2 R task-2-review.md
		task-1 G grade.md number=task-1
		task-2 H pr/text.md contract=task-2
		task-1 R reviews.md unit=task-1`,
	"two breakdowns": `
		api-task-1 P api-tasks.md unit=task-1
		web-task-1 P web-tasks.md unit=task-1
		web-task-1 R web-task-1-review.md`,
	"plan": `
		export-list P notes/current-task.md kind=plan title=Export_the_list
		export-list S notes/progress.md
		import R notes/import-review-1.md contract=import
		sprint-1 P sprint-1.md`,
	"no proposal": `
		sprint-4 G evaluation-report-4.md
		sprint-9 G evaluation-report-9.md
		auth G auth/testing/summary.round1.json contract=auth
		auth G auth/testing/flows/cli.json`,
	"a change with its spec": `
		- P quiet/proposal.md
		quiet P quiet/specs/status/spec.md
		quiet S quiet/tasks.md`,
	"a change with several specs": `
		quiet P quiet/proposal.md
		- P quiet/specs/status/spec.md
		- P quiet/specs/alerts/spec.md
		quiet S quiet/tasks.md`,
	"spec-kit": `
		1-albums P specs/001-albums/spec.md
		- P specs/001-albums/plan.md
		- P specs/001-albums/research.md
		- G specs/001-albums/checklists/requirements.md
		1-albums S specs/001-albums/tasks.md`,
	"Kiro": `
		search P search/requirements.md
		- P search/design.md
		search S search/tasks.md`,
	"a phase of several plans": `
		- P phases/02-billing/02-01-PLAN.md
		- P phases/02-billing/02-02-PLAN.md
		2-billing H phases/02-billing/02-01-SUMMARY.md
		2-billing G phases/02-billing/02-VERIFICATION.md`,
	"a companion of a numbered contract": `
		sprint-9 P sprint-9-contract.md
		- P sprint-9-manifest.md
		sprint-9 G sprint-9-eval.md`,
	"a chapter beside sprints": `
		- P guide/09-architecture.md kind=sprint
		sprint-1 P sprints/sprint-1-contract.md
		sprint-1 G sprints/sprint-1-eval.md`,
	"fixes beside sprints": `
		sprint-1 P sprints/sprint-01/contract.json
		fix-1 P sprints/fix-001/contract.json
		fix-1 G sprints/fix-001/eval-report.json
		sprint-1 H sprints/sprint-01-fix-2.md
		sprint-2 P sprint-2.md
		fix-2 G fix-2-eval.md`,
	"a project's spec": `
		- P .harness/spec.md title=Shop
		.harness:sprint-4 P .harness/contract.md number=sprint-4
		.harness:sprint-4 G .harness/qa-report.md`,
	"the only proposal": `
		export P export-contract.md
		export R review-2.md
		export H pull-request.md
		login R login-review.md`,
}

func placed(groups []Group) map[string]string {
	got := map[string]string{}
	for _, g := range groups {
		for _, m := range g.Members {
			got[m.Path+"#"+m.Unit] = strings.TrimPrefix(g.Home+":"+g.ID, ":")
		}
	}
	return got
}

func TestSort(t *testing.T) {
	for name, layout := range layouts {
		t.Run(name, func(t *testing.T) {
			files, want := parse(layout)
			groups := Sort(files, nil)
			got := placed(groups)
			if !reflect.DeepEqual(got, want) {
				t.Errorf("got  %v\nwant %v", got, want)
			}
			slices.Reverse(files)
			if !reflect.DeepEqual(groups, Sort(files, nil)) {
				t.Error("the order of files changed the result")
			}
		})
	}
}

func TestFilesNamedAfterALabelJoinIt(t *testing.T) {
	for name, layout := range layouts {
		files, _ := parse(layout)
		for _, g := range Sort(files, nil) {
			member := g.Members[0]
			dir := member.Path[:strings.LastIndexByte(member.Path, '/')+1]
			for suffix, head := range map[string]Head{
				"-contract.md":    {Role: contract.RoleProposal, Contract: g.ID},
				"-review-7.md":    {Role: contract.RoleReview, Contract: g.ID},
				"-grade-7.json":   {Role: contract.RoleGrade},
				"-handoff-7.yaml": {Role: contract.RoleHandoff},
			} {
				added := dir + g.ID + suffix
				got := placed(Sort(append(slices.Clone(files), File{added, []Head{head}}), nil))
				a, b := got[added+"#"], got[member.Path+"#"+member.Unit]
				// A contract makes context of the plan that stood in for it.
				if superseded := b == "" && head.Role == contract.RoleProposal && a == g.ID; a != b && !superseded {
					t.Errorf("%s: %s is in %q, but %s in %q", name, added, a, member.Path, b)
				}
			}
		}
	}
}

func TestARuleWins(t *testing.T) {
	files, _ := parse("- P a/sprint-1.md\n- P a/sprint-2.md\n- R odd/sprint-2-review.md contract=sprint-2")
	got := placed(Sort(files, []config.Rule{{Match: "odd/*", Contract: "sprint-1"}}))
	if got["odd/sprint-2-review.md#"] != "a:sprint-1" {
		t.Errorf("got %v", got)
	}
}

func BenchmarkSort1000(b *testing.B) {
	var files []File
	for i := range 1000 {
		for _, role := range []contract.Role{"proposal", "review", "grade"} {
			files = append(files, File{fmt.Sprintf("sprints/sprint-%d-%s.md", i, role), []Head{{Role: role}}})
		}
	}
	slices.SortFunc(files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	b.Run("first", func(b *testing.B) {
		for b.Loop() {
			Sort(files, nil)
		}
	})
	b.Run("again", func(b *testing.B) {
		var memo Memo
		memo.Sort(files, nil)
		for b.Loop() {
			memo.Sort(files, nil)
		}
	})
}

func TestRoleOfName(t *testing.T) {
	for file, want := range map[string]contract.Role{
		"sprint-2-review.md": "review", "evals/sprint-2.md": "grade", "plan-eval.md": "review", "src/main.md": "",
		"user-feedback-contract.md": "proposal", "qa/sprint-2-self-check.md": "handoff", "contracts/2.json": "proposal",
	} {
		if got := RoleOfName(file); got != want {
			t.Errorf("%s: got %q, want %q", file, got, want)
		}
	}
}

func TestSame(t *testing.T) {
	terms := func(title, number string, texts ...string) *contract.Part {
		p := &contract.Part{Title: title, Number: number}
		for _, text := range texts {
			p.Criteria = append(p.Criteria, contract.Criterion{Text: text})
		}
		return p
	}
	const a, b, c = "The export holds every entry", "An empty list gives a header only", "Signing in sets a cookie"
	before := terms("Export", "sprint-1", a, b)
	for name, test := range map[string]struct {
		after *contract.Part
		want  bool
	}{
		"new criteria, same title": {terms("Export", "sprint-1", c), true},
		"new title, same criteria": {terms("CSV export", "sprint-1", a, b), true},
		"half written":             {terms("", ""), true},
		"new number":               {terms("Export", "sprint-2", a, b), false},
		"new title and criteria":   {terms("Login", "", c), false},
	} {
		if Same(before, test.after) != test.want {
			t.Errorf("%s: want %v", name, test.want)
		}
	}
}

func TestAMemoFollowsChanges(t *testing.T) {
	var memo Memo
	for _, rules := range [][]config.Rule{nil, {{Match: "*review*", Contract: "x"}}} {
		for name, layout := range layouts {
			files, _ := parse(layout)
			memo.Sort(files, rules)
			files[1].Heads[0].Contract = "other"
			if !reflect.DeepEqual(memo.Sort(files, rules), Sort(files, rules)) {
				t.Errorf("%s: the memo is stale", name)
			}
		}
	}
}

func TestAContractSupersedesTheSpecsOutline(t *testing.T) {
	files, _ := parse("- P spec.md unit=sprint-1\n- P spec.md unit=sprint-2\n- P sprints/01-contract.md")
	want := map[string]string{"sprints/01-contract.md#": "sprint-1", "spec.md#sprint-2": "sprint-2"}
	if got := placed(Sort(files, nil)); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestLooseEnds(t *testing.T) {
	for _, layout := range []string{
		"sprint-1 P sprint-1-contract.md\nsprint-1 P sprint-1-response.md\napi-response P api-response.md",
		"qa-report G QA_REPORT.md\nqa-report H SELF_CHECK.md",
		"build H build-round-3.md\nbuild G qa-round-3.md\nsprint-2 G qa.md number=sprint-2",
		".harness:login P .harness/contract.md title=Login\n" +
			".harness:login G .harness/nodes/smoke/results.md\n- G billing/results.md",
		"登录 P contract.md title=登录-第-2-轮",
	} {
		files, want := parse(layout)
		if got := placed(Sort(files, nil)); !reflect.DeepEqual(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
