package workspace_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"parley/contract"
	"parley/model"
	"parley/model/config"
)

// releasedRig is a workspace that the first release wrote. The person has
// decided on every contract in it but export.
func releasedRig(t *testing.T) *rig {
	t.Helper()
	root := t.TempDir()
	if err := os.CopyFS(root, os.DirFS("testdata/format-1")); err != nil {
		t.Fatal(err)
	}
	return rigAt(t, root)
}

// decidedRows describes each contract that has decisions, by key.
func (r *rig) decidedRows() map[model.Key]string {
	rows := map[model.Key]string{}
	for _, s := range r.refresh().Contracts {
		c, err := r.Contract(s.Key)
		r.must(err)
		if len(c.Decisions) > 0 {
			rows[s.Key] = fmt.Sprint(s.State, " ", s.Approval, " gate:", s.GateOpen(), " earlier:", s.Earlier,
				" decisions:", len(c.Decisions), " ", s.Proposal)
		}
	}
	return rows
}

// Rules stand in here for a release that reads or groups the files otherwise.
func TestADecidedContractOutlastsAnyReading(t *testing.T) {
	for name, rules := range map[string]string{
		"its only file is context":       "{match: greenhouse-prd.md, role: context}",
		"its latest wording is context":  "{match: '*-v2.md', role: context}",
		"its proposal is another's note": "{match: greenhouse-prd.md, role: handoff, contract: export}",
		"its proposal is its own review": "{match: sprint-3-contract.md, role: review}",
		"all is context":                 "{match: '*.md', role: context}",
		"two decided rows become one":    "{match: frost-alarm-contract.md, contract: sprint-3}",
		"an undecided row joins it":      "{match: export-contract.md, contract: sprint-3}",
		"it joins an undecided row":      "{match: sprint-3-contract.md, contract: export}",
		"its lone grade is another's":    "{match: sprint-5-eval.md, contract: export}",
		"one row becomes two":            "{match: '*-v2.md', contract: valves}",
		"it is renamed":                  "{match: 'sprint-1-*', contract: moisture}",
		"every row becomes one":          "{match: '*.md', contract: everything}",
	} {
		t.Run(name, func(t *testing.T) {
			before := releasedRig(t).decidedRows()
			want(t, "decided contracts", len(before), 6)
			r := releasedRig(t)
			r.write(config.Path, "rules: ["+rules+"]\n")
			want(t, "the decided contracts", r.decidedRows(), before)
			want(t, "the same, in the next process", r.command().decidedRows(), before)
			r.wantSameAsCold()
			r.remove(config.Path)
			want(t, "the same, without the rule", r.decidedRows(), before)
		})
	}
}

func TestADecidedProposalThatIsNowContextStillBinds(t *testing.T) {
	const file = "greenhouse-prd.md"
	r := releasedRig(t)
	r.write(config.Path, "rules: [{match: "+file+", role: context}]\n")
	r.wantGate("greenhouse", true)
	want(t, "other files", len(r.refresh().Others), 0)
	signed := r.read(file)
	r.write(file, strings.Replace(signed, "60 s", "60 minutes", 1))
	r.wantGate("greenhouse", false)
	r.write(file, signed)
	r.wantGate("greenhouse", true)
	c, err := r.try("greenhouse", reword("Each bed is watered at dawn"))
	r.must(err)
	want(t, "the amended text", c.Latest().Rows[0].Criterion.Text, "Each bed is watered at dawn")
}

func TestAFileTakesItsVerdictToTheContractThatARuleGivesIt(t *testing.T) {
	r := newRig(t)
	r.write(terms1, editor)
	r.write("sprint-2-contract.md", sound)
	r.write("sprint-1-grade.md", grade("PASS", "PASS"))
	want(t, "state", r.contract("sprint-1").State, model.StatePassed)
	r.must(r.Place(config.RuleFor("sprint-1-grade.md", contract.RoleGrade, "sprint-2")))
	states := []model.State{r.contract("sprint-1").State, r.contract("sprint-2").State}
	want(t, "states", states, []model.State{model.StateProposed, model.StatePassed})
	r.must(r.Place(config.RuleFor("sprint-1-grade.md", contract.RoleGrade, "sprint-1")))
	states = []model.State{r.contract("sprint-1").State, r.contract("sprint-2").State}
	want(t, "states", states, []model.State{model.StatePassed, model.StateProposed})
}
