package grouping

import (
	"io/fs"
	"reflect"
	"slices"
	"testing"

	"parley/contract"
)

func FuzzNames(f *testing.F) {
	f.Add("sprint-03-contract.md", "feedback/Sprint_3-round-1.json", "Sprint 3: Level editor", "")
	f.Add("export/contract.md", "export/QAReport.r2.md", "评估", "export")
	f.Fuzz(func(t *testing.T, proposal, reply, title, named string) {
		if proposal == reply || !fs.ValidPath(proposal) || !fs.ValidPath(reply) {
			return
		}
		files := []File{
			{proposal, []Head{{Role: contract.RoleProposal, Title: title}}},
			{reply, []Head{{Role: contract.RoleGrade, Title: title, Contract: named}}},
		}
		groups := Sort(files, nil)
		placed := 0
		for _, group := range groups {
			placed += len(group.Members)
		}
		slices.Reverse(files)
		if placed != len(files) || !reflect.DeepEqual(groups, Sort(files, nil)) {
			t.Errorf("a file is lost, or the order matters: %+v", groups)
		}
	})
}
