package stats_test

import (
	"fmt"
	"strings"
	"testing"

	"parley/contract"
	"parley/model"
	"parley/model/stats"
	"parley/model/verify"
	"parley/model/worktest"
)

func load(t *testing.T, p *worktest.Project) *stats.Stats {
	t.Helper()
	snap, _ := p.Look()
	s, err := stats.Load(t.Context(), p.Workspace(), snap)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func review(p *worktest.Project, verdict, point string) {
	p.Look()
	p.Write("contracts/export-review.md",
		"---\ncontract: export\nrole: review\nverdict: "+verdict+"\n---\n- **C3** "+point+"\n")
	p.Look()
}

func TestNoDataIsSaidAndNeverZero(t *testing.T) {
	for _, m := range load(t, worktest.New(t)).Measures() {
		if m.Value != "" || m.Missing == "" || m.Bars != nil {
			t.Errorf("%+v", m)
		}
	}
}

func TestMeasuresOfAWholeNegotiation(t *testing.T) {
	p := worktest.New(t)
	other := p.Link("other")
	other.Remove("store/db.txt")
	other.Commit("Drop the store")
	review(p, "revise", "OBJECT: say which header")
	p.Write("contracts/export.md", strings.Replace(worktest.Proposal, "a header line", "the line `title`", 1))
	review(p, "accept", "OK")
	p.Approve()
	p.Build()
	p.HandOff("  owner: maintainer\n", "")
	p.Grade("PASS", "PASS", "PASS: looks right")
	p.Mark(0, contract.MarkPass, "")
	p.Mark(2, contract.MarkFail, "the header is missing")
	p.Decide(model.Request{Kind: model.DecideReturn, Note: "see C3"})
	p.HandOff()
	p.Verify(verify.Request{})
	for _, with := range []string{"other", "other", "main"} {
		p.Verify(verify.Request{Mode: model.RunCombined, With: []string{with}})
	}

	s := load(t, p)
	var got []string
	for _, m := range s.Measures() {
		got = append(got, m.Value)
	}
	// The handoff has the time of its file, and the clock is twelve looks on at the return.
	want := "median 2, over 1 contract|0%, 0 of 1|33%, 1 of 3||50%, 1 of 2|50%, 1 of 2|median 12 min, over 1 handoff"
	if strings.Join(got, "|") != want {
		t.Errorf("got  %s\nwant %s", strings.Join(got, "|"), want)
	}
	o := s.Overrulings
	if len(o) != 1 || fmt.Sprint(o[0].Criterion.ID, "|", o[0].Evaluator, "|",
		o[0].Person) != "C3|pass: looks right|fail: the header is missing" {
		t.Errorf("overrulings: %+v", o)
	}
}

func TestApprovingOverAnObjectionOverrules(t *testing.T) {
	p := worktest.New(t)
	review(p, "revise", "OBJECT: say which header")
	p.Decide(model.Request{Kind: model.DecideApprove, Note: "any will do"})
	o := load(t, p).Overrulings
	if len(o) != 1 || fmt.Sprint(o[0].Subject(), "|", o[0].Evaluator, "|",
		o[0].Person) != "export, the terms|revise: say which header|approve: any will do" {
		t.Errorf("overrulings: %+v", o)
	}
}
